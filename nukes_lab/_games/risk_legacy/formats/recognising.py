"""Telling a Risk map from any other set-up. Every `load_setup` asks, so this imports little."""

import re
from pathlib import Path

from nukes_lab._core.files import shipped
from nukes_lab._core.sources import content_of

# A spreadsheet pads a heading with separators.
HEADING = re.compile(r"^[^\S\n]*+\[ *+([A-Za-z]++) *+\][ \t,;]*+$", re.MULTILINE)
_SECTIONS = {"territories", "countries", "continents"}
_JSON = re.compile(r'(?<!\\)"(?:continents"\s*:|risk[-_]legacy"\s*[,}]|nukes-lab-risk-board")')


def shipped_maps() -> dict[str, Path]:
    return {path.stem: path for path in sorted((shipped("layouts") / "risk").glob("*.json"))}


def has_sections(text: str) -> bool:
    return any(name.lower() in _SECTIONS for name in HEADING.findall(text))


def is_risk(source: object) -> bool:
    """Say whether a name, a path, text or bytes hold a map of Risk, by content alone."""
    text = content_of(source, shipped_maps())
    return has_sections(text) or bool(_JSON.search(text))
