"""The players that suit any game: random, Monte Carlo search, and a user's function."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from nukes_lab._core.effort import Tier
from nukes_lab._core.errors import InputError
from nukes_lab._core.game import legal_actions
from nukes_lab._core.policy import Player, entry_for
from nukes_lab._core.streams import Stream
from nukes_lab._core.wording import quoted
from nukes_lab._players.ismcts import SecretSearch
from nukes_lab._players.mcts import Search
from nukes_lab._players.rollouts import Rollout


@dataclass(frozen=True, repr=False)
class RandomPlayer(Player):
    @property
    def tier(self) -> Tier:
        return Tier.RANDOM

    def act(self, game: Any, stream: Stream, seats: int) -> Any:
        legal = legal_actions(game)
        return legal[int(stream.random() * len(legal))]

    def to_document(self) -> dict[str, Any]:
        return {"kind": "random"}


@dataclass(frozen=True, repr=False)
class MctsPlayer(Player):
    """`nodes` is the number of simulations for each decision."""

    nodes: int
    _rollout: Rollout = field(compare=False)

    def act(self, game: Any, stream: Stream, seats: int) -> Any:
        if len(legal := legal_actions(game)) == 1:
            return legal[0]
        search = (SecretSearch if hasattr(game, "sample") else Search)(seats, stream, self._rollout)
        try:
            return search.best_action(game, self.nodes)
        except Exception as error:
            vars(error)["searched"] = search.trail
            raise

    def to_document(self) -> dict[str, Any]:
        return {"kind": "mcts", "nodes": self.nodes}


@dataclass(frozen=True, repr=False)
class FunctionPlayer(Player):
    # None once it has been stored and opened again: a function is not kept with its results.
    function: Callable[..., Any] | None = None
    _takes_rng: bool = False

    def act(self, game: Any, stream: Stream, seats: int) -> Any:
        if self.function is None:
            raise InputError(
                f"The policy {quoted(self.name)} was a Python function, which is not stored: "
                "pass it again in load_results(..., policies=...)."
            )
        choice = self.function(game, stream.generator) if self._takes_rng else self.function(game)
        try:
            return entry_for(game).action(game, choice)
        except InputError as error:
            raise InputError(f"The policy {quoted(self.name)} chose badly: {error}") from None

    def to_document(self) -> dict[str, Any]:
        return {"kind": "function"}


def function_player(function: Callable[..., Any]) -> FunctionPlayer:
    """Wrap a function of the game, and perhaps of a numpy generator too."""
    name = getattr(function, "__name__", "own function")
    try:
        inspect.signature(function).bind("game", "rng")
    except TypeError:
        return FunctionPlayer(name, function)
    return FunctionPlayer(name, function, True)
