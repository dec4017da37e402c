"""An OpenSpiel game as a set-up."""

import copy
import functools
from collections.abc import Mapping, Sequence
from typing import Any

import pyspiel

from nukes_lab._core.batch import Batch, First
from nukes_lab._core.effort import Effort
from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.game import CHANCE, Result, action_named, draw
from nukes_lab._core.options import as_typed
from nukes_lab._core.policy import Player, Roster
from nukes_lab._core.streams import Stream
from nukes_lab._core.wording import quoted
from nukes_lab._games.openspiel.batch import SequentialBatch
from nukes_lab._games.openspiel.game import (
    SHARED_LEAD,
    SecretSpielGame,
    SpielGame,
    UnseededGame,
    played_out,
    rollout,
)
from nukes_lab._games.openspiel.loading import loaded, quietly, said
from nukes_lab._games.openspiel.probes import can_resample, decisions
from nukes_lab._players.roster import MCTS, GeneralRoster
from nukes_lab._simulation.python_setup import PythonSetup

_TYPE = pyspiel.GameType
_SEEDS = ("rng_seed", "seed")
_UNDECLARED_SECRETS = ("python_hangman",)
# Playing on in a copy of their states crashes Python.
_UNSAFE_TO_COPY = ("morpion_solitaire",)
# How many openings show whether chance picks the starter, and how many games whether seats ally.
_OPENINGS, _GAMES = 40, 12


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
    # Its code needs less trying than a user's, and some of its games take a second to score.
    trial_size = (12, 2_000, 0)
    # Set on the copy that one game has, if it rolls its own dice.
    dice_seed: int | None = None

    def __init__(self, game_string: str, name: str | None = None) -> None:
        self.spiel, self._has_issues = loaded(game_string)
        self.game_string, kind = str(self.spiel), self.spiel.get_type()
        self._name, self._seats = (
            name or self.game_string.removesuffix("()"),
            self.spiel.num_players(),
        )
        self.has_private_information = (
            kind.information == _TYPE.Information.IMPERFECT_INFORMATION
            or kind.short_name in _UNDECLARED_SECRETS
        )
        self.is_repeatable = kind.chance_mode != _TYPE.ChanceMode.SAMPLED_STOCHASTIC
        if kind.dynamics == _TYPE.Dynamics.MEAN_FIELD:
            raise InputError(f"{self.name} is a game of a crowd, which has no seats to compare.")
        if any(unsafe in self.game_string for unsafe in _UNSAFE_TO_COPY):
            raise InputError(f"OpenSpiel cannot copy a position of {self.name} without crashing.")
        if not self.is_repeatable and not any(key in self.options for key in _SEEDS):
            raise InputError(f"{self.name} rolls dice that take no seed, so it cannot be replayed.")
        self._is_simultaneous = kind.dynamics == _TYPE.Dynamics.SIMULTANEOUS
        try:
            with quietly():
                for game in decisions(self._plain_opening(), Stream(0)):
                    game.play(game.legal_actions()[0])
                    break
        except Exception as error:
            raise InputError(
                f"OpenSpiel cannot list and play the actions of {self.name}: {said(error)}."
            ) from None

    @property
    def seats(self) -> int:
        return self._seats

    @property
    def name(self) -> str:
        return self._name

    def start(self, first: int | None) -> Any:
        """Start with OpenSpiel's own seats, or turn them so that seat `first` moves first."""
        return self._opening(self.shift(first))

    def shift(self, first: int | None) -> int:
        """Give the seat of OpenSpiel's player 0."""
        return 0 if first is None else (first - self._starter) % self.seats

    def trial_start(self, number: int) -> Any:
        return self._opening(0)

    def _opening(self, shift: int) -> Any:
        if (self.has_private_information or self._is_simultaneous) and self._can_search:
            return SecretSpielGame(self, self.spiel.new_initial_state(), shift)
        return self._plain_opening(shift)

    def _plain_opening(self, shift: int = 0) -> Any:
        if self.is_repeatable:
            return SpielGame(self, self.spiel.new_initial_state(), shift)
        return UnseededGame(self, shift)

    def seeded(self, seed: int) -> "SpielSetup":
        """Give a copy for one game that rolls its own dice."""
        seeds = {key: seed for key in _SEEDS if key in self.options}
        name, seeded = self.spiel.get_type().short_name, copy.copy(self)
        seeded.spiel, seeded.dice_seed = pyspiel.load_game(name, {**self.options, **seeds}), seed
        return seeded

    def position(self, document: Mapping[str, Any]) -> Any:
        game = self._opening(whole_number("shift", document.get("shift", 0), 0, self.seats - 1))
        if not isinstance(history := document.get("history", []), list):
            raise InputError(f"A history is a list of OpenSpiel's numbers, not {quoted(history)}.")
        if not self.is_repeatable and (history or "seed" in document):
            game = game.play(document.get("seed"))
        for action in history:
            if action != pyspiel.INVALID_ACTION:
                game = game.play(action_named(game, whole_number("An action", action, 0)))
        return game

    @functools.cached_property
    def _starter(self) -> int:
        openings = (decisions(self._plain_opening(), Stream(0, n)) for n in range(_OPENINGS))
        starters = {game.to_move for walk in openings if (game := next(walk, None))}
        if len(starters) != 1:
            raise InputError(f"Chance picks who starts {self.name}: leave `first` out.")
        return min(starters)

    def checked_first(self, first: First) -> First:
        if first is not None:
            self.start(0)
        return first

    @property
    def usual_first(self) -> First:
        return None

    @functools.cached_property
    def _can_search(self) -> bool:
        """Whether a search can be kept from the secrets, which OpenSpiel shows only by trying."""
        if not self.is_repeatable or not self.has_private_information:
            return self.is_repeatable
        return can_resample(self)

    @functools.cached_property
    def _results(self) -> list[Result]:
        """The results of a few random games."""
        results = []
        for number in range(_GAMES):
            game, stream = self._plain_opening(), Stream(0, number)
            if game.to_move == CHANCE:
                game = game.play(draw(game, stream)[0])
            results.append(played_out(game, stream))
        return list(filter(None, results))

    @property
    def _wins_are_shared(self) -> bool:
        is_cooperative = self.seats > 1 and self.spiel.get_type().utility == _TYPE.Utility.IDENTICAL
        return is_cooperative or (
            self.seats > 2 and any(result.by == SHARED_LEAD for result in self._results)
        )

    @property
    def notice(self) -> str | None:
        notices = [super().notice]
        if self._has_issues:
            notices.append(f"OpenSpiel warns that its {self.name} has known issues.")
        if self._wins_are_shared:
            notices.append(
                f"Seats can win {self.name} together, and such games count as draws here, "
                "so these figures do not compare the sides."
            )
        return " ".join(filter(None, notices)) or None

    def levels(self, effort: Effort) -> Sequence[Player]:
        if self._wins_are_shared and all(result.winner is None for result in self._results):
            raise InputError(f"No seat wins {self.name} alone, so it has no balance of seats.")
        return super().levels(effort)

    def batch(self, players: Sequence[Player], seed: int, first: First) -> Batch:
        if self._is_simultaneous or not self.is_repeatable:
            return super().batch(players, seed, first)
        return SequentialBatch(self, players, seed, first)

    @property
    def roster(self) -> Roster:
        return GeneralRoster(rollout) if self._can_search else _WithoutSearch()

    @property
    def options(self) -> Mapping[str, Any]:
        return self.spiel.get_parameters()

    @property
    def changed(self) -> Mapping[str, Any]:
        defaults = self.spiel.get_type().parameter_specification
        return {name: value for name, value in self.options.items() if defaults.get(name) != value}

    def with_rules(self, *rules: Any, edition: str | None = None) -> "SpielSetup":
        if edition is not None:
            raise InputError(f"{self.name} has no editions: leave `edition` out.")
        defaults, changes = self.spiel.get_type().parameter_specification, {}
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

    def __copy__(self) -> "SpielSetup":
        copied = object.__new__(SpielSetup)
        vars(copied).update(vars(self))
        return copied

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in super().__getstate__().items() if key != "spiel"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, spiel=loaded(state["game_string"])[0])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SpielSetup) and self.game_string == other.game_string

    def __hash__(self) -> int:
        return hash(self.game_string)

    def __repr__(self) -> str:
        return f"<OpenSpiel's {self.game_string}>"
