"""What each legal action does."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.kernel.actions import CAPTURE, CONVERT, END, NUKE, RETURN, decode
from nukes_lab._games.nukes.kernel.geometry import OFF, around
from nukes_lab._games.nukes.kernel.regions import has, only, where
from nukes_lab._games.nukes.kernel.seats import check_occupation, remove_annihilated, win
from nukes_lab._games.nukes.kernel.tokens import (
    BASE,
    BY_NUKE,
    FULL,
    PLAYING,
    State,
    contaminate,
    enemies,
    put,
    rival_homes,
    tokens_in,
)
from nukes_lab._games.nukes.standard.kernel.ending import end_turn, lapse_offer
from nukes_lab._games.nukes.standard.kernel.fights import isotopes_needed, margin
from nukes_lab._games.nukes.standard.kernel.state import BY_MELTDOWN, TURN_LIMIT, destroy


@rule
def after_losses(state: State) -> None:
    if state.ending == PLAYING:
        remove_annihilated(state)
    if state.ending == PLAYING and not state.in_game[state.to_move]:
        end_turn(state)


@rule
def explode(state: State, target: int, spreads: bool, ending: int) -> None:
    if has(rival_homes(state, state.to_move), target):
        win(state, state.to_move, ending)
    contaminate(state, target)
    destroy(state, only(target) | where(spreads, around(target)))
    after_losses(state)


@inlined
def return_hostage(state: State, target: int) -> None:
    seat, tokens = int(state.owner[target]), tokens_in(state, target)
    state.hostages[state.to_move, seat] -= 1
    state.returned_to[state.returns] = target
    state.returns += 1
    if tokens == FULL:
        explode(state, target, state.meltdown_spreads, BY_MELTDOWN)
    else:
        put(state, target, seat, tokens + 1)
        check_occupation(state, target)


@inlined
def move(state: State, tokens: int, origin: int, target: int) -> None:
    seat, attacking = state.to_move, has(enemies(state), target)
    lapse_offer(state)
    state.offer_at = target
    if attacking:
        defenders, unpaid = tokens_in(state, target), int(state.capture_beyond_win)
        lead = margin(state, tokens, origin, target, defenders + unpaid)
        may_capture = state.forbidden[seat] != CAPTURE
        state.captures_left = min(lead - unpaid, defenders) if may_capture else 0
        state.captives_of = state.owner[target]
    put(state, origin, seat, tokens_in(state, origin) - tokens)
    joined = 0 if attacking else tokens_in(state, target)
    put(state, target, seat, joined + tokens)
    state.may_convert = joined + (tokens if state.convert_when_forming else 0) >= BASE
    for token in range(tokens):
        state.moved_to[state.tokens_moved + token] = target
    state.moves += 1
    state.tokens_moved += tokens
    check_occupation(state, target)
    if attacking:
        after_losses(state)


@rule
def nuke(state: State, origin: int, target: int) -> None:
    lapse_offer(state)
    state.isotopes[state.to_move] -= isotopes_needed(state, origin, target)
    if state.nuke_spends_unit:
        put(state, origin, state.to_move, tokens_in(state, origin) - 1)
    state.moves += 1
    state.tokens_moved += 1
    explode(state, target, True, BY_NUKE)


@rule
def give_up_token(state: State, region: int) -> None:
    put(state, region, state.to_move, tokens_in(state, region) - 1)
    for place in range(TURN_LIMIT):
        if state.moved_to[place] == region:
            state.moved_to[place] = OFF
            break


@rule
def apply(state: State, action: int) -> None:
    """Play an action that is known to be legal."""
    kind, origin, target = decode(action)
    if kind == RETURN:
        return_hostage(state, target)
    elif kind == END:
        end_turn(state)
    elif kind < NUKE:
        move(state, kind, origin, target)
    elif kind == NUKE:
        nuke(state, origin, target)
    elif kind == CAPTURE:
        give_up_token(state, target)
        state.hostages[state.to_move, state.captives_of] += 1
        state.captures_left -= 1
        after_losses(state)
    elif kind == CONVERT:
        give_up_token(state, state.offer_at)
        state.isotopes[state.to_move] += 1
        lapse_offer(state)


@inlined
def hostages_taken(state: State, action: int) -> int:
    return int(decode(action)[0] == CAPTURE)
