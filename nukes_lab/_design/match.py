"""A game in which a person holds one seat, or people hold them all."""

import functools
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from nukes_lab._core.game import CHANCE, MOST_ACTIONS, UNFINISHED, GameFault, draw
from nukes_lab._core.policy import entry_for
from nukes_lab._core.record import GameRecord, position_of, with_actions, with_notes
from nukes_lab._core.record_text import record_text
from nukes_lab._core.streams import FOR_CHANCE, Stream
from nukes_lab._simulation.faults import blamed
from nukes_lab._simulation.seeds import child_seed

# Gives the rival's next actions, from a game, the decision's seed and the whole game's.
Plan: TypeAlias = Callable[[Any, int, int], Sequence[Any]]
# In place of a rival: people play every seat, and in the second case enter what chance did too.
PEOPLE, PEOPLE_WITH_DICE = "people at this screen", "people with real dice or cards"


@dataclass(frozen=True)
class Match:
    """The person holds `seat`, or only watches if it is None. `rival` plays the other seats.

    Where players can change seats, `seat` is the one held after the last action.
    """

    record: GameRecord
    seat: int | None = None
    rival: str | None = None
    seed: int = 0

    @functools.cached_property
    def document(self) -> dict[str, Any]:
        text = record_text(self.record) if position_of(self.record) else str(self.record)
        return {"record": text, "seat": self.seat, "rival": self.rival, "seed": self.seed}

    @property
    def is_shared(self) -> bool:
        """Whether people hold every seat."""
        return self.seat is not None and self.rival in (PEOPLE, PEOPLE_WITH_DICE)

    @property
    def is_over(self) -> bool:
        """A resignation ends a record even where it leaves several seats, and so no result."""
        return self.record.result is not None or bool(self.record.resigned)

    @property
    def awaits_reply(self) -> bool:
        """Whether a rival or chance is to move in the person's game."""
        is_played = self.seat is not None and not self.is_over
        return is_played and not self.is_by_hand(self.record.final, self.seat)

    @property
    def outcome(self) -> str:
        """How the game stands for the person: "won", "lost", "drawn" or "unfinished"."""
        result = self.record.result
        if self.seat in self.record.resigned:
            return "lost"
        if result is None or result.by == UNFINISHED:
            return "unfinished"
        return "drawn" if result.winner is None else "won" if result.winner == self.seat else "lost"

    def is_by_hand(self, game: Any, seat: int | None) -> bool:
        """Say whether a person chooses here, when the person's own seat is that one."""
        if game.to_move == CHANCE:
            return self.is_shared and self.rival == PEOPLE_WITH_DICE and hasattr(game, "chances")
        return self.is_shared or game.to_move == seat

    def exchanges(self) -> list[int]:
        """Give the numbers of the actions by which the players changed seats."""
        swaps = entry_for(self.record.start).swaps_players
        return [step for step, action in enumerate(self.record) if swaps(action)]

    def seat_at(self, step: int) -> int | None:
        """Give the person's seat after so many actions."""
        return _changed(self.seat, sum(later >= step for later in self.exchanges()))

    def own_steps(self) -> list[int]:
        """Give the numbers of the actions that people took."""
        steps, seat, exchanges = [], self.seat_at(0), self.exchanges()
        for step, game in enumerate(self.record.positions[:-1]):
            if self.is_by_hand(game, seat):
                steps.append(step)
            seat = _changed(seat, step in exchanges)
        return steps

    def checked(self) -> "Match":
        """Refuse a record that is illegal, or on which the game's code fails."""
        with blamed():
            self.record.turns(), self.record.result, self.record.final.to_move
        return self

    def after(self, *actions: Any) -> "Match":
        longer = self._with([*self.record, *actions])
        swaps = len(longer.exchanges()) - len(self.exchanges())
        return replace(longer, seat=_changed(self.seat, swaps))

    def up_to(self, step: int) -> "Match":
        """Give the game as it stood after so many actions, before anybody resigned."""
        return replace(self._with(self.record[:step]), seat=self.seat_at(step)).noted(resigned=())

    def noted(self, **notes: Any) -> "Match":
        """Give the same game with other `names`, `comments` or seats that have `resigned`."""
        record = with_notes(self.record, **notes)
        # The very same positions, so that what is on offer in one stays on offer.
        record.positions = self.record.positions
        return replace(self, record=record)

    def with_replies(self, plan: Plan, stop: threading.Event) -> "Match":
        """Let chance and the rival play until a person's turn, the end, or `stop` is set."""
        game, seat, replies = self.record.final, self.seat, list[Any]()
        swaps = entry_for(game).swaps_players
        with blamed():
            while game.result is None and not self.is_by_hand(game, seat) and not stop.is_set():
                if len(replies) >= MOST_ACTIONS:
                    raise GameFault(f"Your turn did not come in {MOST_ACTIONS:,} actions.")
                # The numbers go by the action's place, so taking back draws no others.
                place = len(self.record) + len(replies)
                if game.to_move == CHANCE:
                    planned: Sequence[Any] = draw(game, Stream(self.seed, place, FOR_CHANCE))[:1]
                else:
                    planned = plan(game, child_seed(self.seed, place), self.seed)
                for action in planned:
                    game = game.play(action)
                    replies.append(action)
                    if swaps(action):
                        # The rest of the turn is now the person's.
                        seat = _changed(seat, 1)
                        break
        return self.after(*replies) if replies else self

    def _with(self, actions: Sequence[Any]) -> "Match":
        return replace(self, record=with_actions(self.record, actions)).checked()


def _changed(seat: int | None, times: int) -> int | None:
    return None if seat is None else seat ^ times % 2
