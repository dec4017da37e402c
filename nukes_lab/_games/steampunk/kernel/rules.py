"""Carrying out an action, and the kernels behind the game object."""

from nukes_lab._compiled.jit import kernel, rule
from nukes_lab._compiled.rng import new_rng, seed_rng
from nukes_lab._games.steampunk.kernel import actions as a
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.board import note_terrain, put_down
from nukes_lab._games.steampunk.kernel.damage import life_of
from nukes_lab._games.steampunk.kernel.deployment import (
    HIDDEN_UNITS,
    enlist,
    may_place,
    next_go,
    open_stage,
    post_scouts,
    take_designs,
    where_due,
)
from nukes_lab._games.steampunk.kernel.dice import take_dice, toss
from nukes_lab._games.steampunk.kernel.lists import DRAW, MARKED, push
from nukes_lab._games.steampunk.kernel.records import (
    Handed,
    State,
    World,
    cell,
    home,
    profile,
    side,
    speed,
    traits,
    unit,
)
from nukes_lab._games.steampunk.kernel.secrets import any_order, imagine
from nukes_lab._games.steampunk.kernel.turn import ask_for_orders, hand_order, resolve_turn, score


@rule
def apply(s: State, w: World, code: int) -> None:
    """Play a legal action."""
    verb = a.verb_of(code)
    if verb <= a.RESOLVE_KEY:
        take_dice(s, verb, code >> 3)
        if s.phase == k.ORDERS:
            resolve_turn(s, w)
            return
        s.to_move, s.left = 1 - toss(s, 0), 1
    elif verb == a.ORDER:
        hand_order(s, w, unit(s, a.who_of(code)), code)
        ask_for_orders(s, w)
    elif verb == a.PAINT:
        side(s, 4 * a.first_of(code) + s.to_move).paint = a.second_of(code)
    elif verb == a.DONE and s.to_move == 0:
        s.to_move = 1
    elif verb == a.DONE:
        take_designs(s, w)
        open_stage(s, w, 1)
        return
    elif verb == a.PASS:
        s.passed |= 1 << s.to_move
    else:
        u = unit(s, a.who_of(code))
        air = speed(profile(w, u.profile), a.second_of(code)).flying
        enlist(s, w, u, 2 * a.first_of(code) + air, a.way_of(code), a.second_of(code))
        u.hidden, s.left = s.stage == HIDDEN_UNITS, s.left - 1
    if s.phase == k.DEPLOY:
        next_go(s, w)


@kernel
def play(states: Handed, worlds: Handed, code: int) -> None:
    apply(states[0], worlds[0], code)


@kernel
def settle(states: Handed, worlds: Handed) -> None:
    """Work out what follows from a position that has just been read. Stage 0 is none yet."""
    s, w = states[0], worlds[0]
    note_terrain(s, w)
    for at in range(w.hex_count):
        if cell(s, at).kinds:
            push(s, MARKED, at)
    for rank in range(w.unit_count):
        u = unit(s, rank)
        p = profile(w, u.profile)
        u.has, u.life = traits(p, u.models - 1).has, life_of(p, u)
        if u.place != k.NONE:
            put_down(s, w, u, u.place)
            push(s, DRAW, rank)
    if s.phase == k.ORDERS:
        ask_for_orders(s, w)
    elif s.phase == k.DEPLOY and s.stage == 0:
        open_stage(s, w, 1)
    elif s.phase == k.DEPLOY:
        post_scouts(s, w)


@kernel
def list_places(states: Handed, worlds: Handed, legal: Handed) -> None:
    """Flag, by unit and place, where the mover may deploy."""
    s, w = states[0], worlds[0]
    for rank in range(w.unit_count):
        u = unit(s, rank)
        where = where_due(s, w, u) if u.seat == s.to_move else 0
        for index in range(2 * home(w, u.seat), 2 * home(w, u.seat + 1) if where else 0):
            place = 2 * home(w, index >> 1) + (index & 1)
            legal[rank, place] = may_place(s, w, u, place, where)


@kernel
def redraw(states: Handed, worlds: Handed, seat: int, seed: int, orders: int) -> None:
    """Draw the other seat's hidden units again, and so many orders for each of its units."""
    s, w, rng = states[0], worlds[0], new_rng()
    seed_rng(rng, seed, 0)
    imagine(s, w, seat, rng)
    for rank in range(w.unit_count):
        u = unit(s, rank)
        for _ in range(orders if u.seat != seat and u.place != k.NONE else 0):
            hand_order(s, w, u, any_order(w, u, rng))
    if s.phase == k.ORDERS:
        ask_for_orders(s, w)


@kernel
def score_of(states: Handed, worlds: Handed, seat: int) -> int:
    return score(states[0], worlds[0], seat)
