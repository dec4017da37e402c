"""Many battles as bare arrays, with what each unit did. This is what prices are fitted from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.blocks import records
from nukes_lab._core.errors import InputError, checked_seed
from nukes_lab._core.policy import Player
from nukes_lab._core.wording import quoted
from nukes_lab._games.steampunk.engine.reading import opening
from nukes_lab._games.steampunk.engine.setting import Setting
from nukes_lab._games.steampunk.players.kernel.playout import DEEDS
from nukes_lab._games.steampunk.players.seating import Table, is_compiled, outcomes_for, styles_of
from nukes_lab._games.steampunk.scenario.building import Force
from nukes_lab._games.steampunk.setup import SteampunkSetup
from nukes_lab._simulation.study import checked_games, seated


class Battles(NamedTuple):
    """`winner` is -1 for a draw. `scores` is by game and seat, and `units` by game and unit.

    A unit has `shots`, `hits`, `assaults`, `models`, `survived` and `crippled`, and in points the
    harm that it `dealt` and had `taken`, and what it `yielded` to the enemy's score. Harm is the
    share of a unit that is lost, with wounds as part of a model, times its points. That of a
    condition or a cloud goes to the enemy that last harmed the unit.
    """

    winner: NDArray[np.int32]
    scores: NDArray[np.int64]
    turns: NDArray[np.int32]
    ids: list[str]
    seats: list[int]
    units: NDArray[Any]


def compiled(player: Player) -> Player:
    if not is_compiled(player):
        raise InputError(f"The policy {quoted(player.name)} is too slow for so many battles.")
    return player


def battles(
    setup: SteampunkSetup,
    players: Any,
    games: int,
    seed: int,
    start: int = 0,
    *,
    forces: Sequence[Force] = (),
    at_nearest: bool = False,
) -> Battles:
    """Play games `start` and on of a seed, the same that `simulate` plays, in one call of a kernel.

    The keywords are `Setting`'s. It cannot be stopped, so keep it short. It releases the GIL.
    """
    seats = [*map(compiled, seated(players, setup))]
    setting = Setting(setup.scenario, forces=forces, at_nearest=at_nearest)
    numbers = np.arange(start, start + checked_games(games))
    table, deeds = (
        Table(setting, styles_of(seats), checked_seed(seed)),
        records(DEEDS, games * len(setting.ids)),
    )
    played = table.play(opening(setting), outcomes_for(numbers), deeds=deeds)
    scores, units = (
        np.column_stack([played["score_0"], played["score_1"]]),
        deeds.reshape(games, -1),
    )
    return Battles(played["winner"], scores, played["turns"], setting.ids, setting.seats, units)
