"""Who wins: the seat that moves first, or the seat with the better home?"""

from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from nukes_lab._analysis.intervals import RISK, Estimate, mean, percent, shares
from nukes_lab._board.hexes import label
from nukes_lab._board.layout import Layout
from nukes_lab._errors import InputError
from nukes_lab._simulation.results import Results, checked_results
from nukes_lab._wording import ORDINALS, counted, quoted

FAIR, UNFAIR, UNKNOWN = "fair", "unfair", "not yet known"
MARGIN = 0.05


@dataclass(frozen=True, repr=False, eq=False)
class Advantage:
    """Shares of the decided games by order of play, by home, and by both.

    The intervals of those three tables hold all together 95 times in 100. `verdict` is "fair",
    "unfair" or "not yet known", for the players named and no others.
    """

    layout: Layout
    players: str
    games: int
    distinct_games: int
    margin: float
    verdict: str
    by_order: pd.DataFrame
    by_home: pd.DataFrame
    by_start: pd.DataFrame
    endings: pd.DataFrame
    lengths: pd.DataFrame
    mean_turns: Estimate
    cautions: tuple[str, ...]
    notice: str | None

    @property
    def table(self) -> pd.DataFrame:
        """`by_order` and `by_home` as one table."""
        order = self.by_order.assign(who=[f"moves {name}" for name in self.by_order["order"]])
        homes = self.by_home.assign(who=[f"seat {seat}" for seat in self.by_home["seat"]])
        columns = ["who", "wins", "share", "low", "high", "games", "players", "verdict"]
        return pd.concat([order, homes], ignore_index=True)[columns]

    @property
    def findings(self) -> list[str]:
        """One sentence on the order of play, and one on the homes."""
        order, home = (t.iloc[_most_telling(t)] for t in (self.by_order, self.by_home))
        lines = [
            f"The seat that moves {order['order']} wins {percent(order)}: {order['verdict']}.",
            f"Seat {home['seat']}, at {home['home']}, wins {percent(home)}: {home['verdict']}.",
        ]
        if self.verdict == UNFAIR and UNFAIR not in (order["verdict"], home["verdict"]):
            cell = self.by_start.iloc[_most_telling(self.by_start)]
            when = f"When seat {cell['first']} starts, seat {cell['seat']}"
            lines.append(f"{when} wins {percent(cell)}: {UNFAIR}.")
        return lines

    @property
    def basis(self) -> str:
        even = 1 / self.layout.seats
        return (
            f"{counted(self.games, 'game')} ({self.distinct_games:,} distinct), {self.players}; "
            f"fair means within {100 * self.margin:g} points of {even:.0%}."
        )

    def __repr__(self) -> str:
        head = f"{self.verdict.capitalize()} between these players."
        lines = [self.notice, head, *self.findings, self.basis, *self.cautions]
        return "\n".join(filter(None, lines))


def advantage(results: Results, *, margin: float = MARGIN) -> Advantage:
    """First-player and home advantage. Simulate with first="rotate" to tell the two apart.

    A share is fair when its whole interval lies within `margin` of an even share.
    """
    results, margin = checked_results(results), checked_margin(margin)
    seats, players, distinct = results.layout.seats, results.players, results.distinct_games
    variety = distinct / len(results)
    wins = np.zeros((seats, seats), np.int64)
    for (first, winner), games in results.games.groupby(["first", "winner"]).size().items():
        wins[first, winner] = games
    starters = range(seats) if results.first == "rotate" else [int(results.first)]
    # With two seats, each table's second row only mirrors its first.
    claims = (len(starters) + 2 if len(starters) > 1 else 1) * (seats if seats > 2 else 1)

    def table(names: dict[str, Any], won: object, games: object) -> pd.DataFrame:
        frame = pd.DataFrame(
            names
            | {"wins": won}
            | shares(np.array(won), np.array(games), players, RISK / claims, variety)
        )
        return frame.assign(verdict=judged(frame["low"], frame["high"], 1 / seats, margin))

    in_order = sum(np.roll(wins[first], -first) for first in range(seats))
    by_order = table({"order": ORDINALS[:seats]}, in_order, wins.sum())
    homes = {"seat": range(seats), "home": [label(home) for home in results.layout.homes]}
    by_home = table(homes, wins.sum(axis=0), wins.sum())
    cells = {"first": np.repeat(starters, seats), "seat": np.tile(range(seats), len(starters))}
    by_start = table(cells, wins[starters].ravel(), wins[starters].sum(axis=1).repeat(seats))
    main = {*by_order["verdict"], *by_home["verdict"]}
    unfair = UNFAIR in main | set(by_start["verdict"])
    lengths = results.games["turns"].value_counts().sort_index()
    return Advantage(
        layout=results.layout,
        players=players,
        games=len(results),
        distinct_games=distinct,
        margin=margin,
        verdict=UNFAIR if unfair else FAIR if main == {FAIR} else UNKNOWN,
        by_order=by_order,
        by_home=by_home,
        by_start=by_start,
        endings=_endings(results, variety),
        lengths=pd.DataFrame(
            {"turns": lengths.index, **shares(lengths, len(results), players, variety=variety)}
        ),
        mean_turns=mean(lengths.index, lengths, players, variety),
        cautions=tuple(_cautions(results, variety, int(wins.sum()))),
        notice=results.notice,
    )


def checked_margin(margin: object) -> float:
    if not isinstance(margin, Real) or not 0 < float(margin) < 0.5:
        raise InputError(f"The margin must be a share such as 0.05, not {quoted(margin)}.")
    return float(margin)


def judged(low: pd.Series, high: pd.Series, even: float, margin: float) -> list[str]:
    inside = (low >= even - margin) & (high <= even + margin)
    outside = (high < even - margin) | (low > even + margin)
    return np.select([inside, outside], [FAIR, UNFAIR], UNKNOWN).tolist()


def _most_telling(table: pd.DataFrame) -> int:
    """The first of the rows with the worst verdict."""
    return int(table["verdict"].map({UNFAIR: 0, UNKNOWN: 1, FAIR: 2}).argmin())


def _endings(results: Results, variety: float) -> pd.DataFrame:
    decided = results.games["winner"].notna()
    counts = results.games["ending"][decided].value_counts(sort=False).to_dict()
    counts["draw"] = int((~decided).sum())
    columns = shares(list(counts.values()), len(results), results.players, variety=variety)
    return pd.DataFrame({"ending": list(counts), **columns})


def _cautions(results: Results, variety: float, decided: int) -> list[str]:
    cautions = {
        f"Seat {results.first} always moved first, so moving first and its home cannot be told "
        "apart: rotate the starter for that.": results.first != "rotate",
        "The seats had different players, so a seat's share measures its player as well as its "
        "home.": len(set(results.policies)) > 1,
        "Many games repeat one another, so the intervals count only the distinct ones.": (
            variety < 0.9
        ),
        f"The shares leave out {counted(len(results) - decided, 'game')} without a winner.": (
            decided < len(results)
        ),
        f"The run was stopped before its {results.requested:,} games.": results.interrupted,
    }
    return [caution for caution, applies in cautions.items() if applies]
