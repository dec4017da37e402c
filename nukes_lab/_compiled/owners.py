"""The game, or the edition of a game, that each type of record belongs to."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numba
import numpy as np
from numba.core import types


@dataclass(frozen=True, eq=False)
class Owner:
    name: str
    # Its version of each declared function, and the hashes of the sources that they come from.
    versions: Mapping[object, Any]
    sources: frozenset[bytes]


_owners: dict[Any, Owner] = {}


def claim(owner: Owner, dtypes: Iterable[np.dtype[Any]]) -> None:
    """Make these types of record the owner's. A type that another owner has is refused."""
    records = [numba.from_dtype(dtype) for dtype in dtypes]
    for record in records:
        if (other := _owners.get(record, owner).name) != owner.name:
            raise TypeError(
                f"{owner.name} has a record exactly like one of {other}, so compiled code could "
                "not tell them apart: rename a field or add one."
            )
    _owners.update(dict.fromkeys(records, owner))


def owner_of(record: Any) -> Owner:
    """Return the owner of a numba record type."""
    if record not in _owners:
        raise TypeError(f"No game has registered a record of {', '.join(record.fields)}.")
    return _owners[record]


def owners_in(kinds: Iterable[Any]) -> Iterator[Owner]:
    """Yield the owner of each record in these numba types, within arrays, tuples and records."""
    for kind in kinds:
        if kind in _owners:
            yield _owners[kind]
        if isinstance(kind, types.Record):
            yield from owners_in(member for _, member in kind.members)
        elif isinstance(kind, types.Array):
            yield from owners_in([kind.dtype])
        elif isinstance(kind, types.BaseTuple):
            yield from owners_in(kind.types)
