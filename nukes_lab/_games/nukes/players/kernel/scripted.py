"""Players that look one action ahead."""

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record, like
from nukes_lab._compiled.rng import Rng, fraction
from nukes_lab._games.nukes.kernel.actions import DEPLOY, END, NO_ACTION, RETURN, SWAP, TAKE, decode
from nukes_lab._games.nukes.kernel.options import Options, new_options
from nukes_lab._games.nukes.kernel.protocol import (
    action_score,
    apply,
    list_options,
    may_be_decisive,
)
from nukes_lab._games.nukes.kernel.regions import each, load
from nukes_lab._games.nukes.kernel.scores import AS_GOOD_AS_WON
from nukes_lab._games.nukes.kernel.tokens import PLAYING, State
from nukes_lab._games.nukes.players.kernel.evaluation import Player


@rule
def best_scoring(state: State, options: Options, player: Player, rng: Rng) -> int:
    """Return the action that the player's weights score highest, with its noise, `take` aside.

    A swap allows no further move, so it is weighed only against ending the turn.
    """
    trial, best, best_value = like(state), NO_ACTION, -np.inf
    for group in range(options.groups):
        kind = decode(options.stem[group])[0]
        # Swaps are listed last.
        if kind == TAKE or (kind == SWAP and decode(best)[0] not in (END, SWAP)):
            continue
        for target in each(load(options.targets, group)):
            action = options.stem[group] | target
            copy_record(trial, state)
            apply(trial, action)
            value = action_score(state, action, trial, player.weights)
            value += player.noise * fraction(rng)
            if opens_a_win(state, action, trial):
                value += AS_GOOD_AS_WON
            if value > best_value:
                best, best_value = action, value
    return best


@rule
def winning_action(state: State, options: Options) -> int:
    """Return an action that wins at once, or NO_ACTION."""
    trial = like(state)
    for group in range(options.groups):
        for target in each(load(options.targets, group)):
            copy_record(trial, state)
            apply(trial, options.stem[group] | target)
            if trial.winner == state.to_move:
                return options.stem[group] | target
    return NO_ACTION


@inlined
def opens_a_win(state: State, action: int, after: State) -> bool:
    """Tell whether the action is a return or deployment after which the mover can win at once."""
    earns_move = decode(action)[0] in (RETURN, DEPLOY)
    if not earns_move or after.ending != PLAYING or after.to_move != state.to_move:
        return False
    return may_be_decisive(after) and _wins_next(after)


@rule
def _wins_next(state: State) -> bool:
    options = new_options()
    list_options(state, options)
    return winning_action(state, options) != NO_ACTION
