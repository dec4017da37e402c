"""The editions by name. Each is a package beside this file, which others reach only from here."""

import functools
import importlib
from types import ModuleType
from typing import Any

from nukes_lab._core.errors import one_of

EDITIONS = ("standard", "classic")
DEFAULT_EDITION = EDITIONS[0]


def edition_name(value: object) -> str:
    return DEFAULT_EDITION if value is None else one_of("edition", value, EDITIONS)


@functools.cache
def module_of(edition: str, part: str) -> ModuleType:
    """Import one module of an edition. They load apart, since those with kernels are slow to."""
    return importlib.import_module(f"{__package__}.{edition}.{part}")


def part_of(edition: str, part: str) -> Any:
    """Return the object that a module of an edition holds under its own name in capitals."""
    return getattr(module_of(edition, part), part.upper())


def how_to_choose(edition: str) -> str:
    return f"choose it with edition={edition!r}, --edition {edition} or the editor's switch"
