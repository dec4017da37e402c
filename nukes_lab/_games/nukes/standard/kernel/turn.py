"""What each legal action does."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.kernel.actions import (
    CAPTURE,
    CONVERT,
    DEPLOY,
    END,
    NUKE,
    RETURN,
    SPREAD,
    SWAP,
    TAKE,
    decode,
)
from nukes_lab._games.nukes.kernel.geometry import around
from nukes_lab._games.nukes.kernel.regions import has, load, only, store, where
from nukes_lab._games.nukes.kernel.seats import check_occupation, remove_annihilated, win
from nukes_lab._games.nukes.kernel.tokens import (
    AIRBORNE,
    BASE,
    BIOHAZARD,
    BY_NUKE,
    INFANTRY,
    PLAYING,
    State,
    at_least,
    contaminate,
    enemies,
    is_forbidden,
    put,
    rival_homes,
    terrain,
    tokens_in,
)
from nukes_lab._games.nukes.standard.kernel.ending import continue_spread, end_turn, lapse_offer
from nukes_lab._games.nukes.standard.kernel.fights import isotopes_needed, margin
from nukes_lab._games.nukes.standard.kernel.state import BY_MELTDOWN, destroy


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


@rule
def give_up_token(state: State, region: int) -> None:
    """Take a token of the mover's off the board, one that has moved if there is any."""
    put(state, region, state.to_move, tokens_in(state, region) - 1)
    state.moved[region] = max(0, int(state.moved[region]) - 1)


@inlined
def _earn_move(state: State, target: int) -> None:
    lapse_offer(state)
    store(state.returned_to, 0, load(state.returned_to, 0) | only(target))
    state.returns += 1


@inlined
def return_hostage(state: State, target: int) -> None:
    seat, tokens = int(state.owner[target]), tokens_in(state, target)
    state.hostages[state.to_move, seat] -= 1
    _earn_move(state, target)
    if tokens == state.meltdown_stack:
        explode(state, target, state.meltdown_spreads, BY_MELTDOWN)
    elif state.fallout and tokens == AIRBORNE and has(terrain(state, BIOHAZARD), target):
        destroy(state, only(target))
        after_losses(state)
    else:
        put(state, target, seat, tokens + 1)
        check_occupation(state, target)


@inlined
def _join(state: State, target: int, joined: int, tokens: int) -> None:
    """Add the mover's tokens to the `joined` that it has there, and offer a conversion if due."""
    put(state, target, state.to_move, joined + tokens)
    state.offer_at = target
    state.may_convert = joined + (tokens if state.convert_when_forming else 0) >= BASE
    check_occupation(state, target)


@rule
def _arm(state: State, target: int, joined: int) -> None:
    """Give the arms industry its isotope, if a base has just formed from `joined` tokens."""
    if joined < BASE <= tokens_in(state, target) and state.ending == PLAYING:
        state.isotopes[state.to_move] += 1
        if state.arms_spends_unit:
            give_up_token(state, target)


@rule
def deploy(state: State, target: int) -> None:
    joined = tokens_in(state, target)
    state.reserve[state.to_move] -= 1
    _earn_move(state, target)
    _join(state, target, joined, 1)
    if not state.deploy_converts:
        lapse_offer(state)
    if state.arms_industry[state.to_move]:
        _arm(state, target, joined)


@inlined
def _win_fight(state: State, tokens: int, origin: int, target: int) -> None:
    defenders, unpaid = tokens_in(state, target), int(state.capture_beyond_win)
    lead = margin(state, tokens, origin, target, defenders + unpaid)
    may_capture = not is_forbidden(state, state.to_move, CAPTURE)
    captives = max(0, min(lead - unpaid, defenders)) if may_capture else 0
    state.captives_of = state.owner[target]
    if state.free_captures:
        state.hostages[state.to_move, state.captives_of] += captives
        state.captured = captives
    else:
        state.captures_left = captives


@inlined
def move(state: State, tokens: int, origin: int, target: int) -> None:
    seat, attacking = state.to_move, has(enemies(state), target)
    state.captures_left = state.captured = 0
    if attacking:
        _win_fight(state, tokens, origin, target)
    put(state, origin, seat, tokens_in(state, origin) - tokens)
    joined = 0 if attacking else tokens_in(state, target)
    _join(state, target, joined, tokens)
    state.moved[target] = tokens + (joined if state.move_locks_region else state.moved[target])
    state.moves += 1
    state.tokens_moved += tokens
    if attacking:
        after_losses(state)
    elif state.arms_industry[seat] and target != origin:
        _arm(state, target, joined)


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
def swap(state: State, one: int, other: int) -> None:
    lapse_offer(state)
    rival, tokens = int(state.owner[one]), tokens_in(state, one)
    put(state, one, rival, tokens_in(state, other))
    put(state, other, rival, tokens)
    state.swapped = True


@rule
def spread(state: State, source: int, target: int) -> None:
    store(state.sources, 0, load(state.sources, 0) & ~only(source))
    contaminate(state, target)
    destroy(state, only(target) & at_least(state, BASE))
    remove_annihilated(state)
    continue_spread(state)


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
    elif kind == DEPLOY:
        deploy(state, target)
    elif kind == SPREAD:
        spread(state, origin, target)
    elif kind == SWAP:
        swap(state, origin, target)
    elif kind == TAKE:
        state.taken = True


@inlined
def hostages_taken(state: State, action: int) -> int:
    kind = decode(action)[0]
    return int(state.captured) if INFANTRY <= kind <= AIRBORNE else int(kind == CAPTURE)
