"""Trying moves for every seat from any position, with a way back to the game."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from nukes_lab._core.errors import whole_number
from nukes_lab._core.game import notation
from nukes_lab._core.wording import counted
from nukes_lab._design.match import PEOPLE, Match
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import button

_CAPTION = "You are exploring: move for any seat, at any point. The game itself stays as it was."


class Left(NamedTuple):
    """The game that was on screen when the exploring began."""

    match: Match
    step: int
    caption: str
    number: int | None


class Exploring:
    def __init__(self, viewer: Any) -> None:
        self._viewer, guard = viewer, viewer._job.message.guard
        self.left: Left | None = None
        hint = "Try moves for every seat from the position on screen"
        self.button = button("Explore", guard(self.explore), hint)
        self.back = button("Back to the game", guard(self.go_back), main=True)

    @property
    def is_open(self) -> bool:
        game = self._viewer.game
        return game is not None and game.result is None and not self._viewer._is_secret

    def refresh(self) -> None:
        parts.reveal(self.button, self.left is None and self.is_open)
        parts.reveal(self.back, self.left is not None)

    def explore(self, actions: Sequence[Any] = ()) -> None:
        """Branch off at the position on screen, with these actions."""
        viewer = self._viewer
        with viewer._changing:
            if not self.is_open:
                return
            match, step = viewer._match, viewer._step.value
            line = replace(match.up_to(step), seat=0, rival=PEOPLE).after(*actions)
            if self.left is None:
                self.left = Left(match, step, viewer._caption, viewer._numbered)
            elif not _begins(match, line):
                self._keep_line()
            viewer._caption, viewer._numbered = _CAPTION, None
            viewer._set(line)
        viewer._seat.await_rivals()

    def go_back(self, step: int | None = None) -> None:
        viewer = self._viewer
        with viewer._changing:
            if (left := self.end()) is None:
                return
            viewer._caption, viewer._numbered = left.caption, left.number
            viewer._set(left.match, left.step if step is None else step)
        viewer._seat.await_rivals()

    def end(self) -> Left | None:
        """Shelve the line on screen, and give the game that was left for it, if one was."""
        if (left := self.left) is not None:
            self._keep_line()
            self.left = None
        return left

    def saved(self) -> dict[str, Any] | None:
        left = self.left
        return left and left.match.document | {"step": left.step, "caption": left.caption}

    def read(self, saved: Mapping[str, Any] | None) -> Left | None:
        if saved is None or (match := self._viewer._shelf.match_from(saved)) is None:
            return None
        step = whole_number("The action that was left", saved["step"], 0, len(match.record))
        return Left(match, step, str(saved["caption"]), None)

    def _keep_line(self) -> None:
        assert self.left is not None
        line, game = self._viewer._match, self.left.match
        is_written = line.record.comments.items() - game.record.comments.items()
        if is_written or line.record.names != game.record.names or not _begins(line, game):
            turns = counted(len(line.record.turns()), "turn")
            self._viewer._shelf.keep(line, f"a line that you explored, of {turns}")


def _begins(part: Match, whole: Match) -> bool:
    """Say whether one game's actions are the first of another's."""
    return [*map(notation, part.record)] == [*map(notation, whole.record[: len(part.record)])]
