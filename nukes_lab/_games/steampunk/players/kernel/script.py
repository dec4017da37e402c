"""Writing orders by a script: each unit in turn takes the best, as if the enemy stood still."""

from nukes_lab._compiled.blocks import copy_block
from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record, on_stack
from nukes_lab._compiled.rng import Rng, below, fraction
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.actions import ORDER, action
from nukes_lab._games.steampunk.kernel.board import (
    bearing,
    foremost_sector,
    is_free,
    is_open,
    lift,
    load,
    locate,
    put_down,
)
from nukes_lab._games.steampunk.kernel.gunnery import (
    make_ready,
    nearest_hidden,
    spotting_need,
    take_all_stock,
    take_stock,
)
from nukes_lab._games.steampunk.kernel.lists import DRAW, cut, item, length, push
from nukes_lab._games.steampunk.kernel.records import (
    UNIT,
    Row,
    State,
    Unit,
    World,
    drill,
    move,
    neighbour,
    number,
    order,
    profile,
    record,
    speed,
    unit,
)
from nukes_lab._games.steampunk.kernel.slots import carry_out, take_order
from nukes_lab._games.steampunk.kernel.turn import grow_older, hand_order
from nukes_lab._games.steampunk.players.kernel.appraisal import chance
from nukes_lab._games.steampunk.players.kernel.outlook import (
    assault_gain,
    new_volley,
    readiness,
    standing,
    volley,
)
from nukes_lab._games.steampunk.players.kernel.records import (
    FORESEEN,
    MOST_CANDIDATES,
    Mind,
    Style,
    appraisal,
    candidate,
    claimed,
    path,
    state_at,
)

new_unit = on_stack(UNIT)
_new_choice = on_stack(record(wide="code other_code", real="merit other_merit spotting"))
WORST = -1e30
# An aim from another hex may lack sight.
_MOVED_AIM = 0.7


@rule
def _meeting(s: State, w: World, m: Mind, u: Unit, place: int) -> float:
    """Give what the unit expects to gain by entering a place that the enemy holds."""
    gain, enemies = 0.0, 0
    for index in range(length(s, DRAW)):
        other = unit(s, item(s, DRAW, index))
        if other.place == place:
            sector = foremost_sector(bearing(u.x - other.x, u.y - other.y, other.facing))
            gain, enemies = gain + assault_gain(w, m, u, other, sector), enemies + 1
    # Two defenders share out its hits, and both strike back.
    return gain if enemies < 2 else gain / 2 - 0.1 * appraisal(m, u.rank).worth


@rule
def _claim(m: Mind, rank: int, bulk: int) -> None:
    """Take room along a unit's path, or with a negative bulk give it up."""
    for slot in range(3):
        claimed(m, 3 * path(m, 3 * rank + slot).value + slot).value += bulk


@rule
def _walk(s: State, w: World, m: Mind, u: Unit, me: Style) -> float:
    """Move a unit through its three slots, and value its assaults and its collisions."""
    p, a, value = profile(w, u.profile), appraisal(m, u.rank), 0.0
    odds = me.chase if move(p, u.move).chases else me.charge
    for slot in range(3):
        bound = carry_out(s, w, u, slot)
        if bound == u.place:
            pass
        elif load(s, bound, 1 - u.seat) > 0:
            value, odds = value + odds * _meeting(s, w, m, u, bound), odds / 2
        elif claimed(m, 3 * bound + slot).value + u.bulk > k.ROOM:
            value -= me.crowding * a.shaken * a.worth
        else:
            locate(w, u, bound)
        if (bound ^ u.place) & 1:
            u.speed = u.old_speed
        path(m, 3 * u.rank + slot).value = u.place
    take_stock(s, w, u)
    if claimed(m, 3 * u.place + 2).value:
        value -= me.stacking * a.worth / 100
    return value


