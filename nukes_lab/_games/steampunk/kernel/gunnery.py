"""Loading, aiming, spotting and firing."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.board import FAR, apart, bearing, in_sight, is_smoky
from nukes_lab._games.steampunk.kernel.damage import armour_dice, hit
from nukes_lab._games.steampunk.kernel.dice import die, hits
from nukes_lab._games.steampunk.kernel.lists import (
    AREAS,
    DRAW,
    LEAVES,
    cut,
    item,
    length,
    push,
    replace,
)
from nukes_lab._games.steampunk.kernel.markers import feel_hexes, forget_fresh, put_marker
from nukes_lab._games.steampunk.kernel.records import (
    Profile,
    Row,
    State,
    Unit,
    World,
    cell,
    drill,
    effect,
    model,
    number,
    profile,
    record,
    speed,
    traits,
    unit,
    weapon,
)

# A barrel's target, with the shots, the roll needed and the armour dice.
SHOT = record(wide="target shots need dice")
new_shot = on_stack(SHOT)

# An entry of the lists of area attacks and of markers to leave has a barrel, a place or hex, and
# a count or a shooter.
_BITS, _MASK = 20, (1 << 20) - 1


@rule
def take_stock(s: State, w: World, u: Unit) -> None:
    """Work out the unit's modifiers as a shooter and as a target."""
    p = profile(w, u.profile)
    pace = speed(p, u.speed)
    both = pace.modifier + (u.has & k.STEADY != 0)
    target = (u.bulk == k.HUGE) - number(p, pace.cover + u.models - 1)
    if not pace.flying:
        terrain = cell(s, u.place >> 1).terrain
        both -= is_smoky(s, u.place >> 1)
        target -= k.FOREST <= terrain <= k.BUILDING
        target -= traits(p, u.models - 1).camouflage >> terrain & 1
    u.steadiness, u.exposure = both, both + target


@inlined
def plain_need(u: Unit, target: Unit, distance: int) -> int:
    """Give the roll needed before skill, aim, range and edge."""
    return 5 - u.steadiness - target.exposure - (distance <= 1)


@inlined
def skill_with(p: Profile, u: Unit, barrel: int) -> int:
    return traits(p, u.models - 1).shot if barrel < p.unit_barrels else weapon(p, barrel).skill


@inlined
def armour_towards(w: World, target: Unit, u: Unit) -> int:
    p, half = profile(w, target.profile), bearing(u.x - target.x, u.y - target.y, target.facing)
    return number(p, p.armour_at + half) - target.corroded


@inlined
def line_up(s: State, w: World, u: Unit, barrel: int, target: Unit, shot: Row) -> bool:
    """Say whether a barrel could fire at an enemy that is not hidden, and if so fill in how."""
    p, distance = profile(w, u.profile), apart(u, target)
    arm = weapon(p, barrel)
    if distance > 2 * arm.range:
        return False
    half = bearing(target.x - u.x, target.y - u.y, u.facing)
    shots = number(p, arm.shots + half)
    if shots == 0 or not in_sight(s, w, u.place, target.place):
        return False
    need = plain_need(u, target, distance) - skill_with(p, u, barrel)
    need += (distance > arm.range) + (arm.edges >> half & 1)
    if u.aim != k.NONE and in_sight(s, w, 2 * u.aim + (u.place & 1), target.place):
        need -= 2
    shot.target, shot.shots, shot.need = target.rank, shots, arm.area if arm.area else need
    shot.dice = armour_dice(arm, armour_towards(w, target, u), distance)
    return True


@rule
def pick_target(s: State, w: World, u: Unit, barrel: int, best: Row) -> bool:
    shot, hardest, most, nearest = new_shot(), FAR, 0, 0
    for index in range(length(s, DRAW)):
        other = unit(s, item(s, DRAW, index))
        if other.seat == u.seat or other.hidden or not line_up(s, w, u, barrel, other, shot):
            continue
        distance = apart(u, other)
        hard = distance if w.at_nearest else shot.need + shot.dice
        points = profile(w, other.profile).points
        is_nearer = points == most and distance < nearest
        if hard < hardest or (hard == hardest and (points > most or is_nearer)):
            hardest, most, nearest = hard, points, distance
            best.target, best.shots = shot.target, shot.shots
            best.need, best.dice = shot.need, shot.dice
    return hardest != FAR


@rule
def _noted(s: State, p: Profile, which: int, since: int, barrel: int, where: int) -> int:
    """Find the entry for this equipment and this place or hex, and add one if there is none."""
    for index in range(since, length(s, which)):
        value = item(s, which, index)
        is_same = weapon(p, value & _MASK).item_number == weapon(p, barrel).item_number
        if is_same and value >> _BITS & _MASK == where:
            return index
    push(s, which, int(barrel) | int(where) << _BITS)
    return length(s, which) - 1


