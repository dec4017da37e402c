"""The roster that every game starts from."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.policy import Player, Request, Roster
from nukes_lab._core.wording import quoted
from nukes_lab._players.general import FunctionPlayer, MctsPlayer, RandomPlayer, function_player
from nukes_lab._players.rollouts import Rollout, random_rollout

RANDOM, MCTS = "random", "mcts"
MOST_NODES = 1_000_000
_USUAL_NODES, _LARGEST = 200, 1e6
_PLANS = {
    RANDOM: "picks uniformly among the legal actions",
    MCTS: "tries each action in many random games, and looks deeper into those that do well",
}
_WITH_NODES = re.compile(r"\s*([a-z]+(?:-[a-z]+)?)[-_ ]?(\d{1,9})\s*", re.IGNORECASE)


class GeneralRoster(Roster):
    """`random`, `mcts` and users' functions. A game adds its own players by subclassing it."""

    # The players whose names may end in their nodes, as "mcts-200" does.
    named_by_nodes: tuple[str, ...] = (MCTS,)

    def __init__(self, rollout: Rollout = random_rollout) -> None:
        self._rollout = rollout

    @property
    def plans(self) -> Mapping[str, str]:
        return _PLANS

    def player(self, request: Request) -> Player:
        source, options = request.source, request.options
        budget = _WITH_NODES.fullmatch(source) if isinstance(source, str) else None
        if budget and budget[1].lower() in self.named_by_nodes:
            source, options = budget[1].lower(), {"nodes": int(budget[2]), **options}
        made = self.made(source, options)
        name = made.name if request.name is None else request.name
        return replace(made, name=name, _request=request)

    def made(self, source: Any, options: Mapping[str, Any]) -> Player:
        """Make the player that a name or a function stands for, under its usual name."""
        if callable(source):
            player = function_player(source)
            refuse_others(player.name, options, ())
            return player
        if isinstance(source, Mapping):
            raise InputError("This game has no scripted players, so it takes no weights.")
        name = one_of("policy", source, self.plans)
        refuse_others(name, options, ["nodes"] * (name == MCTS))
        if name == RANDOM:
            return RandomPlayer(name)
        nodes = checked_nodes(options.get("nodes", _USUAL_NODES))
        return MctsPlayer(f"{name}-{nodes}" if options else name, nodes, self._rollout)

    def restored(self, document: Mapping[str, Any], find_net: Callable[[str], Any]) -> Player:
        name = str(document["name"])
        kind = one_of("kind of policy", document["kind"], (RANDOM, MCTS, "function"))
        if kind == "function":
            return FunctionPlayer(name, _request=Request(_not_stored(name), name))
        return self.player(
            Request(kind, name, {"nodes": document["nodes"]} if kind == MCTS else {})
        )


class WeightedRoster(GeneralRoster, ABC):
    """For a game whose own players go by weights. Bare weights stand for `greedy` with them."""

    own_plans: Mapping[str, str]

    @property
    def plans(self) -> Mapping[str, str]:
        return {**super().plans, **self.own_plans}

    @abstractmethod
    def weighted(self, name: str, options: Mapping[str, Any]) -> Player: ...

    def made(self, source: Any, options: Mapping[str, Any]) -> Player:
        if isinstance(source, Mapping):
            weights = {**source, **options.get("weights", {})}
            return replace(self.made("greedy", {**options, "weights": weights}), name="own weights")
        if callable(source) or (name := one_of("policy", source, self.plans)) in _PLANS:
            return super().made(source, options)
        return self.weighted(name, options)


def _not_stored(name: str) -> Callable[[Any], Any]:
    def refuse(game: Any) -> Any:
        raise InputError(f"The policy {quoted(name)} was a Python function, which is not stored.")

    return refuse


def checked_nodes(nodes: object) -> int:
    return whole_number("The nodes", nodes, 1, MOST_NODES)


def checked_weight(what: str, value: object, least: float = -_LARGEST) -> float:
    is_number = isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    if not is_number or not least <= (number := float(str(value))) <= _LARGEST:
        raise InputError(
            f"{what} must be a number from {least:,.0f} to {_LARGEST:,.0f}, not {quoted(value)}."
        )
    return number


def refuse_others(name: str, options: Mapping[str, Any], allowed: Collection[str]) -> None:
    for key in options:
        if key not in allowed:
            raise InputError(f"The policy {quoted(name)} has no {key} to set.")
