"""The features of a position. Each side has its own, so that one net serves any number of seats.

Only the last block names a region, so nets carry over to new boards.
"""

from typing import Any

import numpy as np

from nukes_lab._compiled.geometry import DISTANCE, OFF, SLOTS, around
from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._compiled.regions import NOWHERE, Regions, each, has, load, only, size, store, where
from nukes_lab._games.classic.kernel.ending import receivers
from nukes_lab._games.classic.kernel.outlook import (
    FAR,
    aim,
    best_blast,
    clock,
    easy_prey,
    landings,
    occupies,
    outlook_of,
    weak_spots,
)
from nukes_lab._games.classic.kernel.score import ripe_cities
from nukes_lab._games.classic.kernel.state import MOVING, platoons, prizes_of
from nukes_lab._games.kernel.actions import END
from nukes_lab._games.kernel.scores import steps_to
from nukes_lab._games.kernel.seats import hostages_held
from nukes_lab._games.kernel.tokens import (
    AIRBORNE,
    ARTILLERY,
    BASE,
    BOARD,
    CITY,
    FOREST,
    MOST_SEATS,
    State,
    at_least,
    enemies,
    held,
    own,
    terrain,
    tokens_in,
)
from nukes_lab._games.kernel.views import Blocks, Reading, View, note, start_view, view_fields

# Rises whenever a feature changes its number or its meaning, which stored nets depend on.
FEATURES_VERSION = 1

VIEW = np.dtype(
    # Where the features of each side start, and the last side's stop.
    [*view_fields(MOST_SEATS, 560), ("starts", np.int16, (MOST_SEATS + 1,))],
    align=True,
)

# By side: where its platoons could end, what they capture unaided, and where its generals could.
_LANDINGS, _PREY, _GENERALS = range(3)
_new_prospects = on_stack(
    np.dtype(
        [
            ("sets", np.uint64, (3 * MOST_SEATS, 2)),
            ("spots", np.uint64, (SLOTS, 2)),
            ("clock", np.int64, (MOST_SEATS,)),
            ("wins", np.uint8, (MOST_SEATS,)),
            ("receives", np.uint8, (MOST_SEATS,)),
        ]
    )
)

_block, _LEAD = Blocks(), 12
# "When" is 0 for the mover before its return, 1 after it, 2 for the next side and 3 for a later.
_TURN = _block(MOST_SEATS, 2, MOST_SEATS - 1)  # side, return made, sides
_SETTING = _block(4, 2, 2)  # size of the board, blasts take homes, exploration
_FORBIDDEN = _block(8)
_HOSTAGES = _block(41)
_CLOCK = _block(2, 5, 2 * _LEAD + 1)  # against the best rival or the worst, stage, lead
_DUEL = _block(2 * _LEAD + 1)  # lead over the best rival in hostages of each other
_RETURNS = _block(4, 2, 2, 3)  # when, it receives, a rival receives, hostages
_NUKES = _block(4, 3, 4)  # nukes, bases, nukes short of exploration
_TOKENS = _block(40)
_REGIONS = _block(20)
_HOME = _block(4, 2, 10, 4)  # when, a rival on it, tokens, own regions around it
_HOME_REACHED = _block(4, 3, 5, 4)  # when, by nobody, a later side or the mover, garrison, generals
_AIM = _block(4, FAR + 1, 2)  # when, miss, has a nuke
_WINS = _block(4, 2, 2, 3)  # when, it could win, the mover could, other sides that could
_PREY_TAKEN = _block(4, 3, 4, 3)  # when, most captured, most blind-sided, victims
_BLAST = _block(4, 10)
_MOBILITY = _block(12, 2)  # landings, enters a rival's home
_STACK = _block(7, 9, 4, 3)  # biome or ripe city, tokens, own regions beside it, rivals' beside it
_PLACE = _block(5, 7, 9)  # kind, steps from home, steps to a rival's home
_BATTERY = _block(5, 4, 6)  # kind, pivots beside it, steps to a rival's home
_SIEGE = _block(4, 3)  # when, tokens on a rival's home
_THREATENED = _block(4, 2, 3, 3)  # when, by the mover, tokens, and: supported, unaided, blind-side
GENERAL_FEATURES = _block.total
_REGION = _block(MOST_SEATS, OFF, 4)  # seat, region, kind: for one board only
ALL_FEATURES = _block.total


