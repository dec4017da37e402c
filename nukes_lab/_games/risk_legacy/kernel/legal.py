"""What a seat may do in a turn."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.risk_legacy.kernel import actions as a
from nukes_lab._games.risk_legacy.kernel import phases as p
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.actions import Listing, add, pair
from nukes_lab._games.risk_legacy.kernel.queries import (
    has,
    homeland,
    is_bare,
    measure,
    new_tally,
    pile,
    toll,
)
from nukes_lab._games.risk_legacy.kernel.records import State, World

STAR_PRICE, FULL_TRADE, SETTLED = 4, 10, 4


@rule
def _list_tactic(s: State, seat: int, kind: int, out: Listing) -> None:
    """List the ways in which a seat can rally, use an EMP or interfere."""
    if s.scar_card[seat] == kind:
        add(out, a.PLAY, kind)
    power = k.RALLY_POWER << kind - k.RALLY
    if s.missiles[seat] > 0 and not s.used[seat] and has(s, seat, power):
        add(out, a.USE, kind)


@rule
def _list_scars(s: State, w: World, seat: int, out: Listing) -> None:
    kind = s.scar_card[seat]
    if k.BIOHAZARD <= kind <= k.MERCENARY:
        for t in range(w.territories):
            if s.scar[t] == k.NONE:
                add(out, a.PLAY, pair(kind, t))


@rule
def list_plays(s: State, w: World, seat: int, out: Listing) -> None:
    """List what a seat could play in the window that is open."""
    if s.phase == p.SCAR_WINDOW:
        _list_scars(s, w, seat, out)
    elif s.phase == p.INTERFERENCE_WINDOW:
        _list_tactic(s, seat, k.INTERFERENCE, out)
    elif s.phase == p.BATTLE_WINDOW:
        if k.BUNKER <= s.scar_card[seat] <= k.AMMO and s.scar[s.target] == k.NONE:
            add(out, a.PLAY, s.scar_card[seat])
        if not s.under_emp[s.target]:
            _list_tactic(s, seat, k.EMP, out)
    elif s.missiles[seat] > 0 and not s.under_emp[s.target]:
        for side in range(2):
            for die in range(s.dice[side]):
                face = s.faces[side, die]
                if face < 6 and (die == 0 or face != s.faces[side, die - 1]):
                    add(out, a.MISSILE, pair(side, face))


@rule
def can_maneuver(s: State, w: World, origin: int) -> bool:
    if has(s, s.mover, k.AIRLIFT):
        return s.held[s.mover] > 1
    for place in range(w.first_lead[origin], w.first_lead[origin + 1]):
        if s.owner[w.leads[place]] == s.mover:
            return True
    return False


@rule
def list_opening(s: State, w: World, out: Listing) -> None:
    mover = s.mover
    add(out, a.PASS, 0)
    if s.cards[mover] + s.coins[mover] >= STAR_PRICE:
        add(out, a.BUY, 0)
    _list_scars(s, w, mover, out)
    if s.hqs[mover] > 0:
        _list_tactic(s, mover, k.RALLY, out)
    if not s.moved_hq and has(s, mover, k.MOBILE):
        for t in range(w.territories):
            if s.owner[t] == mover and s.hq[t] != k.NONE:
                for place in range(w.first_lead[t], w.first_lead[t + 1]):
                    to = w.leads[place]
                    if s.owner[to] == mover and s.hq[to] == k.NONE:
                        add(out, a.MOBILE_HQ, pair(t, to))
    if not s.maneuvered and has(s, mover, k.EARLY_MANEUVER):
        for t in range(w.territories):
            if s.owner[t] == mover and s.troops[t] > 1 and can_maneuver(s, w, t):
                add(out, a.MANEUVER, t)


@rule
def list_payments(s: State, w: World, out: Listing) -> None:
    if s.phase == p.TRADING and s.paid != 1:
        add(out, a.PASS, 0)
    if s.paid < FULL_TRADE:
        for t in range(w.territories):
            if s.card[t] == s.mover:
                add(out, a.PAY, t)
        if s.coins[s.mover] > 0:
            add(out, a.PAY, a.COIN_CARD)


@inlined
def may_sneak(s: State) -> bool:
    return not s.sneaked and has(s, s.mover, k.STEALTHY)


@rule
def list_placings(s: State, w: World, out: Listing) -> None:
    mover, sneaks, count = s.mover, may_sneak(s), 0
    for t in range(w.territories):
        # Writing every one and keeping some spares a branch that cannot be predicted.
        out.codes[count] = a.action(a.PLACE, t)
        count += 1 if s.owner[t] == mover or (sneaks and is_bare(s, t)) else 0
    out.count = count


@rule
def list_war(s: State, w: World, out: Listing) -> None:
    mover = s.mover
    add(out, a.PASS, 0)
    for t in range(w.territories):
        if (s.owner[t] == mover) & (s.troops[t] > 1):
            for place in range(w.first_lead[t], w.first_lead[t + 1]):
                to = w.leads[place]
                if s.owner[to] == k.NONE:
                    if s.troops[t] > toll(s, to) + 1:
                        add(out, a.EXPAND, pair(t, to))
                elif s.owner[to] != mover and not s.shielded[to]:
                    add(out, a.ATTACK, pair(t, to))
            if not s.maneuvered and can_maneuver(s, w, t):
                add(out, a.MANEUVER, t)


@rule
def list_destinations(s: State, w: World, origin: int, out: Listing) -> None:
    """The listing is also the queue of the search."""
    airlifts, seen = has(s, s.mover, k.AIRLIFT), new_tally()
    out.count = 0
    for t in range(w.territories):
        seen.of[t] = t == origin or s.owner[t] != s.mover
        if airlifts and not seen.of[t]:
            add(out, a.TO, t)
    at, done = origin, 0
    while not airlifts:
        for place in range(w.first_lead[at], w.first_lead[at + 1]):
            to = w.leads[place]
            if not seen.of[to]:
                seen.of[to] = True
                add(out, a.TO, to)
        if done == out.count:
            break
        at, done = a.value_of(out.codes[done]), done + 1


@inlined
def has_earned_draw(s: State) -> bool:
    settles = s.deeds[k.EXPANSIONS] >= SETTLED and has(s, s.mover, k.SETTLERS)
    finds = s.entered_city and has(s, s.mover, k.RESOURCEFUL)
    return s.deeds[k.CONQUESTS] > 0 or settles or finds


@rule
def list_claims(s: State, w: World, out: Listing) -> None:
    mover, faction, mission = s.mover, s.faction[s.mover], s.mission
    if has_earned_draw(s):
        home, controls = homeland(s, w, mover), False
        for place in range(s.row_cards):
            t = s.row[place]
            if not s.interfered[t] and (s.owner[t] == mover or w.continent[t] == home):
                add(out, a.DRAW, t)
                controls |= s.owner[t] == mover
        if not controls and pile(s, w) > 0:
            add(out, a.DRAW, a.COIN_CARD)
    draws = out.count
    what = k.NONE if mission == k.NONE else w.mission_measure[mission]
    if what != k.NONE and measure(s, w, mover, what) >= w.mission_least[mission]:
        add(out, a.MISSION, 0)
    what = k.NONE if s.private_done[mover] else w.private_measure[faction]
    if what != k.NONE and measure(s, w, mover, what) >= w.private_least[faction]:
        add(out, a.PRIVATE, 0)
    if draws == 0 and out.count > 0:
        add(out, a.PASS, 0)
