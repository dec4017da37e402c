"""Whether every seat can be sure of a start, given that no two HQs may touch."""

from collections.abc import Sequence

import numpy as np

from nukes_lab._games.risk_legacy.board.board import Board

_MOST_SECONDS = 10


def most_seated(board: Board, legal: Sequence[Sequence[str]]) -> int:
    """Count the seats that can start if all pick kindly. `legal` lists each seat's starts."""
    barred: set[str] = set()
    for starts in legal:
        free = [name for name in starts if name not in barred]
        if not free:
            found = _picks(board, legal, [])
            return len(legal) if found is None else len(found)
        pick = min(free, key=lambda name: len(board.touches[name]))
        barred |= {pick, *board.touches[pick]}
    return len(legal)


def shutting_out(board: Board, legal: Sequence[Sequence[str]]) -> list[str] | None:
    """Find starts that the others may take, and that leave some seat with none."""
    reach = sorted((1 + len(ends) for ends in board.touches.values()), reverse=True)
    for seat, starts in enumerate(legal):
        if starts not in legal[:seat] and len(starts) <= sum(reach[: len(legal) - 1]):
            others = [*legal[:seat], *legal[seat + 1 :]]
            if picks := _picks(board, others, starts):
                return picks
    return None


def _picks(board: Board, legal: Sequence[Sequence[str]], barred: Sequence[str]) -> list[str] | None:
    """Seat as many as possible, or with `barred`, as few as will bar all of those."""
    from scipy import optimize, sparse

    picks = [(seat, name) for seat, starts in enumerate(legal) for name in starts]
    if not picks:
        return []
    seats, names = np.array([seat for seat, _ in picks]), board.territories
    at = sparse.csr_array(np.array(names)[:, None] == [name for _, name in picks], dtype=float)
    pairs = [{a, b} for a in names for b in (a, *board.touches[a]) if a <= b]
    groups = pairs + [{name, *board.touches[name]} for name in barred]
    within = sparse.csr_array([[name in group for name in names] for group in groups], dtype=float)
    is_pair = np.arange(len(groups)) < len(pairs)
    found = optimize.milp(
        np.full(len(picks), 1 if barred else -1),
        integrality=1,
        bounds=(0, 1),
        constraints=[
            (np.arange(len(legal))[:, None] == seats, 0, 1),
            (within @ at, 1 - is_pair, np.where(is_pair, 1, np.inf)),
        ],
        options={"time_limit": _MOST_SECONDS},
    )
    if not found.success:
        return None
    return sorted(name for (_, name), taken in zip(picks, found.x, strict=True) if taken > 0.5)
