"""Our own JSON form of a layout, which carries everything."""

from typing import Any

from nukes_lab._board.hexes import coordinates
from nukes_lab._board.layout import Layout
from nukes_lab._errors import InputError, unknown
from nukes_lab._formats.documents import checked_version, stamp

VERSION = 1
_FIELDS = ("name", "notes", "credit", "symmetry", "rules", "homes", "tiles")


def to_document(layout: Layout) -> dict[str, Any]:
    return {
        **stamp("layout", VERSION),
        **{field: getattr(layout, field) for field in _FIELDS},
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
