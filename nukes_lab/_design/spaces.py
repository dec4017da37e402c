"""The set-ups among which a search looks: by default, those that its declared options give."""

import contextlib
import functools
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.batch import First
from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.resolved import ResolvedSetup

# How many values of a range what-if and the handicap finder begin with.
TRIED, SCREENED = 5, 9
_DRAWN = 23
# A handicap that moves an option over its whole range must be this much of a share better.
_PRICE = 0.03
# Set-ups that differ by this part of an option's range are no longer alike.
_ALIKE = 0.3


class SearchSpace:
    """The optimiser's. `locked` options stay as they are."""

    start: ResolvedSetup
    locked: list[Any]

    def __init__(self, setup: ResolvedSetup, locked: Iterable[Any] = ()) -> None:
        self.start = setup
        self.locked = sorted(one_of("option", name, setup.options) for name in locked)

    def insist_on_choice(self) -> None:
        insist_on_options(self.start)
        if not self._free:
            raise InputError("Every option is locked, so there is nothing to search.")

    @property
    def _free(self) -> list[str]:
        return [name for name in self.start.declared if name not in self.locked]

    def first(self, setup: ResolvedSetup) -> First:
        """Say who starts a candidate's games."""
        return setup.usual_first

    def openers(self, rng: np.random.Generator) -> list[ResolvedSetup]:
        """List the candidates that a search begins with, besides the start."""
        return [self.drawn(int(seed)) for seed in rng.integers(2**32, size=_DRAWN)]

    def drawn(self, seed: int) -> ResolvedSetup:
        """Draw one at random."""
        rng, declared = np.random.default_rng(seed), self.start.declared
        values = {n: declared[n].value_at(int(rng.integers(declared[n].size))) for n in self._free}
        return next(varied(self.start, [values]), self.start)

    def step(
        self, setup: ResolvedSetup, shares: NDArray[np.float64], rng: np.random.Generator
    ) -> ResolvedSetup:
        """Draw one that is a small step from this one, whose seats win these shares."""
        return self.neighbour(setup, rng)

    def neighbour(self, setup: ResolvedSetup, rng: np.random.Generator) -> ResolvedSetup:
        """Draw one that is a small step from this one, in any direction."""
        if not self._free:
            return setup
        name = self._free[rng.integers(len(self._free))]
        option = setup.declared[name]
        if option.choices:
            place = int(rng.integers(option.size))
        else:
            step = int(rng.choice([-1, 1]) * rng.integers(1, 2 + option.size // 8))
            place = option.place_of(setup.options[name]) + step
        return self._with_option(setup, name, place)

    @functools.cached_property
    def _with_option(self) -> Callable[[ResolvedSetup, str, int], ResolvedSetup]:
        """Remember each step, since checking a game's code takes longer than screening it."""

        @functools.cache
        def moved(setup: ResolvedSetup, name: str, place: int) -> ResolvedSetup:
            return next(varied(setup, [{name: setup.declared[name].value_at(place)}]), setup)

        return moved

    def position(self, setup: ResolvedSetup) -> NDArray[np.float64]:
        """Place it, so that set-ups whose numbers differ by less than 1 in all play alike."""
        declared = self.start.declared.items()
        return np.array([o.place_of(setup.options[n]) / o.size / _ALIKE for n, o in declared])

    def price(self, setup: ResolvedSetup) -> float:
        """Say how much of a share a candidate must gain to be worth its changes."""
        return 0.0

    def is_sound(self, setup: ResolvedSetup) -> bool:
        """Make the checks that are too slow for every candidate."""
        return True

    def are_unlike(self, one: ResolvedSetup, other: ResolvedSetup) -> bool:
        return one != other


class OptionHandicaps(SearchSpace):
    """The handicap finder's, which begins with these `handicaps`, and prefers small changes."""

    def __init__(self, setup: ResolvedSetup, handicaps: list[ResolvedSetup]) -> None:
        super().__init__(setup)
        self._handicaps = handicaps

    def first(self, setup: ResolvedSetup) -> First:
        return 0 if setup.has_starter else None

    def openers(self, rng: np.random.Generator) -> list[ResolvedSetup]:
        return self._handicaps

    def price(self, setup: ResolvedSetup) -> float:
        apart = np.abs(self.position(setup) - self.position(self.start)).sum()
        return float(_PRICE * _ALIKE * apart)


def insist_on_options(setup: ResolvedSetup) -> None:
    if not setup.declared:
        raise InputError(
            f"{setup.name} declares no option to vary, as a field such as "
            "length: int = nl.option(20, low=5, high=60) would."
        )


def varied(setup: ResolvedSetup, values: Iterable[Mapping[str, Any]]) -> Iterator[ResolvedSetup]:
    """Give the set-up with each of these changes that it accepts, and that keeps its seats."""
    for changes in values:
        with contextlib.suppress(InputError):
            if (other := setup.with_rules(changes)).seats == setup.seats:
                other.insist_on_playable()
                yield other
