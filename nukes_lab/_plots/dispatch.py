"""One way to ask for any figure."""

from collections.abc import Callable
from typing import Any

from nukes_lab._analysis.advantage import Advantage, advantage
from nukes_lab._analysis.balance import Balance
from nukes_lab._analysis.tournament import Tournament
from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.wording import quoted
from nukes_lab._design.handicap import Handicap
from nukes_lab._design.optimiser import Improvement
from nukes_lab._design.what_if import WhatIf
from nukes_lab._games.nukes.analyses.exposure import Exposure
from nukes_lab._games.nukes.analyses.reachability import Reachability
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.drawing import maps
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._plots import charts, remedies
from nukes_lab._plots.canvas import Picture
from nukes_lab._simulation.results import Results

_FIGURES: dict[type, dict[str, Callable[[Any], Picture]]] = {
    Layout: {"board": maps.layout_figure},
    Game: {"board": maps.game_figure},
    Reachability: {"units": maps.reach_by_unit, "first": maps.race, "in-play": maps.traffic},
    Advantage: {"shares": charts.shares_chart, "endings": charts.endings_chart},
    Tournament: {"ratings": remedies.ratings_chart},
    WhatIf: {"changes": remedies.what_if_figure},
    Improvement: {"boards": remedies.improved_boards},
    Handicap: {"shares": lambda found: charts.shares_chart(found.confirmed)},
    Balance: {"players": charts.players_chart},
    Exposure: {
        "routes": maps.routes,
        "by-turn": charts.threat_chart,
        "sources": maps.threat_sources,
    },
}


def plot(subject: object, figure: str | None = None) -> Picture:
    """A matplotlib figure of a layout, a game, results or an analysis. The first is the default:

    reachability: "units", "first", "in-play". advantage and results: "shares", "endings".
    exposure: "routes", "by-turn", "sources". The others have one figure each.
    """
    subject = advantage(subject) if isinstance(subject, Results) else subject
    figures = _FIGURES.get(type(subject))
    if figures is None:
        raise InputError(f"{quoted(subject)} is not a layout, a game, results or an analysis.")
    return figures[one_of("figure", figure or next(iter(figures)), figures)](subject)
