"""The features of a position. Only the last block names a region, so nets suit new boards."""

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record, like
from nukes_lab._games.nukes.kernel.geometry import DISTANCE, OFF, around, two_away
from nukes_lab._games.nukes.kernel.regions import each, has, load, only, size
from nukes_lab._games.nukes.kernel.tokens import (
    BIOHAZARD,
    BOARD,
    CITY,
    DESERT,
    FOREST,
    MOUNTAIN,
    TOOL_KINDS,
    WATER,
    State,
    at_least,
    held,
    is_forbidden,
    rival_homes,
    terrain,
    tokens_in,
)
from nukes_lab._games.nukes.standard.kernel.ending import end_turn
from nukes_lab._games.nukes.standard.kernel.outlook import (
    BEST_MARGIN,
    WORST_MARGIN,
    Attacks,
    list_attacks,
    moves_are_over,
    new_attacks,
)
from nukes_lab._games.nukes.standard.kernel.state import MAX_SEATS, supply
from nukes_lab._players.kernel.features import (
    NO_HEAD,
    Blocks,
    Features,
    Reading,
    add_feature,
    feature_fields,
    start_features,
)

# Rises whenever a feature changes its number or its meaning, which stored nets depend on.
FEATURES_VERSION = 1

FEATURES_DTYPE = np.dtype(feature_fields(MAX_SEATS, 192), align=True)

_block = Blocks()


_MARGINS, _LEAD = BEST_MARGIN - WORST_MARGIN + 1, 10

_TURN = _block(4, 4, 4)  # returns, moves, tokens moved
_OFFER = _block(2, 5)  # may convert, captures left
_RULING = _block(10)
_FORBIDDEN = _block(3, 8)  # side, kind of action
# In Siege a reserve is the same clock as hostages are, and counts with them.
_HOSTAGES = _block(3, 2, 32)  # side, mid-turn, hostages held
_HELD_OF = _block(3, 3, 6)  # side, side held, hostages
_CLOCK = _block(2, 2, 5, 2 * _LEAD + 1)  # rival, mid-turn, stage, the mover's lead in hostages
_ISOTOPES = _block(3, 5)
_TOKENS = _block(3, 24)
_REGIONS = _block(3, 10)
_HOME = _block(3, 3, 10, 3)  # whose home, side on it, tokens, regions that the home's side holds
_HOME_GROUND = _block(3, 4, 4)  # whose home, mountains around it, fatal ground around it
_BIOME = _block(3, 6, 9)  # side, biome, tokens
_PLACE = _block(3, 4, 7, 7)  # side, kind, steps from home, steps to a rival's home
_GROUND = _block(3, 4, 3, 4)  # side, kind, mountains beside it, own biome beside it
_PAIR = _block(9, 5, 5, 3)  # two sides, their tokens, and: touching, two apart bent, straight
_ATTACK = _block(2, 3, 5, _MARGINS)  # by the next seat, side attacked, tokens, margin
_HOME_ATTACK = _block(2, 3, _MARGINS)
_CAPTURES = _block(2, 4, 2 * _LEAD + 1)  # by the next seat, most captures, lead in hostages
_BLAST = _block(2, 10)
_PROSPECT = _block(2, 2, 2, 8)  # by the next seat, enters a home, wins, number of moves
GENERAL_FEATURES = _block.total
_REGION = _block(3, 3, OFF, 4)  # the mover's seat, side, region, kind: for one board only
ALL_FEATURES = _block.total


@inlined
def _lead(state: State, features: Features, rival: int) -> int:
    lead = supply(state, state.to_move) - supply(state, features.seat[rival])
    return max(0, lead + _LEAD)


@inlined
def _encode_turn(state: State, features: Features) -> None:
    add_feature(features, _TURN, state.returns, state.moves, state.tokens_moved, 0)
    if state.may_convert or state.captures_left:
        add_feature(features, _OFFER, int(state.may_convert), state.captures_left, 0, 0)
    changed = (
        bool(state.mountain_destroys_infantry),
        not state.mountain_destroys_airborne,
        bool(state.meltdown_spreads),
        bool(state.support_per_unit),
        bool(state.capture_beyond_win),
        not state.nuke_spends_unit,
        not state.nuke_support,
        bool(state.convert_when_forming),
        not state.split_platoons,
        bool(state.empty_city_owner),
    )
    for ruling in range(len(changed)):
        if changed[ruling]:
            add_feature(features, _RULING, ruling, 0, 0, 0)


