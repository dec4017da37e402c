"""Players seated at a board: it plays any numbered game of a seed."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.chance import DICE, signed
from nukes_lab._games.standard.action import code_of
from nukes_lab._games.standard.game import Game, longest_game, states_of
from nukes_lab._games.standard.kernel.actions import NO_ACTION
from nukes_lab._games.standard.kernel.state import ENDINGS, PLAYING
from nukes_lab._policies.kernel.playout import ROW, play_games, resume_game, start_dice
from nukes_lab._policies.players import FunctionPolicy, Policy, ask, records_of


class Table:
    """Game n starts from openings[n % len(openings)], and depends on the seed and n alone."""

    endings = ENDINGS
    row = ROW

    def __init__(self, openings: Sequence[Game], players: Sequence[Policy], seed: int) -> None:
        self.openings, self._players, self._seed = openings, players, seed
        self._states, self._records = states_of(*openings), records_of(players)
        self._longest = longest_game(openings[0])
        self.compiled = not any(isinstance(player, FunctionPolicy) for player in players)

    def play(self, start: int, games: int) -> NDArray[Any]:
        """A row for each of that many games, from number `start`."""
        return self._play(start, games)[0]

    def play_one(self, game: int) -> tuple[Any, NDArray[np.int32]]:
        """One game's row, and the codes of its actions."""
        rows, line = self._play(game, 1)
        return rows[0], line[: rows[0]["actions"]]

    def _play(self, start: int, games: int) -> tuple[NDArray[Any], NDArray[np.int32]]:
        rows = np.zeros(games, ROW).view(np.recarray)
        line = np.empty(self._longest, dtype=np.int32)
        if self.compiled:
            play_games(self._states, self._records, signed(self._seed), start, rows, line)
        else:
            for offset in range(games):
                self._play_in_python(start + offset, rows[offset : offset + 1], line)
        return rows, line

    def _play_in_python(self, game: int, rows: Any, line: NDArray[np.int32]) -> None:
        opening = self.openings[game % len(self.openings)]
        states, dice = states_of(opening), np.zeros(1, DICE).view(np.recarray)
        start_dice(dice, signed(self._seed), game)
        rng, action = np.random.default_rng([self._seed, game]), NO_ACTION
        while True:
            resume_game(states, self._records, dice, rows, line, action)
            if rows[0]["ending"] != PLAYING:
                return
            position = Game(states.copy(), opening.rules)
            player = self._players[position.to_move]
            assert isinstance(player, FunctionPolicy)
            action = code_of(ask(player, position, rng))
