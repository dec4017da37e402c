"""What OpenSpiel shows of a game only when it is tried."""

import functools
from collections.abc import Iterator
from typing import Any

import pyspiel

from nukes_lab._core.game import CHANCE, MOST_ACTIONS, draw, legal_actions
from nukes_lab._core.streams import Stream
from nukes_lab._games.openspiel.game import SecretSpielGame
from nukes_lab._games.openspiel.loading import quietly

# How many decisions show that the secrets can be drawn again, and in how many games at most.
_DECISIONS, _GAMES = 60, 20


def decisions(game: Any, stream: Stream) -> Iterator[Any]:
    """Give the positions of a random game at which a seat acts."""
    for _ in range(MOST_ACTIONS):
        if game.result is not None:
            return
        if game.to_move == CHANCE:
            game = game.play(draw(game, stream)[0])
        else:
            yield game
            legal = legal_actions(game)
            game = game.play(legal[int(stream.random() * len(legal))])


@functools.lru_cache
def can_resample(setup: Any) -> bool:
    """Say whether samples keep what the mover knows, and ever change anything else."""
    opening = SecretSpielGame(setup, setup.spiel.new_initial_state(), 0)
    stream, changes = Stream(0), False
    games = (game for _ in range(_GAMES) for game in decisions(opening, stream))
    try:
        with quietly():
            for _, game in zip(range(_DECISIONS), games, strict=False):
                sample = game.sample(game.to_move, stream.generator)
                if _known(sample) != _known(game):
                    return False
                changes |= (sample.state.history(), str(sample)) != (
                    game.state.history(),
                    str(game),
                )
    except pyspiel.SpielError:
        return False
    return changes


def _known(game: Any) -> tuple[Any, ...]:
    return game.to_move, game.information(game.to_move), game.legal_actions()
