"""Opening, generating, importing and exporting the editor's scenario."""

from pathlib import Path
from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import listed
from nukes_lab._games.steampunk.formats.authors.files import Upload, is_catalogue, read_catalogue
from nukes_lab._games.steampunk.formats.recognising import shipped_scenarios
from nukes_lab._games.steampunk.formats.scenarios import load_scenario, parsed
from nukes_lab._games.steampunk.hooks.export import export
from nukes_lab._games.steampunk.making import import_armies
from nukes_lab._games.steampunk.scenario.generation import METHODS, size_of, with_new_terrain
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.widgets.panel import Panel, offer
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._widgets import parts
from nukes_lab._widgets.downloads import Downloads
from nukes_lab._widgets.parts import dropdown, note, row

_DOWNLOADS = {
    "Save as JSON": "json",
    "Picture": "png",
    "Set-up sheet": "sheet",
    "Printable map": "print",
    "Unit cards": "cards",
    "Order sheets": "orders",
}
_IMPORTING = (
    "To import the authors' armies, add each race's catalogue (.toml) and each army list (.json)."
)


def _amount(label: str, value: int) -> w.IntText:
    return parts.styled(w.IntText(value, description=label), "nl-amount")


class FilePanel(Panel):
    """Whatever it opens is a step that Undo takes back."""

    def __init__(self, editor: Any, seed: int) -> None:
        super().__init__(editor)
        self._seed, self._made, self._size = seed, 0, (0, 0)
        self._supplied: dict[str, Upload] = {}
        shipped = dropdown("Shipped scenario", list(shipped_scenarios()))
        self._method = dropdown("New terrain", METHODS)
        self._rows, self._columns = _amount("Rows", 0), _amount("Columns", 0)
        self._paper, self._width = (
            dropdown("Paper", ["a4", "letter"]),
            _amount("Printed hex, mm", 60),
        )
        self._sides = [dropdown("Army", []), dropdown("against", [])]
        self._importer = row(*self._sides, self._button("Import", self._imported))
        self._about = w.HTML()
        self.widget = parts.stack(
            row(
                shipped,
                self._button("Open", lambda: load_scenario(shipped_scenarios()[shipped.value])),
                parts.upload("Open a scenario's file", self.upload),
            ),
            row(self._method, self._rows, self._columns, self._button("Generate", self._generated)),
            row(self._about, parts.upload("Add one of the authors' files", self.supply)),
            self._importer,
            Downloads(_DOWNLOADS, self.message.guard(self.download)),
            row(self._paper, self._width),
            self.message,
        )

    def upload(self, name: str, content: bytes) -> None:
        self._act(lambda: parsed(content, Path(name).stem))

    def supply(self, name: str, content: bytes) -> None:
        def keep() -> None:
            if is_catalogue(file := Upload(name, content)):
                read_catalogue(file)
            self._supplied[name] = file

        self._act(keep)

    def _imported(self) -> Scenario:
        races = [file for file in self._supplied.values() if is_catalogue(file)]
        if not races:
            raise InputError(_IMPORTING)
        armies = [self._supplied[side.value] for side in self._sides]
        found = import_armies(armies, races, seed=self._seed)
        said = [*found._summary, "Each unit's card lists what was not carried over."]
        self.message.value = note(" ".join(said), "doubt")
        return found.setup.scenario

    def _generated(self) -> Scenario:
        self._made += 1
        size = {"rows": self._rows.value, "columns": self._columns.value}
        size = {} if tuple(size.values()) == self._size else size
        seed = child_seed(self._seed, self._made)
        return with_new_terrain(self._scenario, self._method.value, seed, **size)

    def download(self, label: str) -> tuple[str, bytes]:
        to, setup = _DOWNLOADS[label], self._editor.setup
        made = export(setup, to, None, self._paper.value, self._width.value)
        self.message.value = "".join(note(warning, "doubt") for warning in made.warnings)
        if isinstance(made.content, str):
            return made.file_name, made.content.encode(errors="replace")
        return made.file_name, made.content

    def show(self) -> None:
        if (size := size_of(self._scenario.board)) != self._size:
            self._rows.value, self._columns.value = self._size = size
        # Army lists come first, since a catalogue is seldom meant as an army.
        names = sorted(self._supplied, key=lambda name: not name.lower().endswith(".json"))
        for place, side in enumerate(self._sides):
            lists = [name for name in names if name.lower().endswith(".json")] or names
            is_new = len(side.options) != len(names)
            wanted = lists[min(place, len(lists) - 1)] if is_new else None
            offer(side, zip(names, names, strict=True), wanted)
        parts.reveal(self._importer, names)
        self._about.value = parts.faint(f"Added: {listed(names)}." if names else _IMPORTING)
