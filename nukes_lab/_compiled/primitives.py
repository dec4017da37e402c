"""Operations that numba lacks. Each is plain Python with the JIT off and LLVM with it on."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin

Emitter = Callable[[Any, Any, Any, Any], Any]


def compiles(function: Any, result: Any, *parameters: Any) -> Callable[[Emitter], Emitter]:
    """Register the LLVM that stands for `function`. A parameter is a type or a class of types.

    The result is a type, or a function from the arguments' types to one.
    """

    def fits(given: Any, wanted: Any) -> bool:
        if isinstance(wanted, type):
            return isinstance(given, wanted)
        return given == wanted or (wanted == types.int64 and isinstance(given, types.Integer))

    def generic(_: Any, args: Any, kws: Any) -> Any:
        if len(args) != len(parameters) or not all(map(fits, args, parameters)):
            return None
        pairs = zip(args, parameters, strict=True)
        returned = result if isinstance(result, types.Type) else result(args)
        return signature(returned, *(a if isinstance(p, type) else p for a, p in pairs))

    template = type(
        "Template", (AbstractTemplate,), {"generic": generic, "key": staticmethod(function)}
    )
    infer_global(function, types.Function(template))
    return lower_builtin(function, *parameters)


def blank(dtype: np.dtype[Any]) -> Any:
    """Make a zeroed record whose fields read as attributes."""
    return np.zeros(1, dtype).view(np.recarray)[0]


def allot(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    """Emit the LLVM that makes room on the caller's stack for the record that is returned."""
    with builder.goto_entry_block():
        space = builder.alloca(ir.ArrayType(ir.IntType(64), -(-sig.return_type.size // 8)))
    return builder.bitcast(space, context.get_value_type(sig.return_type))


def on_stack(dtype: np.dtype[Any]) -> Callable[[], Any]:
    """Make a function that gives its caller a scratch record, with undefined contents."""

    def new() -> Any:
        return blank(dtype)

    compiles(new, numba.from_dtype(dtype))(allot)
    return new


def like(record: Any) -> Any:
    """Make a scratch record of the same type, with undefined contents."""
    return blank(record.dtype)


compiles(like, lambda args: args[0], types.Record)(allot)


def copy_record(target: Any, source: Any) -> None:
    for name in source.dtype.names:
        target[name] = source[name]


@compiles(copy_record, types.none, types.Record, types.Record)
def _(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    cgutils.raw_memcpy(builder, args[0], args[1], ir.IntType(64)(sig.args[0].size), 1)
    return context.get_dummy_value()


def wrapping_product(a: int, b: int) -> int:
    """Return a * b in signed 64-bit arithmetic."""
    return (int(a) * int(b) + 2**63) % 2**64 - 2**63


@compiles(wrapping_product, types.int64, types.int64, types.int64)
def _(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.mul(*args)


def wrapping_sum(a: int, b: int) -> int:
    """Return a + b in signed 64-bit arithmetic."""
    return (int(a) + int(b) + 2**63) % 2**64 - 2**63


@compiles(wrapping_sum, types.int64, types.int64, types.int64)
def _(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.add(*args)
