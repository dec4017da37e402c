"""The .map files of Domination, yura.net's game."""

import itertools
import re
from collections.abc import Mapping

from nukes_lab._core.errors import InputError
from nukes_lab._core.files import file_name
from nukes_lab._core.wording import one_line, quoted
from nukes_lab._games.risk_legacy.board.geometry import pixels
from nukes_lab._games.risk_legacy.formats import listings
from nukes_lab._games.risk_legacy.formats.listings import Line, blaming, section, whole
from nukes_lab._games.risk_legacy.formats.map_file import MapFile, Reading

_COLOURS = ("yellow", "red", "blue", "orange", "green", "magenta", "cyan", "pink", "gray")
_COMMENT = re.compile(r"\s;(\s.*)?$")


def read(sections: Mapping[str, list[Line]], name: str) -> Reading:
    listing, continents, countries = listings.Listing(), dict[int, str](), dict[int, str]()
    for place, line in enumerate(section(sections, "continents"), start=1):
        with blaming(line):
            if len(fields := _fields(line)) < 2:
                raise InputError(
                    f"A continent needs its name and bonus, unlike {quoted(line.text)}."
                )
            continents[place] = listing.add_continent(*fields[:2])
    for line in section(sections, "countries"):
        with blaming(line):
            if len(fields := _fields(line)) != 5:
                raise InputError(
                    "A country is its number, name (with _ for a space), continent, x and y, "
                    f"unlike {quoted(line.text)}."
                )
            if (number := whole("A country's number", fields[0])) in countries:
                raise InputError(f"Country {number} is defined twice.")
            continent = _numbered("continent", fields[2], continents)
            countries[number] = listing.add_territory(fields[1], continent, *fields[3:])
    for line in section(sections, "borders"):
        with blaming(line):
            start, *ends = (_numbered("country", field, countries) for field in _fields(line))
            listing.leads |= {(start, end) for end in ends}
    heading = (one_line(line.text).partition(" ") for line in sections[""])
    name = next((value for key, _, value in heading if key.lower() == "name" and value), name)
    board, notices = listing.finished()
    return Reading(MapFile(board, name), tuple(notices))


def _fields(line: Line) -> list[str]:
    return _COMMENT.sub("", line.text).split()


def _numbered(what: str, text: str, known: Mapping[int, str]) -> str:
    if (number := whole(f"A {what}'s number", text)) not in known:
        raise InputError(f"There is no {what} {number}.")
    return known[number]


def write(file: MapFile) -> tuple[str, list[str]]:
    """Give the text, and warnings."""
    board, places, stem = file.board, pixels(file.board), file_name(file.name)
    # A line that began so would be a comment or a heading.
    continents = {name: re.sub(r"^[;\[]", "-", name) for name in board.continents}
    countries = [name for one in board.continents.values() for name in one.territories]
    written = {name: "-" if name == ";" else name for name in countries}
    for names in (continents, written):
        listings.insist_on_distinct(names)
    number = {name: place for place, name in enumerate(countries, start=1)}
    home = {name: place for place, name in enumerate(continents, start=1)}
    lines = [f"; {one_line(file.credit)}"] * bool(file.credit)
    lines += [f"name {one_line(file.name)}"] * bool(file.name)
    lines += ["", "[files]", f"pic {stem}.png", f"map {stem}.gif", f"crd {stem}.cards"]
    lines += ["", "[continents]"]
    for (name, one), colour in zip(board.continents.items(), itertools.cycle(_COLOURS)):
        lines.append(f"{continents[name]} {one.bonus} {colour}")
    lines += ["", "[countries]"]
    for name in countries:
        x, y = places[name]
        lines.append(f"{number[name]} {written[name]} {home[board.continent_of[name]]} {x} {y}")
    lines += ["", "[borders]"]
    lines += [" ".join(str(number[n]) for n in (one, *board.leads_to[one])) for one in countries]
    return "\r\n".join([*lines, ""]), listings.losses(board)


def encoded(text: str) -> bytes:
    """The game reads Latin-1, unless a byte order mark comes first."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
