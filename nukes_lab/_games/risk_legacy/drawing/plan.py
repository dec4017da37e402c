"""Where a drawing puts territories and borders, so that every name and line can be read."""

import functools
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from nukes_lab._core.fields import FrozenDict
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.geometry import Points, points_of
from nukes_lab._plots.scenes import Box

# Half of a territory's width and height.
HALF = complex(0.98, 0.56)
# The least distance between two territories, across and down.
_ROOM = complex(2.55, 1.8)
_USUAL_STEP, _MOST_AREA, _PUSHES = 2.35, 11.0, 200
_MARGIN, _STUB = 0.75, 1.25
# A border that spans more of the map than this, from edge to edge, goes round the back.
_WRAPS, _NEAR_THE_EDGE, _FEWEST_TO_WRAP = 0.7, 0.16, 4
_BENDS = (0.0, 0.7, -0.7, 1.3, -1.3, 2.0, -2.0, 2.8, -2.8)
_ALONG = np.linspace(0, 1, 25)


class Route(NamedTuple):
    """A border's line, or two where it leaves the map and comes in at the other side."""

    start: str
    end: str
    lines: tuple[Points, ...]


class Plan(NamedTuple):
    at: Mapping[str, complex]
    routes: tuple[Route, ...]
    box: Box


def plan_of(board: Board) -> Plan:
    return _plan(board.touches, tuple(points_of(board).tolist()), True)


def plan_at(board: Board, at: Mapping[str, complex]) -> Plan:
    """Draw the territories just where they are put."""
    return _plan(board.touches, tuple(at[name] for name in board.territories), False)


@functools.lru_cache(maxsize=16)
def _plan(touches: Mapping[str, tuple[str, ...]], given: tuple[complex, ...], spread: bool) -> Plan:
    points = _apart(_scaled(np.array(given))) if spread else np.array(given)
    at = dict(zip(touches, points.tolist(), strict=True))
    low = complex(points.real.min(), points.imag.min())
    high = complex(points.real.max(), points.imag.max())
    routes = tuple(
        Route(a, b, _wrapped(at[a], at[b], low, high) or (_curve(at[a], at[b], points),))
        for a in touches
        for b in touches[a]
        if a < b
    )
    border = HALF + _MARGIN * (1 + 1j)
    corners = np.concatenate([[low - border, high + border], *(x for r in routes for x in r.lines)])
    box = (corners.real.min(), corners.imag.min(), corners.real.max(), corners.imag.max())
    return Plan(FrozenDict(at), routes, box)


def _scaled(points: Points) -> Points:
    if len(points) < 2:
        return points * 0
    apart = abs(points[:, None] - points)
    nearest = np.where(apart > 0, apart, np.inf).min(axis=1)
    scale = _USUAL_STEP / np.median(nearest)
    # A few far-flung territories must not make the whole picture tiny.
    longest = max(np.ptp(points.real), np.ptp(points.imag))
    scale = min(scale, np.sqrt(3 * _MOST_AREA * len(points)) / max(longest, 1e-9))
    return (points - points.mean()) * scale


def _apart(points: Points) -> Points:
    """Push territories that overlap away from each other, and leave the rest where they are."""
    nudges = 1e-3 * np.exp(2.4j * np.arange(len(points)))
    points = points.real / _ROOM.real + 1j * points.imag / _ROOM.imag + nudges
    for _ in range(_PUSHES):
        gaps = points[:, None] - points
        # Between a circle and a square, as the territories are.
        lengths = np.sqrt(np.hypot(gaps.real**2, gaps.imag**2)) + np.eye(len(points))
        if lengths.min() > 0.97:
            break
        points = points + 0.45 * (gaps / lengths * np.maximum(1 - lengths, 0)).sum(axis=1)
    return points.real * _ROOM.real + 1j * points.imag * _ROOM.imag


def _wrapped(a: complex, b: complex, low: complex, high: complex) -> tuple[Points, ...]:
    for way in (1, 1j):
        ends, least, most = [(p / way).real for p in (a, b)], (low / way).real, (high / way).real
        span, reach = most - least, (HALF / way).real + _MARGIN + _STUB
        from_edges = max(min(ends) - least, most - max(ends))
        is_far = abs(ends[0] - ends[1]) > max(_WRAPS * span, _FEWEST_TO_WRAP * (_ROOM / way).real)
        if is_far and from_edges < _NEAR_THE_EDGE * span:
            edges = (least - reach, most + reach)[:: 1 if ends[0] < ends[1] else -1]
            out, back = (
                p + way * (edge - end) * _ALONG
                for p, edge, end in zip((a, b), edges, ends, strict=True)
            )
            return np.asarray(out, complex), np.asarray(back[::-1], complex)
    return ()


def _curve(a: complex, b: complex, points: Points) -> Points:
    """Bend a border round the territories that it would seem to join on its way."""
    others, best = points[(points != a) & (points != b)], (-1.0, a + (b - a) * _ALONG)
    if a == b or not len(others):
        return best[1]
    for bend in _BENDS:
        line = a + (b - a) * (_ALONG + 1j * bend / abs(b - a) * 4 * _ALONG * (1 - _ALONG))
        if (clear := min(float(outside(line[:, None] - others).min()), 1.15)) > best[0] + 0.05:
            best = (clear, line)
        if best[0] >= 1.1:
            break
    return best[1]


def outside(offsets: Points) -> np.ndarray:
    """Measure from a territory's middle, so that its outline is at about 1."""
    return np.sqrt(np.hypot((offsets.real / HALF.real) ** 2, (offsets.imag / HALF.imag) ** 2))
