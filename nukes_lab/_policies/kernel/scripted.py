"""Players that look one action ahead."""

import numpy as np

from nukes_lab._compiled.chance import Dice, fraction
from nukes_lab._compiled.jit import rule
from nukes_lab._compiled.primitives import copy_record
from nukes_lab._compiled.regions import each, load
from nukes_lab._games.standard.kernel.actions import END, NO_ACTION, RETURN, decode
from nukes_lab._games.standard.kernel.legal import Options, list_options, new_options
from nukes_lab._games.standard.kernel.score import (
    AS_GOOD_AS_WON,
    may_be_decisive,
    score,
)
from nukes_lab._games.standard.kernel.state import PLAYING, State, new_state
from nukes_lab._games.standard.kernel.turn import apply
from nukes_lab._policies.kernel.judging import Player


@rule
def best_scoring(state: State, options: Options, player: Player, dice: Dice) -> int:
    seat, trial = int(state.to_move), new_state()
    best, best_worth = NO_ACTION, -np.inf
    for group in range(options.groups):
        for target in each(load(options.targets, group)):
            action = options.stem[group] | target
            copy_record(trial, state)
            apply(trial, action)
            kind, going_on = decode(action)[0], trial.ending == PLAYING
            # `end` is judged before the turn passes, like every action that it competes with.
            judged = state if kind == END and going_on else trial
            worth = score(judged, seat, player.weights) + player.noise * fraction(dice)
            if kind == RETURN and going_on and trial.to_move == seat and wins_next(trial):
                worth += AS_GOOD_AS_WON
            if worth > best_worth:
                best, best_worth = action, worth
    return best


@rule
def winning_action(state: State, options: Options) -> int:
    trial = new_state()
    for group in range(options.groups):
        for target in each(load(options.targets, group)):
            copy_record(trial, state)
            apply(trial, options.stem[group] | target)
            if trial.winner == state.to_move:
                return options.stem[group] | target
    return NO_ACTION


@rule
def wins_next(state: State) -> bool:
    if not may_be_decisive(state):
        return False
    options = new_options()
    list_options(state, options)
    return winning_action(state, options) != NO_ACTION
