"""A game's own editor with its balance panel and the viewer, and the work kept on disk."""

from typing import Any

import ipywidgets as w

from nukes_lab._core.files import PathLike
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._simulation.results import Results
from nukes_lab._widgets import parts
from nukes_lab._widgets.balance_panel import BalancePanel, watch_with
from nukes_lab._widgets.keeper import Keeper
from nukes_lab._widgets.kept import Kept, follow
from nukes_lab._widgets.source import Source
from nukes_lab._widgets.viewer import GameViewer, watch


class FollowedEditor(Source):
    """The editor is `Kept`, and has a `setup` that can be set."""

    def __init__(self, editor: Any) -> None:
        super().__init__(editor.setup)
        self._editor = editor
        follow(editor, self._follow)

    def _follow(self) -> None:
        if self._setup is not self._editor.setup:
            self._setup = self._editor.setup
            self.announce()

    def change(self, setup: ResolvedSetup) -> None:
        self._editor.setup = setup


class DesignerFrame(parts.Shown):
    """The editor also has `_files`, its box for opening and saving, in the accordion `_more`."""

    def __init__(
        self,
        followed: FollowedEditor,
        given: ResolvedSetup | None,
        autosave: PathLike | None,
        seed: int,
        *panels: w.Widget,
    ) -> None:
        self.editor = editor = followed._editor
        self.panel, self.viewer = BalancePanel(followed, seed=seed), GameViewer(followed, seed=seed)
        watch_with(self.panel, self._watch)
        editor.widget.children += (self.panel.widget, *panels)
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
    def setup(self) -> Any:
        return self.editor.setup

    def _watch(self, results: Results) -> None:
        self._tabs.selected_index = 1
        watch(self.viewer, results)

    def _still(self) -> str:
        return self.editor._still()
