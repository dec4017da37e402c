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
from nukes_lab._games.nukes.players.kernel import master
from nukes_lab._games.nukes.players.kernel.evaluation import IN_PYTHON, MASTER, PLAYER, SEARCHING
from nukes_lab._games.nukes.players.kernel.playout import ROW, Seating, play_games, seed_games
from nukes_lab._games.nukes.players.kernel.search import room_for
from nukes_lab._games.nukes.players.kernel.tree import Tree, new_tree
from nukes_lab._games.nukes.players.kernel.turns import LONGEST_TURN, node_dtype
from nukes_lab._games.nukes.players.tuning import players_of
from nukes_lab._players.kernel.net import net_dtype
from nukes_lab._players.kernel.policy_net import policy_net_dtype
from nukes_lab._players.nets import EXPERT, Net, layers_of, nets_of, shape_for, weights_of
from nukes_lab._players.nets import MASTER as FOR_MASTER

_CACHE_LINE = 64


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
    records = np.zeros(len(players), PLAYER).view(np.recarray)
    # The nets at the table, by the player that they are for.
    nets: dict[str, list[Net]] = {EXPERT: [], FOR_MASTER: []}
    for player, record in zip(players, records, strict=True):
        record.kind = IN_PYTHON
        if isinstance(player, CompiledPlayer):
            player.fill(record)
        if own := nets_of(player):
            net = own[net_index % len(own)]
            alike = nets[net.player]
            alike += [] if net in alike else [net]
            record.net = alike.index(net)
    # What is None here, the kernel is compiled without.
    by_value, by_policy = (records.nodes[records.kind == kind] for kind in (SEARCHING, MASTER))
    value_nets, nodes, tree, state = None, None, None, edition_named(edition).state
    if nets[EXPERT] or len(by_value):
        value_nets = _net_records(tuple(nets[EXPERT]), edition)
    if len(by_value):
        nodes = np.empty(room_for(by_value.max()), node_dtype(state)).view(np.recarray)
    if len(by_policy):
        room = master.room_for(by_policy.max())
        tree = new_tree(_policy_net_records(tuple(nets[FOR_MASTER])), state, room)
    return Seating(records, value_nets, nodes, tree)


def with_own_room(seats: Seating) -> Seating:
    """Give the same seating to one more thread."""
    nodes, tree = seats.nodes, seats.tree
    return seats._replace(
        nodes=None if nodes is None else np.empty_like(nodes),
        tree=tree and Tree(tree.nets, np.empty_like(tree.nodes)),
    )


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


@functools.lru_cache(maxsize=12)
def _policy_net_records(nets: tuple[Net, ...]) -> Any:
    shape = shape_for(nets[0].edition)
    kind = policy_net_dtype(shape.master, shape.actions)
    # Rows that start on cache lines are read faster.
    room = np.empty(len(nets) * kind.itemsize + _CACHE_LINE, np.uint8)
    start = -room.ctypes.data % _CACHE_LINE
    records = room[start : start - _CACHE_LINE].view(kind)
    for number, net in enumerate(nets):
        for name, layer in layers_of(net).items():
            records[name][number] = layer
        records["local"][number] = "layout" in net.training
    return records.view(np.recarray)
