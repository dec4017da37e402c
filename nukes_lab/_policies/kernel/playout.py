"""Whole games between compiled players."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.chance import Dice, new_dice, scrambled, seed_dice
from nukes_lab._compiled.jit import inlined, kernel, rule
from nukes_lab._compiled.primitives import copy_record
from nukes_lab._games.standard.kernel.actions import CAPTURE, NO_ACTION, NUKE, decode
from nukes_lab._games.standard.kernel.entry import States
from nukes_lab._games.standard.kernel.legal import (
    list_options,
    new_options,
    nth_option,
    random_action,
)
from nukes_lab._games.standard.kernel.state import PLAYING, State, new_state
from nukes_lab._games.standard.kernel.turn import apply
from nukes_lab._policies.kernel.scripted import IN_PYTHON, RANDOM, Player, best_scoring

ROW = np.dtype(
    [
        ("first", np.int8),
        ("winner", np.int8),
        ("ending", np.int8),
        ("turns", np.int32),
        ("actions", np.int32),
        ("nukes", np.int32),
        ("captures", np.int32),
        ("fingerprint", np.int64),
    ],
    align=True,
)


@inlined
def _choose(state: State, player: Player, dice: Dice) -> int:
    if player.kind == RANDOM:
        return random_action(state, dice)
    options = new_options()
    list_options(state, options)
    if options.total == 1:
        return nth_option(options, 0)
    return best_scoring(state, options, player, dice)


@rule
def _play_on(state: State, players: Any, dice: Dice, row: Any, line: Any, action: int) -> None:
    """Play `action`, if any, and go on until the game ends or a Python player must choose."""
    while state.ending == PLAYING:
        if action == NO_ACTION:
            if players[state.to_move].kind == IN_PYTHON:
                break
            action = _choose(state, players[state.to_move], dice)
        if row.actions == 0:
            row.first = row.fingerprint = state.to_move
        kind = decode(action)[0]
        line[row.actions] = action
        row.actions += 1
        row.turns += state.returns == 0
        row.nukes += kind == NUKE
        row.captures += kind == CAPTURE
        row.fingerprint = scrambled(row.fingerprint ^ (action << 2 | 1 << 40))
        apply(state, action)
        action = NO_ACTION
    row.winner, row.ending = state.winner, state.ending


@kernel
def play_games(
    openings: States, players: Any, seed: int, start: int, rows: Any, line: NDArray[np.int32]
) -> None:
    """Fill zeroed rows with games `start` onward. `line` is left with the last one's actions."""
    state, dice = new_state(), new_dice()
    for offset in range(len(rows)):
        game = start + offset
        copy_record(state, openings[game % len(openings)])
        seed_dice(dice, seed, game)
        _play_on(state, players, dice, rows[offset], line, NO_ACTION)


@kernel
def resume_game(
    states: States, players: Any, dice: Any, rows: Any, line: NDArray[np.int32], action: int
) -> None:
    _play_on(states[0], players, dice[0], rows[0], line, action)


@kernel
def start_dice(dice: Any, seed: int, game: int) -> None:
    seed_dice(dice[0], seed, game)


@kernel
def choose_action(states: States, players: Any, seed: int) -> int:
    dice = new_dice()
    seed_dice(dice, seed, 0)
    return _choose(states[0], players[0], dice)
