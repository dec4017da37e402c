"""Telling a Risk map from any other set-up. Every `load_setup` asks, so this imports little."""

import contextlib
import os
import re
from pathlib import Path

from nukes_lab._core.files import MOST_BYTES, as_path, decoded, read_bytes, shipped

# A spreadsheet pads a heading with separators.
HEADING = re.compile(r"^[^\S\n]*+\[ *+([A-Za-z]++) *+\][ \t,;]*+$", re.MULTILINE)
_SECTIONS = {"territories", "countries", "continents"}
_JSON = re.compile(r'(?<!\\)"(?:continents"\s*:|risk[-_]legacy"\s*[,}]|nukes-lab-risk-board")')
_FENCE = re.compile(r"```[\w-]*[ \t]*\n(.*?)```", re.DOTALL)


def shipped_maps() -> dict[str, Path]:
    return {path.stem: path for path in sorted((shipped("layouts") / "risk").glob("*.json"))}


def file_of(source: object) -> Path | None:
    """Find the file that a path or a shipped name stands for."""
    if not isinstance(source, str | os.PathLike):
        return None
    text = os.fspath(source)
    # Unlike Path's method, this one bears a pasted map that is too long for a file name.
    if os.path.isfile(as_path(text)):  # noqa: PTH113
        return as_path(text)
    return shipped_maps().get(text.strip().lower())


def plain_text(content: str | bytes) -> str:
    """Give the text with plain line ends, out of any code fence that it was pasted in."""
    text = decoded(content) if isinstance(content, bytes) else content
    text = text.strip("\ufeff\u200b\x1a\0").replace("\r\n", "\n").replace("\r", "\n")
    fenced = _FENCE.search(text) if text.lstrip().startswith("```") else None
    return fenced[1] if fenced else text


def has_sections(text: str) -> bool:
    return any(name.lower() in _SECTIONS for name in HEADING.findall(text))


def is_risk(source: object) -> bool:
    """Say whether a name, a path, text or bytes hold a map of Risk, by content alone."""
    if path := file_of(source):
        with contextlib.suppress(ValueError):
            source = read_bytes(path)
    if not isinstance(source, str | bytes) or source[:4] == b"PK\x03\x04":
        return False
    text = plain_text(source[:MOST_BYTES])
    return has_sections(text) or bool(_JSON.search(text))
