"""The hand-written evaluation that `search` goes by. Unlike a script's, it is the same for all."""

from typing import Any

from nukes_lab._compiled.jit import rule
from nukes_lab._games.nukes.classic.kernel.outlook import (
    FAR,
    aim,
    best_blast,
    clock,
    easy_prey,
    landings,
    occupies,
    outlook_of,
)
from nukes_lab._games.nukes.classic.kernel.score import ripe_cities
from nukes_lab._games.nukes.classic.kernel.state import homes_to_take, tokens_over
from nukes_lab._games.nukes.kernel.regions import each, only, size
from nukes_lab._games.nukes.kernel.scores import steps_to
from nukes_lab._games.nukes.kernel.tokens import BASE, State, at_least, held, tokens_in

# The places of the weights in `tuning._EVALUATION`.
(
    _CLOCK,
    _TOKENS,
    _NUKES,
    _BASES,
    _REGIONS,
    _ADVANCE,
    _GARRISON,
    _SIEGE,
    _CITIES,
    _AIM,
    _THREAT,
    _CAPTURES,
    _BLAST,
    _MOBILITY,
) = range(14)

_NEARLY_WON = 20.0
# The share of a threat that is left when the others move first.
_LATER = 0.25


@rule
def strength(state: State, seat: int, weights: Any) -> float:
    mine, goals, outlook = held(state, seat), homes_to_take(state, seat), outlook_of(state, seat)
    total = weights[_NUKES] * min(int(state.isotopes[seat]), 3) + weights[_REGIONS] * size(mine)
    total += weights[_BASES] * size(mine & at_least(state, BASE))
    for region in each(mine):
        advance = weights[_ADVANCE] * max(0, 8 - steps_to(region, goals))
        total += tokens_in(state, region) * (weights[_TOKENS] + advance)
    total += weights[_CLOCK] * clock(state, seat) / state.seats
    total += weights[_GARRISON] * min(tokens_over(state, mine & only(state.home[seat])), BASE)
    total += weights[_SIEGE] * tokens_over(state, mine & goals)
    total += weights[_CITIES] * tokens_over(state, mine & ripe_cities(state))
    total += weights[_MOBILITY] * size(landings(outlook))
    miss, moving, prey = aim(state, seat, outlook.generals), seat == state.mover, 0
    total += weights[_AIM] * (FAR - miss)
    if miss == 0 or occupies(state, seat, outlook):
        total += _NEARLY_WON if moving else weights[_THREAT]
    for victim in each(easy_prey(state, outlook) & ~mine):
        prey = max(prey, tokens_in(state, victim))
    attacks = weights[_CAPTURES] * prey + weights[_BLAST] * best_blast(
        state, seat, outlook.generals
    )
    return total + attacks * (1.0 if moving else _LATER)
