"""How often each continent is held, what its bonus is worth, and the bonuses that even a map."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from nukes_lab._analysis.intervals import ALPHA, shares
from nukes_lab._analysis.phrases import likely, whole_percent
from nukes_lab._analysis.verdicts import MARGIN
from nukes_lab._core.policy import Player
from nukes_lab._core.wording import counted, listed
from nukes_lab._games.risk_legacy.analyses.sample import Trial, looked_into, rounds_of, seat_rows
from nukes_lab._games.risk_legacy.analyses.starts import Starts, dealt_starts
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.fields import MOST_COUNT, shown
from nukes_lab._games.risk_legacy.players.history import History
from nukes_lab._games.risk_legacy.setup import LEVELS, RiskSetup
from nukes_lab._simulation.results import Results

# The boards with other bonuses, and all their games as a multiple of a trial's.
_BOARDS, _VARIED = 48, 2
_LEAST_STEP, _FEWEST_BOARDS, _LOOKED_INTO = 3, 8, 2_000
# `search` ends its games before a bonus has been paid often, and `learned` seldom leaves home.
BONUS_PLAYER = "greedy"
# The games of each other level that tries the evened map, as a share of a trial's.
_CHECKED = 1 / 3
_WORTH = ["least", "most", "gain", "gain_low", "gain_high", "even", "even_low", "even_high"]


@dataclass(frozen=True, repr=False, eq=False)
class Continents:
    """`held` is the share of games in which some seat collected a continent's bonus, with the
    median `round` of the first time, and `holder_wins` how often that first holder won.

    `worth` is from boards with bonuses from `least` to `most`. `gain` is what one more troop of
    bonus adds to the share of a seat that starts there. `even` is the bonus that brings that share
    nearest to even, and is empty where a bonus does not surely help. Those from `even_low` to
    `even_high` cannot be told from even; they are empty if none that was tried is even.
    `evened` is the set-up with those bonuses, and `before` and `after` are from fresh games.
    `checks` has such a pair for each other level of play that tried it.
    """

    setup: RiskSetup
    held: pd.DataFrame
    holder_wins: pd.DataFrame
    worth: pd.DataFrame
    evened: RiskSetup
    before: Starts
    after: Starts | None
    checks: tuple[tuple[Starts, Starts], ...] = ()

    @property
    def findings(self) -> dict[str, str]:
        """A few sentences for each continent."""
        starts = self.before.by_continent.set_index("continent")
        tables = (table.to_dict("records") for table in (self.held, self.holder_wins, self.worth))
        lines = {}
        for held, wins, worth in zip(*tables, strict=True):
            name = held["continent"]
            lines[name] = _holding(held, wins)
            if name in starts.index:
                lines[name] += f" {_worth(worth, starts.loc[name], self.before.even)}"
        return lines

    @property
    def remedy(self) -> str:
        """What the evened map changes, and whether fresh games bore it out."""
        if self.after is None:
            return (
                "These games point to no other bonus that would surely make the starts more even."
            )
        old, new = self.setup.board, self.evened.board
        changes = [
            f"{shown(n)} {new.bonus(n)}" for n in new.continents if new.bonus(n) != old.bonus(n)
        ]
        trials = (_tried(*pair) for pair in [(self.before, self.after), *self.checks])
        return "\n".join([f"The most even bonuses found are {listed(changes)}.", *trials])

    @property
    def basis(self) -> str:
        return (
            f"The bonuses were varied in {counted(int(self.worth['games'].iloc[0]), 'game')} "
            f"between {self.before.players} players, with starts dealt by lot. Others may value a "
            "bonus differently."
        )

    def __repr__(self) -> str:
        lines = [self.setup.notice, *self.findings.values(), self.remedy, self.basis]
        return "\n".join(filter(None, [*lines, *self.before.cautions]))


def _holding(held: Any, wins: Any) -> str:
    text = (
        f"{shown(held['continent'])} (bonus {held['bonus']}) is held in "
        f"{whole_percent(held['share'])} of {counted(held['games'], 'game')} ({likely(held)})"
    )
    if not wins["games"]:
        return f"{text}."
    return (
        f"{text}, usually first in round {held['round']:.0f}, and its first holder wins "
        f"{whole_percent(wins['share'])} of those ({likely(wins)})."
    )


def _worth(worth: Any, start: Any, even: float) -> str:
    if not start["games"]:
        return "Nobody started there."
    text = f"A start there wins {whole_percent(start['share'])} ({likely(start)})"
    tried = f"from {worth['least']} to {worth['most']}"
    gain = [100 * abs(worth[key]) for key in ("gain", "gain_low", "gain_high")]
    amount = "{:.1f} points (likely {:.1f} to {:.1f})".format(gain[0], *sorted(gain[1:]))
    if worth["gain_high"] < 0:
        return (
            f"{text}, and a larger bonus lowers that, by {amount} a troop. These players tend to "
            "overreach for a rich prize, so that is no guide to its bonus."
        )
    if pd.isna(worth["even"]):
        reach = worth["gain_high"] * (worth["most"] - worth["least"])
        is_uneven = start["clear"] and abs(start["share"] - even) > max(reach, MARGIN)
        elsewhere = " To even it, try changing its borders." * bool(is_uneven)
        return f"{text}, and no bonus {tried} surely changes that.{elsewhere}"
    text += f", and each troop of bonus adds {amount}."
    if pd.isna(worth["even_low"]):
        return f"{text} No bonus {tried} would make it even; {worth['even']} comes nearest."
    span = f" (likely {worth['even_low']} to {worth['even_high']})"
    span *= bool(worth["even_low"] < worth["even_high"])
    return f"{text} The most even bonus {tried} is {worth['even']}{span}."


def _tried(before: Starts, after: Starts) -> str:
    (least, most), (new_least, new_most) = _gap(before), _gap(after)
    verdict = "surely more even" if new_most < least else "not surely more or less even"
    return (
        f"Between {after.players} players that is "
        f"{'surely less even' if new_least > most else verdict}: in "
        f"{counted(after.games, 'fresh game')}, the continent that is furthest from even goes from "
        f"{_furthest(before)} to {_furthest(after)}."
    )


def _furthest(starts: Starts) -> str:
    rows = starts.by_continent
    row = rows.loc[np.maximum(rows["low"] - starts.even, starts.even - rows["high"]).idxmax()]
    return f"{shown(row['continent'])} with {whole_percent(row['share'])} ({likely(row)})"


def _gap(starts: Starts) -> tuple[float, float]:
    """Bound how far the least even continent is from even."""
    below, above = (
        starts.by_continent["low"] - starts.even,
        starts.by_continent["high"] - starts.even,
    )
    return np.maximum(below, -above).max(), np.maximum(-below, above).max()


def other_levels(setup: RiskSetup) -> list[Player]:
    return [setup.player(name) for name in LEVELS if name != BONUS_PLAYER]


def continents_of(
    setup: RiskSetup, trial: Trial, others: Sequence[Player] = (), known: Iterable[Starts] = ()
) -> Continents:
    """The `others` try the evened map too. `known` spares measuring the map as it is again."""
    name, board, measured = trial.player.name, setup.board, {one.players: one for one in known}
    [chosen] = trial.part(0, min(trial.games, _LOOKED_INTO)).play([setup], deal=False)
    held, wins = holding(board, looked_into(chosen, len(chosen), trial.run), name)
    bonuses = _drawn_bonuses(board, np.random.default_rng(trial.seed))
    varied = [setup.with_board(with_bonuses(board, row)) for row in bonuses.tolist()]
    played = trial.part(1, _VARIED * trial.games // _BOARDS).play(varied, deal=True)
    before = measured.get(name) or dealt_starts(setup, trial.part(2))
    worth = _worth_table(before, bonuses, played)
    even = worth["even"].fillna(held["bonus"]).tolist()
    evened = setup.with_board(with_bonuses(board, even))
    if even == held["bonus"].tolist():
        return Continents(setup, held, wins, worth, evened, before, None)
    evened, checks = evened.renamed(f"{setup.name}-evened"), []
    for number, player in enumerate(others, start=4):
        check = trial._replace(player=player).part(number, int(_CHECKED * trial.games))
        old = measured.get(player.name) or dealt_starts(setup, check)
        checks.append((old, dealt_starts(evened, check.part(0))))
    after = dealt_starts(evened, trial.part(3))
    return Continents(setup, held, wins, worth, evened, before, after, tuple(checks))


def with_bonuses(board: Board, bonuses: Sequence[int]) -> Board:
    """Print on each continent what gives it this bonus, with any change that it has had."""
    continents = {
        name: one
        if bonus == board.bonus(name)
        else {"bonus": bonus - board.changed.get(name, 0), "territories": one.territories}
        for (name, one), bonus in zip(board.continents.items(), bonuses, strict=True)
    }
    return board.replace(continents=continents)


def holding(
    board: Board, games: Iterable[History], players: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Count the games in which a seat began its turn with the whole of a continent."""
    members = np.array(
        [[board.continent_of[t] == c for c in board.continents] for t in board.territories], int
    )
    rounds, count = [list[int]() for _ in board.continents], 0
    won, decided = np.zeros((2, len(board.continents)), int)
    for history in games:
        count += 1
        movers, numbers = history.mover[:-1], rounds_of(history)
        whole = (history.owner[:-1] != movers[:, None]) @ members == 0
        for place in np.flatnonzero(whole.any(axis=0)):
            turn = whole[:, place].argmax()
            rounds[place].append(numbers[turn])
            decided[place] += history.winner is not None
            won[place] += history.winner == movers[turn]
    names, alpha = {"continent": list(board.continents)}, ALPHA / len(board.continents)
    facts = {
        "bonus": list(map(board.bonus, board.continents)),
        "round": [np.median(one) if one else np.nan for one in rounds],
    }
    held = pd.DataFrame(names | facts | shares(list(map(len, rounds)), count, players, alpha))
    return held, pd.DataFrame(names | shares(won, decided, players, alpha))


