"""The legal actions."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.rng import Rng, below
from nukes_lab._games.nukes.classic.kernel.ending import return_targets
from nukes_lab._games.nukes.classic.kernel.movement import reach_of
from nukes_lab._games.nukes.classic.kernel.state import (
    BANKS,
    FLANKING,
    GIVEN,
    LAND,
    MOVING,
    RETURNING,
    RIVER,
    SMOTHERING,
    SUPPORTING,
    lethal_ground,
    marked,
)
from nukes_lab._games.nukes.classic.kernel.taking import (
    sacrificeable,
    smotherable,
    support_needed,
    supporters,
    would_be_flanked,
)
from nukes_lab._games.nukes.kernel.actions import (
    ACCEPT,
    CAPTURE,
    HARVEST,
    NUKE,
    PASS,
    REFUSE,
    RETURN,
    SACRIFICE,
    SMOTHER,
    SUPPORT,
    decode,
    encode,
)
from nukes_lab._games.nukes.kernel.geometry import around, two_away
from nukes_lab._games.nukes.kernel.options import Options, new_options, nth_option, offer
from nukes_lab._games.nukes.kernel.regions import (
    NOWHERE,
    Regions,
    each,
    has,
    load,
    nth,
    only,
    size,
    store,
    where,
)
from nukes_lab._games.nukes.kernel.tokens import (
    AIRBORNE,
    ARTILLERY,
    BASE,
    CITY,
    DESERT,
    FIELD,
    FOREST,
    FULL,
    INFANTRY,
    MOUNTAIN,
    PLAYING,
    WATER,
    State,
    at_least,
    enemies,
    held,
    is_forbidden,
    own,
    terrain,
    tokens_in,
)


@inlined
def striking(state: State, home: int) -> Regions:
    return only(home) | where(state.blast_takes_home, around(home))


@inlined
def ground_zero(state: State, seat: int) -> Regions:
    """Return where a general of this seat may end."""
    firm = ~(terrain(state, WATER) | terrain(state, DESERT) | at_least(state, 1))
    return (held(state, seat) | firm) & ~striking(state, state.home[seat])


@inlined
def origins_for(state: State, kind: int) -> Regions:
    # A kind's number is also the fewest tokens that its origin must hold.
    able = not is_forbidden(state, state.mover, kind) and (
        kind != NUKE or state.isotopes[state.mover] > 0
    )
    return where(able, own(state) & at_least(state, kind))


@rule
def candidates(state: State, kind: int, origin: int) -> Regions:
    """Return the regions that a platoon or a general comes to, less those plainly barred."""
    if kind == NUKE:
        return reach_of(state, kind, origin) & ground_zero(state, state.mover)
    forests, safe = terrain(state, FOREST), at_least(state, BASE)
    if kind == ARTILLERY:
        safe |= forests | where(has(forests, origin), enemies(state))
    safe |= where(is_forbidden(state, state.mover, CAPTURE), enemies(state))
    barred = enemies(state) & safe | lethal_ground(state, kind) & ~own(state)
    return reach_of(state, kind, origin) & ~barred


@rule
def may_end(state: State, kind: int, origin: int, target: int) -> bool:
    """Tell whether a candidate has room for the platoon, can be captured, and is not flanked."""
    tokens = kind + (tokens_in(state, target) if has(own(state), target) else 0)
    if tokens > FULL or has(lethal_ground(state, tokens), target):
        return False
    needed = support_needed(state, kind, target)
    if needed and needed > size(supporters(state, kind, origin, target)):
        return False
    return tokens >= BASE or not would_be_flanked(state, kind, origin, target)


@inlined
def _doubtful(state: State) -> Regions:
    """Return the regions outside which every candidate is legal."""
    once, twice = NOWHERE, NOWHERE
    for foe in each(enemies(state)):
        once, twice = once | around(foe), twice | once & around(foe)
    return twice | at_least(state, 1) | terrain(state, BANKS)


@inlined
def _sifted(state: State, kind: int, origin: int, targets: Regions, doubtful: Regions) -> Regions:
    for target in each(where(kind != NUKE, targets & doubtful)):
        targets &= ~where(not may_end(state, kind, origin, target), only(target))
    return targets


@rule
def targets_of(state: State, kind: int, origin: int) -> Regions:
    if not has(origins_for(state, kind), origin):
        return NOWHERE
    return _sifted(state, kind, origin, candidates(state, kind, origin), terrain(state, LAND))


@inlined
def _list_moves(state: State, options: Options) -> None:
    doubtful = _doubtful(state)
    for kind in range(INFANTRY, NUKE + 1):
        for origin in each(origins_for(state, kind)):
            targets = _sifted(state, kind, origin, candidates(state, kind, origin), doubtful)
            offer(options, kind, origin, targets)


@inlined
def uncalled(state: State) -> Regions:
    return supporters(state, state.tokens, state.origin, state.target) & ~marked(state, GIVEN)


@rule
def list_options(state: State, options: Options) -> None:
    options.groups = options.total = 0
    if state.ending != PLAYING:
        return
    if state.asking:
        offer(options, ACCEPT, 0, only(0))
        offer(options, REFUSE, 0, only(0))
        return
    if state.stage == RETURNING:
        offer(options, RETURN, 0, return_targets(state, state.mover))
    elif state.stage == MOVING:
        _list_moves(state, options)
    elif state.stage == SUPPORTING:
        offer(options, SUPPORT, 0, uncalled(state))
    elif state.stage == SMOTHERING:
        offer(options, SMOTHER, 0, smotherable(state))
    elif state.stage == FLANKING:
        offer(options, SACRIFICE, 0, sacrificeable(state))
    else:
        offer(options, HARVEST, 0, only(0))
    if state.stage > SUPPORTING or options.total == 0:
        offer(options, PASS, 0, only(0))


@inlined
def _rough_candidates(state: State, kind: int, origin: int) -> Regions:
    """Return a superset of the candidates, without a search."""
    near, cities = around(origin), terrain(state, CITY) | terrain(state, RIVER)
    if kind == AIRBORNE:
        slingshots = two_away(origin) & own(state) & at_least(state, AIRBORNE)
        return terrain(state, LAND) if slingshots else two_away(origin) & terrain(state, LAND)
    if kind != INFANTRY:
        return where(bool(near & (at_least(state, 1) | cities)), terrain(state, LAND))
    onward = cities | own(state) & at_least(state, AIRBORNE)
    hemmed_in = not (near | only(origin)) & onward
    for ground in (FIELD, FOREST, MOUNTAIN):
        alike = where(has(terrain(state, ground), origin), terrain(state, ground))
        hemmed_in &= not near & alike & ~at_least(state, 1)
    return terrain(state, LAND) & (near if hemmed_in else ~only(origin))


@inlined
def _random_move(state: State, options: Options, rng: Rng) -> int:
    """Draw from rough sets, and strike out what a draw shows to be illegal. That stays uniform."""
    options.groups = options.total = 0
    for kind in range(INFANTRY, NUKE + 1):
        for origin in each(origins_for(state, kind)):
            offer(options, kind, origin, _rough_candidates(state, kind, origin))
    while options.total:
        group, n = 0, below(rng, options.total)
        while n >= size(load(options.targets, group)):
            group, n = group + 1, n - size(load(options.targets, group))
        rough, (kind, origin, _) = load(options.targets, group), decode(options.stem[group])
        target, left = nth(rough, n), rough & candidates(state, kind, origin)
        if has(left, target) and (kind == NUKE or may_end(state, kind, origin, target)):
            return options.stem[group] | target
        store(options.targets, group, left & ~only(target))
        options.total -= size(rough) - size(left & ~only(target))
    return encode(PASS, 0, 0)


@inlined
def random_action(state: State, rng: Rng) -> int:
    options = new_options()
    if state.stage == MOVING:
        return _random_move(state, options, rng)
    list_options(state, options)
    return nth_option(options, below(rng, options.total))
