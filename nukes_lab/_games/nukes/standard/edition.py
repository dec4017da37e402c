"""The standard edition, as the engine finds it."""

from collections.abc import Mapping
from typing import Any

from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.engine.edition import Edition
from nukes_lab._games.nukes.engine.entries import checked_units
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.kernel.entry import set_out
from nukes_lab._games.nukes.kernel.geometry import OFF
from nukes_lab._games.nukes.kernel.tokens import PLAYING, State, States
from nukes_lab._games.nukes.standard.kernel.registration import register
from nukes_lab._games.nukes.standard.kernel.state import ENDINGS, STATE
from nukes_lab._games.nukes.standard.position import pack_rulings, pack_turn, turn_in


class StandardEdition(Edition):
    name = "standard"
    state = STATE
    endings = ENDINGS
    entries = ("turn",)

    def pack(
        self, states: States, position: Mapping[str, Any], tiles: Mapping[Region, str], rules: Rules
    ) -> None:
        state = states[0]
        pack_rulings(state, rules)
        owners, counts = checked_units(position["units"], tiles, state.seats)
        state.returned_to = state.moved_to = OFF
        if position.get("turn") is not None:
            pack_turn(state, position["turn"], tiles, counts * (owners == state.to_move))
        set_out(states, owners, counts)

    def unpack(self, state: State) -> dict[str, Any]:
        return {"turn": turn_in(state)} if state.returns and state.ending == PLAYING else {}

    def mid_turn(self, state: State) -> bool:
        return bool(state.returns)

    def longest_game(self, state: State) -> int:
        # A capture costs a token for good, which bounds the returns.
        hostages = int(state.hostages.sum())
        tokens = hostages + int(state.count.sum())
        # A return brings at most a move and an end; a token is given up at most once.
        return 3 * (hostages + tokens) + tokens + 4


register()
EDITION = StandardEdition()
