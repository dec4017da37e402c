"""The legal actions."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.rng import Rng, below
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
from nukes_lab._games.nukes.kernel.geometry import around, later_than
from nukes_lab._games.nukes.kernel.options import Options, new_options, nth_option, offer
from nukes_lab._games.nukes.kernel.regions import (
    EVERYWHERE,
    NOWHERE,
    ONE_WORD,
    Regions,
    each,
    load,
    only,
    where,
)
from nukes_lab._games.nukes.kernel.tokens import (
    AIRBORNE,
    ARTILLERY,
    BASE,
    BIOHAZARD,
    BOARD,
    FOREST,
    INFANTRY,
    PLAYING,
    WATER,
    State,
    at_least,
    enemies,
    held,
    is_forbidden,
    own,
    terrain,
    tokens_in,
)
from nukes_lab._games.nukes.standard.kernel.ending import with_room
from nukes_lab._games.nukes.standard.kernel.fallout import spread_targets
from nukes_lab._games.nukes.standard.kernel.fights import margin
from nukes_lab._games.nukes.standard.kernel.movement import reach_of
from nukes_lab._games.nukes.standard.kernel.state import MAX_SEATS, is_spreading, may_take, unmoved


@inlined
def return_targets(state: State) -> Regions:
    if state.moves > 0 or state.returns == state.max_returns:
        return NOWHERE
    targets = NOWHERE
    for seat in range(MAX_SEATS):
        targets |= where(state.hostages[state.to_move, seat] > 0, held(state, seat))
    return targets & ~load(state.returned_to, 0)


@inlined
def deploy_targets(state: State) -> Regions:
    if state.reserve[state.to_move] == 0 or state.moves > 0 or state.returns == state.max_returns:
        return NOWHERE
    return with_room(state, state.to_move) & ~load(state.returned_to, 0)


@rule
def swappable(state: State) -> Regions:
    """Return the enemy platoons next to the mover's tokens."""
    beside = NOWHERE
    for region in each(own(state)):
        beside |= around(region)
    return beside & enemies(state) & ~at_least(state, BASE)


@inlined
def swap_partners(state: State, platoons: Regions, one: int) -> Regions:
    """Return the platoons of the same rival and of another size that are written after `one`."""
    tokens = tokens_in(state, one)
    alike = at_least(state, tokens) & ~at_least(state, tokens + 1)
    return platoons & held(state, state.owner[one]) & ~alike & later_than(one)


@rule
def may_swap(state: State) -> bool:
    if state.swapped or not state.covert_network[state.to_move]:
        return False
    platoons, partners = swappable(state), NOWHERE
    for one in each(platoons):
        partners |= swap_partners(state, platoons, one)
    return bool(partners)


@inlined
def may_move(state: State) -> bool:
    left = state.moves < state.returns and state.tokens_moved < state.max_tokens_moved
    return left and not state.swapped


@inlined
def _may_use(state: State, kind: int) -> bool:
    """Tell whether the rest of the turn allows that platoon or a nuke, from whatever region."""
    if is_forbidden(state, state.to_move, kind):
        return False
    if kind == NUKE:
        return state.isotopes[state.to_move] > 0
    return state.tokens_moved + kind <= state.max_tokens_moved


@inlined
def _can_spare(state: State, kind: int, origin: int) -> bool:
    tokens, free = tokens_in(state, origin), unmoved(state, origin)
    if kind == NUKE:
        return tokens >= BASE and free > 0
    return kind <= free and (state.split_platoons or tokens >= BASE or kind == tokens)


@inlined
def may_leave(state: State, kind: int, origin: int) -> bool:
    """Tell whether the region can send out that platoon or nuke in what is left of the turn."""
    return _may_use(state, kind) and _can_spare(state, kind, origin)


