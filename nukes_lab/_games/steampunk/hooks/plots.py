"""The figures of Steampunk Fantasy."""

from collections.abc import Callable
from typing import Any

from nukes_lab._games.steampunk.analyses.army_table import ArmyTable
from nukes_lab._games.steampunk.analyses.exposure import Exposure
from nukes_lab._games.steampunk.analyses.prices import Prices
from nukes_lab._games.steampunk.analyses.reachability import Reachability
from nukes_lab._games.steampunk.analyses.repricing import Repricing
from nukes_lab._games.steampunk.analyses.sides import Sides
from nukes_lab._games.steampunk.analyses.strongest import Strongest
from nukes_lab._games.steampunk.drawing import charts, maps
from nukes_lab._games.steampunk.drawing.scene import scene
from nukes_lab._games.steampunk.drawing.svg import scenario_scene
from nukes_lab._games.steampunk.engine.game import Game
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.setup import SteampunkSetup
from nukes_lab._plots.dispatch import Figures
from nukes_lab._plots.scene_figures import figure
from nukes_lab._plots.scenes import Scene, side_by_side


def _both_seats(drawn: Callable[[Any, int], Scene]) -> Figures:
    return {"map": lambda found: figure(side_by_side(drawn(found, 0), drawn(found, 1)))}


_FIGURES: dict[type, Figures] = {
    Scenario: {"board": lambda scenario: figure(scenario_scene(scenario))},
    SteampunkSetup: {"board": lambda setup: figure(scenario_scene(setup.scenario))},
    Game: {"board": lambda game: figure(scene(game.scenario, game.to_dict()))},
    Prices: {"prices": charts.prices_chart},
    Sides: {"shares": charts.sides_chart},
    Repricing: {"shares": lambda found: charts.sides_chart(found.sides)},
    ArmyTable: {"shares": charts.armies_chart},
    Strongest: {"shares": lambda found: charts.armies_chart(found.matches)},
    Reachability: _both_seats(maps.reach_map),
    Exposure: _both_seats(maps.exposure_map),
}


def figures_of(subject: object) -> Figures | None:
    return _FIGURES.get(type(subject))
