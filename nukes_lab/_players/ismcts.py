"""Monte Carlo search for games with secrets, over information sets (Cowling, Powley, Whitehouse).

Every simulation draws the secrets again. Each seat in it, the rivals included, learns by what it
knows and by nothing else, so that none is thought to answer a move that it cannot see.
"""

import math
from collections.abc import Hashable
from typing import Any

import numpy as np

from nukes_lab._core.game import CHANCE, MOST_ACTIONS, draw, legal_actions, seen_by
from nukes_lab._core.snapshots import key_of
from nukes_lab._core.streams import Stream
from nukes_lab._players.mcts import EXPLORATION
from nukes_lab._players.rollouts import Rollout


class _Node:
    __slots__ = ("totals", "tries", "visits")

    def __init__(self, actions: int) -> None:
        self.visits, self.tries, self.totals = 0, [0] * actions, [0.0] * actions


class SecretSearch:
    def __init__(self, seats: int, stream: Stream, rollout: Rollout) -> None:
        self._seats, self._stream, self._rollout = seats, stream, rollout
        self._nodes: dict[Hashable, _Node] = {}
        self._fixed = np.random.default_rng(0)
        self._fixed_state = self._fixed.bit_generator.state
        # The actions of the simulation under way, for reporting a fault in the game's code.
        self.trail: list[Any] = []

    def best_action(self, game: Any, simulations: int) -> Any:
        legal, random = legal_actions(game), self._stream.random
        root, unaware = _Node(len(legal)), self._unaware_rivals(game)
        for _ in range(simulations):
            self._simulate(seen_by(game, game.to_move, self._stream), root, legal, unaware)
        ranks = [
            (tries, total, random()) for tries, total in zip(root.tries, root.totals, strict=True)
        ]
        return legal[ranks.index(max(ranks))]

    def _knowledge(self, game: Any) -> Hashable:
        """Give a key for all that the mover knows: its sample, drawn with fixed numbers."""
        if hasattr(game, "information"):
            return game.information(game.to_move)
        self._fixed.bit_generator.state = self._fixed_state
        return key_of(game.sample(game.to_move, self._fixed))

    def _unaware_rivals(self, game: Any) -> int:
        """Count the rivals who act next without seeing this move, as in a simultaneous round.

        They are taken to act at random. That is what the last of them must assume of the earlier
        ones, and any other guess would make the order of a simultaneous round matter.
        """
        legal, rivals = legal_actions(game), 0
        one, other = game.play(legal[0]), game.play(legal[-1])
        while (
            rivals < self._seats - 1
            and one.result is other.result is None
            and one.to_move == other.to_move
            and one.to_move not in (CHANCE, game.to_move)
            and self._knowledge(one) == self._knowledge(other)
        ):
            reply = legal_actions(one)[0]
            one, other, rivals = one.play(reply), other.play(reply), rivals + 1
        return rivals

    def _simulate(self, game: Any, root: _Node, legal: Any, unaware: int) -> None:
        place = self._select(root)
        path, self.trail = [(root, place, game.to_move)], [legal[place]]
        game = game.play(legal[place])
        while game.result is None and path[-1][0].visits and len(self.trail) < MOST_ACTIONS:
            if game.to_move == CHANCE:
                action = draw(game, self._stream)[0]
            elif len(self.trail) <= unaware:
                legal = legal_actions(game)
                action = legal[int(self._stream.random() * len(legal))]
            else:
                legal = legal_actions(game)
                key = (len(self.trail), game.to_move, len(legal), self._knowledge(game))
                node = self._nodes.get(key) or self._nodes.setdefault(key, _Node(len(legal)))
                path.append((node, self._select(node), game.to_move))
                action = legal[path[-1][1]]
            self.trail.append(action)
            game = game.play(action)
        winner = self._rollout(game, self._stream, self.trail)
        for node, place, seat in path:
            node.visits += 1
            node.tries[place] += 1
            node.totals[place] += 1 / self._seats if winner is None else winner == seat

    def _select(self, node: _Node) -> int:
        random = self._stream.random
        if node.visits < len(node.tries):
            untried = [place for place, tries in enumerate(node.tries) if not tries]
            return untried[int(random() * len(untried))]
        bonus = EXPLORATION * math.sqrt(math.log(node.visits + 1))
        # The sliver of noise keeps two seats from trying their actions in lockstep.
        scores = [
            total / tries + bonus / math.sqrt(tries) + 1e-6 * random()
            for tries, total in zip(node.tries, node.totals, strict=True)
        ]
        return scores.index(max(scores))
