"""Exporting the editor's board."""

from typing import Any

import ipywidgets as w

from nukes_lab._games.nukes.export.exporting import TILE_MM, export, file_bytes
from nukes_lab._widgets import parts
from nukes_lab._widgets.downloads import Downloads
from nukes_lab._widgets.parts import dropdown, note, row

_HEXMAPS = {
    "hexmaps-json": "Hexmaps imports this, and it replaces the board there",
    "hexmaps-rings": "This only repaints the board that is open in Hexmaps: set its size first",
    "hexmaps-string": "The setup line of the publisher's rules files, which Hexmaps cannot import",
}
_GROUPS = {
    "For the table": {
        "sheet": "For setting up with the real tiles",
        "print": "The board at playing size, to cut out",
        "png": "A picture",
        "svg": "A picture that scales",
    },
    "For Nukes Lab": {"json": "Everything about the board", "csv": "The same, for a spreadsheet"},
    "For Hexmaps": _HEXMAPS,
}
_PLAYS = {
    "One game as it is": "",
    "The pie rule (pie)": "pie",
    "A list of handicaps (list)": "list",
    "A match without a tie-break (match)": "match",
    "A match: the quicker win (match-quicker)": "match-quicker",
    "A match: most tokens left (match-tokens)": "match-tokens",
    "A match: quicker, then tokens (match-quicker-tokens)": "match-quicker-tokens",
}


def export_box(editor: Any) -> w.Widget:
    message, paper = parts.Message(), dropdown("Paper", {"A4": "a4", "Letter": "letter"})
    size = w.BoundedIntText(TILE_MM, min=15, max=150, description="Printed hex, mm")
    play = dropdown("Sheet's format", _PLAYS)
    exported = None

    def make(to: str) -> tuple[str, bytes]:
        nonlocal exported
        exported = editor.layout
        chosen = play.value if to == "sheet" and play.value else None
        made = export(exported, to, paper=paper.value, tile_mm=size.value, play=chosen)
        message.value = "".join(note(warning, "doubt") for warning in made.warnings)
        return made.file_name, file_bytes(to, made.content)

    def follow() -> None:
        if editor.layout != exported:
            message.value = ""

    editor._watchers.append(follow)
    table, *others = (
        row(w.Label(name, layout={"width": "105px"}), Downloads(formats, message.guard(make)))
        for name, formats in _GROUPS.items()
    )
    uses = parts.bullets(f"{name}: {use}." for name, use in _HEXMAPS.items())
    return parts.stack(
        table, row(paper, size, play), *others, parts.styled(w.HTML(uses), "nl-faint"), message
    )
