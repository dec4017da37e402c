"""Where tokens can come to from any of some origins, before asking whether they may stay there."""

from typing import Any

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._games.nukes.classic.kernel.rivers import across, far_ends, opens, opposite
from nukes_lab._games.nukes.classic.kernel.state import LAND, RIVER, exactly
from nukes_lab._games.nukes.kernel.geometry import SLOTS, STEP, around, heading, two_away
from nukes_lab._games.nukes.kernel.regions import (
    NOWHERE,
    Regions,
    each,
    has,
    load,
    lowest,
    only,
    rest,
    store,
    where,
)
from nukes_lab._games.nukes.kernel.tokens import (
    AIRBORNE,
    ARTILLERY,
    BASE,
    CITY,
    FIELD,
    FOREST,
    INFANTRY,
    MOUNTAIN,
    State,
    at_least,
    held,
    terrain,
)

# By direction, the regions that artillery has left that way; and those that it has yet to.
_new_runs = on_stack(np.dtype([("left", np.uint64, (6, 2)), ("waiting", np.int16, (6 * SLOTS,))]))


@rule
def spread(state: State, seat: int, origins: Regions) -> Regions:
    """Return every region next to the infantry's origin or to one that it spreads through."""
    empty, cities = ~at_least(state, 1), terrain(state, CITY)
    bridges = cities & empty | held(state, seat) & at_least(state, AIRBORNE)
    fields, forests = terrain(state, FIELD), terrain(state, FOREST)
    mountains, afresh = terrain(state, MOUNTAIN), bridges | cities
    unvisited = (bridges | empty & (fields | forests | mountains)) & ~origins
    reach, waiting = NOWHERE, origins
    while waiting:
        region = lowest(waiting)
        onward = (
            bridges | where(has(afresh, region), unvisited) | where(has(fields, region), fields)
        )
        onward |= where(has(forests, region), forests) | where(has(mountains, region), mountains)
        ends = far_ends(state, region)
        fresh = (around(region) & onward | ends) & unvisited
        reach |= around(region) | ends
        waiting, unvisited = rest(waiting) | fresh, unvisited & ~fresh
    return reach & terrain(state, LAND)


@inlined
def _leave(runs: Any, waiting: int, region: int, direction: int) -> int:
    left = load(runs.left, direction)
    store(runs.left, direction, left | only(region))
    if has(left, region):
        return waiting
    runs.waiting[waiting] = region << 3 | direction
    return waiting + 1


@inlined
def _cross(runs: Any, waiting: int, stone: int, direction: int, pivots: Regions) -> int:
    if not has(pivots, stone):
        return _leave(runs, waiting, stone, direction)
    for turn in range(6):
        if turn != opposite(direction):
            waiting = _leave(runs, waiting, stone, turn)
    return waiting


@rule
def _cross_channel(
    state: State, runs: Any, waiting: int, first: int, ends: Regions, pivots: Regions
) -> int:
    """The run turns with the channel, and so goes on away from the river tile that it leaves."""
    tile = first
    while ends:
        for side in range(6):
            if opens(state, tile, side) and has(ends, STEP[tile, side]):
                waiting = _cross(runs, waiting, int(STEP[tile, side]), side, pivots)
        tile = int(state.downstream[tile])
        if tile == first:
            break
    return waiting


@rule
def shots(state: State, origins: Regions, barred: Regions) -> Regions:
    """Return what artillery or a general comes to across a region, never entering `barred`."""
    occupied = at_least(state, 1) & ~barred
    stones = occupied | terrain(state, CITY) & ~barred
    pivots = at_least(state, AIRBORNE) | terrain(state, CITY)
    runs, waiting, reach = _new_runs(), 0, NOWHERE
    for direction in range(6):
        store(runs.left, direction, NOWHERE)
    for origin in each(origins):
        for stone in each(around(origin) & stones):
            waiting = _cross(runs, waiting, stone, heading(origin, stone), pivots)
        for tile in each(around(origin) & terrain(state, RIVER)):
            ends = across(state, origin, heading(origin, tile)) & occupied
            waiting = _cross_channel(state, runs, waiting, tile, ends, pivots)
    while waiting:
        waiting -= 1
        region, direction = int(runs.waiting[waiting]) >> 3, int(runs.waiting[waiting]) & 7
        step = int(STEP[region, direction])
        reach |= only(step)
        if has(stones, step):
            waiting = _cross(runs, waiting, step, direction, pivots)
        elif has(terrain(state, RIVER), step):
            ends = across(state, region, direction) & occupied
            reach |= ends
            waiting = _cross_channel(state, runs, waiting, step, ends, pivots)
    return reach & terrain(state, LAND) & ~barred


@rule
def flights(state: State, seat: int, origins: Regions) -> Regions:
    """Return where airborne lands after one leg, or after slingshots."""
    lowland, foes = ~terrain(state, MOUNTAIN), ~held(state, seat)
    flak = foes & (exactly(state, ARTILLERY) | at_least(state, BASE))
    sky = (terrain(state, LAND) | terrain(state, RIVER)) & lowland & ~flak
    slingshots = held(state, seat) & at_least(state, AIRBORNE) & lowland & ~origins
    reach, waiting = NOWHERE, origins
    while waiting:
        start, legs = lowest(waiting), NOWHERE
        for direction in range(6):
            over = STEP[start, direction]
            legs |= where(has(sky, over), around(over))
        reach |= legs & two_away(start)
        waiting, slingshots = rest(waiting) | reach & slingshots, slingshots & ~reach
    return reach & terrain(state, LAND) & lowland


@inlined
def reach_of(state: State, kind: int, origin: int) -> Regions:
    if kind == INFANTRY:
        return spread(state, state.mover, only(origin)) & ~only(origin)
    if kind == AIRBORNE:
        return flights(state, state.mover, only(origin)) & ~only(origin)
    if not around(origin) & (at_least(state, 1) | terrain(state, CITY) | terrain(state, RIVER)):
        return NOWHERE
    return shots(state, only(origin), only(origin))
