"""An action as one number."""

from nukes_lab._compiled.jit import inlined

# The three ways to resolve come first, in the order of the ways to have dice.
RESOLVE, RESOLVE_ALL, RESOLVE_KEY, PAINT, DONE, PLACE, PASS, ORDER = range(8)
NO_ACTION = -1
MOST_VALUE = 2**60 - 1
# Chance draws one of so many seeds for a turn.
SEEDS = 2**48
MOST_PART = 2**20 - 1


@inlined
def action(verb: int, who: int, way: int, first: int, second: int) -> int:
    """`first` and `second` are a hex and a terrain or speed, or else movement and gunnery."""
    return int(verb) | int(who) << 3 | int(way) << 13 | int(first) << 16 | int(second) << 36


@inlined
def verb_of(code: int) -> int:
    return code & 7


@inlined
def who_of(code: int) -> int:
    return code >> 3 & 1023


@inlined
def way_of(code: int) -> int:
    return code >> 13 & 7


@inlined
def first_of(code: int) -> int:
    return code >> 16 & MOST_PART


@inlined
def second_of(code: int) -> int:
    return code >> 36
