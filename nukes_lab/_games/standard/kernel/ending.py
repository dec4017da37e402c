"""How a turn passes, how seats go out and how the game ends."""

from nukes_lab._compiled.geometry import OFF
from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.regions import Regions, where
from nukes_lab._games.standard.kernel.state import (
    AIRBORNE,
    ARTILLERY,
    BASE,
    BIOHAZARD,
    BY_ANNIHILATION,
    BY_ATTRITION,
    DESERT,
    INFANTRY,
    MAX_SEATS,
    MOUNTAIN,
    NOBODY,
    PLAYING,
    TURN_LIMIT,
    WATER,
    State,
    at_least,
    contaminate,
    destroy,
    held,
    terrain,
)


@inlined
def win(state: State, seat: int, ending: int) -> None:
    state.winner = seat
    state.ending = ending


@inlined
def doomed(state: State) -> Regions:
    """The regions whose tokens the terrain destroys when the turn ends."""
    infantry = at_least(state, INFANTRY) & ~at_least(state, ARTILLERY)
    airborne = at_least(state, AIRBORNE) & ~at_least(state, BASE)
    falling = where(state.mountain_destroys_infantry, infantry)
    falling |= where(state.mountain_destroys_airborne, airborne)
    drowning = at_least(state, INFANTRY) & ~at_least(state, AIRBORNE)
    return (
        terrain(state, WATER) & drowning
        | terrain(state, DESERT) & infantry
        | terrain(state, MOUNTAIN) & falling
    )


@inlined
def fatal_ground(state: State, tokens: int) -> Regions:
    """Where the terrain would destroy that many tokens."""
    falls = state.mountain_destroys_infantry if tokens == INFANTRY else False
    falls |= tokens == AIRBORNE and state.mountain_destroys_airborne
    ground = where(tokens < AIRBORNE, terrain(state, WATER)) | where(
        falls, terrain(state, MOUNTAIN)
    )
    return ground | where(tokens == INFANTRY, terrain(state, DESERT))


@inlined
def hostages_held(state: State, seat: int) -> int:
    return int(state.hostages[seat, 0] + state.hostages[seat, 1] + state.hostages[seat, 2])


@inlined
def lapse_offer(state: State) -> None:
    state.captures_left = 0
    state.may_convert = False


@inlined
def clear_turn(state: State) -> None:
    state.returns = state.moves = state.tokens_moved = 0
    for place in range(TURN_LIMIT):
        state.returned_to[place] = state.moved_to[place] = OFF
    lapse_offer(state)


@inlined
def release_hostages(state: State, seat: int) -> None:
    for other in range(MAX_SEATS):
        state.hostages[seat, other] = state.hostages[other, seat] = 0
    if state.captives_of == seat:
        state.captures_left = 0


@rule
def leave_game(state: State, seat: int) -> None:
    destroy(state, held(state, seat))
    state.in_game[seat] = False
    state.isotopes[seat] = 0
    release_hostages(state, seat)


@rule
def end_if_alone(state: State, ending: int) -> None:
    left, survivor = 0, NOBODY
    for seat in range(MAX_SEATS):
        if state.in_game[seat]:
            left, survivor = left + 1, seat
    if left <= 1:
        win(state, survivor, ending)


@rule
def remove_annihilated(state: State) -> None:
    anyone = False
    for seat in range(MAX_SEATS):
        if state.in_game[seat] and not held(state, seat):
            leave_game(state, seat)
            anyone = True
    if anyone:
        end_if_alone(state, BY_ANNIHILATION)


@rule
def begin_turn(state: State, seat: int) -> None:
    """Give the turn to `seat`, or to the first after it that can take one."""
    clear_turn(state)
    while state.ending == PLAYING:
        seat = seat if seat < state.seats else 0
        if state.in_game[seat]:
            state.to_move = seat
            if hostages_held(state, seat) > 0:
                return
            leave_game(state, seat)
            end_if_alone(state, BY_ATTRITION)
            if state.ending == PLAYING and state.home[seat] != OFF:
                contaminate(state, state.home[seat])
                destroy(state, terrain(state, BIOHAZARD))
                remove_annihilated(state)
        seat += 1


@rule
def end_turn(state: State) -> None:
    if doomed(state):
        destroy(state, doomed(state))
        remove_annihilated(state)
    begin_turn(state, state.to_move + 1)
