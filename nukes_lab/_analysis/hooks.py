"""What a game may add to verdicts, qualities and highlights, in its `hooks/analysis.py`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nukes_lab._core.batch import Line
from nukes_lab._core.effort import EFFORTS, STUDIED, Tier
from nukes_lab._core.policy import Player
from nukes_lab._core.resolved import ResolvedSetup, hooks_for
from nukes_lab._players.general import MctsPlayer
from nukes_lab._players.roster import MCTS, RANDOM
from nukes_lab._simulation.results import Results

# What a game shows, its number, and after how many actions to look.
Highlight: TypeAlias = tuple[str, int, int]


class Measure(NamedTuple):
    """A value for each game of a sample, in multiples of `step`."""

    meaning: str
    values: Sequence[float]
    step: float = 1.0


class AnalysisHooks:
    # The ending that is no outright win, if there is one, and what an outright win is called.
    clock: str | None = None
    outright = "that had a winner"
    # Whether `win_chances` or `measures` give anything, for which games must be played again.
    looks_into_games = False
    # Players that a verdict gives figures for on request, though they are none of its levels.
    yardsticks: tuple[str, ...] = ()

    def __init__(self, setup: ResolvedSetup) -> None:
        self.setup = setup

    def cautions(self, players: Sequence[Player]) -> list[str]:
        """Say why these players may misjudge this very set-up."""
        return []

    def limits(self, players: Sequence[Player], practised: bool) -> list[str]:
        """Say how far a verdict holds, when these are its strongest players.

        `practised` says whether any player has trained on this very set-up.
        """
        if MCTS not in self.setup.roster.plans:
            return [
                "This verdict had no search, since the game's secrets cannot be drawn again. "
                "Thinking players may reverse it."
            ]
        if all(player.tier is Tier.RANDOM for player in players):
            return ["This holds for random play only. Thinking players may reverse it."]
        if any(isinstance(player, MctsPlayer) for player in players):
            return [
                "These players judge a move by random games, and the number in their name says by "
                "how many. They miss long plans, so stronger players may differ."
            ]
        return ["This holds for these players only. Stronger ones may reverse it."]

    def weaker(self, player: Player) -> Player | None:
        """Give the level below a player, if there is one."""
        ladders = [list(self.setup.levels(effort)) for effort in EFFORTS.values()]
        for levels in ladders:
            if player in levels[1:]:
                return levels[levels.index(player) - 1]
        if player.name == STUDIED:
            return ladders[-1][-1]
        return None if player.tier is Tier.RANDOM else self.setup.player(RANDOM)

    def win_chances(self, games: Sequence[tuple[Any, Line]]) -> list[NDArray[np.float64]] | None:
        """Give each game's chances of winning by turn and by seat, if anything can judge them."""
        return None

    def measures(self, games: Sequence[tuple[Any, Line]]) -> Mapping[str, Measure]:
        """Give the game's own qualities, for these openings and lines."""
        return {}

    def highlights(self, results: Results, games: pd.DataFrame) -> Iterator[Highlight]:
        """Pick the games worth watching among these rows."""
        by_length = games.sort_values("turns", kind="stable")
        picks = {"the shortest game": by_length, "the longest game": by_length[::-1]}
        for ending, among in by_length.groupby("ending", observed=True):
            picks[f"the fastest ending by {ending}"] = among
        won = games.dropna(subset="winner")
        for (first, winner), among in won.groupby(["first", "winner"], dropna=False):
            when = f" when seat {first} starts" * self.setup.has_starter
            picks[f"a win for seat {winner}{when}"] = among
        if self.setup.has_pie and games["taken"].any():
            picks["a game in which the players changed seats"] = games[games["taken"]]
        return (
            (what, rows["game"].iloc[0], rows["actions"].iloc[0]) for what, rows in picks.items()
        )


def analysis_hooks(setup: ResolvedSetup) -> AnalysisHooks:
    return hooks_for(setup, "analysis", AnalysisHooks)
