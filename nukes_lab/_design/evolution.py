"""Breeding set-ups that are fair and good to play."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from nukes_lab._analysis.qualities import measure_qualities
from nukes_lab._core.batch import First
from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.policy import Player
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import quoted
from nukes_lab._design.hooks import SearchSpace
from nukes_lab._design.racing import Track, gap
from nukes_lab._simulation.results import Results, study_of

_PARENTS, _CHILDREN, _GAMES = 8, 16, 72
# How many points of share a measure is worth, for each unit of it.
WEIGHTS = {
    "decisiveness": 5.0,
    "length": 0.0,
    "variety of endings": 5.0,
    "lead changes": 1.0,
    "comebacks": 5.0,
    "board used": 5.0,
}


def checked_weights(weights: Mapping[str, float] | None) -> dict[str, float]:
    for name, weight in (weights or {}).items():
        if not isinstance(weight, int | float) or not np.isfinite(weight):
            raise InputError(f"The weight of {name} must be a number, not {quoted(weight)}.")
    return WEIGHTS | {one_of("quality", name, WEIGHTS): w for name, w in (weights or {}).items()}


class Penalty:
    """Scores a candidate's games: its distance from even, less the worth of its qualities.

    `bias` is by how much the shares of the player `screen` are known to be off.
    """

    def __init__(self, weights: Mapping[str, float], screen: Player, bias: ArrayLike) -> None:
        self._weights, self._screen, self._bias = weights, screen, bias
        self._scores: dict[tuple[ResolvedSetup, str, int], float] = {}

    def __call__(self, results: Results) -> float:
        key = (study_of(results).setup, results.players, len(results))
        if key not in self._scores:
            table = measure_qualities(results, _GAMES, 0, RunOptions())
            values = table.set_index("measure")["value"]
            worth = sum(weight * values.get(name, 0) for name, weight in self._weights.items())
            bias = self._bias if results.policies[0] == self._screen else 0.0
            self._scores[key] = gap(results, bias) - worth / 100
        return self._scores[key]


def evolved(
    space: SearchSpace,
    track: Track,
    player: Player,
    first: First,
    penalty: Penalty,
    generations: int,
    seed: int,
) -> list[ResolvedSetup]:
    """Give the last generation, best first."""
    rng = np.random.default_rng(seed)
    seeds = [int(rng.integers(2**32)) for _ in range(_PARENTS + _CHILDREN - 1)]
    field, rounds = [space.start, *map(space.drawn, seeds)], dict[ResolvedSetup, int]()
    for _ in range(generations):
        # A survivor plays on, so that one lucky sample cannot keep it in.
        rounds = {setup: rounds.get(setup, 0) + 1 for setup in field}
        ranked = sorted(
            rounds, key=lambda one: penalty(track.results(one, player, first, _GAMES * rounds[one]))
        )
        parents = unlike(space, ranked, _PARENTS)
        track.keep([space.start, *parents])
        field = parents + [
            space.neighbour(parents[n % len(parents)], rng) for n in range(_CHILDREN)
        ]
    return ranked


def evolution_cost(generations: int) -> int:
    return generations * (_PARENTS + _CHILDREN) * _GAMES


def unlike(space: SearchSpace, ranked: Sequence[ResolvedSetup], most: int) -> list[ResolvedSetup]:
    """Take the best, passing over each that is too like one that has been taken."""
    chosen: list[ResolvedSetup] = []
    for setup in ranked:
        if len(chosen) < most and all(space.are_unlike(setup, other) for other in chosen):
            chosen.append(setup)
    return chosen
