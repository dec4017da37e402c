"""Special rules, which are free English: each is carried over as far as it has a plain form."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from nukes_lab._core.wording import listed
from nukes_lab._games.steampunk.formats.authors.entries import (
    CONDITION,
    LEFT_OUT,
    Entry,
    Notes,
    left_over,
    lowered,
    words_of,
)
from nukes_lab._games.steampunk.formats.authors.order_lists import speed_named
from nukes_lab._games.steampunk.scenario.terrain import TERRAINS
from nukes_lab._games.steampunk.scenario.words import POISON_DICE

# Where a special rule stands.
BODY, ASSAULT, WEAPON = "body", "assault", "weapon"

_N = r"([1-9][0-9]?)(?![0-9])"
_POISON_DIE = rf"[\[(] ?d?({'|'.join(map(str, POISON_DICE))}) ?[\])]"
_RATIO = r"[\[(] ?([0-9]{1,2}) (?:for|per) ([0-9]{1,2}) ?[\])]?"
_SPEEDS = ("still", "slow", "fast", "rest", "crawl", "setup", "sneak", "fly", "flying", "speed")
_SHOTS = {"good": 1, "excellent": 2, "bad": -1}
_NUMBERS = ("two", "three", "four", "five", "six")


class Special(NamedTuple):
    name: str
    place: str
    text: object


@dataclass
class Gains:
    """What special rules come to on the rules' page."""

    traits: list[str] = field(default_factory=list)
    effects: list[str] = field(default_factory=list)
    leaves: list[str] = field(default_factory=list)
    area: int = 0
    shots: int = 1

    def __iadd__(self, other: "Gains") -> "Gains":
        for key in ("traits", "effects", "leaves"):
            getattr(self, key).extend(getattr(other, key))
        self.area, self.shots = other.area or self.area, self.shots * other.shots
        return self

    def __str__(self) -> str:
        area, shots = [f"area {self.area}"] * bool(self.area), [f"{self.shots} shots"]
        return listed([*self.traits, *self.effects, *self.leaves, *area, *shots * (self.shots > 1)])


def specials_in(tables: Iterable[tuple[Entry, str]], notes: Notes) -> list[Special]:
    """Gather the rules under these keys. A later table overwrites the same name."""
    by_name: dict[str, list[Special]] = {}
    for owner, key in tables:
        given = owner.get(key)
        if not isinstance(given, Mapping):
            if given:
                notes.add(owner.at(key), given)
            continue
        own: dict[str, list[Special]] = {}
        for name, text in given.items():
            plain = " ".join(re.findall(r"[^\W_]+", lowered(name)))
            special = Special(re.sub(r" [0-9]+$", "", plain), f"{owner.at(key)}.{name}", text)
            own.setdefault(plain, []).append(special)
        by_name |= own
    return [special for alike in by_name.values() for special in alike]


def gains_from(
    specials: Iterable[Special], where: str, tables: Collection[str], notes: Notes
) -> Gains:
    gains = Gains()
    for special in specials:
        text = _Text(special, where, tables)
        _FORMS.get(special.name, lambda _: None)(text)
        gains += text.gains
        if not (played := str(text.gains)):
            notes.add(special.place, words_of(special.text), LEFT_OUT)
        elif text.caveat or left_over(text.rest, *text.fillers, *special.name.split()):
            caveat = text.caveat or "Its other words are left out."
            notes.add(special.place, words_of(special.text), f"Played as {played}. {caveat}")
    return gains


