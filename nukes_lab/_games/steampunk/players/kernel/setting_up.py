"""Painting a home and deploying in it, with purpose."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record
from nukes_lab._compiled.rng import Rng, below, fraction
from nukes_lab._games.steampunk.kernel import actions as a
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.board import FAR, bearing, load, locate, span
from nukes_lab._games.steampunk.kernel.deployment import (
    ANYWHERE,
    HIDDEN_UNITS,
    IN_SIGHT,
    SCOUTS,
    enlist,
    has_place,
    may_pass,
    may_place,
    paint_left,
    paint_of,
    where_due,
)
from nukes_lab._games.steampunk.kernel.gunnery import take_stock
from nukes_lab._games.steampunk.kernel.records import (
    State,
    Unit,
    World,
    cell,
    hex_at,
    home,
    profile,
    speed,
    traits,
    unit,
)
from nukes_lab._games.steampunk.players.kernel.outlook import (
    new_volley,
    standing,
    survey_detours,
    volley,
)
from nukes_lab._games.steampunk.players.kernel.records import (
    AT_RANDOM,
    FORESEEN,
    KNOWN,
    Mind,
    Style,
    appraisal,
    state_at,
)
from nukes_lab._games.steampunk.players.kernel.script import WORST, foresee, new_unit

# In a large home a unit looks at about so many hexes.
_LOOKS = 24
# A seat passes in stage 3 once so many units would rather be out of sight.
_TRIES = 3


@rule
def _towards_home(w: World, at: int, seat: int, rng: Rng) -> int:
    """Give the direction from a hex to the middle of a seat's home."""
    x, y = 0, 0
    for index in range(home(w, seat), home(w, seat + 1)):
        x += hex_at(w, home(w, index)).x - hex_at(w, at).x
        y += hex_at(w, home(w, index)).y - hex_at(w, at).y
    return (bearing(x, y, 0) + below(rng, 2)) // 2 % 6


@rule
def _expect_enemies(s: State, w: World, m: Mind, rng: Rng) -> None:
    """Picture the enemy's unplaced units, in FORESEEN, as standing anywhere in their home."""
    foresee(s, w, m, s.to_move, rng)
    v, enemy = state_at(m, FORESEEN * m.stride), 1 - s.to_move
    hexes = home(w, enemy + 1) - home(w, enemy)
    for rank in range(w.unit_count if hexes else 0):
        u = unit(v, rank)
        if u.seat == enemy and u.place == k.NONE:
            p, pace = profile(w, u.profile), 0
            for other in range(p.speed_count):
                is_better = speed(p, other).rate >= speed(p, pace).rate or not speed(p, pace).listed
                pace = other if speed(p, other).listed and is_better else pace
            at = home(w, home(w, enemy) + below(rng, hexes))
            facing = _towards_home(w, at, s.to_move, rng)
            enlist(v, w, u, 2 * at + speed(p, pace).flying, facing, pace)
            take_stock(v, w, u)
    survey_detours(v, w, m, s.to_move)


@rule
def _post_value(s: State, w: World, m: Mind, u: Unit, at: int, pace: int, me: Style) -> float:
    v, fire = state_at(m, FORESEEN * m.stride), new_volley()
    u.speed = pace
    locate(w, u, 2 * at + speed(profile(w, u.profile), pace).flying)
    take_stock(v, w, u)
    volley(v, w, m, u, fire, 0.0)
    # A shared place is a poor start, and a swamp a slow one.
    is_poor = load(s, u.place, u.seat) > 0 or cell(s, at).terrain == k.SWAMP
    shelter = me.cover * (u.steadiness - u.exposure) / 100 - 0.04 * is_poor
    return standing(v, w, m, u, me, fire) + shelter * appraisal(m, u.rank).worth


@rule
def _best_placing(s: State, w: World, m: Mind, own: Unit, where: int, me: Style, rng: Rng) -> int:
    """Try every speed in the first hex, the best of those in the others, and all again there."""
    p, u, luck = profile(w, own.profile), new_unit(), me.noise * appraisal(m, own.rank).worth / 100
    first, hexes = home(w, own.seat), home(w, own.seat + 1) - home(w, own.seat)
    highest, best, start = WORST, a.NO_ACTION, below(rng, hexes)
    copy_record(u, own)
    u.hidden = s.stage == HIDDEN_UNITS
    for index in range(hexes + 1):
        at = a.first_of(best) if index == hexes else home(w, first + (start + index) % hexes)
        tries_all = best == a.NO_ACTION or index == hexes
        if not tries_all and fraction(rng) * hexes > _LOOKS:
            continue
        u.facing = _towards_home(w, at, 1 - own.seat, rng)
        for pace in range(p.speed_count):
            is_tried = speed(p, pace).listed and (tries_all or pace == a.second_of(best))
            if is_tried and may_place(s, w, own, 2 * at + speed(p, pace).flying, where):
                merit = _post_value(s, w, m, u, at, pace, me) + luck * fraction(rng)
                if merit > highest:
                    highest, best = merit, a.action(a.PLACE, u.rank, u.facing, at, pace)
    return best


