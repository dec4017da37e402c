"""Where each unit can go and how soon, and where tokens really went."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from nukes_lab._analysis.intervals import shares
from nukes_lab._core.errors import InputError
from nukes_lab._core.progress import Progress
from nukes_lab._core.wording import counted, listed
from nukes_lab._games.nukes.analyses import marches, structure
from nukes_lab._games.nukes.analyses.marches import ANY, Route
from nukes_lab._games.nukes.analyses.observation import REPLAYED, observe
from nukes_lab._games.nukes.analyses.subject import subject_of
from nukes_lab._games.nukes.analyses.tables import frame, region_columns, regions_of
from nukes_lab._games.nukes.board.biomes import BIOHAZARD, BIOMES
from nukes_lab._games.nukes.board.hexes import NUMBER, Region, RegionLike, as_region, label, labels
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.rivers import sides_of
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.rules import RulesLike
from nukes_lab._games.nukes.engine.surveying import surveying_of
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._simulation.results import Results

UNITS = (*marches.UNITS, ANY)


@dataclass(frozen=True, repr=False, eq=False)
class Reachability:
    """`table` has the fewest turns, and a route, for each seat, unit and region.

    `regions` has a row a region: who comes first, and whether it is dead, a cut or a chokepoint.
    `in_play` has the share of games in which a move ended there, if games were given.
    """

    tiles: Mapping[Region, str]
    homes: tuple[Region | None, ...]
    starts: tuple[Region, ...]
    table: pd.DataFrame
    regions: pd.DataFrame
    in_play: pd.DataFrame | None
    notice: str | None
    # The position that was searched.
    _game: Game | None = None

    @property
    def dead(self) -> list[Region]:
        """Empty regions in which no token can come to stand."""
        return regions_of(self.regions[self.regions["dead"]])

    @property
    def cuts(self) -> list[Region]:
        return regions_of(self.regions[self.regions["cut"]])

    @property
    def chokepoints(self) -> list[Region]:
        return regions_of(self.regions[self.regions["chokepoint"]])

    @property
    def findings(self) -> list[str]:
        seats, first = self.table["seat"].unique(), self.regions["first"]
        spans = [
            f"seat {seat} to {counted(int((first == seat).sum()), 'region')}" for seat in seats
        ]
        ties = int(self.regions["contested"].sum())
        race = f"First to arrive: {listed(spans)}, with {ties} tied."
        lone = f"From {labels(self.starts)}, tokens come to {first.count()} regions."
        return [
            race if len(seats) > 1 else lone,
            f"Dead regions: {labels(self.dead) or 'none'}.",
            f"Chokepoints between homes: {labels(self.chokepoints) or 'none'}.",
            f"Regions whose loss splits the land: {labels(self.cuts) or 'none'}.",
            *omissions(self),
            *against_exposure(self),
        ]

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.notice, *self.findings]))


def reachability(
    source: Layout | Game | Results,
    *,
    start: RegionLike | None = None,
    rules: RulesLike = None,
    replayed: int = REPLAYED,
    progress: Progress = True,
    edition: str | None = None,
) -> Reachability:
    """Reach from each home of a layout, from every stack of a position, or from `start` alone.

    Given results, it also replays up to `replayed` of the games to see where tokens went.
    """
    results, notice = None, None
    origin = None if start is None else as_region(start)
    if isinstance(source, Game):
        if rules is not None or edition not in (None, source.edition) or source.result:
            raise InputError("A position must be of a game still going, and brings its own rules.")
        game = source
    else:
        layout, rules, results = subject_of(source, rules, edition)
        game, notice = Game.new(layout, rules), NukesSetup(layout, rules).notice
        if origin and game.tiles.get(origin) in BIOMES:
            game = marches.landed(layout, rules, origin)
    if origin is not None and origin not in game.units:
        tile = game.tiles.get(origin)
        why = "holds no tokens" if tile else "is not on the board"
        why = "is a river" if tile and sides_of(tile) else why
        why = "is biohazard" if tile == BIOHAZARD else why
        raise InputError(f"Nothing can start from {label(origin)}, which {why}.")
    starts = tuple(game.units) if origin is None else (origin,)
    table = _fastest(game, starts)
    in_play = None if results is None else _in_play(results, replayed, progress)
    regions = _regions(game, table)
    return Reachability(game.tiles, game.homes, starts, table, regions, in_play, notice, game)


def party_of(reach: Reachability, unit: str = ANY) -> int:
    """Return how many tokens set out in the search for this unit."""
    assert reach._game is not None
    return marches.parties(reach._game)[unit]


def defenders(reach: Reachability, seat: int) -> dict[Region, tuple[int, int]]:
    """Return the seat and the tokens that the search from `seat` met in each rival's home."""
    units = {} if reach._game is None else reach._game.units
    return {home: units[home] for home in reach.homes if home in units and units[home][0] != seat}


