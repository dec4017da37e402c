"""Functions with a version for each game. Compiling picks the version, so calls cost nothing.

A protocol is a module that declares such functions. A game registers its records with the
protocols that it follows, and the type of a call's first argument then selects its version.
"""

import functools
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any, cast

import numba
import numpy as np
from numba.core import types

from nukes_lab._compiled.jit import Function
from nukes_lab._compiled.owners import Owner, claim, owner_of
from nukes_lab._compiled.primitives import allot, blank, compiles
from nukes_lab._compiled.sources import source_hashes

# Each declaration, and the name under which a game's modules hold their version of it.
_declared: dict[Any, str] = {}
_record_type = functools.cache(numba.from_dtype)


def per_game(outline: Function) -> Function:
    """Declare a function whose version is that of the game that owns its first argument."""

    def interpreted(record: Any, *more: Any) -> Any:
        return _version(front, _record_type(record.dtype))(record, *more)

    front: Any = interpreted
    if not numba.config.DISABLE_JIT:
        front = numba.njit(outline)
        front.get_call_template = lambda args, kws: _version(front, args[0]).get_call_template(
            args, kws
        )
        front.get_overload = lambda args: _version(front, args[0]).get_overload(args)
    _declared[front] = outline.__name__
    return cast(Function, front)


def per_game_scratch(dtype_name: str) -> Callable[[Any], Any]:
    """Declare a function that makes a scratch record, of the dtype that a game has by that name."""

    def new(record: Any) -> Any:
        return blank(_version(new, _record_type(record.dtype)))

    compiles(new, lambda args: numba.from_dtype(_version(new, args[0])), types.Record)(allot)
    _declared[new] = dtype_name
    return new


def register_kernel(
    name: str,
    records: Sequence[np.dtype[Any]],
    protocols: Sequence[ModuleType],
    modules: Sequence[ModuleType],
) -> None:
    """Give a game's records their version of all that the protocols declare or import.

    Each version is found in `modules` by its name. The game's `name` goes into its cache folders'.
    """
    members = (member for protocol in protocols for member in vars(protocol).values())
    versions = {
        member: _supplied(name, _declared[member], modules)
        for member in members
        if _is_declaration(member)
    }
    claim(Owner(name, versions, source_hashes(module.__name__ for module in modules)), records)


def _is_declaration(member: object) -> bool:
    return any(member is declaration for declaration in _declared)


def _supplied(game: str, name: str, modules: Sequence[ModuleType]) -> Any:
    members = (getattr(module, name) for module in modules if hasattr(module, name))
    found = {member for member in members if not _is_declaration(member)}
    if len(found) != 1:
        raise TypeError(f"{game} must supply one version of {name}, and has {len(found)}.")
    return found.pop()


def _version(declaration: Any, record: Any) -> Any:
    owner = owner_of(record)
    if declaration not in owner.versions:
        raise TypeError(f"{owner.name} follows no protocol with this {_declared[declaration]}.")
    return owner.versions[declaration]
