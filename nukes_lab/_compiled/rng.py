"""Seeded random numbers for kernels: SplitMix64 (Steele, Lea and Flood, 2014).

numpy's generators cost more to seed than a whole random game takes to play.
"""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.jit import inlined
from nukes_lab._compiled.primitives import on_stack, wrapping_product, wrapping_sum

Rng: TypeAlias = Any
RNG = np.dtype([("counter", np.int64)])
new_rng = on_stack(RNG)

_GOLDEN = 0x9E3779B97F4A7C15 - 2**64
_FIRST_MIX = 0xBF58476D1CE4E5B9 - 2**64
_SECOND_MIX = 0x94D049BB133111EB - 2**64


def signed(seed: int) -> int:
    """Turn a seed of 0 to 2**64 - 1 into the int64 that kernels take."""
    return wrapping_sum(seed, 0)


@inlined
def scrambled(value: int) -> int:
    value = wrapping_product(value ^ (value >> 30 & (2**34 - 1)), _FIRST_MIX)
    value = wrapping_product(value ^ (value >> 27 & (2**37 - 1)), _SECOND_MIX)
    return value ^ (value >> 31 & (2**33 - 1))


@inlined
def seed_rng(rng: Rng, seed: int, game: int) -> None:
    """Give every game of every seed a stream of its own."""
    run = scrambled(wrapping_sum(seed, _GOLDEN))
    rng.counter = scrambled(wrapping_sum(run, wrapping_product(game, _GOLDEN)))


@inlined
def fraction(rng: Rng) -> float:
    """Draw uniformly from [0, 1)."""
    counter = wrapping_sum(rng.counter, _GOLDEN)
    rng.counter = counter
    return (scrambled(counter) & (2**53 - 1)) * 2.0**-53


@inlined
def below(rng: Rng, limit: int) -> int:
    return int(fraction(rng) * limit)