@rule
def _advance(s: State, w: World, m: Mind, rank: int, code: int, me: Style) -> None:
    """Play a turn for one unit alone."""
    u, fire = new_unit(), new_volley()
    copy_record(u, unit(s, rank))
    take_order(w, u, code)
    for slot in range(2):
        if slot == 1:
            _walk(s, w, m, u, me)
        if make_ready(w, u, slot) == k.FIRE:
            volley(s, w, m, u, fire, 0.0)
            if fire.fires:
                u.ammo, u.aim, u.hidden = u.ammo - 1, k.NONE, 0
    grow_older(u)
    copy_record(unit(s, rank), u)


@inlined
def _drill_value(
    w: World, m: Mind, start: Unit, end: Unit, me: Style, first: Row, second: Row, choice: Row
) -> float:
    """Value the gunnery order `end.drill`, without what is then left for the next turn."""
    p, a, value = profile(w, start.profile), appraisal(m, start.rank), 0.0
    end.ammo, end.aim, end.aim_left = start.ammo, start.aim, start.aim_left
    for slot in range(2):
        due, fire = drill(p, 2 * end.drill + slot), second if slot else first
        if not number(p, speed(p, end.speed if slot else start.speed).drills + end.drill):
            continue
        place = end.place if slot else start.place
        if due.kind == k.LOAD:
            end.ammo = min(end.ammo + due.ammo, p.magazine)
        elif due.kind == k.AIM:
            end.aim, end.aim_left = place >> 1, 2
        elif due.kind == k.SPOT:
            value += choice.spotting
        elif due.kind == k.FIRE and end.ammo > 0 and fire.fires:
            aim = 0.0 if end.aim == k.NONE else 1.0 if end.aim == place >> 1 else _MOVED_AIM
            harm = fire.plain + aim * (fire.aimed - fire.plain)
            value += harm * me.late_fire if slot else harm
            end.ammo, end.aim = end.ammo - 1, k.NONE
        elif due.kind == k.FIRE and end.ammo > 0:
            # It costs nothing to be ready for an enemy that comes into range.
            value += me.hope * a.firepower * (1 + slot) / 2
    return value


@rule
def _offer(m: Mind, code: int, merit: float) -> None:
    """Keep the best orders for a search, best first."""
    index = min(m.candidate_count, MOST_CANDIDATES)
    m.candidate_count = min(index + 1, MOST_CANDIDATES)
    while index > 0 and candidate(m, index - 1).merit < merit:
        copy_record(candidate(m, index), candidate(m, index - 1))
        index -= 1
    candidate(m, index).code, candidate(m, index).merit = code, merit


@rule
def _weigh(
    s: State, w: World, m: Mind, start: Unit, code: int, me: Style, first: Row, choice: Row
) -> None:
    """Value a movement order, and put it in `choice` with its best and next best gunnery."""
    p, end, second = profile(w, start.profile), new_unit(), new_volley()
    copy_record(end, start)
    take_order(w, end, code)
    end.aim = k.NONE
    going = _walk(s, w, m, end, me)
    volley(s, w, m, end, second, 0.0)
    going += standing(s, w, m, end, me, second)
    choice.merit = choice.other_merit = WORST
    for gunnery in range(1 if start.shaken else p.drill_count):
        is_listed = number(p, speed(p, start.speed).drills + gunnery)
        if gunnery and not is_listed and not number(p, speed(p, end.speed).drills + gunnery):
            continue
        end.drill = gunnery
        merit = going + _drill_value(w, m, start, end, me, first, second, choice)
        if s.turn < w.turns:
            is_fresh = end.aim != k.NONE and end.aim_left == 2
            aim = 0.0 if not is_fresh else 1.0 if end.aim == end.place >> 1 else _MOVED_AIM
            merit += readiness(w, m, end, me, second, end.ammo, aim)
        whole = code | action(0, 0, 0, 0, gunnery)
        if merit > choice.merit:
            choice.other_code, choice.other_merit = choice.code, choice.merit
            choice.code, choice.merit = whole, merit
        elif merit > choice.other_merit:
            choice.other_code, choice.other_merit = whole, merit


