"""Listing the actions, rolling for chance, and carrying an action out."""

from nukes_lab._compiled.jit import inlined, kernel, rule
from nukes_lab._compiled.rng import Rng, below
from nukes_lab._games.risk_legacy.kernel import actions as a
from nukes_lab._games.risk_legacy.kernel import battle, campaign, closing, legal, setting_up
from nukes_lab._games.risk_legacy.kernel import phases as p
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.actions import Listing, add, left_of, right_of
from nukes_lab._games.risk_legacy.kernel.flow import advance, after_offer, reinforce_hqs
from nukes_lab._games.risk_legacy.kernel.pieces import give_tokens, go, lose, pay, put, settle
from nukes_lab._games.risk_legacy.kernel.queries import due_powers, has, toll, undealt
from nukes_lab._games.risk_legacy.kernel.records import Records, State, World

# For `step`, in place of an action.
NO_ACTION = -1


@inlined
def asks_for_troops(s: State) -> bool:
    """Say whether the actions are `troops N`, from `least` to `most`. They are not listed."""
    return s.phase in (p.EXPANDING, p.MANEUVERING, p.MOVING_IN)


@rule
def _list_numbers(verb: int, least: int, most: int, out: Listing) -> None:
    for number in range(least, most + 1):
        add(out, verb, number)


@rule
def _list_powers(powers: int, out: Listing) -> None:
    for power in range(k.POWER_KINDS):
        if powers >> power & 1:
            add(out, a.POWER, power)


@rule
def list_actions(s: State, w: World, out: Listing) -> None:
    """List all but `troops N` and the rolls of a battle. A scar card is listed once a copy."""
    out.count, phase = 0, s.phase
    if phase == p.WAR:
        legal.list_war(s, w, out)
    elif phase == p.PLACING:
        legal.list_placings(s, w, out)
    elif phase == p.ATTACK_DICE:
        _list_numbers(a.DICE, 1, min(3, s.troops[s.origin] - 1), out)
    elif phase == p.DEFENCE_DICE:
        _list_numbers(a.DICE, 1, min(2, s.troops[s.target]), out)
    elif phase == p.OPENING:
        legal.list_opening(s, w, out)
    elif phase in (p.SCAR_WINDOW, p.BATTLE_WINDOW, p.MISSILE_WINDOW, p.INTERFERENCE_WINDOW):
        add(out, a.PASS, 0)
        legal.list_plays(s, w, s.asked, out)
    elif phase == p.MANEUVER_TO:
        legal.list_destinations(s, w, s.origin, out)
    elif phase in (p.BUYING, p.TRADING):
        legal.list_payments(s, w, out)
    elif phase == p.CLAIMING:
        legal.list_claims(s, w, out)
    elif s.asked == k.CHANCE:
        _list_chances(s, w, out)
    elif phase == p.DRAFTING:
        setting_up.list_picks(s, w, out)
    elif phase == p.PICKING_FACTION:
        setting_up.list_factions(s, w, out)
    elif phase in (p.STARTING, p.REJOINING):
        setting_up.list_starts(s, w, s.asked, out)
    elif phase == p.STRIKING:
        add(out, a.STRIKE, s.origin)
        add(out, a.STRIKE, s.target)
    elif phase in (p.PICKING_POWER, p.LAST_POWER):
        _list_powers(due_powers(s, w, s.asked), out)
    elif phase == p.REWARDING:
        campaign.list_rewards(s, w, s.asked, out)


@rule
def _list_chances(s: State, w: World, out: Listing) -> None:
    phase = s.phase
    if phase == p.NEW_POWERS:
        _list_powers(s.choice[setting_up.choosing_faction(s, w)], out)
    elif phase == p.NEW_COINS:
        setting_up.list_first_coins(s, w, out)
    elif phase == p.REVEALING:
        closing.list_deck(s, w, out)
    elif phase == p.OFFERING:
        closing.list_missions(s, w, out)
    elif phase == p.DRAWING_EVENT:
        closing.list_events(s, w, out)
    elif phase == p.DEALING:
        for kind in range(k.SCAR_KINDS):
            for _ in range(undealt(s, w, kind)):
                add(out, a.DEAL, kind)
    elif phase == p.PICKING_FIRST:
        last = w.seats - 1 if s.first == k.NONE else s.first
        _list_numbers(a.FIRST, max(0, s.first), last, out)
    elif phase != p.ROLLING:
        _list_numbers(a.DIE, 1, 6, out)


