"""Functions with a version for each kind of record. Compiling picks it, so calls cost nothing."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, cast

import numba
import numpy as np
from numba.core import types

from nukes_lab._compiled.jit import Function
from nukes_lab._compiled.primitives import allot, blank, compiles

_Fields: TypeAlias = frozenset[str]
_versions: dict[str, dict[_Fields, Any]] = {}


def _version(name: str, record: Any) -> Any:
    fields = record.fields if isinstance(record, types.Record) else record.dtype.names
    return _versions[name][frozenset(fields)]


def per_game(outline: Function) -> Function:
    """Declare a function whose version goes by the fields of its first argument."""
    name = outline.__name__
    _versions[name] = {}
    if numba.config.DISABLE_JIT:
        return cast(Function, lambda record, *more: _version(name, record)(record, *more))
    front = numba.njit(outline)
    front.get_call_template = lambda args, kws: _version(name, args[0]).get_call_template(args, kws)
    front.get_overload = lambda args: _version(name, args[0]).get_overload(args)
    return cast(Function, front)


def per_game_scratch(name: str) -> Callable[[Any], Any]:
    """Declare a function that gives a scratch record, whose dtype goes by its argument's fields."""
    _versions[name] = {}

    def new(record: Any) -> Any:
        return blank(_version(name, record))

    compiles(new, lambda args: numba.from_dtype(_version(name, args[0])), types.Record)(allot)
    return new


def register_kernel(
    dtypes: Sequence[np.dtype[Any]], *modules: Any, **scratch: np.dtype[Any]
) -> None:
    """Take from these modules, by name, a version of all that was declared, for such records."""
    for name, versions in _versions.items():
        found = {getattr(module, name) for module in modules if hasattr(module, name)}
        if name not in scratch and len(found) != 1:
            raise TypeError(f"{len(found)} versions of {name} were supplied, and not one.")
        version = scratch[name] if name in scratch else found.pop()
        versions |= {frozenset(dtype.names or ()): version for dtype in dtypes}
