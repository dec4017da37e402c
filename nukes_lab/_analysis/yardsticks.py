"""Figures for players that are no level of a verdict, but that a program may ask it for by name."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from nukes_lab._analysis.advantage import Advantage, advantage
from nukes_lab._analysis.hooks import analysis_hooks
from nukes_lab._analysis.levels import planned_games
from nukes_lab._core.effort import Effort
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.simulate import run_study
from nukes_lab._simulation.study import Study

Value = TypeVar("Value")


class OnRequest(dict[str, Value]):
    """It lists the levels alone, and asks `find` for any other key."""

    def __init__(self, levels: Mapping[str, Value], find: Callable[[str], Value]) -> None:
        super().__init__(levels)
        self._find = find

    def __missing__(self, name: str) -> Value:
        return self._find(name)


class Yardsticks:
    """Plays a yardstick's games when they are first asked for."""

    def __init__(self, setup: ResolvedSetup, effort: Effort, seed: int, margin: float) -> None:
        self._setup, self._effort, self._seed, self._margin = setup, effort, seed, margin
        self._played: dict[str, Results] = {}

    def results(self, name: str) -> Results:
        if name not in analysis_hooks(self._setup).yardsticks:
            raise KeyError(name)
        if name not in self._played:
            study = Study.checked(self._setup, name, self._seed, self._setup.usual_first)
            with RunOptions(None, True, None) as run:
                played = run_study(study, planned_games(study, self._effort), run)
                run.insist_on_finishing()
            self._played[name] = played
        return self._played[name]

    def advantage(self, name: str) -> Advantage:
        return advantage(self.results(name), margin=self._margin)
