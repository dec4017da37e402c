"""`master` with many seats: its best turns are each played on for a round, by likely turns."""

from nukes_lab._compiled.jit import rule
from nukes_lab._compiled.primitives import copy_record
from nukes_lab._compiled.rng import Rng
from nukes_lab._games.nukes.kernel.protocol import turn_begins
from nukes_lab._games.nukes.kernel.tokens import PLAYING, State
from nukes_lab._games.nukes.players.kernel.evaluation import Player
from nukes_lab._games.nukes.players.kernel.likely_turns import Beam, list_likely_turns
from nukes_lab._games.nukes.players.kernel.rounds import most_promising, start_sums, surest
from nukes_lab._games.nukes.players.kernel.tree import Search, Tree, new_search, plant
from nukes_lab._games.nukes.players.kernel.turns import ROOT
from nukes_lab._players.kernel.net import chance_of

_CANDIDATES = 8
# The most that chance adds to an action's logit in a round, so that rounds differ.
_DOUBT = 2.0


@rule
def _play_round(start: int, spare: int, seat: int, tree: Tree, search: Search, rng: Rng) -> float:
    """Play on from a node, in the spare one, and return the seat's log-odds a round later."""
    nodes, turns = tree.nodes, 0
    copy_record(nodes[spare], nodes[start])
    while nodes[spare].state.ending == PLAYING:
        turns += turn_begins(nodes[spare].state)
        if turns > nodes[spare].state.seats:
            break
        search.free = spare + 1
        list_likely_turns(tree, search, spare, Beam(1, 1, 0.8, 6, 5.0, True), _DOUBT, rng)
        copy_record(nodes[spare], nodes[spare + 1])
    search.evaluated += 1
    return nodes[spare].static_values[seat]


@rule
def master_by_rounds(state: State, player: Player, tree: Tree, rng: Rng) -> int:
    """Return the node with the mover's best turn, after about `player.nodes` positions a rival."""
    nodes, seat, search = tree.nodes, int(state.to_move), new_search()
    plant(state, player.net, tree, search)
    beam = Beam(
        _CANDIDATES, min(2 + player.nodes // 800, 8), 2.0, 14 + player.nodes // 8, 99.0, True
    )
    list_likely_turns(tree, search, ROOT, beam, 0.0, rng)
    start_sums(nodes, player.noise, rng)
    spare = int(search.free)
    while search.evaluated < player.nodes * (state.seats - 1) and nodes[ROOT].children > 1:
        at = most_promising(nodes, seat)
        nodes[at].values[seat] += chance_of(_play_round(at, spare, seat, tree, search, rng))
        nodes[at].visits += 1
    return surest(nodes, seat)
