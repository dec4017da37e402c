"""The ways of turning or mirroring a board that give each seat the other's home."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from nukes_lab._games.steampunk.scenario.board import Board
from nukes_lab._games.steampunk.scenario.hexes import Hex

SYMMETRIES = ("mirror", "half-turn")


def _images(name: str, hexes: Iterable[Hex]) -> Iterator[list[Hex]]:
    """Give the hexes after each motion of that kind about the origin."""
    if name == "half-turn":
        yield [(-q, -r) for q, r in hexes]
        return
    moved = [(q + r, -r) for q, r in hexes]
    for _ in range(6):
        yield moved
        moved = [(-r, q + r) for q, r in moved]


def twinnings(board: Board, name: str) -> Iterator[Mapping[Hex, Hex]]:
    """Give each map of that kind from a hex to its twin. The terrain is not looked at."""
    hexes, first = list(board.terrain), min(board.terrain)
    for moved in _images(name, hexes):
        q, r = first[0] - min(moved)[0], first[1] - min(moved)[1]
        twins = {at: (to[0] + q, to[1] + r) for at, to in zip(hexes, moved, strict=True)}
        fits = all(twins.get(to) == at for at, to in twins.items())
        if fits and {twins[at] for at in board.homes[0]} == set(board.homes[1]):
            yield twins


@lru_cache(maxsize=64)
def symmetries(board: Board) -> Mapping[str, Mapping[Hex, Hex]]:
    """Give those that the terrain has too, each with its twins."""
    return {
        name: twins
        for name in SYMMETRIES
        for twins in twinnings(board, name)
        if all(board.terrain[at] == board.terrain[to] for at, to in twins.items())
    }


def twins_for_painting(board: Board) -> tuple[str, Mapping[Hex, Hex]]:
    """Name a symmetry that the terrain has, or else one that the outline has, with its twins."""
    possible = ((name, twins) for name in SYMMETRIES for twins in twinnings(board, name))
    return next(itertools.chain(symmetries(board).items(), possible), ("", {}))
