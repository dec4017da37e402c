"""How a turn passes, how seats go out and how the game ends."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.kernel.geometry import OFF
from nukes_lab._games.nukes.kernel.regions import Regions, where
from nukes_lab._games.nukes.kernel.seats import (
    check_homes,
    end_if_alone,
    hostages_held,
    remove_annihilated,
    strike_off,
)
from nukes_lab._games.nukes.kernel.tokens import (
    AIRBORNE,
    ARTILLERY,
    BASE,
    BIOHAZARD,
    BY_ATTRITION,
    DESERT,
    INFANTRY,
    MOUNTAIN,
    PLAYING,
    WATER,
    State,
    at_least,
    contaminate,
    held,
    terrain,
)
from nukes_lab._games.nukes.standard.kernel.state import TURN_LIMIT, destroy


@inlined
def doomed(state: State) -> Regions:
    """Return the regions whose tokens the terrain destroys when the turn ends."""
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
    """Return where the terrain would destroy that many tokens."""
    falls = state.mountain_destroys_infantry if tokens == INFANTRY else False
    falls |= tokens == AIRBORNE and state.mountain_destroys_airborne
    ground = where(tokens < AIRBORNE, terrain(state, WATER)) | where(
        falls, terrain(state, MOUNTAIN)
    )
    return ground | where(tokens == INFANTRY, terrain(state, DESERT))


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
def _release_hostages(state: State, seat: int) -> None:
    strike_off(state, seat)
    if state.captives_of == seat:
        state.captures_left = 0


@rule
def leave_game(state: State, seat: int) -> None:
    destroy(state, held(state, seat))
    state.isotopes[seat] = 0
    _release_hostages(state, seat)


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


@rule
def begin(state: State) -> None:
    for seat in range(state.seats):
        state.in_game[seat] = True
        if not held(state, seat):
            _release_hostages(state, seat)
    check_homes(state)
    if state.returns == 0 or not state.in_game[state.to_move]:
        begin_turn(state, state.to_move)
