"""What `master` sees besides the features of `expert`: routes home, cities and nukes."""

from typing import Any

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.classic.kernel.features import (
    ALL_FEATURES,
    GENERALS,
    LANDINGS,
    PREY,
    encode_side,
    new_prospects,
    of_others,
    survey_sides,
)
from nukes_lab._games.nukes.classic.kernel.score import ripe_cities
from nukes_lab._games.nukes.kernel.distances import LEGS, WALKS, Distances
from nukes_lab._games.nukes.kernel.geometry import around, two_away
from nukes_lab._games.nukes.kernel.reaches import (
    BEATEN,
    BY_AIRBORNE,
    BY_ARTILLERY,
    BY_INFANTRY,
    BY_NUKES,
    REACH_FIELD,
    REACHED,
)
from nukes_lab._games.nukes.kernel.regions import NOWHERE, each, load, size, store
from nukes_lab._games.nukes.kernel.tokens import (
    AIRBORNE,
    BASE,
    CITY,
    FULL,
    MOST_SEATS,
    State,
    at_least,
    enemies,
    held,
    terrain,
    tokens_in,
)
from nukes_lab._players.kernel.features import Blocks, Features, add_feature, feature_fields

MASTER_FEATURES_DTYPE = np.dtype(
    [REACH_FIELD, *feature_fields(MOST_SEATS, 900), ("starts", np.int16, (MOST_SEATS + 1,))],
    align=True,
)

_block = Blocks(ALL_FEATURES)
_FLIGHT = _block(2, 5, 7, 4)  # has a nuke, kind, legs to a rival's home, legs to its own
_WALK = _block(4, 5, 3, 3)  # kind, moves of infantry to a rival's home, cities beside it, ripe ones
_GUNS = _block(2, 3, 4, 4)  # is the mover, nukes, regions to cross beside a base, pivots two away
_IN_RANGE = _block(2, 2, 6)  # is the mover, a rival has a nuke, own tokens in a general's range
_ARMED = _block(4, 4)  # own nukes, the most that a rival has
_HOME_PIVOTS = _block(2, 4, 4)  # a rival has a nuke, regions to cross beside its home, two away
_LEAD = _block(25)  # tokens on the board, beyond the most that a rival has
_FULL_BASE = _block(2, 3)  # is the mover, tokens that its largest base is short of full
MASTER_FEATURES = _block.total


@inlined
def _tokens_of(state: State, seat: int) -> int:
    total = 0
    for region in each(held(state, seat)):
        total += tokens_in(state, region)
    return total


@inlined
def _encode_routes(state: State, distances: Distances, features: Features, side: int) -> None:
    seat, cities, ripe = features.seat[side], terrain(state, CITY), ripe_cities(state)
    away, back, nukes = distances.to_rival[seat], distances.to_home[seat], state.isotopes[seat]
    largest, pivots = 0, cities | at_least(state, AIRBORNE)
    for region in each(held(state, seat)):
        tokens, beside = tokens_in(state, region), around(region)
        near = size((beside | two_away(region)) & ripe)
        add_feature(features, _FLIGHT, nukes, tokens - 1, away[LEGS, region], back[LEGS, region])
        add_feature(features, _WALK, tokens - 1, away[WALKS, region], size(beside & cities), near)
        if tokens >= BASE:
            stones, turns = size(beside & (cities | at_least(state, 1))), two_away(region) & pivots
            add_feature(features, _GUNS, int(side == 0), nukes, stones, size(turns))
            largest = max(largest, tokens)
    if largest > FULL - 3:
        add_feature(features, _FULL_BASE, int(side == 0), FULL - largest, 0, 0)


@inlined
def _encode_rivals(
    state: State, features: Features, side: int, prospects: Any, tokens: Any
) -> None:
    seat, nukes, most = features.seat[side], 0, 0
    for other in range(features.sides):
        if other != side:
            nukes, most = max(nukes, state.isotopes[features.seat[other]]), max(most, tokens[other])
    generals, exposed = of_others(features, side, prospects, GENERALS), 0
    for region in each(held(state, seat) if generals else NOWHERE):
        exposed += tokens_in(state, region) if around(region) & generals else 0
    home, stones = int(state.home[seat]), terrain(state, CITY) | at_least(state, 1)
    add_feature(features, _IN_RANGE, int(side == 0), nukes, (exposed + 1) // 2, 0)
    add_feature(features, _ARMED, state.isotopes[seat], nukes, 0, 0)
    add_feature(
        features, _HOME_PIVOTS, nukes, size(around(home) & stones), size(two_away(home) & stones), 0
    )
    add_feature(features, _LEAD, max(0, tokens[side] - most + 12), 0, 0, 0)


@inlined
def _keep_reach(state: State, features: Features, prospects: Any) -> None:
    """The rivals' platoons are not told apart by kind here: two of those sets tell more."""
    blind_spots = NOWHERE
    for victim in each(enemies(state) & ~at_least(state, BASE)):
        blind_spots |= load(prospects.spots, victim)
    store(features.reach, BY_INFANTRY, of_others(features, 0, prospects, LANDINGS))
    store(features.reach, BY_ARTILLERY, of_others(features, 0, prospects, PREY))
    store(features.reach, BY_AIRBORNE, blind_spots)
    store(features.reach, BY_NUKES, of_others(features, 0, prospects, GENERALS))
    store(features.reach, REACHED, load(prospects.sets, LANDINGS) & enemies(state))
    store(features.reach, BEATEN, load(prospects.sets, PREY))


@rule
def encode_for_master(state: State, distances: Distances, local: bool, features: Features) -> None:
    prospects, tokens = new_prospects(), new_prospects().clock
    survey_sides(state, features, prospects)
    for side in range(features.sides):
        tokens[side] = _tokens_of(state, features.seat[side])
    for side in range(features.sides):
        encode_side(state, features, side, prospects, local)
        _encode_routes(state, distances, features, side)
        _encode_rivals(state, features, side, prospects, tokens)
    features.starts[features.sides] = features.active
    _keep_reach(state, features, prospects)
