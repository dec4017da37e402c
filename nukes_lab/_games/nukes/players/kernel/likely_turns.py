"""The best whole turns from a position, by a beam over the actions that a policy finds likely."""

from typing import Any, NamedTuple

import numpy as np

from nukes_lab._compiled.jit import rule
from nukes_lab._compiled.primitives import copy_record, like, on_stack
from nukes_lab._compiled.rng import Rng, fraction
from nukes_lab._games.nukes.kernel.actions import NO_ACTION
from nukes_lab._games.nukes.kernel.options import new_options
from nukes_lab._games.nukes.kernel.protocol import (
    apply,
    list_options,
    may_be_decisive,
    position_key,
    settle,
    turn_begins,
)
from nukes_lab._games.nukes.kernel.tokens import PLAYING
from nukes_lab._games.nukes.players.kernel.choices import list_choices
from nukes_lab._games.nukes.players.kernel.pie import to_players
from nukes_lab._games.nukes.players.kernel.scripted import winning_action
from nukes_lab._games.nukes.players.kernel.tree import Search, Tree, evaluate, new_findings
from nukes_lab._games.nukes.players.kernel.turns import (
    LONGEST_TURN,
    ROOT,
    WIDEST_BEAM,
    Node,
    fill,
    place_for,
    weakest_of,
)
from nukes_lab._players.kernel.net import new_values
from nukes_lab._players.kernel.policy_net import MOST_CHOICES, action_logits, new_choices


class Beam(NamedTuple):
    # How many finished turns are kept, and how many begun ones.
    turns: int
    width: int
    # A begun turn is dropped when it looks this much worse than the best.
    slack: float
    # How many actions of a position are evaluated, if their logits are `within` that of the first.
    breadth: int
    within: float
    # Whether an action that wins at once is looked for, however little the policy thinks of it.
    seeks_wins: bool


_new_picks = on_stack(
    np.dtype([("logits", np.float32, (MOST_CHOICES,)), ("actions", np.int32, (MOST_CHOICES + 1,))])
)


@rule
def _pick(
    node: Node, net: Any, search: Search, beam: Beam, doubt: float, rng: Rng, picks: Any
) -> int:
    """Pick the actions to evaluate, likeliest first, and return how many they are."""
    choices, logits, least = new_choices(), picks.logits, -np.inf
    list_choices(node.state, search.distances, node.findings.reach, net.local != 0, choices)
    action_logits(net, node.findings.summary, choices, logits)
    for action in range(choices.actions if doubt else 0):
        draw = fraction(rng)
        logits[action] += doubt * draw * draw * draw
    for picked in range(min(beam.breadth, choices.actions)):
        best, top = 0, logits[0]
        for action in range(1, choices.actions):
            if logits[action] > top:
                best, top = action, logits[action]
        if top < least:
            return picked
        least = least if picked else top - beam.within
        picks.actions[picked], logits[best] = choices.code[best], -np.inf
    return min(beam.breadth, choices.actions)


@rule
def _win_at_once(node: Node) -> int:
    options = new_options()
    list_options(node.state, options)
    return winning_action(node.state, options)


@rule
def list_likely_turns(
    tree: Tree, search: Search, parent: int, beam: Beam, doubt: float, rng: Rng
) -> None:
    """Give `parent` its best whole turns as children. One breaks off where another must answer."""
    nodes, net, free = tree.nodes, tree.nets[search.net], int(search.free)
    picks, found, findings = _new_picks(), new_values().by_seat, new_findings()
    trial, seat = like(nodes[parent].state), int(nodes[parent].state.to_move)
    copy_record(nodes[0], nodes[parent])
    nodes[0].length = 0
    layer, begun, finished, best, finished_floor = 0, 1, 0, -np.inf, -np.inf
    while begun:
        following, next_begun, begun_floor, leading = WIDEST_BEAM - layer, 0, -np.inf, -np.inf
        for at in range(layer, layer + begun):
            leading = max(leading, nodes[at].values[seat])
        for at in range(layer, layer + begun):
            node = nodes[at]
            if node.length == LONGEST_TURN or node.values[seat] < max(best, leading) - beam.slack:
                continue
            picked = _pick(node, net, search, beam, doubt, rng, picks)
            if beam.seeks_wins and (
                (parent == ROOT and node.length == 0) or may_be_decisive(node.state)
            ):
                picks.actions[picked] = _win_at_once(node)
                picked += picks.actions[picked] != NO_ACTION
            for pick in range(picked):
                action = int(picks.actions[pick])
                copy_record(trial, node.state)
                apply(trial, action)
                settle(trial)
                evaluate(trial, net, search, found, findings)
                to_players(trial, found)
                over = trial.ending != PLAYING or turn_begins(trial) or trial.to_move != seat
                over |= node.length + 1 == LONGEST_TURN
                if found[seat] <= (finished_floor if over else begun_floor):
                    continue
                start, count, room = (
                    (free, finished, beam.turns) if over else (following, next_begun, beam.width)
                )
                weakest = weakest_of(nodes, start, count, seat) if count == room else -1
                key = position_key(trial)
                place = place_for(nodes, start, count, key, weakest)
                if place < 0:
                    continue
                fill(nodes[place], node, action, trial, found, key)
                copy_record(nodes[place].findings, findings)
                nodes[place].parent, count, floor = parent, min(count + 1, room), -np.inf
                if count == room:
                    floor = nodes[weakest_of(nodes, start, count, seat)].values[seat]
                if over:
                    finished, finished_floor, best = count, floor, max(best, found[seat])
                else:
                    next_begun, begun_floor = count, floor
        layer, begun = following, next_begun
    nodes[parent].first_child, nodes[parent].children = free, finished
    search.free = free + finished
