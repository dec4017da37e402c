"""The things that have a price: types of unit, elites and upgrades."""

import itertools
from collections.abc import Mapping
from typing import NamedTuple

from nukes_lab._games.steampunk.scenario import editing
from nukes_lab._games.steampunk.scenario.armies import Unit
from nukes_lab._games.steampunk.scenario.army_checks import unit_faults
from nukes_lab._games.steampunk.scenario.building import BuiltUnit, members
from nukes_lab._games.steampunk.scenario.catalogue import FREE, Cost
from nukes_lab._games.steampunk.scenario.limits import MOST_ITEMS
from nukes_lab._games.steampunk.scenario.scenario import Scenario

UNIT, ELITE, UPGRADE = "unit", "elite", "upgrade"
_PARTS = {UNIT: "types", ELITE: "models", UPGRADE: "equipment"}


class Item(NamedTuple):
    kind: str
    name: str


def cost_of(scenario: Scenario, item: Item) -> Cost:
    return getattr(scenario, _PARTS[item.kind])[item.name].cost


def with_costs(scenario: Scenario, costs: Mapping[Item, Cost]) -> Scenario:
    parts = {part: dict(getattr(scenario, part)) for part in _PARTS.values()}
    for item, cost in costs.items():
        entries = parts[_PARTS[item.kind]]
        entries[item.name] = entries[item.name].replace(cost=cost)
    return scenario.replace(**parts)


def items_in(unit: BuiltUnit) -> list[Item]:
    """Give its type, and then each extra as often as it is paid for."""
    extras = [Item(ELITE, name) for name in unit.elites]
    return [Item(UNIT, unit.listed.type), *extras, *(Item(UPGRADE, n) for n in unit.upgrades)]


def types_of(scenario: Scenario) -> list[Item]:
    return [Item(UNIT, name) for name in scenario.types]


def extras_for_sale(scenario: Scenario) -> list[Item]:
    """Give the elites and the upgrades. What is free and comes with a model or a type is kit."""
    kit = {name for model in scenario.models.values() for name in model.equipment}
    kit.update(*(editing.new_unit(scenario, kind).upgrades for kind in scenario.types))
    elites = [Item(ELITE, name) for name, model in scenario.models.items() if model.replaces]
    equipment = scenario.equipment.items()
    return elites + [Item(UPGRADE, n) for n, one in equipment if one.cost != FREE or n not in kit]


def _places(scenario: Scenario, unit: Unit, item: Item) -> list[int | None]:
    if item.kind == UPGRADE and scenario.equipment[item.name].scope != "model":
        return [None]
    return [*range(len(members(scenario, unit)))]


def _is_legal(scenario: Scenario, unit: Unit) -> bool:
    return not any(unit_faults(scenario, "", unit))


def with_extra(scenario: Scenario, unit: Unit, item: Item) -> Unit | None:
    """Give an extra to the first model that may have it, since models die from the last."""
    for place in _places(scenario, unit, item):
        if place is not None and item.kind == ELITE:
            if members(scenario, unit)[place].model != scenario.models[item.name].replaces:
                continue
            changed = editing.with_model(scenario, unit, place, item.name)
        else:
            held = editing.upgrades_of(scenario, unit, place)
            if item.name in held or len(held) == MOST_ITEMS:
                continue
            changed = editing.with_upgrades(scenario, unit, place, [*held, item.name])
        if _is_legal(scenario, changed):
            return changed
    return None


def without_extra(scenario: Scenario, unit: Unit, item: Item) -> Unit | None:
    """Take one from the last model that can do without it."""
    for place in reversed(_places(scenario, unit, item)):
        if place is not None and item.kind == ELITE:
            if members(scenario, unit)[place].model != item.name:
                continue
            plain = str(scenario.models[item.name].replaces)
            changed = editing.with_model(scenario, unit, place, plain)
        else:
            held = editing.upgrades_of(scenario, unit, place)
            if item.name not in held:
                continue
            at = held.index(item.name)
            changed = editing.with_upgrades(
                scenario, unit, place, itertools.chain(held[:at], held[at + 1 :])
            )
        if _is_legal(scenario, changed):
            return changed
    return None
