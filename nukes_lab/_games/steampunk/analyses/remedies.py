"""Racing changed scenarios, to find the most even."""

from collections.abc import Iterator, Sequence

import numpy as np

from nukes_lab._games.steampunk.analyses.trials import Tactics, Trials
from nukes_lab._games.steampunk.scenario.army_changes import affordable_changes, with_changes
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.scenario.symmetry import twins_for_painting

_HEATS, _MOST_TRIED, _FEWEST = 3, 60, 8


def _candidates(scenario: Scenario) -> Iterator[Scenario]:
    board = scenario.board
    _, twins = twins_for_painting(board)
    for home in board.homes if twins else ():
        yield scenario.painted({twins[at]: board.terrain[at] for at in home})
    # Whole units come first, as they matter most.
    for change in sorted(affordable_changes(scenario), key=lambda one: bool(one.name and one.unit)):
        yield with_changes(scenario, [change])


def evenest(trials: Trials, tactics: Tactics, games: int, most: int) -> Sequence[Scenario]:
    """Race small changes to the armies, and giving both homes the terrain of one."""
    own = trials.setup.scenario
    field = [one for one in dict.fromkeys(_candidates(own)) if one != own][:_MOST_TRIED]
    return raced(trials, tactics, field, games, most)


def raced(
    trials: Trials, tactics: Tactics, field: Sequence[Scenario], games: int, most: int
) -> list[Scenario]:
    """Give so many of the most even, after heats that each keep a third."""
    wins, left = np.ones((len(field), 2)), np.arange(len(field))
    for heat in range(_HEATS * (len(field) > most)):
        each = max(_FEWEST, games // _HEATS // len(left))
        for number in left.tolist():
            there = trials.part(heat, number).on(trials.setup.with_scenario(field[number]))
            wins[number] += there.wins(tactics, field[number].forces, each)
        gaps = np.abs(wins[left, 0] / wins[left].sum(axis=1) - 0.5)
        left = left[np.argsort(gaps, kind="stable")[: max(most + 1, len(left) // 3)]]
    return [field[number] for number in left[:most]]
