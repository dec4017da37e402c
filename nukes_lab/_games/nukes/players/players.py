"""Policies: the shipped ones, and the user's own from weights or from a function."""

import functools
import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from nukes_lab._core.errors import InputError, checked_seed, one_of, whole_number
from nukes_lab._core.files import PathLike
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.editions import EDITIONS, edition_name
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.kernel.scores import MOST_WEIGHT
from nukes_lab._games.nukes.players import strong
from nukes_lab._games.nukes.players.base import Policy
from nukes_lab._games.nukes.players.kernel.evaluation import IN_PYTHON, RANDOM, SCRIPTED
from nukes_lab._games.nukes.players.strong import StrongPolicy
from nukes_lab._games.nukes.players.tuning import players_of
from nukes_lab._players.nets import Net, load_net, shipped_nets

DEFAULT_NOISE = 0.5
_RANDOM_PLAN = "picks uniformly among the legal actions"
_MOST_NODES = 1_000_000


NetsLike: TypeAlias = Net | PathLike | Iterable[Net | PathLike]
PolicyLike: TypeAlias = Policy | str | Mapping[str, float] | Callable[..., str]


@dataclass(frozen=True, repr=False)
class _AnyEdition(Policy):
    def _in(self, edition: str) -> Policy:
        return replace(self, _edition=edition)


@dataclass(frozen=True, repr=False)
class RandomPolicy(_AnyEdition):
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
        return dict(zip(players_of(self._edition).weights, self._weights, strict=True))

    def _fill(self, record: Any) -> None:
        record.kind, record.noise = SCRIPTED, self.noise
        record.weights[: len(self._weights)] = self._weights

    def _describe(self) -> dict[str, Any]:
        return {"kind": "weights", "weights": self.weights, "noise": self.noise}


@dataclass(frozen=True, repr=False)
class FunctionPolicy(_AnyEdition):
    # None once it has been stored and opened again: a function is not kept with its results.
    _function: Callable[[Game, np.random.Generator], str] | None = field(default=None)

    def _plan(self, game: Game, seed: int, cast: int) -> list[Action]:
        return [ask(self, game, np.random.default_rng(checked_seed(seed)))]

    def _fill(self, record: Any) -> None:
        record.kind = IN_PYTHON

    def _describe(self) -> dict[str, Any]:
        return {"kind": "function"}


def policies(*, edition: str | None = None) -> dict[str, str]:
    """The shipped policies by name, each with its plan."""
    return {"random": _RANDOM_PLAN, **players_of(edition).plans, **strong.PLANS}


def policy(
    source: PolicyLike,
    *,
    name: str | None = None,
    weights: Mapping[str, float] | None = None,
    noise: float | None = None,
    nodes: int | None = None,
    nets: NetsLike | None = None,
    edition: str | None = None,
) -> Policy:
    """A player from a shipped name, a mapping of weights, or a function.

    A function takes the game, and optionally a seeded numpy generator, and returns an action.
    `weights` adjusts a script. `noise` is the most that chance adds to a score. `nodes` is how
    many positions `search` or `expert` judges in a turn, for each rival if there are over two.
    `nets` replaces the shipped ones of `learned` or `expert`. A player adapts to the edition that
    it is seated in; `edition` is for looking at what it is there.
    """
    given = {"weights": weights, "noise": noise, "nodes": nodes, "nets": nets}
    changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    changes |= {} if nets is None else {"nets": as_nets(nets)}
    source = dict(source) if isinstance(source, Mapping) else source
    own = [source._edition] if isinstance(source, Policy) else []
    refusals = []
    for chosen in [*own, *EDITIONS] if edition is None else [edition_name(edition)]:
        try:
            player = _made(source, changes, chosen)
            return player if name is None else replace(player, name=str(name))
        except InputError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _made(source: object, changes: Mapping[str, Any], edition: str) -> Policy:
    player = _from_source(source, edition)
    if isinstance(source, Policy) and not changes:
        return player
    weights, noise, nodes, nets = map(changes.get, ("weights", "noise", "nodes", "nets"))
    for net in nets or ():
        if net.edition != edition:
            raise InputError(f"This net is for the {net.edition} edition, not for the {edition}.")
    for key in changes:
        if not getattr(player, key, None) and not (key == "noise" and hasattr(player, key)):
            raise InputError(f"The policy {quoted(player.name)} has no {key} to set.")
    if changes and isinstance(player, WeightedPolicy):
        noise = player.noise if noise is None else noise
        player = _weighted(
            f"{player.name} (adjusted)", player.weights, noise, weights or {}, edition
        )
    elif changes and isinstance(player, StrongPolicy):
        player = StrongPolicy(
            f"{player.name} (adjusted)",
            player.nets if nets is None else nets,
            player.nodes if nodes is None else whole_number("The nodes", nodes, 1, _MOST_NODES),
            player.noise if noise is None else _amount("The noise", noise, 0),
        )
    if isinstance(player, _AnyEdition):
        return player._in(edition)
    return replace(player, _edition=edition, _remake=functools.partial(_made, source, changes))


