"""Where the mover's tokens can come to, before asking whether they may stay or win there."""

from typing import NamedTuple

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.kernel.actions import NUKE
from nukes_lab._games.nukes.kernel.geometry import STEP, around, heading, two_away
from nukes_lab._games.nukes.kernel.regions import (
    NOWHERE,
    Regions,
    each,
    has,
    lowest,
    only,
    size,
    store,
    where,
)
from nukes_lab._games.nukes.kernel.tokens import (
    AIRBORNE,
    ARTILLERY,
    BASE,
    BOARD,
    CITY,
    FIELD,
    FOREST,
    INFANTRY,
    MOUNTAIN,
    WATER,
    State,
    at_least,
    enemies,
    own,
    terrain,
    tokens_in,
)
from nukes_lab._games.nukes.standard.kernel.routes import NO_ROUTE, most_boosters, new_search


class Way(NamedTuple):
    """The board as a platoon of one kind finds it once it has left its origin."""

    hubs: Regions
    # What it goes over between hubs: its biome, the stones, or the regions it may fly over.
    crosses: Regions
    enters: Regions


@inlined
def open_cities(state: State) -> Regions:
    cities = terrain(state, CITY) & ~enemies(state)
    if state.empty_city_owner:
        cities &= own(state) | only(state.home[state.to_move])
    return cities


@inlined
def hubs(state: State, origin: int) -> Regions:
    return (own(state) & at_least(state, AIRBORNE) | open_cities(state)) & ~only(origin)


@inlined
def boosters(state: State, origin: int) -> Regions:
    return (own(state) & at_least(state, BASE) | open_cities(state)) & ~only(origin)


@inlined
def infantry_way(state: State, origin: int) -> Way:
    biome = NOWHERE
    for open_ground in (FIELD, FOREST, MOUNTAIN):
        biome |= where(has(terrain(state, open_ground), origin), terrain(state, open_ground))
    ground = biome & ~at_least(state, 1)
    return Way(hubs(state, origin), ground, terrain(state, BOARD) & ~only(origin))


@inlined
def artillery_way(state: State, kind: int, origin: int) -> Way:
    too_big = at_least(state, ARTILLERY if kind == NUKE else AIRBORNE)
    stones = own(state) | enemies(state) & ~too_big
    stones &= ~(terrain(state, WATER) | terrain(state, CITY) | only(origin))
    turning = hubs(state, origin)
    return Way(turning, stones & ~turning, terrain(state, BOARD) & ~only(origin))


@inlined
def airborne_way(state: State, origin: int) -> Way:
    bases = own(state) & at_least(state, BASE)
    bases &= ~where(tokens_in(state, origin) - AIRBORNE < BASE, only(origin))
    sky = terrain(state, BOARD) & ~(terrain(state, MOUNTAIN) & ~bases)
    flak = enemies(state) & ~at_least(state, AIRBORNE) & ~terrain(state, CITY)
    return Way(hubs(state, origin), sky & ~flak, sky)


@inlined
def spread(way: Way, origin: int) -> Regions:
    """Return every region next to the infantry's origin or to one that it spreads through."""
    reach, through = around(origin), way.hubs | way.crosses
    while reach & through:
        region = lowest(reach & through)
        through &= ~only(region)
        reach |= around(region)
    return reach & way.enters


@inlined
def shots(way: Way, start: int) -> Regions:
    """Return what lies beyond the stones next to `start`, along each unbroken run."""
    reach = NOWHERE
    for stone in each(around(start) & way.crosses):
        direction, region = heading(start, stone), stone
        while has(way.crosses, region):
            region = int(STEP[region, direction])
            reach |= only(region)
    return reach & way.enters


@inlined
def legs(way: Way, start: int) -> Regions:
    reach = NOWHERE
    for direction in range(6):
        over = STEP[start, direction]
        reach |= where(has(way.crosses, over), around(over))
    return reach & two_away(start) & way.enters


@inlined
def artillery_reach(state: State, kind: int, origin: int) -> Regions:
    way = artillery_way(state, kind, origin)
    first = shots(way, origin) | around(origin) & way.hubs
    reach, turning = first, way.hubs
    while reach & turning:
        hub = lowest(reach & turning)
        turning &= ~only(hub)
        reach |= shots(way, hub) | around(hub) & way.enters
    # That let it turn straight back, which adds nothing but the stones next to the origin.
    if kind == ARTILLERY:
        for stone in each(reach & ~first & around(origin) & way.crosses):
            if route_bonus(state, kind, origin, stone, 0) == NO_ROUTE:
                reach &= ~only(stone)
    return reach


@inlined
def airborne_reach(state: State, origin: int) -> Regions:
    way = airborne_way(state, origin)
    reach, slingshots = legs(way, origin), way.hubs
    while reach & slingshots:
        hub = lowest(reach & slingshots)
        slingshots &= ~only(hub)
        reach |= legs(way, hub)
    return reach


@inlined
def reach_of(state: State, kind: int, origin: int) -> Regions:
    if kind == INFANTRY:
        return spread(infantry_way(state, origin), origin)
    if kind == AIRBORNE:
        return airborne_reach(state, origin)
    return artillery_reach(state, kind, origin)


@rule
def bonus(state: State, kind: int, origin: int, target: int, enough: int) -> int:
    """Return the bonus on coming to an enemy's region. It is exact below `enough`."""
    if enough <= 0 or not boosters(state, origin):
        return 0
    if kind == INFANTRY:
        return size(spread(infantry_way(state, origin), origin) & boosters(state, origin))
    return route_bonus(state, kind, origin, target, enough)


@rule
def route_bonus(state: State, kind: int, origin: int, target: int, enough: int) -> int:
    """Return the most boosters, up to `enough`, on a route with no hub twice, or NO_ROUTE."""
    search, flying = new_search(), kind == AIRBORNE
    if flying:
        way = airborne_way(state, origin)
        store(search.hops, origin, legs(way, origin))
    else:
        way = artillery_way(state, kind, origin)
        store(search.hops, origin, shots(way, origin) | around(origin) & way.hubs)
    for hub in each(way.hubs):
        hops = legs(way, hub) if flying else shots(way, hub) | around(hub) & way.enters
        store(search.hops, hub, hops)
    return most_boosters(search, origin, target, way.hubs, boosters(state, origin), flying, enough)
