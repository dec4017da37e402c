"""The editions by name. Each is a package in `_games`, which shared code reaches only from here."""

import functools
import importlib
from typing import Any

from nukes_lab._core.errors import one_of

EDITIONS = ("standard", "classic")
DEFAULT_EDITION = EDITIONS[0]


def edition_name(value: object) -> str:
    return DEFAULT_EDITION if value is None else one_of("edition", value, EDITIONS)


@functools.cache
def part_of(edition: str, part: str) -> Any:
    """Its "board_rules", "rules" or "edition". They load apart, as the last is slow to import."""
    return getattr(
        importlib.import_module(f"nukes_lab._games.nukes.{edition}.{part}"), part.upper()
    )


def how_to_choose(edition: str) -> str:
    return f"choose it with edition={edition!r}, --edition {edition} or the editor's switch"
