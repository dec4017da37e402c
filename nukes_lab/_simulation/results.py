"""The games of a run, and any of them again."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nukes_lab._board.layout import Layout
from nukes_lab._board.validation import validate
from nukes_lab._errors import InputError, whole_number
from nukes_lab._games.record import GameRecord
from nukes_lab._games.standard.action import action_of
from nukes_lab._games.standard.game import Game
from nukes_lab._games.standard.rules import BEHAVIOUR_VERSION, Rules
from nukes_lab._policies.base import Policy
from nukes_lab._simulation.study import Study
from nukes_lab._wording import counted, quoted


class Results:
    """What `simulate` returns. `games` is a DataFrame with a row a game."""

    def __init__(
        self,
        _study: Study,
        _games: pd.DataFrame,
        _requested: int,
        _rules_version: int = BEHAVIOUR_VERSION,
    ) -> None:
        self._study, self.games, self.requested = _study, _games, _requested
        self._rules_version = _rules_version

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
        return " vs ".join(player.name for player in self.policies)

    @property
    def seed(self) -> int:
        return self._study.seed

    @property
    def first(self) -> int | str:
        return self._study.first

    @property
    def interrupted(self) -> bool:
        """Whether the run was stopped before it had the games that were asked for."""
        return len(self) < self.requested

    @property
    def distinct_games(self) -> int:
        return int(self.games["fingerprint"].nunique())

    @property
    def notice(self) -> str | None:
        """Says so if the board breaks the rules for building one."""
        return validate(self.layout).notice

    def replay(self, game: int) -> GameRecord:
        """Game number `game` again, action by action."""
        last = int(checked_results(self).games["game"].max())
        number = whole_number("The game's number", game, 0, last)
        [(opening, line)] = lines_of(self, self.games[self.games["game"] == number])
        return GameRecord(opening, map(action_of, line.tolist()))

    def __len__(self) -> int:
        return len(self.games)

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


def as_frame(rows: NDArray[Any], endings: Sequence[str], start: int = 0) -> pd.DataFrame:
    """The kernel's rows as users see them. Its narrow integers would overflow in their sums."""
    columns: dict[str, Any] = {"game": np.arange(start, start + len(rows), dtype=np.int64)}
    columns |= {name: rows[name].astype(np.int64) for name in rows.dtype.names or ()}
    columns["winner"] = pd.arrays.IntegerArray(columns["winner"], columns["winner"] < 0)
    columns["ending"] = pd.Categorical.from_codes(columns["ending"], list(endings))
    return pd.DataFrame(columns, copy=False)
