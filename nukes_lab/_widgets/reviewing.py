"""The review of the game in the viewer: its graph, and the turns that lost most."""

import functools
from collections.abc import Sequence
from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import InputError
from nukes_lab._core.game import notation
from nukes_lab._core.record import GameRecord
from nukes_lab._core.running import RunOptions
from nukes_lab._review.graph import as_svg
from nukes_lab._review.judge import Judge
from nukes_lab._review.review import (
    WORST,
    Review,
    graph_of,
    heading,
    review_by,
    turn_sentence,
    unexplained,
)
from nukes_lab._widgets import parts
from nukes_lab._widgets.chance_graph import ChanceGraph
from nukes_lab._widgets.choices import Choices
from nukes_lab._widgets.parts import button, note


class Reviewing:
    """A review is shown for as long as its game, or one that has gone on from it, is open."""

    def __init__(self, viewer: Any) -> None:
        self._viewer = viewer
        self._asked: GameRecord | None = None
        self._found: Review | None = None
        self._listed: Review | None = None
        self.job = parts.Job(viewer._refresh)
        hint = "Draws each seat's chance through the game, and finds the turns that lost most"
        self.button = button("Review this game", viewer._job.message.guard(self._start), hint)
        self.graph, self.mistakes = ChanceGraph(self._jump), Choices()
        self.text, self._basis = parts.styled(w.HTML(), "nl-review"), w.HTML()
        self._result = parts.stack(self.graph, self.mistakes, self.text, self._basis)
        self.widget = parts.stack(self.job.controls, self.job.message, self._result)

    @property
    def better(self) -> Sequence[str]:
        """What the review would have played from the position on screen, if the turn lost."""
        if (row := self._row) is None:
            return ()
        done = self._viewer._step.value - self._turn_start(row)
        return row.best[done:]

    @property
    def _record(self) -> GameRecord | None:
        """The game itself, also while a line of it is explored."""
        left = self._viewer._exploring.left
        return left.match.record if left else self._viewer.record

    @property
    def _current(self) -> Review | None:
        found = self._found
        return found if found and self._is_of_this_game(found.record) else None

    @property
    def _row(self) -> Any:
        if (found := self._current) is None or self._viewer._is_exploring:
            return None
        table = found.table
        rows = table[(table["step"] == self._viewer._step.value) & (table["remark"] != "")]
        return next(rows.itertuples(), None)

    def refresh(self) -> None:
        viewer, record, found = self._viewer, self._record, self._current
        if self._asked is not None and not self._is_of_this_game(self._asked):
            self.job.stop.set()
        is_done = found and not found.interrupted and len(found.record) == len(record or ())
        parts.reveal(self.button, record and not (is_done or viewer._is_secret or self.job.running))
        parts.reveal(self._result, found)
        if found is None:
            self.graph.picture = self.text.value = ""
            return
        left, row = viewer._exploring.left, self._row
        assert record is not None
        self.graph.picture = as_svg(
            graph_of(found, record), left.step if left else viewer._step.value
        )
        self.text.value = note(turn_sentence(found, row, record), "doubt") if row else ""
        if found is not self._listed:
            self._listed = found
            self.mistakes.show(map(self._button, found.mistakes.head(WORST).itertuples()))
            said = [heading(found)] * found.interrupted + unexplained(found)
            said += filter(None, [found.notice, found.basis, *found.cautions])
            self._basis.value = parts.faint(" ".join(said))

    def _button(self, row: Any) -> tuple[str, Any]:
        return f"Turn {row.turn}: {row.remark}", functools.partial(self._jump, row.step)

    def _turn_start(self, row: Any) -> int:
        assert self._found is not None
        return int(self._found.win_chances.index[row.turn - 1][1])

    def _is_of_this_game(self, reviewed: GameRecord) -> bool:
        record = self._record
        if record is None or record.start is not reviewed.start or self._viewer._is_secret:
            return False
        return [*map(notation, reviewed)] == [*map(notation, record[: len(reviewed)])]

    def _start(self) -> None:
        def review() -> None:
            run = RunOptions(progress=self.job.report, stop=self.job.stop)
            self._found = review_by(Judge(setup, None, 0, run), record, run)

        with self._viewer._changing:
            if self._viewer._is_secret:
                raise InputError("A review shows the secrets, so ask when the game is over.")
            if not self.job.running and (asked := self._record):
                record, setup, self._asked = asked, self._viewer._judged, asked
                self.job.start(review, self._viewer._hooks.starting)

    def _jump(self, step: int) -> None:
        if self._current is not None:
            self._viewer._exploring.go_back(step)
            self._viewer._step.value = step
