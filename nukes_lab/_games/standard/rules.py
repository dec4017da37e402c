"""The nine rulings and the three numbers of the set-up."""

import dataclasses
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from nukes_lab._errors import InputError, one_of, whole_number
from nukes_lab._wording import counted, quoted

# Rises whenever the same actions would lead to another game, so stored games can tell.
BEHAVIOUR_VERSION = 1

BySeat: TypeAlias = int | tuple[int, ...]

RULINGS: dict[str, tuple[Any, ...]] = {
    "mountain_destroys": ("airborne", "infantry", "both"),
    "meltdown_spreads": (False, True),
    "support_per": ("region", "unit"),
    "capture_margin": ("difference", "beyond-win"),
    "nuke_spends_unit": (True, False),
    "nuke_support": (True, False),
    "convert_when": ("joining", "forming"),
    "split_platoons": (True, False),
    "empty_city": ("anyone", "owner"),
}
MOST_HELD = 999
SET_UP = {"home_tokens": (1, 9), "isotopes": (0, MOST_HELD), "hostages": (1, MOST_HELD)}
_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """How the doubtful rules are read, and what each seat starts with.

    `home_tokens`, `isotopes` and `hostages` are each one number, or one a seat.
    `hostages` is how many a seat holds in all.
    """

    mountain_destroys: str = "airborne"
    meltdown_spreads: bool = False
    support_per: str = "region"
    capture_margin: str = "difference"
    nuke_spends_unit: bool = True
    nuke_support: bool = True
    convert_when: str = "joining"
    split_platoons: bool = True
    empty_city: str = "anyone"
    home_tokens: BySeat = 4
    isotopes: BySeat = 1
    hostages: BySeat = 20

    def __post_init__(self) -> None:
        for name in RULINGS:
            object.__setattr__(self, name, _ruling(name, getattr(self, name)))
        for name in SET_UP:
            object.__setattr__(self, name, _numbers(name, getattr(self, name)))

    @classmethod
    def from_dict(cls, options: Mapping[str, Any]) -> "Rules":
        """Rules from names and values, which may be text as it is typed: "true", "21,20"."""
        if not isinstance(options, Mapping):
            raise InputError(f"Rules must map names to values, which {quoted(options)} does not.")
        names = [*RULINGS, *SET_UP]
        return cls(**{one_of("rule", name, names): value for name, value in options.items()})

    def to_dict(self) -> dict[str, Any]:
        """What differs from the defaults."""
        values = {field: getattr(self, field.name) for field in dataclasses.fields(self)}
        return {
            field.name: list(value) if isinstance(value, tuple) else value
            for field, value in values.items()
            if value != field.default
        }

    def replace(self, **changes: Any) -> "Rules":
        return self.from_dict(self.to_dict() | changes)

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in self.to_dict().items())})"


def as_rules(rules: Rules | Mapping[str, Any] | None) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.from_dict({} if rules is None else rules)


def by_seat(rules: Rules, name: str, seats: int) -> tuple[int, ...]:
    numbers = getattr(rules, name)
    if isinstance(numbers, int):
        return (numbers,) * seats
    if len(numbers) != seats:
        raise InputError(f"{name} gives {counted(len(numbers), 'number')} for {seats} seats.")
    return numbers


def _ruling(name: str, value: object) -> object:
    if isinstance(RULINGS[name][0], str):
        return one_of(f"value of {name}", value, RULINGS[name])
    truth = _TRUTH.get(str(value).strip().lower())
    if truth is None:
        raise InputError(f"{name} must be true or false, not {quoted(value)}.")
    return truth


def _numbers(name: str, value: object) -> BySeat:
    if isinstance(value, str) and re.fullmatch(r"\s*\d{1,9}(\s*,\s*\d{1,9})*\s*", value):
        parts = [int(part) for part in value.split(",")]
        value = parts if len(parts) > 1 else parts[0]
    if isinstance(value, Iterable) and not isinstance(value, str | Mapping):
        return tuple(whole_number(name, number, *SET_UP[name]) for number in value)
    return whole_number(name, value, *SET_UP[name])
