"""Whole games between compiled players."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.jit import inlined, kernel, rule
from nukes_lab._compiled.rng import Rng, scrambled, seed_rng
from nukes_lab._games.nukes.kernel.actions import KIND_SHIFT, NO_ACTION, NUKE, TAKE, decode
from nukes_lab._games.nukes.kernel.options import new_options, nth_option
from nukes_lab._games.nukes.kernel.protocol import (
    apply,
    hostages_taken,
    list_options,
    may_take,
    random_action,
    turn_begins,
)
from nukes_lab._games.nukes.kernel.tokens import PLAYING, State, States
from nukes_lab._games.nukes.players.kernel.evaluation import (
    IN_PYTHON,
    LEARNED,
    MASTER,
    RANDOM,
    SEARCHING,
    Player,
    evaluate,
)
from nukes_lab._games.nukes.players.kernel.learned import best_by_value
from nukes_lab._games.nukes.players.kernel.master import master_turn
from nukes_lab._games.nukes.players.kernel.master_rounds import master_by_rounds
from nukes_lab._games.nukes.players.kernel.pie import script_takes
from nukes_lab._games.nukes.players.kernel.rounds import best_by_rounds
from nukes_lab._games.nukes.players.kernel.scripted import best_scoring, winning_action
from nukes_lab._games.nukes.players.kernel.search import FEW_SEATS, best_turn
from nukes_lab._players.kernel.net import new_values

_TAKE = TAKE << KIND_SHIFT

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
        # Whether the two players have changed seats, under the pie rule.
        ("taken", np.bool_),
    ],
    align=True,
)


class Seating(NamedTuple):
    """The players by seat, the nets that they evaluate by, and room for their searches.

    `nodes` may be None if nobody searches by turns, `nets` if nobody has a value net, and `tree`
    if nobody is a master. Then that is not compiled.
    """

    players: Any
    nets: Any
    nodes: Any
    tree: Any


@rule
def _plan(
    state: State, player: Player, nets: Any, nodes: Any, tree: Any, rng: Rng, line: Any, at: int
) -> int:
    """Write the mover's next actions into the line from `at`, and return how many they are."""
    options = new_options()
    list_options(state, options)
    if options.total == 1 and not (turn_begins(state) and player.kind == SEARCHING):
        line[at] = nth_option(options, 0)
        return 1
    # numba drops a branch by the type of an argument only where that is the whole condition.
    if nets is not None:  # noqa: SIM102
        if player.kind == LEARNED:
            takes = may_take(state) and _is_behind(state, player, nets)
            line[at] = _TAKE if takes else best_by_value(state, options, player, nets, rng)
            return 1
    if tree is not None:  # noqa: SIM102
        if player.kind == MASTER:
            if state.seats > FEW_SEATS:
                turn = tree.nodes[master_by_rounds(state, player, tree, rng)]
            else:
                turn = tree.nodes[master_turn(state, player, tree, 0.0, rng)]
            return _write_turn(state, turn, line, at)
    if nodes is not None:  # noqa: SIM102
        if player.kind == SEARCHING:
            line[at] = winning_action(state, options)
            return (
                _search(state, player, nets, nodes, rng, line, at) if line[at] == NO_ACTION else 1
            )
    takes = may_take(state) and script_takes(state, player, rng)
    line[at] = _TAKE if takes else best_scoring(state, options, player, rng)
    return 1


@inlined
def _is_behind(state: State, player: Player, nets: Any) -> bool:
    values = new_values().by_seat
    evaluate(state, player, nets, values)
    return values[state.to_move] < 0


@inlined
def _search(
    state: State, player: Player, nets: Any, nodes: Any, rng: Rng, line: Any, at: int
) -> int:
    if state.seats > FEW_SEATS:
        turn = nodes[best_by_rounds(state, player, nets, nodes, rng)]
    else:
        turn = nodes[best_turn(state, player, nets, nodes, rng)]
    return _write_turn(state, turn, line, at)


@inlined
def _write_turn(state: State, turn: Any, line: Any, at: int) -> int:
    if may_take(state) and turn.values[state.to_move] < 0:
        line[at] = _TAKE
        return 1
    for step in range(turn.length):
        line[at + step] = turn.line[step]
    return turn.length


@inlined
def _play(state: State, action: int, row: Any) -> None:
    if row.actions == 0:
        row.first = row.fingerprint = state.to_move
    kind = decode(action)[0]
    row.actions += 1
    row.turns += turn_begins(state)
    row.nukes += kind == NUKE
    row.taken |= kind == TAKE
    row.fingerprint = scrambled(row.fingerprint ^ (action << 2 | 1 << 40))
    apply(state, action)
    row.captures += hostages_taken(state, action)


@kernel
def play_games(
    states: States, seating: Seating, rng: Any, rows: Any, line: NDArray[np.int32], plans: int
) -> None:
    """Play on in each position, with its rng and its row. `line` gets the last one's actions.

    A game stops when a Python player must choose, or after that many plans, of an action or a turn.
    An action that is waiting in the line, which is otherwise NO_ACTION there, is played first.
    """
    players, nets, nodes, tree = seating
    for game in range(len(rows)):
        state, row = states[game], rows[game]
        if len(rows) == 1 and line[row.actions] != NO_ACTION:
            _play(state, int(line[row.actions]), row)
        for _ in range(plans):
            player = players[state.to_move ^ int(row.taken)]
            if state.ending != PLAYING or player.kind == IN_PYTHON:
                break
            if player.kind == RANDOM:
                line[row.actions], planned = random_action(state, rng[game]), 1
            else:
                planned = _plan(state, player, nets, nodes, tree, rng[game], line, row.actions)
            for _ in range(planned):
                _play(state, int(line[row.actions]), row)
        row.winner, row.ending = state.winner, state.ending


@kernel
def seed_games(rng: Any, seed: int, games: NDArray[np.int64]) -> None:
    for place in range(len(games)):
        seed_rng(rng[place], seed, games[place])
