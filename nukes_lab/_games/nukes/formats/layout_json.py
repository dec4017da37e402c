"""Our own JSON form of a layout, which carries everything."""

from typing import Any

from nukes_lab._core.documents import checked_version, stamp
from nukes_lab._core.errors import InputError, unknown
from nukes_lab._games.nukes.board.hexes import coordinates
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.editions import DEFAULT_EDITION

VERSION = 3
_FIELDS = ("name", "notes", "credit", "symmetry", "rules", "homes", "tiles")
_LATER_FIELDS = ("edition", "placement")


def version_for(layout: Layout) -> int:
    """Give the lowest that holds it. Version 2 adds editions and rivers, and 3 placement rules."""
    if layout.placement:
        return 3
    return 2 if layout.rivers or layout.edition != DEFAULT_EDITION else 1


def to_document(layout: Layout) -> dict[str, Any]:
    return {
        **stamp("layout", version := version_for(layout)),
        **({"edition": layout.edition} if version > 1 else {}),
        **{name: getattr(layout, name) for name in _FIELDS},
        "rules": dict(layout.rules),
        "homes": [coordinates(home) for home in layout.homes],
        "tiles": {coordinates(region): biome for region, biome in layout.tiles.items()},
        **({"placement": list(layout.placement)} if layout.placement else {}),
    }


def from_document(document: dict[str, Any]) -> Layout:
    checked_version(document, "layout", VERSION)
    fields = (*_FIELDS, *_LATER_FIELDS)
    for key in document:
        if key not in ("format", "version", *fields):
            raise unknown("entry", key, fields)
    if document.get("tiles") is None:
        raise InputError("The layout has no 'tiles'.")
    return Layout(**{key: document[key] for key in fields if document.get(key) is not None})
