"""A whole position, with its board and rulings, as one record."""

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.kernel.geometry import SLOTS
from nukes_lab._games.nukes.kernel.regions import Regions, each, load
from nukes_lab._games.nukes.kernel.seats import hostages_held
from nukes_lab._games.nukes.kernel.tokens import BOARD, PLAYING, State, at_least, put, shared_fields

MAX_SEATS = 3

# Only Siege has the last.
ENDINGS = ("nuke", "meltdown", "occupation", "annihilation", "attrition", "unfinished")
BY_MELTDOWN, UNFINISHED = ENDINGS.index("meltdown"), ENDINGS.index("unfinished")

STATE = np.dtype(
    [
        # Fallout's sources that have yet to spread, and the regions that had a token in step 1.
        ("sources", np.uint64, (1, 2)),
        ("returned_to", np.uint64, (1, 2)),
        *shared_fields(MAX_SEATS, BOARD + 1),
        ("reserve", np.int16, (MAX_SEATS,)),
        # The turns that have ended, the seat that took the first, and whether `take` was played.
        ("turns", np.int32),
        ("first", np.int8),
        ("taken", np.bool_),
        # The turn so far. Deployments count as returns. `moved` has the mover's tokens by region.
        ("returns", np.int16),
        ("moves", np.int16),
        ("tokens_moved", np.int16),
        ("moved", np.int8, (SLOTS,)),
        ("swapped", np.bool_),
        # The hostages that the last move took without paying.
        ("captured", np.uint8),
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
        # The variants, and the powers by seat. Bit n of `leg_lengths` allows legs of n steps.
        ("siege", np.bool_),
        ("free_captures", np.bool_),
        ("deploy_converts", np.bool_),
        ("max_turns", np.int16),
        ("fallout", np.bool_),
        ("fallout_on_own_turn", np.bool_),
        ("covert_network", np.uint8, (MAX_SEATS,)),
        ("arms_industry", np.uint8, (MAX_SEATS,)),
        ("arms_spends_unit", np.bool_),
        ("leg_lengths", np.int64, (MAX_SEATS,)),
        # The later rulebooks.
        ("move_locks_region", np.bool_),
        ("nuke_biohazard", np.bool_),
        ("water_stones", np.bool_),
        ("hub_origin", np.bool_),
        ("mountain_joining", np.bool_),
        # The house rules. `winning_margin` is the least attack less defence that wins a fight.
        ("pie", np.bool_),
        ("winning_margin", np.int8),
        ("max_returns", np.int8),
        ("max_tokens_moved", np.int8),
        ("meltdown_stack", np.int8),
        ("city_bonus", np.int8),
        ("base_bonus", np.int8),
    ],
    align=True,
)


@inlined
def unmoved(state: State, region: int) -> int:
    return int(state.count[region]) - int(state.moved[region])


@rule
def destroy(state: State, regions: Regions) -> None:
    for region in each(regions & at_least(state, 1)):
        put(state, region, 0, 0)
        state.moved[region] = 0


@inlined
def is_spreading(state: State) -> bool:
    return bool(load(state.sources, 0))


@inlined
def turn_begins(state: State) -> bool:
    """Count a spread with the turn that it follows, and `take` with the one that it precedes."""
    just_taken = state.taken and state.turns == 1
    return state.returns == 0 and not (is_spreading(state) or just_taken)


@inlined
def may_take(state: State) -> bool:
    return state.pie and state.turns == 1 and state.ending == PLAYING and turn_begins(state)


@inlined
def supply(state: State, seat: int) -> int:
    """Count the tokens with which a seat can still open a turn."""
    return hostages_held(state, seat) + int(state.reserve[seat])


@inlined
def crowding(state: State, tokens: int) -> int:
    """Give 1 for a group that is one token short of full, and 2 for a full one."""
    return max(tokens + 2 - int(state.meltdown_stack), 0)
