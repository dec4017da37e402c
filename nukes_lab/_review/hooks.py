"""What a game may add to the judging of positions, in its `hooks/review.py`."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from nukes_lab._core.effort import Tier
from nukes_lab._core.errors import InputError
from nukes_lab._core.game import notation
from nukes_lab._core.policy import Player
from nukes_lab._core.resolved import ResolvedSetup, hooks_for
from nukes_lab._core.wording import quoted
from nukes_lab._players import examining
from nukes_lab._players.examining import Chances, Evaluation
from nukes_lab._players.general import MctsPlayer
from nukes_lab._players.roster import MCTS
from nukes_lab._plots.canvas import Picture

_DOUBT = 0.002


class ReviewHooks:
    # The action by which the mover changes seats with its rival, if the game has one.
    exchange: str | None = None

    def __init__(self, setup: ResolvedSetup) -> None:
        self.setup = setup

    def usual_judge(self) -> Player:
        if MCTS not in self.setup.roster.plans:
            raise InputError(
                f"The secrets of {self.setup.name} cannot be drawn again, so no search can judge "
                "its positions without seeing them."
            )
        usual = self.setup.usual_player(Tier.SEARCHING)
        return usual if isinstance(usual, MctsPlayer) else self.setup.player(f"{MCTS}-1000")

    def can_examine(self, player: Player) -> bool:
        return isinstance(player, MctsPlayer)

    def examine(self, game: Any, player: Player, seed: int, lines: int) -> Evaluation:
        """Give each seat's chance in a game that is still going, and so many of the best turns."""
        assert isinstance(player, MctsPlayer)
        return examining.examine(game, player, self.setup.seats, seed, lines)

    def weigh(self, game: Any, action: Any, player: Player, seed: int) -> Chances:
        """In a game with secrets, give the chances after an action that `examine` left out."""
        raise InputError(f"This game's judge cannot weigh {quoted(notation(action))}.")

    def may_be_a_mistake(self, game: Any, action: Any, player: Player, seed: int) -> bool:
        """Say whether a review should search a choice. A game of many choices screens them here."""
        return True

    def doubted(self, game: Any, chances: Chances) -> Chances:
        """Draw a search's chances towards even, since only a proof gives certainty."""
        return (1 - _DOUBT) * chances + _DOUBT / max(self.setup.seats, 2)

    def forced_win(self, game: Any, seat: int) -> Any:
        """Give a proof, with its `turns` and its `line`, if the seat is found to force a win."""
        return None

    def picture(self, game: Any, turn: Sequence[str]) -> str:
        """Draw a position as SVG or HTML, with a turn marked on it if the game has a way."""
        return self.setup.picture(game)

    def openings_figure(
        self, start: Any, table: pd.DataFrame, *notes: str | None
    ) -> Picture | None:
        """Draw first turns on the board, if the game has one."""
        return None


def review_hooks(setup: ResolvedSetup) -> ReviewHooks:
    return hooks_for(setup, "review", ReviewHooks)
