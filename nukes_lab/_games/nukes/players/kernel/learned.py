"""The player that looks one action ahead, by a net that knows what the rest of a turn brings."""

from typing import Any

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record, like, on_stack
from nukes_lab._compiled.rng import Rng, below, fraction
from nukes_lab._games.nukes.kernel.actions import NO_ACTION
from nukes_lab._games.nukes.kernel.options import MOST_GROUPS, Options
from nukes_lab._games.nukes.kernel.protocol import apply, pointless_targets, quiet_targets, settle
from nukes_lab._games.nukes.kernel.regions import NOWHERE, each, has, load, nth, only, size, store
from nukes_lab._games.nukes.kernel.tokens import State, at_least
from nukes_lab._games.nukes.players.kernel.evaluation import WON, Player, evaluate
from nukes_lab._games.nukes.players.kernel.pie import to_player
from nukes_lab._games.nukes.players.kernel.scripted import opens_a_win
from nukes_lab._players.kernel.net import new_values

_OPENING_NOISE = 3
_FULLY_TRIED = 3

_new_groups = on_stack(
    np.dtype([("untried", np.uint64, (MOST_GROUPS, 2)), ("best_tried", np.float64, (MOST_GROUPS,))])
)


@inlined
def noise_for(state: State, player: Player) -> float:
    """Scale the noise up in the opening, where many moves are about as good as each other."""
    opening = size(at_least(state, 1)) <= 2 * state.seats
    return player.noise * (_OPENING_NOISE if opening else 1)


@rule
def _value(state: State, action: int, player: Player, nets: Any) -> float:
    seat, trial = int(state.to_move), like(state)
    copy_record(trial, state)
    apply(trial, action)
    if trial.winner == seat:
        return 2 * WON
    if opens_a_win(state, action, trial):
        return WON
    settle(trial)
    values = new_values().by_seat
    evaluate(trial, player, nets, values)
    return to_player(trial, seat, values[seat])


@rule
def best_by_value(state: State, options: Options, player: Player, nets: Any, rng: Rng) -> int:
    """Return the action that leads to the best value.

    Every action that meets an enemy is evaluated. Of quiet moves, it first tries one
    for each platoon, and then all for the few platoons whose tries looked best.
    """
    noise, groups = noise_for(state, player), _new_groups()
    best, best_value = NO_ACTION, -np.inf
    for step in range(options.groups + _FULLY_TRIED):
        if step < options.groups:
            group, stem = step, options.stem[step]
            targets = load(options.targets, group) & ~pointless_targets(state, stem)
            quiet = untried = targets & quiet_targets(state, stem)
            if untried:
                untried &= ~only(nth(untried, below(rng, size(untried))))
            groups.best_tried[group], targets = -np.inf, targets & ~untried
            store(groups.untried, group, untried)
        else:
            group = _best_unfinished(groups, options.groups)
            quiet, targets = NOWHERE, load(groups.untried, group)
            store(groups.untried, group, NOWHERE)
        for target in each(targets):
            action = options.stem[group] | target
            value = _value(state, action, player, nets) + noise * fraction(rng)
            if has(quiet, target):
                groups.best_tried[group] = max(groups.best_tried[group], value)
            if value > best_value:
                best, best_value = action, value
    return best


@inlined
def _best_unfinished(groups: Any, number: int) -> int:
    best, best_value = 0, -np.inf
    for group in range(number):
        if load(groups.untried, group) and groups.best_tried[group] > best_value:
            best, best_value = group, groups.best_tried[group]
    return best
