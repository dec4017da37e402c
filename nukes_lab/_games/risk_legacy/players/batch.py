"""Whole games in the kernel, which Python enters once a batch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.batch import Batch, Line, Parallel
from nukes_lab._core.game import seen_by
from nukes_lab._core.policy import Player
from nukes_lab._core.record import GameRecord
from nukes_lab._core.streams import Stream
from nukes_lab._games.risk_legacy.board.components import POWERS
from nukes_lab._games.risk_legacy.engine.game import Game, code_of, setting_of, states_of
from nukes_lab._games.risk_legacy.engine.memory import copied, joined
from nukes_lab._games.risk_legacy.engine.notation import text_of
from nukes_lab._games.risk_legacy.engine.setting import Setting, from_bits
from nukes_lab._games.risk_legacy.kernel.words import NONE
from nukes_lab._games.risk_legacy.players.seating import Table, is_compiled
from nukes_lab._players.general import FunctionPlayer, MctsPlayer
from nukes_lab._simulation.checkpoints import checkpoint

_USUAL_LINE = 2**15
_SHARED = [
    *((name, np.int32) for name in ("first", "winner", "ending", "turns")),
    *((name, np.int64) for name in ("actions", "fingerprint")),
]
_BY_SEAT = {"faction": object, "power": object, "start": object, "turn": np.int8}


def row_for(seats: int) -> np.dtype[Any]:
    own = [(f"{name}_{seat}", kind) for name, kind in _BY_SEAT.items() for seat in range(seats)]
    return np.dtype([*_SHARED, *own])


def as_rows(scores: NDArray[Any], setting: Setting) -> NDArray[Any]:
    """Give the kernel's scores a column for each seat, and names for their numbers."""
    rows = np.zeros(len(scores), row_for(setting.seats))
    for name, _ in _SHARED:
        rows[name] = scores[name]
    factions, land = (
        np.array(setting.factions, object),
        np.array([*setting.territories, ""], object),
    )
    sets, places = np.unique(scores["powers"], return_inverse=True)
    powers = np.array(["+".join(from_bits(bits, POWERS)) for bits in sets.tolist()], object)
    for seat in range(setting.seats):
        rows[f"faction_{seat}"] = factions[scores["faction"][:, seat]]
        rows[f"power_{seat}"] = powers[places[:, seat]]
        rows[f"start_{seat}"] = land[scores["start"][:, seat]]
        rows[f"turn_{seat}"] = scores["turn"][:, seat]
    return rows


def played_once(
    table: Table, players: Sequence[Player], opening: NDArray[Any], number: int
) -> tuple[NDArray[Any], Line]:
    """Play one game, with any of its players in Python, and give its score and its line."""
    room = _USUAL_LINE
    while True:
        states, line, stream = copied(opening), np.empty(room, np.int32), Stream(table.seed, number)
        scores = table.play(states, [number], line=line)
        while scores["ending"][0] == NONE:
            checkpoint()
            game = Game(copied(states), table.setting)
            seat = game.to_move
            choice = players[seat].act(seen_by(game, seat, stream), stream, game.seats)
            table.play(states, [number], line=line, scores=scores, given=code_of(game, choice))
        if (actions := int(scores["actions"][0])) <= room:
            return scores, line[:actions].copy()
        room = actions


def record_of(opening: Game, line: Line) -> GameRecord:
    setting = setting_of(opening)
    return GameRecord(opening, [text_of(code, setting) for code in line.tolist()])


class RiskBatch(Batch):
    """A line has the actions' codes, chance's too. The openings share one setting."""

    def __init__(self, openings: Sequence[Game], players: Sequence[Player], seed: int) -> None:
        self._openings, self._players, self.starters = openings, players, len(openings)
        self._table = Table.seating(setting_of(openings[0]), players, seed)
        self._states = joined(map(states_of, openings))
        self.row, self._compiled = row_for(len(players)), all(map(is_compiled, players))
        self.is_slow = any(isinstance(player, MctsPlayer) for player in players)
        # A user's function need not be safe to copy, or to call from two threads.
        has_functions = any(isinstance(player, FunctionPlayer) for player in players)
        in_python = Parallel.NOT if has_functions else Parallel.ON_PROCESSES
        self.parallel = Parallel.ON_THREADS if self._compiled else in_python

    def opening(self, game: int) -> Game:
        return self._openings[game % self.starters]

    def play(self, start: int, games: int) -> NDArray[Any]:
        if not self._compiled:
            return super().play(start, games)
        room, numbers = copied(self._states[:1]), np.arange(start, start + games)
        return as_rows(self._table.play(room, numbers, openings=self._states), self._table.setting)

    def play_one(self, game: int) -> tuple[tuple[Any, ...], Line]:
        scores, line = played_once(self._table, self._players, states_of(self.opening(game)), game)
        return as_rows(scores, self._table.setting)[0].item(), line

    def record(self, game: int, line: Line) -> GameRecord:
        return record_of(self.opening(game), line)
