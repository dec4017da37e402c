"""Best-first search by whole turns, among those that a policy finds likely."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.rng import Rng
from nukes_lab._games.nukes.kernel.tokens import PLAYING, State
from nukes_lab._games.nukes.players.kernel.evaluation import WON, Player
from nukes_lab._games.nukes.players.kernel.learned import noise_for
from nukes_lab._games.nukes.players.kernel.likely_turns import Beam, list_likely_turns
from nukes_lab._games.nukes.players.kernel.search import back_up, pick_turn, select
from nukes_lab._games.nukes.players.kernel.tree import Tree, new_search, plant
from nukes_lab._games.nukes.players.kernel.turns import ROOT

# These were set by matches between variants. Values are in log-odds.
ROOT_TURNS, _INNER_TURNS = 16, 5
_EXPLORATION, CAUTION, _BACKUP_WEIGHT = 0.11, 0.75, 0.75
_MOST_ROOM = 200_000


def room_for(nodes: int) -> int:
    """Return the length of the array that a search with this budget works in."""
    return ROOT + 2 + ROOT_TURNS + min(nodes // 2, _MOST_ROOM)


@inlined
def _root_beam(nodes: int) -> Beam:
    width = max(3, min(nodes // 64, 12))
    return Beam(ROOT_TURNS, width, min(0.4 * width, 3.0), min(14 + nodes // 100, 200), 7.0, True)


@inlined
def _inner_beam(is_reply: bool) -> Beam:
    return Beam(_INNER_TURNS, 3, 0.8, 10 if is_reply else 6, 2.3, False)


@rule
def master_turn(state: State, player: Player, tree: Tree, doubt: float, rng: Rng) -> int:
    """Return the node with the mover's best turn, after about `player.nodes` positions.

    `doubt` is the most that chance adds to the logit of one of the mover's own actions.
    """
    nodes, seat, search = tree.nodes, int(state.to_move), new_search()
    root = nodes[ROOT]
    plant(state, player.net, tree, search)
    list_likely_turns(tree, search, ROOT, _root_beam(player.nodes), doubt, rng)
    room = len(nodes) - _INNER_TURNS
    while search.evaluated < player.nodes and root.children > 1 and search.free <= room:
        if abs(nodes[select(nodes, ROOT, 0.0)].values[seat]) > WON / 2:
            break
        at = ROOT
        while nodes[at].children:
            at = select(nodes, at, _EXPLORATION)
        if nodes[at].state.ending == PLAYING:
            list_likely_turns(tree, search, at, _inner_beam(nodes[at].parent == ROOT), 0.0, rng)
        search.evaluated += 1
        back_up(nodes, at, _BACKUP_WEIGHT)
    return pick_turn(nodes, CAUTION, noise_for(state, player), rng)
