"""What a player looks at besides the tokens: whose turn comes, and which attacks are on."""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record, on_stack, wrapping_sum
from nukes_lab._compiled.rng import scrambled
from nukes_lab._games.nukes.kernel.actions import NUKE, SPREAD, TAKE, decode
from nukes_lab._games.nukes.kernel.geometry import OFF, SLOTS, around
from nukes_lab._games.nukes.kernel.regions import (
    NOWHERE,
    Regions,
    each,
    has,
    load,
    lowest,
    only,
    size,
    store,
    where,
)
from nukes_lab._games.nukes.kernel.scores import stacks_key
from nukes_lab._games.nukes.kernel.seats import remove_annihilated
from nukes_lab._games.nukes.kernel.tokens import (
    AIRBORNE,
    ARTILLERY,
    BASE,
    BIOHAZARD,
    FULL,
    INFANTRY,
    PLAYING,
    State,
    at_least,
    enemies,
    own,
    rival_homes,
    terrain,
    tokens_in,
)
from nukes_lab._games.nukes.standard.kernel.ending import end_turn, fatal_ground
from nukes_lab._games.nukes.standard.kernel.fallout import spread_targets
from nukes_lab._games.nukes.standard.kernel.fights import defence, support
from nukes_lab._games.nukes.standard.kernel.legal import (
    candidates,
    deploy_targets,
    may_leave,
    may_move,
    may_swap,
    origins_for,
    sifted,
)
from nukes_lab._games.nukes.standard.kernel.movement import bonus, boosters
from nukes_lab._games.nukes.standard.kernel.routes import gain
from nukes_lab._games.nukes.standard.kernel.state import MAX_SEATS, crowding, destroy, is_spreading
from nukes_lab._games.nukes.standard.kernel.turn import spread

Attacks: TypeAlias = Any

# Margins are told apart between these. One that falls just short is a threat with one more move.
WORST_MARGIN, BEST_MARGIN = -2, 3

new_attacks = on_stack(
    np.dtype(
        [
            # The enemy regions that one move comes to, and the best margin at each.
            ("reached", np.uint64, (1, 2)),
            ("margin", np.int64, (SLOTS,)),
            # Those about which no other attack could tell more.
            ("settled", np.uint64, (1, 2)),
            ("captures", np.int64),
            # The most that one nuke destroys of the enemy's tokens, less its own.
            ("blast", np.int64),
            ("moves", np.int64),
            ("enters_home", np.bool_),
            ("wins", np.bool_),
        ]
    )
)


@inlined
def moves_are_over(state: State) -> bool:
    return state.returns > 0 and not may_move(state)


@inlined
def settle(state: State) -> None:
    """End a turn in which nothing else is legal, so that such positions need no evaluating."""
    offered = state.captures_left > 0 or state.may_convert
    if state.ending == PLAYING and moves_are_over(state) and not offered and not may_swap(state):
        end_turn(state)


@inlined
def quiet_targets(state: State, stem: int) -> Regions:
    """Return where an action of this group would meet no enemy and no rival's home."""
    kind = decode(stem)[0]
    quiet = ~(enemies(state) | rival_homes(state, state.to_move))
    return where(INFANTRY <= kind <= AIRBORNE, quiet)


@inlined
def pointless_targets(state: State, stem: int) -> Regions:
    """Return where the turn's last move would only lose its tokens.

    Sources are taken in one order only, and `take` is decided apart.
    """
    kind, origin, _ = decode(stem)
    if kind == TAKE or (kind == SPREAD and origin != lowest(load(state.sources, 0))):
        return ~NOWHERE
    # Hemmed in by biohazard, or with less room, a crowded region may have to shed tokens.
    if (state.fallout or state.meltdown_stack < FULL) and crowding(state, tokens_in(state, origin)):
        return NOWHERE
    last = state.moves + 1 == state.returns or state.tokens_moved + kind == state.max_tokens_moved
    return where(last, quiet_targets(state, stem) & fatal_ground(state, kind) & ~own(state))


@inlined
def _add_moves(state: State, kind: int, attacks: Attacks) -> None:
    # Where a tie wins it counts as a margin of 1, though it captures nothing.
    goals, tie = rival_homes(state, state.to_move), 1 - int(state.winning_margin)
    for origin in each(origins_for(state, kind)):
        if not may_leave(state, kind, origin):
            continue
        targets = candidates(state, kind, origin)
        attacks.moves += size(targets)
        for home in each(targets & goals & ~enemies(state) & ~only(origin)):
            attacks.enters_home = True
            attacks.wins |= tokens_in(state, home) + kind >= BASE
        for target in each(targets & enemies(state) & ~load(attacks.settled, 0)):
            known = has(load(attacks.reached, 0), target)
            best = attacks.margin[target] if known else WORST_MARGIN
            lead = tie + kind + support(state, kind, origin, target) - defence(state, target)
            most = lead + gain(boosters(state, origin), ~NOWHERE)
            # Routes are costly, so a bonus that could not win the fight is not looked for.
            if most > max(best, lead, 0):
                lead += bonus(state, kind, origin, target, BEST_MARGIN - lead)
            attacks.margin[target] = max(best, min(lead, BEST_MARGIN))
            store(attacks.reached, 0, load(attacks.reached, 0) | only(target))
            attacks.captures = max(attacks.captures, min(lead - tie, tokens_in(state, target)))
            attacks.enters_home |= lead > 0 and has(goals, target)
            if lead >= BEST_MARGIN and attacks.captures >= tokens_in(state, target):
                store(attacks.settled, 0, load(attacks.settled, 0) | only(target))


