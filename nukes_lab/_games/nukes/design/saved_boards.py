"""The editor's boards as files: which there are, how they open, and who may replace them."""

import hashlib
import itertools
import os
import re
import warnings
from pathlib import Path
from typing import Any, NamedTuple

from nukes_lab._core.errors import InputError, InputWarning
from nukes_lab._core.files import as_path, decoded, explained, file_name, read_bytes
from nukes_lab._games.nukes.board.layout import Layout, for_edition
from nukes_lab._games.nukes.editions import DEFAULT_EDITION
from nukes_lab._games.nukes.formats.layouts import (
    layout_text,
    load_layout,
    save_layout,
    shipped_layouts,
)

# What only our own JSON and tables hold. They are standard unless they say otherwise.
_OURS = re.compile(r"nukes-lab-layout|board[_ ](version|edition)", re.IGNORECASE)
# In bytes. A longer name would lose its number when it is cut to a file's name.
_LONGEST_STEM = 70
_STAMP = re.compile(rb'"format"\s*:\s*"nukes-lab-(\w+)"')


class Opened(NamedTuple):
    layout: Layout
    notices: list[str]


def open_board(source: str | bytes | Path, edition: str) -> Opened:
    """Read a board, and what there is to say of it. A form without editions takes `edition`."""
    with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
        layout = load_layout(source)
    notices = [str(one.message) for one in caught if issubclass(one.category, InputWarning)]
    if layout.edition == DEFAULT_EDITION != edition and not _names_edition(source, layout):
        notices.append(f"It names no edition, so it takes the editor's, which is {edition}.")
        layout = for_edition(layout, edition)
    return Opened(layout, notices)


def _names_edition(source: str | bytes | Path, layout: Layout) -> bool:
    if layout.rules or layout.notes or layout.credit or layout.symmetry:
        return True
    content = read_bytes(path) if (path := file_of(source)) else source
    text = decoded(content) if isinstance(content, bytes) else str(content)
    return bool(_OURS.search(text)) or text.strip().lower() in shipped_layouts()


def file_of(source: object) -> Path | None:
    """Give the file that a layout's source names, if it names one."""
    if not isinstance(source, str | os.PathLike):
        return None
    # Unlike Path's method, this one bears a pasted map that is too long for a file name.
    return as_path(source).resolve() if os.path.isfile(as_path(source)) else None  # noqa: PTH113


def saved_boards() -> list[str]:
    """List the boards in the working folder that are in our JSON form."""
    return sorted((path.name for path in Path().glob("*.json") if _is_board(path)), key=str.lower)


def _is_board(path: Path) -> bool:
    try:
        stamp = _STAMP.search(read_bytes(path)) if path.is_file() else None
    except InputError:
        return False
    return stamp is not None and stamp[1] == b"layout"


def path_for(layout: Layout) -> Path:
    with explained("write to", "the working folder"):
        return Path(f"{file_name(layout.name)}.json").absolute()


def unused_name(layout: Layout) -> str:
    """Number the board's name, such that no file has it yet."""
    stem = path_for(layout).stem
    while len(stem.encode()) > _LONGEST_STEM:
        stem = stem[:-1]
    names = (f"{stem}-{number}" for number in itertools.count(2))
    return next(name for name in names if not path_for(layout.replace(name=name)).exists())


class Owners:
    """For each file, the number of the board that last read or wrote it, and what it held then."""

    def __init__(self, saved: dict[str, Any] | None = None) -> None:
        self.saved = {path: [number, digest] for path, (number, digest) in (saved or {}).items()}

    def note(self, path: Path, number: int) -> None:
        self.saved = self.saved | {str(path.resolve()): [number, _digest(path)]}

    def may_replace(self, path: Path, layout: Layout, number: int) -> bool:
        """Say whether saving there would lose nothing but this board's own earlier state."""
        return (
            not os.path.lexists(path)
            or self.saved.get(str(path.resolve())) == [number, _digest(path)]
            or read_bytes(path) == layout_text(layout).encode(errors="replace")
        )

    def save(self, path: Path, layout: Layout, number: int) -> None:
        self.note(save_layout(layout, path), number)


def _digest(path: Path) -> str:
    return hashlib.sha256(read_bytes(path)).hexdigest()[:16]
