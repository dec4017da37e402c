"""The optimiser, the handicap finder and the formats of play, in the editor."""

import functools
import threading
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w

from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.wording import counted
from nukes_lab._design.formats import compare_formats
from nukes_lab._design.handicap import find_handicap
from nukes_lab._design.optimiser import optimise
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.design.candidates import moved_tiles, token_words
from nukes_lab._games.nukes.design.proposals import (
    FORMATS,
    Proposal,
    Search,
    of_formats,
    of_handicap,
    of_improvement,
    same_game,
)
from nukes_lab._games.nukes.drawing.svg import board_svg
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._widgets import parts
from nukes_lab._widgets.kept import Kept
from nukes_lab._widgets.parts import button, note, row

_HELP = (
    "Improve searches legal boards that keep your symmetry, locked tiles and placement rules. Find "
    "a handicap changes only the starting tokens. Both look for a game that is fair at every level "
    "of play. Compare formats changes nothing, and tries ways to play such as a match. Quick takes "
    "from half a minute on a small board to several on a large one, and normal far longer."
)
_VARY = {
    "Tiles, homes and tokens": "tiles homes tokens starter",
    "Tiles and tokens": "tiles tokens",
    "Tiles only": "tiles",
}
_STALE = (
    "Stale: the board or its rules have changed since this search. Its figures are for the "
    "boards that it shows, and Use this replaces every tile that you have not locked."
)


class ImproveBox(Kept):
    """A search stays until it is discarded, or is run again on the same board."""

    def __init__(self, editor: Any) -> None:
        self._editor, self._runs, self._found = editor, 0, w.VBox()
        self._cards: list[_Cards] = []
        self._watchers: list[Callable[[], object]] = []
        # Unlike the job's `running`, it stays true when a closing kernel breaks the search off.
        self._awaited, self._showing = False, threading.RLock()
        self._job = job = parts.Job(self._changed)
        self._effort = parts.dropdown("Effort", list(EFFORTS), self._changed)
        self._vary = parts.dropdown("Improve changes", _VARY, self._changed)
        self._one_box = w.Checkbox(True, description="Stay within one box", indent=False)
        self._one_box.observe(lambda _: self._changed(), "value")
        self._buttons = [
            button("Improve", self._optimise, main=True),
            button("Find a handicap", self._handicap),
            button("Compare formats", self._formats),
        ]
        choices, top = (
            row(self._effort, self._vary, self._one_box),
            row(*self._buttons, job.controls),
        )
        self.widget = parts.stack(
            w.HTML(parts.faint(_HELP)), choices, top, job.message, self._found, name="nl-improve"
        )
        editor._watchers.append(self._follow)

    def _saved(self) -> dict[str, Any]:
        return {
            "effort": self._effort.value,
            "vary": self._vary.value,
            "one_box": self._one_box.value,
            "runs": self._runs,
            "awaited": self._awaited,
            "searches": [cards.document for cards in self._cards],
        }

    def _restore(self, saved: Mapping[str, Any]) -> None:
        self._runs = whole_number("The number of searches", saved.get("runs", 0), 0)
        self._effort.value = one_of("effort", saved.get("effort", self._effort.value), EFFORTS)
        self._vary.value = one_of("parts", saved.get("vary", self._vary.value), _VARY.values())
        self._one_box.value = bool(saved.get("one_box", True))
        searches = map(Search.from_document, saved.get("searches", ()))
        self._show([_Cards(search, self._editor, self._discard) for search in searches])
        cut_off = "A search had not finished when this work was saved: start it again."
        self._job.message.value = note(cut_off * bool(saved.get("awaited")), "doubt")

    def _optimise(self) -> None:
        layout = self._editor.layout
        kept = {"locked": self._editor.locked, "placement": self._editor._bench.functions}
        kept |= {"vary": self._vary.value.split(), "one_box": self._one_box.value}
        self._start(lambda **how: of_improvement(layout, optimise(layout, **kept, **how)))

    def _handicap(self) -> None:
        layout, one_box = self._editor.layout, self._one_box.value
        self._start(
            lambda **how: of_handicap(layout, find_handicap(layout, one_box=one_box, **how))
        )

    def _formats(self) -> None:
        layout = self._editor.layout
        self._start(lambda **how: of_formats(layout, compare_formats(layout, **how)))

    def _start(self, search: Callable[..., Search]) -> None:
        if (job := self._job).running:
            return
        self._runs, self._awaited = self._runs + 1, True
        how = {"effort": self._effort.value, "seed": self._runs}

        def work() -> None:
            try:
                self._add(search(**how, progress=job.report, stop=job.stop))
            except (InputError, KeyboardInterrupt):
                self._awaited = False
                raise
            self._awaited = False

        job.start(work)

    def _add(self, new: Search) -> None:
        def stays(old: Search) -> bool:
            return old.aim != new.aim or not same_game(old.start, new.start)

        with self._showing:
            others = [cards for cards in self._cards if stays(cards.search)]
            self._show([_Cards(new, self._editor, self._discard), *others])

    def _discard(self, gone: "_Cards") -> None:
        with self._showing:
            self._show([cards for cards in self._cards if cards is not gone])
        self._changed()

    def _show(self, cards: list["_Cards"]) -> None:
        self._cards, self._found.children = cards, [one.widget for one in cards]
        self._follow()

    def _follow(self) -> None:
        with self._showing:
            for cards in self._cards:
                cards.follow()

    def _changed(self) -> None:
        for one in self._buttons:
            one.disabled = self._job.running
        self._tell()


