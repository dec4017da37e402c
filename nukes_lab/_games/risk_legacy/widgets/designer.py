"""The map editor with its balance panel and the viewer, and the work kept on disk."""

from typing import Any

import ipywidgets as w

from nukes_lab._core.files import PathLike
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._games.risk_legacy.analyses.opening import risk_setup
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._games.risk_legacy.widgets.editor import Editor
from nukes_lab._games.risk_legacy.widgets.starts_panel import StartsPanel
from nukes_lab._simulation.results import Results
from nukes_lab._widgets import parts
from nukes_lab._widgets.balance_panel import BalancePanel, watch_with
from nukes_lab._widgets.keeper import Keeper
from nukes_lab._widgets.kept import Kept, follow
from nukes_lab._widgets.source import Source
from nukes_lab._widgets.viewer import GameViewer, watch


class EditorSource(Source):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.setup)
        self._editor = editor
        follow(editor, self._follow)

    def _follow(self) -> None:
        if self._setup is not self._editor.setup:
            self._setup = self._editor.setup
            self.announce()

    def change(self, setup: ResolvedSetup) -> None:
        """Give the rules to the editor, and so to its saves and its set-up sheet."""
        changed, editor = risk_setup(setup), self._editor
        if changed.board.positions == editor.board.positions:
            editor._attempt(lambda: changed)
        else:
            editor.setup = changed


class Designer(parts.Shown):
    """A map `editor` with its balance `panel`, and a game `viewer`.

    All that they hold is kept in the file `autosave`, unless that is None, and comes back from it.
    `start` is the map to begin with if no work was kept. A `source` opens over either, and Undo
    leads back.
    """

    def __init__(
        self,
        source: Any = None,
        *,
        autosave: PathLike | None = "risk-designer-autosave.json",
        seed: int = 0,
        start: Any = "risk-world",
    ) -> None:
        given = None if source is None else risk_setup(source)
        self.editor = editor = Editor(given or start, seed=seed)
        followed = EditorSource(editor)
        self.panel, self.viewer = BalancePanel(followed, seed=seed), GameViewer(followed, seed=seed)
        self._starts = StartsPanel(followed, seed)
        watch_with(self.panel, self._watch)
        editor.widget.children += (self.panel.widget, self._starts.widget)
        self._tabs = w.Tab([editor.widget, self.viewer.widget], titles=["Design", "Watch and play"])
        self._message = parts.Message()
        self.widget = parts.stack(self._message, self._tabs)

        def open_given() -> None:
            if given:
                editor.setup = given

        if autosave:
            kept: dict[str, Kept] = {"editor": editor, "panel": self.panel, "viewer": self.viewer}
            self._keeper = Keeper(autosave, kept, self._message, open_given)
            editor.widget.children += (self._keeper.tab,)
            editor._files.widget.children += (self._keeper.others,)
            editor._more.observe(lambda _: self._keeper.list_others(), "selected_index")

    @property
    def setup(self) -> RiskSetup:
        return self.editor.setup

    def _watch(self, results: Results) -> None:
        self._tabs.selected_index = 1
        watch(self.viewer, results)

    def _still(self) -> str:
        return self.editor._still()
