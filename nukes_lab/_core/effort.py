"""How much each effort plays, for every kind of work."""

import enum
from dataclasses import dataclass

from nukes_lab._core.errors import one_of

# The name of the players who have trained on the very set-up, at the top of deep effort.
STUDIED = "studied"


class Tier(enum.IntEnum):
    """Roughly what a player's games cost: at the top a fifth of a second each."""

    RANDOM, SCRIPTED, JUDGING, SEARCHING = range(4)


@dataclass(frozen=True)
class Effort:
    name: str
    # A verdict's games for each tier, and the tier of its strongest level.
    games: tuple[int, int, int, int]
    top: Tier
    # How many games of each level a report plays again, to look into them.
    replayed: int
    # A candidate's games in the first round of a search's final, and its games to confirm.
    handicap_games: tuple[int, int]
    optimiser_games: tuple[int, int]
    generations: int
    # Whether a verdict is tried against a player that has trained on the set-up.
    challenges: bool = False


EFFORTS = {
    effort.name: effort
    for effort in (
        Effort("quick", (1_800, 1_800, 900, 180), Tier.JUDGING, 450, (72, 1_080), (72, 720), 6),
        Effort(
            "normal", (18_000, 9_000, 3_600, 720), Tier.SEARCHING, 3_600, (24, 540), (36, 360), 24
        ),
        Effort(
            "deep",
            (90_000, 36_000, 18_000, 3_600),
            Tier.SEARCHING,
            18_000,
            (96, 2_700),
            (96, 1_800),
            80,
            challenges=True,
        ),
    )
}


def effort_named(name: object) -> Effort:
    return EFFORTS[one_of("effort", name, EFFORTS)]
