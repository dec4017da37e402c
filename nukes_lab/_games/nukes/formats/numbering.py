"""Finding the board in hexes that are numbered in another way than from its centre."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple, TypeAlias

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import counted, listed
from nukes_lab._games.nukes.board.hexes import (
    CENTRE,
    MAX_RINGS,
    MINUS_SIGNS,
    Region,
    coordinates,
    distance,
)
from nukes_lab._games.nukes.board.layout import read_tiles
from nukes_lab._games.nukes.board.rivers import sides_of

# A column and a row, as the user numbers them.
Cell: TypeAlias = tuple[int, int]

_AXIAL = "axial coordinates"
_PAIR = re.compile(r"\(?\s*([-+]?\d{1,9})\s*,\s*([-+]?\d{1,9})\s*\)?")
# With more holes than this, an outline may be a hexagon by chance.
_LEAST_FILLED = 0.75


class Placing(NamedTuple):
    """The region of each cell, under one way of numbering hexes."""

    regions: dict[Cell, Region]
    numbering: str
    turned: bool

    @property
    def notices(self) -> tuple[str, ...]:
        """Say how the cells were moved, if they were."""
        if all(cell == region for cell, region in self.regions.items()):
            return ()
        cell = min(self.regions, key=lambda cell: distance(self.regions[cell]))
        how = f", reading its numbers as {self.numbering}" * (self.numbering != _AXIAL)
        turn = " and turned a quarter turn clockwise" * self.turned
        return (
            f"The board was recentred{turn}{how}, so its {coordinates(cell)} is called "
            f"{coordinates(self.regions[cell])} here.",
        )

    def tile(self, cell: Cell, biome: object) -> tuple[Region, str]:
        """Give the checked region and biome of one cell."""
        ((region, tile),) = read_tiles([(self.regions[cell], biome)]).items()
        if self.turned and sides_of(tile):
            raise InputError(
                "Its hexes are flat-topped and ours are pointy-topped, so there is no telling "
                "which sides of a river are open: give the board in q and r."
            )
        return region, tile


def as_cell(text: str) -> Cell | None:
    """Read a pair such as "9,4", however far it lies from 0,0."""
    pair = _PAIR.fullmatch(text.translate(MINUS_SIGNS).strip())
    return (int(pair[1]), int(pair[2])) if pair else None


def from_axial(cells: Collection[Cell]) -> Placing:
    """Place cells that are called q and r. They stay put unless they make a hexagon elsewhere."""
    fits = all(distance(cell) <= MAX_RINGS for cell in cells)
    # A classic board may have any shape, so one that lies around 0,0 is taken at its word.
    around_centre = fits and CENTRE in cells
    for placing in _hexagons(cells):
        axial, whole = placing.numbering == _AXIAL, not _holes(placing.regions.values())
        if (axial and whole) if around_centre else (axial or whole):
            return placing
    if not fits and CENTRE not in cells and len(cells) > 1:
        raise InputError(
            f"It reaches {coordinates(max(cells, key=distance))}, over {MAX_RINGS} steps from 0,0, "
            "and makes no hexagon to take a centre from: look for a wrong or missing region, or "
            "number the regions from the centre."
        )
    return Placing({cell: cell for cell in cells}, _AXIAL, False)


def from_columns_and_rows(cells: Collection[Cell]) -> Placing:
    """Place cells by the one numbering under which they make a hexagon."""
    found = list(_hexagons(cells))
    if not found:
        raise InputError(
            f"Its {counted(len(cells), 'region')} make no hexagon of up to {MAX_RINGS} rings, so "
            "there is no telling whether the odd or the even rows are shifted: look for a wrong "
            "or missing row, or give axial coordinates under the headings q and r."
        )
    if any(placing.regions != found[0].regions for placing in found):
        raise InputError(
            f"Its numbers could be {listed((p.numbering for p in found), 'or')}: add the missing "
            "regions, or give axial coordinates under the headings q and r."
        )
    return found[0]


def whole_hexagon(cells: Collection[Cell]) -> Placing | None:
    """Place cells that make a hexagon without holes, under any numbering."""
    return next((p for p in _hexagons(cells) if not _holes(p.regions.values())), None)


def _hexagons(cells: Collection[Cell]) -> Iterator[Placing]:
    for numbering, turned, places in _numberings(set(cells)):
        if regions := _centred(places):
            yield Placing(regions, numbering, turned)


def _numberings(cells: set[Cell]) -> Iterator[tuple[str, bool, dict[Cell, Cell]]]:
    """Yield each numbering, whether it turns the board, and the cells in doubled coordinates.

    Those count half hexes from the left, and rows from the top.
    """
    for numbering, slant in ((_AXIAL, 1), ("axial coordinates whose columns lean left", -1)):
        yield numbering, False, {(c, r): (2 * c + slant * r, r) for c, r in cells}
    for parity, shift in (("odd", 1), ("even", -1)):
        yield (
            f"columns and rows with the {parity} rows shifted right",
            False,
            {(c, r): (2 * c + shift * (r % 2), r) for c, r in cells},
        )
        # Shifted columns mean flat-topped hexes, and ours have a corner on top.
        yield (
            f"columns and rows with the {parity} columns shifted down",
            True,
            {(c, r): (-2 * r - shift * (c % 2), c) for c, r in cells},
        )
    yield "rows, and columns half a hex wide", False, {(c, r): (c, r) for c, r in cells}
    yield "columns, and rows half a hex high", True, {(c, r): (-r, c) for c, r in cells}
    lengths = Counter(r for _, r in cells)
    first = min((c for c, _ in cells), default=0)
    if all(c - first < lengths[r] for c, r in cells):
        yield "places along each row", False, {(c, r): (2 * c - lengths[r], r) for c, r in cells}


def _centred(places: dict[Cell, Cell]) -> dict[Cell, Region] | None:
    """Give the cells' regions, if they reach all six sides of a hexagon and mostly fill it."""
    if len({(x - r) % 2 for x, r in places.values()}) != 1:
        return None
    axial = {cell: ((x - r) // 2, r) for cell, (x, r) in places.items()}
    axes = list(zip(*((q, r, -q - r) for q, r in axial.values()), strict=True))
    rings = (max(axes[0]) - min(axes[0])) // 2
    centre = [min(axis) + rings for axis in axes]
    if sum(centre) or any(max(axis) - min(axis) != 2 * rings for axis in axes):
        return None
    regions = {cell: (q - centre[0], r - centre[1]) for cell, (q, r) in axial.items()}
    filled = len(regions) / (len(regions) + _holes(regions.values()))
    return regions if 1 <= rings <= MAX_RINGS and filled >= _LEAST_FILLED else None


def _holes(regions: Collection[Region]) -> int:
    rings = max(map(distance, regions))
    return 3 * rings * (rings + 1) + 1 - len(regions)
