"""What is legal in an army, but probably not meant."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from nukes_lab._core.errors import closest
from nukes_lab._core.validation import Problem
from nukes_lab._core.wording import counted, listed, quoted
from nukes_lab._games.steampunk.scenario.building import BuiltUnit, Catalogue
from nukes_lab._games.steampunk.scenario.fields import shown
from nukes_lab._games.steampunk.scenario.orders import actions_of, speed_after
from nukes_lab._games.steampunk.scenario.words import (
    BARE_TRAITS,
    TRAIT_FORMS,
    read_effect,
    read_trait,
)

_MOST_LISTED = 8
_IMMUNITIES = ("fire", "acid", "poison", "poison_cloud")
_RESISTANCES = ("regular", "fire", "acid", "poison")


def army_doubts(catalogue: Catalogue, units: Mapping[str, BuiltUnit]) -> Iterator[Problem]:
    """Name each doubt once, with all the units that it is about."""
    needed = frozenset(item.needs for item in catalogue.equipment.values() if item.needs)
    tables = frozenset(name for kind in catalogue.types.values() for name in kind.tables)
    about: dict[tuple[str, str], list[str]] = {}
    for name, unit in units.items():
        for doubt in _doubts(unit, needed, tables):
            about.setdefault(doubt, []).append(name)
    for (code, message), names in about.items():
        yield Problem(code, f"{_named(names)}: {message}.")
    if noted := [name for name, unit in units.items() if unit.notes]:
        notes = counted(sum(len(units[name].notes) for name in noted), "note")
        message = f"not everything was imported exactly ({notes}), so prices may mislead"
        yield Problem("imported", f"{_named(noted)}: {message}.")


def _named(names: list[str]) -> str:
    more = [f"{len(names) - _MOST_LISTED} more"] * (len(names) > _MOST_LISTED)
    return f"Unit{'s' * (len(names) > 1)} {listed(names[:_MOST_LISTED] + more)}"


@lru_cache(maxsize=1024)
def _doubts(
    unit: BuiltUnit, needed: frozenset[str], tables: frozenset[str]
) -> tuple[tuple[str, str], ...]:
    found = [*_trait_doubts(unit, needed, tables), *_speed_doubts(unit)]
    return tuple(dict.fromkeys([*found, *_weapon_doubts(unit, tables)]))


def _trait_doubts(
    unit: BuiltUnit, needed: frozenset[str], tables: frozenset[str]
) -> Iterator[tuple[str, str]]:
    for text in unit.traits:
        trait, first = read_trait(text), text.partition(" ")[0]
        meant = ""
        if trait.name == "immune" and trait.subject not in _IMMUNITIES:
            meant = f"immune {closest(trait.subject, _IMMUNITIES) or 'fire'}"
        elif trait.name == "resist" and trait.subject not in (*_RESISTANCES, *tables):
            close = closest(trait.subject, [*_RESISTANCES, *tables])
            meant = f"resist {close} {trait.number}" if close else ""
        elif trait.name == text and text not in (*BARE_TRAITS, *needed):
            close = closest(first, [*BARE_TRAITS, *TRAIT_FORMS]) or ""
            is_near = abs(len(close) - len(first)) <= 1 and close[:1] == first[:1]
            meant = TRAIT_FORMS.get(close, close) * is_near
        if meant:
            yield "trait", f"the trait {quoted(text)} does nothing, unlike {meant!r}"


def _speed_doubts(unit: BuiltUnit) -> Iterator[tuple[str, str]]:
    listed_speeds = [speed for speed, orders in unit.movement.items() if orders]
    reached = set(listed_speeds)
    for start in listed_speeds:
        for order in (*unit.movement[start], *filter(None, [unit.type.shaken])):
            speed = start
            for action in (action for slot in actions_of(order) for action in slot):
                reached.add(speed := speed_after(speed, action))
            if speed not in listed_speeds:
                yield "speed", f"{order!r} leads to {speed!r}, a speed with no movement orders"
    for speed in unit.gunnery:
        if speed not in reached:
            yield "speed", f"the gunnery orders at {speed!r} are for a speed that is never reached"


def _weapon_doubts(unit: BuiltUnit, tables: frozenset[str]) -> Iterator[tuple[str, str]]:
    fires = any("Fire" in order for orders in unit.gunnery.values() for order in orders)
    if unit.guns and not fires:
        yield "never-fires", "there are weapons, but no gunnery order has Fire"
    elif unit.guns and not unit.type.magazine:
        yield "never-fires", "there are weapons, but the magazine is 0"
    effects = [effect for model in unit.models for effect in model.assault.effects]
    effects += [effect for _, row in unit.type.tables["regular"] for effect in row]
    for name, weapon in unit.guns:
        effects += weapon.effects
        if not any(weapon.arcs):
            yield "idle-weapon", f"the {shown(name)} has no shots in any sector"
        elif not (weapon.damage or weapon.effects or weapon.leaves):
            yield "idle-weapon", f"the {shown(name)} has no damage, effects or markers"
    for effect in effects:
        table = read_effect(effect).table
        # A type may well lack a table that others have: only a near spelling is a slip.
        if (
            table
            and table not in tables
            and (close := closest(table, [*tables, "poison", "bleed"]))
        ):
            yield "no-table", f"{effect!r} names a table that no type has, unlike {close!r}"
    if not unit.type.tables["regular"]:
        yield "unharmed", "the 'regular' table has no rows, so no hit does any damage"
