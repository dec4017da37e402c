"""Armies drawn at random from a catalogue."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.errors import InputError
from nukes_lab._games.steampunk.analyses.fair_prices import Values
from nukes_lab._games.steampunk.scenario import editing
from nukes_lab._games.steampunk.scenario.armies import Unit
from nukes_lab._games.steampunk.scenario.building import BuiltUnit, Force, build
from nukes_lab._games.steampunk.scenario.catalogue import Cost
from nukes_lab._games.steampunk.scenario.items import (
    UNIT,
    Item,
    cost_of,
    extras_for_sale,
    items_in,
    with_extra,
)
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.scenario.terrain import is_closed

MOST_ITEMS = 200
# A mixed army is as large as the scenario's, but no more than so many of their units.
_USUAL_MOST, _MOST_UNITS = 10, 24
# Units of each type that have several extras, and the most that one is offered.
_COMBINATIONS, _MOST_EXTRAS = 24, 4
# How often a unit has no extra, one, and several.
_PLAINNESS = np.array([0.3, 0.35, 0.35])
# Armies with strong tastes differ more, so each battle says more about an item.
_TASTE, _EVENNESS = 1.5, 0.8
_TRIES, _CLOSE = 40, 0.015
# The kernel counts whole points, so a usual unit gets this many of them.
_FINE = 200

# The numbers of an army's units in a pool.
Picks = NDArray[np.int64]


class Pool:
    """Legal units of every type: bare, with each extra alone, and with several.

    `counts` says how many of each of the `items` each of the `units` has.
    """

    def __init__(
        self,
        scenario: Scenario,
        rng: np.random.Generator,
        kinds: Collection[str] | None = None,
        richness: int = 1,
    ) -> None:
        self.scenario, extras = scenario, extras_for_sale(scenario)
        kinds = [kind for kind in scenario.types if kinds is None or kind in kinds]
        if (number := len(kinds) + len(extras)) > MOST_ITEMS:
            raise InputError(f"The catalogue has {number:,} prices, and {MOST_ITEMS} is the limit.")
        listed = (
            unit for kind in kinds for unit in _variants(scenario, kind, extras, rng, richness)
        )
        self.units = [build(scenario, unit) for unit in listed]
        held = [items_in(unit) for unit in self.units]
        self.items = [Item(UNIT, kind) for kind in kinds]
        self.items += [item for item in extras if any(item in some for some in held)]
        self.counts = np.array([[some.count(item) for item in self.items] for some in held])
        self.listed = np.array([cost_of(scenario, item).points for item in self.items], float)
        self.is_type = np.arange(len(self.items)) < len(kinds)
        self.kinds = self.counts[:, self.is_type].argmax(axis=1)
        plainness = np.minimum(self.counts.sum(axis=1) - 1, 2)
        group = 3 * self.kinds + plainness
        self._usual = _PLAINNESS[plainness] / np.bincount(group)[group]
        board = scenario.board
        room = (sum(not is_closed(board.terrain[at], False) for at in home) for home in board.homes)
        self.room = max(1, min(_MOST_UNITS, *room))

    def counted(self, units: Collection[BuiltUnit]) -> Values:
        held = [item for unit in units for item in items_in(unit)]
        return np.array([held.count(item) for item in self.items], float)

    def size(self, prices: Values) -> float:
        """Give the points of a mixed army, at these prices."""
        units, bare = self.scenario.units.values(), prices[self.is_type]
        own = self.counted(units) @ prices / 2 * min(1, 2 * _USUAL_MOST / max(1, len(units)))
        return float(max(own if units else 6 * bare.mean(), 3 * bare.mean(), 1.3 * bare.max()))

    def drawn(self, rng: np.random.Generator, prices: Values, points: float) -> Picks:
        """Draw units until no other fits in so many points."""
        costs, picks = self.counts @ prices, list[int]()
        odds = self._usual * np.exp(
            _TASTE * np.minimum(self.counts, 1) @ rng.normal(size=len(prices))
        )
        liking = rng.gamma(_EVENNESS, size=self.is_type.sum()) + 1e-9
        odds *= (liking / np.bincount(self.kinds, odds))[self.kinds]
        while len(picks) < self.room and (fits := np.cumsum(odds * (costs <= points)))[-1]:
            picks.append(int(np.searchsorted(fits, rng.random() * fits[-1], side="right")))
            points -= costs[picks[-1]]
        return np.array(picks or [costs.argmin()])

    def drawn_exactly(self, rng: np.random.Generator, prices: Values, points: float) -> Picks:
        """Draw an army that leaves next to nothing of its points unspent."""
        tried: list[tuple[float, Picks]] = []
        while len(tried) < _TRIES and (not tried or tried[-1][0] > _CLOSE * points):
            picks = self.drawn(rng, prices, points)
            tried.append((points - self.counts[picks].sum(axis=0) @ prices, picks))
        return min(tried, key=lambda one: one[0])[1]

    def at(self, prices: Values) -> list[BuiltUnit]:
        """Give the units with these prices, which count in the score and in choosing targets."""
        scaled = self.counts @ prices * _FINE / prices[self.is_type].mean()
        costs = (Cost.model_construct(mp=round(points)) for points in scaled.tolist())
        return [replace(unit, cost=cost) for unit, cost in zip(self.units, costs, strict=True)]


def forces_of(units: Sequence[BuiltUnit], *armies: Picks) -> list[Force]:
    return [force_of(map(units.__getitem__, picks), seat) for seat, picks in enumerate(armies)]


def force_of(units: Iterable[BuiltUnit], seat: int) -> Force:
    """The units of a battle are then in the order given, seat 0's first."""
    return Force({f"{'ab'[seat]}{place:03}": unit for place, unit in enumerate(units)})


def seated(force: Force, seat: int) -> Force:
    """Give it ids that an army in the other seat cannot have."""
    return force_of(force.units.values(), seat)._replace(seniority=force.seniority)


def _variants(
    scenario: Scenario, kind: str, extras: Sequence[Item], rng: np.random.Generator, richness: int
) -> list[Unit]:
    bare = editing.new_unit(scenario, kind)
    alone = {item: unit for item in extras if (unit := with_extra(scenario, bare, item))}
    found = dict.fromkeys([bare, *alone.values()])
    # An extra that needs another, as an officer's sword needs an officer, is found among pairs.
    for item in (item for item in extras if item not in alone):
        pairs = (with_extra(scenario, unit, item) for unit in alone.values())
        if unit := next(filter(None, pairs), None):
            found[unit] = None
    usable = [i for i in extras if any(i in items_in(build(scenario, unit)) for unit in found)]
    for _ in range(_COMBINATIONS * richness * bool(usable)):
        unit, number = bare, rng.integers(2, _MOST_EXTRAS + richness)
        # Elites stand first among the extras, and so come before what needs them.
        for place in np.sort(rng.integers(len(usable), size=number)):
            unit = with_extra(scenario, unit, usable[place]) or unit
        found[unit] = None
    return list(found)
