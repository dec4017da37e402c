"""The games of a run, and any of them again."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from nukes_lab._core.batch import First, Line
from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.policy import Policy
from nukes_lab._core.record import GameRecord
from nukes_lab._core.setup import Setup
from nukes_lab._core.wording import counted, quoted
from nukes_lab._simulation.distinct import count_distinct
from nukes_lab._simulation.stores import InMemory, Store
from nukes_lab._simulation.study import Study
from nukes_lab._simulation.turn_table import MOST_TURNS, turn_table

TALLIED = ["net_index", "first", "winner", "ending", "turns", "taken"]


class Results:
    """What `simulate` returns. `games` is a DataFrame with a row a game."""

    def __init__(
        self,
        _study: Study,
        _store: Store,
        _requested: int,
        _behaviour: int | None = None,
        _stopped: bool = False,
    ) -> None:
        self._study, self._store, self.requested = _study, _store, _requested
        self._behaviour, self._stopped = _behaviour or _study.setup.behaviour_version, _stopped

    @functools.cached_property
    def games(self) -> pd.DataFrame:
        """Stored games are loaded whole for this, and for nothing else."""
        store = self._store
        return store.frame if isinstance(store, InMemory) else self._head(len(self))

    @functools.cached_property
    def turns(self) -> pd.DataFrame:
        """A row a turn: game, turn, seat, its number of actions, and the game's own measures.

        The games are played through for this when it is first asked for, up to 2,000,000 turns.
        """
        turns = int((self._tally["turns"] * self._tally["games"]).sum()) if len(self) else 0
        if turns > MOST_TURNS:
            raise InputError(
                f"These games have {turns:,} turns, and the table holds {MOST_TURNS:,}: simulate "
                f"about {MOST_TURNS * len(self) // turns:,} with the same seed, for the first."
            )
        records = (
            (game, self._study.batch.record(game, line))
            for rows in self._chunks()
            for game, (_, line) in zip(rows["game"].tolist(), lines_of(self, rows), strict=True)
        )
        return turn_table(self._study.setup, records, len(self))

    @property
    def setup(self) -> Setup:
        """All that defined the games before play, the rules included."""
        return self._study.setup.given

    @property
    def layout(self) -> Any:
        """The board, or in a game without one, the set-up."""
        return self._study.setup.layout

    @property
    def rules(self) -> Any:
        return self._study.setup.rules

    @property
    def policies(self) -> tuple[Policy, ...]:
        return self._study.players

    @property
    def players(self) -> str:
        """The policies' names by seat, such as "greedy vs rush"."""
        return self._study.names

    @property
    def seed(self) -> int:
        return self._study.seed

    @property
    def first(self) -> First:
        """The seat that moved first, "rotate", or None where the game decides."""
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
        """Says so if the set-up breaks the rules for building one, or the games skip its start."""
        setup = self._study.setup
        begun = f"These games began from one position, so they judge it and not the {setup.noun}."
        return " ".join(filter(None, [setup.notice, begun * bool(self._study.starts)])) or None

    def replay(self, game: int) -> GameRecord:
        """Give game number `game` again, action by action."""
        number = whole_number("The game's number", game, 0, checked_results(self).requested - 1)
        row = next(self._store.frames(range(number, number + 1)), None)
        if row is None:
            raise InputError(f"Game {number:,} has not been played: the run was stopped before it.")
        [(_, line)] = lines_of(self, row)
        return self._study.batch.record(number, line)

    def __len__(self) -> int:
        return self._store.count(self.requested)

    def _chunks(self) -> Iterator[pd.DataFrame]:
        return self._store.frames(range(self.requested))

    def _head(self, games: int) -> pd.DataFrame:
        held = [self._study.no_games()]
        for chunk in self._chunks():
            held.append(chunk.head(games - sum(map(len, held))))
            if sum(map(len, held)) == games:
                break
        return pd.concat(held, ignore_index=True)

    @functools.cached_property
    def _tally(self) -> pd.DataFrame:
        tally = None
        for games in self._chunks():
            keys = {
                "net_index": self._study.batch.net_index(games["game"]),
                "first": games["first"].fillna(0).astype(int),
                "winner": games["winner"].fillna(-1).astype(int),
                "taken": games["taken"].astype(int) if self._study.setup.has_pie else 0,
            }
            table = games[["ending", "turns"]].assign(**keys)
            counts = table.groupby(TALLIED, observed=True).size()
            if tally is not None:
                counts = pd.concat([tally, counts]).groupby(level=TALLIED, observed=True).sum()
            tally = counts
        assert tally is not None
        return tally.reset_index(name="games")

    def __repr__(self) -> str:
        stopped = f" of {self.requested:,} (interrupted)" if self.interrupted else ""
        board = f" on {name!r}" if (name := self._study.setup.name) else ""
        text = f"<Results: {counted(len(self), 'game')}{stopped}, {self.players}{board}>"
        return f"{text}\n{self.notice}" if self.notice else text


def checked_results(results: object) -> Results:
    if not isinstance(results, Results):
        raise InputError(f"{quoted(results)} is not the result of games: call simulate first.")
    if not len(results):
        raise InputError("The run was stopped before its first game, so it shows nothing.")
    return results


def study_of(results: Results) -> Study:
    return results._study


def tally_of(results: Results) -> pd.DataFrame:
    """Count the `games` by net_index, first, winner (-1 for none), ending, turns and taken."""
    return results._tally


def counts_by(results: Results, column: str) -> pd.Series:
    return results._tally.groupby(column, observed=False)["games"].sum()


def variety_of(results: Results) -> float:
    """Give the share of the games that count as evidence."""
    discounted = results._study.setup.discounts_repeats
    return results.distinct_games / len(results) if discounted else 1.0


def first_games(results: Results, games: int) -> pd.DataFrame:
    """Give the rows of a run's first games, which are as fair a sample as any."""
    return results._head(results._store.sample_size(games))


def lines_of(results: Results, games: pd.DataFrame) -> Iterator[tuple[Any, Line]]:
    """Give the opening and the line of each of these rows, as it was kept or played again."""
    if results._behaviour != results._study.setup.behaviour_version:
        raise InputError(
            "These games were played by a release whose rules behaved otherwise, so they cannot "
            "be played again: simulate them anew."
        )
    numbers, batch = games["game"].tolist(), results._study.batch
    kept = results._store.lines(range(min(numbers), max(numbers) + 1)) if numbers else {}
    for game, fingerprint in zip(numbers, games["fingerprint"].tolist(), strict=True):
        line = kept[game] if game in kept else played_again(results._study, game, fingerprint)
        yield batch.opening(game), line


def played_again(study: Study, game: int, fingerprint: int) -> Line:
    row, line = study.batch.play_one(game)
    names: Sequence[str] = study.batch.row.names or ()
    if row[names.index("fingerprint")] != fingerprint:
        raise InputError(
            f"Game {game} went differently when played again: a policy must depend on "
            "nothing but the position and the generator that it is given."
        )
    return line
