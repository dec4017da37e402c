"""A game as its opening and its actions."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.game import CHANCE, Result, notation
from nukes_lab._core.policy import entry_for
from nukes_lab._core.snapshots import key_of
from nukes_lab._core.wording import counted, one_line

RESIGNATION = "resignation"


class GameRecord(Sequence[Any]):
    """A sequence of actions from `start`. positions[i] is the game before action i.

    `names` are the players' by seat, `comments[i]` is a remark on positions[i], and `resigned`
    holds the seats that gave up after the last action.
    """

    def __init__(
        self,
        start: Any,
        actions: Iterable[Any],
        _position: Mapping[str, Any] | None = None,
        _setup: Any = None,
        *,
        names: Iterable[str] = (),
        comments: Mapping[int, str] | None = None,
        resigned: Iterable[int] = (),
    ) -> None:
        """`_position` writes the start as plain data, for a game that cannot do that itself."""
        self.start, self._position, self._entry = start, _position, entry_for(start)
        self._setup = _setup
        self.actions = tuple(map(self._entry.parsed, actions))
        self.names = tuple(one_line(str(name)) for name in names)
        self.comments = {
            whole_number("A comment's place", place, 0, len(self)): text
            for place, given in sorted((comments or {}).items())
            if (text := "\n".join(filter(None, map(one_line, str(given).splitlines()))))
        }
        self.resigned = tuple(sorted({whole_number("A seat", seat, 0) for seat in resigned}))
        if self.resigned:
            if self.final.result:
                raise InputError("Nobody can resign, since the game is over.")
            if not set(self.resigned) <= set(self._entry.seats_left(self.final, _setup)):
                raise InputError("Only a seat that is still in the game can resign.")

    @functools.cached_property
    def positions(self) -> tuple[Any, ...]:
        games = [self.start]
        for action in self.actions:
            games.append(games[-1].play(self._entry.action(games[-1], action)))
        return tuple(games)

    @property
    def final(self) -> Any:
        return self.positions[-1]

    @property
    def result(self) -> Result | None:
        """How the game ended. A seat wins by resignation once all its rivals are gone."""
        if not self.resigned:
            return self.final.result
        left = set(self._entry.seats_left(self.final, self._setup)) - set(self.resigned)
        return Result(left.pop(), RESIGNATION) if len(left) == 1 else None

    def turns(self) -> list[tuple[Any, list[Any]]]:
        """Give each turn's seat and actions. Chance's actions go with the turn that they follow."""
        turns: list[tuple[Any, list[Any]]] = []
        for game, action in zip(self.positions, self.actions, strict=False):
            if not turns or begins_turn(game, turns[-1][0]):
                turns.append((game.to_move, []))
            turns[-1][1].append(action)
        return turns

    def __len__(self) -> int:
        return len(self.actions)

    def __getitem__(self, index: Any) -> Any:
        return self.actions[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GameRecord):
            return NotImplemented
        alike = list(map(notation, self)) == list(map(notation, other))
        alike = alike and self.resigned == other.resigned
        return alike and key_of(self.start) == key_of(other.start)

    def __str__(self) -> str:
        lines = [
            f"{number:3}. {seat if seat == CHANCE else f'seat {seat}'}: "
            + "; ".join(map(notation, actions))
            for number, (seat, actions) in enumerate(self.turns(), start=1)
        ]
        lines += [f"seat {seat} resigns" for seat in self.resigned]
        return "\n".join([*lines, one_line(str(self.result or "unfinished"))])

    def __repr__(self) -> str:
        return f"<GameRecord: {counted(len(self), 'action')}, {self.result or 'unfinished'}>"


def begins_turn(game: Any, last_mover: Any) -> bool:
    """Say whether the next action starts a turn, after a turn of `last_mover`."""
    if game.to_move == CHANCE:
        return False
    return not game.mid_turn if hasattr(game, "mid_turn") else game.to_move != last_mover


def with_actions(record: GameRecord, actions: Iterable[Any]) -> GameRecord:
    """Give a record of other actions from the same start, with what still holds of its notes."""
    actions = list(actions)
    pairs = enumerate(zip(record, actions, strict=False))
    shared = next((n for n, (a, b) in pairs if notation(a) != notation(b)), None)
    shared = min(len(record), len(actions)) if shared is None else shared
    return GameRecord(
        record.start,
        actions,
        record._position,
        record._setup,
        names=record.names,
        comments={place: text for place, text in record.comments.items() if place <= shared},
        resigned=record.resigned if shared == len(record) == len(actions) else (),
    )


def with_notes(record: GameRecord, **notes: Any) -> GameRecord:
    """Give the same game with other `names`, `comments` or seats that have `resigned`."""
    notes = {
        "names": record.names,
        "comments": record.comments,
        "resigned": record.resigned,
    } | notes
    return GameRecord(record.start, record, record._position, record._setup, **notes)


def names_at(record: GameRecord, step: int) -> tuple[str, ...]:
    """Give the players' names by seat after so many actions: the pie rule can swap them."""
    swaps = sum(map(record._entry.swaps_players, record[:step]))
    return record.names[::-1] if swaps % 2 else record.names


def setup_of(record: GameRecord) -> Any:
    """Give the set-up that a record of a user's game was made or opened with, or None."""
    return record._setup


def position_of(record: GameRecord) -> Mapping[str, Any] | None:
    """Write a record's start as plain data, if there is a way to."""
    if record._position is None and not record._entry.takes_any_game:
        return record.start.to_dict()
    return record._position
