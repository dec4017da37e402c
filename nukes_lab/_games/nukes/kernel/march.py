"""A breadth-first search of where a party of tokens can go, while all others stand still."""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.jit import inlined, kernel, rule
from nukes_lab._compiled.primitives import copy_record, like, on_stack
from nukes_lab._compiled.rng import scrambled
from nukes_lab._games.nukes.kernel.actions import END, NO_ACTION, NUKE, RETURN, encode
from nukes_lab._games.nukes.kernel.geometry import OFF, SLOTS
from nukes_lab._games.nukes.kernel.protocol import (
    doomed,
    free_targets,
    lethal_ground,
    ready_to_move,
    receivers,
    striking,
)
from nukes_lab._games.nukes.kernel.regions import NOWHERE, Regions, each, has, only, size
from nukes_lab._games.nukes.kernel.tokens import (
    BASE,
    FULL,
    INFANTRY,
    State,
    States,
    enemies,
    own,
    put,
    tokens_in,
)

March: TypeAlias = Any

# A base and one stone: the fewest tokens that can launch a nuke on an empty board.
LARGEST_PARTY = 5
# More groups than this would make the search hundreds of times larger.
_MOST_GROUPS = 2
# The tokens that may move in one turn.
MOST_MOVED = 3
# Rows of the arrivals beside the four kinds, which keep their numbers.
OCCUPIED, STRUCK = 0, NUKE + 1

# A party is a sorted byte a token: its region, and in the lowest bit whether it has moved.
_ABSENT = 255
_NO_PARTY = (1 << 8 * LARGEST_PARTY) - 1

NODE = np.dtype(
    [
        ("party", np.int64),
        ("parent", np.int32),
        ("action", np.int32),
        ("moves_left", np.int8),
        ("tokens_left", np.int8),
        ("next_moves", np.int8),
    ],
    align=True,
)
new_node = on_stack(NODE)
MARCH = np.dtype(
    [
        ("start", np.int64),
        # Tokens of the party at the start, how many of them have moved, and how many it grows to.
        ("tokens", np.int64),
        ("moved", np.int64),
        ("party", np.int64),
        ("moves", np.int64),
        ("next_moves", np.int64),
        ("most_moves", np.int64),
        ("tokens_moved", np.int64),
        ("last_turn", np.int64),
        # Bit k allows moves of k tokens, or nukes.
        ("kinds", np.int64),
        # An enemy home to take and fill, or OFF. Any other attack ends the journey.
        ("goal", np.int64),
        ("nodes", np.int64),
        # The first arrival of each kind in each region: its turn (0 for none) and its last step.
        ("turn", np.int32, (STRUCK + 1, SLOTS)),
        ("parent", np.int32, (STRUCK + 1, SLOTS)),
        ("action", np.int32, (STRUCK + 1, SLOTS)),
    ],
    align=True,
)


@inlined
def _token(party: int, place: int) -> int:
    return party >> 8 * place & 255


@rule
def _with(party: int, token: int) -> int:
    place = 0
    while _token(party, place) < token:
        place += 1
    before = party & (1 << 8 * place) - 1
    return (before | token << 8 * place | (party ^ before) << 8) & _NO_PARTY


@rule
def _without(party: int, token: int) -> int:
    place = 0
    while _token(party, place) != token:
        place += 1
    before = party & (1 << 8 * place) - 1
    return before | party >> 8 * (place + 1) << 8 * place | _ABSENT << 8 * (LARGEST_PARTY - 1)


@inlined
def _number_of(party: int, token: int) -> int:
    number = 0
    for place in range(LARGEST_PARTY):
        number += _token(party, place) == token
    return number


@inlined
def _places(party: int) -> Regions:
    places = NOWHERE
    for place in range(LARGEST_PARTY):
        places |= only(_token(party, place) >> 1)
    return places & ~only(OFF)


@rule
def _rested(party: int) -> int:
    """Return the same party with no token marked as moved. That keeps it sorted."""
    for place in range(LARGEST_PARTY):
        if _token(party, place) != _ABSENT:
            party &= ~(1 << 8 * place)
    return party


@rule
def _set_down(state: State, others: State, party: int) -> None:
    copy_record(state, others)
    for place in range(LARGEST_PARTY):
        region = _token(party, place) >> 1
        if region != OFF:
            present = tokens_in(state, region) if has(own(state), region) else 0
            put(state, region, state.to_move, present + 1)


@inlined
def _key(node: Any) -> int:
    return node.party << 6 | node.moves_left << 4 | node.tokens_left << 2 | node.next_moves


