"""A whole position, with its board and rulings, as one record."""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.geometry import OFF, SLOTS
from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._compiled.regions import Regions, each, load, only, store, where

State: TypeAlias = Any

MAX_SEATS = 3
NOBODY = -1
INFANTRY, ARTILLERY, AIRBORNE, BASE, FULL = 1, 2, 3, 4, 9
# The most hostages returned, and the most tokens moved, in one turn.
TURN_LIMIT = 3

# Rows of `terrain`, in the order of the board package's biomes, and then the whole board.
FIELD, FOREST, MOUNTAIN, WATER, DESERT, CITY, BIOHAZARD, BOARD = range(8)

ENDINGS = ("nuke", "meltdown", "occupation", "annihilation", "attrition")
BY_NUKE, BY_MELTDOWN, BY_OCCUPATION, BY_ANNIHILATION, BY_ATTRITION = range(len(ENDINGS))
PLAYING = -1

STATE = np.dtype(
    [
        ("terrain", np.uint64, (BOARD + 1, 2)),
        # `held` and `stacks` repeat `count` and `owner` as sets; `put` keeps them in step.
        ("held", np.uint64, (MAX_SEATS, 2)),
        ("stacks", np.uint64, (BASE, 2)),
        ("count", np.uint8, (SLOTS,)),
        ("owner", np.uint8, (SLOTS,)),
        ("home", np.int16, (MAX_SEATS,)),
        ("in_game", np.uint8, (MAX_SEATS,)),
        ("isotopes", np.int16, (MAX_SEATS,)),
        ("hostages", np.int16, (MAX_SEATS, MAX_SEATS)),
        ("seats", np.int16),
        ("to_move", np.int16),
        ("winner", np.int16),
        ("ending", np.int16),
        # The turn so far. Unused places of the two lists hold OFF.
        ("returns", np.int16),
        ("moves", np.int16),
        ("tokens_moved", np.int16),
        ("returned_to", np.int16, (TURN_LIMIT,)),
        ("moved_to", np.int16, (TURN_LIMIT,)),
        # The offer to capture or convert that the last move left, at `offer_at`.
        ("offer_at", np.int16),
        ("captures_left", np.int16),
        ("captives_of", np.int16),
        ("may_convert", np.bool_),
        # The rulings.
        ("mountain_destroys_infantry", np.bool_),
        ("mountain_destroys_airborne", np.bool_),
        ("meltdown_spreads", np.bool_),
        ("support_per_unit", np.bool_),
        ("capture_beyond_win", np.bool_),
        ("nuke_spends_unit", np.bool_),
        ("nuke_support", np.bool_),
        ("convert_when_forming", np.bool_),
        ("split_platoons", np.bool_),
        ("empty_city_owner", np.bool_),
        # By seat, the one kind of action that it may not play, or END for none.
        ("forbidden", np.uint8, (MAX_SEATS,)),
    ],
    align=True,
)
new_state = on_stack(STATE)


@inlined
def terrain(state: State, biome: int) -> Regions:
    return load(state.terrain, biome)


@inlined
def held(state: State, seat: int) -> Regions:
    return load(state.held, seat)


@inlined
def at_least(state: State, tokens: int) -> Regions:
    """Regions with that many tokens of any seat, for 1 to 4."""
    return load(state.stacks, tokens - 1)


@inlined
def own(state: State) -> Regions:
    return load(state.held, state.to_move)


@inlined
def enemies(state: State) -> Regions:
    return load(state.stacks, 0) & ~load(state.held, state.to_move)


@inlined
def tokens_in(state: State, region: int) -> int:
    return int(state.count[region])


@inlined
def unmoved(state: State, region: int) -> int:
    moved = state.moved_to
    gone = int(moved[0] == region) + int(moved[1] == region) + int(moved[2] == region)
    return int(state.count[region]) - gone


@inlined
def rival_homes(state: State, seat: int) -> Regions:
    """The homes whose fall wins the game for `seat`."""
    homes = only(OFF)
    for other in range(MAX_SEATS):
        homes |= where(other != seat and state.in_game[other] != 0, only(state.home[other]))
    return homes & ~only(OFF)


@rule
def put(state: State, region: int, seat: int, tokens: int) -> None:
    """Make the region hold exactly these tokens, which may be none."""
    here, before = only(region), state.owner[region]
    store(state.held, before, load(state.held, before) & ~here)
    store(state.held, seat, load(state.held, seat) | where(tokens > 0, here))
    for row in range(BASE):
        store(state.stacks, row, load(state.stacks, row) & ~here | where(tokens > row, here))
    state.count[region] = tokens
    state.owner[region] = seat


@rule
def destroy(state: State, regions: Regions) -> None:
    for region in each(regions & at_least(state, 1)):
        put(state, region, 0, 0)
        for place in range(TURN_LIMIT):
            if state.moved_to[place] == region:
                state.moved_to[place] = OFF


@rule
def contaminate(state: State, region: int) -> None:
    for biome in range(BIOHAZARD):
        store(state.terrain, biome, terrain(state, biome) & ~only(region))
    store(state.terrain, BIOHAZARD, terrain(state, BIOHAZARD) | only(region))
