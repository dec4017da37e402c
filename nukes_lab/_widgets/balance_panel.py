"""Measuring a set-up on screen, in the background."""

import threading
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w

from nukes_lab._analysis.balance import Balance, balance
from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.errors import InputError, checked_seed, one_of
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.tallies import has_games
from nukes_lab._widgets import measurement, parts
from nukes_lab._widgets.balance_view import balance_html, comparison_html, pin_html
from nukes_lab._widgets.hooks import WidgetHooks, widget_hooks
from nukes_lab._widgets.kept import Kept
from nukes_lab._widgets.measurement import Measurement, Pin, Question
from nukes_lab._widgets.parts import button, dropdown, note, row
from nukes_lab._widgets.rules_form import RulesForm
from nukes_lab._widgets.shelf import Shelf
from nukes_lab._widgets.source import source_of
from nukes_lab._widgets.style import Style
from nukes_lab._widgets.viewer import GameViewer, watch

_LEVELS, _SAME = "weak to strong", "the same"


class BalancePanel(parts.Shown, Kept):
    """Measures any set-up, a layout or an editor's board, while you go on working.

    `result` is the latest `Balance`, and `stale` says whether the set-up has changed since.
    """

    def __init__(
        self, source: Any, *, effort: str = "quick", seed: int = 0, edition: str | None = None
    ) -> None:
        self._source = source_of(source, edition)
        self._noun = noun = self._hooks.noun
        self._invitation = parts.faint(
            f"Simulate plays many games on this {noun}, to see if it is fair."
        )
        self._seed, self._followed = checked_seed(seed), self._source.setup
        # A run's figures are `_live` until it ends, so one that fails or dies replaces nothing.
        self._latest: Measurement | None = None
        self._live: Measurement | None = None
        self._pinned: Pin | None = None
        self._words, self._comparison = self._invitation, ""
        # The run's thread and the editor's both show things, and the later must have the last word.
        self._showing = threading.RLock()
        self._watch: Callable[[Results], object] = self._watch_below
        self._viewer: GameViewer | None = None
        self._watchers: list[Callable[[], object]] = []

        self._job, self._view = parts.Job(self._describe), parts.styled(w.HTML(), "nl-result")
        guard = self._job.message.guard
        self._form = RulesForm(self._source, self._ruled)
        self._shelf = Shelf("Earlier results", self._go_back, self._job.message)
        self._players = [dropdown("Players", [_LEVELS], self._refresh)]
        self._effort = dropdown("Effort", list(EFFORTS), value=one_of("effort", effort, EFFORTS))
        self._until = w.Checkbox(description="Run until known", indent=False)
        for choice in (*self._players, self._effort, self._until):
            choice.observe(lambda _: self._tell(), "value")
        self._run = button("Simulate", guard(self.run), main=True)
        self._pin = button(
            f"Pin this {noun}", guard(self._toggle_pin), "Later runs are compared with it"
        )
        self._games = button("Watch these games", guard(self._show_games))
        self._choices = row()
        self.widget = parts.stack(
            w.HTML(parts.title("Balance")),
            self._choices,
            row(self._run, self._pin, self._games, self._job.controls),
            self._job.message,
            self._shelf.widget,
            self._view,
            self._form.widget,
            Style(),
            name="nl-balance",
        )
        self._source.follow(self._follow)
        self._refresh()

    @property
    def layout(self) -> Any:
        """The board, or in a game without one, the set-up with the form's options."""
        return self._source.setup.layout

    @property
    def result(self) -> Balance | None:
        shown = self._live or self._latest
        return shown.balance if shown else None

    @property
    def stale(self) -> bool:
        shown = self._live or self._latest
        return shown is not None and shown.question.subject != self._hooks.subject

    def run(self) -> None:
        """Start measuring in the background, as the Simulate button does."""
        question, until_known = self._question(), self._until.value
        self._job.start(lambda: self._measure(question, until_known), self._hooks.starting)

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
        latest = None if result is None else measurement.from_document(result, self._hooks)
        pinned = None if pin is None else measurement.pin_from(pin, self._hooks)
        effort = one_of("effort", saved.get("effort", self._effort.value), EFFORTS)
        players = list(saved.get("players", []))
        self._shelf.restore(saved.get("earlier", []))
        self._latest, self._pinned = latest, pinned
        self._effort.value, self._until.value = effort, bool(saved.get("until_known"))
        for choice, name in zip(self._players, players + [None] * len(self._players), strict=False):
            choice.value = name if name in choice.options else choice.options[0]
        self._describe()

    @property
    def _hooks(self) -> WidgetHooks:
        return widget_hooks(self._source.setup)

    def _playable(self) -> ResolvedSetup:
        for name, fault in self._form.faults.items():
            raise InputError(f"Mend {name} under {self._hooks.form_title} first: {fault}")
        return self._source.setup

    def _question(self) -> Question:
        names = [choice.value for choice in self._players[: max(self._source.setup.seats, 1)]]
        players = None if _LEVELS in names else tuple(names[0] if n == _SAME else n for n in names)
        return Question(self._playable(), players, self._effort.value)

    def _ruled(self) -> None:
        if not self._job.running:
            self._job.message.value = ""
        self._refresh()

    def _follow(self) -> None:
        if self._source.setup != self._followed and not self._job.running:
            self._job.message.value = ""
        self._followed = self._source.setup
        self._form.show()
        self._refresh()

    def _offer_players(self) -> None:
        """Give each seat a choice. That of a seat which goes is hidden, and so is remembered."""
        seats, known = self._source.setup.seats, self._hooks.players()
        for seat in range(len(self._players), seats):
            self._players.append(dropdown(f"Seat {seat}", [_SAME], self._tell))
        self._choices.children = (*self._players, self._effort, self._until)
        for choice in self._players:
            parts.offer(choice, [choice.options[0], *known])
        for seat, choice in enumerate(self._players[1:], start=1):
            parts.reveal(choice, self._players[0].value != _LEVELS and seat < seats)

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
        if self.result:
            self._watch([*filter(has_games, self.result.results.values())][-1])

    def _watch_below(self, results: Results) -> None:
        if self._viewer is None:
            self._viewer = GameViewer(self._source, seed=self._seed)
            self.widget.children += (self._viewer.widget,)
        watch(self._viewer, results)

    def _go_back(self, work: Mapping[str, Any]) -> None:
        self._settle(measurement.from_document(work, self._hooks))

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
        def ask(asked: Question, look: Callable[[Balance], None], known: bool) -> Measurement:
            named = widget_hooks(asked.setup).players()
            found = balance(
                asked.subject,
                effort=asked.effort,
                policies=asked.players and [named.get(name, name) for name in asked.players],
                seed=self._seed,
                until_known=known,
                watch=look,
                progress=self._job.report,
                stop=self._job.stop,
            )
            return Measurement(asked, found)

        def show(found: Balance) -> None:
            self._live, self._job.message.value = Measurement(question, found), ""
            self._describe()

        latest, pinned = self._latest, self._pinned
        # The same seed would only play the same games again.
        only_the_pin = latest and latest.answers(question) and pinned and pinned.wanted(latest)
        try:
            if latest is None or until_known or not only_the_pin:
                self._settle(latest := ask(question, show, until_known))
        finally:
            self._live = None
        pinned = self._pinned
        if pinned and (asked := pinned.wanted(latest)) and not self._job.stop.is_set():
            try:
                found = ask(asked, lambda _: None, False)
            except InputError as error:
                raise InputError(f"The pinned {self._noun} cannot be measured. {error}") from None
            with self._showing:
                self._pinned = self._pinned and self._pinned.knowing(found)

    def _refresh(self) -> None:
        with self._showing:
            self._offer_players()
            self._run.disabled = self._shelf.button.disabled = self._job.running
            self._pin.description = "Unpin" if self._pinned else f"Pin this {self._noun}"
            parts.reveal(self._games, self.result and not self._job.running)
            words, beside, shown = self._words, self._comparison, self._live or self._latest
            if shown and self.stale:
                stale = (
                    f"Stale: {self._hooks.stale}. Simulate again. These figures "
                    f"are for {widget_hooks(shown.question.setup).label}, as it was then."
                )
                words = f'{note(stale, "doubt")}<div class="nl-stale">{words}</div>'
            if self._pinned:
                if why := self._no_comparison(self._pinned):
                    beside = note(why)
                words += pin_html(widget_hooks(self._pinned.setup), beside)
            self._view.value = words

    def _no_comparison(self, pinned: Pin) -> str:
        """Say why the set-up on screen is not compared with the pinned one, if it is not."""
        if obstacle := pinned.obstacle(self._source.setup):
            return obstacle
        if self._live:
            return "The comparison comes when this run is over."
        if self._latest is None or self.stale:
            return f"Simulate to compare this {self._noun} with the pinned one."
        if self._latest.balance.interrupted and self._latest.balance.missing:
            return "The run was cancelled before its strongest players played. Simulate again."
        if pinned.wanted(self._latest):
            if self._job.running:
                return f"The same players are now playing the pinned {self._noun}..."
            return f"The pinned {self._noun} has no result with these players and effort: Simulate."
        return ""

    def _describe(self) -> None:
        with self._showing:
            shown, pinned, self._comparison = self._live or self._latest, self._pinned, ""
            running = self._live is not None
            words = shown and balance_html(shown.balance, running, self._source.remedy)
            self._words = words or self._invitation
            before = shown and pinned and not running and pinned.beside(shown)
            if shown and before and shown.balance.leading in before.results:
                self._comparison = comparison_html(before, shown.balance, self._noun)
            self._refresh()
        if not running:
            self._tell()

    def _still(self) -> str:
        return self._hooks.picture()


def watch_with(panel: BalancePanel, show: Callable[[Results], object]) -> None:
    """Send the panel's games elsewhere, in place of a viewer of its own."""
    panel._watch = show
