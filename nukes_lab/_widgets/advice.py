"""The best turns from the position in the viewer, found in the background."""

from collections.abc import Sequence
from html import escape
from typing import Any

import ipywidgets as w

from nukes_lab._core.running import RunOptions
from nukes_lab._review.analysis import Analysis, analysis_by, line_cells
from nukes_lab._review.judge import Judge
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import button, note


class Advice:
    def __init__(self, viewer: Any) -> None:
        self._viewer = viewer
        # The latest position that was asked about, and its analysis once there is one.
        self._asked: Any = None
        self._found: Analysis | None = None
        self.job = parts.Job(viewer._refresh)
        self.switch = w.Checkbox(description="Show the best turn", indent=False)
        self.switch.observe(viewer._chosen(viewer._changed), "value")
        self.text = parts.styled(w.HTML(), "nl-advice")
        hint = "Plays it as an exploration, which leaves the game as it is"
        self.trial = button("Try the best turn", viewer._job.message.guard(self._try), hint)
        self.widget = parts.stack(self.job.message, self.text, parts.row(self.trial))

    @property
    def best(self) -> Sequence[str]:
        """The best turn from the position on screen, if it is wanted and known."""
        found = self._current
        return found.lines[0].actions if found and found.lines else ()

    @property
    def _wanted(self) -> Any:
        viewer, game = self._viewer, self._viewer.game
        is_wanted = self.switch.value and game is not None and not viewer._is_secret
        return game if is_wanted and game.result is None else None

    @property
    def _current(self) -> Analysis | None:
        found = self._found
        return found if found and found.game is self._wanted else None

    def refresh(self) -> None:
        game, found = self._wanted, self._current
        parts.reveal(self.switch, not self._viewer._is_secret)
        parts.reveal(self.widget, game is not None)
        parts.reveal(self.trial, self.best)
        self.text.value = _html(found) if found else ""
        if game is not self._asked:
            # Its end refreshes the viewer, which then asks about whatever is on screen.
            self.job.stop.set()
        if not self.job.running and game is not self._asked:
            self._asked = game
            if game is not None and found is None:
                setup = self._viewer._judged
                self.job.start(lambda: self._analyse(setup, game), "Looking for the best turn.")

    def _analyse(self, setup: Any, game: Any) -> None:
        run = RunOptions(stop=self.job.stop)
        with run.interruptible():
            self._found = analysis_by(Judge(setup, None, 0, run), game)
        if run.interrupted:
            self._asked = None

    def _try(self) -> None:
        if self.best:
            self._viewer._exploring.explore(self.best)


def _html(found: Analysis) -> str:
    rows = [map(escape, line_cells(line)[:2]) for line in found.lines]
    return (
        note(" ".join(found.findings))
        + parts.table(["Best turns", "Its player's chance"], rows) * bool(rows)
        + parts.faint(" ".join(filter(None, [found.notice, found.basis, *found.cautions])))
    )
