"""All the widgets together, with the work kept on disk."""

import ipywidgets as w

from nukes_lab._core.files import PathLike
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.design.autosave import Work, load_work, save_work
from nukes_lab._games.nukes.widgets.draft_table import DraftTable
from nukes_lab._games.nukes.widgets.editor import Editor
from nukes_lab._simulation.results import Results
from nukes_lab._widgets import parts
from nukes_lab._widgets.balance_panel import BalancePanel
from nukes_lab._widgets.viewer import GameViewer


class Designer(parts.Shown):
    """An `editor` with its balance `panel`, a draft `table` and a game `viewer`.

    The board, the draft and the game are kept in the file `autosave`, unless that is None, and
    come back from it. A `layout` that is given opens over them, and Undo leads back.
    """

    def __init__(
        self,
        layout: Layout | PathLike | None = None,
        *,
        autosave: PathLike | None = "designer-autosave.json",
        seed: int = 0,
        edition: str | None = None,
    ) -> None:
        self._autosave, self._message = autosave, parts.Message()
        work = self._message.guard(load_work)(autosave) if autosave else None
        self.editor = (
            Editor(work.layout, locked=work.locked, seed=seed) if work else Editor(seed=seed)
        )
        if layout is not None:
            self.editor.layout = layout
        if edition is not None:
            self.editor._switch(edition)
        self.panel = BalancePanel(self.editor, seed=seed)
        self.table, self.viewer = (
            DraftTable(self.editor, seed=seed),
            GameViewer(self.editor, seed=seed),
        )
        self.panel._watch = self._watch
        if work:
            self.table._resume(work.draft)
            if work.record is not None:
                self.viewer._seat.resume(work.record, work.seat, work.rival)
        top, boxes = self.editor.widget.children
        self.editor.widget.children = (top, self.panel.widget, boxes)
        pages = {
            "Design": self.editor.widget,
            "Draft": self.table.widget,
            "Watch and play": self.viewer.widget,
        }
        self._tabs = w.Tab(list(pages.values()), titles=list(pages))
        self.widget = parts.stack(self._message, self._tabs)
        self._saved = self._work()
        for part in (self.editor, self.table, self.viewer):
            part._watchers.append(self._keep)

    @property
    def layout(self) -> Layout:
        return self.editor.layout

    def _watch(self, results: Results) -> None:
        self._tabs.selected_index = 2
        self.viewer._job.start(lambda: self.viewer.show(results))

    def _work(self) -> Work:
        seat = self.viewer._seat
        return Work(
            self.layout,
            self.editor.locked,
            self.table.draft,
            self.viewer.record,
            seat.seat,
            seat.rival.value,
        )

    def _keep(self) -> None:
        if self._autosave and (work := self._work()) != self._saved:
            self._saved = work
            self._message.guard(save_work)(work, self._autosave)

    def _still(self) -> str:
        return self.editor._still()