@inlined
def _add_nukes(state: State, attacks: Attacks) -> None:
    targets = NOWHERE
    for base in each(origins_for(state, NUKE)):
        if may_leave(state, NUKE, base):
            targets |= sifted(state, NUKE, base, candidates(state, NUKE, base) & ~targets)
    attacks.wins |= bool(targets & rival_homes(state, state.to_move))
    for target in each(targets):
        caught = 0
        for region in each((around(target) | only(target)) & at_least(state, 1)):
            caught += tokens_in(state, region) * (-1 if has(own(state), region) else 1)
        attacks.blast = max(attacks.blast, caught)


@rule
def list_attacks(state: State, attacks: Attacks) -> None:
    """List what the mover could do with one move, were its returns out of the way."""
    store(attacks.reached, 0, NOWHERE)
    store(attacks.settled, 0, NOWHERE)
    attacks.captures = attacks.blast = attacks.moves = 0
    attacks.enters_home = attacks.wins = False
    if state.ending == PLAYING:
        _add_moves(state, AIRBORNE, attacks)
        _add_moves(state, ARTILLERY, attacks)
        _add_moves(state, INFANTRY, attacks)
        _add_nukes(state, attacks)
        if state.siege:
            garrisons = rival_homes(state, state.to_move) & at_least(state, AIRBORNE)
            attacks.wins |= bool(garrisons & deploy_targets(state))


@rule
def position_key(state: State) -> int:
    key = int(state.to_move) | int(state.returns) << 2 | int(state.moves) << 5
    key |= int(state.tokens_moved) << 8 | int(state.captures_left) << 11
    key |= int(state.may_convert) << 15 | int(state.swapped) << 16 | (int(state.ending) + 1) << 17
    if state.captures_left > 0 or state.may_convert:
        key |= int(state.offer_at) << 20 | int(state.captives_of) << 28
    if state.siege or (state.pie and state.turns <= 1):
        key |= int(state.taken) << 30 | int(state.turns + 1) << 31
    for seat in range(MAX_SEATS):
        key = scrambled(key) ^ int(state.isotopes[seat]) << 48
        for other in range(MAX_SEATS):
            held = state.reserve[seat] if other == seat else state.hostages[seat, other]
            key ^= int(held) << 32 - 16 * other
    key = stacks_key(state, scrambled(key))
    for region in each(where(state.moves > 0, own(state))):
        key = wrapping_sum(key, scrambled(int(state.moved[region]) << 8 | region | 1 << 21))
    # Returns and sources never come together.
    for region in each(
        where(state.moves == 0, load(state.returned_to, 0) | load(state.sources, 0))
    ):
        key = wrapping_sum(key, scrambled(region | 1 << 22))
    return key


@inlined
def _likely_spread(state: State, source: int) -> int:
    """Return the neighbour that costs the chooser's rivals most, or else the chooser least."""
    best, best_gain = OFF, -2 * FULL
    for target in each(spread_targets(state, source)):
        tokens = tokens_in(state, target)
        gained = -tokens if has(own(state), target) else tokens
        if gained > best_gain:
            best, best_gain = target, gained
    return best


@rule
def _play_out_fallout(state: State) -> None:
    while state.ending == PLAYING and is_spreading(state):
        source = lowest(load(state.sources, 0))
        spread(state, source, _likely_spread(state, source))
    if state.ending == PLAYING:
        destroy(state, _stranded(state))
        remove_annihilated(state)


@inlined
def _stranded(state: State) -> Regions:
    """Return the rivals' groups that biohazard destroys before they can move again."""
    return where(not state.fallout_on_own_turn, terrain(state, BIOHAZARD) & enemies(state))


@inlined
def foresee(state: State, after: State) -> bool:
    """Finish a spread as its chooser likely will, and remove the tokens that cannot escape it."""
    if not (
        state.fallout
        and state.ending == PLAYING
        and (is_spreading(state) or bool(_stranded(state)))
    ):
        return False
    copy_record(after, state)
    _play_out_fallout(after)
    return True
