"""An OpenSpiel game as a set-up."""

import functools
import importlib
from collections.abc import Mapping
from typing import Any

import pyspiel

from nukes_lab._core.batch import First
from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.game import CHANCE, action_named, draw
from nukes_lab._core.options import as_typed
from nukes_lab._core.policy import Player, Roster
from nukes_lab._core.streams import Stream
from nukes_lab._core.wording import one_line, quoted
from nukes_lab._games.openspiel.game import SecretSpielGame, SpielGame, UnseededGame, rollout
from nukes_lab._players.roster import MCTS, GeneralRoster
from nukes_lab._simulation.python_setup import PythonSetup

_TYPE = pyspiel.GameType
_SEEDS = ("rng_seed", "seed")
# How far into a game it is checked that the secrets can be drawn again.
_PROBED = 60


class _WithoutSearch(GeneralRoster):
    @property
    def plans(self) -> Mapping[str, str]:
        return {name: plan for name, plan in super().plans.items() if name != MCTS}

    def made(self, source: Any, options: Mapping[str, Any]) -> Player:
        if source == MCTS:
            raise InputError(
                "OpenSpiel cannot draw this game's secrets again, so mcts would see them: "
                "use random, or a function of your own."
            )
        return super().made(source, options)


class SpielSetup(PythonSetup):
    def __init__(self, game_string: str, name: str | None = None) -> None:
        self._game = _loaded(game_string)
        self.game_string, kind = str(self._game), self._game.get_type()
        self._name, self._seats = (
            name or self.game_string.removesuffix("()"),
            self._game.num_players(),
        )
        self.has_private_information = kind.information == _TYPE.Information.IMPERFECT_INFORMATION
        self.is_repeatable = kind.chance_mode != _TYPE.ChanceMode.SAMPLED_STOCHASTIC
        if kind.dynamics == _TYPE.Dynamics.MEAN_FIELD:
            raise InputError(f"{self.name} is a game of a crowd, which has no seats to compare.")
        if not self.is_repeatable and not any(key in self.options for key in _SEEDS):
            raise InputError(f"{self.name} rolls dice that take no seed, so it cannot be replayed.")

    @property
    def seats(self) -> int:
        return self._seats

    @property
    def name(self) -> str:
        return self._name

    def start(self, first: int | None) -> Any:
        """Start with OpenSpiel's own seats, or turn them so that seat `first` moves first."""
        return self._opening(0 if first is None else (first - self._starter) % self.seats)

    def trial_start(self, number: int) -> Any:
        return self._opening(0)

    def _opening(self, shift: int) -> Any:
        if not self.is_repeatable:
            return UnseededGame(self, shift)
        kind = SecretSpielGame if self._hides and self._can_search else SpielGame
        return kind(self, self._game.new_initial_state(), shift)

    def seeded(self, seed: int) -> Any:
        """Give the first state of a game that rolls its own dice."""
        seeds = {key: seed for key in _SEEDS if key in self.options}
        name = self._game.get_type().short_name
        return pyspiel.load_game(name, {**self.options, **seeds}).new_initial_state()

    def position(self, document: Mapping[str, Any]) -> Any:
        game = self._opening(whole_number("shift", document.get("shift", 0), 0, self.seats - 1))
        for action in document.get("history", ()):
            if action != pyspiel.INVALID_ACTION:
                game = game.play(action_named(game, action))
        return game

    @property
    def _starter(self) -> int:
        if len(self.trial.starters) != 1:
            raise InputError(f"Chance picks who starts {self.name}: leave `first` out.")
        return min(self.trial.starters)

    def checked_first(self, first: First) -> First:
        if first is not None:
            self.start(0)
        return first

    @property
    def usual_first(self) -> First:
        return None

    @property
    def _hides(self) -> bool:
        is_simultaneous = self._game.get_type().dynamics == _TYPE.Dynamics.SIMULTANEOUS
        return self.has_private_information or is_simultaneous

    @functools.cached_property
    def _can_search(self) -> bool:
        """Whether a search can be kept from the secrets, which OpenSpiel shows only by trying."""
        if not self.is_repeatable or not self.has_private_information:
            return self.is_repeatable
        game: Any = SecretSpielGame(self, self._game.new_initial_state(), 0)
        stream, decisions = Stream(0), 0
        try:
            while game.result is None and decisions < _PROBED:
                if game.to_move == CHANCE:
                    game = game.play(draw(game, stream)[0])
                    continue
                legal, decisions = game.legal_actions(), decisions + 1
                sample = game.sample(game.to_move, stream.generator)
                if sample.information(game.to_move) != game.information(game.to_move):
                    return False
                game = game.play(legal[int(stream.random() * len(legal))])
        except pyspiel.SpielError:
            return False
        return True

    @property
    def roster(self) -> Roster:
        return GeneralRoster(rollout) if self._can_search else _WithoutSearch()

    @property
    def options(self) -> Mapping[str, Any]:
        return self._game.get_parameters()

    @property
    def changed(self) -> Mapping[str, Any]:
        defaults = self._game.get_type().parameter_specification
        return {name: value for name, value in self.options.items() if defaults.get(name) != value}

    def with_rules(self, *rules: Any, edition: str | None = None) -> "SpielSetup":
        if edition is not None:
            raise InputError(f"{self.name} has no editions: leave `edition` out.")
        defaults, changes = self._game.get_type().parameter_specification, {}
        for options in filter(None, rules):
            if not isinstance(options, Mapping) or not defaults:
                raise InputError(f"{self.name} cannot take the options {quoted(options)}.")
            for key, value in options.items():
                name = one_of("option", key, defaults)
                changes[name] = as_typed(name, value, defaults[name])
        given = pyspiel.game_parameters_from_string(self.game_string) | changes
        return SpielSetup(pyspiel.game_parameters_to_string(given)) if changes else self

    def renamed(self, name: str) -> "SpielSetup":
        return SpielSetup(self.game_string, name)

    def to_document(self) -> dict[str, Any]:
        about = {"game_string": self.game_string, "behaviour": self.trial.behaviour}
        return {"game": "openspiel", "setup": about}

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in super().__getstate__().items() if key != "_game"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _game=_loaded(state["game_string"]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SpielSetup) and self.game_string == other.game_string

    def __hash__(self) -> int:
        return hash(self.game_string)

    def __repr__(self) -> str:
        return f"<OpenSpiel's {self.game_string}>"


def _loaded(game_string: str) -> Any:
    name = game_string.partition("(")[0].strip()
    if name not in pyspiel.registered_names():
        # Those that are written in Python register themselves on import.
        importlib.import_module("open_spiel.python.games")
    if name not in pyspiel.registered_names():
        close = one_of("OpenSpiel game", name, pyspiel.registered_names())
        game_string = game_string.replace(name, close, 1)
    try:
        return pyspiel.load_game(game_string)
    except (pyspiel.SpielError, IndexError, ValueError) as error:
        said = one_line(str(error))[:300].removesuffix(".")
        raise InputError(f"OpenSpiel cannot load {quoted(game_string)}: {said}.") from None
