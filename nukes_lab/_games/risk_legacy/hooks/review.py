"""Judging a position of Risk Legacy by playing it out many times."""

import math

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.game import CHANCE
from nukes_lab._core.policy import Player
from nukes_lab._core.streams import Stream
from nukes_lab._games.risk_legacy.engine.game import Game, setting_of, states_of
from nukes_lab._games.risk_legacy.engine.memory import joined
from nukes_lab._games.risk_legacy.players.seating import Planner, Table
from nukes_lab._players.examining import Candidate, Chances, Evaluation
from nukes_lab._review.hooks import ReviewHooks

# The secrets are dealt so many times. The games are shared among the actions, down to the fewest.
_DEALS, _GAMES, _FEWEST = 8, 240, 48
# Another action comes before the judge's own choice only if it leads by so many standard errors.
_CLEARLY = 2.5
# A review searches a choice only if another player's did better by so much, in so many games.
_SUSPECT, _SCREENING = 0.12, 48
_ADVISERS = ("search", "learned")
# One troop, or one card of a payment, changes too little for so few games to show.
_SLIGHT = ("place", "pay")


class _RiskReview(ReviewHooks):
    def usual_judge(self) -> Player:
        return self.setup.player("greedy")

    def can_examine(self, player: Player) -> bool:
        return isinstance(player, Planner) or super().can_examine(player)

    def may_be_a_mistake(self, game: Game, action: str, player: Player, seed: int) -> bool:
        if action.partition(" ")[0] in _SLIGHT:
            return False
        stream, seat = Stream(seed), game.to_move
        seen = game.sample(seat, stream.generator)
        advice = {self.setup.player(name).act(seen, stream, game.seats) for name in _ADVISERS}
        if advice == {action} or not isinstance(player, Planner):
            return advice != {action}
        table = Table.seating(setting_of(game), [player] * game.seats, seed)
        won = {
            one: (_winners(table, [seen.play(one)], _SCREENING) == seat).mean()
            for one in {action, *advice}
        }
        return bool(max(won.values()) >= won[action] + _SUSPECT)

    def examine(self, game: Game, player: Player, seed: int, lines: int) -> Evaluation:
        if not isinstance(player, Planner):
            return super().examine(game, player, seed, lines)
        stream, seat = Stream(seed), game.to_move
        table = Table.seating(setting_of(game), [player] * game.seats, seed)
        knowing = (game.mover or 0) if seat == CHANCE else seat
        deals = [game.sample(knowing, stream.generator) for _ in range(_DEALS)]
        if seat == CHANCE:
            return Evaluation(_shares(_winners(table, deals, _GAMES), game.seats))
        legal, own = game.legal_actions(), player.act(deals[0], stream, game.seats)
        games = max(_FEWEST, _GAMES // len(legal))
        # Every action meets the same deals and the same dice, so that luck tells them apart less.
        winners = {one: _winners(table, [deal.play(one) for deal in deals], games) for one in legal}

        def lead(action: str) -> float:
            gains = (winners[action] == seat).astype(float) - (winners[own] == seat)
            return float(gains.mean() - _CLEARLY * gains.std(ddof=1) / math.sqrt(games))

        ranked = sorted(legal, key=lambda action: (-lead(action), action != own))
        found = [Candidate([one], (), _shares(winners[one], game.seats)) for one in ranked[:lines]]
        usual = _winners(table, deals, _GAMES) if games < _GAMES else winners[own]
        return Evaluation(_shares(usual, game.seats), found)


def _winners(table: Table, starts: list[Game], games: int) -> NDArray[np.int32]:
    openings = joined(map(states_of, starts))
    return table.play(states_of(starts[0]), np.arange(games), openings=openings)["winner"]


def _shares(winners: NDArray[np.int32], seats: int) -> Chances:
    """An unfinished game is shared among all."""
    counts = np.bincount(winners + 1, minlength=seats + 1)
    return (counts[1:] + counts[0] / seats) / len(winners)


HOOKS = _RiskReview
