"""The games of a run, and any of them again."""

import functools
from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.record import GameRecord
from nukes_lab._core.wording import counted, quoted
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.validation import notice_for
from nukes_lab._games.nukes.engine.action import action_of
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.rules import BEHAVIOUR_VERSION, Rules
from nukes_lab._games.nukes.players.base import Policy
from nukes_lab._simulation.distinct import count_distinct
from nukes_lab._simulation.parts import Parts
from nukes_lab._simulation.study import Study

_CHUNK = 250_000
_TALLIED = ["cast", "first", "winner", "ending", "turns"]


class Results:
    """What `simulate` returns. `games` is a DataFrame with a row a game."""

    def __init__(
        self,
        _study: Study,
        _store: pd.DataFrame | Parts,
        _requested: int,
        _rules_version: int = BEHAVIOUR_VERSION,
        _stopped: bool = False,
    ) -> None:
        self._study, self._store, self.requested = _study, _store, _requested
        self._rules_version, self._stopped = _rules_version, _stopped

    @functools.cached_property
    def games(self) -> pd.DataFrame:
        """Stored games are loaded whole for this, and for nothing else."""
        return self._store if isinstance(self._store, pd.DataFrame) else self._head(len(self))

    @property
    def layout(self) -> Layout:
        return self._study.layout

    @property
    def rules(self) -> Rules:
        return self._study.rules

    @property
    def policies(self) -> tuple[Policy, ...]:
        return self._study.policies

    @property
    def players(self) -> str:
        """The policies' names by seat, such as "greedy vs rush"."""
        names = [player.name for player in self.policies]
        if len(names) > 3 and len(set(names)) == 1:
            return f"{names[0]} in all {len(names)} seats"
        return " vs ".join(names)

    @property
    def seed(self) -> int:
        return self._study.seed

    @property
    def first(self) -> int | str:
        return self._study.first

    @property
    def interrupted(self) -> bool:
        """Whether the run was stopped, or lacks some of the games that were asked for."""
        return self._stopped or len(self) < self.requested

    @functools.cached_property
    def distinct_games(self) -> int:
        chunks = (games["fingerprint"].to_numpy() for games in self._chunks())
        return count_distinct(chunks, len(self))

    @property
    def notice(self) -> str | None:
        """Says so if the board breaks the rules for building one."""
        return notice_for(self.layout)

    def replay(self, game: int) -> GameRecord:
        """Game number `game` again, action by action."""
        number = whole_number("The game's number", game, 0, checked_results(self).requested - 1)
        row = next(self._chunks(range(number, number + 1)), None)
        if row is None:
            raise InputError(f"Game {number:,} has not been played: the run was stopped before it.")
        [(opening, line)] = lines_of(self, row)
        return GameRecord(opening, map(action_of, line.tolist()))

    def __len__(self) -> int:
        store = self._store
        return len(store) if isinstance(store, pd.DataFrame) else store.count(self.requested)

    def _chunks(self, wanted: range | None = None) -> Iterator[pd.DataFrame]:
        wanted = range(self.requested) if wanted is None else wanted
        if isinstance(self._store, Parts):
            yield from self._store.frames(wanted)
        else:
            for start in range(wanted.start, min(wanted.stop, len(self)), _CHUNK):
                yield self._store.iloc[start : min(start + _CHUNK, wanted.stop)]

    def _head(self, games: int) -> pd.DataFrame:
        held = [self._study.no_games()]
        for chunk in self._chunks():
            held.append(chunk.head(games - sum(map(len, held))))
            if sum(map(len, held)) == games:
                break
        return pd.concat(held, ignore_index=True)

    @functools.cached_property
    def _tally(self) -> pd.DataFrame:
        """How many `games` had each cast of nets, first, winner (-1 for none), ending and turns."""
        tally = None
        for games in self._chunks():
            keys = {
                "cast": self._study.table.cast(games["game"]),
                "winner": games["winner"].fillna(-1).astype(int),
            }
            counts = (
                games[["first", "ending", "turns"]]
                .assign(**keys)
                .groupby(_TALLIED, observed=True)
                .size()
            )
            tally = (
                counts
                if tally is None
                else pd.concat([tally, counts]).groupby(level=_TALLIED, observed=True).sum()
            )
        assert tally is not None
        return tally.reset_index(name="games")

    def _counts(self, column: str) -> pd.Series:
        return self._tally.groupby(column, observed=False)["games"].sum()

    def __repr__(self) -> str:
        stopped = f" of {self.requested:,} (interrupted)" if self.interrupted else ""
        board = f" on {self.layout.name!r}" if self.layout.name else ""
        text = f"<Results: {counted(len(self), 'game')}{stopped}, {self.players}{board}>"
        return f"{text}\n{self.notice}" if self.notice else text


def checked_results(results: object) -> Results:
    if not isinstance(results, Results):
        raise InputError(f"{quoted(results)} is not the result of games: call simulate first.")
    if not len(results):
        raise InputError("The run was stopped before its first game, so it shows nothing.")
    return results


def lines_of(results: Results, games: pd.DataFrame) -> Iterator[tuple[Game, NDArray[np.int32]]]:
    """The opening and the action codes of each of these rows, played again."""
    if results._rules_version != BEHAVIOUR_VERSION:
        raise InputError(
            "These games were played by a release whose rules behaved otherwise, so they cannot "
            "be played again: simulate them anew."
        )
    table = results._study.table
    for game, fingerprint in zip(
        games["game"].tolist(), games["fingerprint"].tolist(), strict=True
    ):
        row, line = table.play_one(game)
        if row["fingerprint"] != fingerprint:
            raise InputError(
                f"Game {game} went differently when played again: a policy must depend on "
                "nothing but the position and the generator that it is given."
            )
        yield table.openings[game % len(table.openings)], line
