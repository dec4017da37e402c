"""What each legal action does.

After a move come its capture, the terrain, smothering, blind-sides and the harvest. Each step
either waits for a choice or hands on to the next.
"""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.classic.kernel.ending import end_turn
from nukes_lab._games.nukes.classic.kernel.legal import striking
from nukes_lab._games.nukes.classic.kernel.state import (
    FLANKING,
    GIVEN,
    HARVEST_SIZE,
    HARVESTED,
    HARVESTING,
    LAND,
    MOVING,
    SMOTHERING,
    SUPPORTING,
    VICTIMS,
    destroy,
    doomed,
    drop,
    homes_to_take,
    marked,
)
from nukes_lab._games.nukes.classic.kernel.taking import (
    blind_sided,
    helpers,
    ring_around,
    sacrificeable,
    smotherable,
    support_needed,
    take_hostages,
    taken_by,
)
from nukes_lab._games.nukes.kernel.actions import (
    ACCEPT,
    HARVEST,
    NUKE,
    PASS,
    REFUSE,
    RETURN,
    SMOTHER,
    SUPPORT,
    decode,
)
from nukes_lab._games.nukes.kernel.geometry import around
from nukes_lab._games.nukes.kernel.regions import NOWHERE, has, only, size, store
from nukes_lab._games.nukes.kernel.seats import remove_annihilated, win
from nukes_lab._games.nukes.kernel.tokens import (
    BASE,
    BY_NUKE,
    BY_OCCUPATION,
    CITY,
    PLAYING,
    State,
    contaminate,
    enemies,
    put,
    terrain,
    tokens_in,
)


@inlined
def may_harvest(state: State) -> bool:
    cities = terrain(state, CITY) & ~terrain(state, HARVESTED) & ~only(state.home[state.mover])
    return has(cities, state.target) and tokens_in(state, state.target) >= HARVEST_SIZE


@rule
def _finish_blind_sides(state: State) -> None:
    destroy(state, marked(state, VICTIMS))
    store(state.marks, VICTIMS, NOWHERE)
    state.stage = HARVESTING
    if state.ending != PLAYING or not may_harvest(state):
        end_turn(state)


@rule
def _offer_sacrifices(state: State) -> None:
    state.stage = FLANKING
    if state.ending != PLAYING or not sacrificeable(state):
        _finish_blind_sides(state)


@rule
def _blind_side(state: State) -> None:
    store(state.marks, VICTIMS, blind_sided(state, state.target, NOWHERE))
    _offer_sacrifices(state)


@rule
def _offer_smothering(state: State) -> None:
    state.stage = SMOTHERING
    if state.ending != PLAYING or not smotherable(state):
        _blind_side(state)


@rule
def _land(state: State) -> None:
    seat, tokens, origin, target = state.mover, int(state.tokens), state.origin, state.target
    put(state, origin, seat, tokens_in(state, origin) - tokens)
    if has(enemies(state), target):
        take_hostages(state, only(target))
    put(state, target, seat, tokens_in(state, target) + tokens)
    destroy(state, doomed(state))
    # No later choice could undo an occupation, so none is offered.
    if has(homes_to_take(state, seat), target) and tokens_in(state, target) >= BASE:
        win(state, seat, BY_OCCUPATION)
    _offer_smothering(state)


@rule
def _explode(state: State, origin: int, target: int) -> None:
    seat = state.mover
    put(state, origin, seat, tokens_in(state, origin) - 1)
    state.isotopes[seat] -= 1
    if striking(state, target) & homes_to_take(state, seat):
        win(state, seat, BY_NUKE)
    contaminate(state, target)
    drop(state, LAND, target)
    destroy(state, only(target) | around(target) | doomed(state))
    end_turn(state)


@rule
def _ask_or_carry_out(state: State) -> None:
    """Turn to the next seat, clockwise, that has to consent. With none left, it is done."""
    seat = int(state.mover)
    while state.asking and not int(state.asking) >> seat & 1:
        seat = seat + 1 if seat + 1 < state.seats else 0
    state.to_move = seat
    if state.asking:
        return
    if state.stage == SUPPORTING:
        _land(state)
    elif state.stage == SMOTHERING:
        take_hostages(state, only(state.subject))
        _offer_smothering(state)
    else:
        victims = taken_by(state, state.subject)
        store(state.marks, VICTIMS, marked(state, VICTIMS) & ~victims)
        take_hostages(state, victims)
        _offer_sacrifices(state)


@inlined
def _call_on(state: State, kind: int, region: int) -> None:
    given = ring_around(state, region) if kind == SMOTHER else marked(state, GIVEN) | only(region)
    store(state.marks, GIVEN, given)
    state.subject = region
    if kind != SUPPORT or size(given) == support_needed(state, state.tokens, state.target):
        state.asking = helpers(state)
        _ask_or_carry_out(state)


@inlined
def _refuse(state: State) -> None:
    state.refused |= 1 << int(state.to_move)
    state.to_move, state.asking = state.mover, 0
    store(state.marks, GIVEN, NOWHERE)
    if state.stage == SUPPORTING:
        state.stage = MOVING
    elif state.stage == SMOTHERING:
        _offer_smothering(state)
    else:
        _offer_sacrifices(state)


@inlined
def _return_hostage(state: State, target: int) -> None:
    seat = int(state.owner[target])
    state.hostages[state.mover, seat] -= 1
    put(state, target, seat, tokens_in(state, target) + 1)
    state.stage = MOVING
    if doomed(state):
        destroy(state, doomed(state))
        remove_annihilated(state)
        if state.ending != PLAYING or not state.in_game[state.mover]:
            end_turn(state)


@rule
def apply(state: State, action: int) -> None:
    kind, origin, target = decode(action)
    state.begun, state.taken = True, 0
    if kind == RETURN:
        _return_hostage(state, target)
    elif kind < NUKE:
        state.tokens, state.origin, state.target, state.stage = kind, origin, target, SUPPORTING
        if not support_needed(state, kind, target):
            _land(state)
    elif kind == NUKE:
        _explode(state, origin, target)
    elif kind == ACCEPT:
        state.asking &= ~(1 << int(state.to_move))
        _ask_or_carry_out(state)
    elif kind == REFUSE:
        _refuse(state)
    elif kind == HARVEST:
        put(state, state.target, state.mover, tokens_in(state, state.target) - 1)
        store(state.terrain, HARVESTED, terrain(state, HARVESTED) | only(state.target))
        state.isotopes[state.mover] += 1
        end_turn(state)
    elif kind != PASS:
        _call_on(state, kind, target)
    elif state.stage == SMOTHERING:
        _blind_side(state)
    elif state.stage == FLANKING:
        _finish_blind_sides(state)
    else:
        end_turn(state)
