"""What a unit can do from where it stands, and what can be done to it, in points."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.board import (
    FAR,
    apart,
    bearing,
    foremost_sector,
    in_sight,
    span,
)
from nukes_lab._games.steampunk.kernel.gunnery import new_shot, pick_target, plain_need, skill_with
from nukes_lab._games.steampunk.kernel.lists import DRAW, GROUP, cut, item, length, push
from nukes_lab._games.steampunk.kernel.records import (
    Row,
    State,
    Unit,
    World,
    cell,
    hex_at,
    marker,
    neighbour,
    number,
    profile,
    record,
    speed,
    traits,
    unit,
    weapon,
)
from nukes_lab._games.steampunk.players.kernel.appraisal import (
    USUAL_NEED,
    chance,
    hit_harm,
    hits_expected,
    leaves_harm,
    marker_harm,
)
from nukes_lab._games.steampunk.players.kernel.records import (
    Mind,
    Style,
    appraisal,
    detour,
    match,
)

# What firing now would do, with the unit's own aim and with 2 more to hit.
VOLLEY = record(real="plain aimed", wide="fires")
new_volley = on_stack(VOLLEY)

_AIM = 2
# A position is valued over so many turns, if the game has them left.
_HORIZON = 3
# An enemy that does not face a unit may yet turn.
_OFF_ARC = 0.4
_LONGEST_DETOUR = 12
# An enemy out of range is passed over if it is this much further off than another. None is on the
# standard board.
_BEYOND = 10


@rule
def volley(s: State, w: World, m: Mind, u: Unit, found: Row, booking: float) -> None:
    """Expect the harm to the doctrine's targets, and book that share of it against them."""
    p, shot = profile(w, u.profile), new_shot()
    found.plain, found.aimed, found.fires = 0.0, 0.0, 0
    for barrel in range(p.barrels):
        if barrel == p.unit_barrels and found.fires:
            return
        arm = weapon(p, barrel)
        bearers = number(p, arm.carried + u.models - 1)
        if bearers == 0 or not pick_target(s, w, u, barrel, shot):
            continue
        target, a, shots = unit(s, shot.target), appraisal(m, shot.target), shot.shots * bearers
        each, anyway = hit_harm(w, m, u, barrel, target, shot.dice), 0.0
        if arm.last_marker > arm.last_effect and not target.place & 1:
            anyway = leaves_harm(w, m, p, arm, target)
        plain = min(target.life, anyway + each * hits_expected(arm, shots, shot.need, target))
        aimed = min(
            target.life, anyway + each * hits_expected(arm, shots, shot.need - _AIM, target)
        )
        found.plain += plain * a.worth
        found.aimed += aimed * a.worth
        found.fires = 1
        a.booked += booking * plain


@rule
def _spread(s: State, w: World, m: Mind, seat: int, drives: bool) -> None:
    """Count the steps from the enemy to every hex, into `driving`."""
    first, done = seat * w.hex_count, 0
    for at in range(w.hex_count):
        detour(m, first + at).driving = FAR
    cut(s, GROUP, 0)
    for index in range(length(s, DRAW)):
        other = unit(s, item(s, DRAW, index))
        if other.seat != seat and detour(m, first + (other.place >> 1)).driving == FAR:
            detour(m, first + (other.place >> 1)).driving = 0
            push(s, GROUP, other.place >> 1)
    while done < length(s, GROUP):
        at, done = item(s, GROUP, done), done + 1
        for way in range(6):
            near = neighbour(w, 6 * at + way)
            if near != k.NONE and detour(m, first + near).driving == FAR:
                detour(m, first + near).driving = detour(m, first + at).driving + 1
                if not drives or cell(s, near).terrain != k.BUILDING:
                    push(s, GROUP, near)


@rule
def survey_detours(s: State, w: World, m: Mind, seat: int) -> None:
    _spread(s, w, m, seat, False)
    for at in range(seat * w.hex_count, (seat + 1) * w.hex_count):
        detour(m, at).walking = detour(m, at).driving
    _spread(s, w, m, seat, True)
    for at in range(w.hex_count):
        here, ways, direct = hex_at(w, at), detour(m, seat * w.hex_count + at), FAR
        for index in range(length(s, DRAW)):
            other = unit(s, item(s, DRAW, index))
            if other.seat != seat:
                direct = min(direct, span(other.x - here.x, other.y - here.y))
        ways.walking = min(ways.walking - direct, _LONGEST_DETOUR)
        ways.driving = min(ways.driving - direct, _LONGEST_DETOUR)


@inlined
def strength(w: World, u: Unit) -> float:
    return u.models * profile(w, u.profile).share


@inlined
def assault_gain(w: World, m: Mind, u: Unit, other: Unit, sector: int) -> float:
    """Give what the unit expects to gain by assaulting that sector of an enemy."""
    found = match(m, (u.rank * w.unit_count + other.rank) * 4 + sector)
    dealt = min(found.deals * strength(w, u), other.life) * appraisal(m, other.rank).worth
    return dealt - min(found.takes * strength(w, other), u.life) * appraisal(m, u.rank).worth


@inlined
def _fire_from(w: World, found: Row, other: Unit, u: Unit, distance: int, back: int) -> float:
    """Give the harm that an enemy with sight of the unit can keep up, each turn."""
    q = profile(w, other.profile)
    arm = weapon(q, found.barrel)
    if distance > 2 * arm.range:
        return 0.0
    harm = (
        found.fire * q.rate * strength(w, other) * (1 if number(q, arm.shots + back) else _OFF_ARC)
    )
    if arm.area:
        return harm
    skill = skill_with(q, other, found.barrel)
    need = plain_need(other, u, distance) + (distance > arm.range) - skill
    return harm * chance(need) / chance(USUAL_NEED - skill)


