"""What Steampunk Fantasy adds to the balance panel and the viewer: its editor, and its battles."""

from collections.abc import Mapping
from typing import Any

from nukes_lab._core.record import GameRecord, setup_of
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._games.steampunk.drawing.svg import scenario_svg
from nukes_lab._games.steampunk.formats import scenario_json
from nukes_lab._games.steampunk.scenario import limits
from nukes_lab._games.steampunk.scenario.scenario import OPTIONS
from nukes_lab._games.steampunk.setup import SteampunkSetup
from nukes_lab._games.steampunk.widgets.battle_scene import BattleScene
from nukes_lab._games.steampunk.widgets.designer import Designer
from nukes_lab._games.steampunk.widgets.editor import Editor
from nukes_lab._widgets.designer_frame import FollowedEditor
from nukes_lab._widgets.hooks import Field, WidgetHooks
from nukes_lab._widgets.parts import COMPILING

_MEANINGS = {
    "turns": f"How long a battle lasts, up to {limits.MOST_TURNS}.",
    "delay": f"How many turns ahead orders are written, from 0 to {limits.MOST_DELAY}.",
    "design": "How many hexes of its home each seat may paint before the battle.",
    "apply_damage": "The dead leave after each step, or fight on until the turn's gunnery is over.",
}


class _SteampunkWidgets(WidgetHooks):
    setup: SteampunkSetup
    noun, starting, scene, designer = "scenario", COMPILING, BattleScene, Designer
    changeable, stale = "its terrain, armies or options", "the scenario has changed"

    @classmethod
    def source(cls, given: object, edition: str | None) -> FollowedEditor | None:
        return FollowedEditor(given) if isinstance(given, Editor) else None

    @classmethod
    def setup_for(cls, record: GameRecord) -> ResolvedSetup:
        return setup_of(record) or SteampunkSetup(record.start.scenario)

    def fields(self) -> Mapping[str, Field]:
        values = self.setup.scenario.options
        return {
            name: Field(
                str(values[name]), ("step", "turn") * (name == "apply_damage"), _MEANINGS[name]
            )
            for name in OPTIONS
        }

    @property
    def subject(self) -> SteampunkSetup:
        return SteampunkSetup(self.setup.scenario.replace(name="", notes=""))

    def document(self) -> dict[str, Any]:
        return scenario_json.to_document(self.setup.scenario)

    def restored(self, document: Any) -> SteampunkSetup:
        return SteampunkSetup(scenario_json.from_document(document))

    def picture(self) -> str:
        return scenario_svg(self.setup.scenario)

    @property
    def rival(self) -> str:
        return "greedy"

    def has_secrets(self, record: GameRecord) -> bool:
        return True


HOOKS = _SteampunkWidgets
