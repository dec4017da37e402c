"""What the design tools may change in a scenario: its armies, within budget, and its homes."""

import functools
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.effort import Effort, Tier
from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.policy import Player
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._design.hooks import Bounds, Change, DesignHooks, Score
from nukes_lab._design.spaces import SearchSpace
from nukes_lab._games.steampunk.opening import steampunk_setup
from nukes_lab._games.steampunk.scenario.army_changes import (
    ArmyChange,
    affordable_changes,
    changes_between,
    extra_cost,
    unit_name,
    with_changes,
)
from nukes_lab._games.steampunk.scenario.hexes import hex_text
from nukes_lab._games.steampunk.scenario.items import cost_of, extras_for_sale, items_in, types_of
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.scenario.terrain import TERRAINS
from nukes_lab._games.steampunk.setup import SteampunkSetup
from nukes_lab._simulation.checking import no_placement

_ARMIES, _TERRAIN = "armies", "terrain"
# Scenarios play alike until this share of an army's points differs, or so many hexes do.
_ALIKE, _ALIKE_HEXES = 0.15, 8
# The share of the wins that a change of that size must gain, and how often a step paints a hex.
_PRICE, _PAINTING = 0.012, 0.3
_OPENERS = 32


class _Scenarios(SearchSpace):
    """Those that differ from one in these `parts`. The `locked` are units by id, or hexes."""

    start: SteampunkSetup

    def __init__(self, setup: SteampunkSetup, parts: Collection[str], locked: list[Any]) -> None:
        own, self.start = setup.scenario, setup
        self.locked = sorted(n if n in own.units else hex_text(own.board.hex(n)) for n in locked)
        homes = (at for home in own.board.homes for at in home if _TERRAIN in parts)
        self._hexes = [at for at in homes if hex_text(at) not in self.locked]
        self._has_armies, self._items = _ARMIES in parts, [*types_of(own), *extras_for_sale(own)]
        self._changes = functools.lru_cache(maxsize=256)(self._army_changes)

    def insist_on_choice(self) -> None:
        if not self._hexes and not self._changes(self.start.scenario):
            raise InputError("Nothing is left that may change, so there is nothing to search.")

    def _army_changes(self, scenario: Scenario) -> list[ArmyChange]:
        every = affordable_changes(scenario) if self._has_armies else ()
        return [change for change in every if change.name not in self.locked]

    def openers(self, rng: np.random.Generator) -> list[ResolvedSetup]:
        changes = self._changes(own := self.start.scenario)
        some = [changes[n] for n in rng.permutation(len(changes))[:_OPENERS]]
        steps = [self.start.with_scenario(with_changes(own, [change])) for change in some]
        return [*steps, *(self.neighbour(self.start, rng) for _ in range(_OPENERS - len(some)))]

    def step(
        self, setup: ResolvedSetup, shares: NDArray[np.float64], rng: np.random.Generator
    ) -> ResolvedSetup:
        """Draw again, once, if a neighbour moves points away from the seat that is behind."""
        behind = int(np.ravel(shares).argmin())

        def lead(one: ResolvedSetup) -> int:
            forces = steampunk_setup(one).scenario.forces
            return forces[behind].points - forces[1 - behind].points

        one = self.neighbour(setup, rng)
        return one if lead(one) >= lead(setup) else self.neighbour(setup, rng)

    def neighbour(self, setup: ResolvedSetup, rng: np.random.Generator) -> SteampunkSetup:
        changes = self._changes(scenario := steampunk_setup(setup).scenario)
        if self._hexes and (not changes or rng.random() < _PAINTING):
            at = self._hexes[rng.integers(len(self._hexes))]
            scenario = scenario.painted({at: str(rng.choice([*TERRAINS]))})
        elif changes:
            scenario = with_changes(scenario, [changes[rng.integers(len(changes))]])
        return self.start.with_scenario(scenario)

    def position(self, setup: ResolvedSetup) -> NDArray[np.float64]:
        own, scenario = self.start.scenario, steampunk_setup(setup).scenario
        size = _ALIKE * max(1, *(force.points for force in own.forces))
        held = (
            Counter(i for u in one.units.values() for i in items_in(u)) for one in scenario.forces
        )
        armies = [n[i] * max(1, cost_of(own, i).points) / size for n in held for i in self._items]
        ground = [scenario.board.terrain[at] == kind for at in self._hexes for kind in TERRAINS]
        return np.r_[armies, np.divide(ground, 2 * _ALIKE_HEXES)]

    def price(self, setup: ResolvedSetup) -> float:
        return _PRICE * float(np.abs(self.position(setup) - self.position(self.start)).sum())

    def is_sound(self, setup: ResolvedSetup) -> bool:
        faults = ({p.code for p in one.validate().problems} for one in (setup, self.start))
        return next(faults) <= next(faults)

    def are_unlike(self, one: ResolvedSetup, other: ResolvedSetup) -> bool:
        return bool((self.position(one) != self.position(other)).any())


class _SteampunkDesign(DesignHooks):
    setup: SteampunkSetup
    kinds: ClassVar[Mapping[str, int]] = {"options": 200, "units": 200}
    score = Score("points", "points", lambda game: game.scores)

    def yardsticks(self, effort: Effort) -> list[Player]:
        # A search breeds its candidates at its cheapest level, and `search` is too dear for that.
        return [self.setup.usual_player(Tier.SCRIPTED)]

    def changes(self, kind: str, biome: str | None) -> Iterator[Change]:
        if kind == "options":
            yield from super().changes(kind, biome)
            return
        scenario = self.setup.scenario
        for seat, force in enumerate(scenario.forces):
            for name, unit in force.units.items() if len(force.units) > 1 else ():
                changed = with_changes(scenario, [ArmyChange(seat, name, None)])
                yield (
                    {"what": f"without {name} ({unit_name(unit)})"},
                    self.setup.with_scenario(changed),
                )

    def handicaps(self) -> list[ResolvedSetup]:
        """List the armies' changes, from the best for seat 1 to the best for seat 0."""
        scenario = self.setup.scenario
        changes = sorted(
            affordable_changes(scenario),
            key=lambda one: extra_cost(scenario, one).points * (1 - 2 * one.seat),
        )
        changed = (self.setup.with_scenario(with_changes(scenario, [one])) for one in changes)
        return [self.setup, *changed]

    def handicap_space(self, one_box: bool) -> SearchSpace:
        (space := _Scenarios(self.setup, [_ARMIES], [])).insist_on_choice()
        return space

    def space(self, bounds: Bounds) -> SearchSpace:
        if bounds.placement is not None:
            raise no_placement(self.setup)
        every = _ARMIES, _TERRAIN
        parts = every if bounds.vary is None else [one_of("part", n, every) for n in bounds.vary]
        return _Scenarios(self.setup, parts, bounds.locked)

    def offered(self, setup: ResolvedSetup, note: str, name: str | None = None) -> ResolvedSetup:
        notes = " ".join([*self.differences(setup), note]).strip()
        scenario = steampunk_setup(setup).scenario
        return self.setup.with_scenario(scenario.replace(name=name or scenario.name, notes=notes))

    def handicap_name(self, setup: ResolvedSetup) -> str:
        return (
            "the scenario with the changes below"
            if self.differences(setup)
            else "the scenario as it is"
        )

    def differences(self, setup: ResolvedSetup) -> list[str]:
        return changes_between(self.setup.scenario, steampunk_setup(setup).scenario)

    instructions = differences


HOOKS = _SteampunkDesign
