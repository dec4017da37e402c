"""Where homes lie."""

import itertools
from collections.abc import Collection, Sequence

from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.hexes import Region


def _clockwise_ring(first: Region) -> list[Region]:
    return hexes.clockwise(hexes.ring(hexes.distance(first)), first)


def evenly_spaced(first: Region, seats: int) -> tuple[Region, ...]:
    """Homes clockwise around the ring of the first, as evenly as it allows."""
    ring = _clockwise_ring(first)
    return tuple(
        ring[(2 * seat * len(ring) + seats) // (2 * seats) % len(ring)] for seat in range(seats)
    )


def are_even(homes: Sequence[Region]) -> bool:
    """Whether they lie on one ring, with gaps that differ by a step at most."""
    ring = _clockwise_ring(homes[0])
    if not set(homes) <= set(ring):
        return False
    places = sorted(map(ring.index, homes))
    gaps = [b - a for a, b in itertools.pairwise([*places, len(ring)])]
    return max(gaps) - min(gaps) <= 1


def are_clockwise(homes: Sequence[Region]) -> bool:
    return list(homes) == hexes.clockwise(homes, homes[0])


def is_whole(regions: Collection[Region]) -> bool:
    """Whether they are whole rings, unlike boards that are joined."""
    return len(regions) == len(hexes.disc(max(map(hexes.distance, regions))))


def on_edge(regions: Collection[Region], region: Region) -> bool:
    return any(other not in regions for other in hexes.neighbours(region))
