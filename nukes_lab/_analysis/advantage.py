"""Who wins: the seat that moves first, or the seat with the better home?"""

from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nukes_lab._analysis.intervals import ALPHA, Estimate, difference, mean, percent, shares
from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import ORDINALS, counted, quoted
from nukes_lab._games.nukes.analyses.trust import net_cautions
from nukes_lab._games.nukes.board.hexes import label
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.editions import DEFAULT_EDITION
from nukes_lab._games.nukes.engine.game import UNFINISHED
from nukes_lab._games.nukes.engine.rules import Rules, described, is_uneven
from nukes_lab._simulation.results import Results, checked_results

FAIR, UNFAIR, UNKNOWN = "fair", "unfair", "not yet known"
MARGIN = 0.05
# With more of the games unfinished than this, the rest say too little about the board.
_MOST_UNFINISHED = 0.2


@dataclass(frozen=True, repr=False, eq=False)
class Advantage:
    """Shares of the decided games by order of play, by home, and by both.

    The intervals of those three tables hold all together 95 times in 100. `verdict` is "fair",
    "unfair" or "not yet known", for the players named and no others. `unfinished` games reached
    the turn limit.
    """

    layout: Layout
    rules: Rules
    players: str
    games: int
    distinct_games: int
    margin: float
    verdict: str
    by_order: pd.DataFrame
    by_home: pd.DataFrame
    by_start: pd.DataFrame
    by_net: pd.DataFrame
    endings: pd.DataFrame
    lengths: pd.DataFrame
    mean_turns: Estimate
    cautions: tuple[str, ...]
    notice: str | None
    unfinished: int = 0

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
        if self.by_start["first"].nunique() == 1:
            first, seats = self.by_start["first"].iloc[0], self.layout.seats
            return [
                f"Seat {row['seat']}, at {row['home']}, moves "
                f"{ORDINALS[(row['seat'] - first) % seats]} and wins {percent(row)}: "
                f"{row['verdict']}."
                for row in self.by_home.head(seats if seats > 2 else 1).to_dict("records")
            ]
        if self.verdict == UNFAIR and UNFAIR not in (order["verdict"], home["verdict"]):
            cell = self.by_start.iloc[_most_telling(self.by_start)]
            when = f"When seat {cell['first']} starts, seat {cell['seat']}"
            lines.append(f"{when} wins {percent(cell)}: {UNFAIR}.")
        return lines

    @property
    def basis(self) -> str:
        even, house = 1 / self.layout.seats, described(self.rules)
        edition = f", {self.rules.edition} edition" * (self.rules.edition != DEFAULT_EDITION)
        house = edition + (house and f", with {house}")
        return (
            f"{counted(self.games, 'game')} ({self.distinct_games:,} distinct), {self.players}"
            f"{house}; fair means within {100 * self.margin:g} points of {even:.0%}."
        )

    def __repr__(self) -> str:
        head = f"{self.verdict.capitalize()} between these players."
        lines = [self.notice, head, *self.findings, self.basis, *self.cautions]
        return "\n".join(filter(None, lines))


def advantage(results: Results, *, margin: float = MARGIN, anytime: bool = False) -> Advantage:
    """First-player and home advantage. Simulate with first="rotate" to tell the two apart.

    A share is fair when its whole interval lies within `margin` of an even share. `anytime` gives
    wider intervals, which hold however often you look and whenever you choose to stop.
    """
    return measured(checked_results(results), checked_margin(margin), ALPHA, anytime)


def wins_of(results: Results) -> NDArray[np.int64]:
    """By the players' turn at their nets, by starter and by winner."""
    seats, won = results.layout.seats, results._tally.query("winner >= 0")
    wins = np.zeros((results._study.table.casts, seats, seats), np.int64)
    np.add.at(wins, (won["cast"], won["first"], won["winner"]), won["games"])
    return wins


def in_order_of_play(wins: NDArray[np.int64]) -> NDArray[np.int64]:
    """From `wins_of`: by the turn at the nets, and by the winner's place after the starter."""
    return np.sum(
        [np.roll(wins[:, first], -first, axis=1) for first in range(wins.shape[1])], axis=0
    )


def across_nets(
    won: NDArray[np.int64], games: NDArray[np.int64], results: Results, alpha: float, anytime: bool
) -> dict[str, Any]:
    """Shares from counts with a row a net. An interval also takes in the farthest nets."""
    games, variety = np.broadcast_to(games, won.shape), results.distinct_games / len(results)
    columns = shares(won.sum(axis=0), games.sum(axis=0), results.players, alpha, variety, anytime)
    share = np.nan_to_num(columns["share"])
    apart = np.where(games > 0, won / np.maximum(games, 1) - share, 0)
    low = share - np.hypot(share - columns["low"], apart.min(axis=0))
    high = share + np.hypot(columns["high"] - share, apart.max(axis=0))
    return {"wins": won.sum(axis=0)} | columns | {"low": low.clip(0), "high": high.clip(0, 1)}


