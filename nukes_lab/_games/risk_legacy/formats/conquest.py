"""The .map files of Conquest, Sean O'Connor's game."""

import re
from collections.abc import Iterable, Mapping

from nukes_lab._core.errors import InputError
from nukes_lab._core.files import file_name
from nukes_lab._core.wording import listed, one_line, quoted
from nukes_lab._games.risk_legacy.board.fields import shown
from nukes_lab._games.risk_legacy.board.geometry import pixels
from nukes_lab._games.risk_legacy.formats import listings
from nukes_lab._games.risk_legacy.formats.listings import Line, blaming, section
from nukes_lab._games.risk_legacy.formats.map_file import MapFile, Reading

_MOST_CONTINENTS, _MOST_NEIGHBOURS = 32, 10
_CREDIT = "Map by "


def read(sections: Mapping[str, list[Line]], name: str) -> Reading:
    listing, neighbours = listings.Listing(), []
    for line in section(sections, "Continents"):
        with blaming(line):
            continent, equals, bonus = line.text.rstrip(", ").rpartition("=")
            if not equals:
                raise InputError(f"A continent is written name=bonus, not {quoted(line.text)}.")
            listing.add_continent(continent, bonus)
    for line in section(sections, "Territories"):
        with blaming(line):
            fields = [field.strip() for field in line.text.split(",")]
            if len(fields) < 4 or not all(fields[:4]):
                raise InputError(
                    f"A territory needs its name, x, y and continent, unlike {quoted(line.text)}."
                )
            territory, x, y, continent, *ends = fields
            neighbours.append((line, listing.add_territory(territory, continent, x, y), ends))
    for line, territory, ends in neighbours:
        with blaming(line):
            listing.leads |= {(territory, listing.known("territory", end)) for end in ends if end}
    board, notices = listing.finished()
    author = settings(sections).get("author", "")
    return Reading(MapFile(board, name, credit=author and _CREDIT + author), tuple(notices))


def settings(sections: Mapping[str, list[Line]]) -> dict[str, str]:
    pairs = (line.text.rstrip(", ").partition("=") for line in sections.get("map", []))
    return {key.strip().lower(): one_line(value) for key, _, value in pairs}


def write(file: MapFile) -> tuple[str, list[str]]:
    """Give the text, and warnings."""
    board, places = file.board, pixels(file.board)
    names, continents = _writable(board.territories), _writable(board.continents)
    lines = [
        "[Map]",
        f"author={one_line(file.credit).removeprefix(_CREDIT)}",
        f"image={file_name(file.name)}.bmp",
        "wrap=no",
        "scroll=none",
        f"warn={'no' if board.one_way else 'yes'}",
        "",
        "[Continents]",
        *(f"{continents[name]}={one.bonus}" for name, one in board.continents.items()),
        "",
        "[Territories]",
    ]
    for continent, members in board.continents.items():
        for name in members.territories:
            ends = [names[end] for end in board.leads_to[name]]
            fields = [names[name], *map(str, places[name]), continents[continent], *ends]
            lines.append(",".join(fields))
        lines.append("")
    warnings = listings.losses(board)
    if changed := [shown(n) for n, new in (names | continents).items() if new != shown(n)]:
        warnings.append(f"Marks that Conquest would misread were changed in {listed(changed)}.")
    if len(board.continents) > _MOST_CONTINENTS:
        warnings.append(f"Conquest opens no map of more than {_MOST_CONTINENTS} continents.")
    if busy := [shown(n) for n, ends in board.leads_to.items() if len(ends) > _MOST_NEIGHBOURS]:
        warnings.append(
            f"Conquest allows a territory {_MOST_NEIGHBOURS} neighbours, and there are more at "
            f"{listed(busy)}."
        )
    return "\r\n".join(lines), warnings


def encoded(text: str) -> bytes:
    """The game reads Windows-1252. Letters beyond that are kept rather than lost."""
    try:
        return text.encode("windows-1252")
    except UnicodeEncodeError:
        return text.encode("utf-8-sig")


def _writable(names: Iterable[str]) -> dict[str, str]:
    written = {name: one_line(re.sub(r"[,=]|^\s*[;\[]", "-", shown(name))) or "-" for name in names}
    listings.insist_on_distinct(written)
    return written
