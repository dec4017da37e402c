"""Opening, saving and exporting the editor's board."""

from pathlib import Path, PurePath
from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import InputError
from nukes_lab._core.files import file_name
from nukes_lab._games.nukes.board.layout import Layout, for_edition
from nukes_lab._games.nukes.editions import DEFAULT_EDITION
from nukes_lab._games.nukes.export.exporting import TILE_MM, export, file_bytes
from nukes_lab._games.nukes.formats.layouts import load_layout, save_layout, shipped_layouts
from nukes_lab._games.nukes.widgets.board import Downloads
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import button, dropdown, note, row

_GROUPS = {
    "For the table": {
        "sheet": "One page for setting up with the real tiles",
        "print": "The board at playing size, to cut out",
        "png": "A picture",
        "svg": "A picture that scales",
    },
    "For Hexmaps": {
        "hexmaps-json": "The publisher's JSON",
        "hexmaps-rings": "The publisher's list of rings",
        "hexmaps-string": "The publisher's one line",
    },
    "For Nukes Lab": {"json": "Everything about the board", "csv": "The same, for a spreadsheet"},
}


def file_box(editor: Any) -> w.Widget:
    message, warned, shown = parts.Message(), set(), ("", "")

    def show(layout: Layout) -> None:
        editor.layout = layout
        message.value = note(
            f"Opened {layout.name or 'the map'}. Undo brings the last board back.", "good"
        )

    def opened(source: str | bytes) -> Layout:
        """A bare map names no edition, and so takes the editor's."""
        layout = load_layout(source)
        bare = layout.edition == DEFAULT_EDITION and not layout.rules
        return for_edition(layout, editor.layout.edition) if bare else layout

    def uploaded(name: str, content: bytes) -> None:
        layout = opened(content)
        show(layout.replace(name=layout.name or PurePath(name).stem))

    def rename(_: object = None) -> None:
        if (name.value, notes.value) != shown:
            editor._edit(editor.layout.replace(name=name.value, notes=notes.value))

    def follow() -> None:
        nonlocal shown
        if shown != (texts := (editor.layout.name, editor.layout.notes)):
            name.unobserve(rename, "value")
            name.value = texts[0]
            name.observe(rename, "value")
            shown = texts
            notes.value = texts[1]

    def save() -> None:
        path = Path(f"{file_name(editor.layout.name)}.json").absolute()
        if path.exists() and path not in warned:
            warned.add(path)
            raise InputError(
                f"{path.name} exists already: save again to replace it, or change the name."
            )
        warned.add(save_layout(editor.layout, path))
        message.value = note(f"Saved as {path}", "good")

    name = w.Text(description="Name", continuous_update=False)
    notes = w.Textarea(
        placeholder="Notes", continuous_update=False, rows=2, layout={"width": "60%"}
    )
    for box in (name, notes):
        box.observe(rename, "value")
    editor._watchers.append(follow)
    known = dropdown("Shipped", shipped_layouts(), value="published-standard")
    pasted = w.Textarea(
        placeholder="Paste a map, or type a saved file's name", rows=2, layout={"width": "60%"}
    )
    return parts.stack(
        row(
            known,
            button("Open shipped", message.guard(lambda: show(load_layout(known.value)))),
            parts.upload("Upload a map", message.guard(uploaded)),
        ),
        row(pasted, button("Open pasted", message.guard(lambda: show(opened(pasted.value))))),
        row(name, button("Save", message.guard(save), "Into the working folder")),
        row(notes),
        message,
    )


def export_box(editor: Any) -> w.Widget:
    message, paper = parts.Message(), dropdown("Paper", {"A4": "a4", "Letter": "letter"})
    size = w.BoundedIntText(TILE_MM, min=15, max=150, description="Printed hex, mm")

    def make(to: str) -> tuple[str, bytes]:
        made = export(editor.layout, to, paper=paper.value, tile_mm=size.value)
        message.value = "".join(note(warning, "doubt") for warning in made.warnings)
        return made.file_name, file_bytes(to, made.content)

    rows = [
        row(w.Label(name, layout={"width": "105px"}), Downloads(formats, message.guard(make)))
        for name, formats in _GROUPS.items()
    ]
    return parts.stack(*rows, row(paper, size), message)
