"""Reading the values of options, which may be text as it is typed."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, TypeAlias

from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.board.hexes import as_region, coordinates

BySeat: TypeAlias = int | tuple[int, ...]
Names: TypeAlias = str | tuple[str, ...]

TOOLS = ("nothing", "nukes", "captures", "airborne")
MOST_HELD = 999

_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}
_PART = r"[^\s,;+()\[\]\"']+"
_REGION = re.compile(rf"R{_PART}|{_PART}\s*,\s*{_PART}|{_PART}", re.IGNORECASE)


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


def read_choices(name: str, value: object, values: Sequence[str]) -> Names:
    """Read one choice for all seats, or one for each."""
    return _one_or_each(name, value, lambda one: read_choice(name, one, values))


def read_tools(value: object) -> Names:
    """Read what is forbidden to all seats, or to each: a tool, or several joined by +."""

    def joined(given: object) -> str:
        names = given.split("+") if isinstance(given, str) else given
        names = names if isinstance(names, list | tuple | set | frozenset) else [names]
        tools = {one_of("tool to forbid", name, TOOLS) for name in names}
        return "+".join(tool for tool in TOOLS[1:] if tool in tools) or TOOLS[0]

    return _one_or_each("forbid", value, joined)


def tools_in(forbidden: str) -> list[str]:
    """List the tools in one seat's value of `forbid`."""
    return [tool for tool in forbidden.split("+") if tool != TOOLS[0]]


def read_regions(name: str, value: object) -> tuple[str, ...]:
    """Read regions from a list, or from text such as "0,0+1,-1" or "R0 R1D2", as q,r."""
    if value is None or (isinstance(value, str) and value.strip().lower() == "none"):
        return ()
    places = _REGION.findall(value) if isinstance(value, str) else value
    if not isinstance(places, Iterable) or isinstance(places, Mapping):
        raise InputError(f"{name} must list regions such as 0,0+1,-1, not {quoted(value)}.")
    places = sorted(places, key=str) if isinstance(places, set | frozenset) else list(places)
    is_pair = bool(places) and all(isinstance(part, Integral) for part in places)
    try:
        regions = [as_region(place) for place in ([places] if is_pair else places)]
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return tuple(map(coordinates, dict.fromkeys(regions)))


def _one_or_each(name: str, value: object, read: Callable[[object], str]) -> Names:
    parts = value.split(",") if isinstance(value, str) else value
    values = tuple(map(read, parts if isinstance(parts, list | tuple) else [parts]))
    if not values:
        raise InputError(f"{name} needs one value for all seats, or one for each.")
    return values[0] if len(values) == 1 else values


def _numbers_in(value: object) -> object:
    """Turn text such as "21,20" into numbers, and leave anything else as it is."""
    if not isinstance(value, str) or not re.fullmatch(r"\s*\d{1,9}(\s*,\s*\d{1,9})*\s*", value):
        return value
    parts = [int(part) for part in value.split(",")]
    return parts if len(parts) > 1 else parts[0]
