"""What the surveys of a board's reach and exposure need of an edition."""

from typing import Any, ClassVar, NamedTuple

from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.editions import part_of
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.kernel.tokens import AIRBORNE, ARTILLERY, FULL, INFANTRY

_HORIZON = 64


class Pace(NamedTuple):
    """How a party that marches may move: on its first turn, its second, and at the most."""

    # The first two leave out the moves that deployments have yet to earn.
    moves: int = 1
    next_moves: int = 1
    most_moves: int = 1
    most_tokens: int = AIRBORNE
    # In a turn that has begun: the tokens that have moved, and those of them at the start.
    tokens_moved: int = 0
    moved_here: int = 0
    # The last turn of all, the last with a hostage to return, and the last that one comes after.
    last_turn: int = _HORIZON
    last_return: int = _HORIZON
    last_received: int = _HORIZON
    # The deployments still open to the first turn, and whether the start has had its own.
    reserve: int = 0
    deployments: int = 0
    deployed_here: bool = False


class Joining(NamedTuple):
    """What follows when tokens come to others of their seat."""

    # The most that a region holds, and whether those that were there count as moved.
    full: int = FULL
    locks: bool = False
    # Whether forming a base gives an isotope, and whether that takes a token.
    arms: bool = False
    arms_spends_unit: bool = False
    # What offers a conversion.
    move_converts: bool = False
    deploy_converts: bool = False
    forming_converts: bool = False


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

    def joining(self, game: Game, seat: int) -> Joining:
        return Joining()

    def crosses_doomed_stone(self, rules: Any, tokens: int) -> bool:
        """Tell whether that many tokens can cross a stone that will not outlive the turn."""
        return True

    def omissions(self, game: Game) -> list[str]:
        """Say what routes make of this game's variant, powers and set-up, and what they omit."""
        return []

    def battery(self, rules: Any) -> int:
        """Return the fewest tokens among which artillery has a stone to cross."""
        return ARTILLERY + INFANTRY

    def meltdown(self, game: Game, attacker: int, defender: int) -> list[str] | None:
        """Return the action of each turn by which the defender's home is melted down, or None."""
        return None


def surveying_of(edition: str) -> Surveying:
    return part_of(edition, "surveying")
