"""An assault among the units of the list GROUP, which is in the order of the draw."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.board import FAR
from nukes_lab._games.steampunk.kernel.damage import armour_dice, hit, roll_on
from nukes_lab._games.steampunk.kernel.dice import die
from nukes_lab._games.steampunk.kernel.lists import (
    BLOWS,
    GROUP,
    HITS,
    cut,
    insert,
    item,
    length,
    push,
    replace,
)
from nukes_lab._games.steampunk.kernel.records import (
    State,
    Unit,
    World,
    model,
    number,
    profile,
    traits,
    unit,
    weapon,
)

# A hit is a number that sorts by rank: its damage, its AP, its unit's place in GROUP, its model.
_BITS, _MASK = 10, (1 << 10) - 1


@inlined
def _member(s: State, place: int) -> int:
    return item(s, GROUP, place)


@rule
def assault_dice(w: World, u: Unit) -> int:
    p, dice = profile(w, u.profile), 0
    for striker in range(u.models):
        dice += number(p, model(p, striker).dice + u.sector)
    return dice


@inlined
def fighting_armour(w: World, u: Unit) -> int:
    p = profile(w, u.profile)
    return max(0, number(p, p.armour + u.sector) - u.corroded)


@rule
def _frighten(s: State, w: World) -> int:
    """Give a bit for each seat that faces an enemy with `fear`."""
    afraid = 0
    for place in range(length(s, GROUP)):
        u = unit(s, _member(s, place))
        u.hidden, u.assaults = 0, u.assaults + 1
        sides = traits(profile(w, u.profile), u.models - 1).fear
        for other in range(length(s, GROUP) if sides else 0):
            victim = unit(s, _member(s, other))
            if victim.seat != u.seat:
                afraid, victim.blame = afraid | 1 << victim.seat, u.rank
                roll_on(s, w, victim, w.psychic_name, sides, 0)
    return afraid


@rule
def _fighter(s: State, w: World, seat: int, first: int) -> int:
    """Give the place in GROUP of the seat's first fighter, or of its second after `first`."""
    room = k.ROOM - (0 if first == k.NONE else unit(s, _member(s, first)).bulk)
    most, found = 0, k.NONE
    for place in range(length(s, GROUP)):
        u = unit(s, _member(s, place))
        points = profile(w, u.profile).points
        may_fight = u.seat == seat and place != first and u.bulk <= room
        if may_fight and (found == k.NONE or points > most):
            most, found = points, place
    return found


@rule
def _roll(s: State, w: World, place: int, afraid: int) -> int:
    """Add a fighter's hits to its seat's list, and count its deflections."""
    if place == k.NONE:
        return 0
    u = unit(s, _member(s, place))
    p, dice, strikes, parries, deflections = profile(w, u.profile), assault_dice(w, u), 0, 0, 0
    if afraid >> u.seat & 1 and (u.shaken or u.rattled):
        dice >>= 1
    for striker in range(u.models):
        m = model(p, striker)
        blow = weapon(p, m.strike)
        rank = (512 - int(blow.sides + blow.bonus)) << _BITS | 512 - int(blow.ap)
        for _ in range(min(number(p, m.dice + u.sector), dice - strikes)):
            if die(s, u, k.STRIKE, strikes, 6) >= m.on:
                insert(s, HITS + u.seat, (rank << _BITS | place) << _BITS | striker)
            strikes += 1
        for _ in range(number(p, m.deflect + u.sector)):
            deflections += die(s, u, k.DEFLECT, parries, 6) >= m.deflect_on
            parries += 1
    return deflections


@inlined
def _cunning(s: State, w: World, blow: int) -> int:
    by = unit(s, _member(s, blow >> _BITS & _MASK))
    return model(profile(w, by.profile), blow & _MASK).cunning


@rule
def _outwit(s: State, w: World, rank: int) -> None:
    """Turn the hits of cunning models among the BLOWS into rolls on the light table."""
    u, count, least = unit(s, rank), 0, FAR
    for index in range(length(s, BLOWS)):
        cunning = _cunning(s, w, item(s, BLOWS, index))
        if cunning:
            count, least = count + 1, min(least, cunning)
            u.blame = _member(s, item(s, BLOWS, index) >> _BITS & _MASK)
    spared, kept = count % least, 0
    for index in range(length(s, BLOWS)):
        blow = item(s, BLOWS, index)
        spared -= _cunning(s, w, blow) > 0
        if spared >= 0 or not _cunning(s, w, blow):
            replace(s, BLOWS, kept, blow)
            kept += 1
    cut(s, BLOWS, kept)
    for _ in range(count // least):
        roll_on(s, w, u, w.light_name, 6, 0)


@rule
def _take_blows(s: State, w: World, rank: int) -> None:
    u = unit(s, rank)
    if profile(w, u.profile).light:
        _outwit(s, w, rank)
    over = max(0, length(s, BLOWS) - u.models)
    for index in range(length(s, BLOWS) - over):
        blow = item(s, BLOWS, index)
        u.blame = _member(s, blow >> _BITS & _MASK)
        by = profile(w, unit(s, u.blame).profile)
        arm = weapon(by, model(by, blow & _MASK).strike)
        dice = armour_dice(arm, fighting_armour(w, u), 0)
        hit(s, w, u, by, arm, blow & _MASK, dice, over if index == 0 else 0)


@rule
def _deal(s: State, w: World, seat: int, left: int, has_won: bool) -> None:
    """Deal out so many of a seat's hits among the enemy's fighters."""
    first = _fighter(s, w, 1 - seat, k.NONE)
    second, hits = _fighter(s, w, 1 - seat, first), HITS + seat
    if second != k.NONE and not has_won:
        lead = fighting_armour(w, unit(s, _member(s, second)))
        lead -= fighting_armour(w, unit(s, _member(s, first)))
        if lead > 0 or (lead == 0 and second < first):
            first, second = second, first
    start = 0 if has_won else length(s, hits) - left
    low = unit(s, _member(s, first)).models
    high = low if second == k.NONE else low + unit(s, _member(s, second)).models
    for turn in range(1 if second == k.NONE else 2):
        cut(s, BLOWS, 0)
        for index in range(left):
            if int(low <= index < high) == turn:
                push(s, BLOWS, item(s, hits, start + index))
        _take_blows(s, w, _member(s, second if turn else first))


@rule
def _attack(s: State, w: World, seat: int, afraid: int) -> int:
    """List the hits of a seat's fighters, and count their deflections."""
    cut(s, HITS + seat, 0)
    first = _fighter(s, w, seat, k.NONE)
    return _roll(s, w, first, afraid) + _roll(s, w, _fighter(s, w, seat, first), afraid)


@rule
def assault(s: State, w: World) -> int:
    """Fight it out, and give the seat that wins."""
    afraid = _frighten(s, w)
    deflected_by_0, deflected_by_1 = _attack(s, w, 0, afraid), _attack(s, w, 1, afraid)
    left_0 = max(0, length(s, HITS) - deflected_by_1)
    left_1 = max(0, length(s, HITS + 1) - deflected_by_0)
    winner = s.senior if left_0 == left_1 else int(left_1 > left_0)
    _deal(s, w, 0, left_0, winner == 0)
    _deal(s, w, 1, left_1, winner == 1)
    return winner
