"""Hits, damage tables and their effects."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.board import lift
from nukes_lab._games.steampunk.kernel.dice import die
from nukes_lab._games.steampunk.kernel.lists import DRAW, cut, item, length, replace
from nukes_lab._games.steampunk.kernel.records import (
    Profile,
    Row,
    State,
    Unit,
    World,
    damage_table,
    dose,
    effect,
    number,
    profile,
    row,
    traits,
    unit,
)

REGULAR = 0
# Wounds never count for more of a model than this.
_MOST_HURT = 0.8


@inlined
def life_of(p: Profile, u: Unit) -> float:
    """Give the share of a unit that is left, with its wounds as part of a model."""
    hurt = min(u.wounds / p.lethal, _MOST_HURT)
    return max(0.0, (u.models - u.dead - hurt) / p.model_count)


@rule
def account(s: State, w: World, u: Unit) -> None:
    """Book the unit's latest loss, in points, to it and to the enemy that last harmed it."""
    p = profile(w, u.profile)
    life = life_of(p, u)
    loss, u.life = (u.life - life) * p.points, life
    u.taken += loss
    if u.blame != k.NONE:
        unit(s, u.blame).dealt += loss


@inlined
def rattle(s: State, u: Unit) -> None:
    u.rattled, s.has_marks = 1, 1


@rule
def afflict(s: State, w: World, u: Unit, kind: int, amount: int) -> None:
    """Carry out an effect that rolls nothing. `amount` is its wounds, or the sides of its die."""
    if kind == k.WOUND:
        u.wounds = min(u.wounds + amount, k.MOST_WOUNDS)
    elif kind == k.KILL:
        u.dead, u.wounds, s.has_marks = min(u.dead + 1, u.models), u.wounds >> 1, 1
    elif kind == k.DESTROY:
        u.dead, s.has_marks = u.models, 1
    elif kind == k.SHAKEN:
        rattle(s, u)
    elif kind == k.BURN and not u.has & k.FIREPROOF:
        u.burning = min(u.burning + 1, k.MOST_COUNT)
    elif kind == k.ACID and not u.has & k.ACIDPROOF:
        u.acid = min(u.acid + 1, k.MOST_COUNT)
    elif kind == k.MINOR_ACID and not u.has & k.ACIDPROOF:
        u.minor_acid = min(u.minor_acid + 1, k.MOST_COUNT)
    elif kind == k.POISON and takes_poison(u) and u.poisons < k.MOST_COUNT:
        dose(s, u.rank * w.faces + amount).poison += 1
        u.poisons += 1
    elif kind == k.BLEED and u.bleedings < k.MOST_COUNT:
        dose(s, u.rank * w.faces + amount).bleeding += 1
        u.bleedings += 1


@inlined
def takes_poison(u: Unit) -> bool:
    return u.has & (k.BIOLOGICAL | k.POISONPROOF) == k.BIOLOGICAL


@rule
def table_named(p: Profile, name: int) -> int:
    for table in range(p.table_count):
        if damage_table(p, table).name == name:
            return table
    return k.NONE


@rule
def row_reached(p: Profile, table: int, total: int) -> int:
    """Give the last row that a total reaches, or else row 0, which has no effects."""
    first, index = damage_table(p, table).first_row, damage_table(p, table).last_row - 1
    while index >= first and row(p, index).least > total:
        index -= 1
    return index if index >= first else 0


@inlined
def _plainly(s: State, w: World, u: Unit, e: Row, bleeds: int) -> None:
    if bleeds == 1 or e.kind != k.BLEED:
        afflict(s, w, u, e.kind, e.number if e.kind == k.WOUND else e.sides)


@rule
def _typed_total(s: State, p: Profile, u: Unit, table: int, sides: int) -> int:
    resisted = number(p, damage_table(p, table).resist + u.models - 1)
    return die(s, u, k.TYPED, 0, sides) - resisted


@rule
def _read_table(s: State, w: World, u: Unit, table: int, total: int, bleeds: int) -> int:
    """Carry out the row that a total reaches, and give 1 if it has `kill` or `destroy`."""
    p = profile(w, u.profile)
    reached = row(p, row_reached(p, table, total))
    for index in range(reached.first_effect, reached.last_effect):
        e = effect(p, index)
        if e.kind != k.ROLL:
            _plainly(s, w, u, e, bleeds)
            continue
        other = table_named(p, e.table)
        if other != k.NONE:
            inner = row(p, row_reached(p, other, _typed_total(s, p, u, other, e.sides) + e.number))
            for place in range(inner.first_effect, inner.last_effect):
                _plainly(s, w, u, effect(p, place), bleeds)
    return reached.deadly


@rule
def roll_on(s: State, w: World, u: Unit, name: int, sides: int, bonus: int) -> None:
    """Carry out an effect such as `psychic d6`."""
    p = profile(w, u.profile)
    table = table_named(p, name)
    if table != k.NONE:
        _read_table(s, w, u, table, _typed_total(s, p, u, table, sides) + bonus, 1)
        account(s, w, u)


@inlined
def suffer(s: State, w: World, u: Unit, amount: int, bleeds: int) -> int:
    """Add the wounds and read the regular table."""
    return _read_table(s, w, u, REGULAR, amount + u.wounds, bleeds)


@inlined
def armour_dice(arm: Row, armour: int, distance: int) -> int:
    if arm.sides == 0:
        return 0
    return max(0, max(0, armour) - max(0, arm.ap - distance // 3))


@inlined
def saves_on(arm: Row) -> int:
    return 5 + min(0, arm.ap)


@rule
def hit(
    s: State, w: World, u: Unit, by: Profile, arm: Row, striker: int, dice: int, extra: int
) -> None:
    """Work out one hit on the unit, which rolls so many armour dice."""
    if arm.sides > 0:
        total = extra - traits(profile(w, u.profile), u.models - 1).resist_regular
        for index in range(dice):
            total -= 3 * (die(s, u, k.ARMOUR, index, 6) >= saves_on(arm))
        suffer(s, w, u, total + die(s, u, k.DAMAGE, striker, arm.sides) + arm.bonus, 1)
    for index in range(arm.first_effect, arm.last_effect):
        e = effect(by, index)
        if e.kind == k.ROLL:
            roll_on(s, w, u, e.table, e.sides, e.number)
        else:
            _plainly(s, w, u, e, 1)
    account(s, w, u)


@rule
def bury(s: State) -> None:
    """Take the units that have left the board out of the draw."""
    kept = 0
    for index in range(length(s, DRAW)):
        rank = item(s, DRAW, index)
        if unit(s, rank).place != k.NONE:
            replace(s, DRAW, kept, rank)
            kept += 1
    cut(s, DRAW, kept)


@rule
def apply_marks(s: State, w: World) -> None:
    if not s.has_marks:
        return
    s.has_marks = 0
    for index in range(length(s, DRAW)):
        u = unit(s, item(s, DRAW, index))
        if u.rattled:
            u.shaken += 1 if u.shaken else 2
        u.models -= u.dead
        u.dead, u.rattled = 0, 0
        if u.models > 0:
            u.has = traits(profile(w, u.profile), u.models - 1).has
        else:
            lift(s, u)
            u.place = k.NONE
    bury(s)
