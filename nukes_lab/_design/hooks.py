"""What the design tools may change: by default, a set-up's declared options.

A game that has more to change subclasses these in its `hooks/design.py`.
"""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.options import all_typed
from nukes_lab._core.resolved import ResolvedSetup, hooks_for
from nukes_lab._simulation.checking import no_placement

# The columns that describe a change, `what` among them, and the set-up with that change.
Change: TypeAlias = tuple[dict[str, Any], ResolvedSetup]

# How many values of a range what-if and the handicap finder begin with.
_TRIED, _SCREENED = 5, 9
# A handicap that moves an option over its whole range must be this much of a share better.
_PRICE = 0.03


class SearchSpace:
    """The set-ups among which the optimiser searches. `locked` options stay as they are."""

    start: ResolvedSetup
    locked: list[Any]

    def __init__(self, setup: ResolvedSetup, locked: Iterable[Any]) -> None:
        self.start = setup
        self.locked = sorted(one_of("option", name, setup.options) for name in locked)

    def insist_on_choice(self) -> None:
        _insist_on_options(self.start)
        if not self._free:
            raise InputError("Every option is locked, so there is nothing to search.")

    @property
    def _free(self) -> list[str]:
        return [name for name in self.start.declared if name not in self.locked]

    def drawn(self, seed: int) -> ResolvedSetup:
        """Draw one at random."""
        rng, declared = np.random.default_rng(seed), self.start.declared
        values = {n: declared[n].value_at(int(rng.integers(declared[n].size))) for n in self._free}
        return next(_varied(self.start, [values]), self.start)

    def neighbour(self, setup: ResolvedSetup, rng: np.random.Generator) -> ResolvedSetup:
        """Draw one that is a small step from this one."""
        name = self._free[rng.integers(len(self._free))]
        option = setup.declared[name]
        if option.choices:
            place = int(rng.integers(option.size))
        else:
            step = int(rng.choice([-1, 1]) * rng.integers(1, 2 + option.size // 8))
            place = option.place_of(setup.options[name]) + step
        return next(_varied(setup, [{name: option.value_at(place)}]), setup)

    def are_unlike(self, one: ResolvedSetup, other: ResolvedSetup) -> bool:
        return one != other


class DesignHooks:
    # The kinds of change for what-if, the usual one first, each with its games for one change.
    kinds: ClassVar[Mapping[str, int]] = {"options": 900}
    # How many candidates a search's final begins with.
    finalists = 6

    def __init__(self, setup: ResolvedSetup) -> None:
        self.setup = setup

    def changes(self, kind: str, biome: str | None) -> Iterator[Change]:
        _insist_on_options(self.setup)
        for name, option in self.setup.declared.items():
            for value in option.spread(_TRIED):
                for setup in _varied(self.setup, [{name: value}]):
                    if setup != self.setup:
                        yield {"what": all_typed({name: value}), "option": name}, setup

    def handicaps(self) -> list[ResolvedSetup]:
        """List the handicaps to try first, with the set-up itself among them."""
        _insist_on_options(self.setup)
        declared = self.setup.declared.items()
        values = ({name: value} for name, option in declared for value in option.spread(_SCREENED))
        return list(dict.fromkeys([self.setup, *_varied(self.setup, values)]))

    def adjusted(self, setup: ResolvedSetup, shares: NDArray[np.float64]) -> list[ResolvedSetup]:
        """List the finer changes to a handicap under which the seats won these shares."""
        values = []
        for name, option in setup.declared.items():
            at, gap = option.place_of(setup.options[name]), option.size / (_SCREENED - 1)
            steps = {
                sign * max(1, round(gap * part)) for sign in (-1, 1) for part in (0, 0.25, 0.5)
            }
            near = [option.value_at(at + step) for step in sorted(steps)]
            # A second option may have to move far to finish what the first has begun.
            is_untouched = setup.options[name] == self.setup.options[name]
            values += [{name: value} for value in near + option.spread(_TRIED) * is_untouched]
        return [one for one in dict.fromkeys(_varied(setup, values)) if one != setup]

    def price(self, setup: ResolvedSetup) -> float:
        """Say how much of a share a handicap must gain to be worth its size."""
        distances = (
            abs(option.place_of(setup.options[name]) - option.place_of(self.setup.options[name]))
            / option.size
            for name, option in self.setup.declared.items()
        )
        return _PRICE * sum(distances)

    def space(self, locked: list[Any]) -> SearchSpace:
        return SearchSpace(self.setup, locked)

    def placed_space(self, locked: list[Any], placement: Any) -> SearchSpace:
        """Give the part of the space that meets the user's placement rules."""
        raise no_placement(self.setup)

    def offered(self, setup: ResolvedSetup, name: str | None = None) -> ResolvedSetup:
        """Make a candidate ready to hand back, under `name` and with words that still hold."""
        return (
            setup.renamed(f"{name} ({all_typed(setup.changed) or 'defaults'})") if name else setup
        )


def design_hooks(setup: ResolvedSetup) -> DesignHooks:
    setup.insist_on_playable()
    return hooks_for(setup, "design", DesignHooks)


def _insist_on_options(setup: ResolvedSetup) -> None:
    if not setup.declared:
        raise InputError(
            f"{setup.name} declares no option to vary, as a field such as "
            "length: int = nl.option(20, low=5, high=60) would."
        )


def _varied(setup: ResolvedSetup, values: Iterable[Mapping[str, Any]]) -> Iterator[ResolvedSetup]:
    """Give the set-up with each of these changes that it accepts, and that keeps its seats."""
    for changes in values:
        with contextlib.suppress(InputError):
            if (varied := setup.with_rules(changes)).seats == setup.seats:
                varied.insist_on_playable()
                yield varied
