"""What the mover makes of each territory: its worth, its danger and its nearness to the fight."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.battle import is_fortified, scar_modifier
from nukes_lab._games.risk_legacy.kernel.legal import FULL_TRADE, STAR_PRICE
from nukes_lab._games.risk_legacy.kernel.queries import (
    continent_bonus,
    hand_worth,
    recruits,
    stars,
    toll,
)
from nukes_lab._games.risk_legacy.kernel.records import State, World
from nukes_lab._games.risk_legacy.players.kernel.records import (
    FORTIFIED,
    MOST_TROOPS,
    SCARRED,
    Mind,
    Odds,
    Style,
)

FAR = 1_000
# An HQ this many borders away pulls half as hard as one that is underfoot.
_HALF_PULL = 3.0
# A scar that gives or takes a troop a turn is worth so many territories.
_SCAR = 1.5
_CHEAPEST = 0.05


@inlined
def forget(m: Mind) -> None:
    m.own_land = m.rival_land = m.attack = k.NONE
    m.placings = 0


@inlined
def defences(s: State, territory: int, defender: int) -> int:
    """Give the part of a kind of battle that the defender decides."""
    scarred = SCARRED * (1 + scar_modifier(s, territory, defender))
    return scarred + (FORTIFIED if is_fortified(s, territory, defender) else 0)


@inlined
def scaled(attackers: int, defenders: int) -> tuple[int, int]:
    most = max(attackers, defenders)
    if most <= MOST_TROOPS:
        return attackers, defenders
    half = most // 2
    attackers, defenders = attackers * MOST_TROOPS + half, defenders * MOST_TROOPS + half
    return max(1, attackers // most), max(1, defenders // most)


@rule
def hold(m: Mind, odds: Odds, territory: int, troops: int) -> float:
    """Value so many troops of the mover's in a territory at the end of its turn."""
    value = (troops - 1) * m.pull[territory]
    if m.menace[territory] > 0:
        attackers, defenders = scaled(m.menace[territory], troops)
        value -= m.stake[territory] * odds.win[m.defences[territory], attackers, defenders]
    return value


@rule
def garrison(m: Mind, odds: Odds, me: Style, territory: int, most: int) -> int:
    """Find how many troops, up to `most`, do more good in a territory than they would elsewhere."""
    price = me.spare + m.pull[territory]
    best, highest = 1, hold(m, odds, territory, 1) - price
    if m.stake[territory] > me.spare:
        affordable = 1 + int(m.stake[territory] / max(me.spare, _CHEAPEST))
        most = min(most, 2 * m.menace[territory] + 1, affordable)
        for troops in range(2, most + 1):
            value = hold(m, odds, territory, troops) - price * troops
            if value > highest:
                best, highest = troops, value
    return best


@rule
def spread(w: World, m: Mind) -> None:
    """Count the borders from each territory to the nearest one whose distance is 0."""
    count = done = 0
    for t in range(w.territories):
        m.queue[count] = t
        count += 1 if m.distance[t] == 0 else 0
    while done < count:
        at, done = m.queue[done], done + 1
        for place in range(w.first_source[at], w.first_source[at + 1]):
            source = w.sources[place]
            if m.distance[source] == FAR:
                m.distance[source], m.queue[count] = m.distance[at] + 1, source
                count += 1


@inlined
def stars_in_reach(s: State, seat: int) -> int:
    return stars(s, seat) + (s.cards[seat] + s.coins[seat]) // STAR_PRICE


