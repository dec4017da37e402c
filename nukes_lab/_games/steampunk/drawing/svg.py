"""Scenarios and positions as whole pictures."""

from collections.abc import Mapping
from typing import Any

from nukes_lab._core.wording import counted
from nukes_lab._games.steampunk.drawing.scene import scene
from nukes_lab._games.steampunk.scenario.fields import shown
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._plots.scenes import Scene, as_svg, captioned

UNTITLED = "A scenario of Steampunk Fantasy"


def army_line(scenario: Scenario, seat: int) -> str:
    units = {name: scenario.units[name] for name in scenario.armies[seat].units}
    names = (f"{n} {shown(u.listed.type)}{'*' * bool(u.notes)}" for n, u in units.items())
    points = counted(scenario.cost(seat).points, "point")
    return f"{scenario.army_names[seat]}, {points}: {', '.join(names) or 'no units'}."


def scenario_scene(scenario: Scenario) -> Scene:
    """The board, with its name, its armies and any notice below."""
    lines = [army_line(scenario, seat) for seat in (0, 1)]
    lines += ["* Not imported exactly."] * any(unit.notes for unit in scenario.units.values())
    return captioned(scene(scenario), scenario.name, *lines, scenario.validate().notice)


def scenario_svg(scenario: Scenario) -> str:
    return as_svg(scenario_scene(scenario), scenario.name or UNTITLED)


def position_svg(scenario: Scenario, position: Mapping[str, Any]) -> str:
    """`position` has the state keys, of a whole position or of a seat's view."""
    return as_svg(scene(scenario, position), "A battle of Steampunk Fantasy")
