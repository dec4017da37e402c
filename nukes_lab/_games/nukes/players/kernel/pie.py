"""What the pie rule makes of a position's value, and when a player takes the opener's seat."""

from typing import Any

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record, like
from nukes_lab._compiled.rng import Rng
from nukes_lab._games.nukes.kernel.actions import END, encode
from nukes_lab._games.nukes.kernel.options import new_options
from nukes_lab._games.nukes.kernel.protocol import action_score, apply, list_options, may_take
from nukes_lab._games.nukes.kernel.tokens import PLAYING, State
from nukes_lab._games.nukes.players.kernel.evaluation import Player
from nukes_lab._games.nukes.players.kernel.scripted import best_scoring


@inlined
def to_player(state: State, seat: int, value: float) -> float:
    """Turn a seat's value into that of the player who sits there.

    A player who may take will have the better seat, so the opener does best with an even game.
    """
    if not may_take(state):
        return value
    return abs(value) if seat == state.to_move else -abs(value)


@inlined
def to_players(state: State, values: Any) -> None:
    if may_take(state):
        for seat in range(state.seats):
            values[seat] = to_player(state, seat, values[seat])


@rule
def script_takes(state: State, player: Player, rng: Rng) -> bool:
    """Tell whether a script would score the opener's side above its own, even after its reply."""
    seat, trial, options = int(state.to_move), like(state), new_options()
    copy_record(trial, state)
    while trial.ending == PLAYING and trial.to_move == seat:
        list_options(trial, options)
        apply(trial, best_scoring(trial, options, player, rng))
    if trial.ending != PLAYING:
        return trial.winner == 1 - seat
    theirs = action_score(trial, encode(END, 0, 0), trial, player.weights)
    trial.to_move = seat
    return theirs > action_score(trial, encode(END, 0, 0), trial, player.weights)
