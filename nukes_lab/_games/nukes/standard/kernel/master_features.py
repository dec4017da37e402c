"""What `master` sees besides the features of `expert`: variants, routes home, and threats."""

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record, like
from nukes_lab._games.nukes.kernel.actions import NUKE
from nukes_lab._games.nukes.kernel.distances import LEGS, STEPS, WALKS, Distances
from nukes_lab._games.nukes.kernel.geometry import around, two_away
from nukes_lab._games.nukes.kernel.reaches import (
    BEATEN,
    BY_AIRBORNE,
    BY_ARTILLERY,
    BY_INFANTRY,
    BY_NUKES,
    REACH_FIELD,
    REACHED,
)
from nukes_lab._games.nukes.kernel.regions import NOWHERE, each, has, load, only, size, store, where
from nukes_lab._games.nukes.kernel.seats import hostages_held
from nukes_lab._games.nukes.kernel.tokens import (
    AIRBORNE,
    BASE,
    BIOHAZARD,
    CITY,
    FULL,
    INFANTRY,
    State,
    at_least,
    held,
    own,
    terrain,
    tokens_in,
)
from nukes_lab._games.nukes.standard.kernel.features import ALL_FEATURES, encode_with_attacks
from nukes_lab._games.nukes.standard.kernel.fights import defence
from nukes_lab._games.nukes.standard.kernel.legal import candidates, origins_for
from nukes_lab._games.nukes.standard.kernel.movement import TWO_STEPS
from nukes_lab._games.nukes.standard.kernel.outlook import Attacks, moves_are_over, new_attacks
from nukes_lab._games.nukes.standard.kernel.state import MAX_SEATS
from nukes_lab._players.kernel.features import Blocks, Features, add_feature, feature_fields

MASTER_FEATURES_DTYPE = np.dtype([REACH_FIELD, *feature_fields(MAX_SEATS, 384)], align=True)

_block = Blocks(ALL_FEATURES)
_VARIANT = _block(20)
_POWER = _block(3, 3)  # side, and: covert network, arms industry, other legs
_SIEGE = _block(3, 2, 24)  # side, and: reserve, hostages
_TURNS_LEFT = _block(8)
_FALLOUT = _block(3, 4, 4)  # side, kind, and: regions of biohazard beside it, or on it
_HOME_FALLOUT = _block(3, 4)  # side, steps from its home to biohazard
_CRATERS = _block(3, 12)  # turns until the next spread, regions of biohazard
_FLIGHT = _block(3, 4, 6, 4)  # side, kind, legs to a rival's home, legs to its own
_WALK = _block(3, 3, 5, 4)  # side, kind, moves of infantry to a rival's home, and to its own
_LINKS = _block(3, 4, 3, 3)  # side, kind, hubs beside it, hubs a leg away
_BATTERY = _block(3, 3, 3, 6)  # side, isotopes, stones beside a base, steps to a rival's home
_THREAT = _block(2, 5, 3, 6)  # the mover has moved, tokens, best attacker, margin before a bonus
_HOME_THREAT = _block(2, 2, 7)  # the mover has moved, by a nuke, margin
_NUKE_THREAT = _block(2, 4)  # the mover has moved, own regions in range
_ROOM = _block(8)  # regions that the rivals come to
MASTER_FEATURES = _block.total