@inlined
def _encode_seat(state: State, features: Features, side: int) -> None:
    seat, begun = features.seat[side], int(state.returns > 0)
    hostages, regions = supply(state, seat), size(held(state, seat))
    add_feature(features, _HOSTAGES, side, begun, hostages, 0)
    add_feature(features, _ISOTOPES, side, state.isotopes[seat], 0, 0)
    add_feature(features, _REGIONS, side, regions, 0, 0)
    for kind in TOOL_KINDS:
        if is_forbidden(state, seat, kind):
            add_feature(features, _FORBIDDEN, side, kind, 0, 0)
    if side:
        left = min(hostages, supply(state, state.to_move))
        stage = int(left > 1) + int(left > 3) + int(left > 7) + int(left > 13)
        add_feature(features, _CLOCK, side - 1, begun, stage, _lead(state, features, side))
    for other in range(features.sides if features.sides > 2 else 0):
        if other != side:
            add_feature(
                features, _HELD_OF, side, other, state.hostages[seat, features.seat[other]], 0
            )
    home = state.home[seat]
    if home != OFF:
        tokens = tokens_in(state, home)
        add_feature(
            features,
            _HOME,
            side,
            features.side[state.owner[home]] if tokens else 0,
            tokens,
            regions - 1,
        )
        fatal = terrain(state, WATER) | terrain(state, DESERT) | terrain(state, BIOHAZARD)
        mountains = size(around(home) & terrain(state, MOUNTAIN))
        add_feature(features, _HOME_GROUND, side, mountains, size(around(home) & fatal), 0)


@inlined
def _encode_attacks(state: State, features: Features, attacks: Attacks) -> None:
    after, by_next = like(state), int(moves_are_over(state))
    if by_next:
        copy_record(after, state)
        end_turn(after)
        list_attacks(after, attacks)
    else:
        list_attacks(state, attacks)
    for target in each(load(attacks.reached, 0)):
        seat, margin = state.owner[target], attacks.margin[target] - WORST_MARGIN
        add_feature(
            features, _ATTACK, by_next, features.side[seat], tokens_in(state, target) - 1, margin
        )
        if target == state.home[seat]:
            add_feature(features, _HOME_ATTACK, by_next, features.side[seat], margin, 0)
    add_feature(features, _CAPTURES, by_next, attacks.captures, _lead(state, features, 1), 0)
    add_feature(features, _BLAST, by_next, attacks.blast, 0, 0)
    add_feature(
        features,
        _PROSPECT,
        by_next,
        int(attacks.enters_home),
        int(attacks.wins),
        attacks.moves // 16,
    )


@inlined
def _encode_stacks(state: State, features: Features, side: int, local: bool) -> None:
    seat, total = features.seat[side], 0
    goals = rival_homes(state, seat)
    for region in each(held(state, seat)):
        tokens, biome, steps = tokens_in(state, region), 0, OFF
        total += tokens
        for row in range(FOREST, CITY + 1):
            biome += row * has(terrain(state, row), region)
        for goal in each(goals):
            steps = min(steps, int(DISTANCE[goal, region]))
        mountains = size(around(region) & (terrain(state, MOUNTAIN) | ~terrain(state, BOARD))) // 2
        alike = size(around(region) & terrain(state, biome) & ~at_least(state, 1))
        add_feature(features, _BIOME, side, biome, tokens - 1, 0)
        add_feature(features, _PLACE, side, tokens - 1, DISTANCE[state.home[seat], region], steps)
        add_feature(features, _GROUND, side, tokens - 1, mountains, alike)
        if local:
            add_feature(features, _REGION, state.to_move, side, region, tokens - 1)
    add_feature(features, _TOKENS, side, total, 0, 0)


@inlined
def _encode_pairs(state: State, features: Features) -> None:
    others = at_least(state, 1)
    for region in each(others):
        others &= ~only(region)
        mine = features.side[state.owner[region]] << 4 | tokens_in(state, region) - 1
        for other in each((around(region) | two_away(region)) & others):
            theirs = features.side[state.owner[other]] << 4 | tokens_in(state, other) - 1
            a, b = min(mine, theirs), max(mine, theirs)
            apart = 0 if has(around(region), other) else 3 - size(around(region) & around(other))
            add_feature(features, _PAIR, 3 * (a >> 4) + (b >> 4), a & 15, b & 15, apart)


@inlined
def encode_with_attacks(state: State, local: bool, features: Features, attacks: Attacks) -> None:
    """Encode the position, and leave in `attacks` those that it found."""
    start_features(state, features)
    _encode_turn(state, features)
    _encode_attacks(state, features, attacks)
    for side in range(features.sides):
        _encode_seat(state, features, side)
    for side in range(features.sides):
        _encode_stacks(state, features, side, local)
    _encode_pairs(state, features)


@rule
def encode_position(state: State, local: bool, features: Features) -> None:
    encode_with_attacks(state, local, features, new_attacks())


@inlined
def reading(features: Features, side: int) -> Reading:
    """Use one layer for all sides, from a part for two seats or one for three."""
    head = NO_HEAD if features.sides == 2 and side == 1 else side
    return Reading(features.sides - 2, head, 0, 0, features.active)
