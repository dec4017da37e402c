"""OpenSpiel's own action numbers, observations and returns, for an environment."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.errors import InputError
from nukes_lab._core.streams import Stream
from nukes_lab._environment.sampled import SampledHooks
from nukes_lab._games.openspiel.setup import SpielSetup


class _SpielEnvironment(SampledHooks):
    """A game with no tensor is observed by the characters of its text."""

    setup: SpielSetup

    @property
    def action_names(self) -> Sequence[str]:
        return [f"OpenSpiel's {n}" for n in range(self.setup.spiel.num_distinct_actions())]

    def numbered(self, game: Any) -> Mapping[int, Any]:
        return {int(action): action for action in game.legal_actions()}

    @functools.cached_property
    def _view(self) -> str:
        """Name the state's method that shows most. What a seat remembers matters with secrets."""
        kind, views = self.setup.spiel.get_type(), ["observation", "information_state"]
        has_secrets = self.setup.has_private_information
        for form in ("tensor", "string"):
            for view in views[::-1] if has_secrets else views:
                if getattr(kind, f"provides_{view}_{form}"):
                    return f"{view}_{form}"
        if has_secrets:
            raise InputError(f"OpenSpiel does not say what a seat of {self.setup.name} can see.")
        return ""

    @property
    def observation_names(self) -> Sequence[str]:
        if not self._view.endswith("tensor"):
            return super().observation_names
        size = getattr(self.setup.spiel, f"{self._view}_size")()
        players = (f"player {player} looks" for player in range(self.setup.seats))
        return [*(f"{self._view}[{place}]" for place in range(size)), *players, "it moves"]

    def observation(self, game: Any, seat: int, stream: Stream) -> NDArray[np.float32]:
        if not self._view.endswith("tensor"):
            return super().observation(game, seat, stream)
        player = game.player_at(seat)
        who = [other == player for other in range(game.seats)]
        tensor = getattr(game.state, self._view)(player)
        return np.array([*tensor, *who, game.player == player], np.float32)

    def samples(self, game: Any, seat: int, stream: Stream, number: int) -> list[Any]:
        """Give the true game, since `held` reads only the seat's own view of it."""
        return [game]

    def held(self, game: Any, seat: int) -> dict[str, float]:
        state, player = game.state, game.player_at(seat)
        text = getattr(state, self._view)(player) if self._view else state.history_str()
        characters = {f"text[{place}]": float(ord(c)) for place, c in enumerate(text)}
        return characters | {"player": player, "it moves": float(game.player == player)}

    def rewards(self, game: Any) -> Sequence[float]:
        returns = game.state.returns()
        return [float(returns[game.player_at(seat)]) for seat in range(game.seats)]


HOOKS = _SpielEnvironment
