"""Are positions that are called 70% won 70% of the time? ./lab benchmark calibration

For fewer games, or some of the kinds: ./lab dev python benchmarks/calibration.py GAMES [KIND ...]
"""

import sys
from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import special

import nukes_lab as nl
from nukes_lab._analysis.intervals import share_interval
from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.entry import resolve
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._design.hooks import design_hooks
from nukes_lab._players.nets import nets_of
from nukes_lab._review.judge import FIRST_LOOK, Judge

GAMES = 400
# The share of turns that are judged. Each is drawn by itself, so that no outcome can sway it.
JUDGED = 1 / 18
# A call is one search. `analyse` makes over a dozen, and seeks proofs, so it sees one in so many.
ANALYSED = 50
EDGES = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1)
_RESAMPLES = 400
# A board of Nukes has so many games, and comes from a seed that no net was trained on.
_A_BOARD, _FIRST_SEED = 4, 7_000_000
KINDS = {
    "standard": lambda seed: nl.generate(seed=seed),
    "three-seats": lambda seed: nl.generate(seats=3, seed=seed),
    "classic": lambda seed: nl.generate("terraform", seed=seed, edition="classic"),
    "connect-four": lambda seed: nl.load_setup("openspiel:connect_four(rows=5,columns=5)"),
}


def setups(kind: str, games: int, rng: np.random.Generator) -> Iterator[ResolvedSetup]:
    """Give each game's. Without a handicap Nukes is one-sided, and middling calls are rare."""
    usual = resolve(KINDS[kind](_FIRST_SEED))
    handicaps = [] if kind == "connect-four" else design_hooks(usual).handicaps()
    for game in range(games):
        if game % _A_BOARD == 0:
            setup = resolve(KINDS[kind](_FIRST_SEED + game))
        is_plain = game % 2 == 0 or not handicaps
        yield setup if is_plain else setup.with_rules(rng.choice(handicaps).changed)


def calls(kind: str, games: int) -> pd.DataFrame:
    """Give a row a judged position: its board, the mover's chance, and what the mover won."""
    rows, rng = [], np.random.default_rng(1)
    for game, setup in enumerate(setups(kind, games, rng)):
        player = setup.levels(EFFORTS["normal"])[-1]
        # A run's games take the nets in turn, so a lone game would always have the first.
        nets = nets_of(player)
        seated = nl.policy(player, nets=[nets[rng.integers(len(nets))]]) if nets else player
        record, step = nl.simulate(setup, seated, 1, game, 1, progress=False).replay(0), 0
        judge, winner = Judge(setup, None, game, RunOptions()), record.result.winner
        for seat, actions in record.turns():
            if rng.random() < JUDGED:
                position, analysed = record.positions[step], np.nan
                called = judge.estimate(position, FIRST_LOOK)[0, seat]
                if len(rows) % ANALYSED == 0:
                    analysed = nl.analyse(position, seed=game, progress=False).win_chances[seat]
                won = 1 / setup.seats if winner is None else float(winner == seat)
                rows.append((game // _A_BOARD, game, called, analysed, won))
            step += len(actions)
    table = pd.DataFrame(rows, columns=["board", "game", "called", "analysed", "won"])
    return table.assign(judge=judge.player.name, players=player.name)


def slope(rows: pd.DataFrame) -> float:
    """Fit Cox's calibration slope. It is 1 for true calls, and less for calls that are too bold."""
    odds, won = (
        special.logit(rows["called"].clip(1e-3, 1 - 1e-3)).to_numpy(),
        rows["won"].to_numpy(),
    )
    terms, fit = np.c_[np.ones(len(odds)), odds], np.zeros(2)
    for _ in range(12):
        chance = special.expit(terms @ fit)
        fit += np.linalg.lstsq(terms.T * chance * (1 - chance) @ terms, terms.T @ (won - chance))[0]
    return float(fit[1])


def slope_interval(rows: pd.DataFrame) -> tuple[float, float]:
    """Draw whole boards again, since positions on one board are alike."""
    boards, rng = list(rows.groupby("board").indices.values()), np.random.default_rng(0)
    drawn = rng.integers(len(boards), size=(_RESAMPLES, len(boards)))
    slopes = [slope(rows.iloc[np.concatenate([boards[n] for n in some])]) for some in drawn]
    low, high = np.quantile(slopes, [0.025, 0.975])
    return float(low), float(high)


def interval(rows: pd.DataFrame) -> tuple[float, float]:
    """Korn and Graubard's interval: positions count for as much as their boards' spread allows."""
    share, by_board = rows["won"].mean(), rows.groupby("board")["won"].agg(["sum", "size"])
    boards, worth = len(by_board), float(len(by_board))
    spread = ((by_board["sum"] - share * by_board["size"]) ** 2).sum() / len(rows) ** 2
    if boards > 1 and spread > 1e-12:
        worth = min(share * (1 - share) / spread * (boards - 1) / boards, len(rows))
    low, high = share_interval(share * worth, worth)
    return float(low), float(high)


def show(kind: str, rows: pd.DataFrame) -> None:
    games, players, judge = rows["game"].nunique(), rows["players"][0], rows["judge"][0]
    print(f"\n{kind}: {len(rows)} positions of {games} games of {players}, judged by {judge}\n")
    print("| Called | Mean call | Won | 95% interval | Positions | Games | Call inside |")
    print("|---|---|---|---|---|---|---|")
    for span, among in rows.groupby(pd.cut(rows["called"], EDGES, include_lowest=True)):
        called, (low, high) = among["called"].mean(), interval(among)
        print(
            f"| {max(span.left, 0):.0%} to {span.right:.0%} | {called:.1%} "
            f"| {among['won'].mean():.1%} | {low:.1%} to {high:.1%} | {len(among)} "
            f"| {among['game'].nunique()} | {'yes' if low <= called <= high else 'no'} |"
        )
    error, (low, high) = ((rows["called"] - rows["won"]) ** 2).mean(), slope_interval(rows)
    print(f"\nSlope {slope(rows):.2f} ({low:.2f} to {high:.2f}).")
    print(f"Brier score {error:.3f}, against {rows['won'].var(ddof=0):.3f} for one fixed call.")
    apart = (rows["analysed"] - rows["called"]).dropna()
    print(
        f"In {len(apart)} positions analyse was {100 * apart.abs().mean():.1f} points from the "
        f"call on average, and {100 * apart.mean():+.1f} with the sign."
    )


def calibration(games: int = GAMES, kinds: tuple[str, ...] = tuple(KINDS)) -> None:
    for kind in kinds:
        show(kind, calls(kind, games))


if __name__ == "__main__":
    calibration(int(sys.argv[1]) if sys.argv[1:] else GAMES, tuple(sys.argv[2:] or KINDS))
