"""Where territories lie, and the turns and mirrors that leave a drawn map the same."""

import functools
from collections.abc import Iterator, Mapping

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from nukes_lab._games.risk_legacy.board.board import Board

Points = NDArray[np.complex128]

# How many copies of one part make up the whole map.
SYMMETRIES = {"half-turn": 2, "third-turn": 3, "quarter-turn": 4, "fifth-turn": 5, "mirror": 2}
# The usual distance between neighbours, in the pixels of a map that we lay out.
SPACING = 90
_SLACK = 0.2


def image(points: Points, symmetry: str, times: int = 1) -> Points:
    """Turn points about 0, or mirror them from left to right, so many times."""
    if symmetry == "mirror":
        return -points.conjugate() if times % 2 else points
    return points * np.exp(2j * np.pi * times / SYMMETRIES[symmetry])


def points_of(board: Board) -> Points:
    """Place each territory, in name order, as x + iy. Those without a position get one."""
    given = board.positions if len(set(board.positions.values())) > 1 else {}
    if len(given) == len(board.territories):
        return np.array([complex(*given[name]) for name in board.territories])
    return _laid_out(board.touches, board.positions if given else None)


@functools.lru_cache(maxsize=16)
def _laid_out(
    touches: Mapping[str, tuple[str, ...]], given: Mapping[str, tuple[float, float]] | None
) -> Points:
    graph = nx.Graph(dict(touches))
    if given:
        places = {name: np.array(point) for name, point in given.items()}
        apart = np.ptp(list(places.values()), axis=0).max() / np.sqrt(len(graph))
        places = nx.spring_layout(graph, k=apart, pos=places, fixed=list(given), seed=0)
        return np.array([complex(*places[name]) for name in touches])
    steps = dict(nx.shortest_path_length(graph))
    beyond = 1 + max(max(row.values()) for row in steps.values())
    steps = {start: dict.fromkeys(graph, beyond) | row for start, row in steps.items()}
    places = nx.kamada_kawai_layout(graph, dist=steps, scale=SPACING * np.sqrt(len(graph)) * 0.7)
    return np.array([complex(*places[name]) for name in touches])


def pixels(board: Board) -> dict[str, tuple[int, int]]:
    """Give whole positions, none of them negative, as a .map file needs."""
    points = points_of(board)
    span = max(np.ptp(points.real), np.ptp(points.imag))
    if 0 < span < len(points):
        points = points * SPACING * np.sqrt(len(points)) / span
    if min(points.real.min(), points.imag.min()) < 0:
        points = points - complex(points.real.min(), points.imag.min()) + SPACING * (0.5 + 0.5j)
    return {
        n: (round(p.real), round(p.imag))
        for n, p in zip(board.territories, points.tolist(), strict=True)
    }


def symmetries(board: Board) -> Iterator[str]:
    """Name those that carry the drawn map, with its borders, bonuses and marks, onto itself."""
    names = board.territories
    if len(names) < 2 or len(board.positions) < len(names):
        return
    points = points_of(board) - points_of(board).mean()
    nearest = np.sort(abs(points[:, None] - points), axis=1)[:, 1]
    for symmetry in SYMMETRIES:
        apart = abs(image(points, symmetry)[:, None] - points)
        onto = dict(zip(names, (names[place] for place in apart.argmin(axis=1)), strict=True))
        if (apart.min(axis=1) < _SLACK * nearest).all() and _keeps(board, onto):
            yield symmetry


def _keeps(board: Board, onto: Mapping[str, str]) -> bool:
    def marks(name: str) -> tuple[object, ...]:
        bonus = board.bonus(board.continent_of[name])
        return bonus, board.scars.get(name), board.toll(name), board.worth(name)

    continents = {frozenset(one.territories) for one in board.continents.values()}
    return continents == {frozenset(map(onto.__getitem__, one)) for one in continents} and all(
        marks(name) == marks(twin)
        and {onto[n] for n in board.leads_to[name]} == {*board.leads_to[twin]}
        for name, twin in onto.items()
    )
