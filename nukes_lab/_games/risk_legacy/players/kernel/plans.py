"""Planning a turn: a beam search over chains of conquests and expansions, on exact odds.

A step is a territory reached, with the chance of getting so far and the mean troops that arrive.
At each depth the search keeps the best step into each territory. A script looks one step ahead.
"""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.legal import has_earned_draw
from nukes_lab._games.risk_legacy.kernel.queries import continent_bonus, has, stars, toll
from nukes_lab._games.risk_legacy.kernel.records import State, World
from nukes_lab._games.risk_legacy.players.kernel.missions import added, choose_mission, earned
from nukes_lab._games.risk_legacy.players.kernel.records import (
    AMBUSHED,
    ARMED,
    TRIPLED,
    Mind,
    Odds,
    Style,
)
from nukes_lab._games.risk_legacy.players.kernel.survey import defences, garrison, hold, scaled

# A plan that is less likely than this to get so far is not followed.
_HOPELESS = 0.08
ANYWHERE = -1


@rule
def battle(s: State, odds: Odds, target: int, attackers: int, is_next: bool) -> tuple[float, float]:
    """Give the mover's chance to conquer a territory, and the mean attackers left if it does."""
    mover, kind = s.mover, defences(s, target, s.owner[target])
    is_first = is_next and not s.changed_target and (s.first_target < 0 or s.first_target == target)
    kind += AMBUSHED if is_first and has(s, mover, k.AMBUSH) else 0
    kind += ARMED if s.hq[target] != k.NONE and has(s, mover, k.WELL_ARMED) else 0
    kind += TRIPLED if has(s, mover, k.TRIPLE) else 0
    own, other = scaled(attackers, s.troops[target])
    return float(odds.win[kind, own, other]), odds.left[kind, own, other] * attackers / own


@inlined
def _begin(m: Mind, origin: int, troops: int, value: float, held: int, has_card: bool) -> None:
    step = m.steps
    m.at[step], m.before[step], m.stars[step], m.conquered[step] = origin, k.NONE, held, has_card
    m.chance[step], m.troops[step], m.value[step], m.done[step] = 1.0, troops, value, 0
    m.steps += 1


@rule
def _keep_best(m: Mind, value: float, before: int, target: int, wins: float) -> None:
    if value > m.best:
        while m.before[before] != k.NONE:
            before, target = m.before[before], m.at[before]
        m.best, m.origin, m.target, m.wins = value, m.at[before], target, wins


@rule
def _try_step(
    s: State, w: World, m: Mind, odds: Odds, me: Style, step: int, to: int, extra: int
) -> None:
    """Weigh going on from a step into a territory that is not the mover's."""
    owner, continent = s.owner[to], w.continent[to]
    in_continent, of_owner, earlier = 1, 1, step
    while m.before[earlier] != k.NONE:
        taken = m.at[earlier]
        if taken == to:
            return
        in_continent += 1 if w.continent[taken] == continent else 0
        of_owner += 1 if s.owner[taken] == owner else 0
        earlier = m.before[earlier]
    attackers, is_first = int(m.troops[step] + 0.5) - 1, earlier == step
    gain, chance, left, killed = m.gain[to], 1.0, float(attackers - toll(s, to)), 0.0
    if owner != k.NONE:
        chance, left = battle(s, odds, to, attackers, is_first)
        killed = s.troops[to] * (1 + chance) / 2 * min(1.0, 2 * chance)
        gain += 0.0 if m.conquered[step] else me.card
        if of_owner == s.held[owner]:
            gain += me.knockout * (1 + s.cards[owner] + s.coins[owner])
    reached = m.chance[step] * chance
    if left < 1 or reached < _HOPELESS:
        return
    completes, done = in_continent == m.missing[continent], int(m.done[step])
    if completes:
        gain += me.continent * continent_bonus(s, w, s.mover, continent)
    if m.measure != k.NONE:
        done += added(s, w, m.measure, m.at[step], to, completes)
        gain += earned(m, done) - earned(m, m.done[step])
    held = m.stars[step] + (s.hq[to] != k.NONE)
    gain += me.third_star if m.stars[step] < held == w.stars_to_win - 1 else 0.0
    lost = attackers - chance * left
    value = m.value[step] + reached * gain + m.chance[step] * (me.kill * killed - me.loss * lost)
    if held >= w.stars_to_win:
        _keep_best(m, value + reached * me.win, step, to, reached)
        return
    arrived = int(left + 0.5)
    staying = value + reached * hold(m, odds, to, arrived)
    _keep_best(m, staying, step, to, 0.0)
    origin = m.at[step]
    if is_first and attackers == s.troops[origin] + extra - 1:
        # Most of the troops may stay where they are.
        moved = min(arrived, 1 if owner == k.NONE else 3)
        behind = hold(m, odds, origin, 1 + arrived - moved) - hold(m, odds, origin, 1)
        _keep_best(m, value + reached * (behind + hold(m, odds, to, moved)), step, to, 0.0)
    rank, slot = staying + me.spare * reached * left, m.slot[to]
    if me.depth > 1 and arrived > 1 and (slot == k.NONE or rank > m.rank[slot]):
        if slot == k.NONE:
            slot, m.slot[to] = m.steps, m.steps
            m.steps += 1
        m.at[slot], m.before[slot], m.stars[slot], m.rank[slot] = to, step, held, rank
        m.chance[slot], m.troops[slot], m.done[slot] = reached, left, done
        m.value[slot] = value + reached * hold(m, odds, to, 1)
        m.conquered[slot] = m.conquered[step] or owner != k.NONE


@inlined
def _is_frontier(s: State, w: World, territory: int) -> bool:
    for place in range(w.first_lead[territory], w.first_lead[territory + 1]):
        if s.owner[w.leads[place]] != s.mover:
            return True
    return False


@rule
def plan(s: State, w: World, m: Mind, odds: Odds, me: Style, only: int, extra: int) -> float:
    """Find the best plan from one territory or from ANYWHERE, with `extra` troops at its origin.

    Its value is what it adds to doing nothing, and its target is NONE if it only places them.
    """
    m.best, m.wins, m.origin, m.target, m.steps = 0.0, 0.0, k.NONE, k.NONE, 0
    held, has_card = stars(s, s.mover), has_earned_draw(s)
    choose_mission(s, w, m, me)
    for t in range(max(0, only), w.territories if only == ANYWHERE else only + 1):
        troops = s.troops[t] + extra
        if s.owner[t] != s.mover or troops < 2:
            continue
        now = hold(m, odds, t, s.troops[t])
        placed = hold(m, odds, t, troops) - now if extra > 0 else 0.0
        if extra > 0 and (placed > m.best or m.origin == k.NONE):
            m.best, m.origin = placed, t
        if _is_frontier(s, w, t):
            _begin(m, t, troops, hold(m, odds, t, 1) - now, held, has_card)
            kept = garrison(m, odds, me, t, troops)
            if 1 < kept < troops:
                _begin(m, t, troops - kept + 1, hold(m, odds, t, kept) - now, held, has_card)
    first = 0
    for _ in range(me.depth):
        last = m.steps
        if first == last:
            break
        for t in range(w.territories):
            m.slot[t] = k.NONE
        for step in range(first, last):
            at = m.at[step]
            for place in range(w.first_lead[at], w.first_lead[at + 1]):
                to = w.leads[place]
                if s.owner[to] != s.mover and not (s.shielded[to] and s.troops[to] > 0):
                    _try_step(s, w, m, odds, me, step, to, extra)
        first = last
    return m.best
