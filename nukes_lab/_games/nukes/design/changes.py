"""The single changes that what-if tries on a board."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from nukes_lab._core.errors import InputError
from nukes_lab._core.options import typed
from nukes_lab._games.nukes.analyses.tables import region_columns
from nukes_lab._games.nukes.board.hexes import label
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.meanings import (
    choices_of,
    groups_of,
    idle_options,
    limits_of,
    rulings_of,
    seat_choices_of,
)
from nukes_lab._games.nukes.engine.misfits import misfits
from nukes_lab._games.nukes.engine.setting import own_rules, rules_for, with_rules
from nukes_lab._games.nukes.engine.stocks import by_seat
from nukes_lab._games.nukes.engine.values import TOOLS, tools_in

Changes: TypeAlias = Iterator[tuple[dict[str, Any], Layout]]


def tile_changes(layout: Layout, biomes: Iterable[str]) -> Changes:
    for biome in biomes:
        for region, was in layout.tiles.items():
            if was != biome and region not in layout.homes:
                about = {"what": f"{label(region)} as {biome}", **region_columns(region)}
                yield about | {"biome": biome}, layout.with_tiles({region: biome})


def ruling_changes(layout: Layout) -> Changes:
    """Give the other readings of the rulebook, and of the variant and the powers in play."""
    rules = own_rules(layout)
    groups = groups_of(rules)
    readings = [*groups.get("Variants", ()), *groups.get("Asymmetric powers", ())]
    names = [*rulings_of(rules), *(name for name in readings if name != "variant")]
    return _varied(layout, _choices(layout, names))


def variant_changes(layout: Layout) -> Changes:
    return _varied(layout, _choices(layout, ["variant"]))


def power_changes(layout: Layout) -> Changes:
    """Give each deal of different powers, and the game without any."""
    for name, values in seat_choices_of(own_rules(layout)).items():
        none, *powers = values
        yield from _varied(layout, {name: [none, *itertools.permutations(powers, layout.seats)]})


def rulebook_changes(layout: Layout) -> Changes:
    """Give the other rulebook whole, and each of its switches that bears on play."""
    names = groups_of(own_rules(layout)).get("Later rulebooks", ())
    return _varied(layout, _choices(layout, [name for name in names if name != "centre_city"]))


def house_rule_changes(layout: Layout) -> Changes:
    """Give each house rule's other choice, or its number one lower and one higher."""
    rules = own_rules(layout)
    names = groups_of(rules)["House rules"]
    now = {name: getattr(rules, name) for name in names if name in limits_of(rules)}
    return _varied(layout, _choices(layout, names) | {k: [n - 1, n + 1] for k, n in now.items()})


def tool_changes(layout: Layout) -> Changes:
    forbidden = by_seat(own_rules(layout), "forbid", layout.seats)
    for seat in range(layout.seats):
        for tool in TOOLS[1:]:
            if tool not in tools_in(forbidden[seat]):
                tools = [f"{was}+{tool}" if s == seat else was for s, was in enumerate(forbidden)]
                yield {"what": f"seat {seat} without {tool}"}, with_rules(layout, {"forbid": tools})


def _choices(layout: Layout, names: Iterable[str]) -> dict[str, list[Any]]:
    choices = choices_of(own_rules(layout))
    return {name: list(choices[name]) for name in names if name in choices}


def _varied(layout: Layout, values: Mapping[str, Iterable[Any]]) -> Changes:
    """Give each of these values that makes another game which the board can be played under."""
    rules = own_rules(layout)
    for name in (name for name in values if name not in idle_options(rules)):
        for value in values[name]:
            with contextlib.suppress(InputError):
                other = rules_for(layout, {name: value})
                if other != rules and not misfits(other, layout):
                    yield {"what": f"{name}={typed(value)}"}, with_rules(layout, {name: value})
