"""Asking for a player, before it is known which game it will sit in."""

from collections.abc import Mapping
from typing import Any

from nukes_lab._core.entry import roster_named, rosters
from nukes_lab._core.errors import InputError
from nukes_lab._core.policy import Policy, PolicyLike, Request, request_of
from nukes_lab._players.nets import NetsLike, as_nets


def policies(*, edition: str | None = None) -> dict[str, str]:
    """Give the shipped policies by name, each with its plan."""
    return dict(roster_named(edition).plans)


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
    """Make a player from a shipped name, a mapping of weights, or a function.

    A function takes the game, and optionally a seeded numpy generator, and returns an action.
    `weights` adjusts a script. `noise` is the most that chance adds to a score. `nodes` is how
    many simulations `mcts` makes for a decision, or how many positions `search`, `expert` or
    `master` judges in a turn, for each rival if there are over two. `nets` replaces the shipped
    ones of `learned`, `expert` or `master`. A player adapts to the game and the edition that it is
    seated in; `edition` is for looking at what it is there.
    """
    given = {"weights": weights, "noise": noise, "nodes": nodes, "nets": nets}
    changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    changes |= {} if nets is None else {"nets": as_nets(nets)}
    if isinstance(source, Policy) and not changes and name is edition is None:
        return source
    earlier = request_of(source)
    if weights is not None:
        changes["weights"] = {**earlier.options.get("weights", {}), **weights}
    if name is None and isinstance(source, Policy):
        name = source.name + " (adjusted)" * bool(changes)
    request = Request(
        earlier.source, name if name is None else str(name), {**earlier.options, **changes}
    )
    refusals = []
    for roster in rosters() if edition is None else [roster_named(edition)]:
        try:
            return roster.player(request)
        except InputError as refusal:
            refusals.append(refusal)
    raise refusals[0]
