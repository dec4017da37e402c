"""What happens between two actions: the game goes on until somebody is asked."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.risk_legacy.kernel import battle, campaign, closing, legal, setting_up
from nukes_lab._games.risk_legacy.kernel import phases as p
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.actions import Listing
from nukes_lab._games.risk_legacy.kernel.pieces import give_up_cards, go, settle
from nukes_lab._games.risk_legacy.kernel.queries import (
    clockwise,
    hand_worth,
    has,
    recruits,
    stars,
)
from nukes_lab._games.risk_legacy.kernel.records import State, World


@rule
def advance(s: State, w: World, scratch: Listing) -> None:
    s.asked = k.NONE
    while s.asked == k.NONE:
        scratch.count, phase = 0, s.phase
        if phase in (p.WAR, p.ATTACK_DICE, p.EXPANDING, p.MOVING_IN, p.OPENING):
            s.asked = s.mover
        elif phase < p.OPENING or phase in (p.SETUP, p.HAND_OUT):
            _in_setup(s, w, scratch)
        elif phase <= p.STRIKE_DICE or phase in (p.NEXT_TURN, p.MUSTER, p.RECRUIT, p.AFTER_MOVE):
            _in_turn(s, w, scratch)
        elif p.LAST_POWER <= phase <= p.OVER:
            _after_win(s, w, scratch)
        else:
            _in_close(s, w, scratch)


@inlined
def _ask_if_any(s: State, listed: Listing, whom: int, otherwise: int) -> None:
    if listed.count > 0:
        s.asked = whom
    else:
        go(s, otherwise)


@rule
def _in_setup(s: State, w: World, scratch: Listing) -> None:
    phase = s.phase
    if phase in (p.SETUP, p.NEW_POWERS):
        s.phase, scratch.count = p.NEW_POWERS, setting_up.choosing_faction(s, w) != k.NONE
        _ask_if_any(s, scratch, k.CHANCE, p.NEW_COINS)
    elif phase == p.NEW_COINS:
        setting_up.list_first_coins(s, w, scratch)
        if scratch.count == 0:
            s.supply[k.FIRST_COINS] = 0
        _ask_if_any(s, scratch, k.CHANCE, p.REVEALING)
    elif phase == p.REVEALING:
        closing.fill_row(s, w, scratch)
    elif phase == p.OFFERING:
        closing.list_missions(s, w, scratch)
        _ask_if_any(s, scratch, k.CHANCE, after_offer(s))
    elif phase == p.HAND_OUT:
        setting_up.hand_out(s, w)
    elif phase == p.DEALING and s.step == w.seats:
        go(s, p.PICKING_FIRST)
    elif phase in (p.DEALING, p.PICKING_FIRST):
        s.asked = k.CHANCE
    elif phase == p.DRAFTING:
        setting_up.next_pick(s, w)
    elif phase == p.PICKING_FACTION:
        s.asked = s.order[s.step]
    else:
        seat = setting_up.starting_seat(s, w)
        setting_up.list_starts(s, w, seat, scratch)
        if scratch.count > 0:
            s.asked = seat
        else:
            setting_up.next_starter(s, w)


@inlined
def after_offer(s: State) -> int:
    return p.HAND_OUT if s.mover == k.NONE else p.AFTER_CLAIM


@rule
def _in_turn(s: State, w: World, scratch: Listing) -> None:
    phase, mover = s.phase, s.mover
    if phase == p.DEFENCE_DICE:
        s.asked = s.defender
    elif phase == p.ROLLING:
        s.asked = k.CHANCE
    elif phase in (p.SCAR_WINDOW, p.BATTLE_WINDOW, p.MISSILE_WINDOW):
        if not _ask_in_window(s, w, scratch):
            if phase == p.MISSILE_WINDOW:
                battle.fight(s, w)
            else:
                go(s, p.MUSTER if phase == p.SCAR_WINDOW else p.ROLLING)
    elif phase == p.STRIKING:
        s.asked = s.step
    elif phase == p.STRIKE_DICE:
        battle.next_struck(s, w)
    elif phase == p.NEXT_TURN:
        _next_turn(s, w)
    elif phase == p.MUSTER:
        _muster(s, w)
    elif phase == p.RECRUIT:
        s.reserve = recruits(s, w, mover, w.trade[min(s.paid, legal.FULL_TRADE)])
        go(s, p.PLACING)
    elif phase == p.AFTER_MOVE:
        go(s, p.WAR if s.held[mover] > 0 else p.NEXT_TURN)
    elif phase == p.PLACING and s.reserve == 0:
        go(s, p.WAR)
    elif phase == p.REJOINING:
        setting_up.list_starts(s, w, mover, scratch)
        if scratch.count > 0:
            s.asked = mover
        else:
            s.out[mover], s.fallen[mover] = True, True
            settle(s, p.NEXT_TURN)
    else:
        s.asked = mover


@rule
def _ask_in_window(s: State, w: World, scratch: Listing) -> bool:
    """Ask the next seat that has something to play. `step` is its place in the window's order."""
    in_battle = s.phase in (p.BATTLE_WINDOW, p.MISSILE_WINDOW)
    for step in range(s.step, w.seats + 1):
        # The attacker, the defender, and then the others clockwise.
        seat = s.mover if step == 0 else s.defender if step == 1 else s.mover + step - 1
        seat -= w.seats if seat >= w.seats else 0
        is_offered = (step < 2 or seat != s.defender) if in_battle else step >= 2
        if is_offered and not s.out[seat] and (s.scar_card[seat] != k.NONE or s.missiles[seat] > 0):
            legal.list_plays(s, w, seat, scratch)
            if scratch.count > 0:
                s.step, s.asked = step, seat
                return True
    return False


