"""Terrain from a seed, the same for both seats."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from nukes_lab._core.errors import InputError, checked_seed, one_of, whole_number
from nukes_lab._games.steampunk.scenario.board import Board, rectangle
from nukes_lab._games.steampunk.scenario.editing import without_hexes
from nukes_lab._games.steampunk.scenario.hexes import Hex, hex_text, neighbours
from nukes_lab._games.steampunk.scenario.limits import MOST_HEXES
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.scenario.symmetry import SYMMETRIES, twinnings
from nukes_lab._games.steampunk.scenario.terrain import TERRAINS

METHODS = (*SYMMETRIES, "random")
# The share of a home that is not clear, about as in the samples. The middle has half of it.
DENSITY = 0.35

_AT_HOME = {"forest": 8, "hill": 4, "building": 3, "ruins": 2, "mountain": 1, "swamp": 1}
_BETWEEN = {"rough": 3, "swamp": 3, "ruins": 1}
# A neighbour of the same kind makes these so many times as likely.
_SPREADING, _SPREAD = ("forest", "hill", "swamp", "rough"), 3
_TRIES = 50


def size_of(board: Board) -> tuple[int, int]:
    """Count its rows, and the hexes of the longest."""
    rows = Counter(r for _, r in board.terrain)
    return len(rows), max(rows.values())


def outline(method: str, rows: int = 9, columns: int = 7) -> Board:
    """Give a clear board that can have that symmetry, with a third of its rows in each home."""
    rows = whole_number("The number of rows", rows, 2, MOST_HEXES)
    columns = whole_number("The number of columns", columns, 2, MOST_HEXES)
    board = rectangle(rows, columns, max(1, rows // 3))
    if method == "mirror" and rows % 2 == 0:
        raise InputError(f"A mirrored board needs an odd number of rows, not {rows}.")
    if method != "half-turn" or rows % 2 == 0:
        return board
    # Turned round, the rows that stick out to the right would stick out to the left.
    ends = [(q, r) for q, r in board.terrain if r % 2 and (q + 1, r) not in board.terrain]
    return without_hexes(board, ends)


def with_new_terrain(
    scenario: Scenario,
    method: str,
    seed: int,
    *,
    rows: int | None = None,
    columns: int | None = None,
    density: float = DENSITY,
    locked: Mapping[Any, str] | None = None,
) -> Scenario:
    """Keep the board's outline, unless a size is given or it cannot have the symmetry."""
    method, rng = one_of("method", method, METHODS), np.random.default_rng(checked_seed(seed))
    if isinstance(density, bool) or not isinstance(density, int | float) or not 0 <= density <= 1:
        raise InputError(f"The density must be a number from 0 to 1, not {density!r}.")
    board = scenario.board
    if rows is not None or columns is not None or _twins(board, method) is None:
        usual = size_of(board)
        rows = max(3, usual[0] | (method == "mirror")) if rows is None else rows
        board = outline(method, rows, max(2, usual[1]) if columns is None else columns)
    twins = _twins(board, method)
    assert twins is not None
    fixed = _fixed(board, twins, locked or {})
    bare = board.replace(terrain=dict.fromkeys(board.terrain, "clear") | fixed)
    allowed = _findings(scenario.replace(board=bare))
    for _ in range(_TRIES):
        terrain = _terrain(board, twins, fixed, density, rng)
        made = scenario.replace(board=board.replace(terrain=terrain))
        if _findings(made) <= allowed:
            return made
    raise InputError("Terrain so dense leaves these armies no room: choose a lower density.")


def _twins(board: Board, method: str) -> Mapping[Hex, Hex] | None:
    if method == "random":
        return {at: at for at in board.terrain}
    return next(twinnings(board, method), None)


def _findings(scenario: Scenario) -> set[str]:
    check = scenario.validate()
    return {problem.code for problem in (*check.problems, *check.warnings)}


def _fixed(board: Board, twins: Mapping[Hex, Hex], locked: Mapping[Any, str]) -> dict[Hex, str]:
    fixed: dict[Hex, str] = {}
    for given, name in locked.items():
        at, kind = board.hex(given), one_of("terrain", name, TERRAINS)
        if fixed.get(at, kind) != kind:
            raise InputError(
                f"The hexes {hex_text(twins[at])} and {hex_text(at)} are twins, so they cannot be "
                f"{fixed[at]} and {kind}."
            )
        fixed[at] = fixed[twins[at]] = kind
    return fixed


def _terrain(
    board: Board,
    twins: Mapping[Hex, Hex],
    fixed: Mapping[Hex, str],
    density: float,
    rng: np.random.Generator,
) -> dict[Hex, str]:
    terrain = dict.fromkeys(board.terrain, "clear") | dict(fixed)
    for seat, kinds, share in ((0, _AT_HOME, 1), (1, _AT_HOME, 1), (None, _BETWEEN, 0.5)):
        # Of two twins, only one is drawn for.
        free = [
            at
            for at in board.terrain
            if board.home_of(at) == seat and at not in fixed and _leads(board, at, twins[at])
        ]
        for place in rng.permutation(len(free))[: round(density * share * len(free))]:
            at = free[place]
            near = {terrain.get(other) for other in neighbours(at)}.intersection(_SPREADING)
            weights = np.array([n * (_SPREAD if kind in near else 1) for kind, n in kinds.items()])
            kind = str(rng.choice(list(kinds), p=weights / weights.sum()))
            terrain[at] = terrain[twins[at]] = kind
    return terrain


def _leads(board: Board, at: Hex, twin: Hex) -> bool:
    return at <= twin if board.home_of(at) == board.home_of(twin) else board.home_of(at) == 0
