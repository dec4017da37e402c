"""The same board on more rings or fewer."""

import contextlib
import math
from collections.abc import Collection

from nukes_lab._core.errors import InputError
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.board_rules import board_rules_of
from nukes_lab._games.nukes.board.generation import generate
from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.seating import evenly_spaced
from nukes_lab._games.nukes.board.symmetry import images


def resized(
    layout: Layout, rings: int, *, seats: int, locked: Collection[Region], seed: int
) -> Layout:
    """Keep the tiles that fit, move the homes to the new edge, and deal the places that are new.

    What is dealt makes the board legal, if the tiles that are kept allow that.
    """
    leaving = set(layout.homes) - set(locked)
    kept = {
        r: t for r, t in layout.tiles.items() if hexes.distance(r) <= rings and r not in leaving
    }
    symmetry = (
        layout.symmetry if layout.symmetry in board_rules_of(layout.edition).suited(seats) else None
    )
    homes = _homes(
        layout, rings, seats, {r for r in locked if kept.get(r, "city") != "city"}, symmetry
    )
    symmetry = symmetry if symmetry and images(symmetry, homes) else None
    kept |= dict.fromkeys(homes, "city")

    def dealt(fixed: dict[Region, str]) -> Layout:
        return generate(
            symmetry or "random",
            seats=seats,
            seed=seed,
            locked=fixed,
            homes=homes,
            edition=layout.edition,
            rings=rings,
        )

    filling = dealt({})
    with contextlib.suppress(InputError):
        filling = dealt(kept)
    gaps = set(hexes.disc(layout.rings)) - set(layout.tiles)
    tiles = {region: tile for region, tile in filling.tiles.items() if region not in gaps} | kept
    return layout.replace(tiles=tiles, homes=homes, symmetry=symmetry)


def _homes(
    layout: Layout, rings: int, seats: int, barred: Collection[Region], symmetry: str | None
) -> tuple[Region, ...]:
    """Choose even places that spare the locks, then suit the symmetry, then face as before."""
    facing = hexes.position(layout.homes[0] if layout.homes else (rings, 0))

    def cost(homes: tuple[Region, ...]) -> tuple[int, bool, float]:
        x, y = hexes.position(homes[0])
        turn = math.remainder(math.atan2(y, x) - math.atan2(facing[1], facing[0]), math.tau)
        unfit = symmetry is not None and not images(symmetry, homes)
        return sum(home in barred for home in homes), unfit, abs(turn)

    return min((evenly_spaced(first, seats) for first in hexes.ring(rings)), key=cost)
