"""A set-up's text, from a shipped name, a path, or what was pasted."""

import contextlib
import os
import re
from collections.abc import Mapping
from pathlib import Path

from nukes_lab._core.files import MOST_BYTES, as_path, decoded, read_bytes

_FENCE = re.compile(r"```[\w-]*[ \t]*\n(.*?)```", re.DOTALL)


def file_of(source: object, shipped: Mapping[str, Path]) -> Path | None:
    """Find the file that a path or a shipped name stands for."""
    if not isinstance(source, str | os.PathLike):
        return None
    text = os.fspath(source)
    # Unlike Path's method, this one bears a pasted map that is too long for a file name.
    if os.path.isfile(as_path(text)):  # noqa: PTH113
        return as_path(text)
    return shipped.get(text.strip().lower())


def plain_text(content: str | bytes) -> str:
    """Give the text with plain line ends, out of any code fence that it was pasted in."""
    text = decoded(content) if isinstance(content, bytes) else content
    text = text.strip("\ufeff\u200b\x1a\0").replace("\r\n", "\n").replace("\r", "\n")
    fenced = _FENCE.search(text) if text.lstrip().startswith("```") else None
    return fenced[1] if fenced else text


def content_of(source: object, shipped: Mapping[str, Path]) -> str:
    """Give text by which to tell the source's game. It is empty if there is none to be had."""
    if path := file_of(source, shipped):
        with contextlib.suppress(ValueError):
            source = read_bytes(path)
    if not isinstance(source, str | bytes) or source[:4] == b"PK\x03\x04":
        return ""
    return plain_text(source[:MOST_BYTES])