def _from_source(source: object, edition: str) -> Policy:
    if isinstance(source, Policy):
        return source._in(edition)
    if isinstance(source, Mapping):
        return _weighted("own weights", {}, DEFAULT_NOISE, source, edition)
    if callable(source):
        return FunctionPolicy(getattr(source, "__name__", "own function"), _with_rng(source))
    here, known = policies(edition=edition), players_of(edition)
    for other in () if str(source) in here else EDITIONS:
        if str(source) in policies(edition=other):
            raise InputError(f"The policy {quoted(source)} plays the {other} edition only.")
    name = one_of("policy", source, here)
    if name in strong.PLANS:
        nets = () if name == "search" else shipped_nets(edition)
        return StrongPolicy(name, nets, 0 if name == "learned" else known.nodes, strong.NOISE)
    if name in known.scripts:
        return _weighted(name, known.scripts[name], DEFAULT_NOISE, {}, edition)
    return RandomPolicy(name)


def as_nets(nets: Any) -> tuple[Net, ...]:
    sources = [nets] if isinstance(nets, str) or not isinstance(nets, Iterable) else list(nets)
    if not sources or not all(isinstance(source, Net | str | os.PathLike) for source in sources):
        raise InputError(f"{quoted(nets)} is not a net, a net's file, or a list of them.")
    return tuple(source if isinstance(source, Net) else load_net(source) for source in sources)


def _weighted(
    name: str, base: Mapping[str, float], noise: float, changes: Mapping[str, float], edition: str
) -> Policy:
    features = players_of(edition).weights
    weights = {**base, **{one_of("weight", key, features): changes[key] for key in changes}}
    values = tuple(_amount(f"The weight of {f}", weights.get(f, 0), -MOST_WEIGHT) for f in features)
    return WeightedPolicy(name, values, _amount("The noise", noise, 0), _edition=edition)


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


def to_document(player: Policy) -> dict[str, Any]:
    return {"name": player.name, **player._describe()}


def from_document(
    document: Mapping[str, Any], find_net: Callable[[str], Net], edition: str
) -> Policy:
    name = str(document["name"])
    kind = one_of("kind of policy", document["kind"], ("random", "weights", "function", "strong"))
    if kind == "strong":
        nodes = whole_number("The nodes", document["nodes"], int(not document["nets"]), _MOST_NODES)
        nets = tuple(map(find_net, document["nets"]))
        return StrongPolicy(
            name, nets, nodes, _amount("The noise", document["noise"], 0), _edition=edition
        )
    if kind == "weights":
        return _weighted(name, {}, document["noise"], document["weights"], edition)
    return RandomPolicy(name) if kind == "random" else FunctionPolicy(name)
