"""Choosing each action, and playing whole games."""

from typing import Any

import numpy as np

from nukes_lab._compiled.jit import inlined, kernel, rule
from nukes_lab._compiled.primitives import copy_record, wrapping_sum
from nukes_lab._compiled.rng import Rng, fraction, new_rng, scrambled, seed_rng
from nukes_lab._games.risk_legacy.board.components import MOST_SEATS
from nukes_lab._games.risk_legacy.kernel import actions as a
from nukes_lab._games.risk_legacy.kernel import phases as p
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.actions import Listing, action
from nukes_lab._games.risk_legacy.kernel.flow import advance
from nukes_lab._games.risk_legacy.kernel.legal import STAR_PRICE
from nukes_lab._games.risk_legacy.kernel.queries import has
from nukes_lab._games.risk_legacy.kernel.records import Records, State, World
from nukes_lab._games.risk_legacy.kernel.rules import NO_ACTION, any_action, apply, list_actions
from nukes_lab._games.risk_legacy.players.kernel import war
from nukes_lab._games.risk_legacy.players.kernel.appeal import appeal, measure_room
from nukes_lab._games.risk_legacy.players.kernel.records import (
    AT_RANDOM,
    IN_PYTHON,
    Mind,
    Odds,
    Style,
)
from nukes_lab._games.risk_legacy.players.kernel.survey import forget, survey

_SEATS = (MOST_SEATS,)
# A game's ending is NONE while it waits for a player in Python.
SCORE = np.dtype(
    [
        *((name, np.int64) for name in ("fingerprint", "actions", "chance", "players")),
        *((name, np.int32) for name in ("first", "winner", "ending", "turns")),
        *((name, np.int32, _SEATS) for name in ("faction", "powers", "start", "turn", "reward")),
    ]
)

# A call's games: the seed, an action that Python has chosen, and when to stop.
ERRAND = np.dtype([(name, np.int64) for name in ("seed", "given", "most_actions")])


@rule
def _favourite(s: State, w: World, m: Mind, me: Style, out: Listing, rng: Rng) -> int:
    """Noise moves each seat's tastes in setting up and in rewards, and only breaks other ties."""
    if s.phase in (p.STARTING, p.REJOINING):
        measure_room(s, w, m)
    elif s.phase == p.OPENING and has(s, s.mover, k.MOBILE):
        survey(s, w, m, me)
    noise = me.noise if s.phase < p.OPENING or s.phase >= p.PICKING_POWER else 1e-3
    list_actions(s, w, out)
    highest, best = -1e18, NO_ACTION
    for place in range(out.count):
        value = appeal(s, w, m, me, out.codes[place]) + noise * fraction(rng)
        if value > highest:
            highest, best = value, out.codes[place]
    return best


@rule
def _choose(s: State, w: World, m: Mind, odds: Odds, me: Style, out: Listing, rng: Rng) -> int:
    phase, mover = s.phase, s.mover
    if phase == p.ATTACK_DICE:
        return action(a.DICE, min(3, s.troops[s.origin] - 1))
    if phase == p.DEFENCE_DICE:
        return action(a.DICE, min(2, s.troops[s.target]))
    if phase == p.PLACING:
        return war.placing(s, w, m, odds, me)
    if phase == p.WAR:
        return war.making_war(s, w, m, odds, me, out)
    if phase in (p.EXPANDING, p.MOVING_IN):
        return action(a.TROOPS, war.moving_in(s, w, m, odds, me))
    if phase in (p.MANEUVER_TO, p.MANEUVERING):
        survey(s, w, m, me)
        if phase == p.MANEUVER_TO:
            return action(a.TO, war.best_destination(s, w, m, odds, me, s.origin, out)[1])
        return action(a.TROOPS, war.best_transfer(s, m, odds, me, s.origin, s.target)[1])
    if phase == p.TRADING and s.paid == 0 and not war.wants_trade(s, w, m, odds, me):
        return action(a.PASS, 0)
    can_buy = phase == p.OPENING and s.cards[mover] + s.coins[mover] >= STAR_PRICE
    if can_buy and war.wants_star(s, w, m, odds, me):
        return action(a.BUY, 0)
    return _favourite(s, w, m, me, out, rng)


@inlined
def _leaves_it_to_luck(s: State, me: Style) -> bool:
    is_dealt = me.dealt_start if s.phase < p.OPENING else me.dealt_reward and s.phase == p.REWARDING
    return me.kind == AT_RANDOM or is_dealt


