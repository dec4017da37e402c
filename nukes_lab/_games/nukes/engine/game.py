"""One position, and the way to the next."""

import functools
from collections.abc import Mapping
from typing import Any

import numpy as np

from nukes_lab._core.entry import entry_in
from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.game import Result
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.board.hexes import Region, coordinates
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.drawn import Drawn
from nukes_lab._games.nukes.editions import module_of
from nukes_lab._games.nukes.engine.action import Action, action_of, code_of
from nukes_lab._games.nukes.engine.edition import edition_named
from nukes_lab._games.nukes.engine.opening import opening_of
from nukes_lab._games.nukes.engine.position import pack, unpack
from nukes_lab._games.nukes.engine.rules import Rules, RulesLike
from nukes_lab._games.nukes.engine.setting import in_edition, rules_for
from nukes_lab._games.nukes.engine.state import homes_in, legal_codes, units_in
from nukes_lab._games.nukes.kernel import entry
from nukes_lab._games.nukes.kernel.options import MOST_ACTIONS
from nukes_lab._games.nukes.kernel.tokens import NOBODY, PLAYING, State, States


class Game(Drawn):
    """An immutable position. Start with `Game.new` or `Game.from_dict`, and go on with `play`."""

    def __init__(self, _states: States, _rules: Rules) -> None:
        self._states, self._rules = _states, _rules
        self._edition = edition_named(_rules.edition)

    @classmethod
    def new(
        cls, layout: Layout, rules: RulesLike = None, *, first: int = 0, edition: str | None = None
    ) -> "Game":
        """The opening position on a layout, with seat `first` to move."""
        layout = in_edition(layout, edition, rules)
        return cls.from_dict(opening_of(layout, rules_for(layout, rules), first))

    @classmethod
    def from_dict(cls, position: Mapping[str, Any], *, edition: str | None = None) -> Any:
        """Read a position of the game that its "game" key names, or without one, of Nukes."""
        if isinstance(position, Mapping) and "game" in position:
            return entry_in(position).position(position, None)
        return cls(*pack(position, edition))

    def to_dict(self) -> dict[str, Any]:
        """The position as plain JSON data, which `from_dict` reads back."""
        return unpack(self._state, self._rules)

    def legal_actions(self) -> list[Action]:
        return [action_of(code) for code in self._legal_codes]

    def play(self, action: str) -> "Game":
        """The game after an action. An illegal one raises a ValueError that says why."""
        action = action if isinstance(action, Action) else Action(action)
        if code_of(action) not in self._legal_codes:
            raise InputError(f"'{action}' is illegal: {self._why_illegal(action)}.")
        states = states_of(self)
        entry.play_action(states, code_of(action))
        return Game(states, self._rules)

    def _why_illegal(self, action: Action) -> str:
        if self.result:
            return "the game is over"
        for region in (action.origin, action.target):
            if region and region not in self.tiles:
                return f"{coordinates(region)} is not on the board"
        return module_of(self.edition, "refusals").why_illegal(self, action)

    @property
    def edition(self) -> str:
        return self._edition.name

    @property
    def to_move(self) -> int:
        """The seat that must act, which in another's turn is one that is asked for its consent."""
        return int(self._state.to_move)

    @property
    def result(self) -> Result | None:
        """None while the game goes on."""
        winner, ending = int(self._state.winner), self._state.ending
        if ending == PLAYING:
            return None
        return Result(None if winner == NOBODY else winner, self._edition.endings[ending])

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def seats(self) -> int:
        return int(self._state.seats)

    @property
    def tiles(self) -> dict[Region, str]:
        return self._edition.tiles(self._state)

    @property
    def homes(self) -> tuple[Region | None, ...]:
        return homes_in(self._state)

    @property
    def units(self) -> dict[Region, tuple[int, int]]:
        """The seat and the number of tokens in each region that holds any."""
        return units_in(self._state)

    @property
    def isotopes(self) -> tuple[int, ...]:
        """By seat. In the classic edition they are the nukes in hand."""
        return tuple(self._state.isotopes[: self.seats].tolist())

    @property
    def hostages(self) -> tuple[tuple[int, ...], ...]:
        """hostages[a][b] is how many of b's tokens a holds."""
        return tuple(map(tuple, self._state.hostages[: self.seats, : self.seats].tolist()))

    @property
    def mid_turn(self) -> bool:
        """Whether the turn has begun."""
        return self._edition.mid_turn(self._state)

    @functools.cached_property
    def _state(self) -> State:
        return self._states[0]

    @functools.cached_property
    def _legal_codes(self) -> list[int]:
        return legal_codes(self._states)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self._state.count.tobytes(), self.hostages, self.to_move))

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        return f"<Game: {self.result or f'seat {self.to_move} to move'}>"


def states_of(*games: Game) -> States:
    """Copy the games' records, for a kernel to work on."""
    copies = bytearray().join(game._states.tobytes() for game in games)
    return np.frombuffer(copies, games[0]._edition.state).view(np.recarray)


def state_of(game: Game) -> State:
    """Return the game's own record, which is for reading only."""
    return game._state


def game_of(states: States, rules: Rules) -> Game:
    """Make a game from a copy of the first of these records."""
    copy = np.frombuffer(bytearray(states[:1].tobytes()), edition_named(rules.edition).state)
    return Game(copy.view(np.recarray), rules)


def longest_game(game: Game) -> int:
    """Return a bound on the number of actions that are left."""
    return game._edition.longest_game(game._state)


def checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise InputError(f"This is for games of Nukes only, unlike {quoted(game)}: see Game.new.")
    return game


def perft(game: Game, depth: int) -> int:
    """The number of sequences of exactly `depth` actions that can follow."""
    checked_game(game)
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
    checked_game(game)
    depth = whole_number("The depth", depth, 1, 1000)
    return {action: perft(game.play(action), depth - 1) for action in game.legal_actions()}
