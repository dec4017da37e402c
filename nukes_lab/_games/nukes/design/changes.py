"""The single changes that what-if tries on a board."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from nukes_lab._core.options import typed
from nukes_lab._games.nukes.analyses.tables import region_columns
from nukes_lab._games.nukes.board.hexes import label
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.meanings import rulings_of
from nukes_lab._games.nukes.engine.setting import rules_for, with_rules
from nukes_lab._games.nukes.engine.stocks import by_seat
from nukes_lab._games.nukes.engine.values import TOOLS

Changes: TypeAlias = Iterator[tuple[dict[str, Any], Layout]]


def tile_changes(layout: Layout, biomes: Iterable[str]) -> Changes:
    for biome in biomes:
        for region, was in layout.tiles.items():
            if was != biome and region not in layout.homes:
                about = {"what": f"{label(region)} as {biome}", **region_columns(region)}
                yield about | {"biome": biome}, layout.with_tiles({region: biome})


def ruling_changes(layout: Layout) -> Changes:
    rules = rules_for(layout, None)
    for name, values in rulings_of(rules).items():
        for value in values:
            if value != getattr(rules, name):
                yield {"what": f"{name}={typed(value)}"}, with_rules(layout, {name: value})


def tool_changes(layout: Layout) -> Changes:
    forbidden = by_seat(rules_for(layout, None), "forbid", layout.seats)
    for seat in range(layout.seats):
        for tool in TOOLS[1:]:
            tools = [tool if s == seat else was for s, was in enumerate(forbidden)]
            yield {"what": f"seat {seat} without {tool}"}, with_rules(layout, {"forbid": tools})
