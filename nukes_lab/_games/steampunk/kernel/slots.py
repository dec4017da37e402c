"""One unit's movement slot, as far as it goes without meeting anyone."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.actions import first_of, second_of, way_of
from nukes_lab._games.steampunk.kernel.board import (
    DX,
    DY,
    FAR,
    apart,
    forwardness,
    height,
    is_open,
    is_smoky,
    span,
    turned,
)
from nukes_lab._games.steampunk.kernel.dice import die
from nukes_lab._games.steampunk.kernel.lists import DRAW, item, length
from nukes_lab._games.steampunk.kernel.records import (
    State,
    Unit,
    World,
    cell,
    deed,
    move,
    neighbour,
    number,
    profile,
    speed,
    unit,
)

# What a choice rests on weighs this much more than its tie-break.
FIRSTLY = FAR * FAR
WORST = -(1 << 62)


@rule
def take_order(w: World, u: Unit, code: int) -> None:
    p = profile(w, u.profile)
    pace = speed(p, u.speed)
    u.move, u.heading, u.drill = first_of(code), way_of(code), second_of(code)
    if not number(p, pace.moves + u.move):
        u.move, u.heading = pace.default, k.NO_HEADING
    u.fallback = pace.default if p.shaken_move == k.NONE else p.shaken_move


@rule
def nearest_enemy(s: State, u: Unit, x: int, y: int) -> int:
    """Find the enemy nearest to a hex, of those that are not hidden."""
    least, found = FAR, k.NONE
    for index in range(length(s, DRAW)):
        other = unit(s, item(s, DRAW, index))
        if other.seat != u.seat and not other.hidden and span(other.x - x, other.y - y) < least:
            least, found = span(other.x - x, other.y - y), other.rank
    return found


@rule
def _react(s: State, w: World, u: Unit, kind: int, air: int) -> int:
    """Give the direction that `Chase`, `Flee` or `360` takes, or NONE."""
    found = nearest_enemy(s, u, u.x, u.y)
    if found == k.NONE:
        return k.NONE
    enemy = unit(s, found)
    now, best, chosen, lowest, last_resort = apart(u, enemy), WORST, k.NONE, WORST, k.NONE
    for way in range(6):
        x, y, tie = u.x + DX[way], u.y + DY[way], forwardness(s, u.facing, DX[way], DY[way])
        if kind >= k.PIVOT:
            merit = DX[way] * (enemy.x - u.x) + 3 * DY[way] * (enemy.y - u.y)
        elif not is_open(s, u, neighbour(w, 6 * (u.place >> 1) + way), air):
            continue
        elif kind == k.CHASE:
            merit = now - span(enemy.x - x, enemy.y - y)
            if merit <= 0:
                continue
        else:
            other = unit(s, nearest_enemy(s, u, x, y))
            merit = span(other.x - x, other.y - y)
            if merit < now:
                if tie - merit * FIRSTLY > lowest:
                    lowest, last_resort = tie - merit * FIRSTLY, way
                continue
        if merit * FIRSTLY + tie > best:
            best, chosen = merit * FIRSTLY + tie, way
    return last_resort if chosen == k.NONE else chosen


@rule
def cost_to_enter(s: State, u: Unit, at: int) -> int:
    here, there = cell(s, u.place >> 1).terrain, cell(s, at).terrain
    is_hard = k.ROUGH <= there <= k.BUILDING and (there != k.FOREST or u.has & k.VEHICLE != 0)
    cost = 1 + is_hard + (height(there) > height(here)) + is_smoky(s, at)
    return cost + (u.bulk >= k.LARGE) + (u.bulk == k.HUGE) if here == k.SWAMP else cost


@inlined
def _pays(s: State, u: Unit, at: int) -> bool:
    may_stick = u.has & (k.TRACKED | k.WHEELED) and cell(s, u.place >> 1).terrain == k.SWAMP
    if may_stick and die(s, u, k.NERVE, 0, 6) <= 2:
        return False
    u.entering, u.tokens = at, u.tokens + 1 if u.entering == at else 1
    return u.tokens >= cost_to_enter(s, u, at)


@rule
def carry_out(s: State, w: World, u: Unit, slot: int) -> int:
    """Turn the unit and change its speed as its slot says, and give the place it is bound for."""
    p, here, flew, step = profile(w, u.profile), u.place >> 1, u.place & 1, k.NONE
    slots = move(p, u.fallback if u.shaken else u.move).slots + slot
    u.old_speed, u.reverses = u.speed, 0
    for index in range(number(p, slots), number(p, slots + 1)):
        kind, pace = deed(p, index).kind, speed(p, u.speed)
        if kind <= k.REVERSE:
            u.reverses = kind == k.REVERSE
            step = neighbour(w, 6 * here + turned(u.facing, 3 * u.reverses))
        elif k.LEFT <= kind <= k.RIGHT:
            u.facing = turned(u.facing, 1 if kind == k.RIGHT else 5)
        elif kind == k.TAKE_SPEED:
            u.speed = deed(p, index).speed
        elif kind >= k.FASTER:
            u.speed = pace.faster if kind == k.FASTER else pace.slower
        elif kind == k.HEADING and u.heading != k.NO_HEADING and not u.shaken:
            u.facing = u.heading
        else:
            way = _react(s, w, u, kind, pace.flying)
            if way != k.NONE:
                u.facing = way
                step = step if kind >= k.PIVOT else neighbour(w, 6 * here + way)
    air = speed(p, u.speed).flying
    goes = is_open(s, u, step, air) and (air == 1 or flew == 1 or _pays(s, u, step))
    at = step if goes else here
    if flew and not is_open(s, u, at, air):
        u.speed, air = u.old_speed, 1
    if 2 * at + air != u.place:
        u.entering = k.NONE
    return 2 * at + air
