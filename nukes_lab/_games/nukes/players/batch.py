"""Players seated at a board: it plays any numbered game of a seed."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._games.nukes.engine.action import code_of
from nukes_lab._games.nukes.engine.game import Game, game_of, longest_game, states_of
from nukes_lab._games.nukes.kernel.actions import NO_ACTION
from nukes_lab._games.nukes.kernel.tokens import PLAYING
from nukes_lab._games.nukes.players.base import Policy, casts_of, rngs_for, seating
from nukes_lab._games.nukes.players.kernel.playout import ROW, Seating, play_games
from nukes_lab._games.nukes.players.kernel.turns import LONGEST_TURN
from nukes_lab._games.nukes.players.players import FunctionPolicy, ask
from nukes_lab._games.nukes.players.strong import StrongPolicy

# So many of a run's first games keep their actions, if playing them again would be slow.
_KEPT = 20_000


class Table:
    """Game n depends on the seed and n alone.

    The games take the openings in turn, and after each round of those, the players' next nets.
    """

    row = ROW

    def __init__(self, openings: Sequence[Game], players: Sequence[Policy], seed: int) -> None:
        self.openings, self._players, self._seed = openings, players, seed
        self._states, self._longest = (
            states_of(*openings),
            longest_game(openings[0]),
        )
        self.casts = casts_of(players)
        self.compiled = not any(isinstance(player, FunctionPolicy) for player in players)
        self._slow = any(isinstance(player, StrongPolicy) for player in players)
        self._kept: dict[int, tuple[Any, NDArray[np.int32]]] = {}
        self._seatings = [seating(players, cast) for cast in range(self.casts)]

    def cast(self, game: Any) -> Any:
        """Which of their nets the players use, for one game's number or for many."""
        return game // len(self.openings) % self.casts

    def play(self, start: int, games: int) -> NDArray[Any]:
        """A row for each of that many games, from number `start`."""
        if self.compiled and not self._slow:
            return self._play(start, games)[0]
        rows = np.zeros(games, ROW)
        for offset in range(games):
            rows[offset] = self.play_one(start + offset)[0]
        return rows

    def play_one(self, game: int) -> tuple[Any, NDArray[np.int32]]:
        """One game's row, and the codes of its actions."""
        if game in self._kept:
            return self._kept[game]
        rows, line = self._play(game, 1)
        played = rows[0], line[: rows[0]["actions"]].copy()
        if self._slow and game < _KEPT:
            self._kept[game] = played
        return played

    def keep(self, start: int, rows: NDArray[Any], codes: NDArray[np.int32]) -> None:
        """Take games from number `start` as played: their rows, and all their actions in a row."""
        lines = np.split(codes, np.cumsum(rows["actions"])[:-1])
        self._kept |= dict(enumerate(zip(rows, lines, strict=True), start))

    def _play(self, start: int, games: int) -> tuple[NDArray[Any], NDArray[np.int32]]:
        numbers = np.arange(start, start + games, dtype=np.int64)
        # Rows of bytes are copied many times faster than records.
        openings = self._states.view(np.ndarray).view(np.uint8).reshape(len(self.openings), -1)
        states = (
            openings[numbers % len(openings)].ravel().view(self._states.dtype).view(np.recarray)
        )
        rows, dice = np.zeros(games, ROW).view(np.recarray), rngs_for(self._seed, numbers)
        # Only a Python player's actions wait in the line, so most of it need not be cleared.
        line = np.empty(self._longest + LONGEST_TURN, dtype=np.int32)
        line[: 1 if self.compiled else None] = NO_ACTION
        players, nets, nodes = self._seatings[self.cast(start)]
        seats = Seating(players, nets, None if nodes is None else np.empty_like(nodes))
        play_games(states, seats, dice, rows, line, self._longest)
        rng = None if self.compiled else np.random.default_rng([self._seed, start])
        while rng and rows[0]["ending"] == PLAYING:
            position = game_of(states, self.openings[0].rules)
            player = self._players[position.to_move]
            assert isinstance(player, FunctionPolicy)
            line[rows[0]["actions"]] = code_of(ask(player, position, rng))
            play_games(states, seats, dice, rows, line, self._longest)
        return rows, line
