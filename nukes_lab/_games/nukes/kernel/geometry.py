"""Tables of the 127 regions, by region number. A board is a set of them."""

import numpy as np

from nukes_lab._compiled.jit import inlined
from nukes_lab._games.nukes.board.hexes import NUMBER, REGIONS, distance, neighbours
from nukes_lab._games.nukes.kernel.regions import Regions, load, table

# The number after the last region: no set holds it, so a step off the edge needs no test.
OFF = len(REGIONS)
SLOTS = OFF + 1

STEP = np.full((SLOTS, 6), OFF, dtype=np.uint8)
STEP[:OFF] = [[NUMBER.get(beside, OFF) for beside in neighbours(region)] for region in REGIONS]

DISTANCE = np.zeros((SLOTS, SLOTS), dtype=np.uint8)
DISTANCE[:OFF, :OFF] = [[distance(a, b) for b in REGIONS] for a in REGIONS]


def _line(region: int, direction: int) -> list[int]:
    step = int(STEP[region, direction])
    return [] if step == OFF else [step, *_line(step, direction)]


_LINES = [_line(region, direction) for region in range(SLOTS) for direction in range(6)]
_BEAMS = table(_LINES)
# The direction from one region to another that lies in a straight line from it.
_HEADING = np.zeros((SLOTS, SLOTS), dtype=np.uint8)
for _index, _regions in enumerate(_LINES):
    _HEADING[_index // 6, _regions] = _index % 6

# The longest leg that airborne flies under any rules.
_FARTHEST = 5
_RINGS = table(
    np.flatnonzero(row == steps).tolist() for steps in range(1, _FARTHEST + 1) for row in DISTANCE
)
_AROUND, _TWO_AWAY = _RINGS[:SLOTS], _RINGS[SLOTS : 2 * SLOTS]
_LATER = table([NUMBER[later] for later in REGIONS if later > region] for region in REGIONS)


@inlined
def around(region: int) -> Regions:
    return load(_AROUND, region)


@inlined
def two_away(region: int) -> Regions:
    return load(_TWO_AWAY, region)


@inlined
def steps_away(region: int, steps: int) -> Regions:
    return load(_RINGS, (steps - 1) * SLOTS + region)


@inlined
def later_than(region: int) -> Regions:
    """Return the regions with a greater q, or with the same q and a greater r."""
    return load(_LATER, region)


@inlined
def heading(region: int, toward: int) -> int:
    return int(_HEADING[region, toward])


@inlined
def beam(region: int, toward: int) -> Regions:
    """Return the straight line from `region` through `toward` to the edge."""
    return load(_BEAMS, 6 * region + heading(region, toward))
