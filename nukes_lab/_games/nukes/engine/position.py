"""Between the notation for a position and the kernel's record."""

import threading
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nukes_lab._core.errors import InputError, one_of, unknown, whole_number
from nukes_lab._core.wording import listed, quoted
from nukes_lab._games.nukes.board.biomes import BIOHAZARD, BIOMES
from nukes_lab._games.nukes.board.board_rules import board_rules_of, playable
from nukes_lab._games.nukes.board.hexes import (
    NUMBER,
    REGIONS,
    Region,
    as_region,
    coordinates,
    label,
)
from nukes_lab._games.nukes.board.layout import Layout, for_edition, read_tiles
from nukes_lab._games.nukes.board.rivers import biome_of, sides_of
from nukes_lab._games.nukes.editions import DEFAULT_EDITION, edition_name
from nukes_lab._games.nukes.engine.edition import Notation, edition_named
from nukes_lab._games.nukes.engine.rules import (
    MOST_HELD,
    TOOLS,
    Rules,
    as_rules,
    by_seat,
    changed,
    edition_in,
)
from nukes_lab._games.nukes.kernel.actions import CAPTURE, END, NUKE
from nukes_lab._games.nukes.kernel.entry import list_actions
from nukes_lab._games.nukes.kernel.geometry import OFF, SLOTS
from nukes_lab._games.nukes.kernel.options import MOST_ACTIONS
from nukes_lab._games.nukes.kernel.regions import each, load, table
from nukes_lab._games.nukes.kernel.tokens import (
    AIRBORNE,
    BOARD,
    FULL,
    NOBODY,
    PLAYING,
    State,
    States,
)

FORBIDDEN = dict(zip(TOOLS, (END, NUKE, CAPTURE, AIRBORNE), strict=True))
_TERRAINS = (*BIOMES, BIOHAZARD)
_REQUIRED = ("tiles", "homes", "units", "isotopes", "hostages", "to_move")
_OPTIONAL = ("edition", "rules", "result")


class _Room(threading.local):
    def __init__(self) -> None:
        self.actions = np.empty(MOST_ACTIONS, dtype=np.int32)


_room = _Room()


def legal_codes(states: States) -> list[int]:
    return _room.actions[: list_actions(states, _room.actions)].tolist()


def opening(layout: Layout, rules: Rules, first: int) -> dict[str, Any]:
    """The position in which a game on this layout starts."""
    seats = playable(for_edition(layout, rules.edition)).seats
    numbers = rules._set_up(layout)
    return {
        "tiles": layout.tiles,
        "homes": layout.homes,
        "units": {home: (s, numbers["home_tokens"][s]) for s, home in enumerate(layout.homes)},
        "isotopes": numbers[f"{rules._weapon}s"],
        "hostages": rules._hostages(layout),
        "to_move": whole_number("The seat that moves first", first, 0, seats - 1),
        "rules": rules,
    }


def pack(given: Mapping[str, Any], name: str | None) -> tuple[States, Rules]:
    position = dict(checked_mapping("A position", given))
    named = {
        edition_name(e)
        for e in (name, position.get("edition"), edition_in(position.get("rules")))
        if e is not None
    }
    if len(named) > 1:
        raise InputError(f"A position is of one edition, not of the {listed(sorted(named))}.")
    edition = edition_named(next(iter(named), DEFAULT_EDITION))
    rules = as_rules(position.get("rules"), edition.name)
    if "isotopes" not in position and f"{rules._weapon}s" in position:
        position["isotopes"] = position.pop(f"{rules._weapon}s")
    checked_entries("A position", position, _REQUIRED, (*_OPTIONAL, *edition.notation.entries))
    states = np.zeros(1, edition.state).view(np.recarray)
    state, tiles = states[0], read_tiles(checked_mapping("tiles", position["tiles"]).items())
    if any(map(sides_of, tiles.values())) and not board_rules_of(edition.name).has_rivers:
        raise InputError(f"The {edition.name} edition has no rivers.")
    rows = [[NUMBER[r] for r in tiles if tiles[r] == biome] for biome in _TERRAINS]
    state.terrain[: BOARD + 1] = table([*rows, [NUMBER[region] for region in tiles]])
    _pack_seats(state, position, tiles)
    state.forbidden[: state.seats] = [FORBIDDEN[t] for t in by_seat(rules, "forbid", state.seats)]
    state.winner, state.ending = NOBODY, PLAYING
    if position.get("result") is not None:
        result = checked_entries("A result", position["result"], ("winner", "by"), ())
        state.ending = edition.endings.index(one_of("ending", result["by"], edition.endings))
        if result["winner"] is not None:
            state.winner = checked_seat("The winner", result["winner"], state.seats)
    edition.notation.pack(states, position, tiles, rules)
    return states, rules


