"""The best whole turns from a position, by a beam over their actions."""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record, like
from nukes_lab._games.nukes.kernel.actions import SPREAD, decode
from nukes_lab._games.nukes.kernel.options import new_options
from nukes_lab._games.nukes.kernel.protocol import (
    apply,
    list_options,
    pointless_targets,
    position_key,
    settle,
    turn_begins,
)
from nukes_lab._games.nukes.kernel.regions import each, load
from nukes_lab._games.nukes.kernel.tokens import PLAYING
from nukes_lab._games.nukes.players.kernel.evaluation import Player, evaluate
from nukes_lab._games.nukes.players.kernel.pie import to_players
from nukes_lab._players.kernel.net import new_values

Node: TypeAlias = Any

# Actions in a row by one seat. Longer turns are not looked into.
LONGEST_TURN = 20
WIDEST_BEAM = 16
# The nodes before this one are the beam's two layers.
ROOT = 2 * WIDEST_BEAM


def node_dtype(state: np.dtype[Any]) -> np.dtype[Any]:
    seats = state["home"].shape
    return np.dtype(
        [
            ("state", state),
            ("values", np.float64, seats),
            # As it was evaluated before any search below it.
            ("static_values", np.float64, seats),
            ("key", np.int64),
            # The actions that lead here from the parent, without an `end` that had no alternative.
            ("line", np.int32, (LONGEST_TURN,)),
            ("length", np.int64),
            ("parent", np.int64),
            ("first_child", np.int64),
            ("children", np.int64),
            ("visits", np.int64),
        ],
        align=True,
    )


@inlined
def weakest_of(nodes: Any, start: int, count: int, seat: int) -> int:
    weakest = start
    for at in range(start + 1, start + count):
        if nodes[at].values[seat] < nodes[weakest].values[seat]:
            weakest = at
    return weakest


@rule
def place_for(nodes: Any, start: int, count: int, key: int, weakest: int) -> int:
    """Return where a node goes in a short list, or -1 if it is there already."""
    for at in range(start, start + count):
        if nodes[at].key == key:
            return -1
    return weakest if weakest >= 0 else start + count


@rule
def list_turns(
    nodes: Any,
    parent: int,
    free: int,
    most: int,
    width: int,
    slack: float,
    player: Player,
    nets: Any,
) -> int:
    """Give `parent` its best whole turns as children, from `free` on. Returns the nodes evaluated.

    A begun turn is dropped when it looks more than `slack` worse than the best finished one.
    A turn also breaks off where another seat must answer, and a spread where the line is full.
    """
    options, found = new_options(), new_values().by_seat
    trial, seat = like(nodes[parent].state), int(nodes[parent].state.to_move)
    copy_record(nodes[0], nodes[parent])
    nodes[0].length = 0
    layer, begun, finished, evaluated, best = 0, 1, 0, 0, -np.inf
    finished_floor = -np.inf
    while begun:
        following, next_begun, begun_floor = WIDEST_BEAM - layer, 0, -np.inf
        for at in range(layer, layer + begun):
            node = nodes[at]
            if node.length == LONGEST_TURN or node.values[seat] < best - slack:
                continue
            list_options(node.state, options)
            for group in range(options.groups):
                for target in each(
                    load(options.targets, group)
                    & ~pointless_targets(node.state, options.stem[group])
                ):
                    action = options.stem[group] | target
                    copy_record(trial, node.state)
                    apply(trial, action)
                    settle(trial)
                    evaluate(trial, player, nets, found)
                    to_players(trial, found)
                    evaluated += 1
                    over = trial.ending != PLAYING or turn_begins(trial) or trial.to_move != seat
                    over |= node.length + 1 == LONGEST_TURN and decode(action)[0] == SPREAD
                    if found[seat] <= (finished_floor if over else begun_floor):
                        continue
                    start, count, room = (
                        (free, finished, most) if over else (following, next_begun, width)
                    )
                    weakest = weakest_of(nodes, start, count, seat) if count == room else -1
                    key = position_key(trial)
                    place = place_for(nodes, start, count, key, weakest)
                    if place < 0:
                        continue
                    fill(nodes[place], node, action, trial, found, key)
                    nodes[place].parent, count, floor = parent, min(count + 1, room), -np.inf
                    if count == room:
                        floor = nodes[weakest_of(nodes, start, count, seat)].values[seat]
                    if over:
                        finished, finished_floor, best = count, floor, max(best, found[seat])
                    else:
                        next_begun, begun_floor = count, floor
        layer, begun = following, next_begun
    nodes[parent].first_child, nodes[parent].children = free, finished
    return evaluated


@inlined
def fill(child: Node, node: Node, action: int, state: Any, found: Any, key: int) -> None:
    copy_record(child.state, state)
    for seat in range(state.seats):
        child.values[seat] = child.static_values[seat] = found[seat]
    for step in range(node.length):
        child.line[step] = node.line[step]
    child.line[node.length] = action
    child.length, child.key = node.length + 1, key
    child.children = child.visits = 0
