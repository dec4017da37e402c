"""Measuring the board on screen, in the background."""

import threading
from collections.abc import Callable
from typing import NamedTuple

import ipywidgets as w

from nukes_lab._analysis.balance import LADDERS, Balance, balance
from nukes_lab._core.errors import InputError, checked_seed, one_of
from nukes_lab._core.files import PathLike
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.drawing.svg import board_svg
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.setting import rules_for, with_rules
from nukes_lab._games.nukes.formats.layouts import load_layout
from nukes_lab._games.nukes.kernel.tokens import MOST_SEATS
from nukes_lab._games.nukes.players.players import policies
from nukes_lab._games.nukes.widgets.editor import Editor
from nukes_lab._simulation.results import Results
from nukes_lab._widgets import parts
from nukes_lab._widgets.balance_view import balance_html
from nukes_lab._widgets.parts import button, dropdown, note, row
from nukes_lab._widgets.rules_form import RulesForm

_LADDER, _SAME = "weak to strong", "the same"


class _Question(NamedTuple):
    layout: Layout
    rules: Rules
    players: tuple[str, ...] | None
    effort: str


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
        self._seed, self._own_rules = checked_seed(seed), (self.layout.edition, self.layout.rules)
        self._latest: tuple[_Question, Balance] | None = None
        self._pinned: _Question | None = None
        self._measured: dict[_Question, Balance] = {}
        self._words = parts.faint("Simulate plays many games on this board, to see if it is fair.")
        self._showing = threading.Lock()
        self._watch: Callable[[Results], object] | None = None

        self._job, self._view = parts.Job(self._describe), parts.styled(w.HTML(), "nl-result")
        self._form = RulesForm(self._ruled, rules_for(self.layout, None))
        self._players = [dropdown("Players", [_LADDER], self._refresh)]
        self._players += [dropdown(f"Seat {n}", [_SAME]) for n in range(1, MOST_SEATS)]
        self._effort = dropdown("Effort", list(LADDERS), value=one_of("effort", effort, LADDERS))
        self._until = w.Checkbox(description="Run until known", indent=False)
        self._run = button("Simulate", self._job.message.guard(self.run), main=True)
        self._pin = button(
            "Pin this board",
            self._job.message.guard(self._toggle_pin),
            "Later runs are compared with it",
        )
        self._games = button("Watch these games", self._show_games)
        self.widget = parts.stack(
            w.HTML(parts.title("Balance")),
            row(*self._players, self._effort, self._until),
            row(self._run, self._pin, self._games, self._job.controls),
            self._job.message,
            self._view,
            self._form.widget,
            name="nl-balance",
        )
        if isinstance(source, Editor):
            source._watchers.append(self._refresh)
        self._refresh()

    @property
    def layout(self) -> Layout:
        return self._source.layout if isinstance(self._source, Editor) else self._source

    @property
    def result(self) -> Balance | None:
        return self._latest and self._latest[1]

    @property
    def stale(self) -> bool:
        try:
            return self._latest is not None and self._latest[0][:2] != self._question()[:2]
        except InputError:
            return True

    def run(self) -> None:
        """Start measuring in the background, as the Simulate button does."""
        question, until_known = self._question(), self._until.value
        self._job.start(lambda: self._measure(question, until_known))

    def wait(self) -> Balance | None:
        """The result, once the run is over."""
        self._job.wait()
        return self.result

    def _question(self) -> _Question:
        names = [choice.value for choice in self._players[: self.layout.seats]]
        players = None if _LADDER in names else tuple(names[0] if n == _SAME else n for n in names)
        # Only tiles and homes decide games.
        return _Question(
            Layout(self.layout.tiles, self.layout.homes, edition=self.layout.edition),
            self._form.rules,
            players,
            self._effort.value,
        )

    def _ruled(self) -> None:
        """The rules go with the editor's board, into its saves and its set-up sheet."""
        rules = self._job.message.guard(lambda: self._form.rules)()
        if rules is not None and isinstance(self._source, Editor):
            self._source._edit(with_rules(self.layout, rules))
        self._refresh()

    def _toggle_pin(self) -> None:
        self._pinned = None if self._pinned else self._question()
        self._describe()

    def _show_games(self) -> None:
        if self._watch and self.result:
            self._watch(self.result.results[self.result.leading])

    def _rival(self, question: _Question) -> _Question | None:
        """The pinned board, under this question's players and effort."""
        pinned = self._pinned
        if (
            pinned is None
            or pinned[:2] == question[:2]
            or pinned.layout.seats != question.layout.seats
        ):
            return None
        return question._replace(layout=pinned.layout, rules=pinned.rules)

    def _measure(self, question: _Question, until_known: bool) -> None:
        def ask(asked: _Question, watch: Callable[[Balance], None], known: bool) -> Balance:
            return balance(
                asked.layout,
                effort=asked.effort,
                policies=asked.players,
                rules=asked.rules,
                seed=self._seed,
                until_known=known,
                watch=watch,
                progress=self._job.report,
                stop=self._job.stop,
            )

        def show(found: Balance) -> None:
            self._latest, self._job.message.value = (question, found), ""
            self._describe()

        rival = self._rival(question)
        kept = {asked: found for asked, found in self._measured.items() if asked == rival}
        if rival and not kept:
            self._job.message.value = parts.faint("Measuring the pinned board first...")
            kept[rival] = ask(rival, lambda _: None, False)
        self._measured = {asked: found for asked, found in kept.items() if not found.interrupted}
        show(found := ask(question, show, until_known))
        if not found.interrupted:
            self._measured = self._measured | {question: found}

    def _refresh(self) -> None:
        if (self.layout.edition, self.layout.rules) != self._own_rules:
            self._own_rules = (self.layout.edition, self.layout.rules)
            self._job.message.guard(lambda: self._form.show(rules_for(self.layout, None)))()
        for choice in self._players:
            parts.offer(choice, [choice.options[0], *policies(edition=self.layout.edition)])
        for seat, choice in enumerate(self._players[1:], start=1):
            parts.reveal(choice, self._players[0].value != _LADDER and seat < self.layout.seats)
        self._run.disabled = self._job.running
        self._pin.description = "Unpin" if self._pinned else "Pin this board"
        parts.reveal(self._games, self._watch and self.result and not self._job.running)
        # The run's thread and the editor's both come here, and the later must have the last word.
        with self._showing:
            stale = note("Stale: the board or its rules have changed. Simulate again.", "doubt")
            words = self._words
            self._view.value = (
                f'{stale}<div class="nl-stale">{words}</div>' if self.stale else words
            )

    def _describe(self) -> None:
        if self._latest:
            question, found = self._latest
            rival = self._rival(question)
            self._words = balance_html(
                found, rival and self._measured.get(rival), self._job.running
            )
        self._refresh()

    def _still(self) -> str:
        return board_svg(self.layout)
