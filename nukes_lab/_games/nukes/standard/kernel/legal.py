"""The legal actions."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.rng import Rng, below
from nukes_lab._games.nukes.kernel.actions import CAPTURE, CONVERT, END, NUKE, RETURN, decode
from nukes_lab._games.nukes.kernel.geometry import around
from nukes_lab._games.nukes.kernel.options import Options, new_options, nth_option, offer
from nukes_lab._games.nukes.kernel.regions import NOWHERE, Regions, each, has, load, only, where
from nukes_lab._games.nukes.kernel.tokens import (
    AIRBORNE,
    ARTILLERY,
    BASE,
    BIOHAZARD,
    FOREST,
    FULL,
    INFANTRY,
    PLAYING,
    WATER,
    State,
    at_least,
    enemies,
    held,
    own,
    terrain,
    tokens_in,
)
from nukes_lab._games.nukes.standard.kernel.fights import margin
from nukes_lab._games.nukes.standard.kernel.movement import reach_of
from nukes_lab._games.nukes.standard.kernel.state import MAX_SEATS, TURN_LIMIT, unmoved


@inlined
def return_targets(state: State) -> Regions:
    if state.moves > 0 or state.returns == TURN_LIMIT:
        return NOWHERE
    targets = NOWHERE
    for seat in range(MAX_SEATS):
        targets |= where(state.hostages[state.to_move, seat] > 0, held(state, seat))
    return targets & ~(only(state.returned_to[0]) | only(state.returned_to[1]))


@inlined
def may_move(state: State) -> bool:
    return state.moves < state.returns and state.tokens_moved < TURN_LIMIT


@inlined
def may_leave(state: State, kind: int, origin: int) -> bool:
    """Tell whether the region can send out that platoon or nuke in what is left of the turn."""
    tokens, free = tokens_in(state, origin), unmoved(state, origin)
    if kind == state.forbidden[state.to_move]:
        return False
    if kind == NUKE:
        return tokens >= BASE and free > 0 and state.isotopes[state.to_move] > 0
    if kind > free or state.tokens_moved + kind > TURN_LIMIT:
        return False
    return state.split_platoons or tokens >= BASE or kind == tokens


@inlined
def candidates(state: State, kind: int, origin: int) -> Regions:
    """Return the regions that a platoon or a nuke comes to, less those plainly barred."""
    if kind == NUKE:
        empty_water = terrain(state, WATER) & ~at_least(state, 1)
        barred = around(origin) | empty_water | only(state.home[state.to_move])
    else:
        sheltered = kind == ARTILLERY and has(terrain(state, FOREST), origin)
        barred = terrain(state, BIOHAZARD) | where(sheltered, enemies(state))
    return reach_of(state, kind, origin) & ~barred


@rule
def sifted(state: State, kind: int, origin: int, targets: Regions) -> Regions:
    """Return the candidates that have room for the platoon, or whose fight it wins."""
    least = 1 - int(state.isotopes[state.to_move]) if kind == NUKE else 1
    if kind != NUKE:
        for base in each(targets & own(state) & at_least(state, BASE) & ~only(origin)):
            targets &= ~where(tokens_in(state, base) + kind > FULL, only(base))
    for target in each(targets & enemies(state)):
        targets &= ~where(margin(state, kind, origin, target, least) < least, only(target))
    return targets


@rule
def targets_of(state: State, kind: int, origin: int) -> Regions:
    """Return where a platoon or a nuke that may leave `origin` may end."""
    return sifted(state, kind, origin, candidates(state, kind, origin))


@inlined
def origins_for(state: State, kind: int) -> Regions:
    """Return the possible origins, as a quick first cut before `may_leave`."""
    # A kind's number is also the fewest tokens that its origin must hold.
    origins = own(state) & at_least(state, kind)
    if kind == NUKE:
        return where(state.isotopes[state.to_move] > 0, origins)
    return where(state.tokens_moved + kind <= TURN_LIMIT, origins)


@inlined
def _offer_moves(state: State, options: Options, kind: int) -> None:
    for origin in each(origins_for(state, kind)):
        if may_leave(state, kind, origin):
            offer(options, kind, origin, candidates(state, kind, origin))


@rule
def _list_candidates(state: State, options: Options) -> None:
    options.groups = options.total = 0
    if state.ending != PLAYING:
        return
    offer(options, RETURN, 0, return_targets(state))
    if state.returns == 0:
        return
    offer(options, END, 0, only(0))
    if state.may_convert:
        offer(options, CONVERT, 0, only(0))
    if state.captures_left > 0:
        offer(options, CAPTURE, 0, (around(state.offer_at) | only(state.offer_at)) & own(state))
    if may_move(state):
        _offer_moves(state, options, INFANTRY)
        _offer_moves(state, options, ARTILLERY)
        _offer_moves(state, options, AIRBORNE)
        _offer_moves(state, options, NUKE)


@rule
def list_options(state: State, options: Options) -> None:
    _list_candidates(state, options)
    groups = options.groups
    options.groups = options.total = 0
    for group in range(groups):
        kind, origin, _ = decode(options.stem[group])
        targets = load(options.targets, group)
        if INFANTRY <= kind <= NUKE:
            targets = sifted(state, kind, origin, targets)
        offer(options, kind, origin, targets)


@inlined
def random_action(state: State, rng: Rng) -> int:
    """Draw uniformly from the legal actions. Drawing until one passes spares most fights."""
    options = new_options()
    _list_candidates(state, options)
    while True:
        action = nth_option(options, below(rng, options.total))
        kind, origin, target = decode(action)
        if not INFANTRY <= kind <= NUKE or sifted(state, kind, origin, only(target)):
            return action
