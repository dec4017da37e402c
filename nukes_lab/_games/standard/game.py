"""One position, and the way to the next."""

import functools
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from nukes_lab._board.hexes import Region
from nukes_lab._board.layout import Layout
from nukes_lab._board.validation import checked_layout
from nukes_lab._drawn import Drawn
from nukes_lab._errors import InputError, whole_number
from nukes_lab._games.standard import position as notation
from nukes_lab._games.standard.action import Action, action_of, code_of
from nukes_lab._games.standard.kernel import entry
from nukes_lab._games.standard.kernel.entry import States
from nukes_lab._games.standard.kernel.legal import MOST_ACTIONS
from nukes_lab._games.standard.kernel.state import ENDINGS, NOBODY, PLAYING, STATE, State
from nukes_lab._games.standard.refusals import why_illegal
from nukes_lab._games.standard.rules import Rules, rules_for


@dataclass(frozen=True)
class Result:
    """How a game ended. `winner` is a seat, or None for a draw."""

    winner: int | None
    by: str

    def __str__(self) -> str:
        return f"{'drawn' if self.winner is None else f'seat {self.winner} wins'} by {self.by}"


class _Room(threading.local):
    def __init__(self) -> None:
        self.actions = np.empty(MOST_ACTIONS, dtype=np.int32)


_room = _Room()


class Game(Drawn):
    """An immutable position. Start with `Game.new` or `Game.from_dict`, and go on with `play`."""

    def __init__(self, _states: States, _rules: Rules) -> None:
        self._states, self._rules = _states, _rules

    @classmethod
    def new(
        cls, layout: Layout, rules: Rules | Mapping[str, Any] | None = None, *, first: int = 0
    ) -> "Game":
        """The opening position on a layout, with seat `first` to move."""
        return cls.from_dict(
            notation.opening(checked_layout(layout), rules_for(layout, rules), first)
        )

    @classmethod
    def from_dict(cls, position: Mapping[str, Any]) -> "Game":
        return cls(*notation.pack(position))

    def to_dict(self) -> dict[str, Any]:
        """The position as plain JSON data, which `from_dict` reads back."""
        return notation.unpack(self._state, self._rules)

    def legal_actions(self) -> list[Action]:
        return [action_of(code) for code in self._legal_codes]

    def play(self, action: str) -> "Game":
        """The game after an action. An illegal one raises a ValueError that says why."""
        action = action if isinstance(action, Action) else Action(action)
        if code_of(action) not in self._legal_codes:
            raise InputError(f"'{action}' is illegal: {why_illegal(self._states, action)}.")
        states = states_of(self)
        entry.play_action(states, code_of(action))
        return Game(states, self._rules)

    @property
    def to_move(self) -> int:
        return int(self._state.to_move)

    @property
    def result(self) -> Result | None:
        """None while the game goes on."""
        winner, ending = int(self._state.winner), self._state.ending
        if ending == PLAYING:
            return None
        return Result(None if winner == NOBODY else winner, ENDINGS[ending])

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def seats(self) -> int:
        return int(self._state.seats)

    @property
    def tiles(self) -> dict[Region, str]:
        return notation.tiles_in(self._state)

    @property
    def homes(self) -> tuple[Region | None, ...]:
        return notation.homes_in(self._state)

    @property
    def units(self) -> dict[Region, tuple[int, int]]:
        """The seat and the number of tokens in each region that holds any."""
        return notation.units_in(self._state)

    @property
    def isotopes(self) -> tuple[int, ...]:
        return tuple(self._state.isotopes[: self.seats].tolist())

    @property
    def hostages(self) -> tuple[tuple[int, ...], ...]:
        """hostages[a][b] is how many of b's tokens a holds."""
        return tuple(map(tuple, self._state.hostages[: self.seats, : self.seats].tolist()))

    @property
    def mid_turn(self) -> bool:
        """Whether the seat to move has begun its turn."""
        return bool(self._state.returns)

    @functools.cached_property
    def _state(self) -> State:
        return self._states[0]

    @functools.cached_property
    def _legal_codes(self) -> list[int]:
        return _room.actions[: entry.list_actions(self._states, _room.actions)].tolist()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self._state.count.tobytes(), self.hostages, self.to_move))

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        return f"<Game: {self.result or f'seat {self.to_move} to move'}>"


def states_of(*games: Game) -> States:
    """Copies of the games' records, for a kernel to work on."""
    return np.frombuffer(bytearray().join(game._states.tobytes() for game in games), STATE).view(
        np.recarray
    )


def perft(game: Game, depth: int) -> int:
    """The number of sequences of exactly `depth` actions that can follow."""
    depth = whole_number("The depth", depth, 0, 1000)
    if depth == 0:
        return 1
    # Python takes the top of a deep tree, so that an interrupt gets through.
    if depth > 6:
        return sum(perft_by_action(game, depth).values())
    room = np.empty(depth * MOST_ACTIONS, dtype=np.int32)
    return entry.count_sequences(states_of(*[game] * depth), room, np.empty(depth, np.int64), depth)


def perft_by_action(game: Game, depth: int) -> dict[Action, int]:
    """`perft`, split by the first action."""
    depth = whole_number("The depth", depth, 1)
    return {action: perft(game.play(action), depth - 1) for action in game.legal_actions()}


def longest_game(game: Game) -> int:
    """A bound on the actions left. A capture costs a token for good, which bounds the returns."""
    hostages = sum(map(sum, game.hostages))
    tokens = hostages + sum(count for _, count in game.units.values())
    # A return brings at most a move and an end; a token is given up at most once.
    return 3 * (hostages + tokens) + tokens + 4
