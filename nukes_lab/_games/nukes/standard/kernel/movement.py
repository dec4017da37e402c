"""Where the mover's tokens can come to, before asking whether they may stay or win there."""

from typing import NamedTuple

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.kernel.actions import NUKE
from nukes_lab._games.nukes.kernel.geometry import STEP, around, heading, steps_away, two_away
from nukes_lab._games.nukes.kernel.regions import (
    EVERYWHERE,
    NOWHERE,
    Regions,
    each,
    has,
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
    BIOHAZARD,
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
from nukes_lab._games.nukes.standard.kernel.routes import (
    NO_ROUTE,
    Boosters,
    gain,
    greatest_bonus,
    new_search,
)

TWO_STEPS = 1 << 2
_OPEN_GROUND = (FIELD, FOREST, MOUNTAIN)


class Way(NamedTuple):
    """The board as a platoon of one kind finds it once it has left its origin."""

    hubs: Regions
    # What it goes over between hubs: its biome, the stones, or the regions it may fly over.
    crosses: Regions
    enters: Regions
    # For airborne: bit n allows legs of n steps.
    lengths: int


@inlined
def _inside(way: Way, within: Regions) -> Way:
    return Way(way.hubs & within, way.crosses & within, way.enters & within, way.lengths)


@inlined
def _without_lowest(regions: Regions, waiting: Regions) -> Regions:
    """Drop the lowest of `waiting`, without the shift over two words that `only` takes."""
    return regions & (~waiting | rest(waiting))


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
def boosters(state: State, origin: int) -> Boosters:
    bases = where(state.base_bonus > 0, own(state) & at_least(state, BASE))
    cities = where(state.city_bonus > 0, open_cities(state))
    as_base, as_city = int(state.base_bonus), int(state.city_bonus)
    most = max(as_base, as_city)
    least = min(as_base, as_city) if as_base * as_city else most
    greater = bases if as_base > as_city else cities
    return Boosters((bases | cities) & ~only(origin), greater & ~only(origin), least, most - least)


@inlined
def _biome_at(state: State, origin: int) -> Regions:
    """Return all of the biome that infantry from `origin` spreads through, if it has one."""
    biome, here = NOWHERE, only(origin)
    for open_ground in _OPEN_GROUND:
        biome |= where(bool(terrain(state, open_ground) & here), terrain(state, open_ground))
    if state.fallout and bool(terrain(state, BIOHAZARD) & here):
        return terrain(state, BIOHAZARD)
    return biome


@inlined
def picks_biome(state: State, origin: int) -> bool:
    """Tell whether infantry that leaves `origin` may spread through any one open biome."""
    return state.hub_origin and has(terrain(state, CITY) | at_least(state, BASE), origin)


@inlined
def infantry_way(state: State, origin: int, biome: Regions) -> Way:
    ground = biome & ~at_least(state, 1)
    return Way(hubs(state, origin), ground, terrain(state, BOARD) & ~only(origin), 0)


@inlined
def artillery_way(state: State, kind: int, origin: int) -> Way:
    too_big = at_least(state, ARTILLERY if kind == NUKE else AIRBORNE)
    stones = own(state) | enemies(state) & ~too_big
    deep = terrain(state, WATER) & ~where(state.water_stones, own(state))
    stones &= ~(deep | terrain(state, CITY) | only(origin))
    turning = hubs(state, origin)
    return Way(turning, stones & ~turning, terrain(state, BOARD) & ~only(origin), 0)


@inlined
def airborne_way(state: State, origin: int) -> Way:
    bases = own(state) & at_least(state, BASE)
    bases &= ~where(tokens_in(state, origin) - AIRBORNE < BASE, only(origin))
    sky = terrain(state, BOARD) & ~(terrain(state, MOUNTAIN) & ~bases)
    flak = enemies(state) & ~at_least(state, AIRBORNE) & ~terrain(state, CITY)
    landings = sky
    if state.mountain_joining:
        landings |= own(state) & ~where(tokens_in(state, origin) == AIRBORNE, only(origin))
    return Way(hubs(state, origin), sky & ~flak, landings, int(state.leg_lengths[state.to_move]))


@inlined
def spread(way: Way, origin: int) -> Regions:
    """Return every region next to the infantry's origin or to one that it spreads through."""
    reach, through = around(origin), way.hubs | way.crosses
    while reach & through:
        waiting = reach & through
        through = _without_lowest(through, waiting)
        reach |= around(lowest(waiting))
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


@rule
def _other_legs(crosses: Regions, lengths: int, start: int) -> Regions:
    """Return the ends of legs of any lengths. Each step of a leg leads one further away."""
    reach, frontier, steps = NOWHERE, around(start), 1
    while True:
        reach |= where(lengths >> steps & 1 == 1, frontier)
        steps += 1
        if lengths >> steps == 0:
            return reach
        beyond = NOWHERE
        for over in each(frontier & crosses):
            beyond |= around(over)
        frontier = beyond & steps_away(start, steps)


@inlined
def legs(way: Way, start: int) -> Regions:
    if way.lengths != TWO_STEPS:
        return _other_legs(way.crosses, way.lengths, start) & way.enters
    reach = NOWHERE
    for direction in range(6):
        over = STEP[start, direction]
        reach |= where(has(way.crosses, over), around(over))
    return reach & two_away(start) & way.enters


@inlined
def artillery_reach(state: State, kind: int, origin: int, within: Regions) -> Regions:
    way = _inside(artillery_way(state, kind, origin), within)
    first = shots(way, origin) | around(origin) & way.hubs
    reach, turning = first, way.hubs
    while reach & turning:
        waiting = reach & turning
        hub, turning = lowest(waiting), _without_lowest(turning, waiting)
        reach |= shots(way, hub) | around(hub) & way.enters
    # That let it turn straight back, which adds nothing but the stones next to the origin.
    if kind == ARTILLERY:
        for stone in each(reach & ~first & around(origin) & way.crosses):
            if route_bonus(state, kind, origin, stone, 0) == NO_ROUTE:
                reach &= ~only(stone)
    return reach


@inlined
def airborne_reach(state: State, origin: int, within: Regions) -> Regions:
    way = _inside(airborne_way(state, origin), within)
    reach, slingshots = legs(way, origin), way.hubs
    while reach & slingshots:
        waiting = reach & slingshots
        slingshots = _without_lowest(slingshots, waiting)
        reach |= legs(way, lowest(waiting))
    return reach


@rule
def _reach_in(state: State, origin: int, biome: int) -> Regions:
    return spread(infantry_way(state, origin, terrain(state, biome)), origin)


@inlined
def infantry_reach(state: State, origin: int, within: Regions) -> Regions:
    if not picks_biome(state, origin):
        way = infantry_way(state, origin, _biome_at(state, origin))
        return spread(_inside(way, within), origin)
    reach = NOWHERE
    for biome in _OPEN_GROUND:
        reach |= _reach_in(state, origin, biome)
    return reach


@inlined
def _infantry_bonus(state: State, origin: int, target: int) -> int:
    if not picks_biome(state, origin):
        return gain(boosters(state, origin), infantry_reach(state, origin, EVERYWHERE))
    best = 0
    for biome in _OPEN_GROUND:
        reach = _reach_in(state, origin, biome)
        best = max(best, gain(boosters(state, origin), where(has(reach, target), reach)))
    return best


@inlined
def reach_of(state: State, kind: int, origin: int, within: Regions) -> Regions:
    """`within` is any set that holds the whole board."""
    if kind == INFANTRY:
        return infantry_reach(state, origin, within)
    if kind == AIRBORNE:
        return airborne_reach(state, origin, within)
    return artillery_reach(state, kind, origin, within)


@rule
def bonus(state: State, kind: int, origin: int, target: int, enough: int) -> int:
    """Return the bonus on coming to an enemy's region. It is exact below `enough`."""
    if enough <= 0 or not boosters(state, origin).regions:
        return 0
    if kind == INFANTRY:
        return _infantry_bonus(state, origin, target)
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
    return greatest_bonus(search, origin, target, way.hubs, boosters(state, origin), flying, enough)