@rule
def _note_seats(s: State, w: World, score: Any) -> None:
    score.first = s.order[0]
    for seat in range(w.seats):
        score.faction[seat], score.powers[seat] = s.faction[seat], s.powers[s.faction[seat]]
        score.turn[s.order[seat]] = seat


@rule
def _play(
    s: State,
    w: World,
    m: Mind,
    odds: Odds,
    styles: Records,
    out: Listing,
    errand: Any,
    score: Any,
    line: Any,
) -> None:
    luck, whim, code = new_rng(), new_rng(), errand.given
    luck.counter, whim.counter = score.chance, score.players
    advance(s, w, out)
    forget(m)
    while s.asked != k.NOBODY and score.actions < errand.most_actions:
        begins_turn = not s.begun and s.mover != k.NONE
        if score.first == k.NONE and s.mover != k.NONE:
            _note_seats(s, w, score)
        if begins_turn:
            forget(m)
            if score.turns == w.max_rounds * w.seats:
                score.ending = k.UNFINISHED
                break
        if code == NO_ACTION:
            me = styles[max(0, s.asked)]
            if s.asked == k.CHANCE or _leaves_it_to_luck(s, me):
                code = any_action(s, w, out, luck if s.asked == k.CHANCE else whim)
            elif me.kind == IN_PYTHON:
                break
            else:
                code = _choose(s, w, m, odds, me, out, whim)
        if s.phase == p.STARTING:
            score.start[s.asked] = a.value_of(code)
        elif s.phase == p.REWARDING:
            score.reward[s.asked] = code
        if score.actions < len(line):
            line[score.actions] = code
        score.fingerprint = scrambled(wrapping_sum(score.fingerprint, code + 1))
        score.actions += 1
        score.turns += begins_turn
        apply(s, w, code, out)
        code = NO_ACTION
    score.chance, score.players = luck.counter, whim.counter
    if s.asked == k.NOBODY:
        score.winner, score.ending = s.winner, s.ending


@rule
def _open_score(score: Any, seed: int, number: int) -> None:
    rng = new_rng()
    seed_rng(rng, seed, number)
    score.players = rng.counter
    score.chance = scrambled(score.players)
    score.first = score.winner = score.ending = k.NONE
    for seat in range(MOST_SEATS):
        score.start[seat] = score.reward[seat] = k.NONE


@kernel
def play_games(
    openings: Records,
    states: Records,
    worlds: Records,
    styles: Records,
    odds: Records,
    minds: Records,
    listings: Records,
    errands: Records,
    numbers: Any,
    scores: Records,
    line: Any,
) -> None:
    """Play the games of these numbers, and put as many actions in the line as it has room for.

    They take the openings in turn, in the first state. Without openings each has its own state.
    """
    errand = errands[0]
    for game in range(len(numbers)):
        s, score = states[0 if len(openings) else game], scores[game]
        if errand.given == NO_ACTION:
            _open_score(score, errand.seed, numbers[game])
            if len(openings):
                copy_record(s, openings[numbers[game] % len(openings)])
        _play(s, worlds[0], minds[0], odds[0], styles, listings[0], errand, score, line)


@kernel
def trace(
    states: Records,
    worlds: Records,
    listings: Records,
    line: Any,
    land: Any,
    movers: Any,
    falls: Any,
) -> tuple[int, int]:
    """Play a line again, and count the rows that it fills.

    `land` gets the owners, troops and HQs at each turn's start and at the end, and `falls` each
    conquest's turn, origin, target, attacker, defender, and whether it took an HQ.
    """
    s, w, turns, conquests = states[0], worlds[0], 0, 0
    for place in range(len(line) + 1):
        is_end = place == len(line)
        if is_end or (s.mover != k.NONE and (place == 0 or not s.begun)):
            for t in range(w.territories):
                land[0, turns, t], land[1, turns, t] = s.owner[t], s.troops[t]
                land[2, turns, t] = s.hq[t]
            movers[turns] = k.NONE if is_end else s.mover
            turns += 1
        if is_end:
            break
        if s.phase == p.MOVING_IN:
            falls[conquests, 0], falls[conquests, 1], falls[conquests, 2] = (
                turns - 1,
                s.origin,
                s.target,
            )
            falls[conquests, 3], falls[conquests, 4] = s.mover, s.defender
            falls[conquests, 5] = s.hq[s.target] != k.NONE
            conquests += 1
        apply(s, w, line[place], listings[0])
    return turns, conquests
