"""A step of movement, in which all units move at once."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.assault import assault, assault_dice
from nukes_lab._games.steampunk.kernel.board import bearing, foremost_sector, lift, load, put_down
from nukes_lab._games.steampunk.kernel.damage import rattle
from nukes_lab._games.steampunk.kernel.dice import die
from nukes_lab._games.steampunk.kernel.lists import BATTLES, DRAW, GROUP, cut, item, length, push
from nukes_lab._games.steampunk.kernel.markers import feel_hexes
from nukes_lab._games.steampunk.kernel.records import (
    State,
    Unit,
    World,
    hex_at,
    profile,
    traits,
    unit,
)
from nukes_lab._games.steampunk.kernel.retreats import displace, regain_layer, retreats
from nukes_lab._games.steampunk.kernel.slots import carry_out

NO_RETREAT = 7


@rule
def _stop(s: State, w: World, u: Unit, role: int) -> None:
    lift(s, u)
    regain_layer(u)
    put_down(s, w, u, u.origin)
    u.role = role


@rule
def _set_out(s: State, w: World) -> None:
    """Put every mover where it is bound, and hold those of the junior seat that meet head on."""
    for index in range(length(s, DRAW)):
        u = unit(s, item(s, DRAW, index))
        if u.role == k.MOVER:
            lift(s, u)
            put_down(s, w, u, u.bound)
    for index in range(length(s, DRAW)):
        u = unit(s, item(s, DRAW, index))
        if u.role != k.MOVER or u.seat == s.senior or load(s, u.origin, s.senior) == 0:
            continue
        for place in range(length(s, DRAW)):
            other = unit(s, item(s, DRAW, place))
            if other.seat != u.seat and other.bound == u.origin and other.origin == u.bound:
                _stop(s, w, u, k.HELD)
                break


@rule
def _bounce(s: State, w: World) -> bool:
    """Send back all movers to places that their own seat overfills, and say if there were any."""
    found = False
    for index in range(length(s, DRAW)):
        u = unit(s, item(s, DRAW, index))
        is_crowded = u.role == k.MOVER and load(s, u.place, u.seat) > k.ROOM
        if is_crowded and load(s, u.place, 1 - u.seat) == 0:
            u.role, found = k.BOUNCING, True
    for index in range(length(s, DRAW) if found else 0):
        u = unit(s, item(s, DRAW, index))
        if u.role == k.BOUNCING:
            _stop(s, w, u, k.STAYING)
            rattle(s, u)
    return found


@rule
def _arrive(s: State) -> None:
    """List each contested place among the BATTLES."""
    for index in range(length(s, DRAW)):
        u = unit(s, item(s, DRAW, index))
        if u.place >> 1 != u.origin >> 1:
            u.felt = 0
        if load(s, u.place, 1 - u.seat) > 0:
            is_new = True
            for place in range(length(s, BATTLES)):
                is_new &= item(s, BATTLES, place) != u.place
            if is_new:
                push(s, BATTLES, u.place)


@rule
def _gather(s: State, place: int) -> None:
    cut(s, GROUP, 0)
    for index in range(length(s, DRAW)):
        u = unit(s, item(s, DRAW, index))
        if u.place == place and not u.away:
            push(s, GROUP, u.rank)


@inlined
def _fighting_sector(s: State, w: World, u: Unit) -> int:
    if u.role != k.STAYING:
        return k.REAR if u.reverses else k.FRONT
    sector = k.REAR
    for index in range(length(s, GROUP)):
        other = unit(s, item(s, GROUP, index))
        if other.seat != u.seat and other.role == k.MOVER:
            origin = hex_at(w, other.origin >> 1)
            sector = min(sector, foremost_sector(bearing(origin.x - u.x, origin.y - u.y, u.facing)))
    return sector


@rule
def _square_up(s: State, w: World) -> None:
    """Give each unit of the GROUP its fighting sector, and let the outnumbered withdraw."""
    lead = 0
    for index in range(length(s, GROUP)):
        u = unit(s, item(s, GROUP, index))
        u.hidden, u.sector = 0, _fighting_sector(s, w, u)
        lead += assault_dice(w, u) * (1 - 2 * u.seat)
    for index in range(length(s, GROUP)):
        u = unit(s, item(s, GROUP, index))
        least = traits(profile(w, u.profile), u.models - 1).retreat
        may_withdraw = lead * (1 - 2 * u.seat) < 0 and least < NO_RETREAT
        if may_withdraw and die(s, u, k.NERVE, 1, 6) >= least:
            displace(s, w, u, k.WITHDRAWN)


@rule
def _fight(s: State, w: World, place: int) -> None:
    _gather(s, place)
    winner = int(load(s, place, 1) > 0)
    if winner == 1 and load(s, place, 0) > 0:
        winner = assault(s, w)
    is_crowded = load(s, place, winner) > k.ROOM
    for index in range(length(s, GROUP)):
        u = unit(s, item(s, GROUP, index))
        if u.seat == winner and is_crowded:
            rattle(s, u)
        if u.seat != winner or (is_crowded and u.role == k.MOVER):
            displace(s, w, u, k.DISPLACED)


@rule
def movement(s: State, w: World, slot: int) -> None:
    anyone_moves = False
    for index in range(length(s, DRAW)):
        u = unit(s, item(s, DRAW, index))
        u.origin, u.bound = u.place, carry_out(s, w, u, slot)
        u.role = k.STAYING if u.bound == u.origin else k.MOVER
        anyone_moves |= u.bound != u.origin
    cut(s, BATTLES, 0)
    if anyone_moves:
        _set_out(s, w)
        while _bounce(s, w):
            pass
        _arrive(s)
    for index in range(length(s, BATTLES)):
        _gather(s, item(s, BATTLES, index))
        _square_up(s, w)
    feel_hexes(s, w, False)
    if length(s, BATTLES) > 0:
        for index in range(length(s, BATTLES)):
            _fight(s, w, item(s, BATTLES, index))
        retreats(s, w)
        feel_hexes(s, w, False)
