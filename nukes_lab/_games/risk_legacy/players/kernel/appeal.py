"""How much a player likes each of its rarer actions, where passing is worth 0.

Nothing here reads a scar card: a seat's own shows in the actions that it is offered.
"""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.risk_legacy.board.components import POWERS
from nukes_lab._games.risk_legacy.kernel import actions as a
from nukes_lab._games.risk_legacy.kernel import phases as p
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.actions import left_of, right_of
from nukes_lab._games.risk_legacy.kernel.battle import in_order, is_fortified, scar_modifier
from nukes_lab._games.risk_legacy.kernel.queries import continent_bonus, homeland
from nukes_lab._games.risk_legacy.kernel.records import State, World
from nukes_lab._games.risk_legacy.players.kernel.records import Mind, Style
from nukes_lab._games.risk_legacy.players.kernel.survey import FAR, spread, stars_in_reach

# What the players expect of each power. The rest count as 1.
_LIKED = {"hq_troops": 2.0, "hq_fort": 1.9, "ambush": 1.1, "triple": 0.8, "airlift": 0.7}
_LIKED |= {"well_armed": 1.5, "rally": 1.4, "stealthy": 1.3, "mobile": 0.6, "convincing": 0.6}
_POWERS = tuple(_LIKED.get(power, 1.0) for power in POWERS)
# A start is no better for being further than this from its rivals.
_ROOMY = 6
_NEVER = -1e9


@rule
def measure_room(s: State, w: World, m: Mind) -> None:
    """Find how far each territory is from any troops, and how many HQs each continent has."""
    for continent in range(w.continents):
        m.missing[continent] = 0
    for t in range(w.territories):
        m.distance[t] = 0 if s.troops[t] > 0 else FAR
        m.missing[w.continent[t]] += s.hq[t] != k.NONE
    spread(w, m)


@rule
def _promise(s: State, w: World, me: Style, continent: int) -> float:
    """Value a continent as a home: a large bonus for its size, and soon won and easily held."""
    bonus, size = (
        continent_bonus(s, w, s.asked, continent),
        w.extent[continent] + w.entrances[continent],
    )
    return (me.start_bonus * bonus + me.start_small * min(1, bonus)) / size


@rule
def _start(s: State, w: World, m: Mind, me: Style, territory: int) -> float:
    continent = w.continent[territory]
    if w.first_lead[territory] == w.first_lead[territory + 1]:
        return _NEVER
    value = _promise(s, w, me, continent) / (1 + 2 * m.missing[continent])
    value += me.start_room * min(_ROOMY, m.distance[territory]) + 0.5 * s.city[territory]
    return value + (s.fort[territory] > 0) + 0.5 * (continent == homeland(s, w, s.asked))


@rule
def _faction(s: State, faction: int) -> float:
    value = -1.0
    for power in range(k.POWER_KINDS):
        if s.powers[faction] >> power & 1:
            value += _POWERS[power]
    return value


@inlined
def _pick(w: World, kind: int, value: int) -> float:
    """Value a card of the draft against the middle one of its kind."""
    if kind == k.START_TROOPS:
        return 0.7 * (value - 8)
    if kind == k.START_COINS:
        return value - 0.8
    return ((w.seats + 1) / 2 - value) * (0.6 if kind == k.TURN_CARD else 0.2)


@inlined
def _is_about_to_win(s: State, w: World) -> bool:
    return stars_in_reach(s, s.mover) >= w.stars_to_win - 1


@rule
def _side(s: State, w: World) -> int:
    """Say whom the seat that is asked wants to win this battle: 1 the attacker, -1 the defender."""
    if s.asked == s.mover:
        return 1
    is_decisive = s.hq[s.target] != k.NONE and _is_about_to_win(s, w)
    return -1 if s.asked == s.defender or is_decisive else 0


@rule
def _card(s: State, w: World, kind: int, territory: int) -> float:
    """Value a scar card or a missile power. Most are kept for a fight over an HQ."""
    if kind == k.RALLY:
        return 1.0
    if kind == k.INTERFERENCE:
        return s.worth[s.target] - 2.5 + _is_about_to_win(s, w)
    if kind in (k.BIOHAZARD, k.MERCENARY):
        is_wanted = (s.owner[territory] == s.asked) == (kind == k.MERCENARY)
        if not is_wanted or s.troops[territory] == 0:
            return _NEVER
        return 1.0 + 3 * (s.hq[territory] != k.NONE) + 0.05 * s.troops[territory]
    target, helps = s.target, 1 if kind == k.AMMO else -1
    if kind == k.EMP:
        helps = scar_modifier(s, target, s.defender) + is_fortified(s, target, s.defender)
    if helps * _side(s, w) <= 0:
        return _NEVER
    return min(s.troops[s.origin] - 1, s.troops[target]) + 3 * (s.hq[target] != k.NONE) - 4.5


