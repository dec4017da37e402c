"""What every policy is, and how policies are handed to the kernel."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.chance import DICE, signed
from nukes_lab._errors import InputError, checked_seed
from nukes_lab._games.standard.action import Action, action_of
from nukes_lab._games.standard.game import Game, states_of
from nukes_lab._games.standard.kernel.actions import NO_ACTION
from nukes_lab._policies.kernel.judging import PLAYER
from nukes_lab._policies.kernel.playout import ROW, Seating, play_games, start_dice
from nukes_lab._policies.kernel.search import room_for
from nukes_lab._policies.kernel.turns import LONGEST_TURN, NODE
from nukes_lab._policies.nets import Net, net_records


@dataclass(frozen=True, repr=False)
class Policy:
    """A way of playing. Get one from `policy`."""

    name: str

    def choose(self, game: Game, *, seed: int) -> Action:
        """The action that it plays here. The same position and seed give the same action."""
        return self._plan(game, seed)[0]

    def _plan(self, game: Game, seed: int) -> list[Action]:
        """One action, or a searching player's whole turn."""
        if game.result is not None:
            raise InputError("The game is over, so there is no action to choose.")
        seed, rows = checked_seed(seed), np.zeros(1, ROW).view(np.recarray)
        line = np.full(LONGEST_TURN, NO_ACTION, dtype=np.int32)
        dice = dice_for(seed, np.zeros(1, np.int64))
        play_games(states_of(game), seating([self] * game.seats, seed), dice, rows, line, 1)
        return [action_of(code) for code in line[: rows[0].actions].tolist()]

    def _nets(self) -> tuple[Net, ...]:
        return ()

    def _fill(self, record: Any) -> None:
        raise NotImplementedError

    def _describe(self) -> dict[str, Any]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<Policy {self.name!r}>"


def casts_of(players: Sequence[Policy]) -> int:
    """After how many turns at their nets these players are back at their first."""
    return math.lcm(*(len(player._nets()) or 1 for player in players))


def seating(players: Sequence[Policy], cast: int) -> Seating:
    """Each player with net number `cast` of its own. A thread needs a seating to itself."""
    nets = tuple(dict.fromkeys(net for player in players for net in player._nets()))
    records = np.zeros(len(players), PLAYER).view(np.recarray)
    for player, record in zip(players, records, strict=True):
        player._fill(record)
        if own := player._nets():
            record.net = nets.index(own[cast % len(own)])
    nodes = np.zeros(room_for(records.nodes.max()), NODE).view(np.recarray)
    return Seating(records, net_records(nets), nodes)


def dice_for(seed: int, games: NDArray[np.int64]) -> Any:
    dice = np.zeros(len(games), DICE).view(np.recarray)
    start_dice(dice, signed(seed), games)
    return dice
