"""The players of Steampunk Fantasy by name."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

from nukes_lab._core.errors import one_of
from nukes_lab._core.policy import Player, Request
from nukes_lab._core.streams import Stream
from nukes_lab._games.steampunk.engine.game import Game, setting_of, state_of
from nukes_lab._games.steampunk.players.kernel.records import WEIGHTS
from nukes_lab._games.steampunk.players.seating import Commander, Table, outcomes_for, styles_of
from nukes_lab._games.steampunk.players.styles import NOISE, SCRIPTS, SEARCH, SEARCHES
from nukes_lab._players.roster import (
    MCTS,
    WeightedRoster,
    checked_nodes,
    checked_weight,
    refuse_others,
)

_PLANS = {
    "greedy": "gives each unit the order that is worth most if the enemy stands still",
    "assault": "closes in and assaults, whatever fire it draws",
    "shoot": "stands where it has targets, aims and fires, and seldom assaults",
    "evade": "keeps its distance and its cover, and fires from long range",
    "search": "tries each unit's best few orders against a spread of the enemy's possible ones",
    "expert": "searches as search does, with more orders, a wider spread and a turn further ahead",
    MCTS: "tries each action in many games of greedy, and looks deeper into those that do well",
}


class SteampunkRoster(WeightedRoster):
    own_plans = _PLANS
    named_by_nodes = (MCTS, *SEARCHES)

    def __init__(self) -> None:
        super().__init__(_greedy_rollout)

    def weighted(self, name: str, options: Mapping[str, Any]) -> Player:
        refuse_others(name, options, ["weights", "noise", *["nodes"] * (name in SEARCHES)])
        given = {one_of("weight", key, WEIGHTS): n for key, n in options.get("weights", {}).items()}
        weights = SCRIPTS.get(name, SEARCH) | given
        nodes = checked_nodes(options.get("nodes", SEARCHES[name])) if name in SEARCHES else 0
        return Commander(
            name
            + f"-{nodes}" * ("nodes" in options)
            + " (adjusted)" * bool(options.keys() - {"nodes"}),
            tuple(checked_weight(f"The weight {key!r}", weights[key]) for key in WEIGHTS),
            checked_weight("The noise", options.get("noise", NOISE), 0),
            nodes,
        )

    def restored(self, document: Mapping[str, Any], find_net: Callable[[str], Any]) -> Player:
        source = {"script": "greedy", "search": "search"}.get(document["kind"])
        if source is None:
            return super().restored(document, find_net)
        options = {key: value for key, value in document.items() if key not in ("kind", "name")}
        return self.player(Request(source, str(document["name"]), options))


@functools.cache
def _both_greedy() -> Any:
    return styles_of([SteampunkRoster().player(Request("greedy"))] * 2)


def _greedy_rollout(game: Game, stream: Stream, trail: list[Any]) -> int | None:
    """Play on in the kernel, for `mcts`. Random play would say little of who is ahead."""
    table = Table(setting_of(game), _both_greedy(), int(stream.random() * 2**53))
    winner = int(table.play(state_of(game), outcomes_for([0]))["winner"][0])
    return None if winner < 0 else winner