class _Text:
    """A rule's words, from which plain forms are taken until only the `rest` is left."""

    def __init__(self, special: Special, where: str, tables: Collection[str]) -> None:
        self.rest = "" if special.text is True else lowered(special.text)
        self.where, self.tables, self.gains = where, tables, Gains()
        self.fillers: tuple[str, ...] = ()
        self.caveat = ""

    def take(self, pattern: str, most: int = 8) -> list[re.Match[str]]:
        """Take the matches that come before any condition or denial."""
        condition = CONDITION.search(self.rest)
        end = condition.start() if condition else len(self.rest)
        found = [m for m in re.finditer(pattern, self.rest) if m.start() < end][:most]
        for match in found:
            self.rest = self.rest[: match.start()] + " " * len(match[0]) + self.rest[match.end() :]
        return found

    def only(self, pattern: str) -> re.Match[str] | None:
        """Take a match that has no rival."""
        is_alone = len(re.findall(pattern, self.rest)) == 1
        return next(iter(self.take(pattern)), None) if is_alone else None


def _resistance(text: _Text) -> None:
    kinds = "|".join(map(re.escape, ("regular", "fire", "acid", "poison", *text.tables)))
    text.fillers = ("resistance", "damage")
    number = r"(?:[\[(] ?([0-9]{1,2}) ?[\])]|([0-9]{1,2})(?![\w+]))"
    for found in text.take(rf"\b({kinds})(?: damage| resistance)? ?{number}"):
        text.gains.traits.append(f"resist {found[1]} {int(found[2] or found[3])}")


def _immunity(text: _Text) -> None:
    text.fillers = ("immune", "unit", "model")
    for found in text.take(r"(?<!minor )\b(poison clouds?|poison|fire|acid)\b(?! clouds?)"):
        text.gains.traits.append(f"immune {found[1].removesuffix('s').replace(' ', '_')}")


def _take_cover(text: _Text) -> None:
    for found in text.take(r"\[([a-z_ ,/]+)\] ?\[ ?- ?([0-9]) ?\]"):
        speeds = list(filter(None, map(speed_named, re.split(",|/| and | or ", found[1]))))[:8]
        plain = [speed for speed in speeds if "_" not in speed.removesuffix("_fly")]
        text.gains.traits += [f"cover {speed} {found[2]}" for speed in plain]
        text.caveat = "Its other words are left out." * (plain != speeds) or text.caveat


def _camouflage(text: _Text) -> None:
    for found in text.take(r"\[([a-z_ ,/]+)\] ?\[ ?- ?([1-9]) ?\]"):
        for name in re.split(",|/| and | or ", found[1]):
            word = name.strip().removesuffix(" terrain")
            if kind := next((k for k in TERRAINS if word in (k, f"{k}s", k.rstrip("s"))), None):
                text.gains.traits.append(f"camouflage {kind}")
            else:
                text.caveat = f"The rules have no {word}."
        if found[2] != "1":
            text.caveat = f"{text.caveat} Camouflage always gives -1.".strip()


def _retreat(text: _Text) -> None:
    text.fillers = ("pre", "assault", "retreat")
    if found := text.only(r"(?<![\w-])([1-6]) ?\+"):
        text.gains.traits.append(f"retreat {found[1]}")


def _retreat_in_assault(text: _Text) -> None:
    if re.search(r"pre.?assault", text.rest) or re.fullmatch(r"\[?[1-6] ?\+\]?", text.rest):
        _retreat(text)


def _terror(text: _Text) -> None:
    if found := text.only(rf"\[ ?d?{_N} ?\] ?[\[(] ?range ?[=:]? ?([0-9]{{1,2}}) ?[\])]"):
        text.gains.traits.append(f"terror {int(found[2])} d{found[1]}")


def _fear(text: _Text) -> None:
    if found := text.only(rf"\[ ?d?{_N} ?\]"):
        text.gains.traits.append(f"fear d{found[1]}")


def _hidden(text: _Text) -> None:
    text.fillers = ("unit", "this", "may", "can", "with", "token", "game", "battle", "as")
    if not text.rest or text.take(r"\b(?:start|begin)s?\b(?=.*\bhidden\b)|^hidden\W*$"):
        text.gains.traits.append("hidden")


def _steady(text: _Text) -> None:
    words = re.findall("[a-z]+", text.rest)
    if not any(speed in words for speed in _SPEEDS):
        text.fillers = ("1", "hit", "be", "being", "gain", "gains", "unit", "both")
        text.caveat = "It gives +1 to hit and to be hit." * bool(re.search(r"(?<!\w)-1", text.rest))
        text.gains.traits.append("steady")


