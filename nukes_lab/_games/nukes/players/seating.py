"""Handing players to the kernel."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.rng import RNG, signed
from nukes_lab._core.policy import Player
from nukes_lab._games.nukes.engine.action import Action, action_of
from nukes_lab._games.nukes.engine.edition import edition_named
from nukes_lab._games.nukes.engine.game import Game, states_of
from nukes_lab._games.nukes.kernel.actions import NO_ACTION
from nukes_lab._games.nukes.players.kernel.evaluation import IN_PYTHON, PLAYER
from nukes_lab._games.nukes.players.kernel.playout import ROW, Seating, play_games, seed_games
from nukes_lab._games.nukes.players.kernel.search import room_for
from nukes_lab._games.nukes.players.kernel.turns import LONGEST_TURN, node_dtype
from nukes_lab._games.nukes.players.tuning import players_of
from nukes_lab._players.kernel.net import net_dtype
from nukes_lab._players.nets import Net, nets_of, weights_of


@dataclass(frozen=True, repr=False)
class CompiledPlayer(Player):
    """A player that the kernel plays. Any other is asked in Python."""

    def fill(self, record: Any) -> None:
        """Write itself into a record of the kind PLAYER."""
        raise NotImplementedError

    def plan(self, game: Game, seed: int, net_index: int) -> list[Action]:
        rows, line = np.zeros(1, ROW).view(np.recarray), np.full(LONGEST_TURN, NO_ACTION, np.int32)
        seats = seating([self] * game.seats, game.edition, net_index)
        play_games(states_of(game), seats, rngs_for(seed, np.zeros(1, np.int64)), rows, line, 1)
        return [action_of(code) for code in line[: rows[0].actions].tolist()]


def net_rounds(players: Sequence[Player]) -> int:
    """Count the turns at their nets after which these players are back at their first."""
    return math.lcm(*(len(nets_of(player)) or 1 for player in players))


def seating(players: Sequence[Player], edition: str, net_index: int) -> Seating:
    """Seat each player with that net of its own. A thread needs a seating to itself."""
    nets = tuple(dict.fromkeys(net for player in players for net in nets_of(player)))
    records = np.zeros(len(players), PLAYER).view(np.recarray)
    for player, record in zip(players, records, strict=True):
        record.kind = IN_PYTHON
        if isinstance(player, CompiledPlayer):
            player.fill(record)
        if own := nets_of(player):
            record.net = nets.index(own[net_index % len(own)])
    # What is None here, the kernel is compiled without.
    if not records.nodes.any():
        return Seating(records, _net_records(nets, edition) if nets else None, None)
    nodes = np.zeros(room_for(records.nodes.max()), node_dtype(edition_named(edition).state))
    return Seating(records, _net_records(nets, edition), nodes.view(np.recarray))


def rngs_for(seed: int, games: NDArray[np.int64]) -> Any:
    rngs = np.zeros(len(games), RNG).view(np.recarray)
    seed_games(rngs, signed(seed), games)
    return rngs


@functools.lru_cache(maxsize=8)
def _net_records(nets: tuple[Net, ...], edition: str) -> Any:
    known = players_of(edition)
    records = np.zeros(len(nets), net_dtype(known.all_features))
    for number, (rows, head) in enumerate(map(weights_of, nets)):
        records["rows"][number, :, : rows.shape[1]] = rows
        records["head"][number] = head
        records["local"][number] = rows.shape[1] > known.general_features
    return records.view(np.recarray)
