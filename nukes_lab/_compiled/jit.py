"""The project's numba decorators, and the cache behind them."""

import functools
import hashlib
import os
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event, types

from nukes_lab._compiled.linking import InnerCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).resolve().parent.parent
_SOURCES = ("_compiled/*.py", "**/board/hexes.py", "**/kernel/*.py")
# Kernels never allocate, so they can do without reference counts, which are their main cost.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def rule(function: Function) -> Function:
    """Compile a function that only other compiled functions call. Its arguments may not overlap."""
    return _inner(function, forceinline=False)


def inlined(function: Function) -> Function:
    """Like `rule`, for a function so small or so hot that a call would show."""
    return _inner(function, forceinline=True)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    if numba.config.DISABLE_JIT:
        return function
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    if folder := _cache_folder():
        before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = before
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


@functools.cache
def _cache_folder() -> Path | None:
    """A folder named after all kernel sources: numba's own key misses an edit to a callee."""
    digest = hashlib.sha256(f"{numba.__version__} {sys.version}".encode())
    for path in sorted(path for pattern in _SOURCES for path in _PACKAGE.glob(pattern)):
        digest.update(path.read_bytes())
    root = os.environ.get("NUKES_LAB_CACHE") or platformdirs.user_cache_dir("nukes-lab", False)
    folder = Path(root) / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        # numba would quietly fall back to a folder without the hash, and serve stale code.
        return None
    return folder


class _Notice(event.Listener):  # type: ignore[misc]
    """Explains the pause, the first time that a process compiles a kernel."""

    def __init__(self) -> None:
        self._unsaid = threading.Lock()

    def on_start(self, compiling: Any) -> None:
        module = compiling.data["dispatcher"].py_func.__module__
        if module.startswith("nukes_lab.") and self._unsaid.acquire(blocking=False):
            often = (
                "happens once"
                if _cache_folder()
                else "happens on every start until NUKES_LAB_CACHE names a writable folder"
            )
            print(f"Compiling the engine: this takes up to a minute and {often}.", file=sys.stderr)

    def on_end(self, compiling: Any) -> None:
        pass


event.register("numba:compile", _Notice())
