"""A record with tables of any length behind it, so that a kernel needs no fixed sizes.

A block is a header and its tables in one run of bytes. The header holds where each table starts,
and kernels are handed the header alone. They check no bounds.
"""

import ctypes
import functools
from collections.abc import Callable, Mapping
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numpy.typing import DTypeLike, NDArray

from nukes_lab._compiled.primitives import compiles

Block = NDArray[np.uint8]

_ALIGNMENT = 8


class _Interpreted(np.record):  # type: ignore[misc]
    """Without the JIT, kernels are Python that reads fields as attributes, and as plain numbers."""

    def __getattribute__(self, name: str) -> Any:
        if name in np.void.__getattribute__(self, "dtype").names:
            return np.void.__getitem__(self, name).item()
        return np.void.__getattribute__(self, name)


@functools.cache
def _with_attributes(dtype: np.dtype[Any]) -> np.dtype[Any]:
    return np.dtype((_Interpreted, dtype)) if dtype.names and numba.config.DISABLE_JIT else dtype


def packed(header: np.dtype[Any], values: Mapping[str, Any], tables: Mapping[str, Any]) -> Block:
    """Make a block. A table is an array, or the number of zeroed bytes that it needs."""
    starts, size = {}, header.itemsize
    for name, rows in tables.items():
        starts[name] = size = -(-size // _ALIGNMENT) * _ALIGNMENT
        size += rows if isinstance(rows, int) else rows.nbytes
    block = np.zeros(-(-size // _ALIGNMENT) * _ALIGNMENT, np.uint8)
    fields = {**values, **starts}
    header_of(block, header)[0] = tuple(fields.pop(name, 0) for name in header.names or ())
    if fields:
        raise KeyError(f"The header has no field {', '.join(fields)}.")
    for name, rows in tables.items():
        if not isinstance(rows, int):
            block[starts[name] : starts[name] + rows.nbytes] = rows.reshape(-1).view(np.uint8)
    return block


def records(dtype: np.dtype[Any], count: int) -> NDArray[Any]:
    """Make zeroed records for a kernel, outside any block."""
    return np.zeros(count, _with_attributes(dtype))


def rows_in(block: Block, start: int, dtype: np.dtype[Any], count: int) -> NDArray[Any]:
    return np.frombuffer(block, _with_attributes(dtype), count, start)


def header_of(block: Block, dtype: np.dtype[Any]) -> NDArray[Any]:
    """View a block as an array of its one header, which is how a kernel takes it."""
    return rows_in(block, 0, dtype, 1)


def _address(record: Any) -> int:
    return np.frombuffer(record.data, np.uint8).ctypes.data


def table(field: str, row: DTypeLike, stride: int | None = None) -> Callable[[Any, int], Any]:
    """Make a function that gives a row of the table which a header's int64 `field` locates.

    A row that is a record can be written to, and a plain number cannot.
    """
    dtype = np.dtype(row)
    step = stride or dtype.itemsize

    def find(header: Any, index: int) -> Any:
        address = _address(header) + int(header[field]) + int(index) * step
        memory = (ctypes.c_char * dtype.itemsize).from_address(address)
        found = np.frombuffer(memoryview(memory), _with_attributes(dtype))[0]
        return found if dtype.names else found.item()

    @compiles(find, numba.from_dtype(dtype), types.Record, types.int64)
    def _(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        word, base = ir.IntType(64), builder.bitcast(args[0], cgutils.voidptr_t)
        holder = builder.gep(base, [word(sig.args[0].offset(field))], inbounds=True)
        start = builder.load(builder.bitcast(holder, word.as_pointer()))
        offset = builder.add(start, builder.mul(args[1], word(step)))
        address, kind = builder.gep(base, [offset]), context.get_value_type(sig.return_type)
        if dtype.names:
            return builder.bitcast(address, kind)
        return builder.load(builder.bitcast(address, kind.as_pointer()))

    return find


def copy_block(target: Any, source: Any, size: int) -> None:
    """Copy so many bytes from one header on to another."""
    ctypes.memmove(_address(target), _address(source), int(size))


@compiles(copy_block, types.none, types.Record, types.Record, types.int64)
def _(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    cgutils.raw_memcpy(builder, *args, 1)
    return context.get_dummy_value()
