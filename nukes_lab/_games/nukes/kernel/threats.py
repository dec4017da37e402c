"""What endangers a home: on an empty board, and in a game as it was played."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.jit import kernel, rule
from nukes_lab._compiled.primitives import copy_record, like
from nukes_lab._games.nukes.kernel.actions import NUKE, REFUSE, decode
from nukes_lab._games.nukes.kernel.geometry import OFF, SLOTS
from nukes_lab._games.nukes.kernel.protocol import (
    apply,
    doomed,
    free_targets,
    lethal_ground,
    mark_threats,
    ready_to_move,
    striking,
    turn_begins,
)
from nukes_lab._games.nukes.kernel.regions import Regions, each, has, only, where
from nukes_lab._games.nukes.kernel.tokens import (
    ARTILLERY,
    BASE,
    BOARD,
    INFANTRY,
    MOST_SEATS,
    State,
    States,
    at_least,
    held,
    own,
    put,
    rival_homes,
    terrain,
    tokens_in,
)

# Bits of `threats`. The last says that a rival took such a turn while the seat was in the game.
ATTACK, OCCUPATION, NUKING, MELTDOWN, PLAYED = range(5)
# Turns of one seat. Few games last longer.
LAST_TURN = 64

SURVEY = np.dtype(
    [
        # By seat and region, bit k for a move of k tokens, or a nuke, that ended there.
        ("arrivals", np.uint8, (MOST_SEATS, SLOTS)),
        # By the seat whose home it is: and by the rival's turn, or the region the threat came from.
        ("threats", np.uint8, (MOST_SEATS, LAST_TURN)),
        ("sources", np.uint8, (MOST_SEATS, SLOTS)),
    ]
)


@kernel
def list_threats(states: States, home: int, hasty: int, found: NDArray[np.bool_]) -> None:
    """Mark each kind and region from which the mover comes to an empty `home` in one move.

    Bit k of `hasty` lets kind k cross a stone that will not outlive the turn.
    """
    bare, state = states[0], like(states[0])
    for region in each(at_least(bare, 1)):
        put(bare, region, 0, 0)
    bare.isotopes[bare.to_move] = 1
    ready_to_move(bare, 0)
    ground = terrain(bare, BOARD) & ~only(home)
    for kind in range(INFANTRY, NUKE + 1):
        aims = striking(bare, home) if kind == NUKE else only(home)
        stones = where(kind in (ARTILLERY, NUKE), ground & ~lethal_ground(bare, 1))
        for origin in each(ground & ~lethal_ground(bare, kind)):
            copy_record(state, bare)
            put(state, origin, state.to_move, kind)
            if doomed(state):
                continue
            found[kind, origin] |= bool(free_targets(state, kind, origin) & aims)
            for stone in each(stones & ~only(origin)):
                if found[kind, origin]:
                    break
                put(state, stone, state.to_move, 1)
                if hasty >> kind & 1 or not doomed(state):
                    found[kind, origin] |= bool(free_targets(state, kind, origin) & aims)
                put(state, stone, state.to_move, 0)


@rule
def mark_turn(state: State, turn: int, survey: Any) -> None:
    """Mark that the mover takes this turn against each rival, and whether it is on its home."""
    goals = rival_homes(state, state.to_move)
    for seat in range(state.seats):
        home = state.home[seat]
        if has(goals, home):
            survey.threats[seat, turn] |= 1 << PLAYED | int(has(own(state), home)) << ATTACK


@rule
def mark_strikes(
    state: State, kind: int, origin: int, targets: Regions, turn: int, survey: Any
) -> None:
    """Mark the homes that this platoon or nuke threatens, if it can go to these targets."""
    goals = rival_homes(state, state.to_move) & ~only(origin)
    for seat in range(state.seats):
        home = state.home[seat]
        if has(goals, home) and targets & (striking(state, home) if kind == NUKE else only(home)):
            filled = has(own(state), home) and tokens_in(state, home) + kind >= BASE
            way = NUKING if kind == NUKE else OCCUPATION if filled else ATTACK
            survey.threats[seat, turn] |= 1 << way
            survey.sources[seat, origin] = 1


@kernel
def survey_game(states: States, line: NDArray[np.int32], surveys: Any) -> None:
    """Play a game's actions from its opening, and fill in a zeroed survey."""
    state, survey = like(states[0]), surveys[0]
    copy_record(state, states[0])
    first, turn, last = state.to_move, -1, MOST_SEATS
    mover, aim, before = 0, OFF, survey.arrivals[0, OFF]
    for action in line:
        if turn_begins(state):
            order = (state.to_move - first) % state.seats
            turn, last = turn + int(order <= last), order
        if turn < LAST_TURN:
            mark_threats(state, turn, survey)
        kind, _, target = decode(action)
        if INFANTRY <= kind <= NUKE:
            mover, aim = int(state.to_move), target
            before = survey.arrivals[mover, aim]
            survey.arrivals[mover, aim] |= 1 << kind
        elif kind == REFUSE and not has(held(state, mover), aim):
            survey.arrivals[mover, aim] = before
        apply(state, action)
