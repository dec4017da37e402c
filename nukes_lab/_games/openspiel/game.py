"""An OpenSpiel state as an immutable game. A simultaneous move is hidden actions in sequence."""

import functools
from collections.abc import Hashable
from typing import Any

import numpy as np
import pyspiel

from nukes_lab._core.errors import whole_number
from nukes_lab._core.game import CHANCE, MOST_ACTIONS, Result, place_among
from nukes_lab._core.streams import Stream

BY_CHANCE, _ALL, OVER = (
    int(pyspiel.PlayerId.CHANCE),
    int(pyspiel.PlayerId.SIMULTANEOUS),
    int(pyspiel.PlayerId.TERMINAL),
)
SHARED_LEAD = "a shared lead"
_MOST_SEED = 2**31 - 1


class SpielAction(int):
    """OpenSpiel's number for an action. Its words are looked up only when they are asked for."""

    source: tuple[Any, int]

    def __str__(self) -> str:
        state, player = self.source
        return state.action_to_string(player, int(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return int, (int(self),)


def _named(numbers: list[int], source: tuple[Any, int]) -> list[SpielAction]:
    actions = list(map(SpielAction, numbers))
    for action in actions:
        action.source = source
    return actions


class SpielGame:
    """OpenSpiel's player p has the seat p + `shift`. `pending` are the moves made in secret."""

    __slots__ = ("pending", "player", "result", "setup", "shift", "state", "to_move")

    def __init__(self, setup: Any, state: Any, shift: int, pending: tuple[int, ...] = ()) -> None:
        player = state.current_player()
        while player == _ALL and not state.legal_actions(len(pending)):
            # It has no part in this round.
            state, pending = _joined(state, (*pending, pyspiel.INVALID_ACTION))
            player = state.current_player()
        self.setup, self.state, self.shift, self.pending = setup, state, shift, pending
        self.player = len(pending) if player == _ALL else player
        self.to_move = CHANCE if player == BY_CHANCE else (self.player + shift) % setup.seats
        self.result = result_at(state, shift) if player == OVER else None

    @property
    def seats(self) -> int:
        return self.setup.seats

    def player_at(self, seat: int) -> int:
        return (seat - self.shift) % self.seats

    def legal_actions(self) -> list[SpielAction]:
        if self.result is not None:
            return []
        return _named(self.state.legal_actions(self.player), (self.state, self.player))

    def chances(self) -> dict[SpielAction, float]:
        numbers, odds = zip(*self.state.chance_outcomes(), strict=True)
        return dict(zip(_named(list(numbers), (self.state, BY_CHANCE)), odds, strict=True))

    def play(self, action: int) -> "SpielGame":
        if self.state.is_simultaneous_node():
            state, pending = _joined(self.state, (*self.pending, int(action)))
            return type(self)(self.setup, state, self.shift, pending)
        return type(self)(self.setup, self.state.child(int(action)), self.shift)

    def to_dict(self) -> dict[str, Any]:
        about = {"game": "openspiel", "game_string": self.setup.game_string, "shift": self.shift}
        about |= {} if self.setup.dice_seed is None else {"seed": self.setup.dice_seed}
        return about | {"history": [*self.state.history(), *self.pending]}

    def __str__(self) -> str:
        return str(self.state)


class SecretSpielGame(SpielGame):
    __slots__ = ()

    def sample(self, seat: int, rng: np.random.Generator) -> "SecretSpielGame":
        state, player = self.state, self.player_at(seat)
        if self.setup.has_private_information and self.result is None:
            state = state.resample_from_infostate(player, rng.random)
        pending = list(self.pending)
        for other in range(len(pending)):
            if other != player and (legal := state.legal_actions(other)):
                pending[other] = legal[int(rng.random() * len(legal))]
        return SecretSpielGame(self.setup, state, self.shift, tuple(pending))

    def information(self, seat: int) -> Hashable:
        """Give a key for all that the mover knows."""
        if self.setup.has_private_information:
            return self.state.information_state_string(self.player)
        return tuple(self.state.history())


class UnseededGame:
    """The start of a game that keeps its dice to itself: chance's one action is to seed them."""

    to_move, result = CHANCE, None

    def __init__(self, setup: Any, shift: int) -> None:
        self.setup, self.seats, self._shift = setup, setup.seats, shift

    def legal_actions(self) -> list[int]:
        return []

    def roll(self, rng: np.random.Generator) -> int:
        return int(rng.integers(1, _MOST_SEED + 1))

    def play(self, action: int | str) -> SpielGame:
        seed = int(action) if str(action).strip().isdecimal() else action
        setup = self.setup.seeded(whole_number("The seed of the dice", seed, 1, _MOST_SEED))
        return SpielGame(setup, setup.spiel.new_initial_state(), self._shift)

    def __str__(self) -> str:
        return "The dice have yet to be seeded."

    def to_dict(self) -> dict[str, Any]:
        return {"game": "openspiel", "game_string": self.setup.game_string, "shift": self._shift}


def result_at(final: Any, shift: int) -> Result:
    """Give the win to the one seat with the highest return. A lone player needs one above 0."""
    returns = list(final.returns())
    best = max(returns)
    if (leaders := returns.count(best)) == 1 and (len(returns) > 1 or best > 0):
        return _result((returns.index(best) + shift) % len(returns))
    return _result(None, SHARED_LEAD if leaders < len(returns) else "")


_result = functools.cache(Result)


def _joined(state: Any, pending: tuple[int, ...]) -> tuple[Any, tuple[int, ...]]:
    """Carry out a simultaneous move once every player has chosen."""
    if len(pending) < state.num_players():
        return state, pending
    state = state.clone()
    state.apply_actions(list(pending))
    return state, ()


def rollout(game: SpielGame, stream: Stream, trail: list[Any]) -> int | None:
    result = played_out(game, stream)
    return None if result is None else result.winner


def played_out(game: SpielGame, stream: Stream) -> Result | None:
    """Play on at random in one copy of the state, which is several times faster than `play`."""
    state, pending, random = game.state.clone(), game.pending, stream.random
    for _ in range(MOST_ACTIONS):
        if (player := state.current_player()) >= 0:
            legal = state.legal_actions()
            state.apply_action(legal[int(random() * len(legal))])
        elif player == BY_CHANCE:
            state.apply_action(place_among(state.chance_outcomes(), stream)[0])
        elif player == _ALL:
            others = range(len(pending), game.seats)
            choices = [state.legal_actions(other) or [pyspiel.INVALID_ACTION] for other in others]
            state.apply_actions(
                [*pending, *(legal[int(random() * len(legal))] for legal in choices)]
            )
            pending = ()
        else:
            return result_at(state, game.shift)
    return None
