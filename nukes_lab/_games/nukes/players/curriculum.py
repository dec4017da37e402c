"""The games that an edition's nets are trained on, and what lies outside them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.seating import are_even, is_whole
from nukes_lab._games.nukes.editions import edition_name, part_of
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.stocks import by_seat, starting_numbers
from nukes_lab._games.nukes.engine.values import tools_in


class Curriculum(ABC):
    # Games to train from nothing, games to tune a net to a board, and games on each drawn board.
    games: ClassVar[int]
    tuning: ClassVar[int]
    games_per_board: ClassVar[int]
    # How many of the latest samples the learner keeps, and about how often it is fitted to each.
    remembered: ClassVar[int]
    repeats: ClassVar[int]
    # The first three again, for `master`.
    master_games: ClassVar[tuple[int, int, int]]

    @abstractmethod
    def draw(self, rng: np.random.Generator) -> tuple[Layout, Rules]:
        """Draw a board to train on, with its rules."""

    def draw_for_master(self, rng: np.random.Generator) -> tuple[Layout, Rules]:
        return self.draw(rng)

    @abstractmethod
    def outside_training(self, layout: Layout, rules: Rules, master: bool = False) -> list[str]:
        """List the ways in which a board or its rules lie outside all that is drawn to train on."""


def curriculum_of(edition: str | None) -> Curriculum:
    return part_of(edition_name(edition), "curriculum")


def outside_any_training(
    layout: Layout, rules: Rules, set_ups: Mapping[str, tuple[int, int]], widest_gap: int
) -> list[str]:
    """List what lies outside the training of every edition.

    `set_ups` has the least and the most of each number that the nets have met.
    """
    homes, numbers = layout.homes, starting_numbers(rules, layout)
    stocks, inland = numbers["hostages"], hexes.distance(homes[0]) != layout.rings
    found = {
        "a board with gaps": not is_whole(layout.tiles),
        "homes that are inland or unevenly spaced": inland or not are_even(homes),
        "a home that is no city": any(layout.tiles[home] != "city" for home in homes),
        "several tools forbidden to one seat": any(
            len(tools_in(tools)) > 1 for tools in by_seat(rules, "forbid", layout.seats)
        ),
        f"stocks of hostages over {widest_gap} apart": max(stocks) - min(stocks) > widest_gap,
    }
    for name, (least, most) in set_ups.items():
        found[f"{name} outside {least} to {most}"] = not set(numbers[name]) <= set(
            range(least, most + 1)
        )
    return [what for what, so in found.items() if so]
