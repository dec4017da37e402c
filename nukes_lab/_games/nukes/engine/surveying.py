"""What the surveys of a board's reach and exposure need of an edition."""

from typing import Any, ClassVar, NamedTuple

from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.editions import part_of
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.kernel.tokens import ARTILLERY, INFANTRY


class Pace(NamedTuple):
    """How a party that marches may move: on its first turn, its second, and at the most."""

    moves: int = 1
    next_moves: int = 1
    most_moves: int = 1
    # In a turn that has begun: the tokens that have moved, and those of them at the start.
    tokens_moved: int = 0
    moved_here: int = 0
    last_turn: int = 64


class Surveying:
    """The defaults are for an edition with one move a turn and no meltdown."""

    # The ways in which a home can be harmed.
    ways: ClassVar[tuple[str, ...]]
    # How routes and threats are found, in a report's words.
    survey_method: ClassVar[str]
    threat_method: ClassVar[str]

    def pace(self, game: Game, seat: int, start: Region) -> Pace:
        """Return the pace of the seat's party that sets out from `start`."""
        return Pace()

    def battery(self, rules: Any) -> int:
        """Return the fewest tokens among which artillery has a stone to cross."""
        return ARTILLERY + INFANTRY

    def meltdown(self, game: Game, attacker: int, defender: int) -> list[str] | None:
        """Return the action of each turn by which the defender's home is melted down, or None."""
        return None


def surveying_of(edition: str) -> Surveying:
    return part_of(edition, "surveying")
