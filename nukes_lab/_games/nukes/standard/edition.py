"""The standard edition, as the engine finds it."""

from collections.abc import Mapping
from typing import Any

from nukes_lab._core.errors import InputError
from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.engine.edition import Edition
from nukes_lab._games.nukes.engine.entries import checked_units
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.stocks import by_seat
from nukes_lab._games.nukes.kernel.entry import set_out
from nukes_lab._games.nukes.kernel.regions import load, size
from nukes_lab._games.nukes.kernel.tokens import AIRBORNE, BOARD, PLAYING, State, States
from nukes_lab._games.nukes.standard.kernel.registration import register
from nukes_lab._games.nukes.standard.kernel.state import ENDINGS, STATE, UNFINISHED
from nukes_lab._games.nukes.standard.position import (
    ENTRIES,
    pack_rules,
    pack_turn,
    pack_variant_entries,
    turn_in,
    variant_entries,
)


class StandardEdition(Edition):
    name = "standard"
    state = STATE
    endings = ENDINGS
    entries = ("turn", *ENTRIES)

    def pack(
        self, states: States, position: Mapping[str, Any], tiles: Mapping[Region, str], rules: Rules
    ) -> None:
        state = states[0]
        pack_rules(state, rules)
        pack_variant_entries(state, position, tiles)
        room = int(state.meltdown_stack), AIRBORNE if state.fallout else 0
        owners, counts = checked_units(position["units"], tiles, state.seats, *room)
        if position.get("turn") is not None:
            pack_turn(state, position["turn"], tiles, counts * (owners == state.to_move))
        set_out(states, owners, counts)
        in_spread = position.get("spreading") and _is_spreading(state)
        if in_spread and state.to_move != position["to_move"]:
            raise InputError(f"Seat {state.to_move} chooses this spread, so it is to move.")

    def unpack(self, state: State) -> dict[str, Any]:
        turn = {"turn": turn_in(state)} if state.returns and state.ending == PLAYING else {}
        return variant_entries(state) | turn

    def opening_entries(self, rules: Any, seats: int, first: int) -> dict[str, Any]:
        if rules.variant == "siege":
            return {"reserve": by_seat(rules, "reserve", seats)}
        return {"first": first} if rules.variant == "fallout" else {}

    def endings_under(self, rules: Any) -> tuple[str, ...]:
        return ENDINGS if rules.variant == "siege" else ENDINGS[:UNFINISHED]

    def mid_turn(self, state: State) -> bool:
        return bool(state.returns or (state.taken and state.turns == 1)) or _is_spreading(state)

    def longest_game(self, state: State) -> int:
        held = int(state.hostages.sum() + state.reserve.sum())
        tokens = held + int(state.count.sum())
        # A capture that is paid for costs a token for good, which bounds the returns.
        returns = held + tokens
        if state.free_captures:
            returns = int(state.max_returns) * int(state.max_turns - state.turns)
        # A return brings at most a move, a swap and an end. A token is given up at most once,
        # and a region spread to at most once. The rest is for `take` and a turn that has begun.
        return 4 * returns + tokens + size(load(state.terrain, BOARD)) + 9


def _is_spreading(state: State) -> bool:
    return bool(state.sources.any() and state.ending == PLAYING)


register()
EDITION = StandardEdition()
