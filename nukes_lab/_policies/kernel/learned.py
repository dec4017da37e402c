"""The player that looks one action ahead, by a net that knows what the rest of a turn brings."""

from typing import Any

import numpy as np

from nukes_lab._compiled.chance import Dice, below, fraction
from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record, like, on_stack
from nukes_lab._compiled.regions import NOWHERE, each, has, load, nth, only, size, store
from nukes_lab._games.kernel.actions import NO_ACTION
from nukes_lab._games.kernel.options import MOST_GROUPS, Options
from nukes_lab._games.kernel.protocol import apply, pointless_targets, quiet_targets, settle
from nukes_lab._games.kernel.tokens import State, at_least
from nukes_lab._policies.kernel.judging import WON, Player, judge
from nukes_lab._policies.kernel.net import new_figures
from nukes_lab._policies.kernel.scripted import opens_a_win

_OPENING_NOISE = 3
_FULLY_TRIED = 3

_new_groups = on_stack(
    np.dtype([("untried", np.uint64, (MOST_GROUPS, 2)), ("promise", np.float64, (MOST_GROUPS,))])
)


@inlined
def noise_for(state: State, player: Player) -> float:
    """More in the opening, where many moves are about as good and one choice shapes the game."""
    opening = size(at_least(state, 1)) <= 2 * state.seats
    return player.noise * (_OPENING_NOISE if opening else 1)


@rule
def _worth(state: State, action: int, player: Player, nets: Any) -> float:
    seat, trial = int(state.to_move), like(state)
    copy_record(trial, state)
    apply(trial, action)
    if trial.winner == seat:
        return 2 * WON
    if opens_a_win(state, action, trial):
        return WON
    settle(trial)
    worths = new_figures().by_seat
    judge(trial, player, nets, worths)
    return worths[seat]


@rule
def best_judged(state: State, options: Options, player: Player, nets: Any, dice: Dice) -> int:
    """Every action that meets an enemy is judged. Of quiet moves, it first tries one
    for each platoon, and then all for the few platoons whose tries looked best."""
    noise, groups = noise_for(state, player), _new_groups()
    best, best_worth = NO_ACTION, -np.inf
    for step in range(options.groups + _FULLY_TRIED):
        if step < options.groups:
            group, stem = step, options.stem[step]
            targets = load(options.targets, group) & ~pointless_targets(state, stem)
            quiet = untried = targets & quiet_targets(state, stem)
            if untried:
                untried &= ~only(nth(untried, below(dice, size(untried))))
            groups.promise[group], targets = -np.inf, targets & ~untried
            store(groups.untried, group, untried)
        else:
            group = _most_promising(groups, options.groups)
            quiet, targets = NOWHERE, load(groups.untried, group)
            store(groups.untried, group, NOWHERE)
        for target in each(targets):
            action = options.stem[group] | target
            worth = _worth(state, action, player, nets) + noise * fraction(dice)
            if has(quiet, target):
                groups.promise[group] = max(groups.promise[group], worth)
            if worth > best_worth:
                best, best_worth = action, worth
    return best


@inlined
def _most_promising(groups: Any, number: int) -> int:
    best, promise = 0, -np.inf
    for group in range(number):
        if load(groups.untried, group) and groups.promise[group] > promise:
            best, promise = group, groups.promise[group]
    return best
