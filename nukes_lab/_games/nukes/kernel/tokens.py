"""What every edition's record holds: the terrain, the tokens on it, and the seats."""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.kernel.actions import CAPTURE, NUKE
from nukes_lab._games.nukes.kernel.geometry import OFF, SLOTS
from nukes_lab._games.nukes.kernel.regions import Regions, load, only, store, where

State: TypeAlias = Any
States: TypeAlias = np.recarray[Any, Any]

MOST_SEATS = 8
NOBODY = PLAYING = -1
INFANTRY, ARTILLERY, AIRBORNE, BASE, FULL = 1, 2, 3, 4, 9
# The kinds of action that a seat can be forbidden.
TOOL_KINDS = (NUKE, CAPTURE, AIRBORNE)

# Rows of `terrain`, in the order of the board package's biomes, and then the whole board.
FIELD, FOREST, MOUNTAIN, WATER, DESERT, CITY, BIOHAZARD, BOARD = range(8)

# The places of these among each edition's endings.
BY_NUKE, BY_OCCUPATION, BY_ANNIHILATION, BY_ATTRITION = 0, 2, 3, 4


def shared_fields(seats: int, terrains: int) -> list[Any]:
    return [
        ("terrain", np.uint64, (terrains, 2)),
        # `held` and `stacks` repeat `count` and `owner` as sets; `put` keeps them in step.
        ("held", np.uint64, (seats, 2)),
        ("stacks", np.uint64, (BASE, 2)),
        ("count", np.uint8, (SLOTS,)),
        ("owner", np.uint8, (SLOTS,)),
        ("home", np.int16, (seats,)),
        ("in_game", np.uint8, (seats,)),
        # Bit k is set if the seat may not play actions of kind k.
        ("forbidden", np.uint8, (seats,)),
        ("isotopes", np.int16, (seats,)),
        ("hostages", np.int16, (seats, seats)),
        ("seats", np.int16),
        ("to_move", np.int16),
        ("winner", np.int16),
        ("ending", np.int16),
    ]


@inlined
def terrain(state: State, biome: int) -> Regions:
    return load(state.terrain, biome)


@inlined
def held(state: State, seat: int) -> Regions:
    return load(state.held, seat)


@inlined
def at_least(state: State, tokens: int) -> Regions:
    """Return regions with that many tokens of any seat, for 1 to 4."""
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
def is_forbidden(state: State, seat: int, kind: int) -> bool:
    return bool(int(state.forbidden[seat]) >> kind & 1)


@inlined
def rival_homes(state: State, seat: int) -> Regions:
    """Return the homes whose fall wins the game for `seat`."""
    homes = only(OFF)
    for other in range(len(state.home)):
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
def contaminate(state: State, region: int) -> None:
    for biome in range(BIOHAZARD):
        store(state.terrain, biome, terrain(state, biome) & ~only(region))
    store(state.terrain, BIOHAZARD, terrain(state, BIOHAZARD) | only(region))
