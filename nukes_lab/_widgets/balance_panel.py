"""Measuring the board on screen, in the background."""

import threading
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w

from nukes_lab._analysis.balance import Balance, balance
from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.errors import InputError, checked_seed, one_of
from nukes_lab._core.files import PathLike
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.design import measurement
from nukes_lab._games.nukes.design.measurement import (
    Measurement,
    Pin,
    Question,
    name_of,
    subject_of,
)
from nukes_lab._games.nukes.drawing.svg import board_svg
from nukes_lab._games.nukes.engine.setting import rules_for, with_rules
from nukes_lab._games.nukes.formats.layouts import load_layout
from nukes_lab._games.nukes.kernel.tokens import MOST_SEATS
from nukes_lab._games.nukes.widgets.editor import Editor
from nukes_lab._players.policies import policies
from nukes_lab._simulation.results import Results
from nukes_lab._widgets import parts
from nukes_lab._widgets.balance_view import balance_html, comparison_html, pin_html
from nukes_lab._widgets.parts import button, dropdown, note, row
from nukes_lab._widgets.rules_form import RulesForm
from nukes_lab._widgets.shelf import Shelf

_LADDER, _SAME = "weak to strong", "the same"
_INVITATION = "Simulate plays many games on this board, to see if it is fair."


class BalancePanel(parts.Shown):
    """Measures an editor's board, or a layout, while you go on working.

    `result` is the latest `Balance`, and `stale` says whether the board or the rules have changed.
    """

    def __init__(
        self,
        source: Editor | Layout | PathLike,
        *,
        effort: str = "quick",
        seed: int = 0,
        edition: str | None = None,
    ) -> None:
        self._source = (
            source if isinstance(source, Editor) else load_layout(source, edition=edition)
        )
        if isinstance(source, Editor) and edition is not None:
            source._switch(edition)
        self._seed, self._followed = checked_seed(seed), self.layout
        # A run's figures are `_live` until it ends, so one that fails or dies replaces nothing.
        self._latest: Measurement | None = None
        self._live: Measurement | None = None
        self._pinned: Pin | None = None
        self._words, self._comparison = parts.faint(_INVITATION), ""
        # The run's thread and the editor's both show things, and the later must have the last word.
        self._showing = threading.RLock()
        self._watch: Callable[[Results], object] | None = None
        self._watchers: list[Callable[[], object]] = []

        self._job, self._view = parts.Job(self._describe), parts.styled(w.HTML(), "nl-result")
        guard = self._job.message.guard
        self._form = RulesForm(self._ruled, self.layout)
        self._shelf = Shelf("Earlier results", self._go_back, self._job.message)
        self._players = [dropdown("Players", [_LADDER], self._refresh)]
        self._players += [dropdown(f"Seat {n}", [_SAME]) for n in range(1, MOST_SEATS)]
        self._effort = dropdown("Effort", list(EFFORTS), value=one_of("effort", effort, EFFORTS))
        self._until = w.Checkbox(description="Run until known", indent=False)
        for choice in (*self._players, self._effort, self._until):
            choice.observe(lambda _: self._tell(), "value")
        self._run = button("Simulate", guard(self.run), main=True)
        self._pin = button(
            "Pin this board", guard(self._toggle_pin), "Later runs are compared with it"
        )
        self._games = button("Watch these games", self._show_games)
        self.widget = parts.stack(
            w.HTML(parts.title("Balance")),
            row(*self._players, self._effort, self._until),
            row(self._run, self._pin, self._games, self._job.controls),
            self._job.message,
            self._shelf.widget,
            self._view,
            self._form.widget,
            name="nl-balance",
        )
        if isinstance(source, Editor):
            source._watchers.append(self._follow)
        self._refresh()

    @property
    def layout(self) -> Layout:
        return self._source.layout if isinstance(self._source, Editor) else self._source

    @property
    def result(self) -> Balance | None:
        shown = self._live or self._latest
        return shown.balance if shown else None

    @property
    def stale(self) -> bool:
        shown = self._live or self._latest
        return shown is not None and shown.question.subject != subject_of(self._board)

    def run(self) -> None:
        """Start measuring in the background, as the Simulate button does."""
        question, until_known = self._question(), self._until.value
        self._job.start(lambda: self._measure(question, until_known))

    def wait(self) -> Balance | None:
        """The result, once the run is over."""
        self._job.wait()
        return self.result

    def _saved(self) -> dict[str, Any]:
        # No lock: a watcher may ask while it holds another widget's.
        latest, pinned = self._latest, self._pinned
        return {
            "players": [choice.value for choice in self._players],
            "effort": self._effort.value,
            "until_known": self._until.value,
            "result": latest and latest.document,
            "pin": pinned and pinned.document,
            "earlier": self._shelf.saved(),
        }

    def _restore(self, saved: Mapping[str, Any]) -> None:
        result, pin = saved.get("result"), saved.get("pin")
        latest = None if result is None else measurement.from_document(result)
        pinned = None if pin is None else measurement.pin_from(pin)
        effort = one_of("effort", saved.get("effort", self._effort.value), EFFORTS)
        players = list(saved.get("players", []))
        self._shelf.restore(saved.get("earlier", []))
        self._latest, self._pinned = latest, pinned
        self._effort.value, self._until.value = effort, bool(saved.get("until_known"))
        for choice, name in zip(self._players, players, strict=False):
            choice.value = name if name in choice.options else choice.options[0]
        self._describe()

    @property
    def _board(self) -> Layout:
        """The board with the form's rules as its own."""
        source = self._source
        return source.layout if isinstance(source, Editor) else with_rules(source, self._form.rules)

    def _playable(self) -> Layout:
        for name, fault in self._form.faults.items():
            raise InputError(f"Mend {name} under Rulings and set-up first: {fault}")
        return self._board

    def _question(self) -> Question:
        names = [choice.value for choice in self._players[: max(self.layout.seats, 1)]]
        players = None if _LADDER in names else tuple(names[0] if n == _SAME else n for n in names)
        return Question(self._playable(), players, self._effort.value)

    def _ruled(self) -> None:
        """The rules go with the editor's board, into its saves and its set-up sheet."""
        if not self._job.running:
            self._job.message.value = ""
        if isinstance(self._source, Editor) and self._form.rules != rules_for(self.layout, None):
            self._source._edit(with_rules(self.layout, self._form.rules))
        self._refresh()

    def _follow(self) -> None:
        if self.layout != self._followed and not self._job.running:
            self._job.message.value = ""
        self._followed = self.layout
        self._form.show(self.layout)
        self._refresh()

    def _toggle_pin(self) -> None:
        with self._showing:
            if self._pinned:
                if self._pinned.measured is not self._latest:
                    self._set_aside(self._pinned.measured)
                self._pinned = None
            else:
                self._pinned = Pin(self._playable()).knowing(self._latest)
            self._describe()

    def _show_games(self) -> None:
        if self._watch and self.result:
            self._watch(self.result.results[self.result.leading])

    def _go_back(self, work: Mapping[str, Any]) -> None:
        self._settle(measurement.from_document(work))

    def _set_aside(self, old: Measurement | None) -> None:
        if old:
            self._shelf.put(old.label, old.document, minor=old.balance.interrupted)

    def _settle(self, new: Measurement) -> None:
        """Show a result for good, and shelve the one that it replaces."""
        with self._showing:
            old, self._latest, self._live = self._latest, new, None
            if old and old.document != new.document:
                self._set_aside(old)
            self._pinned = self._pinned and self._pinned.knowing(new)
            self._describe()

    def _measure(self, question: Question, until_known: bool) -> None:
        def ask(asked: Question, watch: Callable[[Balance], None], known: bool) -> Measurement:
            layout, rules = asked.subject
            found = balance(
                layout,
                effort=asked.effort,
                policies=asked.players,
                rules=rules,
                seed=self._seed,
                until_known=known,
                watch=watch,
                progress=self._job.report,
                stop=self._job.stop,
            )
            return Measurement(asked, found)

        def show(found: Balance) -> None:
            self._live, self._job.message.value = Measurement(question, found), ""
            self._describe()

        latest, pinned = self._latest, self._pinned
        # The same seed would only play the same games again.
        only_the_pin = (
            latest and latest.answers(question) and pinned and pinned.wanted(question)
        ) and not until_known
        try:
            if not only_the_pin:
                self._settle(ask(question, show, until_known))
        finally:
            self._live = None
        pinned = self._pinned
        if pinned and (asked := pinned.wanted(question)) and not self._job.stop.is_set():
            try:
                found = ask(asked, lambda _: None, False)
            except InputError as error:
                raise InputError(f"The pinned board cannot be measured. {error}") from None
            with self._showing:
                self._pinned = self._pinned and self._pinned.knowing(found)

    def _refresh(self) -> None:
        with self._showing:
            for choice in self._players:
                parts.offer(choice, [choice.options[0], *policies(edition=self.layout.edition)])
            for seat, choice in enumerate(self._players[1:], start=1):
                parts.reveal(choice, self._players[0].value != _LADDER and seat < self.layout.seats)
            self._run.disabled = self._shelf.button.disabled = self._job.running
            self._pin.description = "Unpin" if self._pinned else "Pin this board"
            parts.reveal(self._games, self._watch and self.result and not self._job.running)
            words, beside, shown = self._words, self._comparison, self._live or self._latest
            if shown and self.stale:
                stale = (
                    "Stale: the board or its rules have changed. Simulate again. These figures "
                    f"are for {name_of(shown.question.board)}, as it was then."
                )
                words = f'{note(stale, "doubt")}<div class="nl-stale">{words}</div>'
            if self._pinned:
                if why := self._no_comparison(self._pinned):
                    beside = note(why)
                words += pin_html(self._pinned.board, beside)
            self._view.value = words

    def _no_comparison(self, pinned: Pin) -> str:
        """Say why the board on screen is not compared with the pinned one, if it is not."""
        if obstacle := pinned.obstacle(self._board):
            return obstacle
        if self._live:
            return "The comparison comes when this run is over."
        if self._latest is None or self.stale:
            return "Simulate to compare this board with the pinned one."
        if self._latest.balance.interrupted and self._latest.balance.missing:
            return "The run was cancelled before its strongest players played. Simulate again."
        if pinned.wanted(self._latest.question):
            if self._job.running:
                return "The same players are now playing the pinned board..."
            return "The pinned board has no result with these players and this effort: Simulate."
        return ""

    def _describe(self) -> None:
        with self._showing:
            shown, pinned, self._comparison = self._live or self._latest, self._pinned, ""
            running = self._live is not None
            self._words = (
                balance_html(shown.balance, running) if shown else parts.faint(_INVITATION)
            )
            if shown and pinned and not running and (before := pinned.beside(shown.question)):
                self._comparison = comparison_html(before, shown.balance)
            self._refresh()
        if not running:
            self._tell()

    def _tell(self) -> None:
        for watcher in self._watchers:
            watcher()

    def _still(self) -> str:
        return board_svg(self.layout)
