"""The defaults for a game that is played in Python: its batch, and its levels of play."""

import functools
import math
from collections.abc import Sequence
from typing import Any

from nukes_lab._core.batch import Batch, First
from nukes_lab._core.effort import Effort, Tier
from nukes_lab._core.errors import InputError
from nukes_lab._core.policy import Player, Request, Roster
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.validation import GameCheck, Validation
from nukes_lab._players.general import MctsPlayer
from nukes_lab._players.roster import MCTS, RANDOM, GeneralRoster
from nukes_lab._simulation.checking import code_check
from nukes_lab._simulation.python_batch import PythonBatch
from nukes_lab._simulation.trials import Trial, tried

# With these faults a run would finish, and its figures would be wrong.
_SILENT = ("changes-input", "not-repeatable", "sample", "protocol")
# How many calls of `play` a game may usually take, by tier.
_STEPS = (200, 1_000, 16_000, 128_000)
# Walking the tree costs about as much as this many actions, and secrets make all of it dearer.
_TREE, _SECRETS = 10, 4
_FEWEST_NODES, _MOST_NODES, _STRIDE = 20, 200, 8


class PythonSetup(ResolvedSetup):
    """Its budgets follow from the length of random games, so they are the same on every machine."""

    noun = "game"
    # The trial before any run: its games, its actions, and how many of those are checked with care.
    trial_size = (100, 6_000, 200)
    # The behaviour that it had in the process that sent it here.
    _sent_behaviour: str | None = None

    @functools.cached_property
    def trial(self) -> Trial:
        games, actions, careful = self.trial_size
        return tried(self.trial_start, self.seats, 0, games, actions, careful * self.is_repeatable)

    def insist_on_playable(self) -> None:
        trial = self.trial
        for code, problem in trial.problems.items():
            if code in _SILENT or (code == "never-ends" and not trial.finished):
                raise InputError(problem.message)
        if self._sent_behaviour not in (None, trial.behaviour):
            raise InputError(
                f"{self.name} plays other games in another process: sort any list of actions that "
                "is made from a set, and leave all luck to chances() or roll(rng)."
            )

    @property
    def notice(self) -> str | None:
        return GameCheck(tuple(self.trial.problems.values()), (), ()).notice

    def validate(self) -> Validation:
        return code_check(self)

    @property
    def roster(self) -> Roster:
        return GeneralRoster()

    def batch(self, players: Sequence[Player], seed: int, first: First) -> Batch:
        return PythonBatch(self, players, seed, first)

    def levels(self, effort: Effort) -> Sequence[Player]:
        if MCTS not in self.roster.plans:
            return [self.player(RANDOM)]
        return [self.player(RANDOM), self._mcts(Tier(effort.top - 1)), self._mcts(effort.top)]

    def usual_player(self, tier: Tier) -> Player:
        searches = tier >= Tier.JUDGING and MCTS in self.roster.plans
        return self._mcts(tier) if searches else self.player(RANDOM)

    def tier(self, player: Player) -> Tier:
        if not isinstance(player, MctsPlayer):
            return min(player.tier, Tier.JUDGING)
        fitting = (tier for tier in list(Tier)[1:] if player.nodes <= self._nodes(tier))
        return next(fitting, Tier.SEARCHING)

    def cost(self, player: Player) -> float:
        length = self.trial.actions / self.trial.games
        steps = length + getattr(player, "nodes", 0) * self._steps_a_node
        return max(1.0, steps / _STEPS[self.tier(player)])

    @property
    def _steps_a_node(self) -> float:
        """How many calls of `play` a game takes for each node of the players' budget."""
        trial = self.trial
        simulation = (trial.actions / trial.games / 2 + _TREE) * _SECRETS**trial.has_secrets
        return max(1.0, trial.decisions / trial.games) * simulation

    def _nodes(self, tier: Tier) -> int:
        affordable = min(max(_STEPS[Tier.JUDGING] / self._steps_a_node, _FEWEST_NODES), _MOST_NODES)
        rounded = round(affordable, -int(math.log10(affordable)))
        return math.ceil(rounded * _STRIDE ** (tier - Tier.JUDGING))

    def _mcts(self, tier: Tier) -> Player:
        return self.roster.player(Request(MCTS, None, {"nodes": self._nodes(tier)}))

    def __getstate__(self) -> dict[str, Any]:
        state = dict(vars(self))
        if trial := state.pop("trial", None):
            state["_sent_behaviour"] = trial.behaviour
        return state
