"""Trying each unit's likeliest orders against a spread of the enemy's possible ones.

The script plans for the whole army. Then each unit in turn has its best few orders simulated, with
the others' orders as they stand. After each round the worse half is dropped (sequential halving:
Karnin, Koren and Somekh, 2013). All of a unit's orders meet the same deals and the same dice.
"""

from nukes_lab._compiled.blocks import copy_block
from nukes_lab._compiled.jit import inlined, kernel, rule
from nukes_lab._compiled.primitives import copy_record
from nukes_lab._compiled.rng import Rng, below, new_rng
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.actions import SEEDS
from nukes_lab._games.steampunk.kernel.agony import agony
from nukes_lab._games.steampunk.kernel.dice import take_dice
from nukes_lab._games.steampunk.kernel.gunnery import make_ready, reveal, spot, take_all_stock
from nukes_lab._games.steampunk.kernel.lists import DRAW, item, length
from nukes_lab._games.steampunk.kernel.movement import movement
from nukes_lab._games.steampunk.kernel.records import (
    Handed,
    Row,
    State,
    Unit,
    World,
    order,
    profile,
    speed,
    unit,
)
from nukes_lab._games.steampunk.kernel.secrets import imagine
from nukes_lab._games.steampunk.kernel.turn import (
    SECOND_GUNNERY,
    aftermath,
    close_step,
    hand_order,
    open_turn,
    orders_needed,
    resolve_turn,
    yielded,
)
from nukes_lab._games.steampunk.players.kernel import playout
from nukes_lab._games.steampunk.players.kernel.appraisal import effect_harm
from nukes_lab._games.steampunk.players.kernel.outlook import (
    new_volley,
    readiness,
    standing,
    survey_detours,
    turns_ahead,
    volley,
)
from nukes_lab._games.steampunk.players.kernel.records import (
    DEALS,
    KNOWN,
    LIVE,
    MOST_CANDIDATES,
    PLAN,
    SEARCHING,
    SPREAD,
    TRIAL,
    Mind,
    Style,
    appraisal,
    candidate,
    state_at,
    style_of,
)
from nukes_lab._games.steampunk.players.kernel.script import write_orders


@inlined
def _life_left(m: Mind, u: Unit) -> float:
    return max(0.0, u.life - appraisal(m, u.rank).booked)


@inlined
def _vigour(m: Mind, u: Unit) -> float:
    """Give the share of a unit's fire that the harm booked against it has left."""
    return _life_left(m, u) / max(u.life, 1e-9)


@rule
def _average_gunnery(s: State, w: World, m: Mind, slot: int) -> None:
    """Book each volley's expected harm in place of rolling it, which spares many simulations."""
    fire = new_volley()
    take_all_stock(s, w)
    for index in range(length(s, DRAW)):
        u = unit(s, item(s, DRAW, index))
        due = make_ready(w, u, slot)
        if due == k.SPOT:
            spot(s, w, u)
        elif due == k.FIRE:
            volley(s, w, m, u, fire, _vigour(m, u))
            if fire.fires:
                u.ammo, u.aim, u.revealed = u.ammo - 1, k.NONE, 1
    reveal(s)


