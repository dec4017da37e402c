"""A search for a win by the starter, on its first turn or by a threat that no one rival parries.

Any one rival may answer with a whole turn. The others stand idle, except that the first makes its
return: only the starter has left home by then, so that hostage has nowhere else to go.
"""

from typing import Any

import numpy as np

from nukes_lab._compiled.jit import inlined, kernel, rule
from nukes_lab._compiled.primitives import copy_record
from nukes_lab._games.nukes.classic.kernel.legal import (
    candidates,
    list_options,
    origins_for,
    striking,
)
from nukes_lab._games.nukes.classic.kernel.outlook import could_win
from nukes_lab._games.nukes.classic.kernel.state import MOVING, RETURNING, STATE, homes_to_take
from nukes_lab._games.nukes.classic.kernel.turn import apply
from nukes_lab._games.nukes.kernel.actions import NO_ACTION, NUKE, PASS, REFUSE, decode, encode
from nukes_lab._games.nukes.kernel.options import new_options
from nukes_lab._games.nukes.kernel.regions import each, load, lowest, size
from nukes_lab._games.nukes.kernel.tokens import NOBODY, PLAYING, State, enemies

# Three whole turns between so few tokens, and the idle ones, take far fewer actions.
LONGEST_LINE = 128
FRAME = np.dtype(
    [
        ("state", STATE),
        # Turns that the starter may still finish.
        ("turns", np.int64),
        # The rival that answers, once one has begun to.
        ("defender", np.int64),
        # Whether the mover is tried as an idle rival, which comes before its answers.
        ("idle", np.bool_),
        # Its untried actions lie from `next` up to `end`.
        ("next", np.int64),
        ("end", np.int64),
    ],
    align=True,
)


@inlined
def _add(frame: Any, actions: Any, action: int) -> None:
    actions[frame.end] = action
    frame.end += 1


@rule
def _add_legal(frame: Any, actions: Any) -> None:
    """Refusals are left out, since they only lead back to the mover's other choices."""
    options = new_options()
    list_options(frame.state, options)
    for group in range(options.groups - 1, -1, -1):
        if decode(options.stem[group])[0] != REFUSE:
            for target in each(load(options.targets, group)):
                _add(frame, actions, options.stem[group] | target)


@inlined
def _winning_nuke(state: State) -> int:
    for base in each(origins_for(state, NUKE)):
        targets = candidates(state, NUKE, base)
        for prize in each(homes_to_take(state, state.mover)):
            if targets & striking(state, prize):
                return encode(NUKE, base, lowest(targets & striking(state, prize)))
    return NO_ACTION


@inlined
def _may_win_otherwise(state: State) -> bool:
    explores = state.exploration and 2 * (int(state.isotopes[state.mover]) + 1) > state.cities
    few_left = size(enemies(state)) <= 3
    return state.turns == 0 or explores or few_left or could_win(state, state.mover)


@inlined
def _must_return(state: State) -> bool:
    return state.turns == 1 and state.stage == RETURNING


@rule
def _list(frame: Any, actions: Any, starter: int) -> None:
    state = frame.state
    frame.idle = state.mover != starter and state.mover != frame.defender
    frame.idle &= not _must_return(state)
    if frame.idle:
        _add(frame, actions, encode(PASS, 0, 0))
        return
    last_move = state.mover == starter and frame.turns == 1 and state.stage == MOVING
    nuke = _winning_nuke(state) if last_move else NO_ACTION
    if nuke != NO_ACTION:
        _add(frame, actions, nuke)
    elif not last_move or _may_win_otherwise(state):
        _add_legal(frame, actions)


@inlined
def _list_answers(frame: Any, actions: Any) -> None:
    frame.idle, frame.defender = False, frame.state.mover
    _add_legal(frame, actions)
    if frame.state.stage == RETURNING:
        # In a game the idle rivals will have left home too, and one could get this hostage.
        _add(frame, actions, NO_ACTION)


@inlined
def _is_decided(frame: Any, starter: int) -> bool:
    """The starter counts on nobody's consent."""
    state = frame.state
    asks = state.mover == starter and state.asking != 0
    return state.ending != PLAYING or frame.turns == 0 or asks or not state.in_game[starter]


@inlined
def _play_next(frame: Any, child: Any, actions: Any, starter: int) -> None:
    copy_record(child, frame)
    action, state = actions[frame.next], child.state
    frame.next += 1
    if action == NO_ACTION:
        state.stage = MOVING
    else:
        apply(state, action)
    child.turns -= int(frame.state.mover == starter and state.turns > frame.state.turns)
    child.next = child.end


@inlined
def _write_line(frames: Any, depth: int, actions: Any, lines: Any) -> None:
    lines[:] = NO_ACTION
    for step in range(depth):
        if frames[step].state.mover == frames[0].state.mover:
            lines[frames[0].turns - frames[step].turns, step] = actions[frames[step].next - 1]


@kernel
def find_quick_win(frames: Any, actions: Any, lines: Any) -> bool:
    """Say whether the mover of frames[0] wins within its `turns`, which are one or two.

    A row of `lines` gets each of those turns as it goes if no rival answers, amid NO_ACTION.
    """
    starter, depth, fresh, wins = int(frames[0].state.mover), 0, True, False
    frames[0].defender, frames[0].next, frames[0].end = NOBODY, 0, 0
    while depth >= 0:
        frame = frames[depth]
        ours = frame.state.mover == starter
        if fresh and _is_decided(frame, starter):
            wins, goes_on = frame.state.winner == starter, False
            if wins and frame.defender == NOBODY:
                _write_line(frames, depth, actions, lines)
        else:
            if fresh:
                _list(frame, actions, starter)
                wins = not ours
            elif wins and frame.idle and frame.defender == NOBODY:
                _list_answers(frame, actions)
            # One good action settles a position for its mover.
            goes_on = wins != ours and frame.next < frame.end
        if goes_on:
            _play_next(frame, frames[depth + 1], actions, starter)
        depth, fresh = depth + (1 if goes_on else -1), goes_on
    return wins
