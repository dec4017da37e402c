"""A board at playing size, over several pages."""

import math

from nukes_lab._core.marks import Mark, Shape, Words
from nukes_lab._games.nukes.board.hexes import Region, coordinates, position, region_id
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.rivers import biome_of
from nukes_lab._games.nukes.board.validation import notice_for
from nukes_lab._games.nukes.drawing import scene, symbols
from nukes_lab._games.nukes.drawing.scene import at
from nukes_lab._games.nukes.drawing.set_up import hazard_marks, hazards
from nukes_lab._plots import style
from nukes_lab._plots.scenes import Box
from nukes_lab._plots.tiling import tiled

# Pale enough for black lines to show on any printer.
_TINTS = {
    "field": "#f4f8e2",
    "forest": "#a9d3bb",
    "mountain": "#d5d1cd",
    "water": "#c9e5fa",
    "desert": "#fbe3b4",
    "city": "#ffffff",
    "river": "#fbf8f0",
}


def printed(layout: Layout, paper: str, tile_mm: float) -> bytes:
    """`tile_mm` is a hex's width from flat to flat."""

    def marks_in(part: Box) -> list[Mark]:
        left, top, right, bottom = part
        near = [
            region
            for region in layout.tiles
            if left - 0.87 < position(region)[0] < right + 0.87
            and top - 1 < position(region)[1] < bottom + 1
        ]
        marks = [mark for region in near for mark in _tile(layout, region)]
        return marks and [*marks, *hazard_marks(layout)]

    box, title = scene.bounds(layout.tiles), layout.name or "A Nukes board"
    scale = tile_mm / math.sqrt(3)
    return tiled(marks_in, box, scale, paper, title, notice_for(layout), layout.credit)


def _tile(layout: Layout, region: Region) -> list[Mark]:
    biome = layout.tiles[region]
    name = f"home of seat {layout.homes.index(region)}" if region in layout.homes else biome
    if is_hazard := region in hazards(layout):
        name = f"biohazard on {biome_of(biome)}"
    rim = [style.polygon(6, 0.93)] * (biome == "city")
    return [
        Shape(at(region), [symbols.HEXAGON, *rim], _TINTS[biome_of(biome)], "black", 0.02),
        scene.emblem(region, biome, "black", 0.028),
        Words(
            at(region, down=0.5 if is_hazard else 0.42),
            name,
            0.11 if is_hazard else 0.14,
            "black",
            bold=True,
        ),
        Words(at(region, down=-0.62), f"{region_id(region)}  {coordinates(region)}", 0.1, "black"),
    ]
