"""The rules as Python calls them. A position travels as an array of one state."""

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.jit import kernel
from nukes_lab._compiled.primitives import copy_record
from nukes_lab._games.nukes.kernel.geometry import OFF
from nukes_lab._games.nukes.kernel.options import new_options
from nukes_lab._games.nukes.kernel.protocol import apply, begin, list_options
from nukes_lab._games.nukes.kernel.regions import each, load
from nukes_lab._games.nukes.kernel.tokens import PLAYING, States, put


@kernel
def set_out(states: States, owners: NDArray[np.int64], counts: NDArray[np.int64]) -> None:
    """Put the tokens on a new position, and carry out whatever follows from them at once."""
    state = states[0]
    for region in range(OFF):
        put(state, region, owners[region], counts[region])
    if state.ending == PLAYING:
        begin(state)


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
def count_sequences(
    stack: States, actions: NDArray[np.int32], starts: NDArray[np.int64], depth: int
) -> int:
    """Count the sequences of 1 or more actions from stack[0]. The arrays are working space."""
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