@rule
def _add_menace(s: State, w: World, m: Mind, rival: int) -> None:
    """March all the rival's next troops from each of its territories, as far as they last."""
    fresh = recruits(s, w, rival, w.trade[min(FULL_TRADE, hand_worth(s, w, rival))])
    count = done = 0
    for t in range(w.territories):
        m.queued[t] = s.owner[t] == rival
        m.force[t], m.queue[count] = s.troops[t] + fresh if m.queued[t] else 0, t
        count += 1 if m.queued[t] else 0
    while done < count:
        at, done = m.queue[done & 255], done + 1
        m.queued[at], attackers = False, m.force[at] - 1
        for place in range(w.first_lead[at], w.first_lead[at + 1]):
            to = w.leads[place]
            m.menace[to] = max(m.menace[to], attackers)
            left = attackers - (s.troops[to] if s.troops[to] > 0 else toll(s, to))
            if left > max(1, m.force[to]) and s.owner[to] != rival:
                m.force[to] = left
                if not m.queued[to]:
                    m.queued[to], m.queue[count & 255] = True, to
                    count += 1


@rule
def _measure_pull(s: State, w: World, m: Mind, me: Style) -> None:
    for t in range(w.territories):
        m.distance[t] = 0 if s.hq[t] != k.NONE and s.owner[t] != s.mover else FAR
    spread(w, m)
    for t in range(w.territories):
        m.pull[t] = me.march * _HALF_PULL / (_HALF_PULL + max(1, m.distance[t]))
        m.distance[t] = 0 if s.owner[t] != s.mover else FAR
    spread(w, m)
    for t in range(w.territories):
        nearest = FAR
        for place in range(w.first_lead[t], w.first_lead[t + 1]):
            nearest = min(nearest, m.distance[w.leads[place]])
        m.pull[t] += me.front / (1 + nearest)


@rule
def _weigh_land(s: State, w: World, m: Mind, me: Style) -> None:
    mover, last_star, is_tense = s.mover, w.stars_to_win - 1, False
    for seat in range(w.seats):
        is_tense |= seat != mover and stars_in_reach(s, seat) >= last_star
    for continent in range(w.continents):
        m.missing[continent], m.holder[continent] = 0, FAR
    for t in range(w.territories):
        continent, owner = w.continent[t], s.owner[t]
        m.missing[continent] += owner != mover
        is_alone = m.holder[continent] == FAR or m.holder[continent] == owner
        m.holder[continent] = owner if is_alone else k.NONE
    for t in range(w.territories):
        continent, owner = w.continent[t], s.owner[t]
        bonus, missing = continent_bonus(s, w, mover, continent), m.missing[continent]
        scar = _SCAR * (int(s.scar[t] == k.MERCENARY) - int(s.scar[t] == k.BIOHAZARD))
        gain = me.territory * (1 + scar) + me.city * s.city[t]
        stake = me.guard * max(0.0, gain)
        if missing == 0:
            stake += me.guard_continent * bonus
        elif owner != mover:
            share = (w.extent[continent] - missing + 1) / w.extent[continent]
            gain += me.progress * bonus * share / missing
            gain += me.spoil * bonus if m.holder[continent] != k.NONE else 0.0
        if s.hq[t] != k.NONE:
            is_leading = owner != k.NONE and stars_in_reach(s, owner) >= last_star
            gain += me.hq + (me.leader if is_leading else 0.0)
            stake += me.guard_hq + (me.guard_last_star if is_tense else 0.0)
        if s.card[t] == k.ROW:
            gain += me.row * (s.worth[t] - 1)
        m.gain[t], m.stake[t] = gain, stake if owner == mover else min(stake, max(0.0, gain))
        m.defences[t] = defences(s, t, mover)


@rule
def survey(s: State, w: World, m: Mind, me: Style) -> None:
    """Bring the mind up to date, if any territory has changed hands."""
    rival_land = -s.held[s.mover]
    for seat in range(w.seats):
        rival_land += s.held[seat]
    if m.rival_land != rival_land:
        for t in range(w.territories):
            m.menace[t] = 0
        for rival in range(w.seats):
            if rival != s.mover and s.held[rival] > 0:
                _add_menace(s, w, m, rival)
    if m.rival_land != rival_land or m.own_land != s.held[s.mover]:
        _measure_pull(s, w, m, me)
        _weigh_land(s, w, m, me)
    m.own_land, m.rival_land = s.held[s.mover], rival_land
