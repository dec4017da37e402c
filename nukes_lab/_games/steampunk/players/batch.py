"""Whole games in the kernel, which Python enters once a batch."""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.batch import NO_STARTER, Batch, Line, Parallel
from nukes_lab._core.game import seen_by
from nukes_lab._core.policy import Player
from nukes_lab._core.record import GameRecord
from nukes_lab._core.streams import Stream
from nukes_lab._games.steampunk.engine.game import Game, code_of, setting_of, state_of
from nukes_lab._games.steampunk.engine.notation import text_of
from nukes_lab._games.steampunk.engine.setting import Setting
from nukes_lab._games.steampunk.kernel.words import LAST_STAGE, NONE
from nukes_lab._games.steampunk.players.seating import (
    Commander,
    Table,
    is_compiled,
    outcomes_for,
    styles_of,
)
from nukes_lab._players.general import FunctionPlayer, MctsPlayer
from nukes_lab._simulation.checkpoints import checkpoint

_ROW = np.dtype(
    [
        *((name, np.int32) for name in ("first", "winner", "ending", "turns")),
        *((name, np.int64) for name in ("actions", "fingerprint", "score_0", "score_1")),
    ]
)


def _as_rows(outcomes: NDArray[Any]) -> NDArray[Any]:
    rows = np.zeros(len(outcomes), _ROW)
    for name in _ROW.names or ():
        rows[name] = NO_STARTER if name == "first" else outcomes[name]
    return rows


def _most_actions(setting: Setting) -> int:
    """Count the paint, each stage's toss and passes, and the placings, orders and turns."""
    scenario, units = setting.scenario, len(setting.ids)
    return 2 * (scenario.design + 1) + 3 * LAST_STAGE + units + (units + 1) * scenario.turns


class SteampunkBatch(Batch):
    """A line has each action's code, chance's too, as two numbers."""

    row = _ROW

    def __init__(self, openings: Sequence[Game], players: Sequence[Player], seed: int) -> None:
        self._openings, self._players, self._seed = openings, players, seed
        self._styles, self.starters = styles_of(players), len(openings)
        self._threads = threading.local()
        self._compiled = all(map(is_compiled, players))
        self.is_slow = any(isinstance(p, MctsPlayer | Commander) and p.nodes for p in players)
        # A user's function need not be safe to copy, or to call from two threads.
        has_functions = any(isinstance(player, FunctionPlayer) for player in players)
        in_python = Parallel.NOT if has_functions else Parallel.ON_PROCESSES
        self.parallel = Parallel.ON_THREADS if self._compiled else in_python

    def opening(self, game: int) -> Game:
        return self._openings[game % self.starters]

    def _table(self, game: int) -> Table:
        """Each thread keeps its table, and so what that has worked out about the armies."""
        setting, table = setting_of(self.opening(game)), getattr(self._threads, "table", None)
        if table is None or table.setting is not setting:
            table = self._threads.table = Table(setting, self._styles, self._seed)
        return table

    def play(self, start: int, games: int) -> NDArray[Any]:
        if self.is_slow or not self._compiled:
            return super().play(start, games)
        rows = np.zeros(games, _ROW)
        for first in range(start, start + min(games, self.starters)):
            outcomes = outcomes_for(np.arange(first, start + games, self.starters))
            self._table(first).play(state_of(self.opening(first)), outcomes)
            rows[first - start :: self.starters] = _as_rows(outcomes)
        return rows

    def play_one(self, game: int) -> tuple[tuple[Any, ...], Line]:
        table, opening, stream = (
            self._table(game),
            state_of(self.opening(game)),
            Stream(self._seed, game),
        )
        line = np.zeros(_most_actions(table.setting), "<i8")
        outcomes = table.play(opening, outcomes_for([game]), line=line)
        while outcomes["ending"][0] == NONE:
            checkpoint()
            seat = (waiting := table.game).to_move
            choice = self._players[seat].act(seen_by(waiting, seat, stream), stream, waiting.seats)
            table.play(opening, outcomes, line=line, given=code_of(waiting, choice))
        return _as_rows(outcomes)[0].item(), line[: outcomes["actions"][0]].view("<i4").copy()

    def record(self, game: int, line: Line) -> GameRecord:
        opening, codes = self.opening(game), np.array(line, "<i4").view("<i8").tolist()
        return GameRecord(opening, [text_of(code, setting_of(opening)) for code in codes])
