"""The rules as Python calls them. A position travels as an array of one state."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.geometry import OFF
from nukes_lab._compiled.jit import kernel
from nukes_lab._compiled.primitives import copy_record
from nukes_lab._compiled.regions import each, has, load
from nukes_lab._games.standard.kernel.ending import begin_turn, end_if_alone, release_hostages
from nukes_lab._games.standard.kernel.fights import defence, support
from nukes_lab._games.standard.kernel.legal import list_options, new_options
from nukes_lab._games.standard.kernel.movement import bonus, reach_of
from nukes_lab._games.standard.kernel.state import BY_ANNIHILATION, PLAYING, enemies, held, put
from nukes_lab._games.standard.kernel.turn import apply, check_occupation

States: TypeAlias = np.recarray[Any, Any]

# No fight can tell a larger bonus from this: 9 defenders, 6 bases, and all 9 captured.
TELLING_BONUS = 25


@kernel
def set_out(states: States, owners: NDArray[np.int64], counts: NDArray[np.int64]) -> None:
    """Put the tokens on a new position, and carry out whatever follows from them at once."""
    state = states[0]
    for region in range(OFF):
        put(state, region, owners[region], counts[region])
    if state.ending != PLAYING:
        return
    for seat in range(state.seats):
        state.in_game[seat] = bool(held(state, seat))
        if not state.in_game[seat]:
            release_hostages(state, seat)
    for seat in range(state.seats):
        check_occupation(state, state.home[seat])
    if state.ending == PLAYING:
        end_if_alone(state, BY_ANNIHILATION)
    if state.returns == 0 or not state.in_game[state.to_move]:
        begin_turn(state, state.to_move)


@kernel
def list_actions(states: States, actions: NDArray[np.int32]) -> int:
    options, written = new_options(), 0
    list_options(states[0], options)
    for group in range(options.groups):
        for target in each(load(options.targets, group)):
            actions[written] = options.stem[group] | target
            written += 1
    return written


@kernel
def play_action(states: States, action: int) -> None:
    apply(states[0], action)


@kernel
def weigh_up(states: States, kind: int, origin: int, target: int) -> tuple[bool, int, int, int]:
    """Whether the platoon comes to the target, and the bonus, support and defence of a fight."""
    state = states[0]
    if not has(reach_of(state, kind, origin), target):
        return False, 0, 0, 0
    if not has(enemies(state), target):
        return True, 0, 0, 0
    gained = bonus(state, kind, origin, target, TELLING_BONUS)
    return True, gained, support(state, kind, origin, target), defence(state, target)


@kernel
def count_sequences(
    stack: States, actions: NDArray[np.int32], starts: NDArray[np.int64], depth: int
) -> int:
    """Perft from stack[0], for a depth of 1 or more. The arrays are room for the search."""
    options, total, level, top = new_options(), 0, 0, 0
    while True:
        list_options(stack[level], options)
        starts[level] = top
        if level == depth - 1:
            total += options.total
        else:
            for group in range(options.groups):
                for target in each(load(options.targets, group)):
                    actions[top] = options.stem[group] | target
                    top += 1
        while top == starts[level]:
            if level == 0:
                return total
            level -= 1
        top -= 1
        copy_record(stack[level + 1], stack[level])
        level += 1
        apply(stack[level], actions[top])
