"""What a searching player makes of a position, read from the tree that its search leaves."""

from typing import Any

import numpy as np
from scipy.special import expit

from nukes_lab._core.policy import Player, Request
from nukes_lab._games.nukes.engine.action import Action, action_of
from nukes_lab._games.nukes.engine.game import Game, states_of
from nukes_lab._games.nukes.kernel.actions import NO_ACTION
from nukes_lab._games.nukes.players.compiled import StrongPolicy
from nukes_lab._games.nukes.players.kernel.playout import ROW, play_games
from nukes_lab._games.nukes.players.kernel.search import FEW_SEATS
from nukes_lab._games.nukes.players.kernel.turns import LONGEST_TURN, ROOT
from nukes_lab._games.nukes.players.master import MasterPolicy
from nukes_lab._games.nukes.players.seating import rngs_for, seating
from nukes_lab._players.examining import Candidate, Chances, Evaluation, chances_of

USUAL_JUDGE = Request("master", "master at 5,000 nodes", {"nodes": 5_000})


def can_examine(player: Player) -> bool:
    return isinstance(player, StrongPolicy | MasterPolicy) and bool(player.nodes and player.nets)


def examine(game: Game, player: Player, seed: int, lines: int) -> Evaluation:
    """Search a game that is still going. Successive seeds take the player's nets in turn."""
    rows, line = np.zeros(1, ROW).view(np.recarray), np.full(LONGEST_TURN, NO_ACTION, np.int32)
    seats = seating([player] * game.seats, game.edition, seed)
    nodes, seat = seats.tree.nodes if seats.tree else seats.nodes, game.to_move
    nodes[ROOT].children = 0
    play_games(states_of(game), seats, rngs_for(seed, np.zeros(1, np.int64)), rows, line, 1)
    if not nodes[ROOT].children:
        # It does not search where it has one action, or one that wins.
        action = action_of(int(line[0]))
        if (after := game.play(action)).result is not None:
            chances = chances_of({after.result.winner: 1.0}, game.seats)
            return Evaluation(chances, [Candidate([action], (), chances)])
        rest = examine(after, player, seed, 1)
        best = rest.candidates[0]
        following = [*best.actions, *best.continuation]
        return Evaluation(rest.chances, [Candidate([action], following, rest.chances)])
    found = [
        Candidate(_line(game, child), _main_line(game, nodes, child), _chances(child, seat))
        for child in _children(nodes, nodes[ROOT])
    ]
    found.sort(key=lambda one: -one.chances[seat])
    return Evaluation(found[0].chances, found[:lines])


def _children(nodes: Any, node: Any) -> Any:
    return nodes[node.first_child : node.first_child + node.children]


def _chances(node: Any, mover: int) -> Chances:
    seats = int(node.state.seats)
    if seats <= FEW_SEATS:
        chances = expit(node["values"][:seats])
        return chances / chances.sum()
    # Rounds keep a sum of chances for the mover alone.
    own = node["values"][mover] / (1 + node.visits)
    others = expit(node.static_values[:seats]) + 1e-12
    others[mover] = 0
    return own * np.eye(seats)[mover] + (1 - own) * others / others.sum()


def _line(game: Game, node: Any) -> list[Action]:
    """Give the actions that lead to a node, with any `end` that the search took for granted."""
    actions = [action_of(code) for code in node.line[: node.length].tolist()]
    for action in actions:
        game = game.play(action)
    return actions + [Action("end")] * (game.legal_actions() == ["end"])


def _main_line(game: Game, nodes: Any, node: Any) -> list[Action]:
    turns = []
    while True:
        turns.append(_line(game, node))
        for action in turns[-1]:
            game = game.play(action)
        if not node.children:
            return [action for turn in turns[1:] for action in turn]
        seat = game.to_move
        node = max(_children(nodes, node), key=lambda child: child["values"][seat])
