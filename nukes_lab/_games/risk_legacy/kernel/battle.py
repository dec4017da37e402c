"""A battle, from the roll on."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.risk_legacy.kernel import phases as p
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.actions import DIE_BITS, MOST_MOVED
from nukes_lab._games.risk_legacy.kernel.pieces import (
    give_tokens,
    give_up_cards,
    go,
    lose,
    put,
    settle,
)
from nukes_lab._games.risk_legacy.kernel.queries import has, is_open
from nukes_lab._games.risk_legacy.kernel.records import State, World


@rule
def declare(s: State, origin: int, target: int) -> None:
    s.origin, s.target, s.defender, s.fired = origin, target, s.owner[target], 0
    if s.first_target == k.NONE:
        s.first_target = target
    s.changed_target |= target != s.first_target
    go(s, p.ATTACK_DICE)


@inlined
def scar_modifier(s: State, territory: int, defender: int) -> int:
    """Give what a territory's scar adds to its first defence die."""
    if s.scar[territory] == k.AMMO:
        return 0 if has(s, defender, k.WELL_SUPPLIED) else -1
    return 1 if s.scar[territory] == k.BUNKER else 0


@inlined
def is_fortified(s: State, territory: int, defender: int) -> bool:
    return s.fort[territory] > 0 or (s.hq[territory] == defender and has(s, defender, k.HQ_FORT))


@inlined
def in_order(high: int, middle: int, low: int) -> tuple[int, int, int]:
    top, bottom = max(high, middle, low), min(high, middle, low)
    return top, high + middle + low - top - bottom, bottom


@rule
def _sort(s: State, side: int) -> None:
    """A die that was not rolled shows 0, and so stays last."""
    faces = in_order(s.faces[side, 0], s.faces[side, 1], s.faces[side, 2])
    s.faces[side, 0], s.faces[side, 1], s.faces[side, 2] = faces


@rule
def roll(s: State, natural: int) -> None:
    for die in range(6):
        s.faces[die // 3, die % 3] = natural >> die * DIE_BITS & 7
    target = s.target
    s.is_triple = s.faces[0, 0] == s.faces[0, 2] and has(s, s.mover, k.TRIPLE)
    s.shielded[target] |= s.faces[1, 1] == 6 and has(s, s.defender, k.DOUBLE_SIX)
    if not s.under_emp[target]:
        _modify(s)
    if s.dice[k.ATTACK_SIDE] == 3 and s.fort[target] > 0:
        s.fort[target] -= 1
    go(s, p.MISSILE_WINDOW)


@rule
def _modify(s: State) -> None:
    target, last = s.target, s.dice[k.DEFENCE_SIDE] - 1
    if s.hq[target] != k.NONE and has(s, s.mover, k.WELL_ARMED):
        for die in range(s.dice[k.ATTACK_SIDE]):
            s.faces[0, die] = min(6, s.faces[0, die] + 1)
    for die in range(last + 1):
        face = s.faces[1, die] + is_fortified(s, target, s.defender)
        if die == 0:
            face += scar_modifier(s, target, s.defender)
        if die == last and not s.changed_target and has(s, s.mover, k.AMBUSH):
            face -= 1
        s.faces[1, die] = min(6, max(1, face))
    _sort(s, k.DEFENCE_SIDE)


@inlined
def would_strike(s: State, w: World) -> bool:
    """Say whether the next missile is a strike."""
    is_new = s.ground_zero == k.NONE or w.strikes_always
    return s.fired == 2 and is_new and (w.campaign or is_open(s, k.FALLOUT))


@rule
def fire(s: State, w: World, side: int, face: int) -> None:
    for die in range(3):
        if s.faces[side, die] == face:
            s.faces[side, die] = 6
            break
    _sort(s, side)
    if would_strike(s, w):
        # `step` holds the seat that picks ground zero.
        s.phase, s.step = p.STRIKING, s.asked
    else:
        go(s, p.MISSILE_WINDOW)
    s.missiles[s.asked] -= 1
    s.fired += 1


@rule
def _losses(s: State) -> tuple[int, int]:
    """Give the attacker's and the defender's, with the dice as they stand."""
    pairs, beaten = min(s.dice[0], s.dice[1]), 0
    for die in range(pairs):
        beaten += 1 if s.faces[0, die] > s.faces[1, die] else 0
    return pairs - beaten, beaten


@rule
def fight(s: State, w: World) -> None:
    own, other = _losses(s)
    lose(s, s.origin, own)
    lose(s, s.target, s.troops[s.target] if s.is_triple and other > 0 else other)
    if s.troops[s.target] > 0:
        go(s, p.WAR)
        return
    s.least = s.dice[k.ATTACK_SIDE] - own
    s.most = min(s.troops[s.origin] - 1, s.least + 3 if w.advance_cap else MOST_MOVED)
    go(s, p.MOVING_IN)


@rule
def conquer(s: State, w: World, troops: int) -> None:
    mover, defender = s.mover, s.defender
    s.troops[s.origin] -= troops
    put(s, mover, s.target, troops)
    s.deeds[k.CONQUESTS] += 1
    s.deeds[k.CITY_CONQUESTS] += s.city[s.target] > 0
    s.deeds[k.SEA_CONQUESTS] += w.sea[s.origin, s.target]
    if s.held[defender] == 0:
        give_up_cards(s, w, defender, mover)
        if w.loot_everything:
            give_tokens(s, mover, s.tokens[defender])
            s.missiles[mover] += s.missiles[defender]
            s.tokens[defender], s.missiles[defender] = 0, 0
    settle(s, p.AFTER_MOVE)


@rule
def strike(s: State, w: World, ground_zero: int) -> None:
    own, other = s.dice[0], s.dice[1]
    if w.strike_losses_rolled:
        own, other = _losses(s)
    lose(s, s.origin, own)
    lose(s, s.target, other)
    lose(s, ground_zero, s.troops[ground_zero])
    s.ground_zero, s.hq[ground_zero] = ground_zero, k.NONE
    go(s, p.STRIKE_DICE)


@rule
def next_struck(s: State, w: World) -> None:
    """Find the next territory that must roll for its losses, from number `step` on."""
    for t in range(s.step, w.territories):
        if s.troops[t] > 0 and w.touch[s.ground_zero, t] and not w.sea[s.ground_zero, t]:
            s.step, s.asked = t, k.CHANCE
            return
    settle(s, p.AFTER_MOVE)
