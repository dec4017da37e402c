"""The classic edition, as the engine finds it."""

from collections.abc import Mapping
from typing import Any

from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._games.nukes.board.hexes import NUMBER, REGIONS, Region
from nukes_lab._games.nukes.board.rivers import river
from nukes_lab._games.nukes.classic.kernel.registration import register
from nukes_lab._games.nukes.classic.kernel.state import ENDINGS, HARVESTED, RIVER, STATE
from nukes_lab._games.nukes.classic.position import (
    cities_in,
    names_of,
    pack_board,
    pack_turn,
    play_pending,
    turn_in,
)
from nukes_lab._games.nukes.engine.edition import Edition
from nukes_lab._games.nukes.engine.entries import checked_list, checked_units
from nukes_lab._games.nukes.kernel.entry import set_out
from nukes_lab._games.nukes.kernel.regions import each, load, size
from nukes_lab._games.nukes.kernel.tokens import BOARD, MOST_SEATS, PLAYING, State, States

# A turn has a return, at most seven refused requests, and a move with all that can follow it.
_LONGEST_TURN = 1 + 7 * 8 + 7 + 3 * 6 + 6 * 2 + 3


class ClassicEdition(Edition):
    name = "classic"
    state = STATE
    endings = ENDINGS
    entries = ("harvested", "cities", "turns", "turn")

    def pack(
        self, states: States, position: Mapping[str, Any], tiles: Mapping[Region, str], rules: Any
    ) -> None:
        state = states[0]
        pack_board(state, position, tiles)
        state.max_turns, state.exploration = rules.max_turns, rules.exploration
        state.blast_takes_home = rules.home_nuked_by == "blast"
        state.turns = whole_number("turns", position.get("turns", 0), 0, rules.max_turns)
        state.mover, turn = state.to_move, position.get("turn")
        if turn is not None:
            pack_turn(state, turn, tiles)
        set_out(states, *checked_units(position["units"], tiles, state.seats))
        if turn is not None and state.ending == PLAYING and state.begun:
            play_pending(
                states, checked_list("pending", turn.get("pending", []), 0, 2 * MOST_SEATS)
            )
            if state.to_move != position["to_move"]:
                raise InputError(f"At this point of the turn, seat {state.to_move} is to move.")

    def unpack(self, state: State) -> dict[str, Any]:
        position: dict[str, Any] = {"turns": int(state.turns)}
        if harvested := names_of(load(state.terrain, HARVESTED)):
            position["harvested"] = harvested
        if state.cities != cities_in(self.tiles(state)):
            position["cities"] = int(state.cities)
        if state.begun and state.ending == PLAYING:
            position["turn"] = turn_in(state)
        return position

    def tiles(self, state: State) -> dict[Region, str]:
        rivers = {
            REGIONS[tile]: river(each(int(state.open_sides[tile])))
            for tile in each(load(state.terrain, RIVER))
        }
        tiles = super().tiles(state) | rivers
        return {region: tiles[region] for region in sorted(tiles, key=NUMBER.__getitem__)}

    def mid_turn(self, state: State) -> bool:
        return bool(state.begun)

    def longest_game(self, state: State) -> int:
        # Rivers let one move blind-side more than six platoons, which the last term covers.
        regions = size(load(state.terrain, BOARD))
        return _LONGEST_TURN * int(state.max_turns - state.turns) + 2 * regions


register()
EDITION = ClassicEdition()
