"""The map editor with its balance panel and the viewer, and the work kept on disk."""

from typing import Any

from nukes_lab._core.files import PathLike
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._games.risk_legacy.analyses.opening import risk_setup
from nukes_lab._games.risk_legacy.widgets.editor import Editor
from nukes_lab._games.risk_legacy.widgets.starts_panel import StartsPanel
from nukes_lab._widgets.designer_frame import DesignerFrame, FollowedEditor


class EditorSource(FollowedEditor):
    def change(self, setup: ResolvedSetup) -> None:
        """Give the rules to the editor, and so to its saves and its set-up sheet."""
        changed, editor = risk_setup(setup), self._editor
        if changed.board.positions == editor.board.positions:
            editor._attempt(lambda: changed)
        else:
            editor.setup = changed


class Designer(DesignerFrame):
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
        followed = EditorSource(Editor(given or start, seed=seed))
        self._starts = StartsPanel(followed, seed)
        super().__init__(followed, given, autosave, seed, self._starts.widget)
