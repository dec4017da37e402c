"""What an environment must number in the classic edition alone."""

from nukes_lab._games.nukes.board.hexes import Region

# Its own kinds of action and entries of a position, and those that a chosen option adds.
OWN = (
    "support sacrifice smother accept refuse harvest pass harvested turns turn.mover "
    "turn.refused turn.at turn.victims turn.falling turn.stage turn.pending"
)
ADDED_BY: dict[str, str] = {}


def can_join(head: str, origin: Region, target: Region) -> bool:
    """Say whether some position has an action from the one region to the other."""
    return origin != target
