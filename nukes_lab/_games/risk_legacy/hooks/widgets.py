"""What Risk Legacy adds to the balance panel and the viewer: its editor, and its map."""

from typing import Any

from nukes_lab._core.record import GameRecord, setup_of
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._games.risk_legacy.drawing.svg import board_svg
from nukes_lab._games.risk_legacy.formats import board_json
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._games.risk_legacy.widgets.designer import Designer, EditorSource
from nukes_lab._games.risk_legacy.widgets.editor import Editor
from nukes_lab._games.risk_legacy.widgets.map_scene import MapScene
from nukes_lab._simulation.hooks import setup_at
from nukes_lab._widgets.hooks import WidgetHooks
from nukes_lab._widgets.parts import COMPILING


class _RiskWidgets(WidgetHooks):
    setup: RiskSetup
    noun, starting, scene, designer = "board", COMPILING, MapScene, Designer
    changeable, stale = "it or its rules", "the board or its rules have changed"
    form_title = "Rules"

    @classmethod
    def source(cls, given: object, edition: str | None) -> EditorSource | None:
        return EditorSource(given) if isinstance(given, Editor) else None

    @classmethod
    def setup_for(cls, record: GameRecord) -> ResolvedSetup:
        return setup_of(record) or setup_at(record.start)

    @property
    def subject(self) -> RiskSetup:
        file = self.setup.to_file()
        return RiskSetup.from_file(
            file._replace(board=file.board.replace(positions={}), name="", notes="", credit="")
        )

    def document(self) -> dict[str, Any]:
        return board_json.to_document(self.setup.to_file())

    def restored(self, document: Any) -> RiskSetup:
        return RiskSetup.from_document(document)

    def picture(self) -> str:
        return board_svg(self.setup.board, self.setup.name)

    @property
    def rival(self) -> str:
        return "greedy"

    def seats_in(self, record: GameRecord) -> int:
        return record.start.seats


HOOKS = _RiskWidgets