@rule
def _average_turn(s: State, w: World, m: Mind) -> None:
    open_turn(s, w)
    for step in range(1, k.LAST_STEP + 1):
        s.step = step
        if step > SECOND_GUNNERY:
            agony(s, w)
        elif 1 < step < SECOND_GUNNERY:
            movement(s, w, step - 2)
        else:
            _average_gunnery(s, w, m, step // SECOND_GUNNERY)
        close_step(s, w)
    aftermath(s, w)


@rule
def _lead(s: State, w: World, m: Mind, seat: int) -> float:
    """Give the worth that a seat has left, less its enemy's. At the end that is as it is scored."""
    lead = 0.0
    for index in range(length(s, DRAW)):
        u = unit(s, item(s, DRAW, index))
        p, a = profile(w, u.profile), appraisal(m, u.rank)
        coming = u.burning * a.burn + u.poisons * a.poison + u.bleedings * a.bleed
        coming += (2 * u.acid + u.minor_acid) * effect_harm(p, a, k.MINOR_ACID, 0)
        left = max(0.0, _life_left(m, u) - coming) * (1 - a.shaken * min(u.shaken, 2))
        if s.phase == k.OVER:
            left = 1 - yielded(w, u) / 3
        lead += left * a.worth * (1 if u.seat == seat else -1)
    if s.phase == k.OVER and s.winner != k.NONE:
        lead += m.usual_worth * (0.5 if s.winner == seat else -0.5)
    return lead


@rule
def _prospects(s: State, w: World, m: Mind, rank: int, me: Style) -> float:
    """Value what follows the last simulated turn: standing fire, and the unit's own position."""
    fire, value, ahead = new_volley(), 0.0, turns_ahead(s, w)
    take_all_stock(s, w)
    for index in range(length(s, DRAW)):
        u = unit(s, item(s, DRAW, index))
        # An aim serves one volley, and so is no part of the fire that a unit keeps up.
        p, aim, u.aim = profile(w, u.profile), 1.0 * (u.aim != k.NONE), k.NONE
        volley(s, w, m, u, fire, 0.0)
        harm = fire.plain * (speed(p, u.speed).rate + p.rate) / (4 if u.shaken else 2)
        value += (
            me.exchange * ahead * harm * _vigour(m, u) * (1 if u.seat == unit(s, rank).seat else -1)
        )
        if u.rank == rank:
            value += me.horizon * standing(s, w, m, u, me, fire)
            value += me.ready * readiness(w, m, u, me, fire, u.ammo, aim)
    return value


@rule
def _give(s: State, w: World, rank: int, level: int, orders: Row, count: int) -> None:
    """Replace a unit's orders from that level on with so many of a candidate's."""
    u = unit(s, rank)
    u.held = level
    for index in range(count):
        hand_order(s, w, u, orders.next_code if index else orders.code)


@rule
def _simulate(
    w: World, m: Mind, deal: int, seed: int, rank: int, orders: Row, turns: int, me: Style
) -> float:
    s, start = state_at(m, TRIAL * m.stride), state_at(m, (DEALS + deal) * m.stride)
    if start.phase == k.OVER or unit(start, rank).place == k.NONE:
        return 0.0
    copy_block(s, start, start.extent)
    _give(s, w, rank, 0, orders, turns)
    # The score turns on whole models and tokens, so the game's last turns are rolled.
    is_averaged = s.turn + turns <= w.turns
    for _ in range(turns):
        take_dice(s, k.SEEDED, seed)
        if s.phase != k.OVER and is_averaged:
            _average_turn(s, w, m)
        elif s.phase != k.OVER:
            resolve_turn(s, w)
    value = _lead(s, w, m, unit(s, rank).seat)
    if s.phase != k.OVER:
        s.turn -= 1
        value += _prospects(s, w, m, rank, me)
    for other in range(w.unit_count):
        appraisal(m, other).booked = 0.0
    return value


@rule
def _deal(w: World, m: Mind, deal: int, level: int, turns: int, rng: Rng) -> None:
    """Draw the enemy's secrets, and play up to the turn whose orders are being written."""
    s, plan = state_at(m, (DEALS + deal) * m.stride), state_at(m, PLAN * m.stride)
    enemy, style = 1 - plan.to_move, style_of(m, SPREAD + deal % m.spread)
    copy_block(s, plan, plan.extent)
    imagine(s, w, plan.to_move, rng)
    for played in range(level + 1):
        if s.phase == k.OVER:
            return
        write_orders(s, w, m, enemy, turns if played == level else level + 1 - played, style, rng)
        if played < level:
            take_dice(s, k.SEEDED, below(rng, SEEDS))
            resolve_turn(s, w)


@rule
def _list_candidates(
    w: World, m: Mind, rank: int, level: int, turns: int, me: Style, rng: Rng
) -> int:
    """List the script's best orders for a unit, each with those that it would write next."""
    plan, first = state_at(m, PLAN * m.stride), rank * w.depth + level
    unit(plan, rank).held, m.candidate_count, m.is_listing = level, 0, 1
    write_orders(plan, w, m, plan.to_move, level + 1, me, rng)
    m.is_listing, count = 0, min(m.candidate_count, me.width)
    # The next orders are all written with the same luck.
    luck = rng.counter
    for index in range(count):
        one = candidate(m, index)
        one.total = me.prior * one.merit
        if turns > 1:
            rng.counter = luck
            _give(plan, w, rank, level, one, 1)
            write_orders(plan, w, m, plan.to_move, level + turns, me, rng)
            one.next_code = order(plan, first + 1).value
    return count


@rule
def _rank_candidates(m: Mind, count: int) -> None:
    spare = candidate(m, MOST_CANDIDATES)
    for done in range(1, count):
        index = done
        copy_record(spare, candidate(m, index))
        while index > 0 and candidate(m, index - 1).total < spare.total:
            copy_record(candidate(m, index), candidate(m, index - 1))
            index -= 1
        copy_record(candidate(m, index), spare)


@rule
def _improve(w: World, m: Mind, rank: int, level: int, turns: int, me: Style, rng: Rng) -> None:
    """Choose a unit's order, and write it into the plan and into every deal."""
    count, rounds = _list_candidates(w, m, rank, level, turns, me, rng), 1
    seed, tried = below(rng, SEEDS), below(rng, me.deals)
    while 1 << rounds < count:
        rounds += 1
    while count > 1:
        for _ in range(max(1, me.nodes // (rounds * count))):
            tried += 1
            for index in range(count):
                one = candidate(m, index)
                one.total += _simulate(w, m, tried % me.deals, seed + tried, rank, one, turns, me)
        _rank_candidates(m, count)
        count = (count + 1) >> 1
    _give(state_at(m, PLAN * m.stride), w, rank, level, candidate(m, 0), turns)
    for deal in range(me.deals):
        _give(state_at(m, (DEALS + deal) * m.stride), w, rank, 0, candidate(m, 0), turns)


@rule
def _search(w: World, m: Mind, rng: Rng) -> None:
    """Write all the mover's missing orders, in KNOWN."""
    known, plan = state_at(m, KNOWN * m.stride), state_at(m, PLAN * m.stride)
    seat, me = known.to_move, style_of(m, known.to_move)
    survey_detours(known, w, m, 0)
    survey_detours(known, w, m, 1)
    for level in range(orders_needed(known, w)):
        turns, is_dealt = min(1 + me.ahead, w.turns - known.turn + 1 - level), False
        for rank in range(w.unit_count):
            u = unit(known, rank)
            if u.seat != seat or u.place == k.NONE or u.held > level:
                continue
            if not is_dealt:
                copy_block(plan, known, known.extent)
                write_orders(plan, w, m, seat, level + turns, me, rng)
                for deal in range(me.deals):
                    _deal(w, m, deal, level, turns, rng)
                is_dealt = True
            _improve(w, m, rank, level, turns, me, rng)
            hand_order(known, w, u, candidate(m, 0).code)


@kernel
def play_games(
    openings: Handed, worlds: Handed, minds: Handed, outcomes: Handed, deeds: Handed, line: Handed
) -> None:
    """Do as `playout.play_games` does, with searching players too."""
    w, m, rng = worlds[0], minds[0], new_rng()
    s = state_at(m, LIVE * m.stride)
    for game in range(len(outcomes)):
        outcome = outcomes[game]
        playout.begin(openings[0], w, m, outcome)
        while True:
            playout.play_on(w, m, outcome, line)
            seat, is_cut = s.to_move, outcome.actions >= m.most_actions
            if s.phase == k.OVER or is_cut or style_of(m, seat).kind != SEARCHING:
                break
            playout.take_stream(outcome, seat, rng)
            playout.look(w, m, rng)
            _search(w, m, rng)
            playout.keep_stream(outcome, seat, rng)
            playout.hand_in(w, m, outcome, line)
        playout.finish(w, m, outcome, deeds, game)
