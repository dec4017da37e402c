"""What the engine needs of an edition, beside its kernel."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.editions import edition_name, part_of
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.state import biomes_in
from nukes_lab._games.nukes.kernel.tokens import State, States


class Edition(ABC):
    """Reads, writes and explains one edition's records. Loading one registers its kernel."""

    name: ClassVar[str]
    state: ClassVar[np.dtype[Any]]
    endings: ClassVar[tuple[str, ...]]
    # The entries of a position that only this edition has.
    entries: ClassVar[tuple[str, ...]]

    @abstractmethod
    def pack(
        self, states: States, position: Mapping[str, Any], tiles: Mapping[Region, str], rules: Rules
    ) -> None:
        """Fill in a record that has its terrain and seats, and set the tokens out."""

    @abstractmethod
    def unpack(self, state: State) -> dict[str, Any]:
        """Return the position's `entries`."""

    def opening_entries(self, rules: Any, seats: int, first: int) -> dict[str, Any]:
        """Return those of its `entries` that an opening position needs."""
        return {}

    def endings_under(self, rules: Any) -> tuple[str, ...]:
        """Return the first so many of its `endings`: those that these rules have."""
        return self.endings

    def tiles(self, state: State) -> dict[Region, str]:
        return biomes_in(state)

    @abstractmethod
    def mid_turn(self, state: State) -> bool:
        """Tell whether the turn has begun."""

    @abstractmethod
    def longest_game(self, state: State) -> int:
        """Return a bound on the number of actions that are left."""


def edition_named(name: str | None) -> Edition:
    return part_of(edition_name(name), "edition")
