"""Two units of a scenario, set out on a strip of open ground for their odds."""

from typing import Any

from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._games.steampunk.analyses.odds import SECTORS
from nukes_lab._games.steampunk.engine import survey
from nukes_lab._games.steampunk.engine.game import Game
from nukes_lab._games.steampunk.scenario import editing
from nukes_lab._games.steampunk.scenario.armies import Army
from nukes_lab._games.steampunk.scenario.board import Board
from nukes_lab._games.steampunk.scenario.building import BuiltUnit
from nukes_lab._games.steampunk.scenario.hexes import DIRECTIONS
from nukes_lab._games.steampunk.scenario.limits import MOST_FIGURE
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.scenario.terrain import TERRAINS, is_closed, is_flying

ONE, OTHER = "shooter", "target"
# The facing that turns each sector to the west.
_FACINGS = dict(zip(SECTORS, ("W", "NW", "NE", "E"), strict=True))


def staged(
    scenario: Scenario,
    one: str,
    other: str,
    distance: int = 2,
    side: str = SECTORS[0],
    terrain: str = "clear",
    speed: str | None = None,
    target_speed: str | None = None,
    aimed: bool = False,
) -> Game:
    """Each unit is an id or a type. The first faces the way in which it shoots best."""
    distance = whole_number("The distance", distance, 1, 2 * MOST_FIGURE)
    hexes = [f"{q},0" for q in range(distance + 1)]
    ground = dict.fromkeys(hexes, "clear") | {hexes[-1]: one_of("terrain", terrain, TERRAINS)}
    scenario = scenario.replace(
        board=Board.of({"terrain": ground, "homes": [hexes[:1], hexes[-1:]]}),
        armies=[_alone(scenario, one, ONE), _alone(scenario, other, OTHER)],
    )
    own: dict[str, Any] = {"at": hexes[0], "speed": _speed(scenario.units[ONE], speed, True)}
    own |= {"aim": [hexes[0], 1]} if aimed else {}
    target = {"at": hexes[-1], "facing": _FACINGS[one_of("side", side, SECTORS)]}
    target["speed"] = _speed(scenario.units[OTHER], target_speed, False)
    infantry = "infantry" in scenario.units[OTHER].traits
    if is_closed(ground[hexes[-1]], infantry, is_flying(target["speed"])):
        raise InputError("Only infantry can stand in a building.")
    games = (
        Game.from_dict({"units": {ONE: own | {"facing": facing}, OTHER: target}}, scenario)
        for facing in DIRECTIONS
    )
    return max(
        games, key=lambda game: sum(s.shots for s in survey.roll_needed(game, ONE, OTHER).values())
    )


def _alone(scenario: Scenario, name: str, called: str) -> Army:
    name = one_of("unit or type", name, [*scenario.units, *scenario.types])
    if name not in scenario.units:
        return Army.of({"units": {called: editing.new_unit(scenario, name)}})
    army = scenario.armies[scenario.seat_of(name)]
    return army.replace(units={called: army.units[name]}, budget=None)


def _speed(unit: BuiltUnit, given: str | None, fires: bool) -> str:
    """By default it is slow, or else at its first speed. A shooter takes one that can fire."""
    speeds = [speed for speed, orders in unit.movement.items() if orders]
    if given is not None:
        return one_of("speed", given, speeds)
    firing = [
        one for one in speeds if fires and any("Fire" in o for o in unit.gunnery.get(one, ()))
    ]
    return "slow" if "slow" in (firing or speeds) else (firing or speeds)[0]