@inlined
def _soon(w: World, u: Unit, hexes: float) -> float:
    """Discount what lies so many hexes of travel away. A unit must first get up to speed."""
    p = profile(w, u.profile)
    slowness = (p.pace - speed(p, u.speed).pace) * min(hexes, 1.0) * 0.6
    return 1 / (1 + (hexes + slowness) / (3 * p.pace + 0.1))


@rule
def _hazard(s: State, w: World, m: Mind, u: Unit) -> float:
    p, a, total = profile(w, u.profile), appraisal(m, u.rank), 0.0
    for kind in range(k.FLAMES, k.MARKER_KINDS):
        here = marker(s, (u.place >> 1) * k.MARKER_KINDS + kind)
        if here.count:
            total += marker_harm(p, a, u, kind, here.on, here.sides)
    return total


@inlined
def turns_ahead(s: State, w: World) -> float:
    """Give the share of the horizon that the game has left after the present turn."""
    return min(w.turns - s.turn, _HORIZON) / _HORIZON


@rule
def standing(s: State, w: World, m: Mind, u: Unit, me: Style, fire: Row) -> float:
    """Value the place, facing and speed in which a unit ends the turn. `fire` is its volley."""
    p, a, count = profile(w, u.profile), appraisal(m, u.rank), w.unit_count
    ways, own = detour(m, u.seat * w.hex_count + (u.place >> 1)), strength(w, u)
    round_about = 0 if u.place & 1 else ways.walking if u.has & k.INFANTRY else ways.driving
    entering = hex_at(w, u.place >> 1 if u.entering == k.NONE else u.entering)
    shot_at, charged, prospect, dread, nearest = 0.0, 0.0, 0.0, 0.0, FAR
    for index in range(length(s, DRAW)):
        other = unit(s, item(s, DRAW, index))
        if other.seat == u.seat:
            continue
        q, distance, worth = (
            profile(w, other.profile),
            apart(u, other),
            appraisal(m, other.rank).worth,
        )
        if distance > max(nearest + _BEYOND, 2 * p.reach, 2 * q.reach):
            continue
        half = bearing(other.x - u.x, other.y - u.y, u.facing)
        back = bearing(u.x - other.x, u.y - other.y, other.facing)
        mine = match(m, (u.rank * count + other.rank) * 4 + foremost_sector(back))
        theirs = match(m, (other.rank * count + u.rank) * 4 + foremost_sector(half))
        sees = distance <= 2 * max(p.reach, q.reach) and in_sight(s, w, u.place, other.place)
        nearest, meets = min(nearest, distance), (u.place ^ other.place) & 1 == 0
        if sees and theirs.barrel != k.NONE:
            shot_at += _fire_from(w, theirs, other, u, distance, back)
        if meets and distance <= q.pace + 1 and q.pace > 0:
            charged += max(0.0, assault_gain(w, m, other, u, foremost_sector(half))) / max(
                1, distance
            )
        if mine.terror > 0 and distance <= traits(p, u.models - 1).terror_range:
            dread += mine.terror * worth
        if theirs.terror > 0 and distance <= traits(q, other.models - 1).terror_range:
            dread -= theirs.terror * a.worth
        begun = 0.4 * (distance - span(other.x - entering.x, other.y - entering.y))
        way = round_about - begun + (0.0 if p.pivots else 0.3 * min(half, 12 - half))
        if mine.barrel != k.NONE:
            arm = weapon(p, mine.barrel)
            hexes = max(0, distance - arm.range) + (0.0 if sees else 1 + 0.3 * distance)
            hexes = max(0.0, hexes + way) if hexes > 0 or not number(p, arm.shots + half) else 0.0
            gain = min(mine.fire * own, other.life) * worth * p.rate
            prospect = max(prospect, gain * _soon(w, u, hexes))
        if p.layers >> (other.place & 1) & 1:
            gain = me.closing * assault_gain(w, m, u, other, foremost_sector(back))
            prospect = max(prospect, gain * _soon(w, u, max(0.0, distance - 1 + way)))
    exposed = min(shot_at * (1 - me.stealth * u.hidden), u.life) * a.worth
    keeps_up = max(speed(p, u.speed).rate, 0.35 * p.rate)
    later = me.position * keeps_up * fire.plain + me.approach * prospect - me.wariness * charged
    later += me.standoff * a.worth * min(nearest, max(3, 2 * p.reach)) / 100
    ahead = turns_ahead(s, w)
    value = ahead * later + dread - me.caution * exposed * (1 + ahead) / 2
    if cell(s, u.place >> 1).kinds and not u.place & 1:
        value -= (1 + ahead) * _hazard(s, w, m, u) * a.worth
    return value


@rule
def readiness(w: World, m: Mind, u: Unit, me: Style, fire: Row, ammo: int, aim: float) -> float:
    """Value ending a turn with so much ammo. `aim` is how likely a fresh aim is to serve."""
    pace, usual = speed(profile(w, u.profile), u.speed), appraisal(m, u.rank).firepower
    aiming = aim * (fire.aimed - fire.plain) * (pace.rate > 0)
    if pace.reloads:
        return me.ammo * aiming + 0.3 * me.loading * usual * (ammo > 0)
    rounds = min(ammo, 1) + 0.6 * min(max(ammo - 1, 0), 2)
    return rounds * (me.ammo * fire.plain + me.loading * usual) + me.ammo * aiming * (ammo > 0)
