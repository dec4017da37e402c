"""Arithmetic on whole rows of int16 or float32, which LLVM vectorises badly from short loops."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types

from nukes_lab._compiled.primitives import compiles


class Rows(NamedTuple):
    """Functions on contiguous rows of one width. All but `dot` write to their first argument."""

    clear: Callable[[Any], None]
    copy: Callable[[Any, Any], None]
    add: Callable[[Any, Any], None]
    add_scaled: Callable[[Any, Any, Any], None]
    # Keep between 0 and a ceiling.
    clip: Callable[[Any, Any], None]
    # Zero the gradients of the units, in the second row, that were clipped.
    mask_clipped: Callable[[Any, Any, Any], None]
    # Floats are summed by halves, so that every machine rounds alike.
    dot: Callable[[Any, Any], Any]


def rows_of(width: int) -> Rows:
    """Make the functions for rows of a width that is a power of two."""

    def clear(row: Any) -> None:
        row[:] = 0

    def copy(row: Any, other: Any) -> None:
        row[:] = other

    def add(row: Any, other: Any) -> None:
        row += other

    def add_scaled(row: Any, factor: Any, other: Any) -> None:
        row += row.dtype.type(factor) * other

    def clip(row: Any, ceiling: Any) -> None:
        row[:] = row.clip(0, ceiling)

    def mask_clipped(row: Any, units: Any, ceiling: Any) -> None:
        row[(units <= 0) | (units >= ceiling)] = 0

    def dot(row: Any, other: Any) -> Any:
        products = row * other if row.dtype.kind == "f" else row.astype(int) * other
        while len(products) > 1:
            products = np.add(*np.split(products, 2))
        return products[0]

    row, number = types.Array, types.Number
    for function, build, parameters in (
        (clear, lambda _, a: a.type(None), (row,)),
        (copy, lambda _, a, b: b, (row, row)),
        (add, _sum, (row, row)),
        (
            add_scaled,
            lambda builder, a, k, b: builder.fadd(a, builder.fmul(k, b)),
            (row, number, row),
        ),
        (clip, _clipped, (row, number)),
        (mask_clipped, _masked, (row, row, number)),
    ):
        compiles(function, types.none, *parameters)(_emitter(build, width, stores=True))
    compiles(dot, _dot_type, row, row)(_emitter(_dot, width, stores=False))
    return Rows(clear, copy, add, add_scaled, clip, mask_clipped, dot)


def _emitter(build: Callable[..., Any], width: int, stores: bool) -> Any:
    """Wrap a function of vectors: rows are loaded, and numbers are spread over every lane."""

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        element = sig.args[0].dtype
        kind, size = ir.VectorType(context.get_data_type(element), width), element.bitwidth // 8
        places, vectors = [], []
        for given, value in zip(sig.args, args, strict=True):
            if isinstance(given, types.Array):
                data = context.make_array(given)(context, builder, value).data
                places.append(builder.bitcast(data, kind.as_pointer()))
                vectors.append(builder.load(places[-1], align=size))
            else:
                lane = context.cast(builder, value, given, element)
                one = builder.insert_element(kind(None), lane, cgutils.int32_t(0))
                vectors.append(_lanes(builder, one, [0] * width))
        result = build(builder, *vectors)
        if not stores:
            return result
        builder.store(result, places[0], align=size)
        return context.get_dummy_value()

    return emit


def _is_float(vector: Any) -> bool:
    return isinstance(vector.type.element, ir.FloatType)


def _lanes(builder: Any, vector: Any, lanes: Any) -> Any:
    order = ir.VectorType(cgutils.int32_t, len(lanes))(list(lanes))
    return builder.shuffle_vector(vector, vector, order)


def _sum(builder: Any, one: Any, other: Any) -> Any:
    return (builder.fadd if _is_float(one) else builder.add)(one, other)


def _above(builder: Any, one: Any, other: Any) -> Any:
    return (builder.fcmp_ordered if _is_float(one) else builder.icmp_signed)(">", one, other)


def _clipped(builder: Any, row: Any, ceiling: Any) -> Any:
    row = builder.select(_above(builder, row, row.type(None)), row, row.type(None))
    return builder.select(_above(builder, ceiling, row), row, ceiling)


def _masked(builder: Any, row: Any, units: Any, ceiling: Any) -> Any:
    free = builder.and_(_above(builder, units, row.type(None)), _above(builder, ceiling, units))
    return builder.select(free, row, row.type(None))


def _dot_type(args: Any) -> Any:
    return types.float32 if args[0].dtype == types.float32 else types.int32


def _dot(builder: Any, one: Any, other: Any) -> Any:
    width = one.type.count
    if _is_float(one):
        sums = builder.fmul(one, other)
    else:
        # Adding neighbours first lets x86 multiply and add in one instruction.
        wide = ir.VectorType(cgutils.int32_t, width)
        products = builder.mul(builder.sext(one, wide), builder.sext(other, wide))
        sums = builder.add(*(_lanes(builder, products, range(odd, width, 2)) for odd in (0, 1)))
    while (half := sums.type.count // 2) > 0:
        halves = (_lanes(builder, sums, range(start, start + half)) for start in (0, half))
        sums = _sum(builder, *halves)
    return builder.extract_element(sums, cgutils.int32_t(0))
