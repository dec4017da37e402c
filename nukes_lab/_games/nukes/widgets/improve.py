"""The optimiser and the handicap finder, in the editor."""

import functools
from typing import Any

import ipywidgets as w

from nukes_lab._analysis.advantage import Advantage
from nukes_lab._analysis.balance import LADDERS
from nukes_lab._analysis.qualities import quality_text
from nukes_lab._design.handicap import find_handicap
from nukes_lab._design.optimiser import optimise
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.drawing.svg import board_svg
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import button, row

_HELP = (
    "Improve searches legal boards that keep your homes, symmetry and locked tiles. The order of "
    "play often matters more than any tile: then find a handicap first. Quick takes from half a "
    "minute on a small board to several on a large one, and normal far longer."
)


class ImproveBox:
    def __init__(self, editor: Any) -> None:
        self._editor, self._found, self._runs = editor, w.VBox(), 0
        self._job = job = parts.Job(self._follow)
        self._effort = parts.dropdown("Effort", list(LADDERS))
        self._buttons = [
            button("Improve", lambda: job.start(self._optimise), main=True),
            button("Find a handicap", lambda: job.start(self._handicap)),
        ]
        top = row(self._effort, *self._buttons, job.controls)
        self.widget = parts.stack(
            w.HTML(parts.faint(_HELP)), top, job.message, self._found, name="nl-improve"
        )

    def _follow(self) -> None:
        for one in self._buttons:
            one.disabled = self._job.running

    def _options(self) -> dict[str, Any]:
        self._runs += 1
        job = self._job
        return {
            "effort": self._effort.value,
            "seed": self._runs,
            "progress": job.report,
            "stop": job.stop,
        }

    def _optimise(self) -> None:
        found = optimise(self._editor.layout, locked=self._editor.locked, **self._options())
        measures = [
            "; ".join(
                f"{r['measure']} {quality_text(r)}" for r in rows.to_dict("records") if r["meaning"]
            )
            for _, rows in found.table.groupby("board", sort=False)
        ]
        boards = zip(
            (*found.layouts, found.start.layout),
            (*found.advantages, found.start),
            measures,
            strict=True,
        )
        self._found.children = [
            self._card(board, one, [more], "Your board: " * (one is found.start))
            for board, one, more in boards
        ]

    def _handicap(self) -> None:
        found = find_handicap(self._editor.layout, **self._options())
        self._found.children = [self._card(found.layout, found.confirmed, [found.headline], "")]

    def _card(self, layout: Layout, found: Advantage, more: list[str], lead: str) -> w.Widget:
        words = (
            parts.title(lead + found.verdict)
            + parts.bullets([*found.findings, *more])
            + parts.faint(found.basis)
        )
        return w.HBox(
            [
                parts.styled(w.HTML(board_svg(layout), layout={"flex": "none"}), "nl-thumb"),
                w.HTML(words, layout={"flex": "1"}),
                button("Use this", functools.partial(self._editor._edit, layout)),
            ]
        )
