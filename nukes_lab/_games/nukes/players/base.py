"""What every policy is, and how policies are handed to the kernel."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.rng import RNG, signed
from nukes_lab._core.errors import InputError, checked_seed
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.editions import DEFAULT_EDITION
from nukes_lab._games.nukes.engine.action import Action, action_of
from nukes_lab._games.nukes.engine.edition import edition_named
from nukes_lab._games.nukes.engine.game import Game, states_of
from nukes_lab._games.nukes.kernel.actions import NO_ACTION
from nukes_lab._games.nukes.players.kernel.evaluation import PLAYER
from nukes_lab._games.nukes.players.kernel.playout import ROW, Seating, play_games, seed_games
from nukes_lab._games.nukes.players.kernel.search import room_for
from nukes_lab._games.nukes.players.kernel.turns import LONGEST_TURN, node_dtype
from nukes_lab._players.nets import Net, net_records


@dataclass(frozen=True, repr=False)
class Policy:
    """A way of playing. Get one from `policy`."""

    name: str
    _edition: str = field(default=DEFAULT_EDITION, kw_only=True)
    # Gives the player that the same words would have named in another edition.
    _remake: Callable[[str], "Policy"] | None = field(default=None, kw_only=True, compare=False)

    def choose(self, game: Game, *, seed: int) -> Action:
        """The action that it plays here. The same position and seed give the same action."""
        return self._in(game.edition)._plan(game, seed, seed)[0]

    def _in(self, edition: str) -> "Policy":
        if edition == self._edition:
            return self
        if self._remake is None:
            raise InputError(
                f"The policy {quoted(self.name)} plays the {self._edition} edition only."
            )
        return replace(self._remake(edition), name=self.name)

    def _plan(self, game: Game, seed: int, cast: int) -> list[Action]:
        """One action, or a searching player's whole turn, with its net number `cast`."""
        if game.result is not None:
            raise InputError("The game is over, so there is no action to choose.")
        seed, rows = checked_seed(seed), np.zeros(1, ROW).view(np.recarray)
        line = np.full(LONGEST_TURN, NO_ACTION, dtype=np.int32)
        dice = rngs_for(seed, np.zeros(1, np.int64))
        play_games(states_of(game), seating([self] * game.seats, cast), dice, rows, line, 1)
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
    edition = edition_named(players[0]._edition)
    if not records.nodes.any():
        return Seating(records, net_records(nets, edition) if nets else None, None)
    nodes = np.zeros(room_for(records.nodes.max()), node_dtype(edition.state)).view(np.recarray)
    return Seating(records, net_records(nets, edition), nodes)


def rngs_for(seed: int, games: NDArray[np.int64]) -> Any:
    dice = np.zeros(len(games), RNG).view(np.recarray)
    seed_games(dice, signed(seed), games)
    return dice