@rule
def _best_order(s: State, w: World, m: Mind, u: Unit, me: Style, rng: Rng) -> int:
    p, a, first, choice = profile(w, u.profile), appraisal(m, u.rank), new_volley(), _new_choice()
    pace, unaimed, hidden = speed(p, u.speed), new_unit(), nearest_hidden(s, w, u)
    copy_record(unaimed, u)
    unaimed.aim, choice.spotting, choice.code = k.NONE, 0.0, 0
    volley(s, w, m, unaimed, first, 0.0)
    if hidden != k.NONE:
        odds = chance(spotting_need(w, u, unit(s, hidden)))
        choice.spotting = me.spotting * odds * appraisal(m, hidden).worth
    highest, best = WORST, 0
    for movement in range(p.move_count):
        # With no list for its speed it can only stand, whatever it is told.
        if not (number(p, pace.moves + movement) or (movement == 0 and not pace.listed)):
            continue
        for way in range(0 if move(p, movement).takes_heading else k.NO_HEADING, k.NO_HEADING + 1):
            if way < k.NO_HEADING and not is_open(s, u, neighbour(w, 6 * (u.place >> 1) + way), 1):
                continue
            _weigh(s, w, m, u, action(ORDER, u.rank, way, movement, 0), me, first, choice)
            luck = me.noise * a.worth * fraction(rng) / 100
            if choice.merit + luck > highest:
                highest, best = choice.merit + luck, choice.code
            if m.is_listing:
                _offer(m, choice.code, choice.merit + luck)
                if choice.other_merit > WORST and choice.other_merit != choice.merit:
                    _offer(m, choice.other_code, choice.other_merit + luck)
    return best


@rule
def _drift(s: State, w: World, me: Style, rng: Rng) -> None:
    """Expect some of the enemies that are on the move to come on by a hex."""
    for index in range(length(s, DRAW)):
        u = unit(s, item(s, DRAW, index))
        if u.shaken or speed(profile(w, u.profile), u.speed).modifier > 0:
            continue
        ahead = neighbour(w, 6 * (u.place >> 1) + u.facing)
        if fraction(rng) < me.drift and is_free(s, u, ahead, u.place & 1):
            lift(s, u)
            put_down(s, w, u, 2 * ahead + (u.place & 1))
            take_stock(s, w, u)


@rule
def foresee(s: State, w: World, m: Mind, seat: int, rng: Rng) -> None:
    """Copy a state into FORESEEN, where every die is lucky and the draw has only the enemy."""
    v = state_at(m, FORESEEN * m.stride)
    copy_block(v, s, s.extent)
    v.dice, v.key, v.hand = k.ALL_ALIKE, 6, 1 - 2 * below(rng, 2)
    take_all_stock(v, w)
    cut(v, DRAW, 0)
    for index in range(length(s, DRAW)):
        if unit(s, item(s, DRAW, index)).seat != seat:
            push(v, DRAW, item(s, DRAW, index))


@rule
def write_orders(s: State, w: World, m: Mind, seat: int, depth: int, me: Style, rng: Rng) -> None:
    """Give each of the seat's units so many orders. It reads none of the enemy's."""
    foresee(s, w, m, seat, rng)
    v = state_at(m, FORESEEN * m.stride)
    for level in range(depth):
        # All take their room, those with orders move, the others choose, and all give it up.
        for phase in range(4):
            for index in range(length(s, DRAW)):
                u = unit(s, item(s, DRAW, index))
                if u.seat != seat or (0 < phase < 3 and (u.held <= level) != (phase == 2)):
                    continue
                if phase == 0:
                    for slot in range(3):
                        path(m, 3 * u.rank + slot).value = unit(v, u.rank).place
                else:
                    _claim(m, u.rank, -u.bulk)
                if phase == 2:
                    hand_order(s, w, u, _best_order(v, w, m, unit(v, u.rank), me, rng))
                if 0 < phase < 3:
                    _advance(v, w, m, u.rank, order(s, u.rank * w.depth + level).value, me)
                if phase < 3:
                    _claim(m, u.rank, u.bulk)
        v.turn += 1
        _drift(v, w, me, rng)
