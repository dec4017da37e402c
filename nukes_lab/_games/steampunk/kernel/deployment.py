"""Designing the homes, and the six stages of deployment."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.board import in_sight, is_free, note_terrain, put_down
from nukes_lab._games.steampunk.kernel.lists import DRAW, item, length, push
from nukes_lab._games.steampunk.kernel.records import (
    State,
    Unit,
    World,
    cell,
    dose,
    home,
    profile,
    side,
    traits,
    unit,
)
from nukes_lab._games.steampunk.kernel.turn import go_on_or_end

HUGE_UNITS, SCOUTS, IN_SIGHT, OUT_OF_SIGHT, LAST_SCOUTS, HIDDEN_UNITS = range(1, 7)
# Where a unit may go, as a bit for places that no enemy scout sees and a bit for the others.
NOWHERE, UNWATCHED, WATCHED, ANYWHERE = range(4)


@inlined
def paint_of(s: State, at: int, seat: int) -> int:
    return side(s, 4 * at + seat).paint


@rule
def paint_left(s: State, w: World, seat: int) -> int:
    left = w.design
    for index in range(home(w, seat), home(w, seat + 1)):
        left -= paint_of(s, home(w, index), seat) != k.NONE
    return left


@rule
def take_designs(s: State, w: World) -> None:
    for at in range(w.hex_count):
        for seat in range(2):
            if paint_of(s, at, seat) != k.NONE:
                cell(s, at).terrain = paint_of(s, at, seat)
                side(s, 4 * at + seat).paint = k.NONE
    note_terrain(s, w)


@rule
def make_whole(s: State, w: World, u: Unit) -> None:
    """Take all marks of battle off a unit that is not on the board."""
    p = profile(w, u.profile)
    u.models, u.ammo, u.has = p.model_count, p.magazine, traits(p, p.model_count - 1).has
    u.wounds = u.shaken = u.hidden = u.corroded = u.held = u.dead = u.rattled = u.away = 0
    u.acid = u.minor_acid = u.burning = u.poisons = u.bleedings = u.aim_left = u.tokens = 0
    u.place, u.aim, u.entering, u.life = k.NONE, k.NONE, k.NONE, 1.0
    for index in range(u.rank * w.faces, (u.rank + 1) * w.faces):
        dose(s, index).poison = dose(s, index).bleeding = 0


@rule
def enlist(s: State, w: World, u: Unit, place: int, facing: int, pace: int) -> None:
    put_down(s, w, u, place)
    u.facing, u.speed = facing, pace
    push(s, DRAW, u.rank)


@rule
def post_scouts(s: State, w: World) -> None:
    """Note the places of each home that an enemy scout has sight of."""
    for seat in range(2):
        for index in range(2 * home(w, seat), 2 * home(w, seat + 1)):
            place, watched = 2 * home(w, index >> 1) + (index & 1), False
            for drawn in range(length(s, DRAW)):
                scout = unit(s, item(s, DRAW, drawn))
                if not watched and scout.seat != seat and scout.has & k.SCOUT:
                    watched = in_sight(s, w, scout.place, place)
            side(s, 2 * place + seat).watched = watched


@inlined
def may_place(s: State, w: World, u: Unit, place: int, where: int) -> bool:
    """Say whether a unit may go in a place of its home, given `where_due` for it."""
    fits = where >> side(s, 2 * place + u.seat).watched & profile(w, u.profile).layers >> (
        place & 1
    )
    return fits & 1 == 1 and is_free(s, u, place >> 1, place & 1)


@rule
def has_place(s: State, w: World, u: Unit, where: int) -> bool:
    for index in range(2 * home(w, u.seat), 2 * home(w, u.seat + 1) if where else 0):
        if may_place(s, w, u, 2 * home(w, index >> 1) + (index & 1), where):
            return True
    return False


@rule
def where_due(s: State, w: World, u: Unit) -> int:
    kind = u.has & (k.SCOUT | k.HIDDEN)
    if u.place != k.NONE:
        return NOWHERE
    if s.stage == HUGE_UNITS:
        is_due = u.bulk == k.HUGE
    elif s.stage == SCOUTS:
        is_due = kind & k.SCOUT != 0
    elif s.stage == LAST_SCOUTS:
        is_due = kind == k.SCOUT
    elif s.stage == HIDDEN_UNITS:
        is_due = kind & k.HIDDEN != 0
    elif kind:
        return NOWHERE
    elif s.stage == IN_SIGHT:
        return WATCHED
    else:
        return UNWATCHED if has_place(s, w, u, UNWATCHED) else ANYWHERE
    return ANYWHERE if is_due else NOWHERE


@rule
def can_go(s: State, w: World, seat: int) -> bool:
    for rank in range(0 if s.passed >> seat & 1 else w.unit_count):
        u = unit(s, rank)
        if u.seat == seat and has_place(s, w, u, where_due(s, w, u)):
            return True
    return False


@inlined
def may_pass(s: State) -> bool:
    return SCOUTS <= s.stage <= IN_SIGHT


@rule
def open_stage(s: State, w: World, first: int) -> None:
    s.phase, s.to_move, s.left, s.passed = k.DEPLOY, k.CHANCE, 0, 0
    post_scouts(s, w)
    for stage in range(first, k.LAST_STAGE + 1):
        s.stage = stage
        if can_go(s, w, 0) or can_go(s, w, 1):
            return
    go_on_or_end(s, w, s.turn)


@rule
def next_go(s: State, w: World) -> None:
    if s.left > 0 and can_go(s, w, s.to_move):
        return
    s.left = 2
    if can_go(s, w, 1 - s.to_move):
        s.to_move = 1 - s.to_move
    elif not can_go(s, w, s.to_move):
        open_stage(s, w, s.stage + 1)
