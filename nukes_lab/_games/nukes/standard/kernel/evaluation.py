"""The hand-written evaluation that `search` goes by. Unlike a script's, it is the same for all."""

from typing import Any

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.kernel.geometry import around
from nukes_lab._games.nukes.kernel.regions import each, has, size
from nukes_lab._games.nukes.kernel.scores import steps_to
from nukes_lab._games.nukes.kernel.tokens import BASE, State, at_least, held, rival_homes, tokens_in
from nukes_lab._games.nukes.standard.kernel.ending import doomed
from nukes_lab._games.nukes.standard.kernel.outlook import list_attacks, moves_are_over, new_attacks
from nukes_lab._games.nukes.standard.kernel.state import MAX_SEATS, crowding, supply

# The places of the weights in `tuning._EVALUATION`.
(
    _CLOCK,
    _TOKENS,
    _ISOTOPES,
    _BASES,
    _REGIONS,
    _ADVANCE,
    _SUPPORT,
    _GARRISON,
    _CROWDING,
    _SIEGE,
    _CAPTURES,
    _BLAST,
    _TEMPO,
    _TURN,
) = range(14)
_NEARLY_WON = 20.0


@inlined
def _turns_left(state: State, seat: int) -> float:
    """Count the seat's turns, with a fraction by which the first of two equal stocks runs out."""
    waits = seat - state.to_move if seat >= state.to_move else seat - state.to_move + state.seats
    begun = seat == state.to_move and state.returns > 0
    return supply(state, seat) + (1.0 if begun else waits / state.seats)


@rule
def strength(state: State, seat: int, weights: Any) -> float:
    soonest = 1e4
    for other in range(MAX_SEATS):
        if state.in_game[other]:
            soonest = min(soonest, _turns_left(state, other))
    mine, goals = held(state, seat) & ~doomed(state), rival_homes(state, seat)
    if not mine:
        return -_NEARLY_WON
    total = weights[_ISOTOPES] * min(int(state.isotopes[seat]), 3) + weights[_REGIONS] * size(mine)
    total += weights[_BASES] * size(mine & at_least(state, BASE))
    for region in each(mine):
        steps = steps_to(region, goals)
        total += tokens_in(state, region) * (weights[_TOKENS] + weights[_ADVANCE] * (6 - steps))
        total += weights[_SUPPORT] * size(around(region) & mine)
    total *= min(1.0, 0.2 + soonest / 8)
    total += weights[_CLOCK] * (_turns_left(state, seat) - soonest)
    garrison = tokens_in(state, state.home[seat]) if has(mine, state.home[seat]) else 0
    total += weights[_GARRISON] * min(garrison, 5) + weights[_CROWDING] * crowding(state, garrison)
    for goal in each(goals & mine):
        total += weights[_SIEGE] * tokens_in(state, goal)
    return total + _initiative(state, weights) if seat == state.to_move else total


@inlined
def _initiative(state: State, weights: Any) -> float:
    total = weights[_TURN] + weights[_TEMPO] * max(0, state.returns - state.moves - 1)
    if moves_are_over(state):
        return total + weights[_CAPTURES] * state.captures_left
    attacks = new_attacks()
    list_attacks(state, attacks)
    total += weights[_CAPTURES] * max(attacks.captures, state.captures_left)
    return total + weights[_BLAST] * attacks.blast + _NEARLY_WON * attacks.wins
