"""What a standard position holds beyond the entries that all editions share."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.board.biomes import BIOHAZARD
from nukes_lab._games.nukes.board.hexes import REGIONS, Region, coordinates, label
from nukes_lab._games.nukes.engine.entries import (
    checked_entries,
    checked_list,
    checked_seat,
    on_board,
)
from nukes_lab._games.nukes.engine.state import regions_in
from nukes_lab._games.nukes.engine.stocks import by_seat
from nukes_lab._games.nukes.engine.values import MOST_HELD
from nukes_lab._games.nukes.kernel.geometry import SLOTS
from nukes_lab._games.nukes.kernel.regions import load, only, size, store
from nukes_lab._games.nukes.kernel.tokens import FULL, PLAYING, State

_TURN = ("returned", "moves", "tokens_moved", "moved", "capture", "convert", "swapped")
# The entries that only some rules have, and the rules that they need.
ENTRIES = {
    "reserve": "variant=siege",
    "turns": "variant=siege or pie=true",
    "taken": "pie=true",
    "first": "variant=fallout",
    "spreading": "variant=fallout",
}
_MOST_TURNS = 10**9
_AS_THEY_ARE = (
    *("nuke_biohazard", "water_stones", "hub_origin", "pie", "max_returns", "max_tokens_moved"),
    *("meltdown_stack", "city_bonus", "base_bonus"),
)


def turn_in(state: State) -> dict[str, Any]:
    moved = [REGIONS[number] for number in np.repeat(np.arange(SLOTS), state.moved)]
    turn: dict[str, Any] = {
        "returned": list(map(coordinates, regions_in(load(state.returned_to, 0)))),
        "moves": int(state.moves),
        "tokens_moved": int(state.tokens_moved),
        "moved": list(map(coordinates, moved)),
    }
    at = coordinates(REGIONS[state.offer_at])
    if state.captures_left:
        turn["capture"] = {"at": at, "of": int(state.captives_of), "left": int(state.captures_left)}
    if state.may_convert:
        turn["convert"] = at
    if state.swapped:
        turn["swapped"] = True
    return turn


def _entries_of(state: State) -> list[str]:
    names = ["reserve"] if state.siege else []
    names += ["turns"] if state.siege or state.pie else []
    names += ["taken"] if state.pie else []
    return names + (["first", "spreading"] if state.fallout else [])


def variant_entries(state: State) -> dict[str, Any]:
    """Return the entries that the position's variant and house rules add."""
    sources = sorted(regions_in(load(state.sources, 0))) if state.ending == PLAYING else []
    values = {
        "reserve": state.reserve[: state.seats].tolist(),
        "turns": int(state.turns),
        "taken": bool(state.taken),
        "first": int(state.first),
        "spreading": list(map(coordinates, sources)),
    }
    return {name: values[name] for name in _entries_of(state) if name != "spreading" or sources}


def pack_variant_entries(
    state: State, position: Mapping[str, Any], tiles: Mapping[Region, str]
) -> None:
    seats = int(state.seats)
    for name, needed in ENTRIES.items():
        if name in position and name not in _entries_of(state):
            raise InputError(f"A position has {name!r} only under the rule {needed}.")
    if state.siege:
        if "reserve" not in position:
            raise InputError("A position of Siege needs 'reserve'.")
        for seat, number in enumerate(checked_list("reserve", position["reserve"], seats, seats)):
            state.reserve[seat] = whole_number("A reserve", number, 0, 10 * MOST_HELD)
    most = int(state.max_turns) if state.siege else _MOST_TURNS
    state.turns = whole_number("turns", position.get("turns", 0), 0, most)
    state.taken = _checked_truth("taken", position.get("taken", False))
    if state.taken and not state.turns:
        raise InputError("The seats cannot have been taken before the first turn has ended.")
    state.first = checked_seat("first", position.get("first", 0), seats)
    for place in checked_list("spreading", position.get("spreading", []), 0, len(tiles)):
        source = on_board("The source", place, tiles)
        if tiles[REGIONS[source]] != BIOHAZARD:
            raise InputError(f"The source {label(REGIONS[source])} is not biohazard.")
        if position.get("turn") is not None:
            raise InputError("A spread comes between turns, so it never goes with a 'turn'.")
        store(state.sources, 0, load(state.sources, 0) | only(source))


def _checked_truth(what: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise InputError(f"{what} must be true or false, not {quoted(value)}.")
    return bool(value)


def pack_rules(state: State, rules: Any) -> None:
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

    state.siege, state.fallout = rules.variant == "siege", rules.variant == "fallout"
    state.free_captures = state.siege and rules.siege_capture == "free"
    state.deploy_converts = rules.deploy_converts
    state.max_turns = rules.max_turns
    state.fallout_on_own_turn = rules.fallout_destroys == "own-turn"
    state.arms_spends_unit = rules.arms_spends_unit
    usual = 1 << rules.flight_length
    corps = usual << 1 | usual * (rules.corps_range == "two-or-three")
    for seat, power in enumerate(by_seat(rules, "powers", state.seats)):
        state.covert_network[seat] = power == "covert-network"
        state.arms_industry[seat] = power == "arms-industry"
        state.leg_lengths[seat] = corps if power == "airborne-corps" else usual

    state.move_locks_region = rules.move_locks == "region"
    state.mountain_joining = rules.mountain_landing == "joining"
    state.winning_margin = rules.ties_won_by == "defender"
    for name in _AS_THEY_ARE:
        state[name] = getattr(rules, name)


def pack_turn(state: State, given: object, tiles: Mapping[Region, str], own: Any) -> None:
    turn = checked_entries("A turn", given, _TURN[:4], _TURN[4:])
    returned = checked_list("returned", turn["returned"], 1, int(state.max_returns))
    state.returns = len(returned)
    for place in returned:
        number = on_board("The return to", place, tiles)
        store(state.returned_to, 0, load(state.returned_to, 0) | only(number))
    if size(load(state.returned_to, 0)) < len(returned):
        raise InputError("No region takes more than one return in a turn.")
    state.moves = moves = whole_number("moves", turn["moves"], 0, len(returned))
    most = int(state.max_tokens_moved) if moves else 0
    state.tokens_moved = whole_number("tokens_moved", turn["tokens_moved"], moves, most)
    most = moves * FULL if state.move_locks_region else int(state.tokens_moved)
    for region in checked_list("moved", turn["moved"], 0, most):
        number = on_board("The token moved to", region, tiles)
        state.moved[number] += 1
        if state.moved[number] > own[number]:
            raise InputError(f"More tokens moved to {label(REGIONS[number])} than stand there.")
    if state.move_locks_region:
        state.moved = own * (state.moved > 0)
    state.swapped = _checked_truth("swapped", turn.get("swapped", False))
    if state.swapped and not state.covert_network[state.to_move]:
        raise InputError("Only a seat with the power covert-network can have swapped.")
    if "capture" in turn and state.free_captures:
        raise InputError("No capture is ever on offer in Siege, unless siege_capture=paid.")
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
