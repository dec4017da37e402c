"""A whole position, with its board and rulings, as one record."""

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.kernel.geometry import OFF
from nukes_lab._games.nukes.kernel.regions import Regions, each
from nukes_lab._games.nukes.kernel.tokens import BOARD, State, at_least, put, shared_fields

MAX_SEATS = 3
# The most hostages returned, and the most tokens moved, in one turn.
TURN_LIMIT = 3


ENDINGS = ("nuke", "meltdown", "occupation", "annihilation", "attrition")
BY_MELTDOWN = ENDINGS.index("meltdown")

STATE = np.dtype(
    [
        *shared_fields(MAX_SEATS, BOARD + 1),
        # The turn so far. Unused places of the two lists hold OFF.
        ("returns", np.int16),
        ("moves", np.int16),
        ("tokens_moved", np.int16),
        ("returned_to", np.int16, (TURN_LIMIT,)),
        ("moved_to", np.int16, (TURN_LIMIT,)),
        # The offer to capture or convert that the last move left, at `offer_at`.
        ("offer_at", np.int16),
        ("captures_left", np.int16),
        ("captives_of", np.int16),
        ("may_convert", np.bool_),
        # The rulings.
        ("mountain_destroys_infantry", np.bool_),
        ("mountain_destroys_airborne", np.bool_),
        ("meltdown_spreads", np.bool_),
        ("support_per_unit", np.bool_),
        ("capture_beyond_win", np.bool_),
        ("nuke_spends_unit", np.bool_),
        ("nuke_support", np.bool_),
        ("convert_when_forming", np.bool_),
        ("split_platoons", np.bool_),
        ("empty_city_owner", np.bool_),
    ],
    align=True,
)


@inlined
def unmoved(state: State, region: int) -> int:
    moved = state.moved_to
    gone = int(moved[0] == region) + int(moved[1] == region) + int(moved[2] == region)
    return int(state.count[region]) - gone


@rule
def destroy(state: State, regions: Regions) -> None:
    for region in each(regions & at_least(state, 1)):
        put(state, region, 0, 0)
        for place in range(TURN_LIMIT):
            if state.moved_to[place] == region:
                state.moved_to[place] = OFF


@inlined
def turn_begins(state: State) -> bool:
    return state.returns == 0
