"""The viewer's buttons for downloading, uploading and pasting a record."""

from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import InputError
from nukes_lab._core.files import file_name
from nukes_lab._core.record_text import record_text
from nukes_lab._widgets import parts
from nukes_lab._widgets.downloads import Downloads
from nukes_lab._widgets.parts import button, row


class GameFiles:
    def __init__(self, viewer: Any) -> None:
        self._viewer, guard = viewer, viewer._job.message.guard
        pasted = w.Textarea(placeholder="Paste a game record", rows=2, layout={"width": "60%"})
        self.widget = parts.stack(
            row(
                Downloads({"Download this game": "As text"}, guard(lambda _: self.download())),
                parts.upload("Upload a game", guard(lambda name, content: self.read(content))),
            ),
            row(
                pasted, button("Open pasted game", guard(lambda: self.read(pasted.value.encode())))
            ),
        )

    def read(self, content: bytes) -> None:
        record = self._viewer._home.read(content)
        # An unfinished game opens where it can be played on.
        self._viewer.show(record, 0 if record.result else len(record))

    def download(self) -> tuple[str, bytes]:
        viewer = self._viewer
        if viewer.record is None:
            raise InputError("There is no game yet: play one, or watch a simulated one.")
        if viewer._is_secret:
            raise InputError("The record shows the secrets, so download it when the game is over.")
        return f"{file_name(viewer._hooks.file_stem)}-game.txt", record_text(viewer.record).encode()