class _Cards:
    """The cards of one search."""

    def __init__(self, search: Search, editor: Any, discard: Callable[["_Cards"], None]) -> None:
        self.search, self.document, self._editor = search, search.to_document(), editor
        self._stale, self._outcomes = w.HTML(), [parts.Message() for _ in search.proposals]
        self._used: object = None
        self.buttons = [
            button("Use this", outcome.guard(functools.partial(self._use, proposal, outcome)))
            for proposal, outcome in zip(search.proposals, self._outcomes, strict=True)
        ]
        for one in self.buttons:
            parts.reveal(one, search.aim != FORMATS)
        self._bodies = w.VBox(
            list(
                map(
                    functools.partial(_card, search.start),
                    search.proposals,
                    self._outcomes,
                    self.buttons,
                )
            )
        )
        title = parts.title(f"{search.aim} for {search.start.name or 'your board'}")
        head = row(w.HTML(title), button("Discard these", lambda: discard(self)))
        self.widget = w.VBox([head, self._stale, self._bodies])

    def follow(self) -> None:
        layout = self._editor.layout
        stale = not self.search.is_about(layout)
        self._stale.value = note(_STALE * stale, "doubt")
        (self._bodies.add_class if stale else self._bodies.remove_class)("nl-stale-cards")
        for proposal, one, outcome in zip(
            self.search.proposals, self.buttons, self._outcomes, strict=True
        ):
            one.disabled = same_game(layout, proposal.layout)
            one.description = "In the editor" if one.disabled else "Use this"
            outcome.value = outcome.value * (layout == self._used)

    def _use(self, proposal: Proposal, outcome: parts.Message) -> None:
        editor = self._editor
        editor._adopt(self.search.offer(proposal), "The card's board", keep_locks=True)
        self._used, outcome.value = editor.layout, note(editor._bench.news)


def _steps(start: Layout, board: Layout) -> str:
    """Say what a card changes, as a report does."""
    if start.seats != board.seats:
        return ""
    moved = len(moved_tiles(start, board))
    steps = [f"It changes {counted(moved, 'tile')}."] * bool(moved)
    steps += ["The homes move."] * (start.homes != board.homes)
    if counts := token_words(start, board):
        steps += ["Seat 0 always starts."] * (NukesSetup(board).usual_first == 0) + counts
    return " ".join(steps)


def _card(start: Layout, proposal: Proposal, outcome: w.Widget, use: w.Button) -> w.Widget:
    words = parts.title(proposal.title) + note(_steps(start, proposal.layout))
    words += parts.bullets(proposal.findings) + parts.faint(proposal.basis)
    picture = parts.styled(w.HTML(board_svg(proposal.layout), layout={"flex": "none"}), "nl-thumb")
    middle = w.VBox([parts.styled(w.HTML(words), "nl-figures"), outcome], layout={"flex": "1"})
    return parts.styled(w.HBox([picture, middle, use]), "nl-card")
