"""How open each home is: how soon it can fall, from where, and how often it was in danger."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from nukes_lab._analysis.intervals import percent, shares
from nukes_lab._core.errors import whole_number
from nukes_lab._core.progress import Progress, watched
from nukes_lab._core.wording import counted, listed
from nukes_lab._games.nukes.analyses import marches
from nukes_lab._games.nukes.analyses.marches import ANY
from nukes_lab._games.nukes.analyses.observation import REPLAYED, Observation, observe
from nukes_lab._games.nukes.analyses.subject import subject_of
from nukes_lab._games.nukes.analyses.tables import frame, region_columns
from nukes_lab._games.nukes.board.hexes import NUMBER, Region, label
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.meanings import numbers_of
from nukes_lab._games.nukes.engine.rules import RulesLike
from nukes_lab._games.nukes.engine.surveying import surveying_of
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._simulation.results import Results

_DONE = {"attack": "attacked", "occupation": "occupied", "nuke": "nuked", "meltdown": "melted down"}


@dataclass(frozen=True, repr=False, eq=False)
class Exposure:
    """`table` has the earliest turn, and a route, for each home, attacker and way.

    `regions` says which units threaten each home from each region. If games were given,
    `in_play`, `by_turn` and `sources` say how often, when and from where it was under threat.
    """

    layout: Layout
    garrison: int
    table: pd.DataFrame
    regions: pd.DataFrame
    in_play: pd.DataFrame | None
    by_turn: pd.DataFrame | None
    sources: pd.DataFrame | None
    notice: str | None
    # The opening that was searched.
    _game: Game | None = None

    @property
    def findings(self) -> list[str]:
        """A sentence on each home, another if games were given, and last what is assumed."""
        lines, known = [], self.table["way"].unique()
        for seat, home in enumerate(self.layout.homes):
            turns = self.table[self.table["seat"] == seat].groupby("way")["turn"].min().dropna()
            ways = [f"{_DONE[way]} on turn {turns[way]}" for way in known if way in turns]
            safe = [_DONE[way] for way in known if way not in turns]
            parts = [f"can be {listed(ways)}"] * bool(ways)
            parts += [f"has no route found by which it is {listed(safe, 'or')}"] * bool(safe)
            lines.append(f"The home of seat {seat}, {label(home)}, {', and '.join(parts)}.")
            if self.in_play is not None:
                row = self.in_play.set_index(["seat", "way"]).loc[seat, ANY]
                games = f"{counted(row['games'], 'game')}, {row['players']}"
                lines.append(f"It came under threat in {percent(row)} of {games}.")
        tokens = counted(self.garrison, "token")
        melting = " A meltdown assumes that its opening tokens stay." * ("meltdown" in known)
        basis = (
            f"These turns are the attacker's own, against a garrison of {tokens} in the home and "
            f"no other defence.{melting} Reach assumes that a home keeps all its opening tokens, "
            "so it may leave blank a home that falls here."
        )
        omitted = surveying_of(self.layout.edition).omissions(self._game) if self._game else []
        return [*lines, " ".join([basis, *omitted])]

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.notice, *self.findings]))


def exposure(
    source: Layout | Results,
    *,
    garrison: int = 1,
    rules: RulesLike = None,
    replayed: int = REPLAYED,
    progress: Progress = True,
    edition: str | None = None,
) -> Exposure:
    """How soon each home can be attacked, occupied, nuked or melted down, with `garrison` in it.

    Given results, it also replays up to `replayed` of the games to count the threats in them.
    """
    layout, rules, results = subject_of(source, rules, edition)
    opening = Game.new(layout, rules)
    seats, full = range(opening.seats), surveying_of(layout.edition).joining(opening, 0).full
    least, most = numbers_of(rules)["home_tokens"]
    garrison = whole_number("The garrison", garrison, least, min(most, full))
    pairs, assaults = list(itertools.permutations(seats, 2)), []
    with watched(progress, len(pairs), "routes", "Searching") as report:
        for seat, attacker in pairs:
            assaults.append(marches.assaults(layout, rules, attacker, seat, garrison))
            report(len(assaults))
    table = frame(
        (
            {"seat": seat, "home": label(layout.homes[seat]), "attacker": attacker, "way": way}
            | {"turn": len(route) if route else None, "route": str(route or "")}
            for (seat, attacker), routes in zip(pairs, assaults, strict=True)
            for way, route in routes.items()
        ),
        "turn",
    )
    threatening = [marches.threatening_regions(layout, rules, seat) for seat in seats]
    regions = frame(
        {"seat": seat, **region_columns(region)}
        | {unit: region in places for unit, places in threatening[seat].items()}
        for seat in seats
        for region in layout.tiles
    )
    in_play = by_turn = sources = None
    if results is not None:
        in_play, by_turn, sources = _in_play(results, observe(results, replayed, progress))
    notice = NukesSetup(layout, rules).notice
    return Exposure(layout, garrison, table, regions, in_play, by_turn, sources, notice, opening)


def tiles_in_play(exposed: Exposure) -> Mapping[Region, str]:
    """Return the tiles as a game starts, which show the biohazard that the rules lay."""
    return (exposed._game or exposed.layout).tiles


def _in_play(results: Results, seen: Observation) -> tuple[Any, Any, Any]:
    seats, tiles, totals = range(results.layout.seats), results.layout.tiles, seen.totals

    def with_shares(table: pd.DataFrame, hits: Any, games: Any) -> pd.DataFrame:
        return table.assign(**shares(hits.ravel(), games, results.players, variety=seen.variety))

    def keys(**levels: Any) -> pd.DataFrame:
        return pd.DataFrame(itertools.product(*levels.values()), columns=list(levels))

    ways = (*surveying_of(results.layout.edition).ways, ANY)
    never = seen.earliest.ravel() == 0
    overall = keys(seat=seats, way=ways).assign(
        earliest_turn=pd.arrays.IntegerArray(seen.earliest.ravel(), never),
        earliest_game=pd.arrays.IntegerArray(seen.shown_by.ravel(), never),
    )
    turns = keys(seat=seats, way=ways, turn=range(1, totals.played.shape[1] + 1))
    by_turn = with_shares(turns, totals.threats, totals.played[turns["seat"], turns["turn"] - 1])
    places = frame({"seat": seat, **region_columns(region)} for seat in seats for region in tiles)
    return (
        with_shares(overall, totals.threatened, seen.games),
        by_turn[by_turn["games"] > 0].reset_index(drop=True),
        with_shares(places, totals.sources[:, [NUMBER[region] for region in tiles]], seen.games),
    )
