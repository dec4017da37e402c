"""The levels of play behind a verdict: who plays them, how many games, and what they are called."""

import math
from typing import Any, NamedTuple

from nukes_lab._core.effort import EFFORTS, STUDIED, Effort, Tier
from nukes_lab._core.policy import Player
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._players.general import FunctionPlayer
from nukes_lab._players.nets import nets_of
from nukes_lab._simulation.results import Results, study_of
from nukes_lab._simulation.study import Study

# "Until known" gives up after this many times the games, as a share may lie on the margin itself.
PATIENCE = 30
_FEWEST_GAMES = 60

_RANDOM = "random"
_NAMES = ("beginner", "casual", "club", "strong", "very strong")
# The name of a tier's best player. Others of that tier take the names below it.
_BEST_OF = {Tier.SCRIPTED: "beginner", Tier.JUDGING: "casual", Tier.SEARCHING: "strong"}
_BETWEEN = {
    _RANDOM: "in random play",
    "beginner": "between beginners",
    STUDIED: "between players who have studied it",
}


class Level(NamedTuple):
    """`between` stands in a sentence, as "between club players" does.

    Random play and the simplest players are no `guide` to how people play.
    """

    name: str
    between: str
    guide: bool


def level_of(results: Results) -> Level:
    """Name the level at which these games were played. Other players keep their own names."""
    setup, players = study_of(results).setup, study_of(results).players
    guide = min(map(setup.tier, players)) >= Tier.JUDGING
    if len(set(players)) > 1:
        return Level(key_of(study_of(results)), f"with {results.players}", guide)
    names = _plain_names(setup)
    name = names.get(players[0], players[0].name)
    # "Learned players" would read as a level, and a high one.
    if players[0] not in names and name != STUDIED and nets_of(players[0]):
        return Level(name, f'with the program "{name}" in every seat', guide)
    return Level(name, _BETWEEN.get(name, f"between {name} players"), guide)


def _plain_names(setup: ResolvedSetup) -> dict[Player, str]:
    """Name the players of all efforts at once, so that each has the same name at any effort."""
    ladder = sorted(
        dict.fromkeys(player for effort in EFFORTS.values() for player in setup.levels(effort)),
        key=lambda player: (setup.tier(player), getattr(player, "nodes", 0)),
    )
    names = {player: _RANDOM for player in ladder if setup.tier(player) is Tier.RANDOM}
    # Only its author knows how strong a function is, so it keeps the name that they gave it.
    ranked = [one for one in ladder if one not in names and not isinstance(one, FunctionPlayer)]
    place = -1
    best = [_NAMES.index(_BEST_OF[setup.tier(player)]) for player in ranked]
    for rank, player in enumerate(ranked):
        place = max(place + 1, min(own - above for above, own in enumerate(best[rank:])))
        if place < len(_NAMES):
            names[player] = _NAMES[place]
    return names


def planned_levels(
    setup: ResolvedSetup, policies: Any, seed: int, effort: Effort
) -> dict[str, tuple[Study, int]]:
    """Give each level's study and games by name, weakest first. `policies` replace the levels."""
    setup.insist_on_playable()
    studies = [
        Study.checked(setup, players, seed, setup.usual_first)
        for players in (setup.levels(effort) if policies is None else [policies])
    ]
    least = Tier.RANDOM if policies is None else Tier.SCRIPTED
    return {key_of(study): (study, planned_games(study, effort, least)) for study in studies}


def key_of(study: Study) -> str:
    names = [player.name for player in study.players]
    return names[0] if len(set(study.players)) == 1 else " vs ".join(names)


def planned_games(study: Study, effort: Effort, least: Tier = Tier.SCRIPTED) -> int:
    """Give fewer games where each costs more, in rounds of a game for each starter and net."""
    setup = study.setup
    games = min(effort.games[max(setup.tier(p), least)] / setup.cost(p) for p in study.players)
    a_round = setup.seats * study.batch.nets
    return a_round * math.ceil(max(games, _FEWEST_GAMES) / a_round)
