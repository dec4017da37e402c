"""A game as its opening and its actions."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from typing import Any

from nukes_lab._core.wording import counted
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._games.nukes.engine.game import Game, Result


class GameRecord(Sequence[Action]):
    """A sequence of actions from `start`. positions[i] is the game before action i."""

    def __init__(self, start: Game, actions: Iterable[str]) -> None:
        self.start = start
        self.actions = tuple(a if isinstance(a, Action) else Action(a) for a in actions)

    @functools.cached_property
    def positions(self) -> tuple[Game, ...]:
        return tuple(itertools.accumulate(self.actions, Game.play, initial=self.start))

    @property
    def final(self) -> Game:
        return self.positions[-1]

    @property
    def result(self) -> Result | None:
        return self.final.result

    def turns(self) -> list[tuple[int, list[Action]]]:
        """Each turn's seat and actions."""
        turns: list[tuple[int, list[Action]]] = []
        for game, action in zip(self.positions, self.actions, strict=False):
            if not turns or not game.mid_turn:
                turns.append((game.to_move, []))
            turns[-1][1].append(action)
        return turns

    def __len__(self) -> int:
        return len(self.actions)

    def __getitem__(self, index: Any) -> Any:
        return self.actions[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GameRecord):
            return NotImplemented
        return (self.start, self.actions) == (other.start, other.actions)

    def __str__(self) -> str:
        lines = [
            f"{number:3}. seat {seat}: {'; '.join(actions)}"
            for number, (seat, actions) in enumerate(self.turns(), start=1)
        ]
        return "\n".join([*lines, str(self.result or "unfinished")])

    def __repr__(self) -> str:
        return f"<GameRecord: {counted(len(self), 'action')}, {self.result or 'unfinished'}>"
