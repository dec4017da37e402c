"""Whole games in the kernel, which Python enters once a batch."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.batch import Batch, Line, Parallel
from nukes_lab._core.effort import Tier
from nukes_lab._core.policy import Player
from nukes_lab._core.record import GameRecord
from nukes_lab._core.streams import Stream
from nukes_lab._games.nukes.engine.action import action_of, code_of
from nukes_lab._games.nukes.engine.game import Game, game_of, longest_game, states_of
from nukes_lab._games.nukes.kernel.actions import NO_ACTION
from nukes_lab._games.nukes.kernel.tokens import NOBODY, PLAYING
from nukes_lab._games.nukes.players.compiled import RandomPolicy
from nukes_lab._games.nukes.players.kernel.playout import ROW, Seating, play_games
from nukes_lab._games.nukes.players.kernel.turns import LONGEST_TURN
from nukes_lab._games.nukes.players.seating import (
    CompiledPlayer,
    net_rounds,
    rngs_for,
    seating,
    with_own_room,
)
from nukes_lab._players.general import FunctionPlayer
from nukes_lab._simulation.checkpoints import checkpoint

# About a tenth of a second of search, in nodes times the square of the seats.
_NODES_A_CALL = 200_000


class NukesBatch(Batch):
    """A line has the actions' codes."""

    def __init__(self, openings: Sequence[Game], players: Sequence[Player], seed: int) -> None:
        self._openings, self._players, self._seed = openings, players, seed
        self._states, self._longest = states_of(*openings), longest_game(openings[0])
        # Only the pie rule has the last column, which stored results of other rules lack.
        has_pie = getattr(openings[0].rules, "pie", False)
        self._columns = [name for name in ROW.names or () if has_pie or name != "taken"]
        self.row = ROW[self._columns]
        self.starters, self.nets = len(openings), net_rounds(players)
        self._compiled = all(isinstance(player, CompiledPlayer) for player in players)
        self._searches = any(player.tier is Tier.SEARCHING for player in players)
        nodes = max(getattr(player, "nodes", 0) for player in players) * len(players) ** 2
        self._plans_a_call = 1 + _NODES_A_CALL // max(nodes, 1)
        functions = [isinstance(player, FunctionPlayer) for player in players]
        self.is_slow = any(
            player.tier >= Tier.JUDGING and not is_function
            for player, is_function in zip(players, functions, strict=True)
        )
        # A user's function need not be safe to copy, or to call from two threads.
        in_python = Parallel.NOT if any(functions) else Parallel.ON_PROCESSES
        self.parallel = Parallel.ON_THREADS if self._compiled else in_python
        self._seatings = [seating(players, openings[0].edition, n) for n in range(self.nets)]

    def opening(self, game: int) -> Game:
        return self._openings[game % self.starters]

    def play(self, start: int, games: int) -> NDArray[Any]:
        if self._compiled and not self.is_slow:
            return self._play(start, games)[0]
        return super().play(start, games)

    def play_one(self, game: int) -> tuple[tuple[Any, ...], Line]:
        rows, line = self._play(game, 1)
        return rows[0].item(), line[: rows[0]["actions"]].copy()

    def record(self, game: int, line: Line) -> GameRecord:
        return GameRecord(self.opening(game), map(action_of, line.tolist()))

    def _play(self, start: int, games: int) -> tuple[NDArray[Any], Line]:
        numbers = np.arange(start, start + games, dtype=np.int64)
        # Rows of bytes are copied many times faster than records.
        openings = self._states.view(np.ndarray).view(np.uint8).reshape(self.starters, -1)
        states = (
            openings[numbers % self.starters].ravel().view(self._states.dtype).view(np.recarray)
        )
        rows, rngs = np.zeros(games, ROW).view(np.recarray), rngs_for(self._seed, numbers)
        # Only a Python player's actions wait in the line, so most of it need not be cleared.
        line = np.empty(self._longest + LONGEST_TURN, dtype=np.int32)
        line[: 1 if self._compiled and not self._searches else None] = NO_ACTION
        seats = with_own_room(self._seatings[self.net_index(start)])
        # Searching takes long, so it comes back now and then to see whether it should stop.
        while self._compiled and self._searches and states[0].ending == PLAYING:
            checkpoint()
            play_games(states, seats, rngs, rows, line, self._plans_a_call)
        play_games(states, seats, rngs, rows, line, self._longest)
        stream = None if self._compiled else Stream(self._seed, start)
        while stream and rows[0]["ending"] == PLAYING:
            checkpoint()
            position = game_of(states, self._openings[0].rules)
            player = self._players[position.to_move ^ int(rows[0]["taken"])]
            action = player.act(position, stream, position.seats)
            line[rows[0]["actions"]] = code_of(action)
            play_games(states, seats, rngs, rows, line, self._longest)
        return rows.view(np.ndarray)[self._columns], line


def rollout(game: Game, stream: Stream, trail: list[Any]) -> int | None:
    """Play on at random in the kernel, for `mcts`."""
    rows, longest = np.zeros(1, ROW).view(np.recarray), longest_game(game)
    line = np.empty(longest + LONGEST_TURN, np.int32)
    line[0], rngs = NO_ACTION, rngs_for(int(stream.random() * 2**53), np.zeros(1, np.int64))
    play_games(states_of(game), _at_random(game.edition, game.seats), rngs, rows, line, longest)
    winner = int(rows["winner"][0])
    return None if winner == NOBODY else winner


@functools.cache
def _at_random(edition: str, seats: int) -> Seating:
    return seating([RandomPolicy("")] * seats, edition, 0)
