"""Whole games between scripts and random players."""

from nukes_lab._compiled.blocks import copy_block
from nukes_lab._compiled.jit import inlined, kernel, rule
from nukes_lab._compiled.primitives import wrapping_sum
from nukes_lab._compiled.rng import Rng, below, new_rng, scrambled, seed_rng
from nukes_lab._games.steampunk.kernel import actions as a
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.deployment import make_whole
from nukes_lab._games.steampunk.kernel.records import (
    Handed,
    Row,
    State,
    World,
    order,
    profile,
    record,
    unit,
)
from nukes_lab._games.steampunk.kernel.rules import apply
from nukes_lab._games.steampunk.kernel.secrets import any_order, imagine
from nukes_lab._games.steampunk.kernel.turn import orders_needed, score, yielded
from nukes_lab._games.steampunk.players.kernel.appraisal import appraise
from nukes_lab._games.steampunk.players.kernel.outlook import survey_detours
from nukes_lab._games.steampunk.players.kernel.records import (
    AT_RANDOM,
    IN_PYTHON,
    KNOWN,
    LIVE,
    SEARCHING,
    Mind,
    state_at,
    style_of,
)
from nukes_lab._games.steampunk.players.kernel.script import write_orders
from nukes_lab._games.steampunk.players.kernel.setting_up import any_placing, painting, placing

# `number` is given. `ending` is NONE while the game waits. Chance and each seat have a stream.
OUTCOME = record(
    wide="number fingerprint actions chance stream_0 stream_1 score_0 score_1",
    whole="winner ending turns",
)
# What a unit did. `dealt`, `taken` and `yielded` are in points.
DEEDS = record(real="dealt taken", whole="shots hits assaults models survived crippled yielded")


@rule
def _play(s: State, w: World, outcome: Row, line: Handed, code: int) -> None:
    if outcome.actions < len(line):
        line[outcome.actions] = code
    outcome.actions += 1
    outcome.fingerprint = scrambled(wrapping_sum(outcome.fingerprint, scrambled(code + 1)))
    apply(s, w, code)


@rule
def _read_army_lists(opening: State, w: World, m: Mind) -> None:
    if not m.is_appraised:
        s = state_at(m, KNOWN * m.stride)
        copy_block(s, opening, opening.extent)
        for rank in range(w.unit_count):
            make_whole(s, w, unit(s, rank))
        appraise(s, w, m)
        m.is_appraised = 1


@rule
def begin(opening: State, w: World, m: Mind, outcome: Row) -> None:
    """Set a new game up in LIVE. One that has begun is there already."""
    s, rng = state_at(m, LIVE * m.stride), new_rng()
    _read_army_lists(opening, w, m)
    if outcome.ending != k.NONE:
        copy_block(s, opening, opening.extent)
        seed_rng(rng, m.seed, outcome.number)
        outcome.chance, outcome.ending = rng.counter, k.NONE
        outcome.stream_0 = scrambled(wrapping_sum(rng.counter, 1))
        outcome.stream_1 = scrambled(wrapping_sum(rng.counter, 2))


@inlined
def take_stream(outcome: Row, seat: int, rng: Rng) -> None:
    rng.counter = outcome.stream_1 if seat else outcome.stream_0


@inlined
def keep_stream(outcome: Row, seat: int, rng: Rng) -> None:
    if seat:
        outcome.stream_1 = rng.counter
    else:
        outcome.stream_0 = rng.counter


@rule
def look(w: World, m: Mind, rng: Rng) -> None:
    """Put in KNOWN all that the mover may decide from."""
    s, known = state_at(m, LIVE * m.stride), state_at(m, KNOWN * m.stride)
    copy_block(known, s, s.extent)
    imagine(known, w, s.to_move, rng)


@rule
def hand_in(w: World, m: Mind, outcome: Row, line: Handed) -> None:
    """Play the orders that the mover has written in KNOWN."""
    s, known = state_at(m, LIVE * m.stride), state_at(m, KNOWN * m.stride)
    while s.to_move == known.to_move and outcome.actions < m.most_actions:
        code = order(known, s.writer * w.depth + unit(s, s.writer).held).value
        _play(s, w, outcome, line, code)


