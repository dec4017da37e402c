"""The scenario editor with its balance panel and the viewer, and the work kept on disk."""

from typing import Any

from nukes_lab._core.files import PathLike
from nukes_lab._games.steampunk.opening import steampunk_setup
from nukes_lab._games.steampunk.widgets.editor import Editor
from nukes_lab._widgets.designer_frame import DesignerFrame, FollowedEditor


class Designer(DesignerFrame):
    """A scenario `editor` with its balance `panel`, and a game `viewer`.

    All that they hold is kept in the file `autosave`, unless that is None, and comes back from it.
    `start` is the scenario to begin with if no work was kept. A `source` opens over either, and
    Undo leads back.
    """

    def __init__(
        self,
        source: Any = None,
        *,
        autosave: PathLike | None = "steampunk-designer-autosave.json",
        seed: int = 0,
        start: Any = "steampunk-foundry-and-grove",
    ) -> None:
        given = None if source is None else steampunk_setup(source)
        super().__init__(FollowedEditor(Editor(given or start, seed=seed)), given, autosave, seed)
