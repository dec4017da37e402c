"""Pointy-top hexes at axial q,r, and the publisher's ids for them."""

import math
import re
from collections.abc import Iterable
from numbers import Integral
from typing import TypeAlias

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import listed, quoted

Region: TypeAlias = tuple[int, int]
RegionLike: TypeAlias = Region | str

CENTRE: Region = (0, 0)
MAX_RINGS = 6
# Clockwise as drawn, from east.
DIRECTIONS: tuple[Region, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def distance(a: Region, b: Region = CENTRE) -> int:
    q, r = a[0] - b[0], a[1] - b[1]
    return max(abs(q), abs(r), abs(q + r))


def neighbours(region: Region) -> list[Region]:
    return [(region[0] + q, region[1] + r) for q, r in DIRECTIONS]


def position(region: Region) -> tuple[float, float]:
    """Where the middle of a hex of side 1 is drawn, with y growing downward."""
    return math.sqrt(3) * (region[0] + region[1] / 2), 1.5 * region[1]


def turned(region: Region, sixths: int) -> Region:
    """The region after that many sixths of a clockwise turn about the centre."""
    q, r = region
    for _ in range(sixths % 6):
        q, r = -r, q + r
    return q, r


def clockwise(regions: Iterable[Region], start: Region) -> list[Region]:
    def angle(region: Region) -> float:
        x, y = position(region)
        return math.atan2(y, x)

    return sorted(regions, key=lambda region: (angle(region) - angle(start)) % math.tau)


def ring(n: int) -> list[Region]:
    """The regions n steps from the centre, in the order of their ids."""
    if n == 0:
        return [CENTRE]
    from_corner = [turned((step - n, n), -side) for side in range(6) for step in range(n)]
    start = from_corner.index((-(n // 2), n))
    return from_corner[start:] + from_corner[:start]


def disc(rings: int) -> list[Region]:
    return [region for n in range(rings + 1) for region in ring(n)]


REGIONS = tuple(disc(MAX_RINGS))
NUMBER = {region: number for number, region in enumerate(REGIONS)}
_IDS = {CENTRE: "R0"} | {
    region: f"R{n}D{place}"
    for n in range(1, MAX_RINGS + 1)
    for place, region in enumerate(ring(n), start=1)
}
_BY_ID = {name: region for region, name in _IDS.items()}

MINUS_SIGNS = str.maketrans(dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014", "-"))
_PAIR = re.compile(r"\(?\s*([-+]?\d{1,9})\s*,\s*([-+]?\d{1,9})\s*\)?")


def region_id(region: RegionLike) -> str:
    """The publisher's id of a region, such as 'R3D5' for 3,0."""
    return _IDS[as_region(region)]


def coordinates(region: Region) -> str:
    return f"{region[0]},{region[1]}"


def label(region: Region) -> str:
    return f"{_IDS[region]} ({coordinates(region)})"


def labels(regions: Iterable[Region], most: int = 6) -> str:
    names = [label(region) for region in in_order(regions)]
    return listed(names if len(names) <= most else [*names[:most], f"{len(names) - most} more"])


def in_order(regions: Iterable[Region]) -> list[Region]:
    return sorted(regions, key=NUMBER.__getitem__)


def as_region(value: object) -> Region:
    """Read (q, r), 'q,r' or an id such as 'R3D5'."""
    region: Region | None = None
    if isinstance(value, str):
        text = value.translate(MINUS_SIGNS).strip().upper()
        pair = _PAIR.fullmatch(text)
        region = (int(pair[1]), int(pair[2])) if pair else _BY_ID.get(text)
    elif (
        isinstance(value, tuple | list)
        and len(value) == 2
        and all(isinstance(part, Integral) and not isinstance(part, bool) for part in value)
    ):
        region = (int(value[0]), int(value[1]))
    if region is None:
        raise InputError(f"{quoted(value)} is not a region: write it as 3,0 or as R3D5.")
    if region not in NUMBER:
        raise InputError(
            f"Region {coordinates(region)} is {distance(region)} steps from the centre, "
            f"and a board reaches {MAX_RINGS} at most."
        )
    return region
