"""Opening a layout from a name, a file or pasted text, and saving one."""

import contextlib
import csv
import os
import re
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path

from nukes_lab._core.documents import parse_json, to_json, without_comments
from nukes_lab._core.errors import InputError, InputWarning, closest
from nukes_lab._core.files import (
    MOST_BYTES,
    PathLike,
    as_path,
    decoded,
    read_bytes,
    shipped,
    write_whole,
)
from nukes_lab._core.setup import Setup
from nukes_lab._core.wording import listed, one_line, quoted
from nukes_lab._games.nukes.board.hexes import RegionLike
from nukes_lab._games.nukes.board.layout import Layout, checked_layout, for_edition
from nukes_lab._games.nukes.formats import grids, hexmaps, layout_json, layout_picture, layout_table
from nukes_lab._games.nukes.formats.reading import Reading

_FENCE = re.compile(r"```(?:[\w-]*[ \t]*\n)?(.*?)```", re.DOTALL)
_SETUP_LINE = re.compile(r"^[ \t]*setup[ \t]*:(.*(?:\n[ \t]+\S.*)*+)", re.IGNORECASE | re.MULTILINE)
_QUOTES = "\"'`\u2018\u2019\u201c\u201d"
_INVISIBLE = "\ufeff\u200b\x1a"
_TABLE = "a table headed q, r and biome (or col and row, or id, for q and r)"
_NO_FORM = (
    f"It is not Nukes Lab's JSON, one of the three Hexmaps forms, {_TABLE}, or the board's biomes "
    "row by row."
)

_Reader = Callable[[grids.Grid, str], Reading | None]


def shipped_layouts() -> list[str]:
    """The names of the layouts that come with Nukes Lab."""
    return sorted(path.stem for path in shipped("layouts").glob("*.json"))


def load_layout(
    source: PathLike | bytes | Layout,
    *,
    homes: Iterable[RegionLike] | None = None,
    edition: str | None = None,
) -> Layout:
    """A layout from a shipped name, a path, or text or bytes in any known form.

    `homes` names other homes than the source gives or implies, and `edition` another edition.
    An InputWarning says so if the board was recentred, or something was assumed about its seats.
    """
    in_hand = isinstance(source, Layout | Setup)
    layout, notices = Reading(checked_layout(source)) if in_hand else _opened(source)
    for notice in notices:
        warnings.warn(notice, InputWarning, stacklevel=2)
    layout = for_edition(layout, edition)
    return layout if homes is None else layout.replace(homes=homes)


def save_layout(layout: Layout, path: PathLike) -> Path:
    """Write a layout in our JSON form, and return the path."""
    return write_whole(path, layout_text(checked_layout(layout)))


def layout_text(layout: Layout) -> str:
    return to_json(layout_json.to_document(layout))


def _opened(source: object) -> Reading:
    if isinstance(source, bytes):
        return _parsed(source)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"A layout comes from a name, a path or text, not {quoted(source)}.")
    text = os.fspath(source)
    # Unlike Path's methods, this one bears a pasted map that is too long for a file name.
    exists = bool(text) and os.path.exists(as_path(text))  # noqa: PTH110
    name = text.strip().lower()
    if name in shipped_layouts() and not Path(text).is_file():
        return _parsed(read_bytes(shipped("layouts") / f"{name}.json"))
    if exists or not isinstance(source, str):
        return _from_file(Path(text))
    bare = _unwrapped(text)
    if not bare or bare[0] in "{[" or "\n" in bare or hexmaps.looks_like_string(bare):
        return _parsed(text)
    close = closest(name, shipped_layouts())
    advice = f"did you mean {close!r}?" if close else "'nukes-lab layouts' lists the shipped ones."
    raise InputError(f"There is no file or shipped layout called {quoted(text, 200)}: {advice}")


def _from_file(path: Path) -> Reading:
    data, where = read_bytes(path), one_line(str(path))
    try:
        layout, notices = _parsed(data, name=path.stem)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return Reading(layout, tuple(f"{where}: {notice}" for notice in notices))


def _parsed(content: str | bytes, name: str = "") -> Reading:
    """Tell the forms apart by content. `name` is for a form that carries none."""
    if len(content) > MOST_BYTES:
        raise InputError(f"It is over {MOST_BYTES // 10**6} MB, far more than any map.")
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        return _from_workbook(content, name)
    whole = decoded(content) if isinstance(content, bytes) else content
    # A table comes first, since its notes may hold what looks like a fence or a comment.
    if not whole.lstrip().startswith(("{", "[", "```")) and (
        table := _from_text(layout_table.read, whole, name)
    ):
        return table
    text = _unwrapped(whole)
    if not text:
        raise InputError("It is empty, so there is no map to read.")
    if text[0] in "{[":
        return _from_json(parse_json(text), name)
    if table := _from_text(layout_table.read, text, name):
        return table
    if hexmaps.looks_like_string(text):
        return _named(hexmaps.read_string(text), name)
    # Unstripped, it keeps its rows' numbers and the empty cells at the start of its first.
    picture = text if "```" in whole else _plain(whole)
    # Spaces come last, since they would make a header of a title such as "Hex terrain".
    if reading := _from_text(layout_picture.read, picture, name) or _from_text(
        layout_table.read, text, name, separators=" "
    ):
        return reading
    raise InputError(_NO_FORM)


def _from_json(document: object, name: str) -> Reading:
    if isinstance(document, list):
        return _named(hexmaps.read_rings(document), name)
    if isinstance(document, dict):
        if hexmaps.is_reply(document) and "hexes" not in document:
            return _named(hexmaps.read_reply(document), name)
        if "format" in document:
            return Reading(layout_json.from_document(document))
        if "hexes" in document:
            return _named(hexmaps.read_json(document), name)
    raise InputError(_NO_FORM)


def _named(reading: Reading, name: str) -> Reading:
    return Reading(reading.layout.replace(name=name), reading.notices)


def _from_text(read: _Reader, text: str, name: str, separators: str = ",;\t|") -> Reading | None:
    # Under a separator that the text lacks, a picture's cells would run together.
    for separator in [mark for mark in separators if mark in text] or separators[0]:
        with contextlib.suppress(csv.Error):
            if reading := read(grids.of_text(text, separator), name):
                return reading
    return None


def _from_workbook(data: bytes, name: str) -> Reading:
    sheets = grids.sheets(data)
    for read in (layout_table.read, layout_picture.read):
        readings = {title: read(grids.of_rows(rows), name) for title, rows in sheets.items()}
        found = {title: reading for title, reading in readings.items() if reading}
        if len({reading.layout for reading in found.values()}) > 1:
            raise InputError(f"The sheets {listed(map(quoted, found))} each hold a map: keep one.")
        if found:
            return min(found.values(), key=lambda reading: len(reading.notices))
    raise InputError(f"No sheet has {_TABLE}, or a picture of the board with a biome in each cell.")


def _plain(text: str) -> str:
    return without_comments(
        text.replace("\0", "").strip(_INVISIBLE).replace("\r\n", "\n").replace("\r", "\n")
    )


def _unwrapped(text: str) -> str:
    """The map itself, out of the quotes, code fence or `setup:` line that it was pasted in."""
    text = _plain(text.strip()).strip()
    if text[:1] in "{[":
        return text
    for wrapper in (_FENCE, _SETUP_LINE):
        found = wrapper.findall(text)
        if len(found) > 1:
            raise InputError("It holds more than one code fence or setup line: give one map.")
        text = found[0].strip() if found else text
    return text.strip(_QUOTES).strip()
