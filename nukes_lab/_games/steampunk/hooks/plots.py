"""The figures of Steampunk Fantasy."""

from nukes_lab._games.steampunk.drawing.scene import scene
from nukes_lab._games.steampunk.drawing.svg import scenario_scene
from nukes_lab._games.steampunk.engine.game import Game
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.setup import SteampunkSetup
from nukes_lab._plots.dispatch import Figures
from nukes_lab._plots.scene_figures import figure

_FIGURES: dict[type, Figures] = {
    Scenario: {"board": lambda scenario: figure(scenario_scene(scenario))},
    SteampunkSetup: {"board": lambda setup: figure(scenario_scene(setup.scenario))},
    Game: {"board": lambda game: figure(scene(game.scenario, game.to_dict()))},
}


def figures_of(subject: object) -> Figures | None:
    return _FIGURES.get(type(subject))
