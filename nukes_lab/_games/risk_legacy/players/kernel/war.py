"""The mover's choices with troops: trading, placing, attacking, moving in and maneuvering."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.risk_legacy.kernel import actions as a
from nukes_lab._games.risk_legacy.kernel import phases as p
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.actions import Listing, action, pair
from nukes_lab._games.risk_legacy.kernel.legal import (
    FULL_TRADE,
    STAR_PRICE,
    list_destinations,
    may_sneak,
)
from nukes_lab._games.risk_legacy.kernel.pieces import lose, put
from nukes_lab._games.risk_legacy.kernel.queries import hand_worth, is_bare, recruits, stars, toll
from nukes_lab._games.risk_legacy.kernel.records import State, World
from nukes_lab._games.risk_legacy.players.kernel.plans import ANYWHERE, battle, plan
from nukes_lab._games.risk_legacy.players.kernel.records import Mind, Odds, Style
from nukes_lab._games.risk_legacy.players.kernel.survey import garrison, hold, survey

# An attack goes on without new thought until its odds have fallen by this much.
_SETBACK = 0.12
# With a plan this likely to win the game, nothing is spared for defence.
_ALL_IN = 0.4
# Two plans from neighbouring territories often want the same land, so the lesser counts for less.
_SECOND_PLAN = 0.5
_NEGLIGIBLE = 1e-6


@rule
def _prospect(s: State, w: World, m: Mind, odds: Odds, me: Style, traded: int) -> float:
    """Value what the mover could do in this turn, if it trades for so many troops."""
    if me.urgency <= 0 or s.held[s.mover] == 0:
        return 0.0
    survey(s, w, m, me)
    return me.urgency * plan(s, w, m, odds, me, ANYWHERE, recruits(s, w, s.mover, traded))


@rule
def wants_star(s: State, w: World, m: Mind, odds: Odds, me: Style) -> bool:
    mover = s.mover
    cards = s.cards[mover] + s.coins[mover]
    if stars(s, mover) + cards // STAR_PRICE >= w.stars_to_win:
        return True
    traded = w.trade[min(FULL_TRADE, hand_worth(s, w, mover) * STAR_PRICE // cards)]
    s.tokens[mover] += 1
    with_star = me.star + _prospect(s, w, m, odds, me, 0)
    s.tokens[mover] -= 1
    return with_star > traded + _prospect(s, w, m, odds, me, traded)


@rule
def wants_trade(s: State, w: World, m: Mind, odds: Odds, me: Style) -> bool:
    mover = s.mover
    traded = w.trade[min(FULL_TRADE, hand_worth(s, w, mover))]
    price = me.hoard + (me.save if stars(s, mover) + 1 >= w.stars_to_win else 0.0)
    better = _prospect(s, w, m, odds, me, traded) - _prospect(s, w, m, odds, me, 0)
    return traded + better > price * (s.cards[mover] + s.coins[mover])


@rule
def _hideout(s: State, w: World, m: Mind) -> int:
    """Find where a stealthy troop is worth most, if anywhere is free."""
    best = k.NONE
    for t in range(w.territories):
        if is_bare(s, t) and (best == k.NONE or m.gain[t] > m.gain[best]):
            best = t
    return best


@rule
def placing(s: State, w: World, m: Mind, odds: Odds, me: Style) -> int:
    if m.placings == 0:
        survey(s, w, m, me)
        plan(s, w, m, odds, me, ANYWHERE, s.reserve)
        m.placing, m.placings, most = m.origin, s.reserve, me.spare
        if m.wins < _ALL_IN:
            hideout = _hideout(s, w, m)
            if may_sneak(s) and hideout != k.NONE:
                m.placings = 0
                return action(a.PLACE, hideout)
            for t in range(w.territories):
                if s.owner[t] == s.mover and t != m.origin:
                    lacking = garrison(m, odds, me, t, s.troops[t] + s.reserve) - s.troops[t]
                    if lacking > 0:
                        safer = hold(m, odds, t, s.troops[t] + lacking) - hold(
                            m, odds, t, s.troops[t]
                        )
                        if safer / lacking > max(most, m.best / s.reserve):
                            m.placing, m.placings, most = t, lacking, safer / lacking
    m.placings -= 1
    return action(a.PLACE, m.placing)


@rule
def best_transfer(
    s: State, m: Mind, odds: Odds, me: Style, origin: int, to: int
) -> tuple[float, int]:
    """Give the most that a maneuver between two territories gains, and its number of troops."""
    here, there = s.troops[origin], s.troops[to]
    now, most, best = hold(m, odds, origin, here) + hold(m, odds, to, there), -1e18, 1
    needed = garrison(m, odds, me, to, here + there - 1) - there
    for wanted in (here - 1, here - garrison(m, odds, me, origin, here), needed):
        troops = min(max(1, wanted), here - 1, a.MOST_MOVED)
        gain = hold(m, odds, origin, here - troops) + hold(m, odds, to, there + troops) - now
        if gain > most:
            most, best = gain, troops
    return most, best


@rule
def best_destination(
    s: State, w: World, m: Mind, odds: Odds, me: Style, origin: int, out: Listing
) -> tuple[float, int]:
    list_destinations(s, w, origin, out)
    most, best = -1e18, k.NONE
    for place in range(out.count):
        to = a.value_of(out.codes[place])
        is_useful = m.pull[to] > m.pull[origin] or (m.menace[to] > 0 and m.stake[to] > me.spare)
        if is_useful or best == k.NONE:
            gain = best_transfer(s, m, odds, me, origin, to)[0]
            if gain > most:
                most, best = gain, to
    return most, best


@inlined
def _goes_on(s: State, m: Mind, odds: Odds) -> bool:
    if m.attack == k.NONE:
        return False
    origin, target = a.left_of(m.attack), a.right_of(m.attack)
    if s.troops[target] == 0 or s.owner[target] == s.mover or s.owner[origin] != s.mover:
        return False
    if s.troops[origin] < 2 or s.shielded[target]:
        return False
    return battle(s, odds, target, s.troops[origin] - 1, True)[0] >= m.attack_odds - _SETBACK


@rule
def making_war(s: State, w: World, m: Mind, odds: Odds, me: Style, out: Listing) -> int:
    if _goes_on(s, m, odds):
        return action(a.ATTACK, m.attack)
    m.attack = k.NONE
    survey(s, w, m, me)
    if plan(s, w, m, odds, me, ANYWHERE, 0) > _NEGLIGIBLE:
        if s.owner[m.target] == k.NONE:
            return action(a.EXPAND, pair(m.origin, m.target))
        m.attack = pair(m.origin, m.target)
        m.attack_odds = battle(s, odds, m.target, s.troops[m.origin] - 1, True)[0]
        return action(a.ATTACK, m.attack)
    most, best = _NEGLIGIBLE, action(a.PASS, 0)
    for t in range(0 if s.maneuvered else w.territories):
        if s.owner[t] == s.mover and s.troops[t] > 1:
            gain = best_destination(s, w, m, odds, me, t, out)[0]
            if gain > most:
                most, best = gain, action(a.MANEUVER, t)
    return best


@rule
def moving_in(s: State, w: World, m: Mind, odds: Odds, me: Style) -> int:
    """Choose the troops for a conquest or an expansion, by trying a few numbers on the board."""
    origin, target, troops = s.origin, s.target, s.troops[s.origin]
    if s.least == s.most:
        return s.least
    is_conquest = s.phase == p.MOVING_IN
    lost = 0 if is_conquest else toll(s, target)
    deed = k.CONQUESTS if is_conquest else k.EXPANSIONS
    put(s, s.mover, target, 1)
    s.deeds[deed] += 1
    survey(s, w, m, me)
    staying = troops - garrison(m, odds, me, origin, troops)
    needed = garrison(m, odds, me, target, troops) + lost
    highest, best, tried = -1e18, int(s.least), 0
    for wanted in (a.MOST_MOVED, staying, needed, 0):
        moved = min(max(wanted, s.least), s.most)
        if moved == tried:
            continue
        s.troops[origin], s.troops[target], tried = troops - moved, moved - lost, moved
        behind, ahead = plan(s, w, m, odds, me, origin, 0), plan(s, w, m, odds, me, target, 0)
        value = hold(m, odds, origin, troops - moved) + hold(m, odds, target, moved - lost)
        value += max(behind, ahead) + _SECOND_PLAN * min(behind, ahead)
        if value > highest + _NEGLIGIBLE:
            highest, best = value, moved
    lose(s, target, s.troops[target])
    s.troops[origin] = troops
    s.deeds[deed] -= 1
    return best
