"""A position as a value net sees it: the numbers of the features that it has.

Seats appear as sides: 0 is the mover, and the others follow it in play.
A game that uses nets registers this module as one of its protocols, and supplies `reading`.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from nukes_lab._compiled.dispatch import per_game
from nukes_lab._compiled.jit import inlined

Features: TypeAlias = Any
Block: TypeAlias = tuple[int, int, int, int, int]

MOST_SIDES = 8
NO_HEAD = -1


class Reading(NamedTuple):
    """Features `start` to `stop` feed a hidden layer, which sides may share, in a part of the net.

    A row of that part's head gives the side's logit, which is 0 for NO_HEAD.
    """

    part: int
    head: int
    layer: int
    start: int
    stop: int


@per_game
def reading(features: Features, side: int) -> Reading:  # type: ignore[empty-body]
    """Say which features, layer and head give this side's logit."""


def feature_fields(seats: int, most_active: int) -> list[Any]:
    """Return the fields that every game's record of features starts with."""
    if seats > MOST_SIDES:
        raise ValueError(f"A net has room for {MOST_SIDES} seats, not for {seats}.")
    return [
        ("active", np.int64),
        # How many seats are in the game, the seat of each side, and the side of each seat.
        ("sides", np.int64),
        ("seat", np.int8, (seats,)),
        ("side", np.int8, (seats,)),
        ("indices", np.uint16, (most_active,)),
    ]


class Blocks:
    """Numbers the features, block by block."""

    def __init__(self, start: int = 0) -> None:
        self.total = start

    def __call__(self, a: int, b: int = 1, c: int = 1, d: int = 1) -> Block:
        """Reserve a feature of up to four indices. An index beyond its size counts as the last."""
        start, self.total = self.total, self.total + a * b * c * d
        return start, a, b, c, d


@inlined
def start_features(state: Any, features: Features) -> None:
    """Clear the features, and number the sides by the state's `to_move` and `in_game`."""
    features.active = features.sides = 0
    seat = int(state.to_move)
    for _ in range(len(features.seat)):
        if state.in_game[seat]:
            features.seat[features.sides], features.side[seat] = seat, features.sides
            features.sides += 1
        seat = seat + 1 if seat + 1 < len(features.seat) else 0


@inlined
def feature_in(block: Block, a: int, b: int, c: int, d: int) -> int:
    start, size_a, size_b, size_c, size_d = block
    a, b, c, d = int(a), int(b), int(c), int(d)
    index = min(a, size_a - 1) * size_b + min(b, size_b - 1)
    return start + (index * size_c + min(c, size_c - 1)) * size_d + min(d, size_d - 1)


@inlined
def add_feature(features: Features, block: Block, a: int, b: int, c: int, d: int) -> None:
    place = min(features.active, len(features.indices) - 1)
    features.indices[place] = feature_in(block, a, b, c, d)
    features.active = min(features.active + 1, len(features.indices))
