"""The project's numba decorators."""

import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event, types

from nukes_lab._compiled.cache import KernelCache
from nukes_lab._compiled.linking import InnerCompiler, KernelCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels never allocate, so they can do without reference counts, which are their main cost.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def rule(function: Function) -> Function:
    """Compile a function that only other compiled functions call. Its arguments may not overlap."""
    return _inner(function, forceinline=False)


def inlined(function: Function) -> Function:
    """Compile a `rule` into its callers, if it is so small or so hot that a call would show."""
    return _inner(function, forceinline=True)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    if numba.config.DISABLE_JIT:
        return function
    dispatcher = numba.njit(nogil=True, pipeline_class=KernelCompiler, **_OPTIONS)(function)
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def _inner(function: Function, forceinline: bool) -> Function:
    if numba.config.DISABLE_JIT:
        return function
    dispatcher = numba.njit(
        no_cpython_wrapper=True, forceinline=forceinline, pipeline_class=InnerCompiler, **_OPTIONS
    )(function)
    template_for = dispatcher.get_call_template
    # Left alone, numba compiles a copy for every constant and every width of integer passed.
    dispatcher.get_call_template = lambda args, kws: template_for(tuple(map(_widened, args)), kws)
    return cast(Function, dispatcher)


def _widened(kind: Any) -> Any:
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind != types.uint64 else kind


class _Notice(event.Listener):  # type: ignore[misc]
    """Explains the pause, the first time that a process compiles a kernel."""

    def __init__(self) -> None:
        self._unsaid = threading.Lock()

    def on_start(self, compiling: Any) -> None:
        cache = compiling.data["dispatcher"]._cache
        if isinstance(cache, KernelCache) and self._unsaid.acquire(blocking=False):
            often = (
                "happens once"
                if cache.folder_for(compiling.data["args"])
                else "happens on every start until NUKES_LAB_CACHE names a writable folder"
            )
            print(f"Compiling the engine: this takes up to a minute and {often}.", file=sys.stderr)

    def on_end(self, compiling: Any) -> None:
        pass


event.register("numba:compile", _Notice())
