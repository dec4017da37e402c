"""The kinds of value in a board's notation."""

import unicodedata
from collections.abc import Collection, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from nukes_lab._core.errors import InputError
from nukes_lab._core.fields import FrozenDict, Whole
from nukes_lab._core.wording import one_line, quoted

Value = TypeVar("Value")

MOST_LETTERS = 100
# Far beyond any real board, and small enough for the engine's integers.
MOST_COUNT = 999


def as_name(text: object) -> str:
    """Make a name one word, with `_` for each run of white space."""
    if not isinstance(text, str | int) or isinstance(text, bool):
        raise InputError(f"A name must be text, not {quoted(text)}.")
    name = one_line(unicodedata.normalize("NFC", str(text))).replace(" ", "_")
    if not name:
        raise InputError("A name is empty.")
    if len(name) > MOST_LETTERS:
        raise InputError(f"The name {quoted(name)} is longer than {MOST_LETTERS} letters.")
    return name


def shown(name: str) -> str:
    """Give a name as people read it."""
    return name.replace("_", " ")


def _without_twins(given: Any) -> Any:
    if isinstance(given, Mapping):
        seen: dict[str, Any] = {}
        for key, value in given.items():
            if seen.setdefault(as_name(key), value) != value:
                raise InputError(f"{quoted(shown(as_name(key)))} is given twice.")
    return given


def in_order(items: Collection[Any]) -> tuple[Any, ...]:
    return tuple(sorted(set(items)))


Name = Annotated[str, BeforeValidator(as_name)]
Count = Annotated[Whole, Field(ge=0, le=MOST_COUNT)]
Signed = Annotated[Whole, Field(ge=-MOST_COUNT, le=MOST_COUNT)]
ByName = Annotated[
    Mapping[Name, Value], BeforeValidator(_without_twins), AfterValidator(FrozenDict)
]


def without(default: object) -> AfterValidator:
    """Drop the entries that say nothing, so that boards which mean the same are equal."""
    return AfterValidator(lambda given: FrozenDict(e for e in given.items() if e[1] != default))