@rule
def _next_turn(s: State, w: World) -> None:
    place = 0
    while s.order[place] != s.mover:
        place += 1
    place = clockwise(w, place, 1)
    while s.out[s.order[place]]:
        place = clockwise(w, place, 1)
    s.mover = s.order[place]
    _forget_turn(s, w)
    go(s, p.OPENING)


@rule
def _forget_turn(s: State, w: World) -> None:
    """Leave nothing that a position at the start of a turn does not say."""
    s.begun = s.maneuvered = s.moved_hq = s.sneaked = s.entered_city = False
    s.changed_target = s.in_opening = s.is_triple = False
    s.first = s.first_target = s.origin = s.target = s.defender = k.NONE
    s.resume = s.paid = s.fired = s.least = s.most = s.dice[0] = s.dice[1] = 0
    for die in range(3):
        s.faces[0, die] = s.faces[1, die] = 0
    for deed in range(k.SEA_CONQUESTS + 1):
        s.deeds[deed] = 0
    for seat in range(w.seats):
        s.used[seat] = False
        for kind in range(k.TURN_CARD + 1):
            s.drafted[kind, seat] = k.NONE
    for t in range(w.territories):
        s.under_emp[t] = s.shielded[t] = s.interfered[t] = False


@rule
def _muster(s: State, w: World) -> None:
    mover, s.paid = s.mover, 0
    if s.held[mover] == 0:
        go(s, p.REJOINING)
        return
    if has(s, mover, k.HQ_TROOPS):
        reinforce_hqs(s, w, 1)
    go(s, p.TRADING if hand_worth(s, w, mover) >= 2 else p.RECRUIT)


@rule
def reinforce_hqs(s: State, w: World, troops: int) -> None:
    for t in range(w.territories):
        if s.hq[t] != k.NONE and s.owner[t] == s.mover:
            s.troops[t] += troops


@rule
def _in_close(s: State, w: World, scratch: Listing) -> None:
    phase = s.phase
    if phase == p.SETTLE:
        _settle(s, w)
    elif phase == p.PICKING_POWER:
        if not campaign.ask_for_power(s, w, s.mover):
            go(s, s.resume)
    elif phase == p.CLOSE and w.scars_first:
        closing.work_scars(s, w, p.AFTER_SCARS)
    elif phase in (p.CLOSE, p.AFTER_SCARS):
        go(s, p.CLAIMING if s.held[s.mover] > 0 else p.NEXT_TURN)
    elif phase == p.CLAIMING:
        legal.list_claims(s, w, scratch)
        _ask_if_any(s, scratch, s.mover, p.AFTER_CLAIM)
    elif phase == p.INTERFERENCE_WINDOW:
        if not _ask_in_window(s, w, scratch):
            closing.take_card(s)
    elif phase == p.DRAWING_EVENT:
        closing.next_event(s, w, scratch)
    elif w.scars_first or s.held[s.mover] == 0:
        go(s, p.NEXT_TURN)
    else:
        closing.work_scars(s, w, p.NEXT_TURN)


@rule
def _settle(s: State, w: World) -> None:
    left, last = 0, k.NONE
    for steps in range(w.seats):
        seat = clockwise(w, s.mover, steps)
        if s.fallen[seat]:
            give_up_cards(s, w, seat, k.DISCARDS)
        if not s.out[seat]:
            left, last = left + 1, seat
            if s.winner == k.NONE and stars(s, seat) >= w.stars_to_win:
                s.winner, s.ending = seat, k.BY_STARS
    if left == 1:
        s.winner, s.ending = last, k.BY_ELIMINATION
    if s.winner == k.NONE:
        go(s, p.PICKING_POWER)
    elif w.campaign:
        campaign.record_game(s, w)
    else:
        go(s, p.OVER)


@rule
def _after_win(s: State, w: World, scratch: Listing) -> None:
    if s.phase == p.LAST_POWER:
        if not campaign.ask_for_power(s, w, s.winner):
            go(s, p.REWARDING)
    elif s.phase == p.REWARDING:
        campaign.next_reward(s, w, scratch)
    elif s.phase == p.NAMING_DICE:
        campaign.next_namer(s, w)
    else:
        s.asked = k.NOBODY
