"""The figures that are drawn on boards."""

from nukes_lab._design.improvement import Improvement
from nukes_lab._design.what_if import WhatIf
from nukes_lab._games.nukes.analyses.exposure import Exposure
from nukes_lab._games.nukes.analyses.reachability import Reachability
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.drawing import maps, remedies, threats
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._plots.dispatch import Figures

_FIGURES: dict[type, Figures] = {
    Layout: {"board": maps.layout_figure},
    NukesSetup: {"board": lambda setup: maps.layout_figure(setup.as_layout())},
    Game: {"board": maps.game_figure},
    Reachability: {"units": maps.reach_by_unit, "first": maps.race, "in-play": maps.traffic},
    Exposure: {
        "routes": maps.routes,
        "by-turn": threats.threat_chart,
        "sources": maps.threat_sources,
    },
}


def figures_of(subject: object) -> Figures | None:
    if isinstance(subject, WhatIf) and subject.kind == "tiles":
        return {"changes": remedies.tile_maps}
    if isinstance(subject, Improvement) and isinstance(subject.start.layout, Layout):
        return {"boards": remedies.improved_boards}
    return _FIGURES.get(type(subject))
