"""A layout as it lies on the table when a game starts."""

from nukes_lab._core.errors import InputError
from nukes_lab._core.marks import PAPER, Mark, Shape
from nukes_lab._games.nukes.board.biomes import BIOHAZARD
from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.drawing import scene, symbols
from nukes_lab._games.nukes.engine.setting import own_rules
from nukes_lab._games.nukes.engine.stocks import starting_biohazard
from nukes_lab._plots import style


def hazards(layout: Layout) -> list[Region]:
    """List the regions of the board that its own rules turn into biohazard, if they can be read."""
    try:
        regions = starting_biohazard(own_rules(layout))
    except InputError:
        return []
    return [region for region in regions if region in layout.tiles]


def hazard_marks(layout: Layout) -> list[Mark]:
    """Draw starting biohazard as a counter, which leaves the tile under it and its id in sight."""
    return [
        mark
        for region in hazards(layout)
        for mark in (
            Shape(scene.at(region), [style.polygon(24, 0.38)], symbols.colour_of(BIOHAZARD), PAPER),
            scene.emblem(region, BIOHAZARD, PAPER),
        )
    ]


def layout_marks(layout: Layout) -> list[Mark]:
    return scene.board(layout.tiles, layout.homes) + hazard_marks(layout)
