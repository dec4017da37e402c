"""Comparing users' game objects by what they hold, whatever their class."""

import dataclasses
import types
from collections.abc import Hashable, Mapping
from typing import Any

from nukes_lab._core.setup import Setup

_PLAIN = (int, float, str, bytes, bool, type(None))
_OPAQUE = (Setup, type, types.ModuleType, types.FunctionType, types.MethodType)


def snapshot(value: Any, _around: tuple[int, ...] = ()) -> Hashable:
    """Copy all that a value holds into tuples, which a later change to the value leaves alone."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, _OPAQUE) or id(value) in _around:
        return None
    around = (*_around, id(value))
    if isinstance(value, Mapping):
        return frozenset((snapshot(k, around), snapshot(v, around)) for k, v in value.items())
    if isinstance(value, set | frozenset):
        return frozenset(snapshot(item, around) for item in value)
    if hasattr(value, "tobytes"):
        return bytes(value.tobytes())
    if hasattr(value, "__len__") and hasattr(value, "__iter__") and not hasattr(value, "play"):
        return tuple(snapshot(item, around) for item in value)
    if isinstance(value, tuple):
        return tuple(snapshot(item, around) for item in value)
    if hasattr(value, "to_dict"):
        return snapshot(value.to_dict(), around)
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
    else:
        names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
    if not names:
        return value if _compares_by_value(value) and isinstance(value, Hashable) else None
    return snapshot({name: getattr(value, name, None) for name in names}, around)


def key_of(game: Any) -> Hashable:
    """Give a key that is equal for equal positions: the game itself where that serves."""
    if _compares_by_value(game):
        try:
            hash(game)
        except TypeError:
            pass
        else:
            return game
    return snapshot(game)


def _compares_by_value(value: object) -> bool:
    return type(value).__eq__ is not object.__eq__
