"""OpenSpiel's own action numbers, observations and returns, for an environment."""

import functools
import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.errors import InputError
from nukes_lab._core.streams import Stream
from nukes_lab._environment.columns import Columns
from nukes_lab._environment.sampled import SampledHooks
from nukes_lab._games.openspiel.probes import decisions
from nukes_lab._games.openspiel.setup import SpielSetup

_PROBED = 20


class _SpielEnvironment(SampledHooks):
    """A game with no tensor is observed by the characters of its text."""

    setup: SpielSetup
    sample_size = (50, 2_000)

    @functools.cached_property
    def _keeps_its_range(self) -> bool:
        """Whether its actions stay below the number that it declares."""
        games = itertools.islice(decisions(self.setup.start(None), Stream(0)), _PROBED)
        limit = self.setup.spiel.num_distinct_actions()
        return all(max(game.legal_actions()) < limit for game in games)

    @property
    def action_names(self) -> Sequence[str]:
        if not self._keeps_its_range:
            return super().action_names
        return [f"OpenSpiel's {n}" for n in range(self.setup.spiel.num_distinct_actions())]

    def numbered(self, game: Any) -> Mapping[int, Any]:
        if not self._keeps_its_range:
            return super().numbered(game)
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

    def _seen(self, game: Any, player: int) -> Any:
        return getattr(game.state, self._view)(player) if self._view else game.state.history_str()

    @functools.cached_property
    def _characters(self) -> Columns:
        longest = max(len(self._seen(game, max(game.player, 0))) for game in self.positions)
        return Columns(f"text[{place}]" for place in range(2 * longest))

    @property
    def observation_names(self) -> Sequence[str]:
        players = [f"player {player} looks" for player in range(self.setup.seats)]
        if not self._view.endswith("tensor"):
            return [*self._characters.names, *players, "it moves"]
        size = getattr(self.setup.spiel, f"{self._view}_size")()
        return [*(f"{self._view}[{place}]" for place in range(size)), *players, "it moves"]

    def observation(self, game: Any, seat: int, stream: Stream) -> NDArray[np.float32]:
        seen = self._seen(game, player := game.player_at(seat))
        if isinstance(seen, str):
            seen = self._characters.array({f"text[{n}]": ord(c) for n, c in enumerate(seen)})
        who = [other == player for other in range(game.seats)]
        return np.array([*seen, *who, game.player == player], np.float32)

    def rewards(self, game: Any) -> Sequence[float]:
        returns = game.state.returns()
        return [float(returns[game.player_at(seat)]) for seat in range(game.seats)]


HOOKS = _SpielEnvironment
