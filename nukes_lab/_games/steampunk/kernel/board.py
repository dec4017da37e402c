"""Distances, bearings and sight, and who stands where."""

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import wrapping_sum
from nukes_lab._compiled.rng import scrambled
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.lists import BLOCKING, MARKED, cut, item, length, push
from nukes_lab._games.steampunk.kernel.records import (
    State,
    Unit,
    World,
    cell,
    hex_at,
    remembered,
    side,
)

DX, DY = np.array([2, 1, -1, -2, -1, 1]), np.array([0, 1, 1, 0, -1, -1])
FAR = 1 << 20
# How near the lower end a level obstructs, by the higher end, the lower end and the level.
_WITHIN = np.zeros((3, 3, 3), np.int64)
_WITHIN[0, 0], _WITHIN[1, 0], _WITHIN[1, 1] = (FAR, FAR, FAR), (2, FAR, FAR), (0, 0, FAR)
_WITHIN[2, 0], _WITHIN[2, 1] = (1, 2, FAR), (0, 1, FAR)
_OBSTRUCTS = _WITHIN.ravel()
_BOTH_SIDES = 3


@inlined
def span(x: int, y: int) -> int:
    """Give the distance of an offset."""
    return max(abs(y), (abs(x) + abs(y)) >> 1)


@inlined
def apart(u: Unit, other: Unit) -> int:
    return span(other.x - u.x, other.y - u.y)


@inlined
def bearing(x: int, y: int, facing: int) -> int:
    """Say where an offset lies for that facing."""
    if x == 0 and y == 0:
        return k.SAME_HEX
    across, down = abs(x), 3 * abs(y)
    half = 3 if x == 0 else int(across <= down) + int(across < down)
    half = 6 - half if x < 0 else half
    half = (12 - half if y < 0 else half) - 2 * facing
    return half + 12 if half < 0 else 0 if half == 12 else half


@inlined
def foremost_sector(half: int) -> int:
    return min(half, 12 - half) >> 1


@inlined
def turned(facing: int, steps: int) -> int:
    """Turn 0 to 5 directions clockwise."""
    way = facing + steps
    return way - 6 if way > 5 else way


@inlined
def forwardness(s: State, facing: int, x: int, y: int) -> int:
    """Rank an offset for ties. The result is nearer to 0 than FAR * FAR."""
    ahead, down = DX[facing], DY[facing]
    return (ahead * x + 3 * down * y) * FAR + s.hand * (ahead * y - down * x)


@inlined
def height(terrain: int) -> int:
    return max(0, terrain - k.BUILDING)


@inlined
def is_smoky(s: State, at: int) -> int:
    return cell(s, at).kinds >> k.SMOKE & 1


@rule
def note_terrain(s: State, w: World) -> None:
    """Call this whenever the terrain has changed."""
    cut(s, BLOCKING, 0)
    lie = 0
    for at in range(w.hex_count):
        terrain = cell(s, at).terrain
        if terrain >= k.FOREST:
            push(s, BLOCKING, at)
            lie = scrambled(wrapping_sum(lie, at * 4 + int(height(terrain)) + 1))
    s.lie = lie


@rule
def _obstructed(s: State, w: World, a: int, b: int, among: int) -> int:
    """Give a bit for each side of the line on which a hex of that list obstructs."""
    low = 2 if a & 1 else height(cell(s, a >> 1).terrain)
    high = 2 if b & 1 else height(cell(s, b >> 1).terrain)
    if low > high:
        a, b, low, high = b, a, high, low
    start, end, sides = hex_at(w, a >> 1), hex_at(w, b >> 1), 0
    x, y = end.x - start.x, end.y - start.y
    width, whole = max(abs(2 * x), abs(x) + abs(3 * y)), x * x + 3 * y * y
    for index in range(length(s, among)):
        at = item(s, among, index)
        cx, cy = hex_at(w, at).x - start.x, hex_at(w, at).y - start.y
        aside = 3 * (x * cy - y * cx)
        if abs(aside) > width or not 0 < cx * x + 3 * cy * y < whole:
            continue
        level = height(cell(s, at).terrain)
        blocks = among == BLOCKING or is_smoky(s, at) == 1
        if blocks and span(cx, cy) <= _OBSTRUCTS[9 * high + 3 * low + level]:
            sides |= _BOTH_SIDES if abs(aside) < width else 1 if aside > 0 else 2
    return sides


@rule
def in_sight(s: State, w: World, a: int, b: int) -> bool:
    """Say whether there is sight between two places."""
    pair = int(a) * 2 * int(w.hex_count) + int(b)
    memory, question = remembered(w, pair & w.sight_mask), (int(s.lie) ^ pair << 3 | 4) & ~3
    known = memory.value
    if known & ~3 != question:
        known = question | _obstructed(s, w, a, b, BLOCKING)
        memory.value = known
    sides = known & 3
    if sides != _BOTH_SIDES and length(s, MARKED) > 0:
        sides |= _obstructed(s, w, a, b, MARKED)
    return sides != _BOTH_SIDES


@inlined
def load(s: State, place: int, seat: int) -> int:
    return side(s, 2 * place + seat).load


@inlined
def is_open(s: State, u: Unit, at: int, air: int) -> bool:
    """Say whether a hex is on the board and not closed to the unit."""
    return at >= 0 and (air == 1 or cell(s, at).terrain != k.BUILDING or u.has & k.INFANTRY != 0)


@rule
def is_free(s: State, u: Unit, at: int, air: int) -> bool:
    if not is_open(s, u, at, air) or load(s, 2 * at + air, 1 - u.seat) > 0:
        return False
    return load(s, 2 * at + air, u.seat) + u.bulk <= k.ROOM


@inlined
def locate(w: World, u: Unit, place: int) -> None:
    u.place, u.x, u.y = place, hex_at(w, place >> 1).x, hex_at(w, place >> 1).y


@inlined
def lift(s: State, u: Unit) -> None:
    """Give up the unit's room. It still knows where it was."""
    side(s, 2 * u.place + u.seat).load -= u.bulk


@inlined
def put_down(s: State, w: World, u: Unit, place: int) -> None:
    locate(w, u, place)
    side(s, 2 * place + u.seat).load += u.bulk