def omissions(reach: Reachability) -> list[str]:
    """Say what the search makes of the variant and the powers, and what it leaves out."""
    game = reach._game
    return [] if game is None else surveying_of(game.edition).omissions(game)


def against_exposure(reach: Reachability) -> list[str]:
    """Say why exposure may find a way into a rival's home that is blank here, if there is one."""
    seats = reach.table["seat"].unique()
    held = sorted({tokens for seat in seats for _, tokens in defenders(reach, seat).values()})
    if not held:
        return []
    tokens = counted(held[0], "token") if len(held) == 1 else f"{listed(held, 'or')} tokens"
    words = (
        f"Reach assumes that a rival's home keeps its {tokens}, and counts a nuke only on the "
        "tile that it is aimed at."
    )
    if held != [1]:
        words += (
            " Exposure assumes that just one token has stayed at home, so it may attack or nuke a "
            "home that reach leaves blank."
        )
    return [words]


def _fastest(game: Game, starts: Sequence[Region]) -> pd.DataFrame:
    best: dict[tuple[int, str, Region], Route] = {}
    for start in starts:
        for unit, routes in marches.reach(game, start).items():
            stays = {} if unit == "nuke" else {start: Route(())}
            for region, route in (routes | stays).items():
                key = (game.units[start][0], unit, region)
                best[key] = min(best.get(key, route), route, key=len)

    def row(seat: int, unit: str, region: Region) -> dict[str, Any]:
        route = best.get((seat, unit, region))
        found = {} if route is None else {"turns": len(route), "route": str(route)}
        place = {"seat": seat, "unit": unit, **region_columns(region)}
        return place | {"turns": None, "route": ""} | found

    seats, tiles = sorted({game.units[start][0] for start in starts}), game.tiles
    return frame((row(s, u, region) for s in seats for u in UNITS for region in tiles), "turns")


def _regions(game: Game, table: pd.DataFrame) -> pd.DataFrame:
    turns = table[table["unit"] == ANY].pivot(index="region", columns="seat", values="turns")
    homes, units = [home for home in game.homes if home], game.units
    land = structure.land_graph(game.tiles, homes)
    cuts, chokepoints = structure.cut_regions(land), structure.chokepoints(land, homes)
    through = structure.through_shares(land, homes)

    def row(region: Region, biome: str) -> dict[str, Any]:
        names = region_columns(region)
        arrivals = turns.loc[names["region"]].dropna()
        soonest = arrivals[arrivals == arrivals.min()]
        return names | {
            "biome": biome,
            "turns": soonest.min() if len(soonest) else None,
            "first": soonest.index[0] if len(soonest) == 1 else None,
            "contested": len(soonest) > 1,
            "dead": soonest.empty and region not in units and not sides_of(biome),
            "cut": region in cuts,
            "chokepoint": region in chokepoints,
            "through": through.get(region, 0.0),
        }

    return frame((row(region, biome) for region, biome in game.tiles.items()), "turns", "first")


def _in_play(results: Results, replayed: int, progress: Progress) -> pd.DataFrame:
    seen, tiles = observe(results, replayed, progress), results.layout.tiles
    hits = seen.totals.arrivals[:, :, [NUMBER[region] for region in tiles]]
    places = frame(
        {"seat": seat, "unit": unit, **region_columns(region)}
        for seat in range(results.layout.seats)
        for unit in UNITS
        for region in tiles
    )
    return places.assign(**shares(hits.ravel(), seen.games, results.players, variety=seen.variety))
