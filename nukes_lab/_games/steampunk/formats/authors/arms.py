"""A model's assault and an item's weapon, in the rules' notation."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from nukes_lab._games.steampunk.formats.authors import figures
from nukes_lab._games.steampunk.formats.authors.entries import Entry, Notes, is_nothing, lowered
from nukes_lab._games.steampunk.formats.authors.figures import HARMLESS, Damage
from nukes_lab._games.steampunk.formats.authors.specials import (
    ASSAULT,
    WEAPON,
    gains_from,
    specials_in,
)
from nukes_lab._games.steampunk.scenario.limits import MOST_DICE, MOST_EFFECTS, MOST_FIGURE
from nukes_lab._games.steampunk.scenario.words import Dice

# A piece of the notation, and the traits that its special rules give to the model.
Arm = tuple[dict[str, Any], list[str]]

_DICE = {"strength": "dice", "deflection": "deflect"}
_SUCCESS = {"strength_die": "on", "deflection_die": "deflect_on"}
_KEYS = (*_DICE, *_SUCCESS, "damage", "ap")
_LEAST_AP = -3


def _changes(assaults: Sequence[Entry], key: str, notes: Notes) -> list[tuple[bool, Any, str]]:
    """Give what counts of a key: the last value that replaces it, and what is added after that.

    Each is whether it is added, the value, and its place.
    """
    changes: list[tuple[bool, Any, str]] = []
    for assault in assaults:
        if isinstance(given := assault.get(key), Mapping):
            change = assault.table(key)
            change.note_others(notes, "add", "replace")
            if change.get("replace") is not None:
                changes = [(False, change.get("replace"), change.at("replace"))]
            if change.get("add") is not None:
                changes.append((True, change.get("add"), change.at("add")))
        elif given is not None:
            changes = [(False, given, assault.at(key))]
    return changes


def assault_of(model: Entry, kit: Sequence[Entry], tables: Collection[str], notes: Notes) -> Arm:
    assaults = [owner.table("assault") for owner in (model, *kit)]
    for assault in assaults:
        assault.note_others(notes, *_KEYS, "special")
    made: dict[str, Any] = {}
    for (key, ours), (die, our_die) in zip(_DICE.items(), _SUCCESS.items(), strict=True):
        rows = [
            figures.four(v, at, notes, -MOST_DICE) for _, v, at in _changes(assaults, key, notes)
        ]
        dice = [min(max(sum(row[n] for row in rows), 0), MOST_DICE) for n in range(4)]
        on = None
        for is_added, value, place in _changes(assaults, die, notes):
            if not is_added:
                on = figures.success(value, place, notes)
            elif not is_nothing(value):
                notes.add(place, value)
        if on is not None and any(dice):
            made |= {ours: dice, our_die: on}
    changes = _changes(assaults, "ap", notes)
    ap = sum(figures.number(value, place, notes, _LEAST_AP) for _, value, place in changes)
    dice_rolled, effects = _assault_damage(assaults, tables, notes)
    specials = specials_in(((assault, "special") for assault in assaults), notes)
    gains = gains_from(specials, ASSAULT, tables, notes)
    made |= {"ap": min(max(ap, _LEAST_AP), MOST_FIGURE), "damage": str(dice_rolled or HARMLESS)}
    return made | {"effects": [*effects, *gains.effects][:MOST_EFFECTS] or None}, gains.traits


def _assault_damage(assaults: Sequence[Entry], tables: Collection[str], notes: Notes) -> Damage:
    dice, effects = Damage()
    for is_added, value, place in _changes(assaults, "damage", notes):
        text = lowered(value).replace(" ", "")
        if not is_added:
            dice, effects = figures.damage(value, place, notes, tables)
        elif dice and re.fullmatch(r"[-+]?[0-9]", text):
            dice = Dice(dice.sides, min(max(dice.bonus + int(text), -MOST_FIGURE), MOST_FIGURE))
        else:
            more = figures.damage(lowered(value).lstrip("+ "), place, notes, tables)
            effects += more.effects
            if more.dice:
                notes.add(place, value, "A second die of regular damage is left out.")
    return Damage(dice, effects)


def weapon_of(item: Entry, tables: Collection[str], notes: Notes) -> Arm | None:
    given = item.table("range")
    if not given.values:
        return None
    given.note_others(notes, "range", "angle", "damage", "ap", "special")
    gains = gains_from(specials_in([(given, "special")], notes), WEAPON, tables, notes)
    dice, effects = figures.damage(given.get("damage"), given.at("damage"), notes, tables)
    arcs, is_fixed = _arcs(given, notes)
    if max(arcs) * gains.shots > MOST_DICE:
        notes.add(given.at("angle"), given.get("angle"), f"{MOST_DICE} shots is the limit.")
    if is_nothing(given.get("range")):
        notes.add(given.at("range"), given.get("range", ""), "Taken as 0.")
    weapon = {
        "range": figures.number(given.get("range"), given.at("range"), notes),
        "arcs": [min(shots * gains.shots, MOST_DICE) for shots in arcs],
        "fixed": is_fixed,
        "area": gains.area,
        "ap": figures.number(given.get("ap"), given.at("ap"), notes, _LEAST_AP),
        "damage": dice and str(dice),
        "effects": [*effects, *gains.effects][:MOST_EFFECTS],
        "leaves": gains.leaves,
    }
    return weapon, gains.traits


def _arcs(given: Entry, notes: Notes) -> tuple[list[int], bool]:
    angle, place, arcs, is_fixed = given.get("angle", True), given.at("angle"), [], False
    for value in figures.four_values(angle, place, notes):
        text = lowered(value).replace(" ", "").replace("\u00d7", "x")
        if several := re.fullmatch(r"x([0-9]{1,2})|([0-9]{1,2})x", text):
            arcs.append(int(several[1] or several[2]))
            is_fixed = True
        elif is_nothing(value) or text in ("false", "true"):
            arcs.append(int(text == "true"))
        elif re.fullmatch("[0-9]{1,2}", text):
            arcs.append(int(text))
        else:
            arcs.append(1)
            notes.add(place, angle, "What is not true, false or like x3 is taken as one shot.")
    return arcs, is_fixed
