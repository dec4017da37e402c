"""A breadth-first search of where a party of tokens can go, while all others stand still."""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.jit import inlined, kernel, rule
from nukes_lab._compiled.primitives import copy_record, like, on_stack
from nukes_lab._compiled.rng import scrambled
from nukes_lab._games.nukes.kernel.actions import DEPLOY, END, NO_ACTION, NUKE, RETURN, encode
from nukes_lab._games.nukes.kernel.geometry import OFF, SLOTS
from nukes_lab._games.nukes.kernel.party import (
    LARGEST_PARTY,
    NO_PARTY,
    giving_up,
    is_short,
    locked,
    number_of,
    places_of,
    rested,
    token_at,
    with_token,
    without,
)
from nukes_lab._games.nukes.kernel.protocol import (
    doomed,
    free_targets,
    lethal_ground,
    ready_to_move,
    receivers,
    striking,
)
from nukes_lab._games.nukes.kernel.regions import each, has, only, size
from nukes_lab._games.nukes.kernel.tokens import (
    BASE,
    BIOHAZARD,
    INFANTRY,
    State,
    States,
    at_least,
    enemies,
    own,
    put,
    terrain,
    tokens_in,
)

March: TypeAlias = Any

# More groups than this would make the search hundreds of times larger.
_MOST_GROUPS = 2
# Each isotope that a party may gain makes the search as large again.
MOST_GAINED = 3
# Rows of the arrivals beside the four kinds, which keep their numbers.
OCCUPIED, STRUCK = 0, NUKE + 1
# This bit of a step's action says that `convert` follows it.
THEN_CONVERT = 1 << 24

