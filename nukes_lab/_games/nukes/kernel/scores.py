"""What the hand-written scores of all editions share."""

from nukes_lab._compiled.jit import inlined
from nukes_lab._compiled.primitives import wrapping_sum
from nukes_lab._compiled.rng import scrambled
from nukes_lab._games.nukes.kernel.geometry import DISTANCE, OFF
from nukes_lab._games.nukes.kernel.regions import Regions, each, has
from nukes_lab._games.nukes.kernel.tokens import (
    BIOHAZARD,
    MOST_SEATS,
    NOBODY,
    State,
    at_least,
    terrain,
    tokens_in,
)

# The most features that a script or an evaluation can weigh.
MOST_WEIGHTS = 16
# No sum of weights within MOST_WEIGHT comes near a win, or near a win that waits for an action.
MOST_WEIGHT = 1e4
TRIUMPH, AS_GOOD_AS_WON = 1e12, 1e10


@inlined
def final_score(state: State, seat: int) -> float:
    return TRIUMPH if state.winner == seat else -TRIUMPH / 2 if state.winner == NOBODY else -TRIUMPH


@inlined
def steps_to(region: int, goals: Regions) -> int:
    """Count the steps to the nearest goal, or return 0 if there is none."""
    steps = OFF if goals else 0
    for goal in each(goals):
        steps = min(steps, int(DISTANCE[region, goal]))
    return steps


@inlined
def stacks_key(state: State, key: int) -> int:
    """Hash the tokens and the craters of the board into the key."""
    for region in each(at_least(state, 1) | terrain(state, BIOHAZARD)):
        tokens = tokens_in(state, region)
        stack = MOST_SEATS * tokens + int(state.owner[region]) if tokens else 0
        ruined = int(has(terrain(state, BIOHAZARD), region))
        key = wrapping_sum(key, scrambled(ruined << 24 | stack << 8 | region | 1 << 20))
    return key
