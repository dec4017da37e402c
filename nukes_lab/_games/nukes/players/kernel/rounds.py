"""Search for many seats, where a tree would never come round to the mover's next turn.

The mover's best turns are each played on for a round, with every seat looking one action ahead.
"""

import math
from typing import Any

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record, like
from nukes_lab._compiled.rng import Rng, fraction
from nukes_lab._games.nukes.kernel.options import new_options
from nukes_lab._games.nukes.kernel.protocol import apply, list_options, settle, turn_begins
from nukes_lab._games.nukes.kernel.tokens import PLAYING, State
from nukes_lab._games.nukes.players.kernel.evaluation import Player, evaluate
from nukes_lab._games.nukes.players.kernel.learned import best_by_value
from nukes_lab._games.nukes.players.kernel.search import root_beam
from nukes_lab._games.nukes.players.kernel.turns import ROOT, list_turns
from nukes_lab._players.kernel.net import chance_of, new_values

# Twelve turns played on for one round beat fewer that were played for longer.
_CANDIDATES, _SLACK = 12, 2.0
# How many rounds the static value of a turn counts as, and how a turn little tried is
# favoured while searching and mistrusted at the end.
_PRIOR, _EXPLORATION, _CAUTION = 1.0, 0.25, 0.05


@rule
def _rollout(state: State, turns: int, player: Player, nets: Any, rng: Rng) -> int:
    """Play that many turns by `best_by_value`, and return about how many positions it evaluated."""
    options, evaluated = new_options(), 1
    while state.ending == PLAYING:
        if turn_begins(state):
            if turns == 0:
                break
            turns -= 1
        list_options(state, options)
        evaluated += min(options.total, 2 * options.groups + 32)
        apply(state, best_by_value(state, options, player, nets, rng))
        settle(state)
    return evaluated


@inlined
def _select(nodes: Any, seat: int, exploration: float) -> int:
    """Return the child with the best upper bound. A child's value is the sum of its results."""
    root, best, best_value = nodes[ROOT], -1, -np.inf
    for child in range(root.first_child, root.first_child + root.children):
        tries = _PRIOR + nodes[child].visits
        value = nodes[child].values[seat] / tries + exploration / math.sqrt(tries)
        if value > best_value:
            best, best_value = child, value
    return best


@inlined
def most_promising(nodes: Any, seat: int) -> int:
    return _select(nodes, seat, _EXPLORATION)


@inlined
def surest(nodes: Any, seat: int) -> int:
    return _select(nodes, seat, -_CAUTION)


@inlined
def start_sums(nodes: Any, noise: float, rng: Rng) -> None:
    """Turn the mover's value of each of its turns into a first chance, which rounds add to."""
    root, seat = nodes[ROOT], int(nodes[ROOT].state.to_move)
    for child in range(root.first_child, root.first_child + root.children):
        value = nodes[child].values[seat] + noise * fraction(rng)
        nodes[child].values[seat] = _PRIOR * chance_of(value)


@rule
def best_by_rounds(state: State, player: Player, nets: Any, nodes: Any, rng: Rng) -> int:
    """Return the node with the mover's best turn, after about `player.nodes` positions a rival."""
    root, seat, trial, found = nodes[ROOT], int(state.to_move), like(state), new_values().by_seat
    copy_record(root.state, state)
    evaluated = list_turns(
        nodes, ROOT, ROOT + 1, _CANDIDATES, root_beam(player), _SLACK, player, nets
    )
    start_sums(nodes, player.noise, rng)
    while evaluated < player.nodes * (state.seats - 1) and root.children > 1:
        node = nodes[most_promising(nodes, seat)]
        copy_record(trial, node.state)
        evaluated += _rollout(trial, int(state.seats), player, nets, rng)
        evaluate(trial, player, nets, found)
        node.values[seat] += chance_of(found[seat])
        node.visits += 1
    return surest(nodes, seat)
