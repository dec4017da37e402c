"""How a turn passes, how seats go out and how the game ends."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.kernel.geometry import OFF, SLOTS
from nukes_lab._games.nukes.kernel.regions import NOWHERE, Regions, each, only, store, where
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
    own,
    terrain,
    tokens_in,
)
from nukes_lab._games.nukes.standard.kernel.fallout import spread_goes_on
from nukes_lab._games.nukes.standard.kernel.state import UNFINISHED, destroy, is_spreading


@inlined
def doomed(state: State) -> Regions:
    """Return the regions whose tokens the terrain destroys when the turn ends."""
    infantry = at_least(state, INFANTRY) & ~at_least(state, ARTILLERY)
    airborne = at_least(state, AIRBORNE) & ~at_least(state, BASE)
    falling = where(state.mountain_destroys_infantry, infantry)
    falling |= where(state.mountain_destroys_airborne, airborne)
    drowning = at_least(state, INFANTRY) & ~at_least(state, AIRBORNE)
    lost = (
        terrain(state, WATER) & drowning
        | terrain(state, DESERT) & infantry
        | terrain(state, MOUNTAIN) & falling
    )
    if state.fallout:
        exposed = own(state) if state.fallout_on_own_turn else at_least(state, 1)
        lost |= terrain(state, BIOHAZARD) & exposed
    return lost


@inlined
def fatal_ground(state: State, tokens: int) -> Regions:
    """Return where the terrain would destroy that many tokens."""
    falls = state.mountain_destroys_infantry if tokens == INFANTRY else False
    falls |= tokens == AIRBORNE and state.mountain_destroys_airborne
    ground = where(tokens < AIRBORNE, terrain(state, WATER)) | where(
        falls, terrain(state, MOUNTAIN)
    )
    ground |= where(state.fallout, terrain(state, BIOHAZARD))
    return ground | where(tokens == INFANTRY, terrain(state, DESERT))


@inlined
def lapse_offer(state: State) -> None:
    state.captures_left = 0
    state.may_convert = False


@inlined
def clear_turn(state: State) -> None:
    state.returns = state.moves = state.tokens_moved = 0
    state.swapped = False
    store(state.returned_to, 0, NOWHERE)
    for region in range(SLOTS):
        state.moved[region] = 0
    lapse_offer(state)


@inlined
def _release_hostages(state: State, seat: int) -> None:
    strike_off(state, seat)
    state.reserve[seat] = 0
    if state.captives_of == seat:
        state.captures_left = 0


@rule
def leave_game(state: State, seat: int) -> None:
    destroy(state, held(state, seat))
    state.isotopes[seat] = 0
    _release_hostages(state, seat)


@inlined
def with_room(state: State, seat: int) -> Regions:
    """Return the seat's regions that can take one more token without melting down."""
    regions = held(state, seat)
    for base in each(regions & at_least(state, BASE)):
        regions &= ~where(tokens_in(state, base) == state.meltdown_stack, only(base))
    return regions


@inlined
def _can_open(state: State, seat: int) -> bool:
    if hostages_held(state, seat) > 0:
        return True
    return state.reserve[seat] > 0 and bool(with_room(state, seat))


@rule
def begin_turn(state: State, seat: int, spread_due: bool) -> None:
    """Give the turn to `seat`, or to the first after it that can take one, or begin a spread.

    `spread_due` is False if a round that begins with `seat` has had its spread.
    """
    clear_turn(state)
    while state.ending == PLAYING:
        seat = seat if seat < state.seats else 0
        if state.fallout and spread_due and seat == state.first:
            store(state.sources, 0, terrain(state, BIOHAZARD))
            if spread_goes_on(state):
                return
        if state.in_game[seat]:
            state.to_move = seat
            if _can_open(state, seat):
                return
            leave_game(state, seat)
            end_if_alone(state, BY_ATTRITION)
            if state.ending == PLAYING and state.home[seat] != OFF:
                contaminate(state, state.home[seat])
                destroy(state, only(state.home[seat]))
                remove_annihilated(state)
        seat, spread_due = seat + 1, True


@inlined
def _check_turn_limit(state: State) -> None:
    if state.siege and state.turns >= state.max_turns and state.ending == PLAYING:
        state.ending = UNFINISHED


@rule
def end_turn(state: State) -> None:
    if doomed(state):
        destroy(state, doomed(state))
        remove_annihilated(state)
    state.turns += 1
    _check_turn_limit(state)
    begin_turn(state, state.to_move + 1, True)


@rule
def continue_spread(state: State) -> None:
    if state.ending == PLAYING and not spread_goes_on(state):
        begin_turn(state, state.first, False)


@rule
def begin(state: State) -> None:
    for seat in range(state.seats):
        state.in_game[seat] = True
        if not held(state, seat):
            _release_hostages(state, seat)
    check_homes(state)
    _check_turn_limit(state)
    if is_spreading(state):
        continue_spread(state)
    elif state.returns == 0 or not state.in_game[state.to_move]:
        begin_turn(state, state.to_move, False)
