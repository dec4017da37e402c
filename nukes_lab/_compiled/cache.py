"""A kernel's cache on disk, with a folder for each game that it is compiled for.

numba's own key misses an edit to a callee in another file. Ours covers all that the kernel's module
imports, and all that the modules of the games whose records it is called with import.
"""

import functools
import hashlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, sigutils

from nukes_lab._compiled.folders import clear_old_folders, open_folder
from nukes_lab._compiled.owners import owners_in
from nukes_lab._compiled.sources import source_hashes

_clear_once = functools.cache(clear_old_folders)


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """Stands in for a dispatcher's cache. Without a folder that it can write, it keeps nothing."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function, self._sources = function, source_hashes([function.__module__])

    def folder_for(self, signature: Any) -> Path | None:
        """Return the folder for the kernel as it is compiled for these types of argument."""
        owners = set(owners_in(sigutils.normalize_signature(signature)[0]))
        sources = self._sources.union(*(owner.sources for owner in owners))
        versions = f"{numba.__version__} {sys.version}".encode()
        key = hashlib.sha256(b"".join([versions, *sorted(sources)])).hexdigest()[:16]
        module = self._function.__module__.rpartition(".")[2]
        return open_folder("-".join([*sorted(owner.name for owner in owners), module]), key)

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        folder = self.folder_for(signature)
        return folder and _cache_in(folder, self._function).load_overload(signature, context)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if folder := self.folder_for(signature):
            _cache_in(folder, self._function).save_overload(signature, compiled)
            _clear_once(folder.parent)


def _cache_in(folder: Path, function: Callable[..., Any]) -> Any:
    """Make numba's cache for a function, in exactly this folder."""

    class Locator(caching.UserProvidedCacheLocator):  # type: ignore[misc]
        @classmethod
        def from_function(cls, function: Any, file: str) -> Any:
            return cls(function, file)

        def get_cache_path(self) -> str:
            return str(folder)

        def get_source_stamp(self) -> str:
            return folder.name

        def ensure_cache_path(self) -> None:
            """Do nothing, since `open_folder` has made and probed it."""

    class Storage(caching.CompileResultCacheImpl):  # type: ignore[misc]
        _locator_classes = (Locator,)

    class Cache(caching.FunctionCache):  # type: ignore[misc]
        _impl_class = Storage

    return Cache(function)
