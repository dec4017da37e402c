"""Drawing again all that a seat cannot know."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.rng import Rng, below, fraction
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.actions import ORDER, action
from nukes_lab._games.steampunk.kernel.board import is_free, lift
from nukes_lab._games.steampunk.kernel.deployment import enlist, make_whole
from nukes_lab._games.steampunk.kernel.lists import DRAW, GROUP, cut, insert, item, length, push
from nukes_lab._games.steampunk.kernel.records import (
    State,
    Unit,
    World,
    home,
    move,
    profile,
    side,
    speed,
    unit,
)


@rule
def _stand_in(s: State, w: World, seat: int, at: int, rng: Rng) -> None:
    """Put one of the seat's missing units under a token: one that fits, and can hide."""
    best, chosen, chosen_speed = -1.0, k.NONE, 0
    for rank in range(w.unit_count):
        u = unit(s, rank)
        if u.seat != seat or u.place != k.NONE:
            continue
        p, luck = profile(w, u.profile), fraction(rng)
        for pace in range(p.speed_count):
            merit = 8 * is_free(s, u, at, speed(p, pace).flying) + 4 * (u.has & k.HIDDEN != 0)
            merit += 2 * speed(p, pace).listed
            tie = luck + 1e-6 * fraction(rng)
            if merit + tie > best:
                best, chosen, chosen_speed = merit + tie, rank, pace
    u = unit(s, chosen)
    air = speed(profile(w, u.profile), chosen_speed).flying
    enlist(s, w, u, 2 * at + air, below(rng, 6), chosen_speed)
    u.hidden = 1


@rule
def imagine(s: State, w: World, seat: int, rng: Rng) -> None:
    """Make a state into one that follows from the seat's view and these random numbers alone.

    The enemy is left with no orders and no paint.
    """
    cut(s, GROUP, 0)
    cut(s, DRAW, 0)
    for rank in range(w.unit_count):
        u = unit(s, rank)
        if u.seat != seat:
            u.held = 0
            if u.place != k.NONE and u.hidden:
                insert(s, GROUP, u.place >> 1)
                lift(s, u)
                u.place = k.NONE
            if u.place == k.NONE:
                make_whole(s, w, u)
        if u.place != k.NONE:
            push(s, DRAW, rank)
    for index in range(length(s, GROUP)):
        _stand_in(s, w, 1 - seat, item(s, GROUP, index), rng)
    for index in range(home(w, 1 - seat), home(w, 2 - seat)):
        side(s, 4 * home(w, index) + 1 - seat).paint = k.NONE


@inlined
def _forms(takes_heading: int) -> int:
    return 7 if takes_heading else 1


@rule
def any_order(w: World, u: Unit, rng: Rng) -> int:
    """Draw uniformly among the unit's legal orders."""
    p, count, index = profile(w, u.profile), 0, 0
    for one in range(p.move_count):
        count += _forms(move(p, one).takes_heading)
    left = below(rng, count)
    while left >= _forms(move(p, index).takes_heading):
        left, index = left - _forms(move(p, index).takes_heading), index + 1
    return action(ORDER, u.rank, k.NO_HEADING - left, index, below(rng, p.drill_count))
