"""What happened where and when in one game, for the analyses to count."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nukes_lab._games.nukes.analyses.marches import UNITS
from nukes_lab._games.nukes.engine.game import Game, states_of
from nukes_lab._games.nukes.engine.surveying import surveying_of
from nukes_lab._games.nukes.kernel import threats
from nukes_lab._games.nukes.kernel.actions import (
    ACCEPT,
    END,
    KIND_SHIFT,
    NUKE,
    REFUSE,
    REGION_BITS,
    SUPPORT,
)

BY_THE_CLOCK = "attrition"
_MOVES = (1 << NUKE) - 1
_UNIT_BITS = np.array([*(1 << kind for kind in UNITS.values()), _MOVES])
_WAYS = {
    "attack": threats.ATTACK,
    "occupation": threats.OCCUPATION,
    "nuke": threats.NUKING,
    "meltdown": threats.MELTDOWN,
}


class Survey(NamedTuple):
    """Yes or no for one game, or counts over many. Units and ways each end with one for any."""

    # By seat, unit and region number: a move or a nuke of that seat ended there.
    arrivals: NDArray[Any]
    # By home, way and turn: a rival could have done that at once.
    threats: NDArray[Any]
    # By home and way: at any turn.
    threatened: NDArray[Any]
    # By home and turn: a rival took that turn while the home's seat was in the game.
    played: NDArray[Any]
    # By home and region number: a threat came from there.
    sources: NDArray[Any]


def survey(opening: Game, line: NDArray[np.int32]) -> Survey:
    record, seats = np.zeros(1, threats.SURVEY), opening.seats
    threats.survey_game(states_of(opening), line, record.view(np.recarray))
    bits = record["threats"][0, :seats]
    masks = [
        *(1 << _WAYS[way] for way in surveying_of(opening.edition).ways),
        (1 << threats.PLAYED) - 1,
    ]
    ways = bits[:, None] & np.array(masks)[:, None] > 0
    return Survey(
        record["arrivals"][0, :seats, None] & _UNIT_BITS[:, None] > 0,
        ways,
        ways.any(axis=2),
        bits > 0,
        record["sources"][0, :seats],
    )


def regions_entered(line: NDArray[np.int32]) -> int:
    """In how many regions a move of the game ended."""
    line = line[(line >> KIND_SHIFT != SUPPORT) & (line >> KIND_SHIFT != ACCEPT)]
    kinds = line >> KIND_SHIFT
    made = (kinds > END) & (kinds < NUKE) & (np.roll(kinds, -1) != REFUSE)
    return len(set((line[made] & REGION_BITS).tolist()))


def first_nuke(line: NDArray[np.int32]) -> int:
    """How many actions come before the first nuke of a game that has one."""
    return int(np.argmax(line >> KIND_SHIFT == NUKE))
