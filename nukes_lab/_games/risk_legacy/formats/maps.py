"""Opening a map from a name, a file or pasted text."""

import warnings

from nukes_lab._core.documents import parse_json
from nukes_lab._core.errors import InputError, InputWarning
from nukes_lab._core.files import MOST_BYTES, read_bytes
from nukes_lab._core.sources import file_of, plain_text
from nukes_lab._core.wording import listed, one_line, quoted
from nukes_lab._games.risk_legacy.formats import board_json, conquest, domination, listings
from nukes_lab._games.risk_legacy.formats.map_file import MapFile, Reading
from nukes_lab._games.risk_legacy.formats.recognising import has_sections, is_risk, shipped_maps


def load_map(source: object, two_way: bool = False) -> MapFile:
    """Open a map. `two_way` makes every one-way border lead both ways."""
    file, notices = read_map(source, two_way)
    for notice in notices:
        warnings.warn(notice, InputWarning, stacklevel=4)
    return file


def read_map(source: object, two_way: bool = False) -> Reading:
    if (path := file_of(source, shipped_maps())) is None:
        if isinstance(source, str | bytes) and is_risk(source):
            return parsed(source, "", two_way)
        raise InputError(
            f"{quoted(source)} is not a map of Risk, a file, or one of {listed(shipped_maps())}."
        )
    data, where = read_bytes(path), one_line(str(path))
    try:
        file, notices = parsed(data, path.stem, two_way)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return Reading(file, tuple(f"{where}: {notice}" for notice in notices))


def parsed(content: str | bytes, name: str = "", two_way: bool = False) -> Reading:
    """Tell the forms apart by content. `name` is for a form that carries none."""
    if len(content) > MOST_BYTES:
        raise InputError(f"It is over {MOST_BYTES // 10**6} MB, far more than any map.")
    if not is_risk(content if isinstance(content, bytes) else content.encode(errors="replace")):
        raise InputError("It is not a map of Conquest or Domination, or a board in JSON.")
    if not has_sections(text := plain_text(content)):
        file = board_json.from_document(parse_json(text), name)
        return Reading(file._replace(board=file.board.two_way()) if two_way else file)
    sections = listings.sections(text)
    if ("territories" in sections) == ("countries" in sections):
        raise InputError(
            "A map needs one of [Territories], as in Conquest, and [countries], as in Domination."
        )
    file, notices = (conquest if "territories" in sections else domination).read(sections, name)
    file = file._replace(board=file.board.two_way()) if two_way else file
    # The author of a Conquest map says so when one-way borders are meant.
    is_meant = conquest.settings(sections).get("warn", "").lower() == "no"
    return Reading(file, (*notices, *listings.doubts(file.board, is_meant)))
