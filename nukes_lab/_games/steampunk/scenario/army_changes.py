"""The smallest changes to an army: one unit or one extra, more or less."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nukes_lab._core.wording import listed
from nukes_lab._games.steampunk.scenario import editing
from nukes_lab._games.steampunk.scenario.armies import Unit
from nukes_lab._games.steampunk.scenario.building import BuiltUnit, build
from nukes_lab._games.steampunk.scenario.catalogue import FREE, Cost
from nukes_lab._games.steampunk.scenario.fields import shown
from nukes_lab._games.steampunk.scenario.hexes import hex_text
from nukes_lab._games.steampunk.scenario.items import (
    extras_for_sale,
    items_in,
    with_extra,
    without_extra,
)
from nukes_lab._games.steampunk.scenario.limits import MOST_UNITS
from nukes_lab._games.steampunk.scenario.scenario import Scenario


class ArmyChange(NamedTuple):
    """A new unit has no `name` yet, and one that leaves has no `unit`."""

    seat: int
    name: str | None
    unit: Unit | None


def army_changes(scenario: Scenario, seat: int) -> Iterator[ArmyChange]:
    """Add only what the army has already, so that it keeps its character. Budgets are ignored."""
    units = scenario.forces[seat].units
    used = {item for unit in units.values() for item in items_in(unit)}
    extras = [item for item in extras_for_sale(scenario) if item in used]
    for name, unit in units.items():
        if len(units) > 1:
            yield ArmyChange(seat, name, None)
        for item in extras:
            for change in (with_extra, without_extra):
                if changed := change(scenario, unit.listed, item):
                    yield ArmyChange(seat, name, changed)
    for kind in dict.fromkeys(unit.listed.type for unit in units.values()):
        if len(units) < MOST_UNITS:
            yield ArmyChange(seat, None, editing.new_unit(scenario, kind))


def extra_cost(scenario: Scenario, change: ArmyChange) -> Cost:
    after = FREE if change.unit is None else build(scenario, change.unit).cost
    before = FREE if change.name is None else scenario.units[change.name].cost
    return after - before


def affordable_changes(scenario: Scenario) -> list[ArmyChange]:
    """Give both armies' changes that take neither further over its budget."""
    every = (change for seat in (0, 1) for change in army_changes(scenario, seat))
    return [change for change in every if _is_affordable(scenario, change)]


def _is_affordable(scenario: Scenario, change: ArmyChange) -> bool:
    budget, now = scenario.armies[change.seat].budget, scenario.cost(change.seat)
    if budget is None:
        return True
    excess = (now + extra_cost(scenario, change)).over(budget)
    return all(amount <= now.over(budget).get(key, 0) for key, amount in excess.items())


def with_changes(scenario: Scenario, changes: Iterable[ArmyChange]) -> Scenario:
    # New units come first, so that none takes the id of one that leaves.
    for seat, name, unit in sorted(changes, key=lambda change: change.name is not None):
        scenario = editing.with_unit(
            scenario, seat, name or editing.unused_id(scenario, seat), unit
        )
    return scenario


def unit_name(unit: BuiltUnit) -> str:
    return shown(unit.listed.type) + "*" * bool(unit.notes)


def changes_between(before: Scenario, after: Scenario) -> list[str]:
    """Say what must be done to the first's hexes and armies to make the second's."""
    painted: dict[str, list[str]] = {}
    for at, kind in after.board.terrain.items():
        if kind != before.board.terrain[at]:
            painted.setdefault(kind, []).append(hex_text(at))
    steps = [f"Make {listed(hexes)} {kind}." for kind, hexes in painted.items()]
    for side, old, new in zip(before.army_names, before.forces, after.forces, strict=True):
        for name in {**old.units, **new.units}:
            was, now = old.units.get(name), new.units.get(name)
            if was and now and was.listed.type == now.listed.type:
                lost, gained = _lacking(now, was), _lacking(was, now)
                parts = [f"loses {lost}"] * bool(lost) + [f"gains {gained}"] * bool(gained)
                unit = f"The {side} unit {name} ({unit_name(now)})"
                steps += [f"{unit} {' and '.join(parts)}."] * bool(parts)
                continue
            if was:
                steps.append(f"The {side} army leaves out {name} ({unit_name(was)}).")
            if now:
                extras = listed(shown(item.name) for item in items_in(now)[1:])
                kit = f" with {extras}" * bool(extras)
                steps.append(f"The {side} army adds {name} ({unit_name(now)}{kit}).")
    return steps


def _lacking(unit: BuiltUnit, other: BuiltUnit) -> str:
    """Name what the other has beyond this one."""
    more = Counter(items_in(other)) - Counter(items_in(unit))
    return listed(shown(item.name) for item in more.elements())
