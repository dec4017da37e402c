"""The tree of `master`, whose nodes are whole turns, and how it evaluates a position."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record, like, on_stack
from nukes_lab._games.nukes.kernel.distances import DISTANCES, measure_distances
from nukes_lab._games.nukes.kernel.protocol import encode_for_master, foresee, new_master_features
from nukes_lab._games.nukes.kernel.reaches import REACH_FIELD, REACHES
from nukes_lab._games.nukes.kernel.regions import NOWHERE, load, store
from nukes_lab._games.nukes.kernel.tokens import NOBODY, PLAYING, State
from nukes_lab._games.nukes.players.kernel.evaluation import WON
from nukes_lab._games.nukes.players.kernel.turns import ROOT, node_dtype
from nukes_lab._players.kernel.net import log_odds, new_values
from nukes_lab._players.kernel.policy_net import NARROW, clear, side_logits

Search: TypeAlias = Any

# What the net found in a position, which the priors of its actions are worked out from.
FINDINGS = np.dtype([("summary", np.int16, (NARROW,)), REACH_FIELD])
new_findings = on_stack(FINDINGS)


class Tree(NamedTuple):
    """The nets of the masters at a table, and room for one search. The room need not be cleared."""

    nets: Any
    nodes: Any


new_search = on_stack(
    np.dtype(
        [
            ("net", np.int64),
            # The first node that is not in use.
            ("free", np.int64),
            ("evaluated", np.int64),
            ("distances", DISTANCES),
        ],
        align=True,
    )
)


def new_tree(nets: Any, state: np.dtype[Any], room: int) -> Tree:
    # With the findings last, numba would take this for a kind of the other search's node.
    plain = node_dtype(state)
    fields = [("findings", FINDINGS), *((name, plain[name]) for name in plain.names or ())]
    return Tree(nets, np.empty(room, np.dtype(fields, align=True)).view(np.recarray))


@rule
def evaluate(position: State, net: Any, search: Search, values: Any, findings: Any) -> None:
    """Write each seat's log-odds of winning."""
    after, by_side, strengths = like(position), new_values().by_seat, new_values().by_seat
    state = after if foresee(position, after) else position
    search.evaluated += 1
    if state.ending != PLAYING:
        for seat in range(state.seats):
            strengths[seat] = 0.0 if state.in_game[seat] else -WON
        for seat in range(state.seats):
            won = WON if state.winner == seat else -WON
            values[seat] = log_odds(strengths, seat, state.seats) if state.winner == NOBODY else won
        clear(findings.summary)
        for row in range(REACHES):
            store(findings.reach, row, NOWHERE)
        return
    features = new_master_features(state)
    encode_for_master(state, search.distances, net.local != 0, features)
    side_logits(net, features, by_side, findings.summary)
    for seat in range(state.seats):
        strengths[seat] = by_side[features.side[seat]] if state.in_game[seat] else -WON
    for seat in range(state.seats):
        values[seat] = log_odds(strengths, seat, state.seats)
    for row in range(REACHES):
        store(findings.reach, row, load(features.reach, row))


@inlined
def plant(state: State, net: int, tree: Tree, search: Search) -> None:
    """Start a search at this position, with that net of the tree's."""
    root = tree.nodes[ROOT]
    search.net, search.free, search.evaluated = net, ROOT + 1, 0
    measure_distances(state, search.distances)
    copy_record(root.state, state)
    evaluate(state, tree.nets[net], search, root.values, root.findings)
    root.parent, root.visits = -1, 1
    for seat in range(state.seats):
        root.static_values[seat] = root.values[seat]