@rule
def any_action(s: State, w: World, out: Listing, rng: Rng) -> int:
    """Draw chance's action by its probability, or a seat's uniformly."""
    if s.phase == p.ROLLING:
        natural = 0
        for side in range(2):
            dice, drawn = s.dice[side], below(rng, 216)
            second, third = (
                drawn // 6 % 6 + 1 if dice > 1 else 0,
                drawn // 36 + 1 if dice > 2 else 0,
            )
            high, middle, low = battle.in_order(drawn % 6 + 1, second, third)
            natural |= (
                high | middle << a.DIE_BITS | low << 2 * a.DIE_BITS
            ) << 3 * a.DIE_BITS * side
        return a.action(a.ROLL, natural)
    if asks_for_troops(s):
        return a.action(a.TROOPS, s.least + below(rng, s.most - s.least + 1))
    list_actions(s, w, out)
    return out.codes[below(rng, out.count)]


@rule
def apply(s: State, w: World, code: int, scratch: Listing) -> None:
    """Carry out a legal action, and all that follows until somebody is asked again."""
    verb, value = a.verb_of(code), a.value_of(code)
    s.begun = True
    if verb == a.PASS:
        _pass(s)
    elif verb <= a.START:
        _apply_in_setup(s, w, verb, value)
    elif verb <= a.PLACE:
        _apply_before_war(s, w, verb, value)
    elif verb <= a.DIE:
        _apply_in_war(s, w, verb, value)
    elif verb <= a.EVENT:
        _apply_in_close(s, w, verb, value)
    else:
        campaign.reward(s, verb, value)
    advance(s, w, scratch)


@rule
def _pass(s: State) -> None:
    if s.phase == p.OPENING:
        go(s, p.SCAR_WINDOW)
    elif s.phase == p.TRADING:
        go(s, p.RECRUIT)
    elif s.phase == p.WAR:
        go(s, p.CLOSE)
    elif s.phase == p.CLAIMING:
        go(s, p.AFTER_CLAIM)
    else:
        s.step += 1