def _to_hit(text: _Text) -> None:
    if found := text.only(r"\b(good|excellent|bad) shot\b"):
        shot = _SHOTS[found[1]]
        # The number only says again what the words mean.
        text.take(rf"{re.escape(f'{shot:+}')}(?![0-9])", 1)
        text.gains.traits.append(f"shot {shot}")


def _cunning(text: _Text) -> None:
    found = text.only(_RATIO)
    if found and found[1] == "1" and int(found[2]):
        text.gains.traits.append(f"cunning {int(found[2])}")
        text.caveat = (
            "It acts only on a 'light' table, which these files lack: the rule has changed."
        )


def _extra_damage(text: _Text) -> None:
    ratios = list(re.finditer(_RATIO, text.rest))
    if text.where == BODY or (text.where == ASSAULT and not ratios):
        return
    # A bare word counts only where it begins an item of a list, and not within a sentence.
    before = r"(?:^|(?<=[,.:\]+])|(?<=[,.:\]+] )|(?<=and ))"
    alone = rf"{before}(minor acid|acid|fire)\b(?! (?:cloud|order|damage|resist|[0-9]))"
    words = text.rest
    for found in text.take(rf"\bpoison ?{_POISON_DIE}|{alone}"):
        own = re.match(rf"[ :]*{_RATIO}", words[found.end() :])
        ratio = own or (ratios[0] if len(ratios) == 1 else None)
        if (ratio[1] == ratio[2] == "1") if ratio else text.where == WEAPON:
            name = "burn" if found[2] == "fire" else (found[2] or "").replace(" ", "_")
            text.gains.effects.append(name or f"poison d{found[1]}")
        else:
            text.caveat = "What does not come with every hit is left out."
    text.take(r"[\[(] ?1 (?:for|per) 1 ?[\])]?")


def _area(text: _Text) -> None:
    if text.where == WEAPON and (found := text.only(rf"(?<![\w-]){_N} ?\+")):
        text.gains.area = int(found[1])


def _multiple_shots(text: _Text) -> None:
    text.fillers = ("fire", "fires", "shot", "shoot", "times", "x", "per", "each", "order")
    count = rf"(?<![a-wyz0-9+-]){_N}(?!\+)|\b({'|'.join(_NUMBERS)})\b"
    is_rolled = re.search(r"\b[0-9]*d[0-9]", text.rest)
    if text.where == WEAPON and not is_rolled and (found := text.only(count)):
        text.gains.shots = int(found[1]) if found[1] else _NUMBERS.index(found[2]) + 2


def _cloud(text: _Text) -> None:
    text.fillers = ("place", "places", "target", "targets", "s", "hex", "at")
    rest = re.sub(rf"poison cloud ?{_POISON_DIE}", "", text.rest)
    is_at_target = "target" in rest or not left_over(rest, *text.fillers)
    if (
        text.where == WEAPON
        and is_at_target
        and (found := text.only(rf"poison cloud ?{_POISON_DIE}"))
    ):
        text.gains.leaves.append(f"poison_cloud 4 d{found[1]}")
        text.caveat = "The file gives no number for the cloud to act on, so it is 4."
        text.caveat += " Its other words are left out." * left_over(rest, *text.fillers)


_FORMS: dict[str, Callable[[_Text], None]] = {
    "resistance": _resistance,
    "improved resistance": _resistance,
    "immunity": _immunity,
    "take cover": _take_cover,
    "camouflage": _camouflage,
    "pre assault retreat": _retreat,
    "retreat": _retreat_in_assault,
    "terror": _terror,
    "fear": _fear,
    "hidden": _hidden,
    "steady": _steady,
    "to hit": _to_hit,
    "cunning assault": _cunning,
    "extra damage": _extra_damage,
    "area": _area,
    "multiple shots": _multiple_shots,
    "cloud": _cloud,
}
