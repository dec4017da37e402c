"""The exact chances of what hits do to a unit."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeVar

from nukes_lab._games.steampunk.scenario.building import BuiltUnit
from nukes_lab._games.steampunk.scenario.words import (
    Dice,
    read_dice,
    read_effect,
    read_trait,
    that_count,
)

Outcome = TypeVar("Outcome")
Chances = Mapping[Outcome, Fraction]

_CONDITIONS = {
    "shaken": "is shaken",
    "burn": "catches fire",
    "acid": "is splashed with acid",
    "minor_acid": "gets a minor acid",
    "poison": "is poisoned",
    "bleed": "bleeds",
}
_IMMUNITY = {"burn": "fire", "acid": "acid", "minor_acid": "acid", "poison": "poison"}
SHAKEN = "shaken"


def plain_chance(need: int) -> Fraction:
    return Fraction(min(max(7 - need, 0), 6), 6)


def hit_chance(need: int) -> Fraction:
    """Give the chance of reaching a number on an open-ended d6."""
    return plain_chance(need) if need <= 6 else Fraction(1, 6 * 3 ** (need - 6))


def area_chance(area: int, shots: int) -> Fraction:
    return plain_chance(area - shots + 1) * (shots > 0)


def summed(pairs: Iterable[tuple[Outcome, Fraction]]) -> dict[Outcome, Fraction]:
    total: dict[Outcome, Fraction] = defaultdict(Fraction)
    for outcome, chance in pairs:
        total[outcome] += chance
    return {outcome: chance for outcome, chance in total.items() if chance}


def then(
    chances: Chances[Outcome], step: Callable[[Outcome], Chances[Outcome]]
) -> Chances[Outcome]:
    return summed((new, p * q) for old, p in chances.items() for new, q in step(old).items())


def successes(dice: int, chance: Fraction) -> Chances[int]:
    each = (math.comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1))
    return summed(enumerate(each))


def number_of(traits: Iterable[str], name: str, subject: str = "") -> int:
    return next((t.number for t in map(read_trait, traits) if t[:2] == (name, subject)), 0)


class Body(NamedTuple):
    """A unit's wounds, its models that are marked as dead, and its new conditions."""

    wounds: int
    dead: int = 0
    conditions: frozenset[str] = frozenset()


class Blow(NamedTuple):
    """A hit, with the armour dice that it meets."""

    damage: str | None
    effects: tuple[str, ...]
    armour_dice: int
    save_on: int


@dataclass(frozen=True)
class Victim:
    """A unit as it stands. Nothing within one step changes these."""

    unit: BuiltUnit
    models: int
    wounds: int

    @cached_property
    def traits(self) -> tuple[str, ...]:
        return that_count(t for model in self.unit.models[: self.models] for t in model.traits)

    @property
    def unharmed(self) -> Chances[Body]:
        return {Body(self.wounds): Fraction(1)}

    def totals(self, blow: Blow, extra: int = 0) -> Chances[int]:
        """Give the totals of a blow's damage, before the wounds are added."""
        if blow.damage is None:
            return {}
        dice, saved = (
            read_dice(blow.damage),
            successes(blow.armour_dice, plain_chance(blow.save_on)),
        )
        shift = dice.bonus + extra - number_of(self.traits, "resist", "regular")
        faces = range(1, dice.sides + 1)
        return summed((f + shift - 3 * n, p / dice.sides) for f in faces for n, p in saved.items())

    def struck(self, bodies: Chances[Body], blow: Blow, extra: int = 0) -> Chances[Body]:
        if totals := self.totals(blow, extra):
            bodies = then(bodies, lambda body: self._read("regular", body, totals, body.wounds))
        return self.afflicted(bodies, blow.effects)

    def afflicted(self, bodies: Chances[Body], effects: Iterable[str]) -> Chances[Body]:
        for text in effects:
            bodies = then(bodies, lambda body: self._after(body, text))  # noqa: B023
        return bodies

    def _read(self, table: str, body: Body, totals: Chances[int], shift: int) -> Chances[Body]:
        rows = self.unit.type.tables[table]

        def effects(total: int) -> tuple[str, ...]:
            return next((some for low, some in reversed(rows) if total + shift >= low), ())

        reached = summed((effects(total), p) for total, p in totals.items())
        return summed(
            pair for some, p in reached.items() for pair in self.afflicted({body: p}, some).items()
        )

    def _after(self, body: Body, text: str) -> Chances[Body]:
        kind, wounds, dice, table = read_effect(text)
        if isinstance(dice, Dice) and table in self.unit.type.tables:
            faces = dict.fromkeys(range(1, dice.sides + 1), Fraction(1, dice.sides))
            return self._read(
                table, body, faces, dice.bonus - number_of(self.traits, "resist", table)
            )
        if kind == "wound":
            body = body._replace(wounds=body.wounds + wounds)
        elif kind == "kill":
            body = body._replace(wounds=body.wounds // 2, dead=min(body.dead + 1, self.models))
        elif kind == "destroy":
            body = body._replace(dead=self.models)
        elif kind in _CONDITIONS and self._takes(kind):
            body = body._replace(conditions=body.conditions | {kind})
        return {body: Fraction(1)}

    def _takes(self, kind: str) -> bool:
        is_immune = kind in _IMMUNITY and f"immune {_IMMUNITY[kind]}" in self.traits
        return not is_immune and (kind != "poison" or "biological" in self.traits)

    def fates(self, bodies: Chances[Body]) -> dict[str, Fraction]:
        """Give the chance of each thing that may befall it. One may come with another."""
        found = summed((fate, p) for body, p in bodies.items() for fate in self._fates(body))
        order: Sequence[str] = [*_FATES, *_CONDITIONS.values()]
        return {
            fate: found.get(fate, Fraction()) for fate in order if fate in (*found, *_FATES[::3])
        }

    def _fates(self, body: Body) -> Iterator[str]:
        if body == Body(self.wounds):
            yield _FATES[0]
        elif body.dead == self.models:
            yield _FATES[3]
        else:
            yield from _FATES[2:3] if body.dead else _FATES[1:2] * (body.wounds > self.wounds)
            yield from (_CONDITIONS[kind] for kind in body.conditions)


_FATES = ("is unharmed", "is wounded", "loses some of its models", "is destroyed")