NODE = np.dtype(
    [
        ("party", np.int64),
        ("parent", np.int32),
        ("action", np.int32),
        ("reserve", np.int16),
        ("moves_left", np.int8),
        ("tokens_left", np.int8),
        ("next_moves", np.int8),
        # Isotopes gained, and tokens deployed onto the goal, which are not of the party.
        ("gained", np.int8),
        ("occupiers", np.int8),
        # While deploying: how many more may come, and from which of the party's regions on.
        ("deployments", np.int8),
        ("next_place", np.int8),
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
        # The fields of `engine.surveying.Pace`.
        ("moves", np.int64),
        ("next_moves", np.int64),
        ("most_moves", np.int64),
        ("most_tokens", np.int64),
        ("tokens_moved", np.int64),
        ("last_turn", np.int64),
        ("last_return", np.int64),
        ("last_received", np.int64),
        ("reserve", np.int64),
        ("deployments", np.int64),
        ("deployed_here", np.bool_),
        # The fields of `engine.surveying.Joining`.
        ("full", np.int64),
        ("locks", np.bool_),
        ("arms", np.bool_),
        ("arms_spends_unit", np.bool_),
        ("move_converts", np.bool_),
        ("deploy_converts", np.bool_),
        ("forming_converts", np.bool_),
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


@rule
def _set_down(march: March, state: State, others: State, node: Any) -> None:
    copy_record(state, others)
    for place in range(LARGEST_PARTY):
        region = token_at(node.party, place) >> 1
        if region != OFF:
            present = tokens_in(state, region) if has(own(state), region) else 0
            put(state, region, state.to_move, present + 1)
    if node.occupiers:
        put(state, march.goal, state.to_move, tokens_in(state, march.goal) + node.occupiers)
    state.isotopes[state.to_move] += node.gained


@inlined
def _key(node: Any) -> int:
    key = (node.party + 1) << 3 | node.moves_left
    key = key << 6 | node.tokens_left << 3 | node.next_moves
    key = key << 4 | node.gained << 2 | node.occupiers
    return key << 6 | node.deployments << 3 | node.next_place


@rule
def _remember(march: March, nodes: Any, slots: Any, node: Any) -> None:
    """Keep a node, unless its like has been seen with as great a reserve."""
    key, mask = _key(node), len(slots) - 1
    slot = scrambled(key) & mask
    while slots[slot] != 0 and _key(nodes[slots[slot] - 1]) != key:
        slot = slot + 1 & mask
    is_new = slots[slot] == 0 or nodes[slots[slot] - 1].reserve < node.reserve
    if is_new and march.nodes < len(nodes):
        copy_record(nodes[march.nodes], node)
        march.nodes += 1
        slots[slot] = march.nodes


@inlined
def _arrive(march: March, row: int, region: int, turn: int, node: Any) -> None:
    if march.turn[row, region] == 0:
        march.turn[row, region] = turn
        march.parent[row, region] = node.parent
        march.action[row, region] = node.action


@inlined
def _gain_isotope(march: March, node: Any) -> None:
    node.gained = min(node.gained + 1, MOST_GAINED * (march.kinds >> NUKE & 1))


@inlined
def _may_convert(march: March, state: State, joined: int, tokens: int) -> bool:
    """Tell whether a party with no isotope is offered one, as `tokens` come to `joined`."""
    offered = joined + (tokens if march.forming_converts else 0) >= BASE
    return offered and state.isotopes[state.to_move] == 0 and march.kinds >> NUKE & 1 == 1


@rule
def _go_on(march: March, nodes: Any, slots: Any, child: Any, kind: int) -> None:
    """Keep the child, whose party has just moved that many tokens."""
    node = nodes[child.parent]
    spent = node.moves_left == 1 or node.tokens_left == kind
    child.party = rested(child.party) if spent else child.party
    child.tokens_left = 0 if spent else node.tokens_left - kind
    child.moves_left = min(node.moves_left - 1, child.tokens_left)
    _remember(march, nodes, slots, child)


@rule
def _move_on(march: March, others: State, nodes: Any, slots: Any, at: int, turn: int) -> None:
    node, child, state, after = nodes[at], new_node(), like(others), like(others)
    _set_down(march, state, others, node)
    ready_to_move(state, march.most_tokens - node.tokens_left)
    copy_record(child, node)
    child.parent = at
    for origin in each(places_of(node.party) & ~only(march.goal)):
        for kind in range(INFANTRY, NUKE + 1):
            leaving = 1 if kind == NUKE else kind
            free = number_of(node.party, 2 * origin)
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
                joined = 0 if attack else tokens_in(state, target) - kind * (target == origin)
                if target == march.goal and joined + kind >= BASE:
                    _arrive(march, OCCUPIED, target, turn, child)
                for _ in range(kind):
                    party = with_token(without(party, 2 * origin), 2 * target + 1)
                party, child.gained = locked(party, target) if march.locks else party, node.gained
                if march.arms and joined < BASE <= joined + kind and target != origin:
                    _gain_isotope(march, child)
                    party = giving_up(party, target) if march.arms_spends_unit else party
                child.party = party
                if march.turn[kind, target] == 0:
                    _set_down(march, after, others, child)
                    if not has(doomed(after), target):
                        _arrive(march, kind, target, turn, child)
                if size(places_of(party) & ~only(march.start)) > _MOST_GROUPS:
                    continue
                _go_on(march, nodes, slots, child, kind)
                offered = march.move_converts and _may_convert(march, state, joined, kind)
                if offered and has(places_of(party), target):
                    child.party, child.action = (
                        giving_up(party, target),
                        child.action | THEN_CONVERT,
                    )
                    _gain_isotope(march, child)
                    _go_on(march, nodes, slots, child, kind)


@rule
def _deploy_into(march: March, state: State, nodes: Any, slots: Any, child: Any, to: int) -> None:
    """Keep the child with a token deployed, if the party has room for it or it is spent at once."""
    party, joined, kept = child.party, tokens_in(state, to), True
    if march.arms and joined == BASE - 1:
        _gain_isotope(march, child)
        kept = not march.arms_spends_unit
    if not kept or is_short(party, march.party):
        child.party = with_token(party, 2 * to) if kept else party
        _remember(march, nodes, slots, child)
    if march.deploy_converts and _may_convert(march, state, joined, 1):
        child.party = party if kept else giving_up(party, to)
        child.action |= THEN_CONVERT
        _gain_isotope(march, child)
        _remember(march, nodes, slots, child)


@rule
def _deploy(march: March, others: State, nodes: Any, slots: Any, at: int, turn: int) -> None:
    node, child, state = nodes[at], new_node(), like(others)
    _set_down(march, state, others, node)
    place = 0
    for region in each(places_of(node.party)):
        place += 1
        if place <= node.next_place or tokens_in(state, region) >= march.full:
            continue
        copy_record(child, node)
        child.parent, child.action = at, encode(DEPLOY, 0, region)
        child.reserve, child.deployments = node.reserve - 1, node.deployments - 1
        child.moves_left = min(node.moves_left + 1, march.most_moves)
        child.next_place = place if child.deployments else 0
        if region != march.goal:
            _deploy_into(march, state, nodes, slots, child, region)
        elif tokens_in(state, region) >= BASE - 1:
            _arrive(march, OCCUPIED, region, turn, child)
        else:
            child.occupiers += 1
            _remember(march, nodes, slots, child)
    # Any other deployment only earns its move.
    copy_record(child, node)
    child.parent, child.action, child.deployments, child.next_place = at, NO_ACTION, 0, 0
    for more in range(min(node.deployments, march.most_moves - node.moves_left) + 1):
        child.moves_left, child.reserve = node.moves_left + more, node.reserve - more
        if child.moves_left > 0:
            _remember(march, nodes, slots, child)


@rule
def _begin_turn(march: March, others: State, nodes: Any, slots: Any, child: Any) -> None:
    """Keep the child, unless it can neither return nor deploy."""
    if child.reserve > 0:
        state, with_room = like(others), 0
        _set_down(march, state, others, child)
        for region in each(own(state)):
            with_room += tokens_in(state, region) < march.full
        child.deployments = min(with_room, child.reserve, march.most_moves)
    if child.moves_left > 0 or child.deployments > 0:
        _remember(march, nodes, slots, child)


@rule
def _end_turn(march: March, others: State, nodes: Any, slots: Any, at: int, turn: int) -> None:
    node, child, state = nodes[at], new_node(), like(others)
    _set_down(march, state, others, node)
    if doomed(state) & own(state):
        return
    party, returns = rested(node.party), node.next_moves if turn < march.last_return else 0
    copy_record(child, node)
    child.party, child.parent, child.action = party, at, encode(END, 0, 0)
    child.moves_left, child.tokens_left = returns, march.most_tokens
    child.next_moves = min(returns + 1, march.most_moves) if returns else 0
    receiving = is_short(party, march.party) and turn <= march.last_received
    if not receiving or march.reserve > 0:
        _begin_turn(march, others, nodes, slots, child)
    if not receiving:
        return
    # No defender would hand back the token that completes an occupation.
    for region in each(places_of(party) & receivers(state, state.to_move) & ~only(march.goal)):
        tokens = tokens_in(state, region)
        if tokens < march.full and not has(lethal_ground(state, tokens + 1), region):
            child.party, child.action = with_token(party, 2 * region), encode(RETURN, 0, region)
            _begin_turn(march, others, nodes, slots, child)


@inlined
def _goal_met(march: March) -> bool:
    return march.turn[OCCUPIED, march.goal] > 0 and march.turn[STRUCK, march.goal] > 0


@kernel
def search_march(states: States, marches: Any, nodes: Any, slots: Any) -> bool:
    """Fill in the arrivals. False means that `nodes` was too short. `slots` is twice as long."""
    march, others, root = marches[0], like(states[0]), new_node()
    copy_record(others, states[0])
    root.party, root.parent, root.action = NO_PARTY, -1, NO_ACTION
    for token in range(march.tokens):
        root.party = with_token(root.party, 2 * march.start + int(token < march.moved))
    root.moves_left, root.next_moves = march.moves, march.next_moves
    root.tokens_left = march.most_tokens - march.tokens_moved
    root.reserve, root.deployments = march.reserve, march.deployments
    root.gained, root.occupiers, root.next_place = (
        0,
        0,
        march.deployed_here and march.deployments > 0,
    )
    put(others, march.start, others.to_move, tokens_in(others, march.start) - march.tokens)
    _remember(march, nodes, slots, root)

    first, turn = 0, 1
    while first < march.nodes and turn <= march.last_turn and not _goal_met(march):
        at = first
        while at < march.nodes:
            if nodes[at].deployments > 0:
                _deploy(march, others, nodes, slots, at, turn)
            elif nodes[at].moves_left > 0 and nodes[at].tokens_left > 0:
                _move_on(march, others, nodes, slots, at, turn)
            at += 1
        # What stands still in biohazard does not live to see another turn.
        for region in each(terrain(others, BIOHAZARD) & at_least(others, 1)):
            put(others, region, 0, 0)
        for ending in range(first, at):
            if nodes[ending].deployments == 0:
                _end_turn(march, others, nodes, slots, ending, turn)
        if march.nodes == len(nodes):
            return False
        first, turn = at, turn + 1
    return True
