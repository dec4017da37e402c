"""What a search makes of a position, and how Monte Carlo search gives that for any game."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.game import CHANCE, MOST_ACTIONS, draw, legal_actions, seen_by
from nukes_lab._core.streams import Stream
from nukes_lab._players.general import MctsPlayer
from nukes_lab._players.ismcts import SecretSearch
from nukes_lab._players.mcts import Outcome, Search, _Node
from nukes_lab._players.rollouts import Rollout

# Each seat's chance of winning, with a draw shared among all.
Chances: TypeAlias = NDArray[np.float64]

_DEALS, _LONGEST_LINE, _FEWEST_VISITS = 16, 12, 4


class Candidate(NamedTuple):
    """A turn, or as much of one as was searched, and the play that is expected to follow."""

    actions: Sequence[Any]
    continuation: Sequence[Any]
    chances: Chances


class Evaluation(NamedTuple):
    """`candidates` are the mover's best, in order. It `is_exact` if searched to the very end."""

    chances: Chances
    candidates: Sequence[Candidate] = ()
    is_exact: bool = False


def chances_of(outcome: Outcome, seats: int) -> Chances:
    """A lone player has nobody to share a draw with, and so loses by one."""
    drawn = outcome.get(None, 0.0) / seats * (seats > 1)
    return np.array([outcome.get(seat, 0.0) + drawn for seat in range(seats)])


def examine(game: Any, player: MctsPlayer, seats: int, seed: int, lines: int) -> Evaluation:
    """Search a game that is still going. With secrets, it knows no more than the mover does."""
    stream, nodes, rollout = Stream(seed), player.nodes, player._rollout
    if game.to_move != CHANCE or not hasattr(game, "sample"):
        return _examined(game, seats, stream, rollout, nodes, lines)
    # Nobody is to move whose knowledge could be taken, so it is that of whoever comes next.
    deals = [dealt(game, stream) for _ in range(_DEALS)]
    found = [_examined(deal, seats, stream, rollout, nodes // 4 + 1, 1) for deal in deals]
    return Evaluation(np.mean([one.chances for one in found], axis=0))


def dealt(game: Any, stream: Stream) -> Any:
    """Let chance move until a seat is to, or the game is over."""
    for _ in range(MOST_ACTIONS):
        if game.result is not None or game.to_move != CHANCE:
            break
        game = game.play(draw(game, stream)[0])
    return game


def _examined(
    game: Any, seats: int, stream: Stream, rollout: Rollout, nodes: int, lines: int
) -> Evaluation:
    if game.result is not None:
        return Evaluation(chances_of({game.result.winner: 1.0}, seats), (), True)
    if game.to_move != CHANCE:
        nodes = max(nodes, _FEWEST_VISITS * len(legal_actions(game)))
    if hasattr(game, "sample"):
        return _SecretExaminer(seats, stream, rollout).examine(game, nodes, lines)
    return _Examiner(seats, stream, rollout).examine(game, nodes, lines)


class _Examiner(Search):
    """It notes who won each random game, since the search itself keeps only the mover's share."""

    def __init__(self, seats: int, stream: Stream, rollout: Rollout) -> None:
        def noted(game: Any, stream: Stream, trail: list[Any]) -> int | None:
            self._winners[id(game)] = winner = rollout(game, stream, trail)
            return winner

        super().__init__(max(seats, 2), stream, noted)
        self._seats, self._winners = seats, dict[int, int | None]()

    def examine(self, game: Any, nodes: int, lines: int) -> Evaluation:
        root = _Node(game)
        self._expand(root)
        for _ in range(nodes):
            # A proof ends the search, once every action has had its try.
            if root.exact is not None and len(root.children) >= len(root.actions):
                break
            root.exact = None
            self._simulate(root)
        means, seat = self._means(root), root.seat
        if seat == CHANCE:
            return Evaluation(means[root], (), root.exact is not None)
        children = root.children
        tried = sorted(children, key=lambda place: -children[place].visits)
        # Of the actions that are still open, those seldom tried have means that say little.
        open_ = [place for place in tried if children[place].exact is None][:lines]
        solved = [place for place in tried if children[place].exact is not None]
        best = sorted(
            solved + open_,
            key=lambda p: (-round(means[children[p]][seat], 9), children[p].game.result is None),
        )
        found = [
            Candidate([root.actions[p]], _main_line(children[p], means), means[children[p]])
            for p in best[:lines]
        ]
        is_won = children[best[0]].exact is not None and found[0].chances[seat] == 1
        return Evaluation(found[0].chances, found, is_won or root.exact is not None)

    def _means(self, root: _Node) -> dict[_Node, Chances]:
        nodes, means = [root], dict[_Node, Chances]()
        for node in nodes:
            nodes += getattr(node, "children", {}).values()
        for node in reversed(nodes):
            if node.exact is not None:
                means[node] = chances_of(node.exact, self._seats)
            elif children := list(getattr(node, "children", {}).values()):
                total = sum(child.visits * means[child] for child in children)
                means[node] = np.divide(total, sum(child.visits for child in children))
            else:
                means[node] = chances_of({self._winners[id(node.game)]: 1.0}, self._seats)
        return means


def _main_line(node: _Node, means: dict[_Node, Chances]) -> list[Any]:
    """Follow the search's choices for as long as they rest on something, and up to any chance."""
    line: list[Any] = []
    while getattr(node, "children", None) and node.seat != CHANCE and len(line) < _LONGEST_LINE:
        children, seat = node.children, node.seat
        if node.exact is not None:
            solved = (place for place, child in children.items() if child.exact is not None)
            place = max(solved, key=lambda p: means[children[p]][seat])
        else:
            place = max(children, key=lambda p: children[p].visits)
            if children[place].visits < _FEWEST_VISITS:
                break
        line.append(node.actions[place])
        node = children[place]
    return line


class _SecretExaminer(SecretSearch):
    """What follows an action hangs on what the mover cannot see, so it gives no continuation."""

    def __init__(self, seats: int, stream: Stream, rollout: Rollout) -> None:
        def noted(game: Any, stream: Stream, trail: list[Any]) -> int | None:
            winner = rollout(game, stream, trail)
            self._outcomes.append((trail[0], chances_of({winner: 1.0}, seats)))
            return winner

        super().__init__(max(seats, 2), stream, noted)
        self._outcomes = list[tuple[Any, Chances]]()

    def examine(self, game: Any, nodes: int, lines: int) -> Evaluation:
        seat, legal = game.to_move, legal_actions(game)
        self.best_action(seen_by(game, seat, self._stream), nodes)
        tried = [[won for first, won in self._outcomes if first == action] for action in legal]
        most = sorted(zip(legal, tried, strict=True), key=lambda pair: -len(pair[1]))[:lines]
        found = [Candidate([action], (), np.mean(won, axis=0)) for action, won in most if won]
        chances = found[0].chances
        return Evaluation(chances, sorted(found, key=lambda one: -one.chances[seat]))