@inlined
def _encode_rules(state: State, features: Features) -> None:
    changed = (
        bool(state.siege),
        bool(state.siege and state.free_captures),
        bool(state.siege and state.deploy_converts),
        bool(state.fallout),
        bool(state.fallout and state.fallout_on_own_turn),
        bool(state.move_locks_region),
        not state.nuke_biohazard,
        bool(state.water_stones),
        bool(state.hub_origin),
        bool(state.mountain_joining),
        state.winning_margin < 1,
        state.max_returns < 3,
        state.max_returns > 3,
        state.max_tokens_moved < 3,
        state.max_tokens_moved > 3,
        state.meltdown_stack < FULL,
        state.city_bonus < 1,
        state.city_bonus > 1,
        state.base_bonus < 1,
        state.base_bonus > 1,
    )
    for rule_changed in range(len(changed)):
        if changed[rule_changed]:
            add_feature(features, _VARIANT, rule_changed, 0, 0, 0)
    if state.siege:
        add_feature(features, _TURNS_LEFT, max(0, state.max_turns - state.turns) // 4, 0, 0, 0)
    if state.fallout:
        waits = (int(state.first) - int(state.to_move) - 1 + 2 * state.seats) % state.seats
        add_feature(features, _CRATERS, waits, size(terrain(state, BIOHAZARD)), 0, 0)


@inlined
def _encode_variant_seat(state: State, features: Features, side: int) -> None:
    seat, craters = features.seat[side], terrain(state, BIOHAZARD)
    if state.covert_network[seat]:
        add_feature(features, _POWER, side, 0, 0, 0)
    if state.arms_industry[seat]:
        add_feature(features, _POWER, side, 1, 0, 0)
    if state.leg_lengths[seat] != TWO_STEPS:
        add_feature(features, _POWER, side, 2, 0, 0)
    if state.siege:
        add_feature(features, _SIEGE, side, 0, state.reserve[seat], 0)
        add_feature(features, _SIEGE, side, 1, hostages_held(state, seat), 0)
    if state.fallout and craters:
        home = int(state.home[seat])
        steps = 2 if two_away(home) & craters else 3
        steps = 0 if has(craters, home) else 1 if around(home) & craters else steps
        add_feature(features, _HOME_FALLOUT, side, steps, 0, 0)
        for region in each(held(state, seat)):
            near = 3 if has(craters, region) else min(size(around(region) & craters), 2)
            add_feature(features, _FALLOUT, side, tokens_in(state, region) - 1, near, 0)


@inlined
def _encode_routes(state: State, distances: Distances, features: Features, side: int) -> None:
    seat = features.seat[side]
    mine, away, back = held(state, seat), distances.to_rival[seat], distances.to_home[seat]
    hubs = mine & at_least(state, AIRBORNE) | terrain(state, CITY) & (mine | ~at_least(state, 1))
    for region in each(mine):
        kind, beside = tokens_in(state, region) - 1, around(region)
        add_feature(features, _FLIGHT, side, kind, away[LEGS, region], back[LEGS, region])
        add_feature(features, _WALK, side, kind, away[WALKS, region], back[WALKS, region])
        add_feature(
            features, _LINKS, side, kind, size(beside & hubs), size(two_away(region) & hubs)
        )
        if kind + 1 >= BASE:
            stones = size(beside & (mine | hubs))
            add_feature(features, _BATTERY, side, state.isotopes[seat], stones, away[STEPS, region])


@inlined
def _find_reach(state: State, attacks: Attacks, features: Features) -> None:
    """Find where the rivals could come if it were their turn, and what the mover comes to."""
    theirs, beaten = like(state), NOWHERE
    copy_record(theirs, state)
    theirs.tokens_moved = 0
    for kind in range(INFANTRY, NUKE + 1):
        reach = NOWHERE
        for side in range(1, features.sides):
            theirs.to_move = features.seat[side]
            for origin in each(origins_for(theirs, kind)):
                reach |= candidates(theirs, kind, origin)
        store(features.reach, kind - INFANTRY, reach)
    reached = where(not moves_are_over(state), load(attacks.reached, 0))
    for target in each(reached):
        beaten |= where(attacks.margin[target] > 0, only(target))
    store(features.reach, REACHED, reached)
    store(features.reach, BEATEN, beaten)


@inlined
def _encode_threats(state: State, features: Features) -> None:
    mine, home, moved = own(state), int(state.home[state.to_move]), int(state.moves > 0)
    shelled, flown = load(features.reach, BY_ARTILLERY), load(features.reach, BY_AIRBORNE)
    reach, nuked = (
        load(features.reach, BY_INFANTRY) | shelled | flown,
        load(features.reach, BY_NUKES),
    )
    for region in each(reach & (mine | only(home))):
        best = 2 if has(flown, region) else int(has(shelled, region))
        lead = best + 1 + size(around(region) & at_least(state, 1) & ~mine)
        lead -= defence(state, region) if has(mine, region) else 0
        if has(mine, region):
            add_feature(
                features, _THREAT, moved, tokens_in(state, region) - 1, best, max(0, lead + 3)
            )
        if region == home:
            add_feature(features, _HOME_THREAT, moved, 0, max(0, lead + 3), 0)
    if has(nuked, home):
        lead = 1 + state.isotopes[features.seat[1]] - tokens_in(state, home)
        add_feature(features, _HOME_THREAT, moved, 1, max(0, lead + 3), 0)
    if nuked:
        add_feature(features, _NUKE_THREAT, moved, size(nuked & mine), 0, 0)
    add_feature(features, _ROOM, size(reach) // 5, 0, 0, 0)


@rule
def encode_for_master(state: State, distances: Distances, local: bool, features: Features) -> None:
    attacks = new_attacks()
    encode_with_attacks(state, local, features, attacks)
    _encode_rules(state, features)
    _find_reach(state, attacks, features)
    _encode_threats(state, features)
    for side in range(features.sides):
        _encode_variant_seat(state, features, side)
        _encode_routes(state, distances, features, side)
