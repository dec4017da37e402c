"""What endangers a home: on an empty board, and in a game as it was played."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.geometry import SLOTS, around
from nukes_lab._compiled.jit import kernel, rule
from nukes_lab._compiled.primitives import copy_record
from nukes_lab._compiled.regions import each, has, only
from nukes_lab._games.standard.kernel.actions import NUKE, RETURN, decode, encode
from nukes_lab._games.standard.kernel.ending import doomed
from nukes_lab._games.standard.kernel.entry import States
from nukes_lab._games.standard.kernel.legal import may_leave, return_targets, targets_of
from nukes_lab._games.standard.kernel.state import (
    AIRBORNE,
    ARTILLERY,
    BASE,
    BOARD,
    FULL,
    INFANTRY,
    MAX_SEATS,
    PLAYING,
    State,
    at_least,
    destroy,
    new_state,
    own,
    put,
    rival_homes,
    terrain,
    tokens_in,
)
from nukes_lab._games.standard.kernel.turn import apply

# Bits of `threats`. The last says that a rival took such a turn while the seat was in the game.
ATTACK, OCCUPATION, NUKING, MELTDOWN, PLAYED = range(5)
# Turns of one seat. Games on the usual set-up are over long before.
LAST_TURN = 64

SURVEY = np.dtype(
    [
        # By seat and region, bit k for a move of k tokens, or a nuke, that ended there.
        ("arrivals", np.uint8, (MAX_SEATS, SLOTS)),
        # By the seat whose home it is: and by the rival's turn, or the region the threat came from.
        ("threats", np.uint8, (MAX_SEATS, LAST_TURN)),
        ("sources", np.uint8, (MAX_SEATS, SLOTS)),
    ]
)


@kernel
def list_threats(states: States, home: int, found: NDArray[np.bool_]) -> None:
    """Mark each kind and region from which the mover comes to an empty `home` in one move."""
    bare, state = states[0], new_state()
    destroy(bare, at_least(bare, 1))
    bare.isotopes[bare.to_move] = 1
    for origin in each(terrain(bare, BOARD) & ~only(home)):
        for kind in range(INFANTRY, NUKE + 1):
            copy_record(state, bare)
            put(state, origin, state.to_move, kind)
            if doomed(state):
                continue
            found[kind, origin] = has(targets_of(state, kind, origin), home)
            if kind != ARTILLERY and kind != NUKE:
                continue
            for stone in each(around(home) & terrain(bare, BOARD) & ~only(origin)):
                put(state, stone, state.to_move, 1)
                found[kind, origin] |= has(targets_of(state, kind, origin), home)
                put(state, stone, state.to_move, 0)


@rule
def _note_threats(state: State, turn: int, survey: Any) -> None:
    """What the mover could do to each rival home with one return and at most one move."""
    trial, prizes, ways = new_state(), rival_homes(state, state.to_move), survey.threats
    for seat in range(MAX_SEATS):
        home = state.home[seat]
        if has(prizes, home):
            ways[seat, turn] |= 1 << PLAYED | int(has(own(state), home)) << ATTACK
            if has(return_targets(state), home) and tokens_in(state, home) == FULL:
                ways[seat, turn] |= 1 << MELTDOWN
    for place in each(return_targets(state)):
        copy_record(trial, state)
        apply(trial, encode(RETURN, 0, place))
        if trial.ending != PLAYING or trial.to_move != state.to_move:
            continue
        for kind in range(INFANTRY, NUKE + 1):
            for origin in each(own(trial) & at_least(trial, kind)):
                if not may_leave(trial, kind, origin):
                    continue
                struck = targets_of(trial, kind, origin) & prizes & ~only(origin)
                for seat in range(MAX_SEATS):
                    home = state.home[seat]
                    if has(struck, home):
                        filled = has(own(trial), home) and tokens_in(trial, home) + kind >= BASE
                        way = NUKING if kind > AIRBORNE else OCCUPATION if filled else ATTACK
                        ways[seat, turn] |= 1 << way
                        survey.sources[seat, origin] = 1


@kernel
def survey_game(states: States, line: NDArray[np.int32], surveys: Any) -> None:
    """Play a game's actions from its opening, and fill in a zeroed survey."""
    state, survey = new_state(), surveys[0]
    copy_record(state, states[0])
    first, turn, last = state.to_move, -1, MAX_SEATS
    for action in line:
        if state.returns == 0:
            order = (state.to_move - first) % state.seats
            turn, last = turn + int(order <= last), order
            if turn < LAST_TURN:
                _note_threats(state, turn, survey)
        kind, _, target = decode(action)
        if INFANTRY <= kind <= NUKE:
            survey.arrivals[state.to_move, target] |= 1 << kind
        apply(state, action)
