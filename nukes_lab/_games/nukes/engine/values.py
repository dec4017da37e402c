"""Reading the values of options, which may be text as it is typed."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.wording import quoted

BySeat: TypeAlias = int | tuple[int, ...]

TOOLS = ("nothing", "nukes", "captures", "airborne")
MOST_HELD = 999

_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}


def read_choice(name: str, value: object, values: Sequence[Any]) -> Any:
    if isinstance(values[0], str):
        return one_of(f"value of {name}", value, values)
    truth = _TRUTH.get(str(value).strip().lower())
    if truth is None:
        raise InputError(f"{name} must be true or false, not {quoted(value)}.")
    return truth


def read_number(name: str, value: object, least: int, most: int) -> int:
    return whole_number(name, _numbers_in(value), least, most)


def read_numbers(name: str, value: object, least: int, most: int) -> BySeat:
    """Read one number for all seats, or one for each."""
    value = _numbers_in(value)
    if isinstance(value, Iterable) and not isinstance(value, str | Mapping):
        return tuple(whole_number(name, number, least, most) for number in value)
    return whole_number(name, value, least, most)


def read_tools(value: object) -> str | tuple[str, ...]:
    names = value.split(",") if isinstance(value, str) else value
    names = names if isinstance(names, list | tuple) else [names]
    tools = tuple(one_of("tool to forbid", name, TOOLS) for name in names)
    return tools[0] if len(tools) == 1 else tools


def _numbers_in(value: object) -> object:
    """Turn text such as "21,20" into numbers, and leave anything else as it is."""
    if not isinstance(value, str) or not re.fullmatch(r"\s*\d{1,9}(\s*,\s*\d{1,9})*\s*", value):
        return value
    parts = [int(part) for part in value.split(",")]
    return parts if len(parts) > 1 else parts[0]
