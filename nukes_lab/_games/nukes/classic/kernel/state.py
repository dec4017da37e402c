"""A whole position, with its board and rulings, as one record."""

import numpy as np

from nukes_lab._compiled.jit import inlined
from nukes_lab._games.nukes.kernel.geometry import SLOTS
from nukes_lab._games.nukes.kernel.regions import Regions, each, load, only, store, where
from nukes_lab._games.nukes.kernel.tokens import (
    AIRBORNE,
    ARTILLERY,
    BASE,
    BOARD,
    DESERT,
    INFANTRY,
    MOST_SEATS,
    MOUNTAIN,
    WATER,
    State,
    at_least,
    put,
    shared_fields,
    terrain,
    tokens_in,
)

# Further rows of `terrain`. Land is what a move may end on; banks are the ends of channels.
RIVER, LAND, BANKS, HARVESTED, HOMES = range(BOARD + 1, BOARD + 6)

ENDINGS = ("nuke", "exploration", "occupation", "annihilation", "attrition", "unfinished")
BY_EXPLORATION, BY_TURN_LIMIT = ENDINGS.index("exploration"), ENDINGS.index("unfinished")

# The stages of a turn. While a move gathers support, its tokens have not left.
RETURNING, MOVING, SUPPORTING, SMOTHERING, FLANKING, HARVESTING = range(6)

# Rows of `marks`: the regions whose tokens are to be given up, and those that are blind-sided.
GIVEN, VICTIMS = range(2)

HARVEST_SIZE = 5

STATE = np.dtype(
    [
        *shared_fields(MOST_SEATS, HOMES + 1),
        ("marks", np.uint64, (2, 2)),
        # For a river tile: a bit for each open side, and the next tile of its channel, in a ring.
        ("open_sides", np.uint8, (SLOTS,)),
        ("downstream", np.uint8, (SLOTS,)),
        ("turns", np.int32),
        # Whose turn it is. `to_move` differs while another seat is asked for its consent.
        ("mover", np.int16),
        ("stage", np.int16),
        ("begun", np.bool_),
        # The move, and the region that a smothering or a sacrifice is about.
        ("tokens", np.int16),
        ("origin", np.int16),
        ("target", np.int16),
        ("subject", np.int16),
        # A bit for each seat that has yet to answer, and for each that has refused this turn.
        ("asking", np.int16),
        ("refused", np.int16),
        # Hostages taken by the last action.
        ("taken", np.int16),
        # The rulings. `cities` is how many count for exploration.
        ("max_turns", np.int32),
        ("cities", np.int16),
        ("exploration", np.bool_),
        ("blast_takes_home", np.bool_),
    ],
    align=True,
)


@inlined
def turn_begins(state: State) -> bool:
    return not state.begun


@inlined
def hostages_taken(state: State, action: int) -> int:
    return int(state.taken)


@inlined
def marked(state: State, row: int) -> Regions:
    return load(state.marks, row)


@inlined
def exactly(state: State, tokens: int) -> Regions:
    """Return regions with that many tokens, for 1 to 3."""
    return at_least(state, tokens) & ~at_least(state, tokens + 1)


@inlined
def platoons(state: State) -> Regions:
    return at_least(state, INFANTRY) & ~at_least(state, BASE)


@inlined
def homes_to_take(state: State, seat: int) -> Regions:
    """Return the homes whose fall wins the game for `seat`."""
    return terrain(state, HOMES) & ~only(state.home[seat])


@inlined
def lethal_ground(state: State, tokens: int) -> Regions:
    return (
        where(tokens < AIRBORNE, terrain(state, WATER))
        | where(tokens == INFANTRY, terrain(state, DESERT))
        | where(tokens == AIRBORNE, terrain(state, MOUNTAIN))
    )


@inlined
def doomed(state: State) -> Regions:
    return (
        exactly(state, INFANTRY) & lethal_ground(state, INFANTRY)
        | exactly(state, ARTILLERY) & lethal_ground(state, ARTILLERY)
        | exactly(state, AIRBORNE) & lethal_ground(state, AIRBORNE)
    )


@inlined
def destroy(state: State, regions: Regions) -> None:
    for region in each(regions & at_least(state, 1)):
        put(state, region, 0, 0)


@inlined
def drop(state: State, row: int, region: int) -> None:
    """Take a region out of a row of the terrain."""
    store(state.terrain, row, terrain(state, row) & ~only(region))


@inlined
def tokens_over(state: State, regions: Regions) -> int:
    total = 0
    for region in each(regions & at_least(state, 1)):
        total += tokens_in(state, region)
    return total


@inlined
def may_take(state: State) -> bool:
    return False
