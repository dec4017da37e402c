"""Playing many short matches between armies, under several ways of playing."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nukes_lab._core.batch import Parallel
from nukes_lab._core.errors import InputError
from nukes_lab._core.policy import Player, PolicyLike
from nukes_lab._core.progress import tallied
from nukes_lab._core.running import RunOptions
from nukes_lab._games.steampunk.players.battles import Battles, battles, compiled
from nukes_lab._games.steampunk.scenario.building import Force
from nukes_lab._games.steampunk.setup import SteampunkSetup
from nukes_lab._simulation.running import run_job
from nukes_lab._simulation.seeds import child_seed

USUAL_PLAYER, STRONGER = "greedy", "search"
_STYLES = ("assault", "shoot", "evade")
# The other ways of playing get these parts of the usual player's games, and at least the last.
_OF_A_STYLE, _OF_A_SEARCH, _FEWEST = 1 / 4, 1 / 10, 20
# A search's node costs about this much of a script's whole turn.
_A_NODE = 0.42
# So many battles of scripts make one call of the kernel, which cannot be stopped.
_A_CALL = 25


class Tactics(NamedTuple):
    """Who plays both sides. With `at_nearest`, weapons leave the doctrine's choice of target."""

    player: Player
    at_nearest: bool = False

    @property
    def name(self) -> str:
        return self.player.name + " firing at the nearest" * self.at_nearest

    @property
    def cost(self) -> float:
        return 1 + _A_NODE * getattr(self.player, "nodes", 0)


# Each way of playing, with its games. The first leads, and the others show what hangs on it.
Plan = Sequence[tuple[Tactics, int]]


def planned(setup: SteampunkSetup, policy: PolicyLike | None, games: int) -> Plan:
    """A named policy plays alone."""
    if not all(setup.scenario.board.homes):
        raise InputError("Each seat needs a home in which to deploy.")
    lead = compiled(setup.player(USUAL_PLAYER if policy is None else policy))
    if policy is not None:
        return [(Tactics(lead), games)]
    styles = [*(Tactics(setup.player(name)) for name in _STYLES), Tactics(lead, at_nearest=True)]
    return [
        (Tactics(lead), games),
        (Tactics(setup.player(STRONGER)), max(_FEWEST, round(_OF_A_SEARCH * games))),
        *((one, max(_FEWEST, round(_OF_A_STYLE * games))) for one in styles),
    ]


def work_of(plan: Plan) -> float:
    return sum(tactics.cost * games for tactics, games in plan)


@dataclass(frozen=True)
class _Matches:
    make: Callable[[int], Battles]

    def play(self, start: int, count: int) -> NDArray[Any]:
        return np.fromiter(map(self.make, range(start, start + count)), object, count)


@dataclass(frozen=True)
class Trials:
    """Battles on the set-up's board and options. Each raises Stopped if it is cut short."""

    setup: SteampunkSetup
    seed: int
    run: RunOptions
    played: Callable[[float], None]

    def part(self, *path: int) -> Self:
        """Give trials that share no battle with these."""
        return replace(self, seed=child_seed(self.seed, *path))

    def on(self, setup: SteampunkSetup) -> Self:
        return replace(self, setup=setup)

    def each(self, tactics: Tactics, pairs: Sequence[Sequence[Force]], games: int) -> list[Battles]:
        """Let each pair of armies fight so many battles, which must be few."""

        def make(number: int) -> Battles:
            field: dict[str, Any] = {"forces": pairs[number], "at_nearest": tactics.at_nearest}
            return battles(self.setup, tactics.player, games, self.seed, number * games, **field)

        before = 0

        def report(done: int, _: int) -> None:
            nonlocal before
            self.played((done - before) * games * tactics.cost)
            before = done

        held, run = list[NDArray[Any]](), self.run.showing(report)
        run_job(
            _Matches(make), Parallel.ON_THREADS, len(pairs), run, held, _no_frame, unit="matches"
        )
        run.insist_on_finishing()
        return [one for rows in held for one in rows]

    def match(self, tactics: Tactics, forces: Sequence[Force], games: int) -> list[Battles]:
        """Let one pair fight at least so many battles."""
        calls = -(-games // max(1, int(_A_CALL / tactics.cost)))
        return self.each(tactics, [forces] * calls, -(-games // calls))

    def wins(self, tactics: Tactics, forces: Sequence[Force], games: int) -> NDArray[np.int64]:
        """Count the wins of each seat."""
        winners = np.concatenate([one.winner for one in self.match(tactics, forces, games)])
        return np.bincount(winners[winners >= 0], minlength=2)

    def both_ways(self, tactics: Tactics, forces: Sequence[Force], games: int) -> NDArray[np.int64]:
        """Count each army's wins, with a row for the homes as they are and one for them swapped."""
        half = -(-games // 2)
        swapped = self.part(1).wins(tactics, forces[::-1], half)
        return np.array([self.part(0).wins(tactics, forces, half), swapped[::-1]])


def _no_frame(rows: NDArray[Any], start: int) -> pd.DataFrame:
    return pd.DataFrame()


@contextlib.contextmanager
def trials_of(
    setup: SteampunkSetup, seed: int, run: RunOptions, work: float, title: str
) -> Iterator[Trials]:
    """Show one bar for so much work, counted in battles of scripts."""
    with tallied(run.progress, work, title) as played:
        yield Trials(setup, seed, run, played)
