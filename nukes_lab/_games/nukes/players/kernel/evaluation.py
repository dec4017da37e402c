"""What a player is, and how it evaluates a position."""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.jit import kernel, rule
from nukes_lab._compiled.primitives import copy_record, like
from nukes_lab._games.nukes.kernel.protocol import (
    apply,
    encode_position,
    foresee,
    new_features,
    strength,
    turn_begins,
)
from nukes_lab._games.nukes.kernel.scores import MOST_WEIGHTS
from nukes_lab._games.nukes.kernel.tokens import NOBODY, PLAYING, State
from nukes_lab._players.kernel.net import log_odds, logits, new_values

Player: TypeAlias = Any

RANDOM, SCRIPTED, LEARNED, SEARCHING, MASTER, IN_PYTHON = range(6)
BY_HAND = -1
PLAYER = np.dtype(
    [
        ("kind", np.int64),
        ("noise", np.float64),
        # Its place among the seating's nets, or BY_HAND to evaluate by `weights`.
        ("net", np.int64),
        ("nodes", np.int64),
        ("weights", np.float64, (MOST_WEIGHTS,)),
    ]
)
WON = 1000.0


@rule
def evaluate(position: State, player: Player, nets: Any, values: Any) -> None:
    """Write each seat's log-odds of winning."""
    after, strengths = like(position), new_values().by_seat
    state = after if foresee(position, after) else position
    if state.ending != PLAYING:
        for seat in range(state.seats):
            values[seat] = WON if state.winner == seat else -1.0 if state.winner == NOBODY else -WON
        return
    if player.net == BY_HAND:
        for seat in range(state.seats):
            strengths[seat] = strength(state, seat, player.weights) if state.in_game[seat] else -WON
    elif nets is not None:
        features, net, by_side = new_features(state), nets[player.net], new_values().by_seat
        encode_position(state, net.local != 0, features)
        logits(net, features, by_side)
        for seat in range(state.seats):
            strengths[seat] = by_side[features.side[seat]] if state.in_game[seat] else -WON
    for seat in range(state.seats):
        values[seat] = log_odds(strengths, seat, state.seats)


@kernel
def follow_game(states: Any, line: Any, players: Any, nets: Any, odds: Any) -> int:
    """Write each seat's log-odds as each turn starts, and return the number of turns."""
    state, turns = like(states[0]), 0
    copy_record(state, states[0])
    for action in line:
        if turn_begins(state):
            evaluate(state, players[0], nets, odds[turns])
            turns += 1
        apply(state, action)
    return turns
