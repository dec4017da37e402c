"""What each weapon and each unit can expect to do to each enemy. Harm is a share of its life."""

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.damage import (
    REGULAR,
    armour_dice,
    row_reached,
    saves_on,
    table_named,
)
from nukes_lab._games.steampunk.kernel.gunnery import skill_with
from nukes_lab._games.steampunk.kernel.records import (
    Profile,
    Row,
    State,
    Unit,
    World,
    damage_table,
    effect,
    model,
    number,
    profile,
    row,
    traits,
    unit,
    weapon,
)
from nukes_lab._games.steampunk.players.kernel.records import Mind, appraisal, known_harm, match

_CHANCES = np.array([1.0, *(n / 6 for n in range(6, 0, -1)), *(3.0**-n / 6 for n in range(1, 9))])
# A usual shot needs this, less its bearer's skill.
USUAL_NEED = 4
# Being shaken costs a unit about this share of all that it is good for.
_SHAKEN = 0.1
# Every unit is worth this share of the average on top of its points, since even a free one fights.
_FIGHTING_WORTH = 0.15
_NEVER_ZERO = 1e-12


@inlined
def chance(need: int) -> float:
    """Give the chance of reaching a number on an open-ended d6."""
    return _CHANCES[min(max(need, 0), 14)]


@inlined
def plain_chance(need: int) -> float:
    return min(max(7 - need, 0), 6) / 6


@rule
def effect_harm(p: Profile, a: Row, kind: int, amount: int) -> float:
    """`amount` is the wounds, or the sides of a die."""
    if kind == k.WOUND:
        return amount * a.wound
    if kind <= k.DESTROY:
        return 1 / p.model_count if kind == k.KILL else 1.0
    if kind <= k.BURN:
        return a.shaken if kind == k.SHAKEN else a.burn
    if kind <= k.MINOR_ACID:
        wounds = 3.0 if kind == k.ACID else 1.5
        return 0.0 if traits(p, p.model_count - 1).has & k.ACIDPROOF else wounds * a.wound
    if kind == k.POISON:
        return a.poison * (amount - 3) / 3
    return a.bleed * amount / 4 if kind == k.BLEED else 0.0


@rule
def _plain_row_harm(p: Profile, a: Row, index: int) -> float:
    total = 0.0
    for place in range(row(p, index).first_effect, row(p, index).last_effect):
        e = effect(p, place)
        total += effect_harm(p, a, e.kind, e.number if e.kind == k.WOUND else e.sides)
    return total


@rule
def _roll_harm(p: Profile, a: Row, table: int, sides: int, shift: int) -> float:
    """Average a roll on a table, without the rolls that it leads to."""
    total = 0.0
    for face in range(1, sides + 1):
        total += min(1.0, _plain_row_harm(p, a, row_reached(p, table, face + shift)))
    return total / sides


@rule
def _typed_harm(p: Profile, a: Row, name: int, sides: int, bonus: int) -> float:
    table = table_named(p, name)
    if table == k.NONE or sides == 0:
        return 0.0
    resisted = number(p, damage_table(p, table).resist + p.model_count - 1)
    return _roll_harm(p, a, table, sides, bonus - resisted)


@rule
def _effects_harm(p: Profile, a: Row, by: Profile, first: int, last: int) -> float:
    total = 0.0
    for place in range(first, last):
        e = effect(by, place)
        if e.kind == k.ROLL:
            total += _typed_harm(p, a, e.table, e.sides, e.number)
        else:
            total += effect_harm(p, a, e.kind, e.number if e.kind == k.WOUND else e.sides)
    return min(1.0, total)


@rule
def _hit_harm(p: Profile, a: Row, by: Profile, arm: Row, dice: int) -> float:
    saved, total = (7 - saves_on(arm)) / 6, 0.0
    shift, odds = arm.bonus - traits(p, p.model_count - 1).resist_regular, 1.0
    for _ in range(dice):
        odds *= 1 - saved
    for saves in range(dice + 1):
        for face in range(1, arm.sides + 1):
            # Later hits meet the wounds of earlier ones, so half are taken to meet one.
            for wounds in range(2):
                reached = row(p, row_reached(p, REGULAR, face + shift + wounds - 3 * saves))
                harm = _effects_harm(p, a, p, reached.first_effect, reached.last_effect)
                total += odds * harm / (2 * arm.sides)
        odds *= saved / (1 - saved) * (dice - saves) / (saves + 1)
    return min(1.0, total + _effects_harm(p, a, by, arm.first_effect, arm.last_effect))


@inlined
def hit_harm(w: World, m: Mind, u: Unit, index: int, target: Unit, dice: int) -> float:
    """Give the average harm of a hit by one of the unit's weapons."""
    dice, pair = min(dice, m.dice - 1), (appraisal(m, u.rank).first_weapon + index) * w.unit_count
    memory = known_harm(m, (pair + target.rank) * m.dice + dice)
    if memory.value == 0:
        p, by = profile(w, target.profile), profile(w, u.profile)
        harm = _hit_harm(p, appraisal(m, target.rank), by, weapon(by, index), dice)
        memory.value = harm + _NEVER_ZERO
    return memory.value


