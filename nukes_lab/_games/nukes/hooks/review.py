"""What Nukes adds to the judging of positions: its own search, its solver and its board."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from nukes_lab._core.policy import Player, entry_for
from nukes_lab._games.nukes.drawing import turns
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.players import examining
from nukes_lab._games.nukes.players.proof import Proof, quick_win
from nukes_lab._players.examining import Chances, Evaluation
from nukes_lab._plots.canvas import Picture
from nukes_lab._review.hooks import ReviewHooks

# The search is too bold, and more so where a third seat can choose the winner. So this part of its
# chances is shared among the seats that are left. Both were fitted to played games.
_DOUBT_OF_TWO, _DOUBT_OF_MORE = 0.05, 0.2


class _NukesReview(ReviewHooks):
    exchange = "take"

    def usual_judge(self) -> Player:
        return self.setup.roster.player(examining.USUAL_JUDGE)

    def can_examine(self, player: Player) -> bool:
        return examining.can_examine(player) or super().can_examine(player)

    def examine(self, game: Game, player: Player, seed: int, lines: int) -> Evaluation:
        if examining.can_examine(player):
            return examining.examine(game, player, seed, lines)
        return super().examine(game, player, seed, lines)

    def doubted(self, game: Game, chances: Chances) -> Chances:
        left = np.isin(range(game.seats), entry_for(game).seats_left(game, None))
        doubt = _DOUBT_OF_TWO if left.sum() == 2 else _DOUBT_OF_MORE
        return (1 - doubt) * chances + doubt * left / left.sum()

    def forced_win(self, game: Game, seat: int) -> Proof | None:
        return quick_win(game, seat)

    def picture(self, game: Game, turn: Sequence[str]) -> str:
        return turns.turn_svg(game, turn)

    def openings_figure(self, start: Game, table: pd.DataFrame, *notes: str | None) -> Picture:
        return turns.openings_figure(start, table, *notes)


HOOKS = _NukesReview
