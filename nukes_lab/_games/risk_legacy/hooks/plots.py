"""The figures of Risk Legacy."""

from nukes_lab._games.risk_legacy.analyses.campaigns import Campaigns
from nukes_lab._games.risk_legacy.analyses.chokepoints import Chokepoints
from nukes_lab._games.risk_legacy.analyses.continents import Continents
from nukes_lab._games.risk_legacy.analyses.exposure import Exposure
from nukes_lab._games.risk_legacy.analyses.reachability import Reachability
from nukes_lab._games.risk_legacy.analyses.starts import Starts
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.drawing import answers, charts
from nukes_lab._games.risk_legacy.drawing.scene import scene
from nukes_lab._games.risk_legacy.drawing.svg import position_scene
from nukes_lab._games.risk_legacy.engine.game import Game
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._plots.dispatch import Figures
from nukes_lab._plots.scene_figures import figure
from nukes_lab._plots.scenes import captioned

_FIGURES: dict[type, Figures] = {
    Board: {"board": lambda board: figure(scene(board))},
    RiskSetup: {"board": lambda one: figure(captioned(scene(one.board), one.name, one.notice))},
    Game: {"board": lambda game: figure(position_scene(game.to_dict()))},
    Starts: {"map": lambda found: figure(answers.starts_map(found)), "shares": charts.starts_chart},
    Exposure: {"map": lambda found: figure(answers.exposure_map(found))},
    Chokepoints: {"map": lambda found: figure(answers.chokepoints_map(found))},
    Reachability: {"map": lambda found: figure(answers.reach_map(found))},
    Continents: {"shares": charts.continents_chart},
    Campaigns: {"drift": charts.campaigns_chart, "powers": charts.powers_chart},
}


def figures_of(subject: object) -> Figures | None:
    return _FIGURES.get(type(subject))
