"""Who sits where, from the marks that people put beside the cities of a table or a picture."""

import re
import string
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import ORDINALS, listed, quoted
from nukes_lab._games.nukes.board.hexes import Region, clockwise, in_order, label
from nukes_lab._games.nukes.board.layout import edge_cities

# The cells of a column that hold anything, each with its region.
Marks: TypeAlias = Sequence[tuple[Region, str]]
Homes: TypeAlias = tuple[Region, ...]

OURS = "home_of_seat"
_HEADING = re.compile(r"(^|[\W_])(home|seat|player|owner|start|starting)s?($|[\W_])")
_BLANKS = {"", "-", "--", "\u2013", "\u2014", ".", "-1", "no", "n", "false", "none", "null"}
_BLANKS |= {"na", "n/a", "#n/a", "nan"}
_TICKS = {"x", "y", "yes", "true", "1", "*", "home", "\u2713", "\u2714"}
_SEAT = re.compile(r"(?:seat|player|home|[psh])?[\s#_-]*(\d{1,2}|[a-h])(?:st|nd|rd|th)?")


def homes_in(
    columns: Mapping[str, Marks], tiles: Mapping[Region, str], only_ours: bool
) -> tuple[Homes | None, tuple[str, ...]]:
    """Give the homes by seat, or None if no column names them, and notices on the reading."""
    if _said(columns.get(OURS, [])) or only_ours:
        return seated(columns.get(OURS, []), tiles, f"column {OURS}")
    numbered: dict[str, tuple[Homes, tuple[str, ...]]] = {}
    ticked: list[Homes] = []
    unread: list[str] = []
    for heading in filter(_HEADING.search, columns):
        if not (marks := _said(columns[heading])):
            continue
        what, regions = f"column {quoted(heading)}", in_order({region for region, _ in marks})
        # An owner or a start may be many things, so these must bear the heading out.
        if not re.search("home|seat", heading) and set(regions) != set(edge_cities(tiles)):
            unread.append(f"The {what} does not seem to name the homes")
        elif len(regions) == 1:
            unread.append(f"The {what} marks one region only")
        elif {mark for _, mark in marks} <= _TICKS:
            ticked.append(tuple(clockwise(regions, regions[0])))
        else:
            try:
                numbered[heading] = seated(marks, tiles, what)
            except InputError as error:
                unread.append(str(error).removesuffix("."))
    if len({homes for homes, _ in numbered.values()}) > 1:
        raise InputError(
            f"The columns {listed(map(quoted, numbered))} seat the players differently: keep one."
        )
    if numbered:
        return next(iter(numbered.values()))
    if ticked:
        return ticked[0], ()
    if guessed := _under_any_heading(columns, tiles):
        return guessed
    instead = "the seats go clockwise round the cities on the outer ring"
    return None, tuple(f"{cause}, so {instead}." for cause in unread[:1])


def seated(marks: Marks, tiles: Mapping[Region, str], what: str) -> tuple[Homes, tuple[str, ...]]:
    """Put marked regions in the order of their seats, which count from 0, from 1 or from A."""
    homes: dict[int, Region] = {}
    for region, mark in _said(marks):
        if (seat := _seat(mark)) is None:
            raise InputError(f"The {what} holds {quoted(mark)} at {label(region)}, not a seat.")
        if homes.setdefault(seat, region) != region:
            raise InputError(
                f"The {what} gives {quoted(mark)} both {label(homes[seat])} and {label(region)}."
            )
    first = int(0 not in homes and len(homes) > 1)
    if sorted(homes) != list(range(first, first + len(homes))):
        raise InputError(
            f"The {what} must count from 0 or from 1 without a gap, "
            f"not hold {listed(sorted(homes))}."
        )
    ordered = tuple(homes[seat] for seat in sorted(homes))
    # The 0 may have been left out, and not the count begun at 1.
    if first and (spare := [city for city in edge_cities(tiles) if city not in ordered]):
        return ordered, (
            f"The {what} was read as counting seats from 1, "
            f"so the city at {label(spare[0])} is nobody's home.",
        )
    return ordered, ()


def _said(marks: Marks) -> Marks:
    """Leave out the marks that stand for "no home", as 0 does where it fills the column."""
    plain = dict.fromkeys((region, mark.strip().lower()) for region, mark in marks)
    zeros = sum(mark == "0" for _, mark in plain)
    blanks = _BLANKS | {"0"} if zeros > len(ORDINALS) else _BLANKS
    return [(region, mark) for region, mark in plain if mark not in blanks]


def _seat(mark: str) -> int | None:
    if mark in ORDINALS:
        return ORDINALS.index(mark)
    if (found := _SEAT.fullmatch(mark)) is None:
        return None
    return int(found[1]) if found[1].isdigit() else string.ascii_lowercase.index(found[1])


def _under_any_heading(
    columns: Mapping[str, Marks], tiles: Mapping[Region, str]
) -> tuple[Homes, tuple[str, ...]] | None:
    """Take a column for the seats if it numbers the cities on the outer ring, and nothing else."""
    cities = edge_cities(tiles)
    for heading, cells in columns.items():
        marks = _said(cells)
        if len(cities) > 1 and {region for region, _ in marks} == set(cities):
            try:
                homes, _ = seated(marks, tiles, heading)
            except InputError:
                continue
            notice = f"The column {quoted(heading)} numbers the homes, so it was read as the seats."
            return homes, (notice,) * (homes != cities)
    return None
