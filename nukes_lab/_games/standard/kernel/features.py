"""A position as a value net sees it: the numbers of the features that it has.

Seats appear as sides: 0 is the mover, and 1 and 2 follow it in play. Nothing but the last block
names a region, so what a net learns on one board carries over to others.
"""

import math
from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.geometry import DISTANCE, OFF, around, two_away
from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record, on_stack
from nukes_lab._compiled.regions import each, has, load, only, size
from nukes_lab._games.standard.kernel.actions import END
from nukes_lab._games.standard.kernel.ending import end_turn, hostages_held
from nukes_lab._games.standard.kernel.outlook import (
    BEST_MARGIN,
    WORST_MARGIN,
    moves_are_over,
    new_attacks,
    note_attacks,
)
from nukes_lab._games.standard.kernel.state import (
    BIOHAZARD,
    BOARD,
    CITY,
    DESERT,
    FOREST,
    MAX_SEATS,
    MOUNTAIN,
    WATER,
    State,
    at_least,
    held,
    new_state,
    rival_homes,
    terrain,
    tokens_in,
)

View: TypeAlias = Any
Block: TypeAlias = tuple[int, int, int, int, int]

# Rises whenever a feature changes its number or its meaning, which stored nets depend on.
FEATURES_VERSION = 1
MOST_ACTIVE = 192

VIEW = np.dtype(
    [
        ("active", np.int64),
        # How many seats are in the game, the seat of each side, and the side of each seat.
        ("sides", np.int64),
        ("seat", np.int8, (MAX_SEATS,)),
        ("side", np.int8, (MAX_SEATS,)),
        ("features", np.uint16, (MOST_ACTIVE,)),
    ],
    align=True,
)
new_view = on_stack(VIEW)

_sizes: list[int] = []


def _block(a: int, b: int = 1, c: int = 1, d: int = 1) -> Block:
    """Room for a feature of up to four indices. An index beyond its size counts as the last."""
    _sizes.append(math.prod((a, b, c, d)))
    return sum(_sizes[:-1]), a, b, c, d


_MARGINS, _LEAD = BEST_MARGIN - WORST_MARGIN + 1, 10

_TURN = _block(4, 4, 4)  # returns, moves, tokens moved
_OFFER = _block(2, 5)  # may convert, captures left
_RULING = _block(10)
_FORBIDDEN = _block(3, 8)  # side, kind of action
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
GENERAL_FEATURES = sum(_sizes)
_REGION = _block(3, 3, OFF, 4)  # the mover's seat, side, region, kind: for one board only
ALL_FEATURES = sum(_sizes)


@inlined
def _add(view: View, block: Block, a: int, b: int, c: int, d: int) -> None:
    start, size_a, size_b, size_c, size_d = block
    a, b, c, d = int(a), int(b), int(c), int(d)
    index = min(a, size_a - 1) * size_b + min(b, size_b - 1)
    index = (index * size_c + min(c, size_c - 1)) * size_d + min(d, size_d - 1)
    view.features[min(view.active, MOST_ACTIVE - 1)] = start + index
    view.active = min(view.active + 1, MOST_ACTIVE)


@inlined
def _lead(state: State, view: View, rival: int) -> int:
    lead = hostages_held(state, state.to_move) - hostages_held(state, view.seat[rival])
    return max(0, lead + _LEAD)


@inlined
def _describe_turn(state: State, view: View) -> None:
    _add(view, _TURN, state.returns, state.moves, state.tokens_moved, 0)
    if state.may_convert or state.captures_left:
        _add(view, _OFFER, int(state.may_convert), state.captures_left, 0, 0)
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
            _add(view, _RULING, ruling, 0, 0, 0)


