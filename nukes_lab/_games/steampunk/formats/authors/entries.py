"""Tables that were typed by hand, and the notes on what cannot be carried over from them."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from nukes_lab._core.errors import InputError, closest
from nukes_lab._core.wording import folded, one_line, quoted
from nukes_lab._games.steampunk.scenario.catalogue import Note
from nukes_lab._games.steampunk.scenario.hexes import retyped

LEFT_OUT = "Left out."
NOT_RULES = ("race", "name", "nick", "description", "tip", "lore", "ai_guid")
# Longer words are noted whole but not searched, which keeps every pattern quick.
_MOST_READ, _MOST_KEPT = 600, 5_000
_NOTHING = ("", "-", "n/a", "n.a", "n.a.", "na", "none")
_LINKS = (
    "a",
    "an",
    "and",
    "the",
    "to",
    "of",
    "in",
    "on",
    "is",
    "are",
    "has",
    "have",
    "gets",
    "get",
)
CONDITION = re.compile(
    r"\b(?:if|when|whenever|while|unless|until|only|except|instead|not|no|never|cannot|can't"
    r"|loses?|ignores?|removes?|versus|vs|against)\b"
)


def words_of(value: object) -> str:
    """Give a value in the file's own words."""
    if isinstance(value, Entry):
        value = value.values
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def lowered(value: object) -> str:
    text = words_of(value)
    # "etc" is a word left over, so that what is cut off makes a note.
    return folded(retyped(text[:_MOST_READ].replace("\u00ba", "\u00b0"))) + " etc" * (
        len(text) > _MOST_READ
    )


def is_nothing(value: object) -> bool:
    return value is None or value is False or lowered(value).replace(" ", "") in _NOTHING


def left_over(text: str, *fillers: str) -> bool:
    """Say whether text has any word or number but these and the small words that link them."""
    return any(word not in (*_LINKS, *fillers) for word in re.findall(r"[^\W_]+", text))


def split_outside_brackets(text: str, separators: str) -> list[str]:
    parts, depth = [""], 0
    for letter in text:
        depth = max(0, depth + (letter in "([") - (letter in ")]"))
        if letter in separators and not depth:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts]


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


class Notes:
    """One unit's notes, each kept once."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str], list[str]] = {}

    def add(self, key: str, value: object, instead: str = LEFT_OUT) -> None:
        text = one_line(words_of(value))[:_MOST_KEPT]
        done = self._found.setdefault((one_line(key)[:_MOST_KEPT], text), [])
        done += [instead] * (instead not in done and len(done) < 20)

    def __iter__(self) -> Iterator[Note]:
        for (key, text), done in self._found.items():
            yield Note(key=key, text=text, instead=" ".join(done))


class Entry:
    """A table whose keys are found whatever their case and spacing. `place` is its path."""

    def __init__(self, values: object, place: str) -> None:
        if not isinstance(values, Mapping):
            raise InputError(f"{one_line(place)} must be keys with values, not {quoted(values)}.")
        self.values, self.place = values, place
        self._keys = {self._plain(key): key for key in values}

    @staticmethod
    def _plain(key: object) -> str:
        return folded(str(key)).replace(" ", "_")

    def spelling(self, key: object) -> str | None:
        """Give the key as the file has it."""
        is_exact = isinstance(key, str) and key in self.values
        return str(key) if is_exact else self._keys.get(self._plain(key))

    def get(self, key: str, default: Any = None) -> Any:
        return self.values.get(self.spelling(key), default)

    def at(self, key: str) -> str:
        return f"{self.place}.{self.spelling(key) or key}"

    def table(self, key: str) -> "Entry":
        """Give a table inside it, which is empty if it is missing."""
        value = self.get(key)
        return Entry({} if value == [] or is_nothing(value) else value, self.at(key))

    def named(self, key: object, what: str, wanted_by: str) -> "Entry":
        """Give a table inside it that must be there."""
        if (found := self.spelling(key)) is None:
            close = closest(key, list(self.values)[:500])
            advice = f": did you mean {quoted(close)}?" if close else "."
            raise InputError(
                f"{wanted_by} names the {what} {quoted(key)}, which the catalogue lacks{advice}"
            )
        return self.table(found)

    @property
    def key(self) -> str:
        """Its own key, in a table of the catalogue's top level."""
        return self.place.partition(".")[2]

    @property
    def title(self) -> str:
        return one_line(words_of(self.get("name") or self.key))

    def note_others(self, notes: Notes, *known: str) -> None:
        """Note every key that is not read, and any spelling of a key that hides another."""
        for key, value in self.values.items():
            plain = self._plain(key)
            is_read = plain in NOT_RULES or (plain in known and key == self.spelling(plain))
            if not is_read and value not in ("", [], {}, None):
                notes.add(f"{self.place}.{key}", value)
