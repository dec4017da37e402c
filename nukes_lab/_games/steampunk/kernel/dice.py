"""The three kinds of dice."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import wrapping_product, wrapping_sum
from nukes_lab._compiled.rng import scrambled
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.records import State, Unit

_STRIDE = 0x9E3779B97F4A7C15 - 2**64


@inlined
def take_dice(s: State, dice: int, value: int) -> None:
    """A seed gives other dice in each turn and stage, so that `resolve 0` can play a game."""
    s.dice, s.step, s.key = dice, 0, value
    if dice == k.SEEDED:
        moment = s.turn * 8 + (s.stage if s.phase == k.DEPLOY else 0)
        s.key = scrambled(wrapping_sum(scrambled(value), wrapping_product(moment, _STRIDE)))


@inlined
def _stirred(x: int, value: int) -> int:
    x = (x + int(value) + 1) * 73244475 & 0xFFFFFFFF
    return x ^ x >> 16


@rule
def _face(s: State, kind: int, rank: int, index: int, count: int, sides: int) -> int:
    if s.dice == k.SEEDED:
        x = scrambled(wrapping_sum(s.key, wrapping_product(int(rank) << 32 | int(count), _STRIDE)))
        return 1 + int((x & (2**53 - 1)) * 2.0**-53 * sides)
    if s.dice == k.ALL_ALIKE:
        return min(int(s.key), sides)
    x = _stirred(_stirred(_stirred(int(s.key), s.step), kind), rank)
    return 1 + _stirred(_stirred(x, index), 0) % int(sides)


@inlined
def die(s: State, u: Unit, kind: int, index: int, sides: int) -> int:
    """Seeded dice are counted by unit and step, so that other units' orders disturb them little."""
    u.rolled = max(u.rolled, s.step << 26) + 1
    return _face(s, kind, u.rank, index, u.rolled, sides)


@inlined
def toss(s: State, index: int) -> int:
    """Give 0 or 1."""
    return _face(s, k.TOSS, 0, index, -1 - index, 2) - 1


@rule
def hits(s: State, u: Unit, shooter: int, need: int) -> bool:
    """Roll an open-ended d6."""
    total = die(s, u, k.TO_HIT, shooter, 6)
    if total == 6 and s.dice != k.ALL_ALIKE:
        while total < need and die(s, u, k.ROLL_ON, total - 6, 6) >= 5:
            total += 1
    return total >= need
