"""How often, how soon and from where HQs and cities fall."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from nukes_lab._analysis.intervals import ALPHA, mean, shares
from nukes_lab._analysis.phrases import likely, share_of_games, whole_percent
from nukes_lab._core.wording import counted
from nukes_lab._games.risk_legacy.analyses.sample import rounds_of
from nukes_lab._games.risk_legacy.board.fields import shown
from nukes_lab._games.risk_legacy.players.history import History
from nukes_lab._games.risk_legacy.setup import RiskSetup

_COLUMNS = ["territory", "share", "low", "high", "games", "players"]
_COLUMNS += ["round", "round_low", "round_high", "source"]

# Where it stands, and if it fell, the round and where the attack came from.
Fate = tuple[str, int | None, str | None]


@dataclass(frozen=True, repr=False, eq=False)
class Exposure:
    """`hqs` has a row for each start, and `cities` one for each city.

    `share` is how often it was conquered at least once, and each table's intervals hold together.
    `round` is the average round of its first fall, and `source` where most attacks came from.
    `overall` has the same for all HQs as one, and `routes` counts the falls by border.
    """

    setup: RiskSetup
    players: str
    games: int
    overall: pd.DataFrame
    hqs: pd.DataFrame
    cities: pd.DataFrame
    routes: pd.DataFrame

    @property
    def findings(self) -> list[str]:
        lines = []
        for row in self.overall.to_dict("records"):
            when = f", on average in round {_round(row)}" if row["share"] else ""
            lines.append(
                f"An HQ is conquered {whole_percent(row['share'])} of the time "
                f"({likely(row)}){when}."
            )
        for table, what in ((self.hqs, "An HQ"), (self.cities, "The city")):
            if table.empty:
                continue
            open_, safe = table.loc[table["low"].idxmax()], table.loc[table["high"].idxmin()]
            if open_["low"] > safe["high"]:
                lines += [
                    _fate(what, open_, "is among the most exposed"),
                    _fate(what, safe, "is among the safest"),
                ]
            elif what == "The city":
                lines.append(_fate(what, open_, "is as exposed as any"))
            else:
                lines.append("No start's HQ is surely safer than another's in this many games.")
        return lines

    @property
    def basis(self) -> str:
        return (
            f"{counted(self.games, 'game')} between {self.players} players, with starts dealt by "
            "lot."
        )

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.setup.notice, *self.findings, self.basis]))


def _round(row: Any) -> str:
    span = f" (likely {row['round_low']:.1f} to {row['round_high']:.1f})"
    return f"{row['round']:.1f}{span * math.isfinite(row['round_high'])}"


def _fate(what: str, row: Any, verdict: str) -> str:
    how = (
        f", on average in round {_round(row)} and most often from {shown(row['source'])}"
        if row["share"]
        else ""
    )
    return f"{what} in {shown(row['territory'])} {verdict}: it falls in {share_of_games(row)}{how}."


def exposure_in(setup: RiskSetup, games: Iterable[History], players: str) -> Exposure:
    hqs, cities, count = list[Fate](), list[Fate](), 0
    for history in games:
        count += 1
        hqs += _hq_fates(setup, history)
        cities += _city_fates(setup, history)
    every = pd.DataFrame(hqs, columns=["territory", "round", "source"])
    towns = pd.DataFrame(cities, columns=every.columns)
    both = pd.concat([every.assign(target="hq"), towns.assign(target="city")]).dropna()
    routes = both.groupby(["target", "source", "territory"]).size().reset_index(name="falls")
    # One game's HQs do not fall independently, so a game counts as one piece of evidence.
    overall = _table(every.assign(territory="all"), players, 1 / setup.seats)
    return Exposure(
        setup, players, count, overall, _table(every, players), _table(towns, players), routes
    )


def _hq_fates(setup: RiskSetup, history: History) -> Iterator[Fate]:
    names, rounds, fell = setup.board.territories, rounds_of(history), dict[int, tuple[int, str]]()
    for turn, source, target, _, _, had_hq in history.conquests.tolist():
        if had_hq:
            fell.setdefault(int(history.hq[turn, target]), (int(rounds[turn]), names[source]))
    for place, seat in enumerate(history.hq[0].tolist()):
        if seat >= 0:
            yield _fate_of(names[place], fell.get(seat))


def _city_fates(setup: RiskSetup, history: History) -> Iterator[Fate]:
    if cities := setup.board.cities:
        names, rounds, fell = (
            setup.board.territories,
            rounds_of(history),
            dict[str, tuple[int, str]](),
        )
        for turn, source, target, *_ in history.conquests.tolist():
            fell.setdefault(names[target], (int(rounds[turn]), names[source]))
        yield from (_fate_of(name, fell.get(name)) for name in cities)


def _fate_of(territory: str, fall: tuple[int, str] | None) -> Fate:
    return (territory, *fall) if fall else (territory, None, None)


def _table(fates: pd.DataFrame, players: str, variety: float = 1.0) -> pd.DataFrame:
    rows, alpha = [], ALPHA / max(1, fates["territory"].nunique())
    for territory, own in fates.groupby("territory"):
        falls = own.dropna()
        row = {
            key: value.item() if key != "players" else value
            for key, value in shares(len(falls), len(own), players, alpha, variety).items()
        }
        if len(falls):
            counts = falls["round"].value_counts()
            when = mean(counts.index, counts, players, variety)
            row |= {"round": when.value, "round_low": when.low, "round_high": when.high}
            row["source"] = falls["source"].mode().iloc[0]
        rows.append(row | {"territory": territory})
    return pd.DataFrame(rows, columns=_COLUMNS)
