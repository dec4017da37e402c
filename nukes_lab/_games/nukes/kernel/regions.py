"""Sets of regions as 128-bit integers, bit n standing for region number n.

Kernels combine them with & | ~, test them with `if`, and walk them with `for ... in each(...)`.
Records and tables keep them as rows of two uint64, reached through `load` and `store`.
"""

import operator
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl, lower_constant
from numba.extending import lower_builtin, models, register_model, typeof_impl
from numpy.typing import NDArray

from nukes_lab._compiled.primitives import compiles

Regions: TypeAlias = int

_WIDE, _WORD = ir.IntType(128), ir.IntType(64)


class _RegionsType(types.Type):  # type: ignore[misc]
    pass


class _WalkType(types.SimpleIteratorType):  # type: ignore[misc]
    pass


class _Constant(int):
    pass


_REGIONS = _RegionsType("Regions")
_WALK = _WalkType("each(Regions)", types.int64)
NOWHERE: Regions = _Constant(0)
EVERYWHERE: Regions = _Constant(2**128 - 1)
# Four rings fit in these. Code that masks its sets with this constant is compiled for one word.
ONE_WORD: Regions = _Constant(2**64 - 1)


class _RegionsModel(models.PrimitiveModel):  # type: ignore[misc]
    """Returned as two words. LLVM can misalign the stack slot of a returned i128, which crashes."""

    def get_return_type(self) -> Any:
        return ir.ArrayType(_WORD, 2)

    def as_return(self, builder: Any, value: Any) -> Any:
        halves = (value, builder.lshr(value, _WIDE(64)))
        return cgutils.pack_array(builder, [builder.trunc(half, _WORD) for half in halves])

    def from_return(self, builder: Any, value: Any) -> Any:
        low, high = (builder.zext(word, _WIDE) for word in cgutils.unpack_tuple(builder, value))
        return builder.or_(low, builder.shl(high, _WIDE(64)))


register_model(_RegionsType)(lambda manager, kind: _RegionsModel(manager, kind, _WIDE))
register_model(_WalkType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, _WIDE.as_pointer())
)
typeof_impl.register(_Constant)(lambda value, context: _REGIONS)
lower_constant(_RegionsType)(lambda context, builder, kind, value: _WIDE(int(value)))


def table(sets: Iterable[Iterable[int]]) -> NDArray[np.uint64]:
    """Return rows for `load`, from collections of region numbers."""
    masks = [sum(1 << number for number in set(numbers)) for numbers in sets]
    return np.array([divmod(mask, 2**64)[::-1] for mask in masks], dtype=np.uint64)


def only(region: int) -> Regions:
    return 1 << int(region)


def has(regions: Regions, region: int) -> bool:
    return bool(regions >> int(region) & 1)


def size(regions: Regions) -> int:
    return regions.bit_count()


def lowest(regions: Regions) -> int:
    """Return the lowest region of a set that is not empty."""
    return (regions & -regions).bit_length() - 1


def rest(regions: Regions) -> Regions:
    """Return the set without its lowest region."""
    return regions & (regions - 1)


def nth(regions: Regions, n: int) -> int:
    """Return the region that n others of the set lie below."""
    return list(each(regions))[n]


def where(condition: bool, regions: Regions) -> Regions:
    """Return the set or nothing, without a branch to mispredict."""
    return regions if condition else NOWHERE


def each(regions: Regions) -> Iterator[int]:
    while regions:
        yield lowest(regions)
        regions = rest(regions)


def load(rows: Any, row: int) -> Regions:
    return int(rows[row, 0]) | int(rows[row, 1]) << 64


def store(rows: Any, row: int, regions: Regions) -> None:
    rows[row, 1], rows[row, 0] = divmod(regions, 2**64)


def _emit(function: Any, result: Any, parameters: tuple[Any, ...], build: Any) -> None:
    compiles(function, result, *parameters)(lambda c, builder, s, args: build(builder, *args))


def _lowest(builder: Any, regions: Any) -> Any:
    # The mask changes nothing, but tells LLVM that indexing with the result needs no sign check.
    found = builder.trunc(builder.cttz(regions, cgutils.true_bit), _WORD)
    return builder.and_(found, _WORD(127))


def _rest(builder: Any, regions: Any) -> Any:
    return builder.and_(regions, builder.sub(regions, _WIDE(1)))


def _nth(builder: Any, regions: Any, n: Any) -> Any:
    # Halving has no branch to mispredict, unlike dropping the lowest region n times.
    found = _WORD(0)
    for width in (64, 32, 16, 8, 4, 2, 1):
        half = ir.IntType(width)
        lower = builder.trunc(regions, half)
        upper = builder.trunc(builder.lshr(regions, regions.type(width)), half)
        below = builder.ctpop(builder.zext(lower, _WORD))
        beyond = builder.icmp_unsigned(">=", n, below)
        regions = builder.select(beyond, upper, lower)
        n = builder.select(beyond, builder.sub(n, below), n)
        found = builder.or_(found, builder.select(beyond, _WORD(width), _WORD(0)))
    return found


def _any(builder: Any, regions: Any) -> Any:
    return builder.icmp_unsigned("!=", regions, _WIDE(0))


def _only(builder: Any, region: Any) -> Any:
    return builder.shl(_WIDE(1), builder.zext(region, _WIDE))


def _has(builder: Any, regions: Any, region: Any) -> Any:
    return builder.trunc(builder.lshr(regions, builder.zext(region, _WIDE)), ir.IntType(1))


_ONE, _TWO = (_REGIONS,), (_REGIONS, _REGIONS)
for _operator in (operator.and_, operator.iand):
    _emit(_operator, _REGIONS, _TWO, ir.IRBuilder.and_)
for _operator in (operator.or_, operator.ior):
    _emit(_operator, _REGIONS, _TWO, ir.IRBuilder.or_)
_emit(operator.invert, _REGIONS, _ONE, ir.IRBuilder.not_)
_emit(operator.not_, types.boolean, _ONE, lambda b, regions: b.not_(_any(b, regions)))
_emit(bool, types.boolean, _ONE, _any)
_emit(only, _REGIONS, (types.int64,), _only)
_emit(has, types.boolean, (_REGIONS, types.int64), _has)
_emit(size, types.int64, _ONE, lambda b, regions: b.trunc(b.ctpop(regions), _WORD))
_emit(lowest, types.int64, _ONE, _lowest)
_emit(nth, types.int64, (_REGIONS, types.int64), _nth)
_emit(rest, _REGIONS, _ONE, _rest)
_emit(where, _REGIONS, (types.boolean, _REGIONS), lambda b, c, r: b.and_(b.sext(c, _WIDE), r))
_emit(each, _WALK, _ONE, cgutils.alloca_once_value)


@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next_region(context: Any, builder: Any, sig: Any, args: Any, result: Any) -> None:
    left = builder.load(args[0])
    result.set_valid(_any(builder, left))
    with builder.if_then(_any(builder, left)):
        result.yield_(_lowest(builder, left))
        builder.store(_rest(builder, left), args[0])


lower_builtin("iternext", _WalkType)(_next_region)


def _row(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    rows = context.make_array(sig.args[0])(context, builder, args[0])
    return builder.gep(builder.bitcast(rows.data, _WIDE.as_pointer()), [args[1]])


@compiles(load, _REGIONS, types.Array, types.int64)
def _(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.load(_row(context, builder, sig, args), align=8)


@compiles(store, types.none, types.Array, types.int64, _REGIONS)
def _(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    builder.store(args[2], _row(context, builder, sig, args), align=8)
    return context.get_dummy_value()
