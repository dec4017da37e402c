"""Playing a position out at random, which is how the search values it."""

from collections.abc import Callable
from typing import Any, TypeAlias

from nukes_lab._core.game import CHANCE, MOST_ACTIONS, draw, legal_actions
from nukes_lab._core.streams import Stream

# Gives the winner, or None. It may add the actions that it plays to the list.
Rollout: TypeAlias = Callable[[Any, Stream, list[Any]], int | None]


def random_rollout(game: Any, stream: Stream, trail: list[Any]) -> int | None:
    random = stream.random
    for _ in range(MOST_ACTIONS):
        if (result := game.result) is not None:
            return result.winner
        if game.to_move == CHANCE:
            action = draw(game, stream)[0]
        else:
            legal = legal_actions(game)
            action = legal[int(random() * len(legal))]
        trail.append(action)
        game = game.play(action)
    return None
