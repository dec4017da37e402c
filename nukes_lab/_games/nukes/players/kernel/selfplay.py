"""Games of a net against itself, kept as positions with the chances that they should be given."""

from typing import Any

import numpy as np

from nukes_lab._compiled.jit import inlined, kernel
from nukes_lab._compiled.primitives import copy_record, like
from nukes_lab._compiled.rng import fraction, new_rng, seed_rng
from nukes_lab._games.nukes.kernel.options import new_options, nth_option
from nukes_lab._games.nukes.kernel.protocol import (
    apply,
    encode_position,
    foresee,
    list_options,
    settle,
)
from nukes_lab._games.nukes.kernel.tokens import NOBODY, PLAYING, State, States
from nukes_lab._games.nukes.players.kernel.learned import best_by_value
from nukes_lab._players.kernel.net import logits, new_values, softmax

# Temporal-difference learning's lambda, for one action.
_TRACE = 0.85


def sample_dtype(features: np.dtype[Any]) -> np.dtype[Any]:
    return np.dtype(
        [
            ("seen", features),
            # By seat: first the net's own prediction, and once the game is over, the target.
            ("chances", np.float32, features["seat"].shape),
            ("explored", np.bool_),
        ],
        align=True,
    )


@inlined
def final_share(final: State, seat: int) -> float:
    """Return the seat's share of the win. The seats that are left share a game that nobody won."""
    left = 0
    for other in range(final.seats):
        left += int(final.in_game[other])
    if final.winner != NOBODY:
        return 1.0 * (final.winner == seat)
    return int(final.in_game[seat]) / left if left else 0.5


@inlined
def _predict(state: State, net: Any, sample: Any) -> None:
    features, chances = sample.seen, new_values().by_seat
    encode_position(state, net.local != 0, features)
    logits(net, features, chances)
    softmax(chances, features.sides)
    for seat in range(len(sample.chances)):
        sample.chances[seat] = chances[features.side[seat]] if state.in_game[seat] else 0.0
    sample.explored = False


@inlined
def _set_targets(samples: Any, first: int, last: int, final: State) -> None:
    for seat in range(len(final.home)):
        target = final_share(final, seat)
        for at in range(last - 1, first - 1, -1):
            prediction = samples[at].chances[seat]
            # What follows a random action says nothing about the position before it.
            target = prediction if samples[at].explored else target
            samples[at].chances[seat] = target
            target = _TRACE * target + (1 - _TRACE) * prediction


@kernel
def gather_samples(
    openings: States, players: Any, nets: Any, seed: int, game: int, epsilon: float, samples: Any
) -> int:
    """Play a game from each opening, numbered from `game`. The first net is the learner.

    Returns how many samples were filled in. `epsilon` is the chance of a random action.
    """
    state, spare = like(openings[0]), like(openings[0])
    options, rng, filled = new_options(), new_rng(), 0
    for offset in range(len(openings)):
        copy_record(state, openings[offset])
        seed_rng(rng, seed, game + offset)
        first = filled
        while state.ending == PLAYING:
            if filled == len(samples):
                return first
            # A net never sees a move that is half carried out.
            if not foresee(state, spare):
                _predict(state, nets[0], samples[filled])
                filled += 1
            list_options(state, options)
            if fraction(rng) < epsilon:
                samples[filled - 1].explored = True
                action = nth_option(options, int(fraction(rng) * options.total))
            else:
                action = best_by_value(state, options, players[state.to_move], nets, rng)
            apply(state, action)
            settle(state)
        _set_targets(samples, first, filled, state)
    return filled
