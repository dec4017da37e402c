"""The changes that the editor makes to a board and its armies."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import quoted
from nukes_lab._games.steampunk.scenario.armies import Unit
from nukes_lab._games.steampunk.scenario.army_checks import unit_faults
from nukes_lab._games.steampunk.scenario.board import Board
from nukes_lab._games.steampunk.scenario.building import members
from nukes_lab._games.steampunk.scenario.catalogue import FREE
from nukes_lab._games.steampunk.scenario.fields import as_name
from nukes_lab._games.steampunk.scenario.hexes import Hex, neighbours
from nukes_lab._games.steampunk.scenario.limits import MOST_ITEMS
from nukes_lab._games.steampunk.scenario.scenario import Scenario


def with_terrain(board: Board, hexes: Iterable[Hex], kind: str) -> Board:
    """Paint hexes, and add any that the board lacks."""
    return board.replace(terrain={**board.terrain, **dict.fromkeys(hexes, kind)})


def with_homes(board: Board, seats: Mapping[Hex, int | None]) -> Board:
    """Put each hex in that seat's home, or in neither."""
    homes = [
        [*(at for at in home if at not in seats), *(at for at in seats if seats[at] == seat)]
        for seat, home in enumerate(board.homes)
    ]
    return board.replace(homes=[[at for at in home if at in board.terrain] for home in homes])


def without_hexes(board: Board, hexes: Iterable[Hex]) -> Board:
    gone = dict.fromkeys(hexes)
    terrain = {at: kind for at, kind in board.terrain.items() if at not in gone}
    return with_homes(board, gone).replace(terrain=terrain)


def rim(board: Board) -> set[Hex]:
    """Give the hexes that touch the board from outside."""
    return {near for at in board.terrain for near in neighbours(at)} - board.terrain.keys()


def unused_id(scenario: Scenario, seat: int) -> str:
    names = (f"{'ab'[seat]}{number}" for number in itertools.count(1))
    return next(name for name in names if name not in scenario.units)


def with_unit(scenario: Scenario, seat: int, name: str, unit: Unit | None) -> Scenario:
    """Add a unit, change one, or with None remove it."""
    army = scenario.armies[seat]
    units = {key: one for key, one in {**army.units, name: unit}.items() if one is not None}
    return scenario.with_army(seat, army.replace(units=units))


def with_armies_swapped(scenario: Scenario) -> Scenario:
    return scenario.replace(armies=scenario.armies[::-1])


def _with_member(scenario: Scenario, unit: Unit, place: int, **changes: Any) -> Unit:
    listed = list(members(scenario, unit))
    listed[place] = listed[place].replace(**changes)
    is_bare = tuple(listed) == members(scenario, Unit(type=unit.type))
    return unit.replace(models=() if is_bare else listed)


def with_model(scenario: Scenario, unit: Unit, place: int, model: str) -> Unit:
    return _with_member(scenario, unit, place, model=model)


def upgrades_of(scenario: Scenario, unit: Unit, place: int | None) -> tuple[str, ...]:
    """Give those of the model at that place, or with None those of the whole unit."""
    return unit.upgrades if place is None else members(scenario, unit)[place].upgrades


def with_upgrades(scenario: Scenario, unit: Unit, place: int | None, names: Iterable[str]) -> Unit:
    if place is None:
        return unit.replace(upgrades=list(names))
    return _with_member(scenario, unit, place, upgrades=list(names))


def _codes(scenario: Scenario, unit: Unit) -> list[str]:
    return [fault.code for fault in unit_faults(scenario, "", unit)]


def allowed_upgrades(scenario: Scenario, unit: Unit, place: int | None) -> Iterator[str]:
    """Give those that break no further building rule. What costs nothing is standard kit."""
    held, faults = upgrades_of(scenario, unit, place), len(_codes(scenario, unit))
    standard = {name for model in scenario.models.values() for name in model.equipment}
    for name, item in scenario.equipment.items() if len(held) < MOST_ITEMS else ():
        is_for_sale = item.cost != FREE or name not in standard
        if is_for_sale and (item.scope == "model") == (place is not None):
            more = with_upgrades(scenario, unit, place, [*held, name])
            if len(_codes(scenario, more)) <= faults:
                yield name


def allowed_models(scenario: Scenario, unit: Unit, place: int) -> Iterator[str]:
    """Give the model at that place, and those for which it could be swapped."""
    own = members(scenario, unit)[place]
    usual, faults = scenario.types[unit.type].models, _codes(scenario, unit).count("elite")
    for name, model in scenario.models.items():
        if name == own.model or (
            (name in usual or model.replaces in usual)
            and _codes(scenario, with_model(scenario, unit, place, name)).count("elite") <= faults
        ):
            yield name


def new_unit(scenario: Scenario, kind: str) -> Unit:
    """Give a unit of a type, with any upgrade that is free and that all others of it have."""
    alike = [unit.listed for unit in scenario.units.values() if unit.listed.type == kind]
    free = (n for n in (alike[0].upgrades if alike else ()) if scenario.equipment[n].cost == FREE)
    return Unit.of(
        {"type": kind, "upgrades": [n for n in free if all(n in u.upgrades for u in alike)]}
    )


def with_copy(scenario: Scenario, part: str, name: str, called: str) -> Scenario:
    """Copy an entry of the catalogue, to make a new one from."""
    entries, called = getattr(scenario, part), as_name(called)
    if called in entries:
        raise InputError(f"There is already one called {quoted(called)}: choose another name.")
    return scenario.replace(**{part: {**entries, called: entries[name]}})
