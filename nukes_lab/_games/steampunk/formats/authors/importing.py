"""Two of the authors' armies as a scenario, on a board that holds them."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import listed
from nukes_lab._games.steampunk.formats.authors.files import ArmyList, race_key
from nukes_lab._games.steampunk.formats.authors.units import Gun, Resolved, resolved
from nukes_lab._games.steampunk.scenario.armies import NATIONS, Army
from nukes_lab._games.steampunk.scenario.board import rectangle
from nukes_lab._games.steampunk.scenario.catalogue import (
    CURRENCIES,
    FREE,
    Cost,
    Equipment,
    Model,
    Note,
    UnitType,
)
from nukes_lab._games.steampunk.scenario.fields import Piece, as_name
from nukes_lab._games.steampunk.scenario.generation import with_new_terrain
from nukes_lab._games.steampunk.scenario.scenario import PARTS, Scenario

# Their costs are on four times the rules' scale.
STANDARD_BUDGET = Cost(ip=96, mp=96, cp=96, xp=96)
OTHER_RULES = (
    "These armies were written for the authors' rules of 2026, which differ throughout: in long "
    "range, acid, healing, fog and more. They are played by the rulebook of December 2019."
)
_ROWS, _HOME_ROWS, _COLUMNS = 9, 3, 7
_LONGEST_KEY = 90


class Line(NamedTuple):
    """A row of the notes. One that is about a whole army has no unit."""

    seat: int
    unit: str
    name: str
    key: str
    text: str
    instead: str


class _Stock:
    """The scenario's catalogue. What is alike shares an entry, and what differs gets a number."""

    def __init__(self) -> None:
        self.parts: dict[str, dict[str, Piece]] = {part: {} for part in PARTS}

    def _add(self, part: str, key: str, piece: Piece) -> str:
        key = as_name(key[:_LONGEST_KEY])
        names = itertools.chain([key], (f"{key}_{number}" for number in itertools.count(2)))
        return next(name for name in names if self.parts[part].setdefault(name, piece) == piece)

    def _gun(self, gun: Gun, scope: str = "model") -> str:
        return self._add("equipment", gun[0], Equipment.of({"scope": scope, "weapon": gun[1]}))

    def unit(self, unit: Resolved) -> dict[str, Any]:
        models = []
        for key, guns, assault, traits in unit.figures:
            model = {"equipment": list(map(self._gun, guns)), "assault": assault, "traits": traits}
            models.append(self._add("models", key, Model.of(model)))
        kind = self._add("types", unit.key, UnitType.of(unit.type | {"models": models}))
        upgrades = [self._gun(unit.unit_weapon, "unit")] if unit.unit_weapon else []
        return {"type": kind, "upgrades": upgrades}


def _nation(race: str) -> str:
    return next((name for name in NATIONS if race_key(name) == race_key(race)), race[:_LONGEST_KEY])


def _army(given: ArmyList, seat: int, stock: _Stock, lines: list[Line]) -> Army:
    units, cost = {}, FREE
    for number, entry in enumerate(given.units, start=1):
        name = f"{'ab'[seat]}{number}"
        try:
            unit = resolved(given.catalogue, entry)
            units[name] = stock.unit(unit)
        except InputError as error:
            source = f", from {given.catalogue.file}" * (given.catalogue.file != given.file)
            raise InputError(f"{given.file}, unit {number}{source}: {error}") from None
        cost += Cost.model_construct(**unit.type["cost"])
        notes: list[Note] = unit.type["notes"]
        lines += (Line(seat, name, unit.title, n.key, n.text, n.instead) for n in notes)
    if over := cost.over(STANDARD_BUDGET):
        excess = listed(f"{n} {key} ({CURRENCIES[key]})" for key, n in over.items())
        instead = f"It exceeds the standard budget of 96 by {excess}, so it is given no budget."
        lines.append(Line(seat, "", _title(given), "budget", str(cost), instead))
    budget = None if over else STANDARD_BUDGET
    return Army.of({"nation": _nation(given.race), "budget": budget, "units": units})


def _title(army: ArmyList) -> str:
    return (army.nick or Path(army.file).stem)[:_LONGEST_KEY]


def imported(
    lists: Sequence[ArmyList], onto: Scenario | None, seed: int
) -> tuple[Scenario, list[Line]]:
    """`onto` lends its board and options. Without it the terrain is mirrored, from `seed`."""
    stock, lines = _Stock(), list[Line]()
    armies = [_army(given, seat, stock, lines) for seat, given in enumerate(lists)]
    about_armies = (f"{line.name}: {line.instead}" for line in lines if not line.unit)
    # A third of a home is left to spare, for buildings and for a choice of places.
    largest = max(len(army.units) for army in armies)
    columns = max(_COLUMNS, -(-3 * largest // (2 * _HOME_ROWS)))
    scenario = Scenario.of(
        {
            "name": " against ".join(map(_title, lists)),
            "notes": " ".join([OTHER_RULES, *about_armies]),
            **(onto.options if onto else {}),
            "board": onto.board if onto else rectangle(_ROWS, columns, _HOME_ROWS),
            **stock.parts,
            "armies": armies,
        }
    )
    return scenario if onto else with_new_terrain(scenario, "mirror", seed), lines
