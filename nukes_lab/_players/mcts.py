"""Monte Carlo tree search (Kocsis and Szepesvari's UCT) for games without secrets.

Each seat plays for itself, chance is drawn by its probabilities, and what the search has followed
to the end is valued exactly (Winands, Bjornsson and Saito's solver).
"""

import bisect
import itertools
import math
from collections.abc import Sequence
from typing import Any, TypeAlias

from nukes_lab._core.game import CHANCE, chances, legal_actions, notation
from nukes_lab._core.streams import Stream
from nukes_lab._players.rollouts import Rollout

# The probability that each seat wins, and under None that none does.
Outcome: TypeAlias = dict[int | None, float]

EXPLORATION = 0.7
# Steps of this size cover the unit interval evenly, so few draws already match the probabilities.
_GOLDEN = (math.sqrt(5) - 1) / 2


class _Node:
    __slots__ = ("actions", "children", "exact", "game", "odds", "seat", "total", "turn", "visits")

    # These are set when it is expanded. Chance has running `odds`, and a `turn` of its wheel.
    seat: Any
    children: dict[Any, "_Node"]
    odds: list[float]
    turn: float

    def __init__(self, game: Any) -> None:
        result = game.result
        self.game, self.visits = game, 0
        # The sum of the values that its visits had for the seat that chose it.
        self.total = 0.0
        self.exact: Outcome | None = None if result is None else {result.winner: 1.0}
        self.actions: list[Any] = []


class Search:
    def __init__(self, seats: int, stream: Stream, rollout: Rollout) -> None:
        self._draw_value, self._stream, self._rollout = 1 / seats, stream, rollout
        # The actions of the simulation under way, for reporting a fault in the game's code.
        self.trail: list[Any] = []

    def best_action(self, game: Any, simulations: int) -> Any:
        root = _Node(game)
        self._expand(root)
        for action in root.actions:
            # A small budget might never try it, or prove a slower win first.
            self.trail = [action]
            if (result := game.play(action).result) is not None and result.winner == root.seat:
                return action
        for _ in range(simulations):
            if root.exact is not None:
                break
            self._simulate(root)
        return self._choice(root)

    def _value(self, outcome: Outcome, seat: int) -> float:
        return outcome.get(seat, 0.0) + self._draw_value * outcome.get(None, 0.0)

    def _expand(self, node: _Node) -> None:
        node.seat, node.children = node.game.to_move, {}
        if node.seat != CHANCE:
            random = self._stream.random
            node.actions = sorted(legal_actions(node.game), key=lambda _: random())
        elif listed := chances(node.game):
            node.actions = [action for action, odds in listed.items() if odds > 0]
            node.odds = list(itertools.accumulate(float(listed[a]) for a in node.actions))
            node.turn = self._stream.random()

    def _simulate(self, node: _Node) -> None:
        path, self.trail = [node], []
        while node.exact is None and (node.visits or len(path) == 1):
            if not hasattr(node, "children"):
                self._expand(node)
            key, action = self._by_chance(node) if node.seat == CHANCE else self._by_value(node)
            self.trail.append(action)
            if key not in node.children:
                node.children[key] = _Node(node.game.play(action))
            node = node.children[key]
            path.append(node)
        solved = node.exact is not None
        outcome = node.exact or {self._rollout(node.game, self._stream, self.trail): 1.0}
        for parent in reversed(path[:-1]):
            node.visits += 1
            if parent.seat != CHANCE:
                node.total += self._value(outcome, parent.seat)
            solved = solved and self._solve(parent, node)
            node, outcome = parent, parent.exact or outcome
        node.visits += 1

    def _by_chance(self, node: _Node) -> tuple[Any, Any]:
        if not node.actions:
            action = node.game.roll(self._stream.generator)
            return notation(action), action
        node.turn = (node.turn + _GOLDEN) % 1
        place = min(bisect.bisect(node.odds, node.turn), len(node.odds) - 1)
        return place, node.actions[place]

    def _by_value(self, node: _Node) -> tuple[int, Any]:
        best = len(node.children)
        if best == len(node.actions):
            bonus, best_score = EXPLORATION * math.sqrt(math.log(node.visits + 1)), -1.0
            for place, child in node.children.items():
                if child.exact is None:
                    score = child.total / child.visits + bonus / math.sqrt(child.visits)
                else:
                    score = self._value(child.exact, node.seat)
                if score > best_score:
                    best, best_score = place, score
        return best, node.actions[best]

    def _solve(self, node: _Node, solved_child: _Node) -> bool:
        """Give the node its exact outcome, if that now follows from its children's."""
        assert solved_child.exact is not None
        if node.seat != CHANCE and solved_child.exact.get(node.seat) == 1:
            node.exact = solved_child.exact
            return True
        outcomes = {place: c.exact for place, c in node.children.items() if c.exact is not None}
        if not node.actions or len(outcomes) < len(node.actions):
            return False
        if node.seat == CHANCE:
            odds = [b - a for a, b in itertools.pairwise([0.0, *node.odds])]
            node.exact = _mixed([outcomes[place] for place in range(len(odds))], odds)
        else:
            # A seat with nothing at stake is as likely to hand the game to one rival as another.
            top = max(self._value(outcome, node.seat) for outcome in outcomes.values())
            best = [one for one in outcomes.values() if self._value(one, node.seat) == top]
            node.exact = _mixed(best, [1 / len(best)] * len(best))
        return True

    def _choice(self, root: _Node) -> Any:
        """Take the most visited action, unless one is known for certain to be better."""

        def value(place: int) -> float:
            child = root.children[place]
            return (
                self._value(child.exact, root.seat) if child.exact else child.total / child.visits
            )

        unsolved = [place for place, child in root.children.items() if child.exact is None]
        finalists = [place for place in root.children if place not in unsolved]
        if unsolved:
            finalists.append(max(unsolved, key=lambda p: (root.children[p].visits, value(p))))
        best = max(finalists, key=lambda p: (round(value(p), 9), (p in unsolved) == (value(p) < 1)))
        untried = root.actions[len(root.children) :]
        return untried[0] if untried and value(best) == 0 else root.actions[best]


def _mixed(outcomes: Sequence[Outcome], odds: Sequence[float]) -> Outcome:
    winners = {winner for outcome in outcomes for winner in outcome}
    if len(winners) == 1:
        return {winners.pop(): 1.0}
    pairs = list(zip(outcomes, odds, strict=True))
    return {w: sum(p * outcome.get(w, 0.0) for outcome, p in pairs) for w in winners}
