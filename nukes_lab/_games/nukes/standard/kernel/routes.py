"""The route over hubs that gathers the greatest bonus.

This is a longest path, for which no method is quick on every graph. Routes are tried lowest hub
first, and a branch is left out only if it cannot beat the best so far, so the bounds change the
time and never the answer.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._games.nukes.kernel.geometry import SLOTS, beam
from nukes_lab._games.nukes.kernel.regions import (
    NOWHERE,
    Regions,
    each,
    has,
    load,
    lowest,
    only,
    rest,
    size,
    store,
    where,
)

Search: TypeAlias = Any

NO_ROUTE = -1
# The tighter bounds cost more than they save on a search that takes fewer steps than this.
_QUICK_STEPS = 24

_SETS = (np.uint64, (SLOTS, 2))
new_search = on_stack(
    np.dtype(
        [
            # By region: where one hop from it leads. Between hubs, a hop goes both ways.
            ("hops", *_SETS),
            # The rest go by depth.
            ("route", np.int64, (SLOTS,)),
            ("untried", *_SETS),
            # Hubs that were tried since the last booster. A detour to one gains nothing.
            ("tried", *_SETS),
        ]
    )
)
_new_walk = on_stack(
    np.dtype([("path", np.int64, (SLOTS,)), ("subtree", *_SETS), ("touched", *_SETS)])
)


class Boosters(NamedTuple):
    """Each of `regions` adds `least` to a bonus, and each of `greater` adds `extra` besides."""

    regions: Regions
    greater: Regions
    least: int
    extra: int


@inlined
def gain(boosters: Boosters, crossed: Regions) -> int:
    """Add up the bonus of the boosters among these regions."""
    total = boosters.least * size(crossed & boosters.regions)
    return total + boosters.extra * size(crossed & boosters.greater) if boosters.extra else total


@inlined
def greatest_bonus(
    search: Search,
    origin: int,
    target: int,
    hubs: Regions,
    boosters: Boosters,
    may_turn_back: bool,
    enough: int,
) -> int:
    """Give the bonus of the first route that has `enough`, or else of the best, or NO_ROUTE.

    `search.hops` must be filled in for the origin and the hubs.
    """
    best = 0 if has(load(search.hops, origin), target) else NO_ROUTE
    depth, steps, unused = 0, 0, hubs
    search.route[0] = origin
    store(search.untried, 0, load(search.hops, origin) & unused)
    store(search.tried, 0, NOWHERE)
    while depth >= 0 and best < enough:
        untried = load(search.untried, depth)
        if not untried:
            unused |= only(search.route[depth]) & hubs
            depth -= 1
            continue
        store(search.untried, depth, rest(untried))
        hub, tried = lowest(untried), load(search.tried, depth)
        unused &= ~only(hub)
        behind = NOWHERE if may_turn_back else beam(hub, search.route[depth])
        onward, gathered = load(search.hops, hub) & ~behind, gain(boosters, ~unused)
        # A detour does gain where it brings a target that lay behind into features.
        store(search.tried, depth, tried | where(not has(behind, target), only(hub)))
        if has(onward, target):
            best = max(best, gathered)
        ahead = _still_ahead(search, onward, unused)
        ahead = where(has(ahead, target), ahead & unused)
        ahead = where(gathered + gain(boosters, ahead) > best, ahead)
        steps += 1
        if steps > _QUICK_STEPS and ahead:
            ahead = _on_some_route(search, hub, target, ahead)
            missed = _crowded_out(search, hub, target, ahead, boosters.regions)
            most = gain(boosters, ahead) - boosters.least * missed
            ahead = where(gathered + most > best, ahead)
        depth, tried = depth + 1, where(not has(boosters.regions, hub), tried)
        search.route[depth] = hub
        store(search.tried, depth, tried)
        store(search.untried, depth, onward & ahead & ~tried)
    return best


@inlined
def _still_ahead(search: Search, reach: Regions, unused: Regions) -> Regions:
    while reach & unused:
        hub = lowest(reach & unused)
        unused &= ~only(hub)
        reach |= load(search.hops, hub)
    return reach


@rule
def _on_some_route(search: Search, start: int, target: int, hubs: Regions) -> Regions:
    """Leave out the dead ends, which a route could enter and leave only through one hub.

    What stays is the biconnected component of an added edge from `start` to `target`.
    """
    walk, last = _new_walk(), NOWHERE
    for hub in each(hubs):
        last |= where(has(load(search.hops, hub), target), only(hub))
    store(search.hops, target, last)
    depth, ancestors, walk.path[0] = 0, only(start), target
    store(walk.subtree, 0, NOWHERE)
    store(walk.touched, 0, NOWHERE)
    while True:
        region = walk.path[depth]
        if load(search.hops, region) & hubs:
            child = lowest(load(search.hops, region) & hubs)
            depth, ancestors, hubs = depth + 1, ancestors | only(region), hubs & ~only(child)
            walk.path[depth] = child
            store(walk.subtree, depth, only(child))
            store(walk.touched, depth, load(search.hops, child))
        elif depth == 0:
            return load(walk.subtree, 0)
        else:
            subtree, touched = load(walk.subtree, depth), load(walk.touched, depth)
            depth -= 1
            ancestors &= ~only(walk.path[depth])
            if touched & ancestors:
                store(walk.subtree, depth, load(walk.subtree, depth) | subtree)
                store(walk.touched, depth, load(walk.touched, depth) | touched)


@rule
def _crowded_out(search: Search, start: int, target: int, hubs: Regions, boosters: Regions) -> int:
    """Count boosters that a route must miss, of those with only one way in and one way out.

    To gather one it takes both, and it takes two hops at a hub and one at either end.
    """
    ends = only(start) | only(target)
    narrow, missed = NOWHERE, 0
    for booster in each(hubs & boosters):
        narrow |= where(size(load(search.hops, booster) & (hubs | ends)) <= 2, only(booster))
    for region in each(hubs | ends):
        rivals = load(search.hops, region) & narrow
        surplus = size(rivals) - (1 if has(ends, region) else 2)
        if surplus > 0:
            narrow, missed = narrow & ~rivals, missed + surplus
    return missed
