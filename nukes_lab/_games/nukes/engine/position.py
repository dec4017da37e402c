"""Between a position as plain data and the kernel's record of it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.wording import listed
from nukes_lab._games.nukes.board.board_rules import board_rules_of
from nukes_lab._games.nukes.board.hexes import NUMBER, REGIONS, Region, coordinates, label
from nukes_lab._games.nukes.board.layout import read_tiles
from nukes_lab._games.nukes.board.rivers import sides_of
from nukes_lab._games.nukes.editions import DEFAULT_EDITION, edition_name
from nukes_lab._games.nukes.engine.edition import edition_named
from nukes_lab._games.nukes.engine.entries import (
    checked_entries,
    checked_list,
    checked_mapping,
    checked_seat,
    on_board,
)
from nukes_lab._games.nukes.engine.misfits import refuse_misfits
from nukes_lab._games.nukes.engine.rules import Rules, as_rules, changed, edition_in
from nukes_lab._games.nukes.engine.state import TERRAINS, homes_in, units_in
from nukes_lab._games.nukes.engine.stocks import by_seat, weapon_of
from nukes_lab._games.nukes.engine.values import MOST_HELD, TOOLS, tools_in
from nukes_lab._games.nukes.kernel.geometry import OFF
from nukes_lab._games.nukes.kernel.regions import table
from nukes_lab._games.nukes.kernel.tokens import (
    BOARD,
    NOBODY,
    PLAYING,
    TOOL_KINDS,
    State,
    States,
)

_FORBIDDEN = {tool: 1 << kind for tool, kind in zip(TOOLS[1:], TOOL_KINDS, strict=True)}
_REQUIRED = ("tiles", "homes", "units", "isotopes", "hostages", "to_move")
_OPTIONAL = ("edition", "rules", "result")


def pack(given: Mapping[str, Any], name: str | None) -> tuple[States, Rules]:
    """Check a position, and return it as an array of one record, with its rules."""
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
    if "isotopes" not in position and f"{weapon_of(rules)}s" in position:
        position["isotopes"] = position.pop(f"{weapon_of(rules)}s")
    checked_entries("A position", position, _REQUIRED, (*_OPTIONAL, *edition.entries))
    states = np.zeros(1, edition.state).view(np.recarray)
    state, tiles = states[0], read_tiles(checked_mapping("tiles", position["tiles"]).items())
    if any(map(sides_of, tiles.values())) and not board_rules_of(edition.name).has_rivers:
        raise InputError(f"The {edition.name} edition has no rivers.")
    rows = [[NUMBER[r] for r in tiles if tiles[r] == biome] for biome in TERRAINS]
    state.terrain[: BOARD + 1] = table([*rows, [NUMBER[region] for region in tiles]])
    _pack_seats(state, position, tiles)
    refuse_misfits(rules, int(state.seats))
    for seat, tools in enumerate(by_seat(rules, "forbid", state.seats)):
        state.forbidden[seat] = sum(_FORBIDDEN[tool] for tool in tools_in(tools))
    state.winner, state.ending = NOBODY, PLAYING
    if position.get("result") is not None:
        result = checked_entries("A result", position["result"], ("winner", "by"), ())
        endings = edition.endings_under(rules)
        state.ending = endings.index(one_of("ending", result["by"], endings))
        if result["winner"] is not None:
            state.winner = checked_seat("The winner", result["winner"], state.seats)
    edition.pack(states, position, tiles, rules)
    return states, rules


def unpack(state: State, rules: Rules) -> dict[str, Any]:
    """Return the position as JSON data, which `pack` reads back."""
    seats, edition = state.seats, edition_named(rules.edition)
    position: dict[str, Any] = {} if edition.name == DEFAULT_EDITION else {"edition": edition.name}
    position |= {
        "tiles": {coordinates(region): biome for region, biome in edition.tiles(state).items()},
        "homes": [home and coordinates(home) for home in homes_in(state)],
        "units": {coordinates(region): list(unit) for region, unit in units_in(state).items()},
        "isotopes": state.isotopes[:seats].tolist(),
        "hostages": state.hostages[:seats, :seats].tolist(),
        "to_move": int(state.to_move),
        "rules": changed(rules),
        **edition.unpack(state),
    }
    if state.ending != PLAYING:
        winner = None if state.winner == NOBODY else int(state.winner)
        position["result"] = {"winner": winner, "by": edition.endings[state.ending]}
    return position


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
