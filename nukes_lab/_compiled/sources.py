"""A fingerprint of all the source code that a module's compiled functions can depend on."""

import ast
import functools
import hashlib
import re
import sys
from collections.abc import Iterable, Iterator
from importlib.util import resolve_name
from pathlib import Path

# Finding these and parsing them alone takes a tenth of the time of parsing whole files.
_IMPORT = re.compile(
    r"^ *(from [\w.]+ import (?:\((?:#.*|[^)#])*\)|[\w*, ]+)|import [\w., ]+)", re.MULTILINE
)
_OURS = __name__.partition(".")[0]
# They hold nothing that a kernel could use, so that a reworded message recompiles nothing.
_NEVER_COMPILED = {f"{_OURS}._core.{name}" for name in ("errors", "files", "wording")}


def source_hashes(modules: Iterable[str]) -> frozenset[bytes]:
    """Hash these imported modules, and all that they import of their own package and of ours.

    A file is read once in a process. Call this on import, while the files are as they were run.
    """
    hashes: dict[str, bytes] = {}
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        if name not in hashes and name not in _NEVER_COMPILED:
            hashes[name], imported = _read(name)
            waiting += imported
    return frozenset(hashes.values())


@functools.cache
def _read(module: str) -> tuple[bytes, list[str]]:
    """Return the hash of a module's name and text, and the modules that it imports."""
    path = _file_of(module)
    if path is None:
        return b"", []
    source = path.read_bytes()
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    followed = (_OURS, module.partition(".")[0])
    names = _imported_names(source.decode(errors="replace"), package)
    imported = [name for name in names if name.partition(".")[0] in followed]
    return hashlib.sha256(module.encode() + source).digest(), imported


def _imported_names(source: str, package: str) -> Iterator[str]:
    """Yield every name that the source's imports could mean as a module."""
    for statement in _IMPORT.findall(source):
        try:
            node = ast.parse(statement).body[0]
        except SyntaxError:
            # A line of prose that starts like an import.
            continue
        if isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            yield origin
            yield from (f"{origin}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def _file_of(module: str) -> Path | None:
    """Find a module's file without importing it. A name inside a module has none."""
    top, *parts = module.split(".")
    if not parts:
        file = getattr(sys.modules[top], "__file__", None)
        return Path(file) if file else None
    stems = [Path(folder, *parts) for folder in getattr(sys.modules[top], "__path__", ())]
    files = (file for stem in stems for file in (stem / "__init__.py", stem.with_suffix(".py")))
    return next((file for file in files if file.is_file()), None)
