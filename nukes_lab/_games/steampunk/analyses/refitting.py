"""New prices in whole numbers, and the fewest changes that make two armies worth the same."""

import itertools
import math
from collections.abc import Mapping

import numpy as np
from scipy import optimize

from nukes_lab._games.steampunk.scenario.army_changes import (
    ArmyChange,
    army_changes,
    extra_cost,
    with_changes,
)
from nukes_lab._games.steampunk.scenario.building import BuiltUnit, build
from nukes_lab._games.steampunk.scenario.catalogue import Cost
from nukes_lab._games.steampunk.scenario.items import ELITE, UNIT, UPGRADE, Item, items_in
from nukes_lab._games.steampunk.scenario.limits import MOST_COST, MOST_UNITS
from nukes_lab._games.steampunk.scenario.scenario import Scenario

# What has been free is paid for in this.
_CURRENCY = {UNIT: "mp", ELITE: "xp", UPGRADE: "cp"}
# The armies may differ by this share of their worth. Each such share beyond weighs as two changes.
_EQUAL = 0.01
# A change weighs 1, and this much more for each army's worth of points that it moves.
_BULK = 4.0
# Staying over a budget is the last resort.
_OVER_BUDGET = 50.0


def scaled(item: Item, cost: Cost, points: float) -> Cost:
    """Give the cost in the same currencies that is nearest to so many points, and at least one."""
    cost = cost if cost.points > 0 else Cost.of({_CURRENCY[item.kind]: 1})
    parts = {key: n * max(points, 1) / cost.points for key, n in cost.parts.items()}
    near = (
        {math.floor(n), math.ceil(n)} for n in np.clip([*parts.values()], -MOST_COST, MOST_COST)
    )
    costs = (
        Cost.of(dict(zip(parts, one, strict=True))) for one in itertools.product(*map(sorted, near))
    )

    def misfit(one: Cost) -> tuple[bool, float, float]:
        apart = sum(abs(one.parts[key] - n) for key, n in parts.items())
        return one.points < 1, abs(one.points - points), apart

    return min(costs, key=misfit)


def worth_of(worth: Mapping[Item, float], *units: BuiltUnit) -> float:
    return sum(worth.get(item, 0) for unit in units for item in items_in(unit))


def refitted(scenario: Scenario, worth: Mapping[Item, float], lead: float) -> Scenario:
    """Bring both armies within their budgets and to the same worth, by an integer programme.

    Seat 0 is taken to have a `lead` beyond what its items are worth, as a share of an army.
    """

    def gain(change: ArmyChange) -> float:
        after = 0 if change.unit is None else worth_of(worth, build(scenario, change.unit))
        return after - (0 if change.name is None else worth_of(worth, scenario.units[change.name]))

    changes = [one for seat in (0, 1) for one in army_changes(scenario, seat)]
    costs, spent = [extra_cost(scenario, one) for one in changes], [*map(scenario.cost, (0, 1))]
    seats, points = np.array([one.seat for one in changes]), np.array([*map(gain, changes)])
    mine, theirs = (worth_of(worth, *force.units.values()) for force in scenario.forces)
    size = max(1.0, (mine + theirs) / 2)
    # Each limit is a row, its most, and the price of a unit over that, or None if it is strict.
    limits: list[tuple[object, float, float | None]] = []
    for sign in (1, -1):
        room = _EQUAL * size - sign * (mine - theirs + lead * size)
        limits.append((sign * (1 - 2 * seats) * points, room, 2 / (_EQUAL * size)))
    for name in scenario.units:
        limits.append(([one.name == name for one in changes], 1, None))
    for seat, army in enumerate(scenario.armies):
        grown = (seats == seat) * np.array([(c.name is None) - (c.unit is None) for c in changes])
        limits += [(-grown, len(army.units) - 1, None), (grown, MOST_UNITS - len(army.units), None)]
        for key, most in army.budget.parts.items() if army.budget else ():
            row = (seats == seat) * np.array([cost.parts[key] for cost in costs])
            limits.append((row, most - spent[seat].parts[key], _OVER_BUDGET))
    rows, mosts, prices = zip(*limits, strict=True)
    found = optimize.milp(
        [*(1 + _BULK * np.abs(points) / size), *(price or 0 for price in prices)],
        constraints=optimize.LinearConstraint(
            np.c_[np.array(rows, float), -np.eye(len(rows))], ub=mosts
        ),
        integrality=[1] * len(changes) + [0] * len(rows),
        bounds=optimize.Bounds(
            0, [MOST_UNITS] * len(changes) + [np.inf if p else 0 for p in prices]
        ),
    )
    times = found.x[: len(changes)].round().astype(int)
    return with_changes(
        scenario, (one for one, n in zip(changes, times, strict=True) for _ in range(n))
    )