@inlined
def reading(view: View, side: int) -> Reading:
    """A layer for each side, from a part for two sides or one for more."""
    start, stop = int(view.starts[side]), int(view.starts[side + 1])
    return Reading(int(view.sides > 2), min(side, 2), side, start, stop)


@inlined
def _survey_side(state: State, view: View, side: int, prospects: Any) -> None:
    seat = view.seat[side]
    outlook, mine = outlook_of(state, seat), held(state, seat)
    store(prospects.sets, 3 * side + _LANDINGS, landings(outlook))
    store(prospects.sets, 3 * side + _PREY, easy_prey(state, outlook) & ~mine)
    store(prospects.sets, 3 * side + _GENERALS, outlook.generals)
    prospects.wins[side] = aim(state, seat, outlook.generals) == 0 or occupies(state, seat, outlook)
    prospects.clock[side], prospects.receives[side] = (
        clock(state, seat),
        bool(receivers(state, seat)),
    )


@inlined
def _of_others(view: View, side: int, prospects: Any, row: int) -> Regions:
    regions = NOWHERE
    for other in range(view.sides):
        regions |= where(other != side, load(prospects.sets, 3 * other + row))
    return regions


@inlined
def _describe_clock(state: State, view: View, side: int, when: int, prospects: Any) -> None:
    seat, best, worst, due = view.seat[side], -1, -1, False
    for other in range(view.sides):
        if other != side:
            due |= prospects.receives[other] != 0
            best = other if best < 0 or prospects.clock[other] > prospects.clock[best] else best
            worst = other if worst < 0 or prospects.clock[other] < prospects.clock[worst] else worst
    hostages = hostages_held(state, seat)
    stage = int(hostages > 1) + int(hostages > 4) + int(hostages > 9) + int(hostages > 17)
    note(view, _HOSTAGES, hostages, 0, 0, 0)
    note(view, _RETURNS, when, int(prospects.receives[side]), int(due), hostages)
    for against in range(1 + int(view.sides > 2)):
        lead = (prospects.clock[side] - prospects.clock[worst if against else best]) // state.seats
        note(view, _CLOCK, against, stage, max(0, lead + _LEAD), 0)
    if view.sides > 2:
        lead = int(state.hostages[seat, view.seat[best]]) - int(
            state.hostages[view.seat[best], seat]
        )
        note(view, _DUEL, max(0, lead + _LEAD), 0, 0, 0)


@inlined
def _describe_home(state: State, view: View, side: int, when: int, prospects: Any) -> None:
    seat = view.seat[side]
    home, mine = int(state.home[seat]), held(state, seat)
    if home == OFF:
        return
    tokens, lost = tokens_in(state, home), has(at_least(state, 1) & ~mine, home)
    note(view, _HOME, when, int(lost), tokens, size(around(home) & mine))
    reached = int(has(_of_others(view, side, prospects, _LANDINGS), home))
    reached += int(side > 0 and has(load(prospects.sets, _LANDINGS), home))
    generals = _of_others(view, side, prospects, _GENERALS)
    nearest = max(0, steps_to(home, generals) - 1) if generals else FAR
    note(view, _HOME_REACHED, when, reached, 0 if lost else tokens, nearest)


