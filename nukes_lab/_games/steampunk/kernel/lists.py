"""The lists of numbers that a state holds."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.steampunk.kernel.records import State, entry

# The units on the board in the order of the draw, the hexes with markers, and those whose terrain
# blocks sight. A copy needs these alone: the rest is room to work in.
DRAW, MARKED, BLOCKING = range(3)
LASTING = 3
GROUP, BATTLES, HITS, OTHER_HITS, BLOWS, LISTS = range(3, 9)
# Gunnery has no use for the assault's.
AREAS, LEAVES = HITS, OTHER_HITS


@inlined
def length(s: State, which: int) -> int:
    return entry(s, which * s.list_room).value


@inlined
def item(s: State, which: int, index: int) -> int:
    return entry(s, which * s.list_room + 1 + index).value


@inlined
def replace(s: State, which: int, index: int, value: int) -> None:
    entry(s, which * s.list_room + 1 + index).value = value


@inlined
def cut(s: State, which: int, count: int) -> None:
    entry(s, which * s.list_room).value = count


@inlined
def push(s: State, which: int, value: int) -> None:
    count = length(s, which)
    replace(s, which, count, value)
    cut(s, which, count + 1)


@rule
def insert(s: State, which: int, value: int) -> None:
    """Add to a rising list."""
    index = length(s, which)
    cut(s, which, index + 1)
    while index > 0 and item(s, which, index - 1) > value:
        replace(s, which, index, item(s, which, index - 1))
        index -= 1
    replace(s, which, index, value)
