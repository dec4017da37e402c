"""Best-first search by whole turns, in which each seat picks what is best for itself."""

import math
from typing import Any

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record
from nukes_lab._compiled.rng import Rng, fraction
from nukes_lab._games.nukes.kernel.tokens import PLAYING, State
from nukes_lab._games.nukes.players.kernel.evaluation import WON, Player
from nukes_lab._games.nukes.players.kernel.learned import noise_for
from nukes_lab._games.nukes.players.kernel.pie import to_player
from nukes_lab._games.nukes.players.kernel.turns import ROOT, WIDEST_BEAM, list_turns

# With more seats than this, a search plays rounds in place of growing a tree.
FEW_SEATS = 3
# These were set by matches between variants. Values are in log-odds.
_ROOT_TURNS, _NODES_A_BEAM, _ROOT_SLACK = 16, 400, 2.0
_INNER_TURNS, _INNER_BEAM, _INNER_SLACK = 5, 2, 0.8
_EXPLORATION, _CAUTION = 0.5, 0.3
# How much of a node's value comes from the search below it, and not from its static value.
_BACKUP_WEIGHT = 0.8
# A win counts a little less for each turn that it is off.
_TURN_PENALTY = 1.0


def room_for(nodes: int) -> int:
    """Return the length of the array that a search with this budget works in."""
    return ROOT + 2 + _ROOT_TURNS + nodes // 4


@inlined
def root_beam(player: Player) -> int:
    return max(2, min(WIDEST_BEAM, player.nodes // _NODES_A_BEAM))


@inlined
def select(nodes: Any, at: int, exploration: float) -> int:
    """Return the child that is best for the node's mover, with a bonus for few visits."""
    node, best, best_value = nodes[at], -1, -np.inf
    bonus = exploration * math.sqrt(node.visits)
    for child in range(node.first_child, node.first_child + node.children):
        value = nodes[child].values[node.state.to_move] + bonus / (1 + nodes[child].visits)
        if value > best_value:
            best, best_value = child, value
    return best


@inlined
def back_up(nodes: Any, at: int, weight: float) -> None:
    while at >= ROOT:
        node = nodes[at]
        node.visits += 1
        if node.children:
            best = nodes[select(nodes, at, 0.0)]
            for seat in range(node.state.seats):
                value = to_player(node.state, seat, best.values[seat])
                if abs(value) > WON / 2:
                    node.values[seat] = value - math.copysign(_TURN_PENALTY, value)
                else:
                    node.values[seat] = weight * value + (1 - weight) * node.static_values[seat]
        at = node.parent


@inlined
def merit(turn: Any, seat: int, caution: float) -> float:
    """Discount the value of a turn that was little looked into, which may only seem better."""
    return turn.values[seat] - caution / (1 + turn.visits)


@inlined
def pick_turn(nodes: Any, caution: float, noise: float, rng: Rng) -> int:
    root, best, best_value = nodes[ROOT], -1, -np.inf
    for child in range(root.first_child, root.first_child + root.children):
        value = merit(nodes[child], root.state.to_move, caution) + noise * fraction(rng)
        if value > best_value:
            best, best_value = child, value
    return best


@rule
def best_turn(state: State, player: Player, nets: Any, nodes: Any, rng: Rng) -> int:
    """Return the node with the mover's best turn, after about `player.nodes` positions."""
    root, seat = nodes[ROOT], int(state.to_move)
    copy_record(root.state, state)
    root.parent, root.visits = -1, 1
    width = root_beam(player)
    evaluated = list_turns(nodes, ROOT, ROOT + 1, _ROOT_TURNS, width, _ROOT_SLACK, player, nets)
    free = ROOT + 1 + root.children
    while evaluated < player.nodes and root.children > 1 and free + _INNER_TURNS <= len(nodes):
        if abs(nodes[select(nodes, ROOT, 0.0)].values[seat]) > WON / 2:
            break
        at = ROOT
        while nodes[at].children:
            at = select(nodes, at, _EXPLORATION)
        if nodes[at].state.ending == PLAYING:
            evaluated += list_turns(
                nodes, at, free, _INNER_TURNS, _INNER_BEAM, _INNER_SLACK, player, nets
            )
            free += nodes[at].children
        evaluated += 1
        back_up(nodes, at, _BACKUP_WEIGHT)
    return pick_turn(nodes, _CAUTION, noise_for(state, player), rng)