@rule
def _shoot(s: State, w: World, u: Unit, shooter: int, barrel: int, shot: Row, since: int) -> None:
    p, target = profile(w, u.profile), unit(s, shot.target)
    arm = weapon(p, barrel)
    u.shots += shot.shots
    if arm.last_marker > arm.last_effect:
        index = _noted(s, p, LEAVES, since, barrel, target.place >> 1)
        replace(s, LEAVES, index, item(s, LEAVES, index) | int(u.rank) << 2 * _BITS)
    if arm.area:
        index = _noted(s, p, AREAS, 0, barrel, target.place)
        replace(s, AREAS, index, item(s, AREAS, index) + (shot.shots << 2 * _BITS))
        return
    for _ in range(shot.shots):
        if hits(s, u, shooter, shot.need):
            u.hits, target.blame = u.hits + 1, u.rank
            hit(s, w, target, p, arm, shooter, shot.dice, 0)


@rule
def _attack_area(s: State, w: World, u: Unit, attack: int) -> None:
    p = profile(w, u.profile)
    arm = weapon(p, attack & _MASK)
    need = arm.area - (attack >> 2 * _BITS) + 1
    for index in range(length(s, DRAW)):
        target = unit(s, item(s, DRAW, index))
        if target.place == attack >> _BITS & _MASK and target.seat != u.seat:
            dice = armour_dice(arm, armour_towards(w, target, u), apart(u, target))
            for victim in range(target.models):
                if die(s, target, k.AREA, victim, 6) >= need:
                    u.hits, target.blame = u.hits + 1, u.rank
                    hit(s, w, target, p, arm, 0, dice, 0)


@rule
def _fire(s: State, w: World, u: Unit) -> None:
    p, shot, since, fired = profile(w, u.profile), new_shot(), length(s, LEAVES), False
    cut(s, AREAS, 0)
    for barrel in range(p.unit_barrels):
        if pick_target(s, w, u, barrel, shot):
            _shoot(s, w, u, 0, barrel, shot, since)
            fired = True
    # Nothing that picks a target changes within a step, so like weapons in a row share theirs.
    last, has_target = k.NONE, False
    for shooter in range(0 if fired else u.models):
        for mount in range(model(p, shooter).first_mount, model(p, shooter).last_mount):
            if number(p, mount) != last:
                last = number(p, mount)
                has_target = pick_target(s, w, u, last, shot)
            if has_target:
                _shoot(s, w, u, shooter, last, shot, since)
                fired = True
    for index in range(length(s, AREAS)):
        _attack_area(s, w, u, item(s, AREAS, index))
    if fired:
        u.ammo, u.aim, u.revealed = u.ammo - 1, k.NONE, 1


@rule
def nearest_hidden(s: State, w: World, u: Unit) -> int:
    """Find the enemy that the unit would try to spot."""
    nearest, found = FAR, k.NONE
    for index in range(length(s, DRAW)):
        other = unit(s, item(s, DRAW, index))
        is_nearer = other.hidden and other.seat != u.seat and apart(u, other) < nearest
        if is_nearer and in_sight(s, w, u.place, other.place):
            nearest, found = apart(u, other), other.rank
    return found


@inlined
def spotting_need(w: World, u: Unit, other: Unit) -> int:
    skill = traits(profile(w, u.profile), u.models - 1).shot
    return plain_need(u, other, apart(u, other)) - skill


@rule
def make_ready(w: World, u: Unit, slot: int) -> int:
    """Load or aim if the slot says so. Give what it says, or HOLD if that cannot be done."""
    p = profile(w, u.profile)
    if u.shaken or not number(p, speed(p, u.speed).drills + u.drill):
        return k.HOLD
    due = drill(p, 2 * u.drill + slot)
    if due.kind == k.LOAD:
        u.ammo = min(u.ammo + due.ammo, p.magazine)
    elif due.kind == k.AIM:
        u.aim, u.aim_left = u.place >> 1, 2
    return k.HOLD if due.kind == k.FIRE and u.ammo == 0 else due.kind


@rule
def spot(s: State, w: World, u: Unit) -> None:
    found = nearest_hidden(s, w, u)
    if found != k.NONE and hits(s, u, 0, spotting_need(w, u, unit(s, found))):
        unit(s, found).revealed = 1


@rule
def _leave_markers(s: State, w: World) -> None:
    forget_fresh(s)
    for index in range(length(s, LEAVES)):
        value = item(s, LEAVES, index)
        at, by = value >> _BITS & _MASK, value >> 2 * _BITS
        p = profile(w, unit(s, by).profile)
        for place in range(
            weapon(p, value & _MASK).last_effect, weapon(p, value & _MASK).last_marker
        ):
            e = effect(p, place)
            put_marker(s, at, e.kind, e.number, e.sides, by)
    feel_hexes(s, w, True)


@rule
def take_all_stock(s: State, w: World) -> None:
    for index in range(length(s, DRAW)):
        take_stock(s, w, unit(s, item(s, DRAW, index)))


@rule
def reveal(s: State) -> None:
    for index in range(length(s, DRAW)):
        u = unit(s, item(s, DRAW, index))
        u.hidden, u.revealed = u.hidden & ~u.revealed, 0


@rule
def gunnery(s: State, w: World, slot: int) -> None:
    cut(s, LEAVES, 0)
    take_all_stock(s, w)
    for index in range(length(s, DRAW)):
        u = unit(s, item(s, DRAW, index))
        due = make_ready(w, u, slot)
        if due == k.FIRE:
            _fire(s, w, u)
        elif due == k.SPOT:
            spot(s, w, u)
    reveal(s)
    if length(s, LEAVES) > 0:
        _leave_markers(s, w)
