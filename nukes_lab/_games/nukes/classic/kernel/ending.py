"""How a turn passes, how seats go out and how the game ends."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.classic.kernel.state import (
    BY_EXPLORATION,
    BY_TURN_LIMIT,
    HOMES,
    MOVING,
    RETURNING,
    destroy,
    drop,
)
from nukes_lab._games.nukes.kernel.regions import NOWHERE, Regions, each
from nukes_lab._games.nukes.kernel.seats import (
    check_homes,
    end_if_alone,
    hostages_held,
    remove_annihilated,
    strike_off,
    win,
)
from nukes_lab._games.nukes.kernel.tokens import (
    BASE,
    BY_ATTRITION,
    FULL,
    NOBODY,
    PLAYING,
    State,
    at_least,
    held,
    terrain,
    tokens_in,
)


@inlined
def receivers(state: State, seat: int) -> Regions:
    for base in each(held(state, seat) & at_least(state, BASE)):
        if tokens_in(state, base) == FULL:
            return NOWHERE
    return held(state, seat) & ~terrain(state, HOMES)


@inlined
def return_targets(state: State, seat: int) -> Regions:
    targets = NOWHERE
    for other in range(state.seats):
        if state.hostages[seat, other] > 0:
            targets |= receivers(state, other)
    return targets


@inlined
def _runs_out(state: State, seat: int) -> bool:
    for other in range(state.seats if hostages_held(state, seat) == 0 else 0):
        if other != seat and receivers(state, other):
            return True
    return False


@rule
def leave_game(state: State, seat: int) -> None:
    destroy(state, held(state, seat))
    state.isotopes[seat] = 0
    strike_off(state, seat)
    drop(state, HOMES, state.home[seat])


@inlined
def has_explored(state: State, seat: int) -> bool:
    return state.exploration and 2 * int(state.isotopes[seat]) > state.cities


@rule
def begin_turn(state: State, seat: int) -> None:
    """Give the turn to `seat`, or to the first after it that can take one."""
    state.begun, state.refused, state.stage = False, 0, MOVING
    if state.ending == PLAYING and state.turns >= state.max_turns:
        win(state, NOBODY, BY_TURN_LIMIT)
    while state.ending == PLAYING:
        seat = seat if seat < state.seats else 0
        if state.in_game[seat]:
            state.to_move = state.mover = seat
            if not _runs_out(state, seat):
                state.stage = RETURNING if return_targets(state, seat) else MOVING
                return
            leave_game(state, seat)
            end_if_alone(state, BY_ATTRITION)
        seat += 1


@rule
def end_turn(state: State) -> None:
    if state.ending == PLAYING and has_explored(state, state.mover):
        win(state, state.mover, BY_EXPLORATION)
    if state.ending == PLAYING:
        remove_annihilated(state)
    state.turns += 1
    begin_turn(state, state.mover + 1)


@rule
def begin(state: State) -> None:
    """Start play. A seat that comes marked as in the game has just lost its last tokens."""
    for seat in range(state.seats):
        if held(state, seat):
            state.in_game[seat] = True
        elif not state.in_game[seat]:
            leave_game(state, seat)
    check_homes(state)
    if not state.begun or not state.in_game[state.mover]:
        begin_turn(state, state.mover)
