"""Dice, effects, markers and traits: each is kept as text, and read into its parts here."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import one_line, quoted
from nukes_lab._games.steampunk.scenario.hexes import retyped
from nukes_lab._games.steampunk.scenario.limits import MOST_FIGURE, MOST_LETTERS
from nukes_lab._games.steampunk.scenario.terrain import TERRAINS

BARE_EFFECTS = ("kill", "destroy", "shaken", "burn", "acid", "minor_acid")
POISON_DICE = (4, 6, 8, 10, 12)
MARKERS = ("smoke", "fire", "acid_cloud", "major_acid_cloud", "poison_cloud")
BARE_TRAITS = (
    *("infantry", "vehicle", "tracked", "wheeled", "biological", "crewed"),
    *("scout", "hidden", "steady"),
)
TRAIT_FORMS = {
    "shot": "shot N",
    "camouflage": "camouflage TERRAIN",
    "cover": "cover SPEED N",
    "retreat": "retreat N",
    "fear": "fear dN",
    "terror": "terror RANGE dN",
    "cunning": "cunning N",
    "resist": "resist KIND N",
    "immune": "immune KIND",
}

_DICE = r"1?d(?P<sides>[0-9]{1,9})(?: ?(?P<bonus>[-+] ?[0-9]{1,9}))?"
_PLACES = {
    "N": r"(?P<number>[-+]?[0-9]{1,9})",
    "RANGE": r"(?P<number>[0-9]{1,9})",
    "dN": r"d(?P<sides>[0-9]{1,9})",
    "TERRAIN": f"(?P<subject>{'|'.join(TERRAINS)})",
    "SPEED": r"(?P<subject>\S+)",
    "KIND": r"(?P<subject>\S+)",
}
_TRAITS = {
    name: re.compile(" ".join(_PLACES.get(word, word) for word in form.split()))
    for name, form in TRAIT_FORMS.items()
}


class Dice(NamedTuple):
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"d{self.sides}{self.bonus:+}" if self.bonus else f"d{self.sides}"


class Effect(NamedTuple):
    """`kind` is a bare effect, "wound", "poison", "bleed", or "table" for a roll on `table`."""

    kind: str
    wounds: int = 0
    dice: Dice | None = None
    table: str = ""

    def __str__(self) -> str:
        if self.kind == "wound":
            return f"wound {self.wounds}"
        return f"{self.table or self.kind} {self.dice}" if self.dice else self.kind


class Marker(NamedTuple):
    kind: str
    on: int = 0
    sides: int = 0

    def __str__(self) -> str:
        words = [self.kind, self.on and str(self.on), self.sides and f"d{self.sides}"]
        return " ".join(word for word in words if word)


class Trait(NamedTuple):
    """`terror 2 d6` has the number 2 and 6 sides. A bare trait or a label has only its name."""

    name: str
    subject: str = ""
    number: int = 0
    sides: int = 0


def plain(what: str, given: object) -> str:
    """Give typed words in lower case, with single spaces."""
    if not isinstance(given, str):
        raise InputError(f"{what} must be text, not {quoted(given)}.")
    if len(given) > MOST_LETTERS:
        raise InputError(f"{quoted(given)} is longer than {MOST_LETTERS} letters.")
    text = one_line(retyped(given)).lower()
    if not text:
        raise InputError(f"{what} is empty.")
    return text


def _figure(digits: str | None, text: str, least: int = -MOST_FIGURE) -> int:
    number = int(digits.replace(" ", "")) if digits else 0
    if digits and not least <= number <= MOST_FIGURE:
        raise InputError(f"In {quoted(text)}, {number} must be from {least} to {MOST_FIGURE}.")
    return number


def read_dice(given: object) -> Dice:
    text = plain("A roll", given)
    if not (found := re.fullmatch(_DICE, text)):
        raise InputError(f"A roll is one die, such as 'd6', 'd8+2' or 'd6-1', not {quoted(given)}.")
    return Dice(_figure(found["sides"], text, 1), _figure(found["bonus"], text))


def read_effect(given: object) -> Effect:
    text = plain("An effect", given)
    if text.replace(" ", "_") in BARE_EFFECTS:
        return Effect(text.replace(" ", "_"))
    name, _, rest = text.partition(" ")
    if name == "wound" and re.fullmatch("[0-9]{1,9}", rest):
        return Effect(name, _figure(rest, text, 0))
    if name == "wound" or name in BARE_EFFECTS or not re.fullmatch(_DICE, rest):
        raise InputError(
            f"Unknown effect {quoted(given)}: write 'wound 1', {', '.join(BARE_EFFECTS)}, "
            "'poison d6', 'bleed d4', or a table and a roll, such as 'psychic d6'."
        )
    dice = read_dice(rest)
    if name not in ("poison", "bleed"):
        return Effect("table", dice=dice, table=name)
    if dice.bonus:
        raise InputError(f"In {quoted(text)}, nothing can be added to the die.")
    if name == "poison":
        _poison_die(dice.sides, text)
    return Effect(name, dice=dice)


def _poison_die(sides: int, text: str) -> int:
    if sides not in POISON_DICE:
        raise InputError(f"In {quoted(text)}, the die must be a d4, d6, d8, d10 or d12.")
    return sides


def read_marker(given: object) -> Marker:
    text = plain("A marker", given).replace(" cloud", "_cloud").replace("major ", "major_")
    if text in ("smoke", "fire"):
        return Marker(text)
    if found := re.fullmatch(r"((?:major_)?acid_cloud) ([0-9]{1,9})", text):
        return Marker(found[1], _figure(found[2], text, 1))
    if found := re.fullmatch(r"poison_cloud ([0-9]{1,9}) d([0-9]{1,9})", text):
        return Marker("poison_cloud", _figure(found[1], text, 1), _poison_die(int(found[2]), text))
    raise InputError(
        f"Unknown marker {quoted(given)}: write smoke, fire, 'acid_cloud 5', "
        "'major_acid_cloud 5' or 'poison_cloud 4 d6'."
    )


@lru_cache(maxsize=4096)
def read_trait(text: str) -> Trait:
    name = text.partition(" ")[0]
    if name not in _TRAITS or not (found := _TRAITS[name].fullmatch(text)):
        return Trait(text)
    parts = found.groupdict()
    least = {"cunning": 1, "retreat": 0}.get(name, -MOST_FIGURE)
    number, sides = _figure(parts.get("number"), text, least), _figure(parts.get("sides"), text, 1)
    return Trait(name, parts.get("subject", ""), number, sides)


def as_trait(given: object) -> str:
    """Give a trait's usual spelling."""
    text = plain("A trait", given).replace("poison cloud", "poison_cloud")
    if text in TRAIT_FORMS:
        raise InputError(f"The trait {text!r} must be written as {TRAIT_FORMS[text]!r}.")
    return text.replace(" +", " ") if read_trait(text).name in TRAIT_FORMS else text


def that_count(traits: Iterable[str]) -> tuple[str, ...]:
    """Of traits that differ only in their numbers, keep the one that counts."""

    def strength(text: str) -> tuple[int, int]:
        trait = read_trait(text)
        return trait.sides, -trait.number if trait.name in ("retreat", "cunning") else trait.number

    kinds: dict[tuple[str, str], list[str]] = {}
    for text in traits:
        kinds.setdefault(read_trait(text)[:2], []).append(text)
    return tuple(max(alike, key=strength) for alike in kinds.values())
