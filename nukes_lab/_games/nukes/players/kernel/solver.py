"""An exhaustive search for a forced win, which can be paused and taken up again."""

from typing import Any

import numpy as np

from nukes_lab._compiled.jit import inlined, kernel
from nukes_lab._compiled.primitives import copy_record
from nukes_lab._compiled.rng import scrambled
from nukes_lab._games.nukes.kernel.options import MOST_ACTIONS, new_options
from nukes_lab._games.nukes.kernel.protocol import apply, list_options, position_key, turn_begins
from nukes_lab._games.nukes.kernel.regions import each, load
from nukes_lab._games.nukes.kernel.tokens import PLAYING

OPEN, REFUTED, PROVEN = -1, 0, 1


def frame_dtype(state: np.dtype[Any]) -> np.dtype[Any]:
    return np.dtype(
        [
            ("state", state),
            # Turns that the seat may still begin.
            ("turns", np.int64),
            ("key", np.int64),
            # Its untried actions lie from `next` up to `end`; `end` is 0 before they are listed.
            ("next", np.int64),
            ("end", np.int64),
        ],
        align=True,
    )


@inlined
def _known(frame: Any, seat: int, table: Any) -> int:
    state = frame.state
    if state.ending != PLAYING:
        return PROVEN if state.winner == seat else REFUTED
    if not state.in_game[seat] or (
        state.to_move == seat and turn_begins(state) and frame.turns == 0
    ):
        return REFUTED
    frame.key = scrambled(position_key(state) ^ frame.turns) & ~1
    entry = table[frame.key >> 1 & len(table) - 1]
    return entry & 1 if entry & ~1 == frame.key else OPEN


@kernel
def prove(
    frames: Any, depth: int, seat: int, actions: Any, table: Any, budget: int
) -> tuple[int, int, int]:
    """Go on from frames[depth]. Returns the outcome or OPEN, the depth, and the nodes visited.

    OPEN with part of the budget left means that `actions` is full.
    """
    options, nodes = new_options(), 0
    while nodes < budget:
        frame, outcome = frames[depth], OPEN
        if depth and frames[depth - 1].end + MOST_ACTIONS > len(actions):
            break
        if frame.end == 0:
            nodes, outcome = nodes + 1, _known(frame, seat, table)
            if outcome == OPEN:
                list_options(frame.state, options)
                frame.next = frame.end = frames[depth - 1].end if depth else 0
                # Backward, since short turns with one move settle most positions.
                for group in range(options.groups - 1, -1, -1):
                    for target in each(load(options.targets, group)):
                        actions[frame.end] = options.stem[group] | target
                        frame.end += 1
        elif frame.next == frame.end:
            outcome = REFUTED if frame.state.to_move == seat else PROVEN
        if outcome == OPEN:
            child = frames[depth + 1]
            copy_record(child.state, frame.state)
            begins = frame.state.to_move == seat and turn_begins(frame.state)
            child.turns, child.end = frame.turns - int(begins), 0
            apply(child.state, actions[frame.next])
            frame.next += 1
            depth += 1
            continue
        # One good action settles a position for its mover, and so on up.
        while True:
            if frames[depth].end:
                table[frames[depth].key >> 1 & len(table) - 1] = frames[depth].key | outcome
            if depth == 0:
                return outcome, depth, nodes
            depth -= 1
            if (frames[depth].state.to_move == seat) != (outcome == PROVEN):
                break
    return OPEN, depth, nodes
