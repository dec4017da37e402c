"""What the design tools may change: by default, a set-up's declared options.

A game that has more to change subclasses these in its `hooks/design.py`.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, TypeAlias

from nukes_lab._core.effort import Effort, Tier
from nukes_lab._core.errors import InputError
from nukes_lab._core.options import all_typed
from nukes_lab._core.policy import Player
from nukes_lab._core.resolved import ResolvedSetup, hooks_for
from nukes_lab._design.spaces import (
    SCREENED,
    TRIED,
    OptionHandicaps,
    SearchSpace,
    insist_on_options,
    varied,
)
from nukes_lab._simulation.checking import no_placement

# The columns that describe a change, `what` among them, and the set-up with that change.
Change: TypeAlias = tuple[dict[str, Any], ResolvedSetup]

_LONGEST_LIST = 16


class Bounds(NamedTuple):
    """What the optimiser may not do. `vary` names the parts that may change, or is None for all."""

    locked: list[Any]
    placement: Any
    vary: Collection[str] | None
    one_box: bool


class Score(NamedTuple):
    """A number for each seat in a game's last position, by which a match's tie may be broken."""

    name: str
    words: str
    by_seat: Callable[[Any], Sequence[float]]


class DesignHooks:
    # The kinds of change for what-if, the usual one first, each with its games for one change.
    kinds: ClassVar[Mapping[str, int]] = {"options": 900}
    # Half of the candidates that a search's final race begins with.
    finalists = 6
    score: Score | None = None

    def __init__(self, setup: ResolvedSetup) -> None:
        self.setup = setup

    # Who judges a remedy.

    def levels(self, effort: Effort) -> list[Player]:
        """Give the verdict's levels that stand for people, with the yardsticks, weakest first."""
        setup = self.setup
        levels = list(setup.levels(effort))
        people = [player for player in levels if setup.tier(player) > Tier.SCRIPTED] or levels[-1:]
        return sorted(dict.fromkeys([*self.yardsticks(effort), *people]), key=setup.tier)

    def yardsticks(self, effort: Effort) -> list[Player]:
        """Give players under whom a remedy must hold too, though they are no level of a verdict."""
        return []

    def expense(self, player: Player) -> float:
        """Say how many times more a game costs here than is usual for the player's tier."""
        return self.setup.cost(player)

    @property
    def starter(self) -> int | None:
        """The seat that starts what-if's games, or None where the rules decide that."""
        return 0 if self.setup.has_starter else None

    # What may change.

    def changes(self, kind: str, biome: str | None) -> Iterator[Change]:
        insist_on_options(self.setup)
        for name, option in self.setup.declared.items():
            for value in option.spread(TRIED):
                for setup in varied(self.setup, [{name: value}]):
                    if setup != self.setup:
                        yield {"what": all_typed({name: value}), "option": name}, setup

    def handicaps(self) -> list[ResolvedSetup]:
        """List the handicaps to try first, with the set-up itself among them."""
        insist_on_options(self.setup)
        declared = self.setup.declared.items()
        values = ({name: value} for name, option in declared for value in option.spread(SCREENED))
        return list(dict.fromkeys([self.setup, *varied(self.setup, values)]))

    def handicap_space(self, one_box: bool) -> SearchSpace:
        return OptionHandicaps(self.setup, self.handicaps())

    def space(self, bounds: Bounds) -> SearchSpace:
        if bounds.placement is not None:
            raise no_placement(self.setup)
        if bounds.vary is not None:
            raise InputError(f"Only a board has parts to vary: lock options of {self.setup.name}.")
        return self.option_space(bounds.locked)

    def option_space(self, locked: list[Any]) -> SearchSpace:
        return SearchSpace(self.setup, locked)

    # The formats of play.

    def handicap_list(self) -> list[ResolvedSetup]:
        """List the handicaps that a person may choose from. No games go into it."""
        handicaps = self.handicaps()
        return handicaps[:: -(-len(handicaps) // _LONGEST_LIST)]

    def with_pie(self, pie: bool) -> ResolvedSetup | None:
        """Give the set-up with or without the pie rule, or None if the game has no such rule."""
        return None

    # What is handed back.

    def offered(self, setup: ResolvedSetup, note: str, name: str | None = None) -> ResolvedSetup:
        """Make a candidate ready to hand back, under `name`. `note` says how it measured."""
        return (
            setup.renamed(f"{name} ({all_typed(setup.changed) or 'defaults'})") if name else setup
        )

    def handicap_name(self, setup: ResolvedSetup) -> str:
        """Name a handicap inside a sentence."""
        return all_typed(setup.changed) or "the usual set-up"

    def instructions(self, setup: ResolvedSetup) -> list[str]:
        """Say in words how to set a handicap up, where its options do not speak for themselves."""
        return []

    def differences(self, setup: ResolvedSetup) -> list[str]:
        """Say what the optimiser has changed, where neither options nor a picture would."""
        return []

    def shortages(self, setup: ResolvedSetup) -> list[str]:
        """Say what a set-up needs beyond one box."""
        return []


def design_hooks(setup: ResolvedSetup) -> DesignHooks:
    setup.insist_on_playable()
    return hooks_for(setup, "design", DesignHooks)
