"""The hand-written score that the scripts go by: a weighted sum of plain features."""

from typing import Any

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import like
from nukes_lab._games.nukes.classic.kernel.outlook import (
    FAR,
    aim,
    could_win,
    foresee,
    general_range,
)
from nukes_lab._games.nukes.classic.kernel.state import (
    HARVEST_SIZE,
    HARVESTED,
    HOMES,
    homes_to_take,
    tokens_over,
)
from nukes_lab._games.nukes.kernel.geometry import DISTANCE, around
from nukes_lab._games.nukes.kernel.regions import NOWHERE, Regions, each, only, size
from nukes_lab._games.nukes.kernel.scores import AS_GOOD_AS_WON, final_score, steps_to
from nukes_lab._games.nukes.kernel.seats import hostages_held
from nukes_lab._games.nukes.kernel.tokens import (
    BASE,
    BIOHAZARD,
    CITY,
    PLAYING,
    State,
    at_least,
    held,
    terrain,
    tokens_in,
)

FEATURES = {
    "tokens": "own tokens on the board",
    "rival_tokens": "tokens on the board of the average rival",
    "hostages": "hostages held, each a turn on the clock",
    "rival_hostages": "hostages held by the average rival",
    "nukes": "nukes in hand",
    "bases": "own bases",
    "regions": "regions held",
    "advance": "own tokens, each counted from 0 at home to 1 on the nearest rival home",
    "intruders": "rivals' tokens within three steps of the own home, the nearer the more",
    "garrison": "own tokens at home, up to 4",
    "siege": "own tokens on rival homes",
    "contact": "rivals' regions next to own tokens",
    "aim": "how near a general could come to a rival's home, from 0 to 5",
    "cities": "own tokens, up to 5 each, on cities that can still be harvested",
    "danger": "rivals that could win with their next move",
    "fallout": "biohazard regions",
}
(
    _TOKENS,
    _RIVAL_TOKENS,
    _HOSTAGES,
    _RIVAL_HOSTAGES,
    _NUKES,
    _BASES,
    _REGIONS,
    _ADVANCE,
    _INTRUDERS,
    _GARRISON,
    _SIEGE,
    _CONTACT,
    _AIM,
    _CITIES,
    _DANGER,
    _FALLOUT,
) = range(len(FEATURES))


@inlined
def ripe_cities(state: State) -> Regions:
    return terrain(state, CITY) & ~terrain(state, HARVESTED) & ~terrain(state, HOMES)


@rule
def action_score(state: State, action: int, after: State, weights: Any) -> float:
    likely, seat = like(state), int(state.to_move)
    evaluated = likely if foresee(after, likely) else after
    if evaluated.ending != PLAYING:
        return final_score(evaluated, seat)
    if not evaluated.in_game[seat]:
        return -AS_GOOD_AS_WON
    return _own_worth(evaluated, seat, weights) + _rivals_worth(evaluated, seat, weights)


@inlined
def _own_worth(state: State, seat: int, weights: Any) -> float:
    mine, home, goals = held(state, seat), int(state.home[seat]), homes_to_take(state, seat)
    span, total, touched = 1.0 / max(1, steps_to(home, goals)), 0.0, NOWHERE
    for region in each(mine):
        advance = 1 - steps_to(region, goals) * span
        total += tokens_in(state, region) * (weights[_TOKENS] + weights[_ADVANCE] * advance)
        touched |= around(region)
    for city in each(mine & ripe_cities(state)):
        total += weights[_CITIES] * min(tokens_in(state, city), HARVEST_SIZE)
    total += weights[_GARRISON] * min(tokens_over(state, mine & only(home)), BASE)
    total += weights[_SIEGE] * tokens_over(state, mine & goals)
    total += (
        weights[_HOSTAGES] * hostages_held(state, seat) + weights[_NUKES] * state.isotopes[seat]
    )
    total += weights[_BASES] * size(mine & at_least(state, BASE)) + weights[_REGIONS] * size(mine)
    total += weights[_CONTACT] * size(touched & at_least(state, 1) & ~mine)
    total += weights[_FALLOUT] * size(terrain(state, BIOHAZARD))
    if weights[_AIM] != 0:
        total += weights[_AIM] * (FAR - aim(state, seat, general_range(state, seat)))
    return total


@inlined
def _rivals_worth(state: State, seat: int, weights: Any) -> float:
    total, shared = 0.0, 0.0
    for region in each(at_least(state, 1) & ~held(state, seat)):
        nearness = max(0, 4 - int(DISTANCE[state.home[seat], region])) / 4
        total += weights[_INTRUDERS] * nearness * tokens_in(state, region)
        shared += weights[_RIVAL_TOKENS] * tokens_in(state, region)
    for rival in range(state.seats):
        if rival != seat and state.in_game[rival]:
            shared += weights[_RIVAL_HOSTAGES] * hostages_held(state, rival)
            if weights[_DANGER] != 0 and could_win(state, rival):
                total += weights[_DANGER]
    return total + shared / (int(state.seats) - 1)