def _drawn_bonuses(board: Board, rng: np.random.Generator) -> NDArray[np.int64]:
    """Spread each bonus evenly about its own over the boards, apart from all the others."""
    columns = []
    for bonus in map(board.bonus, board.continents):
        step = max(_LEAST_STEP, bonus)
        values = np.linspace(
            max(0, bonus - step) - 0.49, min(bonus + step, MOST_COUNT // 2) + 0.49, _BOARDS
        )
        columns.append(rng.permutation(values.round().astype(np.int64)))
    return np.stack(columns, axis=1)


def _worth_table(
    before: Starts, bonuses: NDArray[np.int64], played: Sequence[Results]
) -> pd.DataFrame:
    board, names = before.setup.board, list(before.setup.board.continents)
    games = pd.concat([one.games for one in played], keys=range(len(played)), names=["board"])
    rows = seat_rows(games.reset_index("board").reset_index(drop=True), before.setup.seats)
    rows["continent"] = rows["start"].astype(str).map(board.continent_of)
    counts = rows.groupby(["continent", "board"])["won"].agg(["mean", "size"]).reset_index()
    starts, found = before.by_continent.query("games > 0").set_index("continent"), []
    for place, name in enumerate(names):
        own, tried = counts[counts["continent"] == name], bonuses[:, place]
        row = {"least": tried.min(), "most": tried.max()}
        if (
            len(own) >= _FEWEST_BOARDS
            and len(set(tried[own["board"]])) > 2
            and name in starts.index
        ):
            line = (tried[own["board"]], own["mean"].to_numpy(float), own["size"].to_numpy())
            gain, slack = slope(*line, ALPHA / len(names))
            row |= {"gain": gain, "gain_low": gain - slack, "gain_high": gain + slack}
            if gain > slack:
                row |= even_bonus(row, board.bonus(name), starts.loc[name], before.even)
        found.append(row)
    table = pd.DataFrame(found, columns=_WORTH).astype(dict.fromkeys(_WORTH[-3:], "Int64"))
    table.insert(0, "continent", names)
    return table.assign(games=sum(map(len, played)), players=before.players)


def slope(
    bonuses: NDArray[Any], won: NDArray[Any], starts: NDArray[Any], alpha: float
) -> tuple[float, float]:
    """Fit a line to the boards' shares, and give its slope with how far that may be out.

    The error is the jackknife's over boards, so it holds the effect of the other bonuses too.
    """
    boards = np.arange(len(won))
    gain, *others = (
        np.polyfit(bonuses, won, 1, w=np.sqrt(starts * (boards != left)))[0]
        for left in (-1, *boards)
    )
    error = np.sqrt(len(won) - 1) * np.std(others)
    return gain, special.stdtrit(len(won) - 2, 1 - alpha / 2) * error


def even_bonus(worth: Mapping[str, Any], now: int, start: Any, even: float) -> dict[str, int]:
    """Go along the line from the share at the present bonus, and see where it may be even."""
    tried, gain = np.arange(worth["least"], worth["most"] + 1), worth["gain"]
    gaps = abs(start["share"] + gain * (tried - now) - even)
    slack = np.hypot(
        (start["high"] - start["low"]) / 2, (worth["gain_high"] - gain) * (tried - now)
    )
    # A whole bonus may miss by half a troop's worth, and be the most even that there is.
    possible = tried[gaps <= np.maximum(slack, gain / 2)]
    best = {"even": now if now in possible else tried[gaps.argmin()]}
    return best | (
        {"even_low": possible.min(), "even_high": possible.max()} if len(possible) else {}
    )
