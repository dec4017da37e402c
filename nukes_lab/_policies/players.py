"""Policies: the shipped ones, and the user's own from weights or from a function."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.chance import signed
from nukes_lab._errors import InputError, checked_seed, one_of
from nukes_lab._games.standard.action import Action, action_of
from nukes_lab._games.standard.game import Game, states_of
from nukes_lab._games.standard.kernel.score import FEATURES, MOST_WEIGHT
from nukes_lab._games.standard.scripts import PLANS, SCRIPTS
from nukes_lab._policies.kernel.playout import choose_action
from nukes_lab._policies.kernel.scripted import IN_PYTHON, PLAYER, RANDOM, SCRIPTED
from nukes_lab._wording import quoted

DEFAULT_NOISE = 0.5


@dataclass(frozen=True, repr=False)
class Policy:
    """A way of playing. Get one from `policy`."""

    name: str

    def choose(self, game: Game, *, seed: int) -> Action:
        """The action that it plays here. The same position and seed give the same action."""
        if game.result is not None:
            raise InputError("The game is over, so there is no action to choose.")
        return self._choose(game, checked_seed(seed))

    def _choose(self, game: Game, seed: int) -> Action:
        return action_of(choose_action(states_of(game), records_of([self]), signed(seed)))

    def _fill(self, record: Any) -> None:
        raise NotImplementedError

    def _describe(self) -> dict[str, Any]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<Policy {self.name!r}>"


PolicyLike: TypeAlias = Policy | str | Mapping[str, float] | Callable[..., str]


@dataclass(frozen=True, repr=False)
class RandomPolicy(Policy):
    def _fill(self, record: Any) -> None:
        record.kind = RANDOM

    def _describe(self) -> dict[str, Any]:
        return {"kind": "random"}


@dataclass(frozen=True, repr=False)
class WeightedPolicy(Policy):
    _weights: tuple[float, ...]
    noise: float

    @property
    def weights(self) -> dict[str, float]:
        return dict(zip(FEATURES, self._weights, strict=True))

    def _fill(self, record: Any) -> None:
        record.kind, record.weights, record.noise = SCRIPTED, self._weights, self.noise

    def _describe(self) -> dict[str, Any]:
        return {"kind": "weights", "weights": self.weights, "noise": self.noise}


@dataclass(frozen=True, repr=False)
class FunctionPolicy(Policy):
    # None once it has been stored and opened again: a function is not kept with its results.
    _function: Callable[[Game, np.random.Generator], str] | None = field(default=None)

    def _choose(self, game: Game, seed: int) -> Action:
        return ask(self, game, np.random.default_rng(seed))

    def _fill(self, record: Any) -> None:
        record.kind = IN_PYTHON

    def _describe(self) -> dict[str, Any]:
        return {"kind": "function"}


def policies() -> dict[str, str]:
    """The shipped policies by name, each with its plan."""
    return dict(PLANS)


def policy(
    source: PolicyLike,
    *,
    name: str | None = None,
    weights: Mapping[str, float] | None = None,
    noise: float | None = None,
) -> Policy:
    """A player from a shipped name, a mapping of weights, or a function.

    A function takes the game, and optionally a seeded numpy generator, and returns an action.
    `weights` and `noise` adjust a script; noise is the most that chance adds to a score.
    """
    player = _from_source(source)
    if weights is not None or noise is not None:
        if not isinstance(player, WeightedPolicy):
            raise InputError(f"The policy {quoted(player.name)} has no weights or noise to set.")
        noise = player.noise if noise is None else noise
        player = _weighted(f"{player.name} (adjusted)", player.weights, noise, weights or {})
    return player if name is None else replace(player, name=str(name))


def _from_source(source: object) -> Policy:
    if isinstance(source, Policy):
        return source
    if isinstance(source, Mapping):
        return _weighted("own weights", {}, DEFAULT_NOISE, source)
    if callable(source):
        return FunctionPolicy(getattr(source, "__name__", "own function"), _with_rng(source))
    name = one_of("policy", source, PLANS)
    return (
        _weighted(name, SCRIPTS[name], DEFAULT_NOISE, {}) if name in SCRIPTS else RandomPolicy(name)
    )


def _weighted(
    name: str, base: Mapping[str, float], noise: float, changes: Mapping[str, float]
) -> Policy:
    weights = {**base, **{one_of("weight", key, FEATURES): changes[key] for key in changes}}
    values = tuple(_amount(f"The weight of {f}", weights.get(f, 0), -MOST_WEIGHT) for f in FEATURES)
    return WeightedPolicy(name, values, _amount("The noise", noise, 0))


def _amount(what: str, value: object, least: float) -> float:
    if not isinstance(value, Real) or not least <= float(value) <= MOST_WEIGHT:
        span = f"from {least:,.0f} to {MOST_WEIGHT:,.0f}"
        raise InputError(f"{what} must be a number {span}, not {quoted(value)}.")
    return float(value)


def _with_rng(function: Callable[..., str]) -> Callable[[Game, np.random.Generator], str]:
    try:
        inspect.signature(function).bind("game", "rng")
    except TypeError:
        return lambda game, rng: function(game)
    return function


def ask(player: FunctionPolicy, game: Game, rng: np.random.Generator) -> Action:
    """What a user's function plays, refused under the policy's name if it is illegal."""
    if player._function is None:
        raise InputError(
            f"The policy {quoted(player.name)} was a Python function, which is not stored: "
            "pass it again in load_results(..., policies=...)."
        )
    choice = player._function(game, rng)
    try:
        game.play(choice)
    except InputError as error:
        raise InputError(f"The policy {quoted(player.name)} chose badly: {error}") from None
    return Action(choice)


def records_of(players: Sequence[Policy]) -> Any:
    records = np.zeros(len(players), PLAYER).view(np.recarray)
    for player, record in zip(players, records, strict=True):
        player._fill(record)
    return records


def to_document(player: Policy) -> dict[str, Any]:
    return {"name": player.name, **player._describe()}


def from_document(document: Mapping[str, Any]) -> Policy:
    name = str(document["name"])
    kind = one_of("kind of policy", document["kind"], ("random", "weights", "function"))
    if kind == "weights":
        return _weighted(name, {}, document["noise"], document["weights"])
    return RandomPolicy(name) if kind == "random" else FunctionPolicy(name)