@inlined
def _describe_seat(state: State, view: View, side: int) -> None:
    seat, begun = view.seat[side], int(state.returns > 0)
    hostages, regions = hostages_held(state, seat), size(held(state, seat))
    _add(view, _HOSTAGES, side, begun, hostages, 0)
    _add(view, _ISOTOPES, side, state.isotopes[seat], 0, 0)
    _add(view, _REGIONS, side, regions, 0, 0)
    if state.forbidden[seat] != END:
        _add(view, _FORBIDDEN, side, state.forbidden[seat], 0, 0)
    if side:
        left = min(hostages, hostages_held(state, state.to_move))
        stage = int(left > 1) + int(left > 3) + int(left > 7) + int(left > 13)
        _add(view, _CLOCK, side - 1, begun, stage, _lead(state, view, side))
    for other in range(view.sides if view.sides > 2 else 0):
        if other != side:
            _add(view, _HELD_OF, side, other, state.hostages[seat, view.seat[other]], 0)
    home = state.home[seat]
    if home != OFF:
        tokens = tokens_in(state, home)
        _add(view, _HOME, side, view.side[state.owner[home]] if tokens else 0, tokens, regions - 1)
        fatal = terrain(state, WATER) | terrain(state, DESERT) | terrain(state, BIOHAZARD)
        mountains = size(around(home) & terrain(state, MOUNTAIN))
        _add(view, _HOME_GROUND, side, mountains, size(around(home) & fatal), 0)


@inlined
def _describe_attacks(state: State, view: View) -> None:
    attacks, after, by_next = new_attacks(), new_state(), int(moves_are_over(state))
    if by_next:
        copy_record(after, state)
        end_turn(after)
        note_attacks(after, attacks)
    else:
        note_attacks(state, attacks)
    for target in each(load(attacks.reached, 0)):
        seat, margin = state.owner[target], attacks.margin[target] - WORST_MARGIN
        _add(view, _ATTACK, by_next, view.side[seat], tokens_in(state, target) - 1, margin)
        if target == state.home[seat]:
            _add(view, _HOME_ATTACK, by_next, view.side[seat], margin, 0)
    _add(view, _CAPTURES, by_next, attacks.captures, _lead(state, view, 1), 0)
    _add(view, _BLAST, by_next, attacks.blast, 0, 0)
    _add(view, _PROSPECT, by_next, int(attacks.enters_home), int(attacks.wins), attacks.moves // 16)


@inlined
def _describe_stacks(state: State, view: View, side: int, local: bool) -> None:
    seat, total = view.seat[side], 0
    prizes = rival_homes(state, seat)
    for region in each(held(state, seat)):
        tokens, biome, steps = tokens_in(state, region), 0, OFF
        total += tokens
        for row in range(FOREST, CITY + 1):
            biome += row * has(terrain(state, row), region)
        for prize in each(prizes):
            steps = min(steps, int(DISTANCE[prize, region]))
        mountains = size(around(region) & (terrain(state, MOUNTAIN) | ~terrain(state, BOARD))) // 2
        alike = size(around(region) & terrain(state, biome) & ~at_least(state, 1))
        _add(view, _BIOME, side, biome, tokens - 1, 0)
        _add(view, _PLACE, side, tokens - 1, DISTANCE[state.home[seat], region], steps)
        _add(view, _GROUND, side, tokens - 1, mountains, alike)
        if local:
            _add(view, _REGION, state.to_move, side, region, tokens - 1)
    _add(view, _TOKENS, side, total, 0, 0)


@inlined
def _describe_pairs(state: State, view: View) -> None:
    others = at_least(state, 1)
    for region in each(others):
        others &= ~only(region)
        mine = view.side[state.owner[region]] << 4 | tokens_in(state, region) - 1
        for other in each((around(region) | two_away(region)) & others):
            theirs = view.side[state.owner[other]] << 4 | tokens_in(state, other) - 1
            a, b = min(mine, theirs), max(mine, theirs)
            apart = 0 if has(around(region), other) else 3 - size(around(region) & around(other))
            _add(view, _PAIR, 3 * (a >> 4) + (b >> 4), a & 15, b & 15, apart)


@rule
def describe(state: State, local: bool, view: View) -> None:
    """Fill in the view of a game that is still going. `local` adds the regions by name."""
    view.active = view.sides = 0
    seat = int(state.to_move)
    for _ in range(MAX_SEATS):
        if state.in_game[seat]:
            view.seat[view.sides], view.side[seat] = seat, view.sides
            view.sides += 1
        seat = seat + 1 if seat + 1 < MAX_SEATS else 0
    _describe_turn(state, view)
    _describe_attacks(state, view)
    for side in range(view.sides):
        _describe_seat(state, view, side)
    for side in range(view.sides):
        _describe_stacks(state, view, side, local)
    _describe_pairs(state, view)
