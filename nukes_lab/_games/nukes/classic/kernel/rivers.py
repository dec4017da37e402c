"""Who is whose neighbour, once channels are counted."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.classic.kernel.state import BANKS, LAND, RIVER
from nukes_lab._games.nukes.kernel.geometry import STEP, around, heading
from nukes_lab._games.nukes.kernel.regions import NOWHERE, Regions, each, has, only, where
from nukes_lab._games.nukes.kernel.tokens import State, terrain


@inlined
def opposite(direction: int) -> int:
    return direction + 3 if direction < 3 else direction - 3


@inlined
def opens(state: State, tile: int, side: int) -> bool:
    return bool(int(state.open_sides[tile]) >> side & 1)


@rule
def _ends(state: State, first: int) -> Regions:
    ends, tile = NOWHERE, first
    while True:
        for side in range(6):
            ends |= where(opens(state, tile, side), only(STEP[tile, side]))
        tile = int(state.downstream[tile])
        if tile == first:
            return ends & terrain(state, LAND)


@inlined
def across(state: State, region: int, direction: int) -> Regions:
    """Return the land in that direction: the next region, or the far ends of a channel."""
    step = int(STEP[region, direction])
    if opens(state, step, opposite(direction)):
        return _ends(state, step) & ~only(region)
    return only(step) & terrain(state, LAND)


@inlined
def far_ends(state: State, region: int) -> Regions:
    """Return the regions that channels join this one to."""
    return _far_ends(state, region) if has(terrain(state, BANKS), region) else NOWHERE


@rule
def _far_ends(state: State, region: int) -> Regions:
    ends = NOWHERE
    for tile in each(around(region) & terrain(state, RIVER)):
        ends |= across(state, region, heading(region, tile))
    return ends


@inlined
def beside(state: State, region: int) -> Regions:
    return around(region) & terrain(state, LAND) | far_ends(state, region)
