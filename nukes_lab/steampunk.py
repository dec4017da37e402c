"""Steampunk Fantasy's own tools. `load_setup` opens its scenarios for all the shared functions."""

from nukes_lab._games.steampunk.analyses.asking import (
    army_table,
    assault,
    exposure,
    prices,
    reachability,
    reprice,
    shot,
    sides,
    strongest_army,
    what_if,
)
from nukes_lab._games.steampunk.making import generate
from nukes_lab._games.steampunk.scenario.scenario import Scenario

__all__ = [
    "Scenario",
    "army_table",
    "assault",
    "exposure",
    "generate",
    "prices",
    "reachability",
    "reprice",
    "shot",
    "sides",
    "strongest_army",
    "what_if",
]