@rule
def marker_harm(p: Profile, a: Row, u: Unit, kind: int, on: int, sides: int) -> float:
    """Give the average harm of feeling a marker once."""
    if kind <= k.FLAMES:
        return a.burn / 3 if kind == k.FLAMES else 0.0
    if kind != k.POISON_CLOUD:
        acid = k.MINOR_ACID if kind == k.ACID_CLOUD else k.ACID
        return plain_chance(on) * effect_harm(p, a, acid, 0)
    if u.has & (k.POISONPROOF | k.CLOUDPROOF):
        return 0.0
    chokes = max(0, sides - on) / sides if u.has & (k.BIOLOGICAL | k.CREWED) else 0.0
    return u.models * plain_chance(on) * effect_harm(p, a, k.POISON, sides) + chokes * a.shaken


@rule
def leaves_harm(w: World, m: Mind, by: Profile, arm: Row, target: Unit) -> float:
    p, a, total = profile(w, target.profile), appraisal(m, target.rank), 0.0
    for place in range(arm.last_effect, arm.last_marker):
        e = effect(by, place)
        total += marker_harm(p, a, target, e.kind, e.number, e.sides)
    return total


@inlined
def hits_expected(arm: Row, shots: int, need: int, target: Unit) -> float:
    if arm.area:
        return target.models * plain_chance(arm.area - shots + 1)
    return shots * chance(need)


@rule
def _size_up_fire(w: World, m: Mind, u: Unit, target: Unit, sector: int, found: Row) -> None:
    p, q, most = profile(w, u.profile), profile(w, target.profile), 0.0
    found.fire, found.barrel = 0.0, k.NONE
    for barrel in range(p.unit_barrels if p.unit_barrels else p.barrels):
        arm = weapon(p, barrel)
        dice = armour_dice(arm, number(q, q.armour + sector), arm.range)
        shots = arm.most_shots * number(p, arm.carried + p.model_count - 1)
        hits = hits_expected(arm, shots, USUAL_NEED - skill_with(p, u, barrel), target)
        harm = hits * hit_harm(w, m, u, barrel, target, dice) + leaves_harm(w, m, p, arm, target)
        # Only one barrel of a fixed weapon bears on one enemy.
        is_another = barrel == 0 or weapon(p, barrel - 1).carried != arm.carried
        found.fire = min(1.0, found.fire + harm * is_another)
        if harm > most:
            most, found.barrel = harm, barrel


@rule
def _strike_harm(w: World, m: Mind, u: Unit, sector: int, target: Unit, facing: int) -> float:
    """Give the harm of an assault in which the two fight with these sectors."""
    p, q, a = profile(w, u.profile), profile(w, target.profile), appraisal(m, target.rank)
    hits, harm, deflections = _NEVER_ZERO, 0.0, 0.0
    for index in range(q.model_count):
        deflections += number(q, model(q, index).deflect + facing) * plain_chance(
            model(q, index).deflect_on
        )
    for index in range(p.model_count):
        one = model(p, index)
        dice = armour_dice(weapon(p, one.strike), number(q, q.armour + facing), 0)
        each = hit_harm(w, m, u, one.strike, target, dice)
        if one.cunning and q.light:
            each = _typed_harm(q, a, w.light_name, 6, 0) / one.cunning
        landing = number(p, one.dice + sector) * plain_chance(one.on)
        hits, harm = hits + landing, harm + landing * each
    left = hits * hits / (hits + deflections)
    worked_out = min(float(q.model_count), left * q.model_count / (q.model_count + 0.4 * left))
    fear = _typed_harm(q, a, w.psychic_name, traits(p, p.model_count - 1).fear, 0)
    return min(1.0, worked_out * harm / hits + (left - worked_out) * a.wound * 0.6 + fear)


@rule
def _appraise_body(p: Profile, a: Row) -> None:
    t = traits(p, p.model_count - 1)
    a.wound, a.shaken = 1 / (p.lethal * p.model_count), _SHAKEN
    if not t.has & k.FIREPROOF:
        a.burn = min(0.8, 2 * _roll_harm(p, a, REGULAR, 6, -t.resist_fire))
    if t.has & (k.BIOLOGICAL | k.POISONPROOF) == k.BIOLOGICAL:
        a.poison = 1.3 * _roll_harm(p, a, REGULAR, 6, -t.resist_poison)
    a.bleed = min(0.5, 2 * _roll_harm(p, a, REGULAR, 4, 0))


@rule
def appraise(s: State, w: World, m: Mind) -> None:
    """Fill in what follows from the army lists. Every unit of the state must be whole."""
    count, points = w.unit_count, 0
    for rank in range(count):
        points += max(0, profile(w, unit(s, rank).profile).points)
    m.usual_worth = max(1.0, points / max(1, count))
    for rank in range(count):
        p, a = profile(w, unit(s, rank).profile), appraisal(m, rank)
        a.worth = max(0, p.points) + _FIGHTING_WORTH * m.usual_worth
        _appraise_body(p, a)
    for rank in range(count):
        u, enemies, firepower = unit(s, rank), 0, 0.0
        terror = traits(profile(w, u.profile), u.models - 1).terror
        for other in range(count):
            target, a = unit(s, other), appraisal(m, other)
            for sector in range(4 if target.seat != u.seat else 0):
                found = match(m, (rank * count + other) * 4 + sector)
                _size_up_fire(w, m, u, target, sector, found)
                found.deals = _strike_harm(w, m, u, k.FRONT, target, sector)
                found.takes = _strike_harm(w, m, target, sector, u, k.FRONT)
                found.terror = _typed_harm(profile(w, target.profile), a, w.psychic_name, terror, 0)
                enemies, firepower = enemies + 1, firepower + found.fire * a.worth
        appraisal(m, rank).firepower = firepower / max(1, enemies)
