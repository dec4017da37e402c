"""Search for many seats, where a tree would never come round to the mover's next turn.

The mover's best turns are each played on for a round, with every seat looking one action ahead.
"""

import math
from typing import Any

import numpy as np

from nukes_lab._compiled.chance import Dice, fraction
from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record, like
from nukes_lab._games.kernel.options import new_options
from nukes_lab._games.kernel.protocol import apply, list_options, settle, turn_begins
from nukes_lab._games.kernel.tokens import PLAYING, State
from nukes_lab._policies.kernel.judging import Player, judge
from nukes_lab._policies.kernel.learned import best_judged
from nukes_lab._policies.kernel.net import chance_of, new_figures
from nukes_lab._policies.kernel.search import root_beam
from nukes_lab._policies.kernel.turns import ROOT, list_turns

# Twelve turns played on for one round beat fewer that were played for longer.
_CANDIDATES, _SLACK = 12, 2.0
# How many rounds the first judgement of a turn counts as, and how a turn little tried is
# favoured while searching and mistrusted at the end.
_PRIOR, _CURIOSITY, _CAUTION = 1.0, 0.25, 0.05


@rule
def _play_on(state: State, turns: int, player: Player, nets: Any, dice: Dice) -> int:
    """Returns about how many positions that judged."""
    options, judged = new_options(), 1
    while state.ending == PLAYING:
        if turn_begins(state):
            if turns == 0:
                break
            turns -= 1
        list_options(state, options)
        judged += min(options.total, 2 * options.groups + 32)
        apply(state, best_judged(state, options, player, nets, dice))
        settle(state)
    return judged


@inlined
def _most_hopeful(nodes: Any, seat: int, curiosity: float) -> int:
    """A child's worth is the sum of the chances that it has been given."""
    root, best, best_worth = nodes[ROOT], -1, -np.inf
    for child in range(root.first_child, root.first_child + root.children):
        tries = _PRIOR + nodes[child].visits
        worth = nodes[child].worths[seat] / tries + curiosity / math.sqrt(tries)
        if worth > best_worth:
            best, best_worth = child, worth
    return best


@rule
def best_by_rounds(state: State, player: Player, nets: Any, nodes: Any, dice: Dice) -> int:
    """The node whose line the mover should play, after about `player.nodes` positions a rival."""
    root, seat, trial, found = nodes[ROOT], int(state.to_move), like(state), new_figures().by_seat
    copy_record(root.state, state)
    judged = list_turns(nodes, ROOT, ROOT + 1, _CANDIDATES, root_beam(player), _SLACK, player, nets)
    for child in range(root.first_child, root.first_child + root.children):
        worth = nodes[child].worths[seat] + player.noise * fraction(dice)
        nodes[child].worths[seat] = _PRIOR * chance_of(worth)
    while judged < player.nodes * (state.seats - 1) and root.children > 1:
        node = nodes[_most_hopeful(nodes, seat, _CURIOSITY)]
        copy_record(trial, node.state)
        judged += _play_on(trial, int(state.seats), player, nets, dice)
        judge(trial, player, nets, found)
        node.worths[seat] += chance_of(found[seat])
        node.visits += 1
    return _most_hopeful(nodes, seat, -_CAUTION)
