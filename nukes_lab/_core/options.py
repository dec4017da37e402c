"""The options that a set-up declares, which the design tools may vary."""

import dataclasses
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, TypeVar

from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.wording import listed, quoted

Value = TypeVar("Value")

_KEY = "nukes_lab.option"
_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}
# A range of fractions is searched in this many steps.
_STEPS = 100


@dataclass(frozen=True)
class Option:
    """The values of an option: its `choices`, or else the numbers from `low` to `high`."""

    low: Any = None
    high: Any = None
    choices: tuple[Any, ...] = ()

    @property
    def size(self) -> int:
        """Count the values that a search tells apart."""
        return len(self.choices) or (self.high - self.low if self._whole else _STEPS) + 1

    @property
    def _whole(self) -> bool:
        return isinstance(self.low, int)

    def value_at(self, place: int) -> Any:
        """Give the value at that place in order, or the one at the nearer end."""
        place = min(max(place, 0), self.size - 1)
        if self.choices:
            return self.choices[place]
        step = 1 if self._whole else (self.high - self.low) / _STEPS
        return self.low + place if self._whole else float(f"{self.low + place * step:.10g}")

    def place_of(self, value: Any) -> int:
        if self.choices:
            return self.choices.index(value) if value in self.choices else 0
        return round((value - self.low) / (self.high - self.low) * (self.size - 1))

    def spread(self, most: int) -> list[Any]:
        """Give every choice, or up to so many numbers evenly over the range."""
        number = self.size if self.choices else min(most, self.size)
        places = (round(n * (self.size - 1) / max(number - 1, 1)) for n in range(number))
        return [self.value_at(place) for place in places]

    def checked(self, name: str, value: object) -> Any:
        """Read a value, which may be text as it is typed, and refuse one that is not allowed."""
        if not self.choices:
            number = as_typed(name, value, self.low)
            if self._whole:
                return whole_number(name, number, self.low, self.high)
            if self.low <= number <= self.high:
                return number
            raise InputError(f"{name} must be from {self.low:g} to {self.high:g}, not {number:g}.")
        if all(isinstance(choice, bool) for choice in self.choices):
            value = as_typed(name, value, True)
        for choice in self.choices:
            if value == choice or typed(value).strip() == typed(choice):
                return choice
        allowed = listed(map(typed, self.choices), "or")
        raise InputError(f"{name} must be {allowed}, not {quoted(value)}.")


def option(
    default: Value,
    *,
    low: float | None = None,
    high: float | None = None,
    choices: Iterable[Value] | None = None,
) -> Value:
    """Declare a field of a `Setup` that what-if, the handicap finder and the optimiser may vary.

    Give `low` and `high` for a number, or else its `choices`. True or false needs neither.
    """
    if choices is None and low is high is None and isinstance(default, bool):
        declared = Option(choices=(False, True))
    elif choices is not None and low is high is None:
        declared = Option(choices=tuple(choices))
        if default not in declared.choices:
            raise InputError(f"The default {quoted(default)} is not among the option's choices.")
    else:
        ends: list[Any] = [low, default, high]
        if choices is not None or not all(isinstance(n, Real) and math.isfinite(n) for n in ends):
            raise InputError("An option needs numbers as low= and high=, or else choices=.")
        if not ends[0] <= ends[1] <= ends[2] or low == high:
            raise InputError(f"An option from {low} to {high} cannot have the default {default}.")
        kind = int if all(isinstance(number, Integral) for number in ends) else float
        declared = Option(kind(ends[0]), kind(ends[2]))
    return dataclasses.field(default=default, metadata={_KEY: declared})


def declared_options(setup: Any) -> dict[str, Option]:
    fields = dataclasses.fields(setup) if dataclasses.is_dataclass(setup) else ()
    return {field.name: field.metadata[_KEY] for field in fields if _KEY in field.metadata}


def as_typed(name: str, value: object, example: object) -> Any:
    """Read a value, which may be text, as the kind of thing that `example` is."""
    if isinstance(example, bool):
        truth = _TRUTH.get(str(value).strip().lower())
        if truth is None:
            raise InputError(f"{name} must be true or false, not {quoted(value)}.")
        return truth
    if isinstance(example, tuple) and example and isinstance(value, str | list):
        parts = value.split(",") if isinstance(value, str) else value
        return tuple(as_typed(name, part, example[0]) for part in parts)
    if not isinstance(example, int | float):
        return value
    try:
        return type(example)(str(value))
    except ValueError:
        kind = "a whole number" if isinstance(example, int) else "a number"
        raise InputError(f"{name} must be {kind}, not {quoted(value)}.") from None


def typed(value: object) -> str:
    """Write a value as it is typed after --rule."""
    parts = list(map(str, value if isinstance(value, list | tuple) else [value]))
    return ("+" if any("," in part for part in parts) else ",").join(parts).lower()


def all_typed(options: Mapping[str, Any]) -> str:
    return " ".join(f"{name}={typed(value)}" for name, value in options.items())