@rule
def _apply_in_setup(s: State, w: World, verb: int, value: int) -> None:
    """Some of these come later in a game too."""
    if verb == a.POWER and s.phase == p.NEW_POWERS:
        faction = setting_up.choosing_faction(s, w)
        s.powers[faction] |= 1 << value
        s.choice[faction] = 0
    elif verb == a.POWER:
        s.powers[s.faction[s.asked]] |= 1 << value
    elif verb == a.COIN:
        s.worth[value] += 1
        s.supply[k.FIRST_COINS] -= 1
    elif verb == a.REVEAL:
        closing.reveal(s, value)
    elif verb == a.OFFER:
        s.mission = value
        go(s, after_offer(s))
    elif verb == a.DEAL:
        s.scar_card[s.step] = value
        s.step += 1
    elif verb == a.FIRST:
        setting_up.pick_first(s, w, value)
    elif verb == a.FACTION:
        s.faction[s.asked] = value
        if s.phase == p.DRAFTING:
            s.step += 1
        else:
            s.phase = p.STARTING
    elif verb == a.TAKE:
        setting_up.take(s, left_of(value), right_of(value))
    elif s.phase == p.STARTING:
        setting_up.start(s, w, value)
    else:
        put(s, s.mover, value, s.start_troops[s.mover] // 2)
        go(s, p.WAR)


@rule
def _apply_before_war(s: State, w: World, verb: int, value: int) -> None:
    if verb == a.PLACE:
        s.sneaked |= s.troops[value] == 0
        put(s, s.mover, value, 1)
        s.reserve -= 1
    elif verb == a.BUY:
        s.paid = 0
        go(s, p.BUYING)
    elif verb == a.PAY:
        worth = pay(s, value)
        s.paid += worth if s.phase == p.TRADING else 1
        if s.phase == p.BUYING and s.paid == legal.STAR_PRICE:
            give_tokens(s, s.mover, 1)
            settle(s, p.OPENING)
    elif verb == a.MOBILE_HQ:
        s.hq[right_of(value)], s.hq[left_of(value)] = s.hq[left_of(value)], k.NONE
        s.moved_hq = True
    else:
        _play(s, w, verb, left_of(value), right_of(value))


@rule
def _play(s: State, w: World, verb: int, kind: int, territory: int) -> None:
    """Play a scar card or use a missile power, after which a window starts again."""
    if verb == a.PLAY:
        s.scar_card[s.asked] = k.NONE
        s.supply[kind] = max(0, s.supply[kind] - 1)
    else:
        s.missiles[s.asked] -= 1
        s.used[s.asked] = True
    s.step = 0
    if kind <= k.MERCENARY:
        s.scar[s.target if kind <= k.AMMO else territory] = kind
    elif kind == k.RALLY:
        reinforce_hqs(s, w, 2)
    elif kind == k.EMP:
        s.under_emp[s.target] = True
    else:
        s.interfered[s.target] = True
        go(s, p.CLAIMING)


@rule
def _apply_in_war(s: State, w: World, verb: int, value: int) -> None:
    if verb == a.DICE:
        s.dice[k.ATTACK_SIDE if s.phase == p.ATTACK_DICE else k.DEFENCE_SIDE] = value
        go(s, p.DEFENCE_DICE if s.phase == p.ATTACK_DICE else p.BATTLE_WINDOW)
    elif verb == a.ATTACK:
        battle.declare(s, left_of(value), right_of(value))
    elif verb == a.ROLL:
        battle.roll(s, value)
    elif verb == a.TROOPS:
        _move(s, w, value)
    elif verb == a.EXPAND:
        s.origin, s.target = left_of(value), right_of(value)
        s.least, s.most = toll(s, s.target) + 1, min(s.troops[s.origin] - 1, a.MOST_MOVED)
        go(s, p.EXPANDING)
    elif verb == a.MANEUVER:
        s.origin, s.in_opening = value, s.phase == p.OPENING
        go(s, p.MANEUVER_TO)
    elif verb == a.TO:
        s.target, s.least, s.most = value, 1, min(s.troops[s.origin] - 1, a.MOST_MOVED)
        go(s, p.MANEUVERING)
    elif verb == a.MISSILE:
        battle.fire(s, w, left_of(value), right_of(value))
    elif verb == a.STRIKE:
        battle.strike(s, w, value)
    elif s.phase == p.STRIKE_DICE:
        lose(s, s.step, value)
        s.step += 1
    else:
        campaign.roll_to_name(s, w, value)


@rule
def _move(s: State, w: World, troops: int) -> None:
    if s.phase == p.MOVING_IN:
        battle.conquer(s, w, troops)
        return
    s.troops[s.origin] -= troops
    if s.phase == p.EXPANDING:
        put(s, s.mover, s.target, troops - toll(s, s.target))
        s.deeds[k.EXPANSIONS] += 1
        s.entered_city |= s.city[s.target] > 0
        settle(s, p.AFTER_MOVE)
    else:
        s.troops[s.target] += troops
        s.maneuvered = True
        goes_on = has(s, s.mover, k.EARLY_MANEUVER)
        go(s, p.OPENING if s.in_opening else p.WAR if goes_on else p.CLOSE)


@rule
def _apply_in_close(s: State, w: World, verb: int, value: int) -> None:
    if verb == a.MISSION:
        give_tokens(s, s.mover, w.mission_stars[s.mission])
        s.mission_done[s.mission], s.mission = True, k.NONE
        settle(s, p.OFFERING)
    elif verb == a.PRIVATE:
        give_tokens(s, s.mover, 1)
        s.private_done[s.mover] = True
        settle(s, p.AFTER_CLAIM)
    elif verb == a.EVENT:
        closing.happen(s, w, value)
    elif value == a.COIN_CARD:
        closing.take_coin(s, w)
    else:
        s.target = value
        go(s, p.INTERFERENCE_WINDOW)


@kernel
def step(states: Records, worlds: Records, listings: Records, code: int) -> None:
    """Play an action, or with NO_ACTION go on to the first question, and list what is legal."""
    s, w, out = states[0], worlds[0], listings[0]
    if code == NO_ACTION:
        advance(s, w, out)
    else:
        apply(s, w, code, out)
    list_actions(s, w, out)
