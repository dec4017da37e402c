"""The features of a position. Each side has its own, so that one net serves any number of seats.

Only the last block names a region, so nets carry over to new boards.
"""

from typing import Any

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._games.nukes.classic.kernel.ending import receivers
from nukes_lab._games.nukes.classic.kernel.outlook import (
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
from nukes_lab._games.nukes.classic.kernel.score import ripe_cities
from nukes_lab._games.nukes.classic.kernel.state import MOVING, homes_to_take, platoons
from nukes_lab._games.nukes.kernel.geometry import DISTANCE, OFF, SLOTS, around
from nukes_lab._games.nukes.kernel.regions import (
    NOWHERE,
    Regions,
    each,
    has,
    load,
    only,
    size,
    store,
    where,
)
from nukes_lab._games.nukes.kernel.scores import steps_to
from nukes_lab._games.nukes.kernel.seats import hostages_held
from nukes_lab._games.nukes.kernel.tokens import (
    AIRBORNE,
    ARTILLERY,
    BASE,
    BOARD,
    CITY,
    FOREST,
    MOST_SEATS,
    TOOL_KINDS,
    State,
    at_least,
    enemies,
    held,
    is_forbidden,
    own,
    terrain,
    tokens_in,
)
from nukes_lab._players.kernel.features import (
    Blocks,
    Features,
    Reading,
    add_feature,
    feature_fields,
    start_features,
)

# Rises whenever a feature changes its number or its meaning, which stored nets depend on.
FEATURES_VERSION = 1

FEATURES_DTYPE = np.dtype(
    # Where the features of each side start, and the last side's stop.
    [*feature_fields(MOST_SEATS, 560), ("starts", np.int16, (MOST_SEATS + 1,))],
    align=True,
)

# By side: where its platoons could end, what they capture unaided, and where its generals could.
LANDINGS, PREY, GENERALS = range(3)
new_prospects = on_stack(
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
def reading(features: Features, side: int) -> Reading:
    """Use a layer for each side, from a part for two sides or one for more."""
    start, stop = int(features.starts[side]), int(features.starts[side + 1])
    return Reading(int(features.sides > 2), min(side, 2), side, start, stop)


@inlined
def _survey_side(state: State, features: Features, side: int, prospects: Any) -> None:
    seat = features.seat[side]
    outlook, mine = outlook_of(state, seat), held(state, seat)
    store(prospects.sets, 3 * side + LANDINGS, landings(outlook))
    store(prospects.sets, 3 * side + PREY, easy_prey(state, outlook) & ~mine)
    store(prospects.sets, 3 * side + GENERALS, outlook.generals)
    prospects.wins[side] = aim(state, seat, outlook.generals) == 0 or occupies(state, seat, outlook)
    prospects.clock[side], prospects.receives[side] = (
        clock(state, seat),
        bool(receivers(state, seat)),
    )


@inlined
def of_others(features: Features, side: int, prospects: Any, row: int) -> Regions:
    regions = NOWHERE
    for other in range(features.sides):
        regions |= where(other != side, load(prospects.sets, 3 * other + row))
    return regions


@inlined
def _encode_clock(state: State, features: Features, side: int, when: int, prospects: Any) -> None:
    seat, best, worst, due = features.seat[side], -1, -1, False
    for other in range(features.sides):
        if other != side:
            due |= prospects.receives[other] != 0
            best = other if best < 0 or prospects.clock[other] > prospects.clock[best] else best
            worst = other if worst < 0 or prospects.clock[other] < prospects.clock[worst] else worst
    hostages = hostages_held(state, seat)
    stage = int(hostages > 1) + int(hostages > 4) + int(hostages > 9) + int(hostages > 17)
    add_feature(features, _HOSTAGES, hostages, 0, 0, 0)
    add_feature(features, _RETURNS, when, int(prospects.receives[side]), int(due), hostages)
    for against in range(1 + int(features.sides > 2)):
        lead = (prospects.clock[side] - prospects.clock[worst if against else best]) // state.seats
        add_feature(features, _CLOCK, against, stage, max(0, lead + _LEAD), 0)
    if features.sides > 2:
        lead = int(state.hostages[seat, features.seat[best]]) - int(
            state.hostages[features.seat[best], seat]
        )
        add_feature(features, _DUEL, max(0, lead + _LEAD), 0, 0, 0)


@inlined
def _encode_home(state: State, features: Features, side: int, when: int, prospects: Any) -> None:
    seat = features.seat[side]
    home, mine = int(state.home[seat]), held(state, seat)
    if home == OFF:
        return
    tokens, lost = tokens_in(state, home), has(at_least(state, 1) & ~mine, home)
    add_feature(features, _HOME, when, int(lost), tokens, size(around(home) & mine))
    reached = int(has(of_others(features, side, prospects, LANDINGS), home))
    reached += int(side > 0 and has(load(prospects.sets, LANDINGS), home))
    generals = of_others(features, side, prospects, GENERALS)
    nearest = max(0, steps_to(home, generals) - 1) if generals else FAR
    add_feature(features, _HOME_REACHED, when, reached, 0 if lost else tokens, nearest)


@inlined
def _encode_attacks(state: State, features: Features, side: int, when: int, prospects: Any) -> None:
    seat, winners = features.seat[side], 0
    mine, generals = held(state, seat), load(prospects.sets, 3 * side + GENERALS)
    reach, prey = load(prospects.sets, 3 * side + LANDINGS), load(prospects.sets, 3 * side + PREY)
    for other in range(1, features.sides):
        winners += int(other != side and prospects.wins[other] != 0)
    add_feature(
        features,
        _WINS,
        when,
        int(prospects.wins[side]),
        int(side > 0 and prospects.wins[0] != 0),
        winners,
    )
    add_feature(features, _AIM, when, aim(state, seat, generals), state.isotopes[seat], 0)
    add_feature(features, _BLAST, when, best_blast(state, seat, generals), 0, 0)
    open_homes = homes_to_take(state, seat) & (prey | mine | ~at_least(state, 1))
    add_feature(features, _MOBILITY, size(reach) // 5, int(bool(reach & open_homes)), 0, 0)
    flanking, flanked, victims = reach & (mine | ~at_least(state, 1)), 0, prey
    for victim in each(load(prospects.spots, OFF) & ~mine):
        if load(prospects.spots, victim) & flanking:
            flanked, victims = max(flanked, tokens_in(state, victim)), victims | only(victim)
    captured = int(bool(prey)) + int(bool(prey & at_least(state, ARTILLERY)))
    add_feature(features, _PREY_TAKEN, when, captured, flanked, size(victims))


@inlined
def _encode_stacks(state: State, features: Features, side: int, when: int, local: bool) -> None:
    seat, total = features.seat[side], 0
    mine, goals = held(state, seat), homes_to_take(state, seat)
    pivots = terrain(state, CITY) | at_least(state, AIRBORNE)
    for region in each(mine):
        tokens, steps = tokens_in(state, region), steps_to(region, goals)
        ground, kind = int(has(ripe_cities(state), region)), tokens - 1
        total += tokens
        for row in range(FOREST, CITY + 1):
            ground += row * has(terrain(state, row), region)
        foes = size(around(region) & at_least(state, 1) & ~mine)
        add_feature(features, _STACK, ground, kind, size(around(region) & mine), foes)
        add_feature(features, _PLACE, kind, DISTANCE[state.home[seat], region], steps, 0)
        if tokens >= AIRBORNE:
            add_feature(
                features, _BATTERY, tokens - AIRBORNE, size(around(region) & pivots), steps, 0
            )
        if has(goals, region):
            add_feature(features, _SIEGE, when, kind, 0, 0)
        if local:
            add_feature(features, _REGION, seat, region, kind, 0)
    short = int(state.cities) // 2 - int(state.isotopes[seat]) if state.exploration else 3
    add_feature(
        features, _NUKES, state.isotopes[seat], size(mine & at_least(state, BASE)), max(0, short), 0
    )
    add_feature(features, _TOKENS, total, 0, 0, 0)
    add_feature(features, _REGIONS, size(mine), 0, 0, 0)


@inlined
def _encode_dangers(state: State, features: Features, side: int, when: int, prospects: Any) -> None:
    """Add the dangers to the mover from any side, and to the others from the mover alone."""
    mine = held(state, features.seat[side])
    reach = load(prospects.sets, LANDINGS) if side else of_others(features, 0, prospects, LANDINGS)
    prey = load(prospects.sets, PREY) if side else of_others(features, 0, prospects, PREY)
    flanking, foes = reach & (~at_least(state, 1) | where(side > 0, own(state))), enemies(state)
    for region in each(mine & platoons(state)):
        kind = tokens_in(state, region) - 1
        if has(prey, region):
            add_feature(features, _THREATENED, when, int(side > 0), kind, 1)
        elif has(reach, region) and around(region) & (own(state) if side else foes):
            add_feature(features, _THREATENED, when, int(side > 0), kind, 0)
        if load(prospects.spots, region) & flanking:
            add_feature(features, _THREATENED, when, int(side > 0), kind, 2)


@inlined
def survey_sides(state: State, features: Features, prospects: Any) -> None:
    start_features(state, features)
    flanked = NOWHERE
    for region in each(platoons(state)):
        spots = weak_spots(state, region)
        store(prospects.spots, region, spots)
        flanked |= where(bool(spots), only(region))
    # The spare row lists the platoons that have a weak spot.
    store(prospects.spots, OFF, flanked)
    for side in range(features.sides):
        _survey_side(state, features, side, prospects)


@inlined
def encode_side(state: State, features: Features, side: int, prospects: Any, local: bool) -> None:
    returned, extent = int(state.stage == MOVING), size(terrain(state, BOARD)) // 30
    features.starts[side], when = features.active, min(side + 1, 3) if side else returned
    add_feature(features, _TURN, side, returned, features.sides - 2, 0)
    add_feature(features, _SETTING, extent, int(state.blast_takes_home), int(state.exploration), 0)
    for kind in TOOL_KINDS:
        if is_forbidden(state, features.seat[side], kind):
            add_feature(features, _FORBIDDEN, kind, 0, 0, 0)
    _encode_clock(state, features, side, when, prospects)
    _encode_home(state, features, side, when, prospects)
    _encode_attacks(state, features, side, when, prospects)
    _encode_stacks(state, features, side, when, local)
    _encode_dangers(state, features, side, when, prospects)


@rule
def encode_position(state: State, local: bool, features: Features) -> None:
    prospects = new_prospects()
    survey_sides(state, features, prospects)
    for side in range(features.sides):
        encode_side(state, features, side, prospects, local)
    features.starts[features.sides] = features.active