@inlined
def _describe_attacks(state: State, view: View, side: int, when: int, prospects: Any) -> None:
    seat, winners = view.seat[side], 0
    mine, generals = held(state, seat), load(prospects.sets, 3 * side + _GENERALS)
    reach, prey = load(prospects.sets, 3 * side + _LANDINGS), load(prospects.sets, 3 * side + _PREY)
    for other in range(1, view.sides):
        winners += int(other != side and prospects.wins[other] != 0)
    note(
        view,
        _WINS,
        when,
        int(prospects.wins[side]),
        int(side > 0 and prospects.wins[0] != 0),
        winners,
    )
    note(view, _AIM, when, aim(state, seat, generals), state.isotopes[seat], 0)
    note(view, _BLAST, when, best_blast(state, seat, generals), 0, 0)
    open_homes = prizes_of(state, seat) & (prey | mine | ~at_least(state, 1))
    note(view, _MOBILITY, size(reach) // 5, int(bool(reach & open_homes)), 0, 0)
    flanking, flanked, victims = reach & (mine | ~at_least(state, 1)), 0, prey
    for victim in each(load(prospects.spots, OFF) & ~mine):
        if load(prospects.spots, victim) & flanking:
            flanked, victims = max(flanked, tokens_in(state, victim)), victims | only(victim)
    captured = int(bool(prey)) + int(bool(prey & at_least(state, ARTILLERY)))
    note(view, _PREY_TAKEN, when, captured, flanked, size(victims))


@inlined
def _describe_stacks(state: State, view: View, side: int, when: int, local: bool) -> None:
    seat, total = view.seat[side], 0
    mine, prizes = held(state, seat), prizes_of(state, seat)
    pivots = terrain(state, CITY) | at_least(state, AIRBORNE)
    for region in each(mine):
        tokens, steps = tokens_in(state, region), steps_to(region, prizes)
        ground, kind = int(has(ripe_cities(state), region)), tokens - 1
        total += tokens
        for row in range(FOREST, CITY + 1):
            ground += row * has(terrain(state, row), region)
        foes = size(around(region) & at_least(state, 1) & ~mine)
        note(view, _STACK, ground, kind, size(around(region) & mine), foes)
        note(view, _PLACE, kind, DISTANCE[state.home[seat], region], steps, 0)
        if tokens >= AIRBORNE:
            note(view, _BATTERY, tokens - AIRBORNE, size(around(region) & pivots), steps, 0)
        if has(prizes, region):
            note(view, _SIEGE, when, kind, 0, 0)
        if local:
            note(view, _REGION, seat, region, kind, 0)
    short = int(state.cities) // 2 - int(state.isotopes[seat]) if state.exploration else 3
    note(view, _NUKES, state.isotopes[seat], size(mine & at_least(state, BASE)), max(0, short), 0)
    note(view, _TOKENS, total, 0, 0, 0)
    note(view, _REGIONS, size(mine), 0, 0, 0)


@inlined
def _describe_dangers(state: State, view: View, side: int, when: int, prospects: Any) -> None:
    """For the mover, from any other side. For the rest, from the mover alone."""
    mine = held(state, view.seat[side])
    reach = load(prospects.sets, _LANDINGS) if side else _of_others(view, 0, prospects, _LANDINGS)
    prey = load(prospects.sets, _PREY) if side else _of_others(view, 0, prospects, _PREY)
    flanking, foes = reach & (~at_least(state, 1) | where(side > 0, own(state))), enemies(state)
    for region in each(mine & platoons(state)):
        kind = tokens_in(state, region) - 1
        if has(prey, region):
            note(view, _THREATENED, when, int(side > 0), kind, 1)
        elif has(reach, region) and around(region) & (own(state) if side else foes):
            note(view, _THREATENED, when, int(side > 0), kind, 0)
        if load(prospects.spots, region) & flanking:
            note(view, _THREATENED, when, int(side > 0), kind, 2)


@rule
def describe(state: State, local: bool, view: View) -> None:
    start_view(state, view)
    prospects, returned, flanked = _new_prospects(), int(state.stage == MOVING), NOWHERE
    for region in each(platoons(state)):
        spots = weak_spots(state, region)
        store(prospects.spots, region, spots)
        flanked |= where(bool(spots), only(region))
    # The spare row lists the platoons that have a weak spot.
    store(prospects.spots, OFF, flanked)
    for side in range(view.sides):
        _survey_side(state, view, side, prospects)
    extent = size(terrain(state, BOARD)) // 30
    for side in range(view.sides):
        view.starts[side], when = view.active, min(side + 1, 3) if side else returned
        note(view, _TURN, side, returned, view.sides - 2, 0)
        note(view, _SETTING, extent, int(state.blast_takes_home), int(state.exploration), 0)
        if state.forbidden[view.seat[side]] != END:
            note(view, _FORBIDDEN, state.forbidden[view.seat[side]], 0, 0, 0)
        _describe_clock(state, view, side, when, prospects)
        _describe_home(state, view, side, when, prospects)
        _describe_attacks(state, view, side, when, prospects)
        _describe_stacks(state, view, side, when, local)
        _describe_dangers(state, view, side, when, prospects)
    view.starts[view.sides] = view.active
