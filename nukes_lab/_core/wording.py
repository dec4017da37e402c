"""Small pieces of English shared by messages, tables and reports."""

import re
import unicodedata
from collections.abc import Iterable

CARDINALS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")

# Control codes and direction overrides can rewrite a terminal; surrogates cannot be encoded.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_TYPOGRAPHY = str.maketrans("\u2018\u2019", "''", "\u200b\ufeff")


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join as 'a, b and c'."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def opening(words: str) -> str:
    """Give words that open a sentence their capital, and leave the rest alone."""
    return words[:1].upper() + words[1:]


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def ordinal(place: int) -> str:
    """Give 'first' for place 0, and '9th' for place 8."""
    if place < len(ORDINALS):
        return ORDINALS[place]
    number = place + 1
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def one_line(text: str) -> str:
    """A user's text, safe to put on one line of a terminal or a picture."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def folded(text: str) -> str:
    """Give a key under which spellings of a name that differ in case or spacing are equal."""
    return one_line(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)).casefold()


def quoted(value: object, limit: int = 60) -> str:
    """A user's value, short enough for a one-sentence message."""
    text = repr(str(value) if isinstance(value, str) else value)
    return text if len(text) <= limit else f"{text[: limit - 3]}..."
