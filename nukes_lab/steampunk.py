"""Steampunk Fantasy's own tools. `load_setup` opens its scenarios for all the shared functions."""

from nukes_lab._games.steampunk.making import generate
from nukes_lab._games.steampunk.scenario.scenario import Scenario

__all__ = ["Scenario", "generate"]
