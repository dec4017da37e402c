"""Our own JSON form of a layout, which carries everything."""

from typing import Any

from nukes_lab._core.documents import checked_version, stamp
from nukes_lab._core.errors import InputError, unknown
from nukes_lab._games.nukes.board.hexes import coordinates
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.editions import DEFAULT_EDITION

VERSION = 2
_FIELDS = ("name", "notes", "credit", "symmetry", "rules", "homes", "tiles", "edition")


def version_for(layout: Layout) -> int:
    """Version 2 adds editions and rivers. A board without them is still written as version 1."""
    return VERSION if layout.rivers or layout.edition != DEFAULT_EDITION else 1


def to_document(layout: Layout) -> dict[str, Any]:
    return {
        **stamp("layout", version := version_for(layout)),
        **({"edition": layout.edition} if version > 1 else {}),
        **{name: getattr(layout, name) for name in _FIELDS if name != "edition"},
        "rules": dict(layout.rules),
        "homes": [coordinates(home) for home in layout.homes],
        "tiles": {coordinates(region): biome for region, biome in layout.tiles.items()},
    }


def from_document(document: dict[str, Any]) -> Layout:
    checked_version(document, "layout", VERSION)
    for key in document:
        if key not in ("format", "version", *_FIELDS):
            raise unknown("entry", key, _FIELDS)
    if document.get("tiles") is None:
        raise InputError("The layout has no 'tiles'.")
    return Layout(**{key: document[key] for key in _FIELDS if document.get(key) is not None})
