"""Frozen pieces of a game's notation, and pydantic's complaints as one sentence."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any, NoReturn, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from nukes_lab._core.errors import InputError, one_of, unknown
from nukes_lab._core.wording import quoted

Key = TypeVar("Key")
Value = TypeVar("Value")


class FrozenDict(dict[Key, Value]):
    """A dict that cannot change, and so can be hashed."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("A set-up cannot be changed: `replace` makes a new one.")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


NOTHING: FrozenDict[str, Any] = FrozenDict()


def word(what: str, choices: Collection[str]) -> BeforeValidator:
    return BeforeValidator(lambda value: one_of(what, value, choices))


def _not_a_switch(value: Any) -> Any:
    if isinstance(value, bool):
        raise InputError(f"It must be a number, not {str(value).lower()}.")
    return value


Whole = Annotated[int, BeforeValidator(_not_a_switch)]


class Part(BaseModel):
    """A frozen piece of the notation, in which null is the same as a missing key."""

    model_config = ConfigDict(frozen=True, validate_default=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        for key in given:
            if key not in cls.model_fields:
                raise unknown("key", key, cls.model_fields)
        return {key: value for key, value in given.items() if value is not None}


def in_a_sentence(error: ValidationError, whole: str) -> InputError:
    """Tell the first thing that is wrong, and where."""
    first = error.errors()[0]
    steps = list(_steps(first["loc"]))
    if first["type"] == "missing":
        within = f" in {', '.join(steps[:-1])}" if steps[:-1] else ""
        return InputError(f"The {whole} lacks {steps[-1]}{within}.")
    if first["type"] == "value_error":
        cause = str(first["ctx"]["error"])
    else:
        wanted = _WANTED.get(first["type"])
        wanted = wanted or first["msg"].removeprefix("Input should be ").partition(",")[0]
        cause = f"It must be {wanted.format(**first.get('ctx', {}))}, not {quoted(first['input'])}."
    if not steps:
        return InputError(cause)
    cause = cause[0].lower() + cause[1:]
    return InputError(f"In the {whole}'s {', '.join(steps)}: {cause}")


_WANTED = {
    **dict.fromkeys(("int_parsing", "int_type", "int_from_float"), "a whole number"),
    **dict.fromkeys(("float_parsing", "float_type", "finite_number"), "a number"),
    **dict.fromkeys(("dict_type", "model_type", "mapping_type"), "names with values, in braces"),
    **dict.fromkeys(("tuple_type", "arguments_type"), "a list"),
    **dict.fromkeys(("bool_parsing", "bool_type"), "true or false"),
    "string_type": "text",
    "too_long": "a list of {max_length}",
    "too_short": "a list of at least {min_length}",
    "greater_than_equal": "at least {ge}",
    "less_than_equal": "at most {le}",
}


def _steps(place: tuple[int | str, ...]) -> Iterator[str]:
    for step in place:
        if step != "[key]":
            yield f"item {step + 1}" if isinstance(step, int) else quoted(step)