@inlined
def _raised(s: State, side: int, face: int) -> tuple[int, int, int]:
    """Give a side's dice once one that shows this face, if any does, is a 6."""
    high, middle, low = s.faces[side, 0], s.faces[side, 1], s.faces[side, 2]
    if high == face:
        return in_order(6, middle, low)
    return (
        in_order(high, 6, low)
        if middle == face
        else in_order(high, middle, 6 if low == face else low)
    )


@rule
def _beaten(s: State, side: int, face: int) -> int:
    own = _raised(s, 0, face if side == k.ATTACK_SIDE else k.NONE)
    other = _raised(s, 1, face if side == k.DEFENCE_SIDE else k.NONE)
    return int(own[0] > other[0]) + int(min(s.dice[0], s.dice[1]) > 1 and own[1] > other[1])


@rule
def _missile(s: State, w: World, side: int, face: int) -> float:
    turned = (_beaten(s, side, face) - _beaten(s, side, k.NONE)) * _side(s, w)
    if turned <= 0:
        return _NEVER
    is_close = min(s.troops[s.origin] - 1, s.troops[s.target]) <= 3
    return turned + 2 * (s.hq[s.target] != k.NONE) + is_close + 0.5 * s.missiles[s.asked] - 3.2


@rule
def _is_home(s: State, w: World, continent: int) -> bool:
    """Say whether the seat that is asked has named a continent, or has a major city in it."""
    for t in range(w.territories):
        if w.continent[t] == continent and s.city[t] == k.MAJOR_CITY and s.founder[t] == s.asked:
            return True
    return s.namer[continent] == s.asked


@rule
def _reward(s: State, w: World, me: Style, verb: int, where: int) -> float:
    continent = where if verb <= a.LOWER else int(w.continent[where])
    promise, is_home = 0.3 * _promise(s, w, me, continent), _is_home(s, w, continent)
    if verb in (a.NAME, a.RAISE):
        return (2.0 if verb == a.NAME else 0.5) + promise + 1.5 * is_home
    if verb == a.LOWER:
        return promise - 3 * is_home + (s.namer[continent] != k.NONE)
    is_own = s.city[where] == k.MAJOR_CITY and s.founder[where] == s.asked
    is_hurt = s.scar[where] in (k.AMMO, k.BIOHAZARD)
    if verb == a.MAJOR:
        is_helped = s.scar[where] != k.NONE and not is_hurt
        return 2.0 + promise + is_helped - 2 * is_hurt + (s.namer[continent] == s.asked) - is_home
    if verb == a.FORTIFY:
        return 0.35 * (10 - s.fort[where]) if is_own else -1.0
    if verb == a.CANCEL:
        return 1.0 + is_home + 2 * is_own if is_hurt == is_home else -1.0
    if verb == a.DESTROY:
        return 0.3 * s.worth[where] - 2 * is_home
    return 1.0 + is_home + (0.1 * s.worth[where] if verb == a.UPGRADE else 0.3)


@rule
def appeal(s: State, w: World, m: Mind, me: Style, code: int) -> float:
    verb, value = a.verb_of(code), a.value_of(code)
    if verb in (a.PAY, a.DRAW):
        worth = 1.0 if value == a.COIN_CARD else float(s.worth[value])
        return -worth if s.phase == p.BUYING else worth
    if verb in (a.MISSION, a.PRIVATE):
        return 10.0 + (w.mission_stars[s.mission] if verb == a.MISSION else 0.5)
    if verb in (a.PLAY, a.USE):
        return _card(s, w, left_of(value), right_of(value)) - 0.1 * (verb == a.USE)
    if verb == a.MISSILE:
        return _missile(s, w, left_of(value), right_of(value))
    if verb == a.START:
        return _start(s, w, m, me, value)
    if verb == a.FACTION:
        return _faction(s, value)
    if verb == a.POWER:
        return _POWERS[value]
    if verb == a.TAKE:
        return _pick(w, left_of(value), right_of(value))
    if verb == a.STRIKE:
        return (s.troops[value] + 10.0 * (s.hq[value] != k.NONE)) * (
            1 - 2 * (s.owner[value] == s.asked)
        )
    if verb == a.MOBILE_HQ:
        origin, to = left_of(value), right_of(value)
        return m.menace[origin] - s.troops[origin] - m.menace[to] + s.troops[to] - 0.5
    if verb >= a.NAME:
        return _reward(s, w, me, verb, value)
    return 0.0 if verb == a.PASS else _NEVER
