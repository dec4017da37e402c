"""A game in which a person holds one seat."""

import functools
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from nukes_lab._core.game import CHANCE, MOST_ACTIONS, UNFINISHED, GameFault, draw
from nukes_lab._core.record import GameRecord, position_of, with_actions
from nukes_lab._core.record_text import record_text
from nukes_lab._core.streams import FOR_CHANCE, Stream
from nukes_lab._simulation.faults import blamed
from nukes_lab._simulation.seeds import child_seed

# Gives the rival's next actions, from a game, the decision's seed and the whole game's.
Plan: TypeAlias = Callable[[Any, int, int], Sequence[Any]]


@dataclass(frozen=True)
class Match:
    """The person holds `seat`, or only watches if it is None. `rival` plays the other seats."""

    record: GameRecord
    seat: int | None = None
    rival: str | None = None
    seed: int = 0

    @functools.cached_property
    def document(self) -> dict[str, Any]:
        text = record_text(self.record) if position_of(self.record) else str(self.record)
        return {"record": text, "seat": self.seat, "rival": self.rival, "seed": self.seed}

    @property
    def awaits_reply(self) -> bool:
        """Whether a rival or chance is to move in the person's game."""
        return self.seat not in (None, self.record.final.to_move) and self.record.result is None

    @property
    def outcome(self) -> str:
        """How the game stands for the person: "won", "lost", "drawn" or "unfinished"."""
        result = self.record.result
        if result is None or result.by == UNFINISHED:
            return "unfinished"
        return "drawn" if result.winner is None else "won" if result.winner == self.seat else "lost"

    def checked(self) -> "Match":
        """Refuse a record that is illegal, or on which the game's code fails."""
        with blamed():
            self.record.turns(), self.record.result, self.record.final.to_move
        return self

    def after(self, action: Any) -> "Match":
        return self._with([*self.record, action])

    def up_to(self, step: int) -> "Match":
        return self._with(self.record[:step])

    def with_replies(self, plan: Plan, stop: threading.Event) -> "Match":
        """Let chance and the rival play until the person's turn, the end, or `stop` is set."""
        game, actions = self.record.final, list(self.record)
        with blamed():
            while game.result is None and game.to_move != self.seat and not stop.is_set():
                if len(actions) - len(self.record) >= MOST_ACTIONS:
                    raise GameFault(f"Your turn did not come in {MOST_ACTIONS:,} actions.")
                # The numbers go by the action's place, so taking back draws no others.
                if game.to_move == CHANCE:
                    replies: Sequence[Any] = draw(
                        game, Stream(self.seed, len(actions), FOR_CHANCE)
                    )[:1]
                else:
                    replies = plan(game, child_seed(self.seed, len(actions)), self.seed)
                for action in replies:
                    game = game.play(action)
                    actions.append(action)
        return self._with(actions)

    def own_steps(self) -> list[int]:
        """Return the numbers of the actions that the person's seat took."""
        return [n for n, game in enumerate(self.record.positions[:-1]) if game.to_move == self.seat]

    def _with(self, actions: Sequence[Any]) -> "Match":
        return replace(self, record=with_actions(self.record, actions)).checked()
