"""Are positions that are called 70% won 70% of the time? ./lab benchmark calibration

For fewer games, or some of the kinds: ./lab dev python benchmarks/calibration.py GAMES [KIND ...]
"""

import sys

import numpy as np
import pandas as pd

import nukes_lab as nl
from nukes_lab._analysis.intervals import share_interval
from nukes_lab._core.effort import Tier
from nukes_lab._core.entry import resolve

GAMES = 400
# The share of turns that are judged. Each is drawn by itself, so that no outcome can sway it.
JUDGED = 1 / 8
EDGES = (0, 0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95, 1)
# Each game of Nukes has a board of its own, from a seed that no net was trained on.
_FIRST_SEED = 7_000_000
KINDS = {
    "standard": lambda seed: nl.generate(seed=seed),
    "three-seats": lambda seed: nl.generate(seats=3, seed=seed),
    "classic": lambda seed: nl.generate("terraform", seed=seed, edition="classic"),
    "connect-four": lambda seed: nl.load_setup("openspiel:connect_four(rows=5,columns=5)"),
}


def calls(kind: str, games: int) -> pd.DataFrame:
    """Give a row a judged position: its game, the mover's chance, and what the mover won."""
    rows, rng = [], np.random.default_rng(1)
    for game in range(games):
        setup = resolve(KINDS[kind](_FIRST_SEED + game))
        player = setup.usual_player(Tier.SEARCHING)
        results = nl.simulate(setup, player, 1, game, 1, first=game % setup.seats, progress=False)
        record, step = results.replay(0), 0
        for seat, actions in record.turns():
            if rng.random() < JUDGED:
                found = nl.analyse(record.positions[step], seed=game, progress=False)
                winner = record.result.winner
                won = 1 / setup.seats if winner is None else float(winner == seat)
                rows.append((game, found.win_chances[seat], won, found.judge, player.name))
            step += len(actions)
    return pd.DataFrame(rows, columns=["game", "called", "won", "judge", "players"])


def interval(rows: pd.DataFrame) -> tuple[float, float]:
    """Korn and Graubard's interval: positions count for as much as their games' spread allows."""
    share, by_game = rows["won"].mean(), rows.groupby("game")["won"].agg(["sum", "size"])
    games, worth = len(by_game), float(len(by_game))
    spread = ((by_game["sum"] - share * by_game["size"]) ** 2).sum() / len(rows) ** 2
    if games > 1 and spread > 1e-12:
        worth = min(share * (1 - share) / spread * (games - 1) / games, len(rows))
    low, high = share_interval(share * worth, worth)
    return float(low), float(high)


def calibration(games: int = GAMES, kinds: tuple[str, ...] = tuple(KINDS)) -> None:
    for kind in kinds:
        rows = calls(kind, games)
        print(f"\n{kind}: {games} games of {rows['players'][0]}, judged by {rows['judge'][0]}\n")
        print("| Called | Mean call | Won | 95% interval | Positions | Games | Call inside |")
        print("|---|---|---|---|---|---|---|")
        for span, among in rows.groupby(pd.cut(rows["called"], EDGES, include_lowest=True)):
            called, (low, high) = among["called"].mean(), interval(among)
            print(
                f"| {max(span.left, 0):.0%} to {span.right:.0%} | {called:.1%} "
                f"| {among['won'].mean():.1%} | {low:.1%} to {high:.1%} | {len(among)} "
                f"| {among['game'].nunique()} | {'yes' if low <= called <= high else 'no'} |"
            )
        error = ((rows["called"] - rows["won"]) ** 2).mean()
        print(
            f"\nBrier score {error:.3f}, against {rows['won'].var(ddof=0):.3f} for one fixed call."
        )


if __name__ == "__main__":
    calibration(int(sys.argv[1]) if sys.argv[1:] else GAMES, tuple(sys.argv[2:] or KINDS))
