"""Between the notation for a position and the kernel's record."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nukes_lab._board.biomes import BIOHAZARD, BIOMES
from nukes_lab._board.hexes import NUMBER, REGIONS, Region, as_region, coordinates, label
from nukes_lab._board.layout import Layout, read_tiles
from nukes_lab._compiled.geometry import OFF, SLOTS
from nukes_lab._compiled.regions import each, load, table
from nukes_lab._errors import InputError, one_of, unknown, whole_number
from nukes_lab._games.standard.kernel.actions import CAPTURE, END, NUKE
from nukes_lab._games.standard.kernel.entry import States, set_out
from nukes_lab._games.standard.kernel.state import (
    AIRBORNE,
    ENDINGS,
    FULL,
    MAX_SEATS,
    NOBODY,
    PLAYING,
    STATE,
    TURN_LIMIT,
    State,
)
from nukes_lab._games.standard.rules import MOST_HELD, TOOLS, Rules, as_rules, by_seat
from nukes_lab._wording import counted, quoted

FORBIDDEN = dict(zip(TOOLS, (END, NUKE, CAPTURE, AIRBORNE), strict=True))
_TERRAINS = (*BIOMES, BIOHAZARD)
_REQUIRED = ("tiles", "homes", "units", "isotopes", "hostages", "to_move")
_OPTIONAL = ("rules", "turn", "result")
_TURN = ("returned", "moves", "tokens_moved", "moved", "capture", "convert")


def opening(layout: Layout, rules: Rules, first: int) -> dict[str, Any]:
    """The position in which a game on this layout starts."""
    seats = layout.seats
    if not 2 <= seats <= MAX_SEATS:
        raise InputError(
            f"This board has {counted(seats, 'home')} and the game needs two or three: "
            "put that many cities on the outer ring, or name the homes."
        )
    hostages = [[0] * seats for _ in range(seats)]
    for seat, number in enumerate(by_seat(rules, "hostages", seats)):
        # Dealt clockwise, so an odd one is the next seat's.
        for dealt in range(number):
            hostages[seat][(seat + 1 + dealt % (seats - 1)) % seats] += 1
    tokens = by_seat(rules, "home_tokens", seats)
    return {
        "tiles": layout.tiles,
        "homes": layout.homes,
        "units": {home: (seat, tokens[seat]) for seat, home in enumerate(layout.homes)},
        "isotopes": by_seat(rules, "isotopes", seats),
        "hostages": hostages,
        "to_move": whole_number("The seat that moves first", first, 0, seats - 1),
        "rules": rules,
    }


def pack(position: Mapping[str, Any]) -> tuple[States, Rules]:
    position = _entries("A position", position, _REQUIRED, _OPTIONAL)
    rules = as_rules(position.get("rules"))
    states = np.zeros(1, STATE).view(np.recarray)
    state = states[0]
    tiles = read_tiles(_mapping("tiles", position["tiles"]).items())
    rows = [[NUMBER[r] for r in tiles if tiles[r] == biome] for biome in _TERRAINS]
    state.terrain = table([*rows, [NUMBER[region] for region in tiles]])
    _pack_seats(state, position, tiles)
    _pack_rulings(state, rules)
    owners, counts = _packed_units(position["units"], tiles, state.seats)
    state.returned_to = state.moved_to = OFF
    if position.get("turn") is not None:
        _pack_turn(state, position["turn"], tiles, counts * (owners == state.to_move))
    state.winner, state.ending = NOBODY, PLAYING
    if position.get("result") is not None:
        result = _entries("A result", position["result"], ("winner", "by"), ())
        state.ending = ENDINGS.index(one_of("ending", result["by"], ENDINGS))
        if result["winner"] is not None:
            state.winner = _seat("The winner", result["winner"], state.seats)
    set_out(states, owners, counts)
    return states, rules


def unpack(state: State, rules: Rules) -> dict[str, Any]:
    seats = state.seats
    position = {
        "tiles": {coordinates(region): biome for region, biome in tiles_in(state).items()},
        "homes": [home and coordinates(home) for home in homes_in(state)],
        "units": {coordinates(region): list(unit) for region, unit in units_in(state).items()},
        "isotopes": state.isotopes[:seats].tolist(),
        "hostages": state.hostages[:seats, :seats].tolist(),
        "to_move": int(state.to_move),
        "rules": rules.to_dict(),
    }
    if state.ending != PLAYING:
        winner = None if state.winner == NOBODY else int(state.winner)
        position["result"] = {"winner": winner, "by": ENDINGS[state.ending]}
    elif state.returns:
        position["turn"] = turn_in(state)
    return position


def tiles_in(state: State) -> dict[Region, str]:
    biomes = {n: name for row, name in enumerate(_TERRAINS) for n in each(load(state.terrain, row))}
    return {REGIONS[number]: biomes[number] for number in sorted(biomes)}


def homes_in(state: State) -> tuple[Region | None, ...]:
    return tuple(None if home == OFF else REGIONS[home] for home in state.home[: state.seats])


def units_in(state: State) -> dict[Region, tuple[int, int]]:
    owners, counts = state.owner.tolist(), state.count.tolist()
    return {REGIONS[n]: (owners[n], count) for n, count in enumerate(counts) if count}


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


def _pack_seats(state: State, position: Mapping[str, Any], tiles: Mapping[Region, str]) -> None:
    homes = _list("homes", position["homes"], 2, MAX_SEATS)
    state.seats = seats = len(homes)
    state.home = OFF
    state.to_move = _seat("to_move", position["to_move"], seats)
    isotopes = _list("isotopes", position["isotopes"], seats, seats)
    for seat, row in enumerate(_list("hostages", position["hostages"], seats, seats)):
        if homes[seat] is not None:
            home = _on_board("The home", homes[seat], tiles)
            if home in state.home:
                raise InputError(f"Two seats cannot share the home {label(REGIONS[home])}.")
            state.home[seat] = home
        state.isotopes[seat] = whole_number("Isotopes", isotopes[seat], 0, 10 * MOST_HELD)
        for other, number in enumerate(_list(f"hostages[{seat}]", row, seats, seats)):
            state.hostages[seat, other] = whole_number("Hostages", number, 0, 10 * MOST_HELD)
        if state.hostages[seat, seat]:
            raise InputError(f"Seat {seat} cannot hold its own tokens as hostages.")


def _pack_rulings(state: State, rules: Rules) -> None:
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
    state.forbidden[: state.seats] = [FORBIDDEN[t] for t in by_seat(rules, "forbid", state.seats)]


def _packed_units(units: object, tiles: Mapping[Region, str], seats: int) -> tuple[Any, Any]:
    owners, counts = np.zeros((2, SLOTS), dtype=np.int64)
    for place, unit in _mapping("units", units).items():
        number = _on_board("The unit at", place, tiles)
        where = label(REGIONS[number])
        if counts[number]:
            raise InputError(f"The units at {where} are given twice.")
        if tiles[REGIONS[number]] == BIOHAZARD:
            raise InputError(f"No token can stand at {where}, which is biohazard.")
        seat, tokens = _list(f"The seat and count at {where}", unit, 2, 2)
        owners[number] = _seat(f"The seat at {where}", seat, seats)
        counts[number] = whole_number(f"The tokens at {where}", tokens, 1, FULL)
    return owners, counts


def _pack_turn(state: State, given: object, tiles: Mapping[Region, str], own: Any) -> None:
    turn = _entries("A turn", given, _TURN[:4], _TURN[4:])
    returned = _list("returned", turn["returned"], 1, TURN_LIMIT)
    state.returns = len(returned)
    state.returned_to[: len(returned)] = [_on_board("The return to", r, tiles) for r in returned]
    state.moves = moves = whole_number("moves", turn["moves"], 0, len(returned))
    most = TURN_LIMIT if moves else 0
    state.tokens_moved = whole_number("tokens_moved", turn["tokens_moved"], moves, most)
    for place, region in enumerate(_list("moved", turn["moved"], 0, state.tokens_moved)):
        state.moved_to[place] = number = _on_board("The token moved to", region, tiles)
        if (state.moved_to == number).sum() > own[number]:
            raise InputError(f"More tokens moved to {label(REGIONS[number])} than stand there.")
    if "capture" in turn:
        offer = _entries("An offer to capture", turn["capture"], ("at", "of", "left"), ())
        state.offer_at = _on_board("The capture at", offer["at"], tiles)
        state.captives_of = _seat("The seat captured from", offer["of"], state.seats)
        state.captures_left = whole_number("The captures left", offer["left"], 1, FULL)
        if state.captives_of == state.to_move or "convert" in turn:
            raise InputError("A capture is from another seat, and never goes with a conversion.")
    if "convert" in turn:
        state.offer_at, state.may_convert = _on_board("The base at", turn["convert"], tiles), True
        if not own[state.offer_at]:
            raise InputError(f"The mover has nothing to convert at {quoted(turn['convert'])}.")


def _entries(
    what: str, value: object, required: Sequence[str], optional: Sequence[str]
) -> Mapping[str, Any]:
    entries = _mapping(what, value)
    for key in entries:
        if key not in required and key not in optional:
            raise unknown("entry", key, [*required, *optional])
    for key in required:
        if key not in entries:
            raise InputError(f"{what} needs {key!r}.")
    return entries


def _mapping(what: str, value: object) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be a dictionary, not {quoted(value)}.")
    return value


def _list(what: str, value: object, least: int, most: int) -> Sequence[Any]:
    if not isinstance(value, list | tuple) or not least <= len(value) <= most:
        length = least if least == most else f"{least} to {most}"
        raise InputError(f"{what} must be a list of {length} entries, not {quoted(value)}.")
    return value


def _seat(what: str, value: object, seats: int) -> int:
    return whole_number(what, value, 0, seats - 1)


def _on_board(what: str, place: object, tiles: Mapping[Region, str]) -> int:
    region = as_region(place)
    if region not in tiles:
        raise InputError(f"{what} {label(region)} is not on the board.")
    return NUMBER[region]
