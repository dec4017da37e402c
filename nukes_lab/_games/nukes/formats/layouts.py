"""Opening a layout from a name, a file or pasted text, and saving one."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from nukes_lab._core.documents import parse_json, to_json, without_comments
from nukes_lab._core.errors import InputError, closest
from nukes_lab._core.files import MOST_BYTES, PathLike, decoded, read_bytes, shipped, write_whole
from nukes_lab._core.wording import one_line, quoted
from nukes_lab._games.nukes.board.hexes import RegionLike
from nukes_lab._games.nukes.board.layout import Layout, checked_layout, for_edition
from nukes_lab._games.nukes.formats import hexmaps, layout_json, layout_table

_FENCE = re.compile(r"```(?:[\w-]*[ \t]*\n)?(.*?)```", re.DOTALL)
_SETUP_LINE = re.compile(r"^[ \t]*setup[ \t]*:(.*(?:\n[ \t]+\S.*)*)", re.IGNORECASE | re.MULTILINE)
_QUOTES = "\"'`\u2018\u2019\u201c\u201d"
_INVISIBLE = "\ufeff\u200b\x1a"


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
    """
    layout = for_edition(source if isinstance(source, Layout) else _opened(source), edition)
    return layout if homes is None else layout.replace(homes=homes)


def save_layout(layout: Layout, path: PathLike) -> Path:
    """Write a layout in our JSON form, and return the path."""
    return write_whole(path, layout_text(checked_layout(layout)))


def layout_text(layout: Layout) -> str:
    return to_json(layout_json.to_document(layout))


def _opened(source: object) -> Layout:
    if isinstance(source, bytes):
        return _parsed(source)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"A layout comes from a name, a path or text, not {quoted(source)}.")
    text = os.fspath(source)
    # Unlike Path's methods, this one bears a pasted map that is too long for a file name.
    exists = os.path.exists(os.path.expanduser(text))  # noqa: PTH110, PTH111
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


def _from_file(path: Path) -> Layout:
    data = read_bytes(path)
    try:
        layout = _parsed(data, name=path.stem)
    except InputError as error:
        raise InputError(f"{one_line(str(path))}: {error}") from None
    return layout


def _parsed(content: str | bytes, name: str = "") -> Layout:
    """Tell the forms apart by content. `name` is for a form that carries none."""
    if len(content) > MOST_BYTES:
        raise InputError(f"It is over {MOST_BYTES // 10**6} MB, far more than any map.")
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        return layout_table.read_workbook(content, name)
    whole = decoded(content) if isinstance(content, bytes) else content
    # A table comes first, since its notes may hold what looks like a fence or a comment.
    if not whole.lstrip().startswith(("{", "[", "```")) and (
        table := layout_table.read(whole, name)
    ):
        return table
    text = _unwrapped(whole)
    if not text:
        raise InputError("It is empty, so there is no map to read.")
    if text[0] not in "{[" and (table := layout_table.read(text, name)):
        return table
    document = parse_json(text) if text[0] in "{[" else None
    if isinstance(document, dict) and "format" in document:
        return layout_json.from_document(document)
    if isinstance(document, dict) and "hexes" in document:
        return hexmaps.read_json(document).replace(name=name)
    if isinstance(document, list):
        return hexmaps.read_rings(document).replace(name=name)
    if document is None and hexmaps.looks_like_string(text):
        return hexmaps.read_string(text).replace(name=name)
    raise InputError(
        "It is not Nukes Lab's JSON, one of the three Hexmaps forms, or a table with the columns "
        "q, r (or id) and biome."
    )


def _unwrapped(text: str) -> str:
    """The map itself, out of the quotes, code fence or `setup:` line that it was pasted in."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip().strip(_INVISIBLE).strip()
    text = without_comments(text).strip()
    if text[:1] in "{[":
        return text
    for wrapper in (_FENCE, _SETUP_LINE):
        found = wrapper.findall(text)
        if len(found) > 1:
            raise InputError("It holds more than one code fence or setup line: give one map.")
        text = found[0].strip() if found else text
    return text.strip(_QUOTES).strip()
