"""Smoke, fire and clouds."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.board import note_terrain
from nukes_lab._games.steampunk.kernel.damage import afflict, rattle
from nukes_lab._games.steampunk.kernel.dice import die
from nukes_lab._games.steampunk.kernel.lists import DRAW, MARKED, cut, item, length, push, replace
from nukes_lab._games.steampunk.kernel.records import (
    Row,
    State,
    Unit,
    World,
    cell,
    marker,
    profile,
    traits,
    unit,
)

_ALL_KINDS = (1 << k.MARKER_KINDS) - 1


@rule
def put_marker(s: State, at: int, kind: int, on: int, sides: int, by: int) -> None:
    here, m = cell(s, at), marker(s, at * k.MARKER_KINDS + kind)
    if here.kinds == 0:
        push(s, MARKED, at)
    here.kinds |= 1 << kind
    here.fresh |= 1 << kind
    here.laid_by = by
    if m.count == 0:
        m.count, m.on, m.sides = 2, on, sides
        return
    m.count, m.on, m.sides = min(m.count + 1, k.MOST_COUNT), min(m.on, on), max(m.sides, sides)
    if kind == k.POISON_CLOUD:
        m.on = max(1, m.on - 1)


@rule
def _breathe(s: State, w: World, u: Unit, cloud: Row) -> None:
    if u.has & (k.POISONPROOF | k.CLOUDPROOF):
        return
    for breather in range(u.models):
        if die(s, u, k.FEELING, 4 + breather, 6) >= cloud.on:
            afflict(s, w, u, k.POISON, cloud.sides)
    bearable = cloud.on + traits(profile(w, u.profile), u.models - 1).resist_poison
    if u.has & (k.BIOLOGICAL | k.CREWED) and die(s, u, k.FEELING, 3, cloud.sides) > bearable:
        rattle(s, u)


@rule
def _feel(s: State, w: World, u: Unit, kinds: int) -> None:
    first, by = (u.place >> 1) * k.MARKER_KINDS, cell(s, u.place >> 1).laid_by
    u.felt |= kinds
    if kinds >> k.FLAMES and by != k.NONE and unit(s, by).seat != u.seat:
        u.blame = by
    if kinds >> k.FLAMES & 1 and die(s, u, k.FEELING, 0, 6) >= 5:
        afflict(s, w, u, k.BURN, 0)
    for kind in range(k.ACID_CLOUD, k.POISON_CLOUD):
        if kinds >> kind & 1 and die(s, u, k.FEELING, kind - 1, 6) >= marker(s, first + kind).on:
            afflict(s, w, u, k.MINOR_ACID if kind == k.ACID_CLOUD else k.ACID, 0)
    if kinds >> k.POISON_CLOUD & 1:
        _breathe(s, w, u, marker(s, first + k.POISON_CLOUD))


@rule
def feel_hexes(s: State, w: World, only_fresh: bool) -> None:
    if length(s, MARKED) == 0:
        return
    for index in range(length(s, DRAW)):
        u = unit(s, item(s, DRAW, index))
        here = cell(s, u.place >> 1)
        kinds = (here.fresh if only_fresh else here.kinds) & ~u.felt
        if kinds and not u.place & 1 and not u.away:
            _feel(s, w, u, kinds)


@inlined
def forget_fresh(s: State) -> None:
    for index in range(length(s, MARKED)):
        cell(s, item(s, MARKED, index)).fresh = 0


@rule
def _fade(s: State, kinds: int) -> None:
    kept = 0
    for index in range(length(s, MARKED)):
        at = item(s, MARKED, index)
        here = cell(s, at)
        for kind in range(k.MARKER_KINDS):
            if (here.kinds & kinds) >> kind & 1:
                m = marker(s, at * k.MARKER_KINDS + kind)
                m.count -= 1
                here.kinds ^= int(m.count == 0) << kind
        if here.kinds:
            replace(s, MARKED, kept, at)
            kept += 1
        else:
            here.fresh = 0
    cut(s, MARKED, kept)


@rule
def burn_down(s: State, w: World) -> None:
    burnt = False
    for index in range(length(s, MARKED)):
        here = cell(s, item(s, MARKED, index))
        if here.kinds >> k.FLAMES & 1 and here.terrain == k.FOREST:
            here.terrain, burnt = k.ROUGH, True
    _fade(s, 1 << k.FLAMES)
    if burnt:
        note_terrain(s, w)


@inlined
def thin_out(s: State) -> None:
    _fade(s, _ALL_KINDS ^ 1 << k.FLAMES)
