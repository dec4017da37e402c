"""The controls with which the viewer goes through the games of results."""

from typing import Any

import ipywidgets as w

from nukes_lab._analysis.highlights import highlights
from nukes_lab._core.errors import InputError
from nukes_lab._design.match import Match
from nukes_lab._simulation.results import Results, checked_results
from nukes_lab._widgets import parts

_CHOOSE = "choose a game"


class Watching:
    def __init__(self, viewer: Any) -> None:
        self._viewer = viewer
        self._results: Results | None = None
        self._highlights: dict[str, tuple[int, int]] = {}
        self._searched = False
        self.finding = parts.Job(self._find_highlights)
        self.number = w.BoundedIntText(description="Game", max=0, layout={"width": "130px"})
        self.number.observe(viewer._chosen(lambda: self.show_game(self.number.value)), "value")
        self.picks = parts.dropdown("Go to", [_CHOOSE], viewer._chosen(self._go_to))
        self.widget = parts.row(self.number, self.picks)

    def show_results(self, results: Results, step: int = 0) -> None:
        """Show the first game at once, while a thread finds those worth watching."""
        match = Match(checked_results(results).replay(0))
        with self._viewer._changing:
            if results is not self._results:
                self._results, self._highlights, self._searched = results, {}, False
            self._viewer._open(match, step, _caption(results, 0), 0)
        self._find_highlights()

    def show_game(self, number: int, step: int = 0) -> None:
        if self._results is None:
            raise InputError("Games have numbers only in results: show some first.")
        match = Match(self._results.replay(number))
        self._viewer._open(match, step, _caption(self._results, number), number)

    def refresh(self) -> None:
        """The number and the highlight name the game on screen, or nothing."""
        viewer, picked = self._viewer, self.picks.value
        parts.reveal(self.widget, self._results)
        parts.reveal(self.number, viewer._numbered is not None)
        with viewer._following():
            if self._results is not None and viewer._numbered is not None:
                self.number.max = len(self._results) - 1
                self.number.value = viewer._numbered
            holds = self._highlights.get(picked) == (viewer._numbered, viewer._step.value)
            parts.offer(self.picks, [_CHOOSE, *self._highlights], picked if holds else _CHOOSE)

    def _find_highlights(self) -> None:
        def find() -> None:
            self.finding.message.value = parts.faint("Finding the games worth watching...")
            found = {r.what: (int(r.game), int(r.step)) for r in highlights(results).itertuples()}
            with self._viewer._changing:
                if results is self._results:
                    self._highlights = found
                    self.refresh()

        with self._viewer._changing:
            if self._results is not None and not self._searched and not self.finding.running:
                results, self._searched = self._results, True
                self.finding.start(find, "")

    def _go_to(self) -> None:
        if self.picks.value in self._highlights:
            self.show_game(*self._highlights[self.picks.value])


def _caption(results: Results, number: int) -> str:
    return f"Simulated game {number}: {results.players}."
