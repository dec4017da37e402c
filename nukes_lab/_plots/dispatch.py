"""One way to ask for any figure."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from nukes_lab._analysis.advantage import Advantage, advantage
from nukes_lab._analysis.balance import Balance
from nukes_lab._analysis.playtests import Playtests
from nukes_lab._analysis.tournament import Tournament
from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.registry import entries, hooks_module
from nukes_lab._core.setup import Setup
from nukes_lab._core.wording import quoted
from nukes_lab._design.formats import Formats
from nukes_lab._design.handicap import Handicap
from nukes_lab._design.improvement import Improvement
from nukes_lab._design.what_if import WhatIf
from nukes_lab._plots import charts, remedies
from nukes_lab._plots.canvas import Picture
from nukes_lab._plots.playtests import playtests_chart
from nukes_lab._simulation.results import Results

# A subject's figures by name, the default first. A game's `hooks/plots.py` has
# `figures_of(subject)`, which gives these or None.
Figures: TypeAlias = Mapping[str, Callable[[Any], Picture]]

_ALIKE_IN_ALL_GAMES: dict[type, Figures] = {
    Advantage: {"shares": charts.shares_chart, "endings": charts.endings_chart},
    Formats: {"formats": remedies.formats_chart},
    Playtests: {"shares": playtests_chart},
    Tournament: {"ratings": remedies.ratings_chart},
    Handicap: {"shares": lambda found: charts.shares_chart(found.confirmed)},
    Balance: {"curve": charts.curve_chart, "players": charts.players_chart},
}
_DEFAULTS: dict[type, Figures] = {
    WhatIf: {"changes": remedies.changes_chart},
    Improvement: {"boards": remedies.improvement_chart},
}


def register(kind: type, figures: Figures) -> None:
    """Add the figures of an analysis that a later layer defines."""
    _ALIKE_IN_ALL_GAMES[kind] = figures


def plot(subject: object, figure: str | None = None) -> Picture:
    """Draw a layout, a game, results or an analysis with matplotlib. The first is the default:

    reachability: "units", "first", "in-play". advantage and results: "shares", "endings".
    exposure: "routes", "by-turn", "sources". balance: "curve", "players". openings: "board",
    "shares". The others have one figure each.
    """
    subject = advantage(subject) if isinstance(subject, Results) else subject
    hooks = filter(None, (hooks_module(entry.name, "plots") for entry in entries()))
    figures = (
        _ALIKE_IN_ALL_GAMES.get(type(subject))
        or next(filter(None, (game.figures_of(subject) for game in hooks)), None)
        or _DEFAULTS.get(type(subject))
    )
    if figures is None and isinstance(subject, Setup):
        raise InputError("This set-up has no figure of its own: plot its results, or view a game.")
    if figures is None:
        raise InputError(f"{quoted(subject)} is not a layout, a game, results or an analysis.")
    return figures[one_of("figure", figure or next(iter(figures)), figures)](subject)
