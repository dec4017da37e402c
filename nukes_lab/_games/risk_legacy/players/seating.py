"""The players that the kernel plays, and a table of them at work."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.rng import signed
from nukes_lab._core.effort import Tier
from nukes_lab._core.policy import Player
from nukes_lab._core.streams import Stream
from nukes_lab._games.risk_legacy.board.components import MOST_TERRITORIES
from nukes_lab._games.risk_legacy.engine.game import Game, setting_of, states_of
from nukes_lab._games.risk_legacy.engine.memory import listings, zeroed
from nukes_lab._games.risk_legacy.engine.notation import text_of
from nukes_lab._games.risk_legacy.engine.setting import Setting
from nukes_lab._games.risk_legacy.kernel.rules import NO_ACTION
from nukes_lab._games.risk_legacy.players.kernel import records as r
from nukes_lab._games.risk_legacy.players.kernel.playout import ERRAND, SCORE, play_games
from nukes_lab._games.risk_legacy.players.odds import battle_odds
from nukes_lab._players.general import RandomPlayer

_threads = threading.local()
_NO_LINE = np.zeros(0, np.int32)
# Past so many territories, a player's weights move towards those that it has for the largest maps.
_SMALL = 60


@dataclass(frozen=True, repr=False)
class Planner(Player):
    """It plays the plan of up to `depth` territories that its weights value most."""

    _weights: tuple[float, ...]
    _large_weights: tuple[float, ...]
    noise: float
    depth: int
    # Whether luck, and not the player, decides its faction and start, and its rewards.
    dealt_start: bool = False
    dealt_reward: bool = False

    @property
    def weights(self) -> dict[str, float]:
        return dict(zip(r.WEIGHTS, self._weights, strict=True))

    @property
    def large_weights(self) -> dict[str, float]:
        return dict(zip(r.WEIGHTS, self._large_weights, strict=True))

    def weights_on(self, territories: int) -> list[float]:
        part = max(0.0, math.log(territories / _SMALL, MOST_TERRITORIES / _SMALL))
        pairs = zip(self._weights, self._large_weights, strict=True)
        return [small + part * (large - small) for small, large in pairs]

    @property
    def tier(self) -> Tier:
        return Tier.SCRIPTED if self.depth == 1 else Tier.JUDGING

    def act(self, game: Game, stream: Stream, seats: int) -> str:
        setting, line = setting_of(game), np.zeros(1, np.int32)
        table = Table.seating(setting, [self] * game.seats, int(stream.random() * 2**53))
        table.play(states_of(game), [0], line=line, most_actions=1)
        return text_of(int(line[0]), setting)

    def to_document(self) -> dict[str, Any]:
        dealt = {"dealt_start": self.dealt_start, "dealt_reward": self.dealt_reward}
        weights = {"weights": self.weights, "large_weights": self.large_weights}
        return {"kind": "planner", **weights, "noise": self.noise, "depth": self.depth, **dealt}


def is_compiled(player: Player) -> bool:
    return isinstance(player, Planner | RandomPlayer)


def styles_of(players: Sequence[Player], setting: Setting) -> NDArray[Any]:
    styles = zeroed(r.STYLE, len(players))
    for seat, player in enumerate(players):
        if isinstance(player, Planner):
            rest = (r.PLANNING, player.depth, player.dealt_start, player.dealt_reward)
            styles[seat] = (*player.weights_on(len(setting.territories)), player.noise, *rest)
        else:
            styles["kind"][seat] = r.AT_RANDOM if is_compiled(player) else r.IN_PYTHON
    return styles


@dataclass(frozen=True, eq=False)
class Table:
    setting: Setting
    styles: NDArray[Any]
    seed: int

    @classmethod
    def seating(cls, setting: Setting, players: Sequence[Player], seed: int) -> "Table":
        return cls(setting, styles_of(players, setting), seed)

    def play(
        self,
        states: NDArray[Any],
        numbers: Any,
        *,
        openings: NDArray[Any] | None = None,
        line: NDArray[np.int32] = _NO_LINE,
        scores: NDArray[Any] | None = None,
        given: int = NO_ACTION,
        most_actions: int = 2**62,
    ) -> NDArray[Any]:
        """Play the games of these numbers, each in its state or all from the openings in one.

        A game that waits for a player in Python goes on from its `scores` with the action `given`.
        """
        if not hasattr(_threads, "minds"):
            _threads.minds = zeroed(r.MIND)
        errands, numbers = zeroed(ERRAND), np.asarray(numbers, np.int64)
        errands[0] = (signed(self.seed), given, most_actions)
        scores = zeroed(SCORE, len(numbers)) if scores is None else scores
        play_games(
            states[:0] if openings is None else openings,
            states,
            self.setting.worlds,
            self.styles,
            battle_odds(),
            _threads.minds,
            listings(),
            errands,
            numbers,
            scores,
            line,
        )
        return scores
