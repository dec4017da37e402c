"""An action as one number: its verb, and a value that may hold two smaller ones."""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.jit import inlined
from nukes_lab._games.risk_legacy.board.components import MOST_TERRITORIES

VERBS = (
    *("pass", "power", "coin", "reveal", "offer", "deal", "first", "faction", "take", "start"),
    *("buy", "pay", "play", "use", "mobile", "place", "expand", "attack", "maneuver", "to"),
    *("troops", "dice", "roll", "missile", "strike", "die", "mission", "private", "draw", "event"),
    *("name", "raise", "lower", "major", "fortify", "cancel", "destroy", "minor", "upgrade"),
)
PASS, POWER, COIN, REVEAL, OFFER, DEAL, FIRST, FACTION, TAKE, START = range(10)
BUY, PAY, PLAY, USE, MOBILE_HQ, PLACE, EXPAND, ATTACK, MANEUVER, TO = range(10, 20)
TROOPS, DICE, ROLL, MISSILE, STRIKE, DIE, MISSION, PRIVATE, DRAW, EVENT = range(20, 30)
NAME, RAISE, LOWER, MAJOR, FORTIFY, CANCEL, DESTROY, MINOR, UPGRADE = range(30, len(VERBS))

# Stands for a territory's card in `pay` and `draw`.
COIN_CARD = MOST_TERRITORIES
# The value of a roll has so many bits for each die, the attack's three first.
DIE_BITS = 3
# The most troops that `troops N` can name.
MOST_MOVED = 2**25 - 1

Listing: TypeAlias = Any
# A war on a map on which everything borders everything has the most actions.
LISTING = np.dtype([("count", np.int64), ("codes", np.int32, ((MOST_TERRITORIES + 2) ** 2,))])


@inlined
def action(verb: int, value: int) -> int:
    return verb | int(value) << 6


@inlined
def pair(left: int, right: int) -> int:
    return int(left) | int(right) << 8


@inlined
def verb_of(code: int) -> int:
    return int(code) & 63


@inlined
def value_of(code: int) -> int:
    return int(code) >> 6


@inlined
def left_of(value: int) -> int:
    return value & 255


@inlined
def right_of(value: int) -> int:
    return value >> 8


@inlined
def add(listing: Listing, verb: int, value: int) -> None:
    listing.codes[listing.count] = verb | int(value) << 6
    listing.count += 1
