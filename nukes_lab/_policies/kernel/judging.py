"""What a player is, and what it thinks that a position is worth."""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.jit import inlined, kernel, rule
from nukes_lab._compiled.primitives import copy_record
from nukes_lab._games.standard.kernel.features import describe, new_view
from nukes_lab._games.standard.kernel.judgement import strength
from nukes_lab._games.standard.kernel.score import FEATURES
from nukes_lab._games.standard.kernel.state import NOBODY, PLAYING, State, new_state
from nukes_lab._games.standard.kernel.turn import apply
from nukes_lab._policies.kernel.net import Triple, log_odds, logits

Player: TypeAlias = Any

RANDOM, SCRIPTED, LEARNED, SEARCHING, IN_PYTHON = range(5)
BY_HAND = -1
PLAYER = np.dtype(
    [
        ("kind", np.int64),
        ("noise", np.float64),
        # Its place among the table's nets, or BY_HAND to judge by `weights`.
        ("net", np.int64),
        ("nodes", np.int64),
        ("weights", np.float64, (len(FEATURES),)),
    ]
)
WON = 1000.0


@inlined
def _outcome(state: State, seat: int) -> float:
    return WON if state.winner == seat else -1.0 if state.winner == NOBODY else -WON


@inlined
def by_seat(state: State, view: Any, by_side: Triple, absent: float) -> Triple:
    return (
        by_side[view.side[0]] if state.in_game[0] else absent,
        by_side[view.side[1]] if state.in_game[1] else absent,
        by_side[view.side[2]] if state.in_game[2] else absent,
    )


@inlined
def _by_hand(state: State, seat: int, player: Player) -> float:
    return strength(state, seat, player.weights) if state.in_game[seat] else -WON


@rule
def worths(state: State, player: Player, nets: Any) -> Triple:
    """Each seat's log-odds of winning."""
    if state.ending != PLAYING:
        return _outcome(state, 0), _outcome(state, 1), _outcome(state, 2)
    if player.net == BY_HAND:
        a, b, c = _by_hand(state, 0, player), _by_hand(state, 1, player), _by_hand(state, 2, player)
    else:
        view, net = new_view(), nets[player.net]
        describe(state, net.local != 0, view)
        a, b, c = by_seat(state, view, logits(net, view), -WON)
    return log_odds(a, b, c), log_odds(b, a, c), log_odds(c, a, b)


@kernel
def follow_game(states: Any, line: Any, players: Any, nets: Any, odds: Any) -> int:
    """Write each seat's log-odds as each turn starts, and return the number of turns."""
    state, turns = new_state(), 0
    copy_record(state, states[0])
    for action in line:
        if state.returns == 0:
            odds[turns, 0], odds[turns, 1], odds[turns, 2] = worths(state, players[0], nets)
            turns += 1
        apply(state, action)
    return turns
