"""A turn from its draw to its aftermath, and the end of the game."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.agony import agony
from nukes_lab._games.steampunk.kernel.board import apart
from nukes_lab._games.steampunk.kernel.damage import apply_marks
from nukes_lab._games.steampunk.kernel.dice import die, toss
from nukes_lab._games.steampunk.kernel.gunnery import gunnery
from nukes_lab._games.steampunk.kernel.lists import DRAW, cut, insert, item, length, replace
from nukes_lab._games.steampunk.kernel.markers import thin_out
from nukes_lab._games.steampunk.kernel.movement import movement
from nukes_lab._games.steampunk.kernel.records import State, Unit, World, order, profile, unit
from nukes_lab._games.steampunk.kernel.slots import take_order

SECOND_GUNNERY = 5
_RANK_BITS = 10


@inlined
def orders_needed(s: State, w: World) -> int:
    return min(w.delay + 1, w.turns - s.turn + 1)


@inlined
def hand_order(s: State, w: World, u: Unit, code: int) -> None:
    order(s, u.rank * w.depth + u.held).value = code
    u.held += 1


@rule
def ask_for_orders(s: State, w: World) -> None:
    s.to_move, s.writer = k.CHANCE, k.NONE
    for rank in range(w.unit_count):
        u = unit(s, rank)
        if u.place != k.NONE and u.held < orders_needed(s, w) and u.seat < s.to_move:
            s.to_move, s.writer = u.seat, rank


@rule
def yielded(w: World, u: Unit) -> int:
    """Say how many times its points the enemy scores for a unit: 1 if it is crippled."""
    p = profile(w, u.profile)
    if u.place == k.NONE:
        return 2
    is_hurt = u.wounds > 0 and u.wounds >= p.crippling
    return int(u.shaken > 0 or 2 * u.models <= p.model_count or is_hurt)


@rule
def score(s: State, w: World, seat: int) -> int:
    total = 0
    for rank in range(w.unit_count):
        u = unit(s, rank)
        times = int(u.place != k.NONE) if u.seat == seat else yielded(w, u)
        total += times * profile(w, u.profile).points
    return total


@rule
def go_on_or_end(s: State, w: World, turn: int) -> None:
    """Ask for the orders of that turn, unless the game is over."""
    seats = 0
    for index in range(length(s, DRAW)):
        seats |= 1 << unit(s, item(s, DRAW, index)).seat
    if seats == 3 and turn <= w.turns:
        s.phase, s.turn = k.ORDERS, turn
        ask_for_orders(s, w)
        return
    s.phase, s.to_move, s.ending, s.winner = k.OVER, k.NONE, k.ANNIHILATION, seats - 1
    if seats == 3:
        lead = score(s, w, 1) - score(s, w, 0)
        s.ending, s.winner = k.POINTS, k.NONE if lead == 0 else int(lead > 0)


@rule
def open_turn(s: State, w: World) -> None:
    """Make the draw, and let each unit take its oldest order."""
    s.edge, s.hand = toss(s, 0), 1 - 2 * toss(s, 1)
    s.senior = s.edge if w.senior == k.NONE else w.senior
    cut(s, DRAW, 0)
    for rank in range(w.unit_count):
        u, first = unit(s, rank), rank * w.depth
        if u.place == k.NONE:
            continue
        u.rolled, u.felt, u.held = 0, 0, u.held - 1
        insert(s, DRAW, die(s, u, k.LOT, 0, 1 << 32) << _RANK_BITS | rank)
        take_order(w, u, order(s, first).value)
        for place in range(first, first + u.held):
            order(s, place).value = order(s, place + 1).value
    for index in range(length(s, DRAW)):
        replace(s, DRAW, index, item(s, DRAW, index) & (1 << _RANK_BITS) - 1)


@inlined
def grow_older(u: Unit) -> None:
    u.shaken, u.aim_left = max(0, u.shaken - 1), max(0, u.aim_left - 1)
    if u.aim_left == 0:
        u.aim = k.NONE


@rule
def aftermath(s: State, w: World) -> None:
    thin_out(s)
    for index in range(length(s, DRAW)):
        u = unit(s, item(s, DRAW, index))
        grow_older(u)
        for place in range(length(s, DRAW) if u.hidden else 0):
            other = unit(s, item(s, DRAW, place))
            if other.seat != u.seat and apart(u, other) <= 1:
                u.hidden = 0
    go_on_or_end(s, w, s.turn + 1)


@inlined
def close_step(s: State, w: World) -> None:
    if s.step >= SECOND_GUNNERY or not w.marks_wait:
        apply_marks(s, w)


@rule
def resolve_turn(s: State, w: World) -> None:
    open_turn(s, w)
    for step in range(1, k.LAST_STEP + 1):
        s.step = step
        if step > SECOND_GUNNERY:
            agony(s, w)
        elif 1 < step < SECOND_GUNNERY:
            movement(s, w, step - 2)
        else:
            gunnery(s, w, step // SECOND_GUNNERY)
        close_step(s, w)
        if step == s.halt:
            return
    aftermath(s, w)
