"""Opening, naming and saving the editor's board."""

import functools
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any

import ipywidgets as w

from nukes_lab._core.files import shipped
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.design.saved_boards import (
    Owners,
    file_of,
    open_board,
    path_for,
    saved_boards,
    unused_name,
)
from nukes_lab._games.nukes.formats.layouts import shipped_layouts
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import button, dropdown, note, row


class FileBox:
    def __init__(self, editor: Any) -> None:
        self._editor, self._owners, self._message = editor, Owners(), parts.Message()
        # The board that the fields, the message and the question are about.
        self._shown: Layout | None = None
        self._following, guard = False, self._message.guard
        wide = {"width": "60%"}
        self._fields = {
            "name": w.Text(description="Name"),
            "notes": w.Textarea(description="Notes", placeholder="Notes", rows=2, layout=wide),
            "credit": w.Text(description="Credit", placeholder="Who made the board", layout=wide),
        }
        for field, box in self._fields.items():
            box.observe(functools.partial(self._typed, field), "value")
        self._shipped = dropdown("Shipped", shipped_layouts(), value="published-standard")
        self._saved = dropdown("Saved", [])
        self._open_saved = button("Open saved", guard(lambda: self._open(Path(self._saved.value))))
        self._pasted = w.Textarea(
            placeholder="Paste a map, or type a file's name", rows=2, layout=wide
        )
        self._pasted.observe(lambda _: editor._tell(), "value")
        self._open_pasted = button("Open pasted", guard(lambda: self._open(self._pasted.value)))
        self._save = button("Save", guard(self._ask_or_save), "Into the working folder")
        self._question = row(
            button("Keep both", guard(self._keep_both), "Saves under a numbered name", main=True),
            button("Replace it", guard(self._write)),
            button("Do not save", guard(lambda: None)),
        )
        self._message.observe(lambda _: parts.reveal(self._question, False), "value")
        parts.reveal(self._question, False)
        self.widget = parts.stack(
            row(
                self._shipped,
                button("Open shipped", guard(self._open_shipped)),
                self._saved,
                self._open_saved,
                parts.upload("Upload a map", guard(self._uploaded)),
            ),
            row(self._pasted, self._open_pasted),
            row(self._fields["name"], self._save),
            self._message,
            self._question,
            row(self._fields["notes"]),
            row(self._fields["credit"]),
            name="nl-files",
        )
        editor._watchers.append(self._follow)
        self.list_saved()

    def saved(self) -> dict[str, Any]:
        return {"owners": self._owners.saved, "pasted": self._pasted.value}

    def restore(self, saved: Mapping[str, Any]) -> None:
        self._owners, self._pasted.value = Owners(saved.get("owners")), str(saved.get("pasted", ""))

    def list_saved(self, chosen: str | None = None) -> None:
        if names := saved_boards():
            parts.offer(self._saved, names, chosen if chosen in names else None)
        else:
            self._saved.options = []
        self._saved.disabled = self._open_saved.disabled = not names

    def opened_from(self, source: object) -> None:
        """Let the editor's board replace the file that it has just come from, if there is one."""
        if path := file_of(source):
            self._owners.note(path, self._editor._bench.now.number)
            self._editor._tell()

    def _follow(self) -> None:
        if (layout := self._editor.layout) != self._shown:
            self._shown, self._message.value, self._following = layout, "", True
            for field, box in self._fields.items():
                box.value = getattr(layout, field)
            self._following = False

    def _typed(self, field: str, change: Any) -> None:
        if not self._following:
            self._editor._edit(self._editor.layout.replace(**{field: change.new}), field)

    def _open_shipped(self) -> None:
        self._open((shipped("layouts") / f"{self._shipped.value}.json").read_bytes())

    def _uploaded(self, name: str, content: bytes) -> None:
        self._open(content, PurePath(name).stem)

    def _open(self, source: str | bytes | Path, name: str = "") -> None:
        editor = self._editor
        layout, notices = open_board(source, editor.layout.edition)
        name = path.stem if (path := file_of(source)) else name
        editor.layout = layout = layout.replace(name=layout.name or name)
        self.opened_from(source)
        back = " Undo brings the last board back." * bool(editor._bench.news)
        self._message.value = note(f"Opened {layout.name or 'the map'}.{back}", "good") + "".join(
            note(notice, "doubt") for notice in notices
        )

    def _ask_or_save(self) -> None:
        sketch = self._editor._bench.now
        if self._owners.may_replace(path := path_for(sketch.layout), sketch.layout, sketch.number):
            self._write()
            return
        self._message.value = note(
            f"Not saved yet: {path.name} exists already, and holds other work. "
            "Replacing it cannot be undone.",
            "doubt",
        )
        parts.reveal(self._question, True)

    def _keep_both(self) -> None:
        layout = self._editor.layout
        self._editor._edit(layout.replace(name=unused_name(layout)))
        self._ask_or_save()

    def _write(self) -> None:
        sketch = self._editor._bench.now
        self._owners.save(path := path_for(sketch.layout), sketch.layout, sketch.number)
        self.list_saved(path.name)
        self._editor._tell()
        self._message.value = note(f"Saved as {path}", "good")