def measured(results: Results, margin: float, alpha: float, anytime: bool) -> Advantage:
    seats, players, distinct = results.layout.seats, results.players, results.distinct_games
    variety, wins = distinct / len(results), wins_of(results)
    starters = list(range(seats)) if results.first == "rotate" else [int(results.first)]
    # With two seats, each table's second row only mirrors its first.
    claims = (len(starters) + 2 if len(starters) > 1 else 1) * (seats if seats > 2 else 1)

    def table(names: dict[str, Any], won: Any, games: Any) -> pd.DataFrame:
        frame = pd.DataFrame(names | across_nets(won, games, results, alpha / claims, anytime))
        return frame.assign(verdict=judged(frame["low"], frame["high"], 1 / seats, margin))

    decided, at_home = wins.sum(axis=(1, 2))[:, None], wins.sum(axis=1)
    in_order = in_order_of_play(wins)
    by_order = table({"order": ORDINALS[:seats]}, in_order, decided)
    homes = {"seat": range(seats), "home": [label(home) for home in results.layout.homes]}
    by_home = table(homes, at_home, decided)
    cells = {"first": np.repeat(starters, seats), "seat": np.tile(range(seats), len(starters))}
    started = wins[:, starters]
    by_start = table(
        cells, started.reshape(len(wins), -1), started.sum(axis=2).repeat(seats, axis=1)
    )
    who = [*(f"moves {name}" for name in ORDINALS[:seats]), *(f"seat {s}" for s in range(seats))]
    nets = {"net": np.repeat(range(len(wins)), len(who)), "who": who * len(wins)}
    won = np.hstack([in_order, at_home]).ravel()
    by_net = pd.DataFrame(nets | shares(won, decided.repeat(len(who)), players, variety=variety))
    main = {*by_order["verdict"], *by_home["verdict"]}
    unfair = UNFAIR in main | set(by_start["verdict"])
    lengths = results._counts("turns")
    verdict = UNFAIR if unfair else FAIR if main == {FAIR} else UNKNOWN
    return Advantage(
        layout=results.layout,
        rules=results.rules,
        players=players,
        games=len(results),
        distinct_games=distinct,
        margin=margin,
        verdict=UNKNOWN if _stalled(results) else verdict,
        by_order=by_order,
        by_home=by_home,
        by_start=by_start,
        by_net=by_net,
        endings=_endings(results, variety),
        lengths=pd.DataFrame(
            {"turns": lengths.index, **shares(lengths, len(results), players, variety=variety)}
        ),
        mean_turns=mean(lengths.index, lengths, players, variety),
        cautions=tuple(_cautions(results, variety, int(wins.sum()))),
        notice=results.notice,
        unfinished=unfinished_in(results),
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


def unfinished_in(results: Results) -> int:
    return int(results._counts("ending").get(UNFINISHED, 0))


def _stalled(results: Results) -> bool:
    return unfinished_in(results) > _MOST_UNFINISHED * len(results)


def _endings(results: Results, variety: float) -> pd.DataFrame:
    decided = results._tally.query("winner >= 0")
    counts = decided.groupby("ending", observed=False)["games"].sum().to_dict()
    counts |= {UNFINISHED: unfinished_in(results)} if UNFINISHED in counts else {}
    counts["draw"] = len(results) - sum(counts.values())
    columns = shares(list(counts.values()), len(results), results.players, variety=variety)
    return pd.DataFrame({"ending": list(counts), **columns})


def _cautions(results: Results, variety: float, decided: int) -> list[str]:
    unfinished = unfinished_in(results)
    drawn = len(results) - decided - unfinished
    cautions = {
        f"Seat {results.first} always moved first, so moving first and its home cannot be told "
        "apart: rotate the starter for that.": results.first != "rotate"
        and not is_uneven(results.rules),
        "The seats had different players, so a seat's share measures its player as well as its "
        "home.": len(set(results.policies)) > 1,
        "Many games repeat one another, so the intervals count only the distinct ones.": (
            variety < 0.9
        ),
        f"The shares leave out {counted(drawn, 'game')} without a winner.": drawn,
        f"The shares leave out {counted(unfinished, 'unfinished game')}, stopped at the turn limit"
        f"{': too many for a verdict' * _stalled(results)}.": unfinished,
        f"The run was stopped before its {results.requested:,} games.": (
            len(results) < results.requested
        ),
    }
    return [*(c for c, applies in cautions.items() if applies), *net_cautions(results)]


def compare(before: Results, after: Results, *, anytime: bool = False) -> pd.DataFrame:
    """How the shares by order of play and by home changed, with intervals on the differences."""
    if checked_results(before).layout.seats != checked_results(after).layout.seats:
        raise InputError("Boards for different numbers of seats cannot be compared.")
    old, new = (measured(r, MARGIN, ALPHA / (1 + anytime), anytime).table for r in (before, after))
    return pd.DataFrame({"who": new["who"], **difference(old, new, added=anytime)})
