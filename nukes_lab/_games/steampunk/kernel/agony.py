"""Terror, acid, fire, poison and bleeding: steps 6 to 10."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.board import apart
from nukes_lab._games.steampunk.kernel.damage import account, afflict, roll_on, suffer
from nukes_lab._games.steampunk.kernel.dice import die
from nukes_lab._games.steampunk.kernel.lists import DRAW, item, length
from nukes_lab._games.steampunk.kernel.markers import burn_down, put_marker
from nukes_lab._games.steampunk.kernel.records import (
    Row,
    State,
    Unit,
    World,
    dose,
    profile,
    traits,
    unit,
)

TERROR, ETCHING, ACID, FEVER, BLEEDING = range(6, 11)


@rule
def _terrify(s: State, w: World, u: Unit, t: Row) -> None:
    for index in range(length(s, DRAW)):
        other = unit(s, item(s, DRAW, index))
        if other.seat != u.seat and not other.hidden and apart(u, other) <= t.terror_range:
            other.blame = u.rank
            roll_on(s, w, other, w.psychic_name, t.terror, 0)


@inlined
def _etch(s: State, w: World, u: Unit, t: Row) -> None:
    wounds = u.acid
    for rolled in range(u.minor_acid):
        if die(s, u, k.AGONY, rolled, 6) - t.resist_acid >= 3:
            wounds += 1
        else:
            u.minor_acid -= 1
    afflict(s, w, u, k.WOUND, wounds)


@rule
def _splash(s: State, w: World, rank: int) -> None:
    for index in range(length(s, DRAW)):
        other = unit(s, item(s, DRAW, index))
        if other.place == unit(s, rank).place and other.rank != rank:
            afflict(s, w, other, k.MINOR_ACID, 0)


@rule
def _corrode(s: State, w: World, rank: int, t: Row) -> None:
    u, rolled = unit(s, rank), 0
    for _ in range(u.acid):
        rolls, weakened = 1, 0
        # A negative resistance could make every roll a 6.
        while rolls > 0 and rolled < k.MOST_COUNT:
            total = die(s, u, k.AGONY, rolled, 6) - t.resist_acid
            rolls, rolled, weakened = rolls - 1, rolled + 1, weakened + (total <= 1)
            if total == 2:
                _splash(s, w, rank)
            elif total == 3:
                put_marker(s, u.place >> 1, k.POISON_CLOUD, 4, 4, u.blame)
            elif total == 4:
                u.corroded = min(u.corroded + 1, k.MOST_COUNT)
            elif total == 5:
                afflict(s, w, u, k.BURN, 0)
            elif total >= 6:
                afflict(s, w, u, k.WOUND, 1)
                rolls += 2 * (s.dice != k.ALL_ALIKE)
        u.acid -= weakened > 0
        u.minor_acid = min(u.minor_acid + (weakened == 1), k.MOST_COUNT)


@rule
def _burn_and_sicken(s: State, w: World, u: Unit, t: Row) -> None:
    first, rolled = u.rank * w.faces, 0
    for sides in range(w.faces):
        dose(s, first + sides).acting = dose(s, first + sides).poison
    for _ in range(u.burning):
        amount = die(s, u, k.AGONY, rolled, 6) - t.resist_fire
        suffer(s, w, u, amount, 1)
        u.burning, rolled = u.burning - (amount <= 2), rolled + 1
    for sides in range(w.faces - 1, 0, -1):
        for _ in range(dose(s, first + sides).acting):
            is_deadly = suffer(s, w, u, die(s, u, k.AGONY, rolled, sides) - t.resist_poison, 1)
            dose(s, first + sides).poison -= 1
            rolled += 1
            if is_deadly or sides <= 4:
                u.poisons -= 1
            else:
                dose(s, first + sides - 2).poison += 1


@rule
def _bleed(s: State, w: World, u: Unit) -> None:
    rolled = 0
    for sides in range(w.faces - 1, 0, -1):
        wounds = dose(s, u.rank * w.faces + sides)
        for _ in range(wounds.bleeding):
            amount = die(s, u, k.AGONY, rolled, sides)
            rolled += 1
            if amount == 1 or suffer(s, w, u, amount, 0):
                wounds.bleeding -= 1
                u.bleedings -= 1


@inlined
def _suffers(u: Unit) -> bool:
    return u.acid | u.minor_acid | u.burning | u.poisons | u.bleedings != 0


@rule
def agony(s: State, w: World) -> None:
    for index in range(length(s, DRAW)):
        u = unit(s, item(s, DRAW, index))
        if s.step != TERROR and not _suffers(u):
            continue
        t = traits(profile(w, u.profile), u.models - 1)
        if s.step == TERROR:
            if t.terror and not u.hidden:
                _terrify(s, w, u, t)
            continue
        if s.step == ETCHING:
            _etch(s, w, u, t)
        elif s.step == ACID:
            _corrode(s, w, u.rank, t)
        elif s.step == FEVER:
            _burn_and_sicken(s, w, u, t)
        else:
            _bleed(s, w, u)
        account(s, w, u)
    if s.step == BLEEDING:
        burn_down(s, w)
