"""The way back on to the board for displaced units."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.assault import assault
from nukes_lab._games.steampunk.kernel.board import (
    DX,
    DY,
    bearing,
    foremost_sector,
    forwardness,
    is_free,
    is_open,
    lift,
    load,
    put_down,
    span,
    turned,
)
from nukes_lab._games.steampunk.kernel.damage import account, bury
from nukes_lab._games.steampunk.kernel.lists import DRAW, GROUP, cut, item, length, push
from nukes_lab._games.steampunk.kernel.records import (
    State,
    Unit,
    World,
    hex_at,
    neighbour,
    profile,
    speed,
    unit,
)
from nukes_lab._games.steampunk.kernel.slots import FIRSTLY, WORST

# Keeping its facing, one direction either way, and right round.
_TURNS = 0b101011


@inlined
def regain_layer(u: Unit) -> None:
    if (u.place ^ u.origin) & 1:
        u.speed = u.old_speed


@rule
def displace(s: State, w: World, u: Unit, why: int) -> None:
    """Take a unit off the board. Its place is then the battle hex, in the layer it returns to."""
    lift(s, u)
    if why == k.PUSHED:
        u.role = k.STAYING
    else:
        regain_layer(u)
        u.place = u.place & ~1 | u.origin & 1
    if why == k.WITHDRAWN:
        u.speed = speed(profile(w, u.profile), u.speed).stirred
    u.away, u.entering = why, k.NONE


@rule
def _free_neighbour(s: State, w: World, u: Unit, x: int, y: int) -> int:
    """Find the free neighbour that is nearest to that offset."""
    best, found = WORST, k.NONE
    for way in range(6):
        at = neighbour(w, 6 * (u.place >> 1) + way)
        merit = forwardness(s, u.facing, DX[way], DY[way])
        merit -= span(x - DX[way], y - DY[way]) * FIRSTLY
        if merit > best and is_free(s, u, at, u.place & 1):
            best, found = merit, at
    return found


@rule
def _nearest_free(s: State, w: World, u: Unit) -> int:
    best, found = WORST, k.NONE
    for at in range(w.hex_count):
        x, y = hex_at(w, at).x - u.x, hex_at(w, at).y - u.y
        merit = forwardness(s, u.facing, x, y) - span(x, y) * FIRSTLY
        if merit > best and at != u.place >> 1 and is_free(s, u, at, u.place & 1):
            best, found = merit, at
    return found


@rule
def _breaks_out(s: State, w: World, rank: int, place: int) -> bool:
    """Assault a place alone, and push its holders out on winning."""
    u = unit(s, rank)
    cut(s, GROUP, 0)
    for index in range(length(s, DRAW)):
        other = unit(s, item(s, DRAW, index))
        if other.rank == rank or (other.place == place and not other.away):
            other.sector = foremost_sector(bearing(u.x - other.x, u.y - other.y, other.facing))
            push(s, GROUP, other.rank)
    if assault(s, w) != u.seat:
        return False
    for index in range(length(s, GROUP)):
        if item(s, GROUP, index) != rank:
            displace(s, w, unit(s, item(s, GROUP, index)), k.PUSHED)
    return True


@rule
def _come_back(s: State, w: World, u: Unit, at: int) -> None:
    x, y = u.x - hex_at(w, at).x, u.y - hex_at(w, at).y
    best, facing = WORST, u.facing
    for steps in range(6):
        way = turned(facing, steps)
        merit = (DX[way] * x + 3 * DY[way] * y) * FIRSTLY + forwardness(s, facing, DX[way], DY[way])
        if _TURNS >> steps & 1 and merit > best:
            best, u.facing = merit, way
    if at != u.place >> 1:
        u.felt = 0
    put_down(s, w, u, 2 * at + (u.place & 1))
    u.away = 0


@rule
def _retreat(s: State, w: World, rank: int) -> None:
    u = unit(s, rank)
    air, back = u.place & 1, turned(u.facing, 3)
    wanted, x, y = neighbour(w, 6 * (u.place >> 1) + back), DX[back], DY[back]
    if u.role == k.MOVER:
        wanted = u.origin >> 1
        x, y = hex_at(w, wanted).x - u.x, hex_at(w, wanted).y - u.y
    at = wanted if is_free(s, u, wanted, air) else _free_neighbour(s, w, u, x, y)
    if at == k.NONE and u.away != k.PUSHED and is_open(s, u, wanted, air):
        place = 2 * wanted + air
        if load(s, place, 1 - u.seat) > 0 and _breaks_out(s, w, rank, place):
            at = wanted
    at = _nearest_free(s, w, u) if at == k.NONE else at
    if at != k.NONE:
        _come_back(s, w, u, at)
        return
    u.place, u.models, u.dead, u.away = k.NONE, 0, 0, 0
    account(s, w, u)


@rule
def retreats(s: State, w: World) -> None:
    for index in range(length(s, DRAW)):
        if k.WITHDRAWN <= unit(s, item(s, DRAW, index)).away <= k.DISPLACED:
            _retreat(s, w, item(s, DRAW, index))
            for other in range(length(s, DRAW)):
                if unit(s, item(s, DRAW, other)).away == k.PUSHED:
                    _retreat(s, w, item(s, DRAW, other))
    bury(s)
