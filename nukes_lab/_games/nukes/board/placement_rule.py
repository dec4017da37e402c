"""One placement rule: how many tiles of some biomes may lie in a place, or near something."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.rivers import cut_from
from nukes_lab._games.nukes.board.seating import on_edge

HOMES, EDGE = "homes", "edge"
ANY_NUMBER = len(hexes.REGIONS)


class PlacementRule(NamedTuple):
    """From `least` to `most` tiles of the `biomes` lie at one of these `steps` from something.

    That is each tile of the biomes `near`, or else `place`: each home, the edge, or some regions.
    """

    text: str
    biomes: frozenset[str]
    least: int
    most: int
    steps: range
    near: frozenset[str] = frozenset()
    place: str | tuple[Region, ...] = ()

    def areas(
        self, regions: Collection[Region], homes: Sequence[Region]
    ) -> Iterator[tuple[Region | None, list[Region]]]:
        """Give each area in which tiles are counted, after the tile that it surrounds, if one."""
        if self.near or self.place == HOMES:
            for middle in regions if self.near else homes:
                left_out = [middle] if self.near else homes
                area = (r for r in regions if hexes.distance(r, middle) in self.steps)
                yield middle, [region for region in area if region not in left_out]
            return
        edge = self.place == EDGE
        place = [r for r in regions if (on_edge(regions, r) if edge else r in self.place)]
        steps = {r: min((hexes.distance(r, p) for p in place), default=-1) for r in regions}
        # Homes must be cities on the edge, so "no city on the outer ring" cannot mean them.
        yield None, [r for r in regions if steps[r] in self.steps and r not in homes]

    def breaches(self, layout: Layout) -> list[list[Region]]:
        """For each area that breaks the rule, give the tiles too many, or what has too few."""
        tiles, found = {region: cut_from(tile) for region, tile in layout.tiles.items()}, []
        for middle, area in self.areas(tiles, layout.homes):
            if middle is not None and self.near and tiles[middle] not in self.near:
                continue
            counted = [region for region in area if tiles[region] in self.biomes]
            if len(counted) > self.most:
                found.append(counted)
            elif len(counted) < self.least:
                everywhere = self.place == hexes.REGIONS
                found.append([middle] if middle is not None else [] if everywhere else area)
        return found
