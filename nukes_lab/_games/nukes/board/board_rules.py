"""What an edition says about building a board."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from nukes_lab._core.errors import InputError
from nukes_lab._core.validation import Problem
from nukes_lab._core.wording import CARDINALS, counted
from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.editions import EDITIONS, edition_name, how_to_choose, part_of


class Allotment(NamedTuple):
    """The tiles of a board: a hand a seat, its home among them, spare tiles, and the centre."""

    seats: int
    rings: int
    hand: Counter[str]
    # How many more tiles there are, of any biome but city.
    spare: int
    centres: list[str]

    @property
    def dealt(self) -> Counter[str]:
        return Counter({biome: number * self.seats for biome, number in self.hand.items()})

    def surplus(self, tiles: Counter[str]) -> Counter[str]:
        """Of these tiles around the centre, those that neither hands nor spares account for."""
        over = tiles - self.dealt
        spared = over.total() - over["city"] <= self.spare
        return +Counter(city=over["city"]) if spared else over


class BoardRules(ABC):
    seats: range
    rings: range
    # For each symmetry, the numbers of seats that it suits.
    symmetries: ClassVar[Mapping[str, tuple[int, ...]]]
    has_rivers = False
    # Whether a board may be other than whole rings.
    has_gaps = False
    # The biomes that a draft keeps from touching their own kind, while there is a choice.
    apart: tuple[str, ...] = ()
    # The centre of a board that is dealt, or None to draw it.
    usual_centre: str | None = None
    # The tiles that come with the game, if the rulebook counts them.
    box: Counter[str] | None = None

    @abstractmethod
    def usual_rings(self, seats: int) -> int: ...

    @abstractmethod
    def allotment(self, seats: int, rings: int) -> Allotment:
        """What a new board is made of."""

    @abstractmethod
    def binding(self, seats: int, regions: Collection[Region]) -> Allotment | None:
        """What a board on these regions must be made of, if the rulebook says."""

    @abstractmethod
    def legal_regions(self, layout: Layout) -> Sequence[Region]:
        """Those of the legal shape that is nearest to the layout's."""

    @abstractmethod
    def faults(self, layout: Layout) -> Iterator[Problem]: ...

    @abstractmethod
    def warnings(self, layout: Layout) -> Iterator[Problem]: ...

    def building_rules(self, rules: Mapping[str, Any]) -> dict[str, Any]:
        """Of these options, those that bind building a board. None, if they cannot be read."""
        return {}

    def narrowed(self, allotment: Allotment, rules: Mapping[str, Any]) -> Allotment:
        """The allotment, less what these options bar."""
        return allotment

    def suited(self, seats: int) -> list[str]:
        return [name for name, numbers in self.symmetries.items() if seats in numbers]

    def obstacle(self, layout: Layout) -> str | None:
        """Why the edition cannot play this board at all, legal or not."""
        if layout.seats not in self.seats:
            return f"has {counted(layout.seats, 'home')}"
        return "has rivers" if layout.rivers and not self.has_rivers else None


def board_rules_of(edition: str) -> BoardRules:
    return part_of(edition_name(edition), "board_rules")


def in_words(numbers: range) -> str:
    joint = "or" if len(numbers) == 2 else "to"
    return f"{CARDINALS[numbers[0]]} {joint} {CARDINALS[numbers[-1]]}"


def other_edition(layout: Layout) -> str | None:
    """Advice, if the layout's edition cannot play it and another can."""
    obstacle = board_rules_of(layout.edition).obstacle(layout)
    able = [name for name in EDITIONS if obstacle and not board_rules_of(name).obstacle(layout)]
    if not able:
        return None
    only_one = f"only the {able[0]} edition can play it"
    return f"This board {obstacle}, so {only_one}: {how_to_choose(able[0])}."


def playable(layout: Layout) -> Layout:
    board_rules = board_rules_of(layout.edition)
    if obstacle := board_rules.obstacle(layout):
        raise InputError(
            other_edition(layout)
            or f"This board {obstacle} and the game needs {in_words(board_rules.seats)}: "
            "put that many cities on the outer ring, or name the homes."
        )
    return layout