@rule
def _next_to_place(s: State, w: World, rng: Rng) -> int:
    """Pick the bulkiest unit that can be placed. Scouts that can hide wait until they may."""
    highest, found = 0.0, k.NONE
    for rank in range(w.unit_count):
        u = unit(s, rank)
        if u.seat == s.to_move and not (s.stage == SCOUTS and u.has & k.HIDDEN):
            merit = u.bulk + fraction(rng)
            if merit > highest and has_place(s, w, u, where_due(s, w, u)):
                highest, found = merit, rank
    return found


@rule
def placing(s: State, w: World, m: Mind, me: Style, rng: Rng) -> int:
    """Choose among what is legal in the state. The enemy is pictured from KNOWN alone."""
    _expect_enemies(state_at(m, KNOWN * m.stride), w, m, rng)
    for _ in range(_TRIES):
        rank = _next_to_place(s, w, rng)
        if rank == k.NONE:
            break
        u = unit(s, rank)
        where = where_due(s, w, u)
        code = _best_placing(s, w, m, u, ANYWHERE if s.stage == IN_SIGHT else where, me, rng)
        air = speed(profile(w, u.profile), a.second_of(code)).flying
        if may_place(s, w, u, 2 * a.first_of(code) + air, where):
            return code
    return a.PASS


@rule
def any_placing(s: State, w: World, rng: Rng) -> int:
    """Draw uniformly among the legal actions."""
    count, chosen = int(may_pass(s)), a.PASS
    for rank in range(w.unit_count):
        u = unit(s, rank)
        p, where = profile(w, u.profile), where_due(s, w, u) if u.seat == s.to_move else 0
        for pace in range(p.speed_count if where else 0):
            for index in range(
                home(w, u.seat), home(w, u.seat + 1) if speed(p, pace).listed else 0
            ):
                if may_place(s, w, u, 2 * home(w, index) + speed(p, pace).flying, where):
                    count += 6
                    facing = below(rng, count)
                    if facing < 6:
                        chosen = a.action(a.PLACE, rank, facing, home(w, index), pace)
    return chosen


@rule
def _wanted(s: State, w: World, terrain: int) -> float:
    """Count the mover's units that would gain by a post of that terrain."""
    posts = 0.0
    for rank in range(w.unit_count):
        u = unit(s, rank)
        p, walks = profile(w, u.profile), u.has & k.INFANTRY != 0
        hides = traits(p, u.models - 1).camouflage >> terrain & 1
        if u.seat != s.to_move:
            # Ground that slows those who must come close, or shuts them out.
            posts += 0.4 * (terrain == k.SWAMP and p.reach <= 1 and u.has & k.VEHICLE != 0)
        elif p.barrels and p.layers & 1:
            posts += 1.5 * hides + 0.4 * (terrain == k.HILL and p.reach >= 3)
            posts += (terrain == k.BUILDING and walks) + 1.1 * (terrain == k.FOREST and not walks)
    return posts


@inlined
def _from_enemy(w: World, at: int, seat: int) -> float:
    """Give the average distance to the enemy's home."""
    total, first, last = 0, home(w, 1 - seat), home(w, 2 - seat)
    for index in range(first, last):
        other = hex_at(w, home(w, index))
        total += span(other.x - hex_at(w, at).x, other.y - hex_at(w, at).y)
    return total / max(1, last - first)


@rule
def painting(s: State, w: World, me: Style, rng: Rng) -> int:
    """Paint posts for the army's guns, as near the front as can be. At random, paint anything."""
    seat, highest, best, count = s.to_move, 0.0, a.DONE, 1
    first, last, front = home(w, seat), home(w, seat + 1), float(FAR)
    if paint_left(s, w, seat) <= 0:
        return a.DONE
    for index in range(first, last):
        front = min(front, _from_enemy(w, home(w, index), seat))
    for terrain in range(k.TERRAIN_KINDS):
        posts = _wanted(s, w, terrain)
        for index in range(first, last):
            at = home(w, index)
            now = cell(s, at).terrain if paint_of(s, at, seat) == k.NONE else paint_of(s, at, seat)
            posts -= 0.7 * (now == terrain and _from_enemy(w, at, seat) < front + 1.5)
        for index in range(first, last):
            at = home(w, index)
            if paint_of(s, at, seat) != k.NONE or cell(s, at).terrain == terrain:
                continue
            count += 1
            merit = posts * (1 + 0.3 * fraction(rng)) / (1 + _from_enemy(w, at, seat) - front)
            merit *= me.design * (0.2 if cell(s, at).terrain >= k.FOREST else 1.0)
            if merit > highest if me.kind != AT_RANDOM else below(rng, count) == 0:
                highest, best = merit, a.action(a.PAINT, 0, 0, at, terrain)
    return best
