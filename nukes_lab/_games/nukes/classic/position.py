"""What a classic position holds beyond the entries that all editions share.

A request that waits for an answer is written as the actions that made it, and read by playing them.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.constraints import around_centre
from nukes_lab._games.nukes.board.hexes import NUMBER, REGIONS, Region, coordinates
from nukes_lab._games.nukes.board.rivers import channels, sides_of
from nukes_lab._games.nukes.classic.kernel.queries import harvest_is_open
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
from nukes_lab._games.nukes.engine.action import Action, code_of
from nukes_lab._games.nukes.engine.entries import (
    checked_entries,
    checked_list,
    checked_seat,
    on_board,
)
from nukes_lab._games.nukes.engine.state import legal_codes
from nukes_lab._games.nukes.kernel.entry import play_action
from nukes_lab._games.nukes.kernel.geometry import OFF
from nukes_lab._games.nukes.kernel.regions import Regions, each, load, table
from nukes_lab._games.nukes.kernel.tokens import State, States

_STAGES = {"move": MOVING, "smother": SMOTHERING, "sacrifice": FLANKING, "harvest": HARVESTING}
_TURN = ("refused", "at", "victims", "falling", "pending")


def cities_in(tiles: Mapping[Region, str]) -> int:
    return around_centre(tiles)["city"]


def names_of(regions: Regions) -> list[str]:
    return [coordinates(REGIONS[number]) for number in each(regions)]


def _regions(what: str, places: object, tiles: Mapping[Region, str]) -> list[int]:
    return [on_board(f"In {what},", place, tiles) for place in checked_list(what, places, 0, OFF)]


def pack_board(state: State, position: Mapping[str, Any], tiles: Mapping[Region, str]) -> None:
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
    state.cities = whole_number("cities", position.get("cities", cities_in(tiles)), 0, OFF)


def pack_turn(state: State, entry: object, tiles: Mapping[Region, str]) -> None:
    turn = checked_entries("A turn", entry, ("mover", "stage"), _TURN)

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


def play_pending(states: States, pending: Sequence[Any]) -> None:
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


def turn_in(state: State) -> dict[str, Any]:
    stage = MOVING if state.stage == SUPPORTING else state.stage
    turn: dict[str, Any] = {"mover": int(state.mover)}
    turn["stage"] = next(name for name, number in _STAGES.items() if number == stage)
    more = {
        "refused": list(each(int(state.refused))),
        "at": coordinates(REGIONS[state.target]) if stage != MOVING else None,
        "victims": names_of(load(state.marks, VICTIMS)),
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
            *(f"support {r}" for r in names_of(given)),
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