@rule
def _take_a_go(w: World, m: Mind, outcome: Row, line: Handed, rng: Rng) -> None:
    s, known = state_at(m, LIVE * m.stride), state_at(m, KNOWN * m.stride)
    me = style_of(m, s.to_move)
    if me.kind == AT_RANDOM and s.phase == k.ORDERS:
        code = any_order(w, unit(s, s.writer), rng)
    elif me.kind == AT_RANDOM and s.phase == k.DEPLOY:
        code = any_placing(s, w, rng)
    else:
        look(w, m, rng)
        if s.phase == k.ORDERS:
            survey_detours(known, w, m, s.to_move)
            write_orders(known, w, m, s.to_move, orders_needed(s, w), me, rng)
            hand_in(w, m, outcome, line)
            return
        code = placing(s, w, m, me, rng) if s.phase == k.DEPLOY else painting(known, w, me, rng)
    _play(s, w, outcome, line, code)


@rule
def play_on(w: World, m: Mind, outcome: Row, line: Handed) -> None:
    """Play until the game is over, or waits for a search or for a player in Python."""
    s, rng = state_at(m, LIVE * m.stride), new_rng()
    if m.given != a.NO_ACTION:
        _play(s, w, outcome, line, m.given)
        m.given = a.NO_ACTION
    while s.phase != k.OVER and outcome.actions < m.most_actions:
        seat = s.to_move
        if seat == k.CHANCE:
            rng.counter = outcome.chance
            _play(s, w, outcome, line, a.RESOLVE | below(rng, a.SEEDS) << 3)
            outcome.chance = rng.counter
            continue
        kind = style_of(m, seat).kind
        if kind == IN_PYTHON or (kind == SEARCHING and s.phase == k.ORDERS):
            return
        take_stream(outcome, seat, rng)
        _take_a_go(w, m, outcome, line, rng)
        keep_stream(outcome, seat, rng)


@rule
def finish(w: World, m: Mind, outcome: Row, deeds: Handed, game: int) -> None:
    """Note the result, and what each unit did if there is a row for that."""
    s = state_at(m, LIVE * m.stride)
    if s.phase != k.OVER:
        return
    outcome.winner, outcome.ending, outcome.turns = s.winner, s.ending, s.turn
    outcome.score_0, outcome.score_1 = score(s, w, 0), score(s, w, 1)
    for rank in range(w.unit_count if len(deeds) else 0):
        u, did = unit(s, rank), deeds[game * w.unit_count + rank]
        did.dealt, did.taken, did.shots, did.hits = u.dealt, u.taken, u.shots, u.hits
        did.assaults, did.survived, did.crippled = u.assaults, u.place != k.NONE, yielded(w, u) == 1
        did.models = u.models * did.survived
        did.yielded = yielded(w, u) * profile(w, u.profile).points


@kernel
def play_games(
    openings: Handed, worlds: Handed, minds: Handed, outcomes: Handed, deeds: Handed, line: Handed
) -> None:
    w, m = worlds[0], minds[0]
    for game in range(len(outcomes)):
        begin(openings[0], w, m, outcomes[game])
        play_on(w, m, outcomes[game], line)
        finish(w, m, outcomes[game], deeds, game)


@kernel
def reorder(states: Handed, worlds: Handed, minds: Handed, seat: int, number: int) -> None:
    """Replace all the orders that a seat's units hold with as many of its script's."""
    s, w, m, rng, depth = states[0], worlds[0], minds[0], new_rng(), 0
    _read_army_lists(s, w, m)
    seed_rng(rng, m.seed, -1 - number)
    for rank in range(w.unit_count):
        u = unit(s, rank)
        if u.seat == seat:
            depth, u.held = max(depth, u.held), 0
    survey_detours(s, w, m, seat)
    write_orders(s, w, m, seat, depth, style_of(m, seat), rng)
