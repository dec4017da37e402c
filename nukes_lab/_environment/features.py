"""All that a user's object holds, as named numbers."""

import dataclasses
import enum
import functools
from collections.abc import Iterator, Mapping
from numbers import Integral, Real
from types import ModuleType
from typing import Any

import numpy as np

from nukes_lab._core.setup import Setup

# Beyond this a float32 drops a whole number's last bits, which in a bitboard are pieces.
_EXACT = 2**24
_LARGEST = 1e30


def features(
    value: Any, path: str = "", around: tuple[int, ...] = ()
) -> Iterator[tuple[str, float]]:
    """Name each part by its path, such as "hands[1][0]".

    A number has its value, and a 1 that tells a 0 from nothing. A word has a 1 under "path=word".
    """
    if value is None or isinstance(value, str | bytes | bool | enum.Enum):
        yield f"{path}={value!s}", 1.0
    elif isinstance(value, Integral) and abs(whole := int(value)) > _EXACT:
        yield f"{path} sign", 1.0 if whole > 0 else -1.0
        yield from ((f"{path} bit {n}", 1.0) for n in range(whole.bit_length()) if whole >> n & 1)
    elif isinstance(value, Real):
        if abs(number := float(value)) < _LARGEST:
            yield from ((path, number), (f"{path} is known", 1.0))
        else:
            yield f"{path}={number}", 1.0
    elif isinstance(value, np.ndarray | np.generic):
        yield from features(value.tolist(), path, around)
    elif isinstance(value, set | frozenset):
        yield from ((f"{path} has {lasting_text(item)}", 1.0) for item in value)
    elif not isinstance(value, Setup | ModuleType) and not callable(value):
        for name, part in () if id(value) in around else _parts(value):
            yield from features(part, f"{path}{name}".removeprefix("."), (*around, id(value)))


def lasting_text(value: Any) -> str:
    """Write a value in words that are the same in every process."""
    text = str(value)
    if " at 0x" in text or "{" in text:
        return f"{type(value).__name__}{sorted(features(value))}"
    return text


def _parts(value: Any) -> list[tuple[str, Any]]:
    if isinstance(value, Mapping):
        return [(f"[{lasting_text(key)}]", part) for key, part in value.items()]
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
    elif hasattr(value, "_fields"):
        names = value._fields
    elif hasattr(value, "__len__") and hasattr(value, "__iter__") and not hasattr(value, "play"):
        return [(f"[{place}]", part) for place, part in enumerate(value)]
    else:
        slots = [name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ())]
        names = [*getattr(value, "__dict__", ()), *slots]
        # A cached property comes and goes, and may have been copied from the true game.
        names = [name for name in names if not name.startswith("__") and not _cached(value, name)]
    parts = [(f".{name}", getattr(value, name, None)) for name in names]
    # Cards of two classes may have the same fields, or none.
    return [*parts, (".class", type(value).__name__)]


def _cached(value: Any, name: str) -> bool:
    return isinstance(getattr(type(value), name, None), functools.cached_property)
