"""OpenSpiel's records and secrets, in the viewer."""

import functools
from typing import Any

import pyspiel

from nukes_lab._core.record import GameRecord
from nukes_lab._core.streams import Stream
from nukes_lab._games.openspiel.setup import SpielSetup
from nukes_lab._widgets.hooks import WidgetHooks


class _SpielWidgets(WidgetHooks):
    setup: SpielSetup

    @classmethod
    def setup_for(cls, record: GameRecord) -> SpielSetup:
        return record.start.setup

    @functools.cached_property
    def _kind(self) -> Any:
        return pyspiel.load_game(self.setup.game_string).get_type()

    @property
    def has_chances(self) -> bool:
        return bool(self._kind.chance_mode == pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC)

    def has_secrets(self, record: GameRecord) -> bool:
        is_simultaneous = self._kind.dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS
        return self.setup.has_private_information or is_simultaneous

    def seen(self, game: Any, stream: Stream) -> tuple[str, str]:
        """Where the secrets cannot be drawn again, give OpenSpiel's words for what a seat knows."""
        if hasattr(game, "sample"):
            return super().seen(game, stream)
        if not self.setup.has_private_information:
            known = str(game)
        elif self._kind.provides_observation_string:
            known = game.state.observation_string(game.player)
        elif self._kind.provides_information_state_string:
            known = game.state.information_state_string(game.player)
        else:
            return "", "OpenSpiel cannot show this game without its secrets."
        return self.setup.picture(known), "This shows only what your seat knows."


HOOKS = _SpielWidgets
