"""Advantage by turn order, faction, power and start, told apart by dealing them out."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from nukes_lab._analysis.phrases import likely, share_of_games, whole_percent
from nukes_lab._core.wording import counted, listed, ordinal
from nukes_lab._games.risk_legacy.analyses.sample import (
    Trial,
    by_power,
    seat_rows,
    stalling,
    win_shares,
)
from nukes_lab._games.risk_legacy.board.fields import shown
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._simulation.results import Results

_MOST_NAMED = 3
# A share of fewer games than this is mostly luck.
FEWEST_GAMES = 20


@dataclass(frozen=True, repr=False, eq=False)
class Starts:
    """Shares of the wins in games whose factions, starts and turn order all went by lot.

    So no one of them stands in for another, as a first pick otherwise would for the best start.
    Each table's intervals hold together 95 times in 100, and `clear` marks one that leaves out an
    even share. `games` counts the seats that had that start, faction or power.
    """

    setup: RiskSetup
    players: str
    games: int
    # How many rounds the median game lasted.
    rounds: float
    # The player whose wins these are, or None for everybody's.
    player: str | None
    by_order: pd.DataFrame
    by_faction: pd.DataFrame
    by_power: pd.DataFrame
    by_continent: pd.DataFrame
    by_start: pd.DataFrame
    cautions: tuple[str, ...]

    @property
    def even(self) -> float:
        """The share that would mean no advantage: the player's own average, if one is named."""
        rows = self.by_order
        if self.player is None or not rows["games"].sum():
            return 1 / self.setup.seats
        return float((rows["share"] * rows["games"]).sum() / rows["games"].sum())

    @property
    def findings(self) -> dict[str, str]:
        """A sentence or two on each of the five tables."""
        return {
            "order": _extremes(
                self.by_order, "order", "place in the turn order", "moving {}".format
            ),
            "start": _extremes(self.by_start, "start", "start", str) + self._best_starts(),
            "continent": _extremes(self.by_continent, "continent", "continent to start in", str),
            "faction": _extremes(self.by_faction, "faction", "faction", str),
            "power": _extremes(self.by_power, "power", "power", str),
        }

    def _best_starts(self) -> str:
        clear = self.by_start[self.by_start["clear"]]
        good = clear[clear["share"] > self.even].sort_values("share", ascending=False)
        if len(clear) < 3:
            return ""
        named = listed(map(shown, good["start"].head(_MOST_NAMED)))
        helping, hurting = (
            f"{count or 'none'} surely {verb}{'s' * (count < 2)}"
            for count, verb in ((len(good), "help"), (len(clear) - len(good), "hurt"))
        )
        led = f", led by {named}," * (len(good) > 1)
        return f" Of {len(self.by_start)} starts, {helping}{led} and {hurting}."

    @property
    def basis(self) -> str:
        whose = f"{shown(self.player)}'s usual share" if self.player else "An even share"
        return (
            f"{counted(self.games, 'game')} between {self.players} players, with factions and "
            f"starts dealt by lot. A usual game lasts {counted(math.ceil(self.rounds), 'round')}. "
            f"{whose} is {self.even:.0%}. Other players may differ."
        )

    def __repr__(self) -> str:
        lines = [self.setup.notice, *self.findings.values(), self.basis, *self.cautions]
        return "\n".join(filter(None, lines))


def _extremes(table: pd.DataFrame, column: str, noun: str, words: Callable[[str], str]) -> str:
    rows: Any = table[table["games"] > 0]
    if len(rows) < 2:
        return f"These games have no second {noun} to compare."
    if not rows["clear"].any() and rows["games"].median() < FEWEST_GAMES:
        return f"These games are too few to tell one {noun} from another."
    if not rows["clear"].any():
        span = {"low": rows["low"].min(), "high": rows["high"].max()}
        return f"No {noun} is surely better or worse than the rest: the shares are {likely(span)}."
    # The surest at each end, since a rare one may top the list by luck.
    best, worst = rows.loc[rows["low"].idxmax()], rows.loc[rows["high"].idxmin()]
    return (
        f"The best {noun} seems to be {words(shown(best[column]))}, which wins "
        f"{share_of_games(best)}, "
        f"and the worst {words(shown(worst[column]))}, with {whole_percent(worst['share'])} "
        f"({likely(worst)})."
    )


def dealt_starts(setup: RiskSetup, trial: Trial, seat: int | None = None) -> Starts:
    return starts_in(setup, trial.play([setup], deal=True)[0], trial.player.name, seat)


def starts_in(setup: RiskSetup, results: Results, players: str, seat: int | None = None) -> Starts:
    """Read games that were dealt."""
    board, rows = setup.board, seat_rows(results.games, setup.seats)
    rows = rows if seat is None else rows[rows["seat"] == seat]
    even = 1 / setup.seats if seat is None or rows.empty else rows["won"].mean()
    places = [ordinal(place) for place in range(setup.seats)]
    rows = rows.assign(
        order=rows["turn"].map(ordinal), continent=rows["start"].astype(str).map(board.continent_of)
    )
    legal = legal_starts(setup, seat)
    continents = [name for name in board.continents if name in map(board.continent_of.get, legal)]
    cautions = stalling(results)
    if seat is None and any(board.cities.get(name) for name in legal):
        cautions += ("Only its founder starts in a city, so that share has their missiles in it.",)
    if not any(faction.choice for faction in board.factions.values()):
        cautions += ("Each faction's powers are fixed, so a power's share is its faction's.",)
    return Starts(
        setup,
        players,
        len(results),
        float(results.games["turns"].median()) / setup.seats,
        None if seat is None else setup.players[seat],
        win_shares(rows, "order", even, players, places),
        win_shares(rows, "faction", even, players),
        win_shares(by_power(rows), "power", even, players),
        win_shares(rows, "continent", even, players, continents),
        win_shares(rows, "start", even, players, legal),
        cautions,
    )


def legal_starts(setup: RiskSetup, seat: int | None = None) -> list[str]:
    players = setup.players if seat is None else [setup.players[seat]]
    minor = setup.options["minor_starts"]
    return sorted({name for one in players for name in setup.board.legal_starts(one, minor)})