def unpack(state: State, rules: Rules) -> dict[str, Any]:
    seats, edition = state.seats, edition_named(rules.edition)
    position: dict[str, Any] = {} if edition.name == DEFAULT_EDITION else {"edition": edition.name}
    position |= {
        "tiles": {
            coordinates(region): biome
            for region, biome in tiles_in(state, edition.notation).items()
        },
        "homes": [home and coordinates(home) for home in homes_in(state)],
        "units": {coordinates(region): list(unit) for region, unit in units_in(state).items()},
        "isotopes": state.isotopes[:seats].tolist(),
        "hostages": state.hostages[:seats, :seats].tolist(),
        "to_move": int(state.to_move),
        "rules": changed(rules),
        **edition.notation.unpack(state),
    }
    if state.ending != PLAYING:
        winner = None if state.winner == NOBODY else int(state.winner)
        position["result"] = {"winner": winner, "by": edition.endings[state.ending]}
    return position


def tiles_in(state: State, notation: Notation) -> dict[Region, str]:
    biomes = {n: name for row, name in enumerate(_TERRAINS) for n in each(load(state.terrain, row))}
    biomes |= notation.sides(state)
    return {REGIONS[number]: biomes[number] for number in sorted(biomes)}


def homes_in(state: State) -> tuple[Region | None, ...]:
    return tuple(None if home == OFF else REGIONS[home] for home in state.home[: state.seats])


def units_in(state: State) -> dict[Region, tuple[int, int]]:
    owners, counts = state.owner.tolist(), state.count.tolist()
    return {REGIONS[n]: (owners[n], count) for n, count in enumerate(counts) if count}


def _pack_seats(state: State, position: Mapping[str, Any], tiles: Mapping[Region, str]) -> None:
    homes = checked_list("homes", position["homes"], 2, len(state.home))
    state.seats = seats = len(homes)
    state.home = OFF
    state.to_move = checked_seat("to_move", position["to_move"], seats)
    isotopes = checked_list("isotopes", position["isotopes"], seats, seats)
    for seat, row in enumerate(checked_list("hostages", position["hostages"], seats, seats)):
        if homes[seat] is not None:
            home = on_board("The home", homes[seat], tiles)
            if home in state.home:
                raise InputError(f"Two seats cannot share the home {label(REGIONS[home])}.")
            state.home[seat] = home
        state.isotopes[seat] = whole_number("Isotopes", isotopes[seat], 0, 10 * MOST_HELD)
        for other, number in enumerate(checked_list(f"hostages[{seat}]", row, seats, seats)):
            state.hostages[seat, other] = whole_number("Hostages", number, 0, 10 * MOST_HELD)
        if state.hostages[seat, seat]:
            raise InputError(f"Seat {seat} cannot hold its own tokens as hostages.")


def packed_units(units: object, tiles: Mapping[Region, str], seats: int) -> tuple[Any, Any]:
    owners, counts = np.zeros((2, SLOTS), dtype=np.int64)
    for place, unit in checked_mapping("units", units).items():
        number = on_board("The unit at", place, tiles)
        where = label(REGIONS[number])
        if counts[number]:
            raise InputError(f"The units at {where} are given twice.")
        if (tile := tiles[REGIONS[number]]) not in BIOMES:
            raise InputError(f"No token can stand at {where}, which is {biome_of(tile)}.")
        seat, tokens = checked_list(f"The seat and count at {where}", unit, 2, 2)
        owners[number] = checked_seat(f"The seat at {where}", seat, seats)
        counts[number] = whole_number(f"The tokens at {where}", tokens, 1, FULL)
    return owners, counts


def checked_entries(
    what: str, value: object, required: Sequence[str], optional: Sequence[str]
) -> Mapping[str, Any]:
    entries = checked_mapping(what, value)
    for key in entries:
        if key not in required and key not in optional:
            raise unknown("entry", key, [*required, *optional])
    for key in required:
        if key not in entries:
            raise InputError(f"{what} needs {key!r}.")
    return entries


def checked_mapping(what: str, value: object) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be a dictionary, not {quoted(value)}.")
    return value


def checked_list(what: str, value: object, least: int, most: int) -> Sequence[Any]:
    if not isinstance(value, list | tuple) or not least <= len(value) <= most:
        length = least if least == most else f"{least} to {most}"
        raise InputError(f"{what} must be a list of {length} entries, not {quoted(value)}.")
    return value


def checked_seat(what: str, value: object, seats: int) -> int:
    return whole_number(what, value, 0, seats - 1)


def on_board(what: str, place: object, tiles: Mapping[Region, str]) -> int:
    region = as_region(place)
    if region not in tiles:
        raise InputError(f"{what} {label(region)} is not on the board.")
    return NUMBER[region]
