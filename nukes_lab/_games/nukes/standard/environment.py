"""What an environment must number in the standard edition alone."""

from nukes_lab._games.nukes.board.hexes import Region, distance

# Its own kinds of action and entries of a position, and those that a chosen option adds.
OWN = (
    "end capture convert turn.returned turn.moved turn.moves turn.tokens_moved "
    "turn.capture.at turn.capture.of turn.capture.left turn.convert"
)
ADDED_BY = {
    "siege": "deploy reserve turns",
    "fallout": "spread first spreading",
    "covert-network": "swap turn.swapped",
    "pie": "take taken turns",
}


def can_join(head: str, origin: Region, target: Region) -> bool:
    """Say whether some position has an action from the one region to the other."""
    if head == "spread":
        return distance(origin, target) == 1
    if head == "swap":
        return origin < target
    if head == "nuke":
        return distance(origin, target) > 1
    return head == "move 3" or origin != target
