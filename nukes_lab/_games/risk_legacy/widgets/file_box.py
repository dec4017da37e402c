"""Opening, generating and exporting the editor's map."""

from collections.abc import Callable
from pathlib import Path

import ipywidgets as w

from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.generation import METHODS, generate_board
from nukes_lab._games.risk_legacy.board.geometry import SYMMETRIES
from nukes_lab._games.risk_legacy.formats.map_file import MapFile, Reading
from nukes_lab._games.risk_legacy.formats.maps import parsed, read_map
from nukes_lab._games.risk_legacy.formats.recognising import shipped_maps
from nukes_lab._games.risk_legacy.hooks.export import export, file_bytes
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._widgets import parts
from nukes_lab._widgets.downloads import Downloads
from nukes_lab._widgets.parts import button, dropdown, note, row

_DOWNLOADS = {
    "Save as JSON": "json",
    "Conquest map": "conquest",
    "Domination map": "domination",
    "Picture": "png",
    "Set-up sheet": "sheet",
    "Printable map": "print",
}
_BLANK = {
    "continents": {"Continent_1": {"bonus": 1, "territories": ["Territory_1"]}},
    "borders": [],
}


class FileBox:
    """It calls `opened(setup)`, which must be a step that Undo takes back."""

    def __init__(
        self, current: Callable[[], RiskSetup], opened: Callable[[RiskSetup], object], seed: int
    ) -> None:
        self._current, self._opened, self._seed, self._made = current, opened, seed, 0
        self._message = parts.Message()
        guard = self._message.guard
        shipped = dropdown("Shipped map", list(shipped_maps()))
        self._method = dropdown("New map", METHODS)
        self._size = parts.styled(w.IntText(40, description="Territories, about"), "nl-number")
        self._paper = dropdown("Paper", ["a4", "letter"])
        self._width = parts.styled(w.IntText(60, description="Printed territory, mm"), "nl-number")
        self.widget = parts.stack(
            row(
                shipped,
                button("Open", guard(lambda: self._open(read_map(shipped_maps()[shipped.value])))),
                parts.upload("Open a .map or JSON file", guard(self.upload)),
            ),
            row(
                self._method,
                self._size,
                button("Generate", guard(self._generate)),
                button("Start from nothing", guard(self._clear)),
            ),
            Downloads(_DOWNLOADS, guard(self.download)),
            row(self._paper, self._width),
            self._message,
        )

    def upload(self, name: str, content: bytes) -> None:
        self._open(parsed(content, Path(name).stem))

    def _open(self, reading: Reading) -> None:
        self._opened(RiskSetup.from_file(reading.map))
        # The editor's own check tells of one-way borders and pieces.
        self._message.value = "".join(note(n, "doubt") for n in reading.notices if "ropped" in n)

    def _generate(self) -> None:
        self._made += 1
        method, seed = self._method.value, child_seed(self._seed, self._made)
        size = self._size.value - self._size.value % SYMMETRIES.get(method, 1)
        self._open(Reading(MapFile(generate_board(method, size, None, seed), f"{method}-map")))

    def _clear(self) -> None:
        self._open(Reading(MapFile(Board.from_dict(_BLANK), "my-map")))

    def download(self, label: str) -> tuple[str, bytes]:
        to = _DOWNLOADS[label]
        made = export(self._current(), to, None, self._paper.value, self._width.value)
        self._message.value = "".join(note(warning, "doubt") for warning in made.warnings)
        return made.file_name, file_bytes(to, made.content)
