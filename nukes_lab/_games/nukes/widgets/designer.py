"""All the widgets together, with the work kept on disk."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w

from nukes_lab._core.entry import is_claimed, load_setup, names_code, resolve
from nukes_lab._core.errors import whole_number
from nukes_lab._core.files import PathLike
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.placement import Placement, PlacementLike
from nukes_lab._games.nukes.formats.layouts import load_layout
from nukes_lab._games.nukes.widgets.draft_table import DraftTable
from nukes_lab._games.nukes.widgets.editor import Editor
from nukes_lab._simulation.results import Results
from nukes_lab._widgets import parts
from nukes_lab._widgets.balance_panel import BalancePanel, watch_with
from nukes_lab._widgets.hooks import widget_hooks
from nukes_lab._widgets.keeper import Keeper
from nukes_lab._widgets.kept import Kept
from nukes_lab._widgets.playtest_panel import PlaytestPanel
from nukes_lab._widgets.viewer import GameViewer, watch


class Designer(parts.Shown):
    """An `editor` with its balance `panel`, a draft `table` and a game `viewer`.

    All that they hold is kept in the file `autosave`, unless that is None, and comes back from it.
    While another designer uses that file, this one keeps a file of its own beside it.
    `start` is the board to begin with if no work was kept. A `layout` that is given opens over
    either, and Undo leads back. `placement` adds to the placement rules of the board that opens.
    A map of Risk or a scenario, as `layout` or `start`, opens in that game's own designer.
    """

    def __new__(cls, layout: Any = None, *_: Any, **keywords: Any) -> Any:
        # A map of another game opens in that game's own designer.
        first = keywords.get("start") if layout is None else layout
        is_other = isinstance(first, ResolvedSetup) or (is_claimed(first) and not names_code(first))
        if is_other and (designer := widget_hooks(resolve(load_setup(first))).designer):
            return designer(layout, **keywords)
        return super().__new__(cls)

    def __init__(
        self,
        layout: Layout | PathLike | None = None,
        *,
        autosave: PathLike | None = "designer-autosave.json",
        seed: int = 0,
        edition: str | None = None,
        start: Layout | PathLike = "half-turn",
        placement: PlacementLike = None,
    ) -> None:
        rules = Placement.given(placement)
        given = None if layout is None else rules.added_to(load_layout(layout))
        self.editor = editor = Editor(start, seed=seed, placement=[*rules.lines, *rules.functions])
        self.panel, self.viewer = BalancePanel(editor, seed=seed), GameViewer(editor, seed=seed)
        self.table = DraftTable(
            editor, seed=seed, edition=edition or (given.edition if given else None)
        )
        self._playtests = PlaytestPanel(editor, seed)
        watch_with(self.panel, self._watch)
        top, boxes = editor.widget.children
        editor.widget.children = (top, self.panel.widget, boxes)
        self._tabs = _Tabs(
            {
                "Design": editor.widget,
                "Draft": self.table.widget,
                "Watch and play": self.viewer.widget,
                "Real games": self._playtests.widget,
            }
        )
        self._message = parts.Message()
        self.widget = parts.stack(self._message, self._tabs.widget)

        def open_given() -> None:
            if given:
                editor.layout = given
                editor._files.opened_from(layout)
            if edition is not None:
                editor._switch(edition)
            if (ruled := rules.added_to(editor.layout)) != editor.layout:
                editor._edit(ruled)

        if not autosave:
            open_given()
            return
        kept: dict[str, Kept] = {
            "editor": editor,
            "improve": editor._improve,
            "panel": self.panel,
            "table": self.table,
            "viewer": self.viewer,
            "playtests": self._playtests,
            "tabs": self._tabs,
        }
        self._keeper = Keeper(autosave, kept, self._message, open_given)
        editor.widget.children += (self._keeper.tab,)
        editor._files.widget.children += (self._keeper.others,)
        editor._more.observe(lambda _: self._keeper.list_others(), "selected_index")

    @property
    def layout(self) -> Layout:
        return self.editor.layout

    def _watch(self, results: Results) -> None:
        self._tabs.widget.selected_index = 2
        watch(self.viewer, results)

    def _still(self) -> str:
        return self.editor._still()


class _Tabs(Kept):
    def __init__(self, pages: Mapping[str, w.Widget]) -> None:
        self.widget = w.Tab(list(pages.values()), titles=list(pages))
        self._watchers: list[Callable[[], object]] = []
        self.widget.observe(lambda _: self._tell(), "selected_index")

    def _saved(self) -> dict[str, Any]:
        return {"open": self.widget.selected_index}

    def _restore(self, saved: Mapping[str, Any]) -> None:
        last = len(self.widget.children) - 1
        self.widget.selected_index = whole_number("The open tab", saved.get("open") or 0, 0, last)
