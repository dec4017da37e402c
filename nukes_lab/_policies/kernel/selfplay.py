"""Games of a net against itself, kept as positions with the chances that they should be given."""

from typing import Any

import numpy as np

from nukes_lab._compiled.chance import fraction, new_dice, seed_dice
from nukes_lab._compiled.jit import inlined, kernel
from nukes_lab._compiled.primitives import copy_record, like
from nukes_lab._games.kernel.options import new_options, nth_option
from nukes_lab._games.kernel.protocol import apply, describe, foresee, list_options, settle
from nukes_lab._games.kernel.tokens import NOBODY, PLAYING, State, States
from nukes_lab._policies.kernel.learned import best_judged
from nukes_lab._policies.kernel.net import logits, new_figures, softmax

# Temporal-difference learning's lambda, for one action.
_TRACE = 0.85


def lesson_dtype(view: np.dtype[Any]) -> np.dtype[Any]:
    return np.dtype(
        [
            ("seen", view),
            # By seat: first the net's own guess, and once the game is over, the target.
            ("chances", np.float32, view["seat"].shape),
            ("strayed", np.bool_),
        ],
        align=True,
    )


@inlined
def _final_share(final: State, seat: int) -> float:
    """The seats that are left share a game that nobody won."""
    left = 0
    for other in range(final.seats):
        left += int(final.in_game[other])
    if final.winner != NOBODY:
        return 1.0 * (final.winner == seat)
    return int(final.in_game[seat]) / left if left else 0.5


@inlined
def _guess(state: State, net: Any, lesson: Any) -> None:
    view, chances = lesson.seen, new_figures().by_seat
    describe(state, net.local != 0, view)
    logits(net, view, chances)
    softmax(chances, view.sides)
    for seat in range(len(lesson.chances)):
        lesson.chances[seat] = chances[view.side[seat]] if state.in_game[seat] else 0.0
    lesson.strayed = False


@inlined
def _set_targets(lessons: Any, first: int, last: int, final: State) -> None:
    for seat in range(len(final.home)):
        target = _final_share(final, seat)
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
    state, spare = like(openings[0]), like(openings[0])
    options, dice, filled = new_options(), new_dice(), 0
    for offset in range(len(openings)):
        copy_record(state, openings[offset])
        seed_dice(dice, seed, game + offset)
        first = filled
        while state.ending == PLAYING:
            if filled == len(lessons):
                return first
            # A net never sees a move that is half carried out.
            if not foresee(state, spare):
                _guess(state, nets[0], lessons[filled])
                filled += 1
            list_options(state, options)
            if fraction(dice) < straying:
                lessons[filled - 1].strayed = True
                action = nth_option(options, int(fraction(dice) * options.total))
            else:
                action = best_judged(state, options, players[state.to_move], nets, dice)
            apply(state, action)
            settle(state)
        _set_targets(lessons, first, filled, state)
    return filled
