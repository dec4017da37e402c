"""The editor's board, for a balance panel or a viewer to follow."""

from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._games.nukes.widgets.editor import Editor
from nukes_lab._widgets.kept import follow
from nukes_lab._widgets.source import Source


class EditorSource(Source):
    remedy = (
        "Open Improve. Find a handicap changes only the starting tokens, and Improve also moves "
        "tiles. Each lists what it finds with its measured effect, fairest first."
    )

    def __init__(self, editor: Editor, edition: str | None) -> None:
        if edition is not None:
            editor._switch(edition)
        super().__init__(NukesSetup(editor.layout))
        self.editor = editor
        follow(editor, self.announce)

    @property
    def setup(self) -> ResolvedSetup:
        if self._setup.layout is not self.editor.layout:
            self._setup = NukesSetup(self.editor.layout)
        return self._setup

    def change(self, setup: ResolvedSetup) -> None:
        """Give the rules to the editor's board, and so to its saves and its set-up sheet."""
        self.editor._edit(self.editor.layout.replace(rules=setup.layout.rules))
