"""What a classic position holds beyond the entries that all editions share.

A request that waits for an answer is written as the actions that made it, and read by playing them.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.constraints import around_centre
from nukes_lab._games.nukes.board.hexes import NUMBER, REGIONS, Region, coordinates
from nukes_lab._games.nukes.board.rivers import channels, river, sides_of
from nukes_lab._games.nukes.classic.kernel.state import (
    BANKS,
    FLANKING,
    GIVEN,
    HARVESTED,
    HARVESTING,
    HOMES,
    LAND,
    MOVING,
    RIVER,
    SMOTHERING,
    SUPPORTING,
    VICTIMS,
)
from nukes_lab._games.nukes.classic.kernel.weighing import harvest_is_open
from nukes_lab._games.nukes.engine.action import Action, code_of
from nukes_lab._games.nukes.engine.edition import Notation
from nukes_lab._games.nukes.engine.position import (
    checked_entries,
    checked_list,
    checked_seat,
    legal_codes,
    on_board,
    packed_units,
    tiles_in,
)
from nukes_lab._games.nukes.kernel.entry import play_action, set_out
from nukes_lab._games.nukes.kernel.geometry import OFF
from nukes_lab._games.nukes.kernel.regions import Regions, each, load, table
from nukes_lab._games.nukes.kernel.tokens import MOST_SEATS, PLAYING, State, States

_STAGES = {"move": MOVING, "smother": SMOTHERING, "sacrifice": FLANKING, "harvest": HARVESTING}
_TURN = ("refused", "at", "victims", "falling", "pending")


class ClassicNotation(Notation):
    entries = ("harvested", "cities", "turns", "turn")

    def pack(
        self, states: States, position: Mapping[str, Any], tiles: Mapping[Region, str], rules: Any
    ) -> None:
        state = states[0]
        _pack_board(state, position, tiles)
        state.max_turns, state.exploration = rules.max_turns, rules.exploration
        state.blast_takes_home = rules.home_nuked_by == "blast"
        state.turns = whole_number("turns", position.get("turns", 0), 0, rules.max_turns)
        state.mover, turn = state.to_move, position.get("turn")
        if turn is not None:
            _pack_turn(state, checked_entries("A turn", turn, ("mover", "stage"), _TURN), tiles)
        set_out(states, *packed_units(position["units"], tiles, state.seats))
        if turn is not None and state.ending == PLAYING and state.begun:
            _resume(states, checked_list("pending", turn.get("pending", []), 0, 2 * MOST_SEATS))
            if state.to_move != position["to_move"]:
                raise InputError(f"At this point of the turn, seat {state.to_move} is to move.")

    def unpack(self, state: State) -> dict[str, Any]:
        position: dict[str, Any] = {"turns": int(state.turns)}
        if harvested := _names(load(state.terrain, HARVESTED)):
            position["harvested"] = harvested
        if state.cities != _cities(tiles_in(state, self)):
            position["cities"] = int(state.cities)
        if state.begun and state.ending == PLAYING:
            position["turn"] = _turn_in(state)
        return position

    def sides(self, state: State) -> dict[int, str]:
        return {
            tile: river(each(int(state.open_sides[tile])))
            for tile in each(load(state.terrain, RIVER))
        }


def _cities(tiles: Mapping[Region, str]) -> int:
    return around_centre(tiles)["city"]


def _names(regions: Regions) -> list[str]:
    return [coordinates(REGIONS[number]) for number in each(regions)]


def _regions(what: str, places: object, tiles: Mapping[Region, str]) -> list[int]:
    return [on_board(f"In {what},", place, tiles) for place in checked_list(what, places, 0, OFF)]


def _pack_board(state: State, position: Mapping[str, Any], tiles: Mapping[Region, str]) -> None:
    found = channels(tiles)
    rows = {
        RIVER: [NUMBER[tile] for channel in found for tile in channel.tiles],
        LAND: [NUMBER[r] for r, tile in tiles.items() if tile in BIOMES],
        BANKS: [NUMBER[end] for channel in found for end in channel.ends],
        HARVESTED: _regions("harvested", position.get("harvested", []), tiles),
        HOMES: [home for home in state.home.tolist() if home != OFF],
    }
    state.terrain[list(rows)] = table(rows.values())
    for chain, _ in found:
        for tile, following in zip(chain, [*chain[1:], chain[0]], strict=True):
            state.open_sides[NUMBER[tile]] = sum(1 << side for side in sides_of(tiles[tile]))
            state.downstream[NUMBER[tile]] = NUMBER[following]
    state.cities = whole_number("cities", position.get("cities", _cities(tiles)), 0, OFF)


def _pack_turn(state: State, turn: Mapping[str, Any], tiles: Mapping[Region, str]) -> None:
    def seats(name: str) -> set[int]:
        given = checked_list(name, turn.get(name, []), 0, state.seats)
        return {checked_seat(f"A seat in {name}", seat, state.seats) for seat in given}

    state.mover = state.to_move = checked_seat("The mover", turn["mover"], state.seats)
    state.begun, state.stage = True, _STAGES[one_of("stage", turn["stage"], _STAGES)]
    state.refused = sum(1 << seat for seat in seats("refused") - {state.mover})
    if state.stage != MOVING:
        state.target = on_board("The move to", turn.get("at"), tiles)
        state.in_game[sorted(seats("falling"))] = True
    if state.stage == FLANKING:
        state.marks[VICTIMS] = table([_regions("victims", turn.get("victims", []), tiles)])[0]


def _resume(states: States, pending: Sequence[Any]) -> None:
    state = states[0]
    moved = state.count[state.target] and state.owner[state.target] == state.mover
    rivals = load(state.stacks, 0) & ~load(state.held, state.mover)
    if state.stage != MOVING and (not moved or load(state.marks, VICTIMS) & ~rivals):
        raise InputError("A turn's move ends on the mover's tokens, and its victims are rivals.")
    if state.stage == HARVESTING and not harvest_is_open(states):
        raise InputError("No harvest is open where the turn's move ended.")
    for action in map(Action, pending):
        if code_of(action) not in legal_codes(states):
            raise InputError(f"The turn's pending '{action}' is illegal.")
        play_action(states, code_of(action))


def _turn_in(state: State) -> dict[str, Any]:
    stage = MOVING if state.stage == SUPPORTING else state.stage
    turn: dict[str, Any] = {"mover": int(state.mover)}
    turn["stage"] = next(name for name, number in _STAGES.items() if number == stage)
    more = {
        "refused": list(each(int(state.refused))),
        "at": coordinates(REGIONS[state.target]) if stage != MOVING else None,
        "victims": _names(load(state.marks, VICTIMS)),
        "falling": [s for s in range(state.seats) if state.in_game[s] and not load(state.held, s)],
        "pending": _pending_actions(state),
    }
    return turn | {name: value for name, value in more.items() if value}


def _pending_actions(state: State) -> list[str]:
    """The request that is being made, and the consents that it has had."""
    given = load(state.marks, GIVEN)
    if state.stage == SUPPORTING:
        places = (coordinates(REGIONS[region]) for region in (state.origin, state.target))
        request = [
            f"move {state.tokens} {' '.join(places)}",
            *(f"support {r}" for r in _names(given)),
        ]
    elif state.asking:
        word = "smother" if state.stage == SMOTHERING else "sacrifice"
        request = [f"{word} {coordinates(REGIONS[state.subject])}"]
    else:
        return []
    asked = {int(state.owner[region]) for region in each(given)} - {int(state.mover)}
    return request + ["accept"] * (
        len(asked) - int(state.asking).bit_count() if state.asking else 0
    )
