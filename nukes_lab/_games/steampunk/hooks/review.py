"""Judging a position of Steampunk Fantasy by playing it out many times."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.game import CHANCE
from nukes_lab._core.policy import Player
from nukes_lab._core.streams import Stream
from nukes_lab._games.steampunk.engine.game import Game, setting_of, state_of
from nukes_lab._games.steampunk.players.seating import Commander, Table, outcomes_for, styles_of
from nukes_lab._games.steampunk.players.styles import SCRIPTS
from nukes_lab._players.examining import Candidate, Chances, Evaluation
from nukes_lab._review.hooks import ReviewHooks

# The secrets are dealt so many times, and each deal is played out so many times.
_DEALS, _GAMES = 12, 8
# Another action comes before the judge's own choice only if it leads by so many standard errors.
_CLEARLY = 2.5


class _SteampunkReview(ReviewHooks):
    """It weighs the judge's own choice and each script's. A search's games go on by its script."""

    def usual_judge(self) -> Player:
        return self.setup.player("greedy")

    def can_examine(self, player: Player) -> bool:
        return isinstance(player, Commander) or super().can_examine(player)

    def examine(self, game: Game, player: Player, seed: int, lines: int) -> Evaluation:
        if not isinstance(player, Commander):
            return super().examine(game, player, seed, lines)
        if (seat := game.to_move) == CHANCE:
            # Every order is written, and nobody has a choice that its knowledge could flatter.
            return Evaluation(_chances(_shares([game] * _DEALS, player, seed)))
        players = (player, *map(self.setup.player, SCRIPTS))
        own, *others = dict.fromkeys(one.plan(game, seed, 0)[0] for one in players)
        deals = _deals(game, player, seed)
        # Every action meets the same deals and the same dice, so that luck tells them apart less.
        won = {a: _shares([one.play(a) for one in deals], player, seed) for a in (own, *others)}

        def lead(action: str) -> float:
            gains = (won[action] - won[own]) * (1 if seat else -1)
            return float(gains.mean() - _CLEARLY * gains.std(ddof=1) / math.sqrt(len(gains)))

        ranked = sorted(won, key=lambda action: (-lead(action), action != own))
        found = [Candidate([action], (), _chances(won[action])) for action in ranked[:lines]]
        return Evaluation(_chances(won[own]), found)

    def weigh(self, game: Game, action: str, player: Player, seed: int) -> Chances:
        assert isinstance(player, Commander)
        return _chances(
            _shares([one.play(action) for one in _deals(game, player, seed)], player, seed)
        )


def _deals(game: Game, player: Commander, seed: int) -> list[Game]:
    """Draw the enemy's secrets again, with orders such as the judge would write for it."""
    rng, seat = Stream(seed).generator, game.to_move
    table = Table(setting_of(game), styles_of([player.script] * 2), seed)
    return [table.reordered(game.sample(seat, rng), 1 - seat, deal) for deal in range(_DEALS)]


def _shares(starts: Sequence[Game], player: Commander, seed: int) -> NDArray[np.float64]:
    """Give seat 1's share of each game, which is a half for a draw."""
    table = Table(setting_of(starts[0]), styles_of([player.script] * 2), seed)
    winners = np.concatenate(
        [
            table.play(state_of(start), outcomes_for(np.arange(_GAMES) + deal * _GAMES))["winner"]
            for deal, start in enumerate(starts)
        ]
    )
    return np.where(winners < 0, 0.5, winners)


def _chances(shares: NDArray[np.float64]) -> Chances:
    return np.array([1 - shares.mean(), shares.mean()])


HOOKS = _SteampunkReview
