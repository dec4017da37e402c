"""Who held what at each turn of a game, without a Python object for each action."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.errors import whole_number
from nukes_lab._games.risk_legacy.engine.game import setting_of, states_of
from nukes_lab._games.risk_legacy.engine.memory import listings
from nukes_lab._games.risk_legacy.players.kernel.playout import trace
from nukes_lab._simulation.results import Results, first_games, lines_of


class History(NamedTuple):
    """A row for the start of each turn and one for the end, and a column for each territory.

    -1 stands for no seat. `hq` has the seat that placed it. A row of `conquests` is the turn's
    row, the origin, the target, the attacker, the defender, and whether an HQ was there.
    """

    game: int
    winner: int | None
    mover: NDArray[np.int32]
    owner: NDArray[np.int32]
    troops: NDArray[np.int32]
    hq: NDArray[np.int32]
    conquests: NDArray[np.int32]


def histories(results: Results, games: int) -> Iterator[History]:
    """Play a run's first games again."""
    return _histories(results, first_games(results, games))


def history(results: Results, game: int) -> History:
    number = whole_number("The game's number", game, 0, len(results) - 1)
    return next(_histories(results, results.games.iloc[[number]]))


def _histories(results: Results, rows: Any) -> Iterator[History]:
    played = zip(rows["game"], rows["winner"].fillna(-1), rows["turns"], strict=True)
    for (game, winner, turns), (opening, line) in zip(played, lines_of(results, rows), strict=True):
        setting = setting_of(opening)
        land = np.zeros((3, turns + 2, len(setting.territories)), np.int32)
        movers, falls = np.zeros(turns + 2, np.int32), np.zeros((len(line), 6), np.int32)
        line = np.array(line, np.int32)
        kept, conquests = trace(
            states_of(opening), setting.worlds, listings(), line, land, movers, falls
        )
        owner, troops, hq = land[:, :kept]
        won = None if winner < 0 else int(winner)
        yield History(int(game), won, movers[:kept], owner, troops, hq, falls[:conquests].copy())