@rule
def _remember(march: March, nodes: Any, slots: Any, node: Any) -> None:
    key, mask = _key(node), len(slots) - 1
    slot = scrambled(key) & mask
    while slots[slot] != 0 and slots[slot] != key:
        slot = slot + 1 & mask
    if slots[slot] == 0 and march.nodes < len(nodes):
        slots[slot] = key
        copy_record(nodes[march.nodes], node)
        march.nodes += 1


@inlined
def _arrive(march: March, row: int, region: int, turn: int, node: Any) -> None:
    if march.turn[row, region] == 0:
        march.turn[row, region] = turn
        march.parent[row, region] = node.parent
        march.action[row, region] = node.action


@rule
def _move_on(march: March, others: State, nodes: Any, slots: Any, at: int, turn: int) -> None:
    node, child, state, after = nodes[at], new_node(), like(others), like(others)
    _set_down(state, others, node.party)
    ready_to_move(state, MOST_MOVED - node.tokens_left)
    child.parent, child.next_moves = at, node.next_moves
    for origin in each(_places(node.party) & ~only(march.goal)):
        for kind in range(INFANTRY, NUKE + 1):
            leaving = 1 if kind == NUKE else kind
            free = _number_of(node.party, 2 * origin)
            if not (march.kinds >> kind & 1 and free >= leaving):
                continue
            for target in each(free_targets(state, kind, origin)):
                child.action, party = encode(kind, origin, target), node.party
                attack = has(enemies(state), target)
                if kind == NUKE and has(striking(state, march.goal), target):
                    _arrive(march, STRUCK, march.goal, turn, child)
                if kind == NUKE or attack:
                    _arrive(march, kind, target, turn, child)
                    if kind == NUKE or target != march.goal:
                        continue
                for _ in range(kind):
                    party = _with(_without(party, 2 * origin), 2 * target + 1)
                if march.turn[kind, target] == 0 or target == march.goal:
                    _set_down(after, others, party)
                    if not has(doomed(after), target):
                        _arrive(march, kind, target, turn, child)
                    if target == march.goal and tokens_in(after, target) >= BASE:
                        _arrive(march, OCCUPIED, target, turn, child)
                if size(_places(party) & ~only(march.start)) <= _MOST_GROUPS:
                    spent = node.moves_left == 1 or node.tokens_left == kind
                    child.party = _rested(party) if spent else party
                    child.moves_left = 0 if spent else node.moves_left - 1
                    child.tokens_left = 0 if spent else node.tokens_left - kind
                    _remember(march, nodes, slots, child)


@rule
def _end_turn(march: March, others: State, nodes: Any, slots: Any, at: int) -> None:
    node, child, state = nodes[at], new_node(), like(others)
    _set_down(state, others, node.party)
    if doomed(state) & own(state):
        return
    party = _rested(node.party)
    child.party, child.parent, child.action = party, at, encode(END, 0, 0)
    child.moves_left, child.tokens_left = node.next_moves, MOST_MOVED
    child.next_moves = min(node.next_moves + 1, march.most_moves)
    if _token(party, march.party - 1) != _ABSENT:
        _remember(march, nodes, slots, child)
        return
    # No defender would hand back the token that completes an occupation.
    for region in each(_places(party) & receivers(state, state.to_move) & ~only(march.goal)):
        tokens = tokens_in(state, region)
        if tokens < FULL and not has(lethal_ground(state, tokens + 1), region):
            child.party, child.action = _with(party, 2 * region), encode(RETURN, 0, region)
            _remember(march, nodes, slots, child)


@inlined
def _goal_met(march: March) -> bool:
    return march.turn[OCCUPIED, march.goal] > 0 and march.turn[STRUCK, march.goal] > 0


@kernel
def search_march(states: States, marches: Any, nodes: Any, slots: Any) -> bool:
    """Fill in the arrivals. False means that `nodes` was too short. `slots` is twice as long."""
    march, others, root = marches[0], like(states[0]), new_node()
    copy_record(others, states[0])
    root.party, root.parent, root.action = _NO_PARTY, -1, NO_ACTION
    for token in range(march.tokens):
        root.party = _with(root.party, 2 * march.start + int(token < march.moved))
    root.moves_left, root.next_moves = march.moves, march.next_moves
    root.tokens_left = MOST_MOVED - march.tokens_moved
    put(others, march.start, others.to_move, tokens_in(others, march.start) - march.tokens)
    _remember(march, nodes, slots, root)

    first, turn = 0, 1
    while first < march.nodes and turn <= march.last_turn and not _goal_met(march):
        at = first
        while at < march.nodes:
            if nodes[at].moves_left > 0 and nodes[at].tokens_left > 0:
                _move_on(march, others, nodes, slots, at, turn)
            at += 1
        for ending in range(first, at):
            _end_turn(march, others, nodes, slots, ending)
        if march.nodes == len(nodes):
            return False
        first, turn = at, turn + 1
    return True
