"""The kinds of value in a scenario's notation."""

import unicodedata
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from nukes_lab._core.errors import InputError
from nukes_lab._core.fields import FrozenDict, Part, Whole, in_a_sentence
from nukes_lab._core.wording import one_line, quoted
from nukes_lab._games.steampunk.scenario import limits
from nukes_lab._games.steampunk.scenario.orders import as_gunnery, as_movement, as_speed
from nukes_lab._games.steampunk.scenario.words import as_trait, read_dice, read_effect, read_marker


def as_name(given: object) -> str:
    if not isinstance(given, str | int) or isinstance(given, bool):
        raise InputError(f"A name must be text, not {quoted(given)}.")
    name = one_line(unicodedata.normalize("NFC", str(given)))
    if not name:
        raise InputError("A name is empty.")
    if len(name) > limits.MOST_LETTERS:
        raise InputError(f"The name {quoted(name)} is longer than {limits.MOST_LETTERS} letters.")
    return name


def shown(name: str) -> str:
    """Give a name as people read it."""
    return name.replace("_", " ")


def _as_text(given: object) -> str:
    if not isinstance(given, str | int | float) or isinstance(given, bool):
        raise InputError(f"It must be text, not {quoted(given)}.")
    if len(str(given)) > limits.MOST_NOTE_LETTERS:
        raise InputError(f"It is longer than {limits.MOST_NOTE_LETTERS:,} letters.")
    return str(given)


def _within(given: Any, most: int, things: str) -> None:
    if len(given) > most:
        raise InputError(f"It has {len(given):,} {things}, and {most:,} is the limit.")


def at_most(most: int, things: str) -> BeforeValidator:
    """Refuse a long list before its items are read. One word stands for a list of it."""

    def checked(given: Any) -> Any:
        if isinstance(given, list | tuple):
            _within(given, most, things)
        return [given] if isinstance(given, str) else given

    return BeforeValidator(checked)


def keyed(read: Callable[[Any], Any], most: int, things: str) -> BeforeValidator:
    """Read the keys of a mapping, and refuse too many, or two spellings that disagree."""

    def checked(given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        _within(given, most, things)
        entries: dict[Any, Any] = {}
        for key, value in given.items():
            if entries.setdefault(read(key), value) != value:
                raise InputError(f"{quoted(key)} is given twice.")
        return entries

    return BeforeValidator(checked)


def _as_four(given: Any) -> Any:
    if not isinstance(given, list | tuple):
        return [given] * 4
    if len(given) != 4:
        raise InputError(
            "It must be one number, or four for the front, front sides, rear sides and rear, "
            f"not {quoted(given)}."
        )
    return given


class Four(tuple[int, int, int, int]):
    """Values for the front, front sides, rear sides and rear."""

    def __str__(self) -> str:
        return "/".join(map(str, self)) if len(set(self)) > 1 else str(self[0])


FROZEN = AfterValidator(FrozenDict)
DISTINCT = AfterValidator(lambda items: tuple(dict.fromkeys(items)))

Name = Annotated[str, BeforeValidator(as_name)]
Text = Annotated[str, BeforeValidator(_as_text)]
Figure = Annotated[Whole, Field(ge=0, le=limits.MOST_FIGURE)]
Piercing = Annotated[Whole, Field(ge=-3, le=limits.MOST_FIGURE)]
BySector = Annotated[
    tuple[Annotated[Whole, Field(ge=0, le=limits.MOST_DICE)], ...],
    BeforeValidator(_as_four),
    AfterValidator(Four),
]
Roll = Annotated[str, BeforeValidator(lambda given: str(read_dice(given)))]
TraitText = Annotated[str, BeforeValidator(as_trait)]
Traits = Annotated[tuple[TraitText, ...], at_most(limits.MOST_TRAITS, "traits"), DISTINCT]
Items = Annotated[tuple[Name, ...], at_most(limits.MOST_ITEMS, "items")]
Effects = Annotated[
    tuple[Annotated[str, BeforeValidator(lambda given: str(read_effect(given)))], ...],
    at_most(limits.MOST_EFFECTS, "effects"),
]
Markers = Annotated[
    tuple[Annotated[str, BeforeValidator(lambda given: str(read_marker(given)))], ...],
    at_most(limits.MOST_EFFECTS, "markers"),
]
Movement = Annotated[str, BeforeValidator(as_movement)]
Gunnery = Annotated[str, BeforeValidator(as_gunnery)]
_ORDERS = at_most(limits.MOST_ORDERS, "orders")
_BY_SPEED = keyed(as_speed, limits.MOST_SPEEDS, "speeds")
MovementLists = Annotated[
    Mapping[str, Annotated[tuple[Movement, ...], _ORDERS, DISTINCT]], _BY_SPEED, FROZEN
]
GunneryLists = Annotated[
    Mapping[str, Annotated[tuple[Gunnery, ...], _ORDERS, DISTINCT]], _BY_SPEED, FROZEN
]


class Piece(Part):
    """A frozen piece of a scenario, which reads and writes the rules' notation."""

    @classmethod
    def of(cls, given: object) -> Self:
        """Read plain data, and tell what is wrong with it in a sentence."""
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise in_a_sentence(error, cls.model_config.get("title") or "scenario") from None

    def replace(self, **changes: Any) -> Self:
        """Give a checked copy with other values. None restores a default."""
        return self.of({key: getattr(self, key) for key in type(self).model_fields} | changes)

    def to_dict(self) -> dict[str, Any]:
        """Give it as plain data, without the keys that are at their defaults."""
        return {
            key: as_data(getattr(self, key))
            for key, field in type(self).model_fields.items()
            if getattr(self, key) != field.default
        }


def as_data(value: Any) -> Any:
    if isinstance(value, Piece):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {key: as_data(item) for key, item in value.items()}
    if isinstance(value, Four) and len(set(value)) == 1:
        return value[0]
    return [as_data(item) for item in value] if isinstance(value, tuple) else value
