"""Who plays the games behind a verdict, and how many."""

import math
from collections.abc import Sequence
from typing import Any

from nukes_lab._core.effort import Effort, Tier
from nukes_lab._core.policy import Player
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._simulation.study import Study

# A round gives every starter a game with each of three nets.
_NETS_A_ROUND = 3
_FEWEST_GAMES = 60


def planned_levels(
    setup: ResolvedSetup, policies: Any, seed: int, effort: Effort
) -> dict[str, tuple[Study, int]]:
    """Give each level's study and games by name, weakest first. `policies` replace the levels."""
    setup.insist_on_playable()
    plan = {}
    for players in setup.levels(effort) if policies is None else [policies]:
        study = Study.checked(setup, players, seed, setup.usual_first)
        names = [player.name for player in study.players]
        name = names[0] if len(set(study.players)) == 1 else " vs ".join(names)
        least = Tier.RANDOM if policies is None else Tier.SCRIPTED
        plan[name] = study, _games(setup, study.players, effort, least)
    return plan


def _games(setup: ResolvedSetup, players: Sequence[Player], effort: Effort, least: Tier) -> int:
    """Give fewer games where each costs more, in whole rounds."""
    games = min(effort.games[max(setup.tier(p), least)] / setup.cost(p) for p in players)
    a_round = setup.seats * _NETS_A_ROUND
    return a_round * math.ceil(max(games, _FEWEST_GAMES) / a_round)
