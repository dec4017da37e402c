"""A game with a limit on its length, for trying the code in random games."""

from dataclasses import dataclass
from typing import Any

from nukes_lab._core.game import UNFINISHED, Result


@dataclass(frozen=True)
class Capped:
    """The rules set no limit, and random players seldom win on a map of any size."""

    game: Any
    actions_left: int = 1_000

    @property
    def result(self) -> Result | None:
        return self.game.result or (None if self.actions_left else Result(None, UNFINISHED))

    def play(self, action: str) -> "Capped":
        return Capped(self.game.play(action), self.actions_left - 1)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.game, name)
