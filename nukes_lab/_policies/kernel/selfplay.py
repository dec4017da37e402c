"""Games of a net against itself, kept as positions with the chances that they should be given."""

from typing import Any

import numpy as np

from nukes_lab._compiled.chance import fraction, new_dice, seed_dice
from nukes_lab._compiled.jit import inlined, kernel
from nukes_lab._compiled.primitives import copy_record
from nukes_lab._games.standard.kernel.entry import States
from nukes_lab._games.standard.kernel.features import VIEW, describe
from nukes_lab._games.standard.kernel.legal import list_options, new_options, nth_option
from nukes_lab._games.standard.kernel.outlook import settle
from nukes_lab._games.standard.kernel.state import MAX_SEATS, NOBODY, PLAYING, State, new_state
from nukes_lab._games.standard.kernel.turn import apply
from nukes_lab._policies.kernel.judging import by_seat
from nukes_lab._policies.kernel.learned import best_judged
from nukes_lab._policies.kernel.net import logits, softmax

LESSON = np.dtype(
    [
        ("seen", VIEW),
        # By seat: first the net's own guess, and once the game is over, the target.
        ("chances", np.float32, (MAX_SEATS,)),
        ("strayed", np.bool_),
    ],
    align=True,
)
# Temporal-difference learning's lambda, for one action.
_TRACE = 0.85


@inlined
def _set_targets(lessons: Any, first: int, last: int, final: State) -> None:
    for seat in range(MAX_SEATS):
        target = 0.5 if final.winner == NOBODY else 1.0 * (final.winner == seat)
        for at in range(last - 1, first - 1, -1):
            guess = lessons[at].chances[seat]
            # What follows a random action says nothing about the position before it.
            target = guess if lessons[at].strayed else target
            lessons[at].chances[seat] = target
            target = _TRACE * target + (1 - _TRACE) * guess


@kernel
def gather_lessons(
    openings: States, players: Any, nets: Any, seed: int, game: int, straying: float, lessons: Any
) -> int:
    """Play a game from each opening, numbered from `game`. The first net is the pupil.

    Returns how many lessons were filled in. `straying` is the chance of a random action.
    """
    state, options, dice, filled = new_state(), new_options(), new_dice(), 0
    for offset in range(len(openings)):
        copy_record(state, openings[offset])
        seed_dice(dice, seed, game + offset)
        first = filled
        while state.ending == PLAYING:
            if filled == len(lessons):
                return first
            lesson, filled = lessons[filled], filled + 1
            describe(state, nets[0].local != 0, lesson.seen)
            a, b, c = logits(nets[0], lesson.seen)
            chances = by_seat(state, lesson.seen, softmax(a, b, c), 0.0)
            for seat in range(MAX_SEATS):
                lesson.chances[seat] = chances[seat]
            list_options(state, options)
            lesson.strayed = fraction(dice) < straying
            if lesson.strayed:
                action = nth_option(options, int(fraction(dice) * options.total))
            else:
                action = best_judged(state, options, players[state.to_move], nets, dice)
            apply(state, action)
            settle(state)
        _set_targets(lessons, first, filled, state)
    return filled
