"""The hand-written score of a position: a weighted sum of plain features."""

from typing import Any

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.kernel.actions import END, NUKE, decode
from nukes_lab._games.nukes.kernel.geometry import DISTANCE, around
from nukes_lab._games.nukes.kernel.regions import NOWHERE, Regions, each, has, only, size
from nukes_lab._games.nukes.kernel.scores import AS_GOOD_AS_WON, final_score, steps_to
from nukes_lab._games.nukes.kernel.tokens import (
    BASE,
    BIOHAZARD,
    PLAYING,
    State,
    at_least,
    enemies,
    held,
    own,
    rival_homes,
    terrain,
    tokens_in,
)
from nukes_lab._games.nukes.standard.kernel.ending import doomed
from nukes_lab._games.nukes.standard.kernel.fallout import endangered
from nukes_lab._games.nukes.standard.kernel.legal import targets_of
from nukes_lab._games.nukes.standard.kernel.state import crowding, supply

FEATURES = {
    "tokens": "own tokens on the board",
    "rival_tokens": "rivals' tokens on the board",
    "hostages": "hostages held and tokens in reserve, each a turn on the clock",
    "isotopes": "isotopes, up to 3",
    "bases": "own bases",
    "regions": "regions held",
    "advance": "own tokens, each counted from 0 at home to 1 on the nearest rival home",
    "intruders": "rivals' tokens, each counted from 0 at their home to 1 on the own home",
    "garrison": "own tokens at home, up to 5",
    "crowding": "own tokens at home beyond 7 (of 9), which invite a meltdown",
    "siege": "own tokens on rival homes",
    "pile": "rivals' tokens on the fullest rival home",
    "contact": "rivals' regions next to own tokens",
    "aim": "rivals' tokens in the best blast that an own base could set off",
    "fallout": "biohazard regions",
    "tempo": "hostages returned this turn, each of which allows a move",
}
(
    TOKENS,
    RIVAL_TOKENS,
    HOSTAGES,
    ISOTOPES,
    BASES,
    REGIONS,
    ADVANCE,
    INTRUDERS,
    GARRISON,
    CROWDING,
    SIEGE,
    PILE,
    CONTACT,
    AIM,
    FALLOUT,
    TEMPO,
) = range(len(FEATURES))
# The share of a group that counts as lost while the next spread could reach it.
_LOST_TO_SPREAD = 0.75


@inlined
def action_score(state: State, action: int, after: State, weights: Any) -> float:
    # `end` is evaluated before the turn passes, like every action that it competes with.
    waits = decode(action)[0] == END and after.ending == PLAYING
    return score(state if waits else after, state.to_move, weights)


@rule
def score(state: State, seat: int, weights: Any) -> float:
    """Return the position's value to `seat`, were the turn to end now."""
    if state.ending != PLAYING:
        return final_score(state, seat)
    living = at_least(state, 1) & ~doomed(state)
    mine, theirs = living & held(state, seat), living & ~held(state, seat)
    if not mine:
        return -AS_GOOD_AS_WON
    if not theirs:
        return AS_GOOD_AS_WON
    home, goals = int(state.home[seat]), rival_homes(state, seat)
    span = 1.0 / max(1, steps_to(home, goals))

    total, beside = 0.0, NOWHERE
    for region in each(mine):
        advance = 1 - steps_to(region, goals) * span
        total += tokens_in(state, region) * (weights[TOKENS] + weights[ADVANCE] * advance)
        beside |= around(region)
    for region in each(theirs):
        value = weights[RIVAL_TOKENS] + weights[INTRUDERS] * (1 - DISTANCE[home, region] * span)
        total += tokens_in(state, region) * value

    if state.fallout:
        for region in each(endangered(state) & living):
            weight = weights[TOKENS] if has(mine, region) else weights[RIVAL_TOKENS]
            total -= _LOST_TO_SPREAD * weight * tokens_in(state, region)

    pile = 0
    for goal in each(goals & theirs):
        pile = max(pile, tokens_in(state, goal))
    for goal in each(goals & mine):
        total += weights[SIEGE] * tokens_in(state, goal)
    garrison = tokens_in(state, home) if has(mine, home) else 0
    total += weights[PILE] * pile + weights[GARRISON] * min(garrison, 5)
    total += weights[CROWDING] * crowding(state, garrison)
    total += weights[HOSTAGES] * supply(state, seat)
    total += weights[ISOTOPES] * min(int(state.isotopes[seat]), 3)
    total += weights[BASES] * size(mine & at_least(state, BASE)) + weights[REGIONS] * size(mine)
    total += weights[CONTACT] * size(beside & theirs)
    total += weights[FALLOUT] * size(terrain(state, BIOHAZARD))
    if state.to_move == seat:
        total += weights[TEMPO] * state.returns
        if weights[AIM] != 0:
            total += weights[AIM] * _best_blast(state)
    return total


@rule
def nuke_range(state: State) -> Regions:
    """Return every target that the mover's bases could strike."""
    targets = NOWHERE
    if state.isotopes[state.to_move] > 0:
        for base in each(own(state) & at_least(state, BASE)):
            targets |= targets_of(state, NUKE, base)
    return targets


@inlined
def _best_blast(state: State) -> int:
    best = 0
    for target in each(nuke_range(state)):
        caught = 0
        for region in each((around(target) | only(target)) & enemies(state)):
            caught += tokens_in(state, region)
        best = max(best, caught)
    return best


@inlined
def may_be_decisive(state: State) -> bool:
    """Tell whether a move could nuke or occupy a home, or destroy a rival's last region."""
    goals = rival_homes(state, state.to_move)
    if goals & (own(state) | nuke_range(state)):
        return True
    return size(enemies(state) & ~doomed(state)) <= 1