@inlined
def _candidates_in(state: State, kind: int, origin: int, within: Regions) -> Regions:
    if kind == NUKE:
        empty_water = terrain(state, WATER) & ~at_least(state, 1)
        barred = around(origin) | empty_water | only(state.home[state.to_move])
        barred |= where(not state.nuke_biohazard, terrain(state, BIOHAZARD))
    else:
        sheltered = kind == ARTILLERY and bool(terrain(state, FOREST) & only(origin))
        barred = terrain(state, BIOHAZARD)
        if state.fallout:
            barred &= own(state) & at_least(state, BASE - kind) & ~only(origin)
        barred |= where(sheltered, enemies(state))
    return reach_of(state, kind, origin, within) & ~barred & within


@inlined
def candidates(state: State, kind: int, origin: int) -> Regions:
    """Return the regions that a platoon or a nuke comes to, less those plainly barred."""
    return _candidates_in(state, kind, origin, EVERYWHERE)


@rule
def sifted(state: State, kind: int, origin: int, targets: Regions) -> Regions:
    """Return the candidates that have room for the platoon, or whose fight it wins."""
    least = int(state.winning_margin) - (int(state.isotopes[state.to_move]) if kind == NUKE else 0)
    if kind != NUKE:
        most = int(state.meltdown_stack) - kind
        large = own(state) & at_least(state, min(BASE, most + 1))
        for group in each(targets & large & ~only(origin)):
            targets &= ~where(tokens_in(state, group) > most, only(group))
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
    return where(_may_use(state, kind), own(state) & at_least(state, kind))


@inlined
def _offer_kind(state: State, options: Options, kind: int, within: Regions) -> None:
    for origin in each(origins_for(state, kind) & within):
        if _can_spare(state, kind, origin):
            offer(options, kind, origin, _candidates_in(state, kind, origin, within))


@inlined
def _offer_moves(state: State, options: Options, within: Regions) -> None:
    _offer_kind(state, options, INFANTRY, within)
    _offer_kind(state, options, ARTILLERY, within)
    _offer_kind(state, options, AIRBORNE, within)
    _offer_kind(state, options, NUKE, within)


@rule
def _offer_moves_on_few_rings(state: State, options: Options) -> None:
    _offer_moves(state, options, ONE_WORD)


@rule
def _offer_moves_on_many_rings(state: State, options: Options) -> None:
    _offer_moves(state, options, EVERYWHERE)


@rule
def _offer_spreads(state: State, options: Options) -> None:
    for source in each(load(state.sources, 0)):
        offer(options, SPREAD, source, spread_targets(state, source))


@rule
def _offer_swaps(state: State, options: Options) -> None:
    platoons = swappable(state)
    for one in each(platoons):
        offer(options, SWAP, one, swap_partners(state, platoons, one))


@rule
def _list_candidates(state: State, options: Options) -> None:
    options.groups = options.total = 0
    if state.ending != PLAYING:
        return
    if state.fallout and is_spreading(state):
        _offer_spreads(state, options)
        return
    if state.swapped:
        offer(options, END, 0, only(0))
        return
    offer(options, RETURN, 0, return_targets(state))
    if state.siege:
        offer(options, DEPLOY, 0, deploy_targets(state))
    if state.returns == 0:
        if may_take(state):
            offer(options, TAKE, 0, only(0))
        return
    offer(options, END, 0, only(0))
    if state.may_convert:
        offer(options, CONVERT, 0, only(0))
    if state.captures_left > 0:
        offer(options, CAPTURE, 0, (around(state.offer_at) | only(state.offer_at)) & own(state))
    if may_move(state):
        if terrain(state, BOARD) & ~ONE_WORD:
            _offer_moves_on_many_rings(state, options)
        else:
            _offer_moves_on_few_rings(state, options)
    if state.covert_network[state.to_move]:
        _offer_swaps(state, options)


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
        is_plain = not INFANTRY <= kind <= NUKE or tokens_in(state, target) == 0
        if is_plain or sifted(state, kind, origin, only(target)):
            return action
