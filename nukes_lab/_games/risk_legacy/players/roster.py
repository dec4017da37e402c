"""The players of Risk Legacy by name."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.policy import Player, Request
from nukes_lab._core.streams import Stream
from nukes_lab._core.wording import quoted
from nukes_lab._games.risk_legacy.engine.game import Game, setting_of, states_of
from nukes_lab._games.risk_legacy.players.kernel.records import DEEPEST, WEIGHTS
from nukes_lab._games.risk_legacy.players.seating import Planner, Table
from nukes_lab._games.risk_legacy.players.styles import LEARNED, LEARNED_LARGE, SCRIPTS, SEARCH
from nukes_lab._players.roster import MCTS, WeightedRoster, checked_weight, refuse_others

_NOISE, _DEPTH = 2.0, 8
_PLANNERS = {
    **{name: (weights, weights, 1) for name, weights in SCRIPTS.items()},
    "search": (SEARCH, SEARCH, _DEPTH),
    "learned": (LEARNED, LEARNED_LARGE, _DEPTH),
}
_OPTIONS = ("weights", "large_weights", "noise", "depth", "dealt_start", "dealt_reward")
_PLANS = {
    "greedy": "takes whichever next territory is worth most, at its exact odds",
    "continents": "completes and guards continents, and breaks those of its rivals",
    "raider": "trades its cards early, and marches on the nearest HQ",
    "collector": "makes sure of a card in every turn, and buys stars with them",
    "turtle": "starts far from the others, guards its HQ, and risks few troops",
    "search": "plans chains of conquests on exact odds, and trades or buys to suit the plan",
    "learned": "plans as search does, with weights that it learned in self-play on other maps",
    MCTS: "tries each action in many games of greedy, and looks deeper into those that do well",
}


class RiskRoster(WeightedRoster):
    own_plans = _PLANS

    def __init__(self) -> None:
        super().__init__(greedy_rollout)

    def weighted(self, name: str, options: Mapping[str, Any]) -> Player:
        refuse_others(name, options, _OPTIONS)
        usual, large, depth = _PLANNERS[name]
        given = options.get("weights", {})
        return Planner(
            name + " (adjusted)" * bool(options),
            _weights(usual, given),
            _weights(large, given, options.get("large_weights", {})),
            checked_weight("The noise", options.get("noise", _NOISE), 0),
            whole_number("The depth", options.get("depth", depth), 1, DEEPEST),
            bool(options.get("dealt_start")),
            bool(options.get("dealt_reward")),
        )

    def restored(self, document: Mapping[str, Any], find_net: Callable[[str], Any]) -> Player:
        if document["kind"] != "planner":
            return super().restored(document, find_net)
        options = {key: value for key, value in document.items() if key not in ("kind", "name")}
        return self.player(Request("greedy", str(document["name"]), options))


def _weights(usual: Mapping[str, float], *changes: Mapping[str, Any]) -> tuple[float, ...]:
    given = {one_of("weight", key, WEIGHTS): n for one in changes for key, n in one.items()}
    return tuple(
        checked_weight(f"The weight {key!r}", given.get(key, usual[key])) for key in WEIGHTS
    )


def dealt(player: Player, starts: bool = True, rewards: bool = False) -> Player:
    """Give a player whose faction, draft picks and start, or whose rewards, are left to luck."""
    if not isinstance(player, Planner):
        if player.to_document()["kind"] == "random":
            return player
        raise InputError(f"The policy {quoted(player.name)} cannot be dealt its start or rewards.")
    request = player._request
    options = {**request.options, "dealt_start": starts, "dealt_reward": rewards}
    return RiskRoster().player(Request(request.source, player.name, options))


@functools.cache
def _greedy() -> Player:
    return RiskRoster().player(Request("greedy"))


def greedy_rollout(game: Game, stream: Stream, trail: list[Any]) -> int | None:
    """Play on in the kernel, for `mcts`. Random play would say little of who is ahead."""
    table = Table.seating(setting_of(game), [_greedy()] * game.seats, int(stream.random() * 2**53))
    winner = int(table.play(states_of(game), [0])["winner"][0])
    return None if winner < 0 else winner
