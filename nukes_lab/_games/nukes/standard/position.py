"""What a standard position holds beyond the entries that all editions share."""

from collections.abc import Mapping, Sequence
from typing import Any

from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.board.hexes import REGIONS, Region, coordinates, label
from nukes_lab._games.nukes.engine.entries import (
    checked_entries,
    checked_list,
    checked_seat,
    on_board,
)
from nukes_lab._games.nukes.kernel.geometry import OFF
from nukes_lab._games.nukes.kernel.tokens import FULL, State
from nukes_lab._games.nukes.standard.kernel.state import TURN_LIMIT

_TURN = ("returned", "moves", "tokens_moved", "moved", "capture", "convert")


def turn_in(state: State) -> dict[str, Any]:
    def names(numbers: Sequence[int]) -> list[str]:
        return [coordinates(REGIONS[number]) for number in sorted(numbers) if number != OFF]

    turn: dict[str, Any] = {
        "returned": names(state.returned_to),
        "moves": int(state.moves),
        "tokens_moved": int(state.tokens_moved),
        "moved": names(state.moved_to),
    }
    at = coordinates(REGIONS[state.offer_at])
    if state.captures_left:
        turn["capture"] = {"at": at, "of": int(state.captives_of), "left": int(state.captures_left)}
    if state.may_convert:
        turn["convert"] = at
    return turn


def pack_rulings(state: State, rules: Any) -> None:
    state.mountain_destroys_infantry = rules.mountain_destroys != "airborne"
    state.mountain_destroys_airborne = rules.mountain_destroys != "infantry"
    state.meltdown_spreads = rules.meltdown_spreads
    state.support_per_unit = rules.support_per == "unit"
    state.capture_beyond_win = rules.capture_margin == "beyond-win"
    state.nuke_spends_unit = rules.nuke_spends_unit
    state.nuke_support = rules.nuke_support
    state.convert_when_forming = rules.convert_when == "forming"
    state.split_platoons = rules.split_platoons
    state.empty_city_owner = rules.empty_city == "owner"


def pack_turn(state: State, given: object, tiles: Mapping[Region, str], own: Any) -> None:
    turn = checked_entries("A turn", given, _TURN[:4], _TURN[4:])
    returned = checked_list("returned", turn["returned"], 1, TURN_LIMIT)
    state.returns = len(returned)
    state.returned_to[: len(returned)] = [on_board("The return to", r, tiles) for r in returned]
    state.moves = moves = whole_number("moves", turn["moves"], 0, len(returned))
    most = TURN_LIMIT if moves else 0
    state.tokens_moved = whole_number("tokens_moved", turn["tokens_moved"], moves, most)
    for place, region in enumerate(checked_list("moved", turn["moved"], 0, state.tokens_moved)):
        state.moved_to[place] = number = on_board("The token moved to", region, tiles)
        if (state.moved_to == number).sum() > own[number]:
            raise InputError(f"More tokens moved to {label(REGIONS[number])} than stand there.")
    if "capture" in turn:
        offer = checked_entries("An offer to capture", turn["capture"], ("at", "of", "left"), ())
        state.offer_at = on_board("The capture at", offer["at"], tiles)
        state.captives_of = checked_seat("The seat captured from", offer["of"], state.seats)
        state.captures_left = whole_number("The captures left", offer["left"], 1, FULL)
        if state.captives_of == state.to_move or "convert" in turn:
            raise InputError("A capture is from another seat, and never goes with a conversion.")
    if "convert" in turn:
        state.offer_at, state.may_convert = on_board("The base at", turn["convert"], tiles), True
        if not own[state.offer_at]:
            raise InputError(f"The mover has nothing to convert at {quoted(turn['convert'])}.")
