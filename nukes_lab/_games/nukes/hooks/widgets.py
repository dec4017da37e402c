"""What Nukes adds to the balance panel and the viewer: its editor, its rules and its board."""

from collections.abc import Mapping
from typing import Any

from nukes_lab._core.policy import Player
from nukes_lab._core.record import GameRecord
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._games.nukes.board.biomes import BIOHAZARD
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.drawing.svg import board_svg
from nukes_lab._games.nukes.editions import EDITIONS
from nukes_lab._games.nukes.engine.rules import described
from nukes_lab._games.nukes.engine.setting import with_known_rules
from nukes_lab._games.nukes.engine.stocks import starting_biohazard
from nukes_lab._games.nukes.formats import layout_json
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._games.nukes.widgets.board_scene import BoardScene
from nukes_lab._games.nukes.widgets.editor import Editor
from nukes_lab._games.nukes.widgets.rule_fields import fields_of, with_field
from nukes_lab._games.nukes.widgets.source import EditorSource
from nukes_lab._players.policies import policies
from nukes_lab._widgets.hooks import Field, WidgetHooks
from nukes_lab._widgets.parts import COMPILING


class _NukesWidgets(WidgetHooks):
    setup: NukesSetup
    noun, starting, scene = "board", COMPILING, BoardScene
    changeable, stale = "it or its rules", "the board or its rules have changed"
    form_title = "Rules and variants"
    form_hint = (
        "Press Enter after typing a value. A number that a seat starts with is one for all seats, "
        "or one a seat, such as 21,20."
    )

    @classmethod
    def source(cls, given: object, edition: str | None) -> EditorSource | None:
        return EditorSource(given, edition) if isinstance(given, Editor) else None

    @classmethod
    def setup_for(cls, record: GameRecord) -> NukesSetup:
        start = record.start
        tiles = {region: tile for region, tile in start.tiles.items() if tile != BIOHAZARD}
        # A record does not say what lay under starting biohazard, and no game depends on it.
        tiles |= {
            r: "field"
            for r in starting_biohazard(start.rules)
            if r not in tiles and r in start.tiles
        }
        homes = [region for region in start.homes if region and region in tiles]
        return NukesSetup(Layout(tiles, homes, edition=start.edition), start.rules)

    def fields(self) -> Mapping[str, Field]:
        return fields_of(self.setup.rules, self.setup.layout)

    def with_option(self, name: str, text: str) -> NukesSetup:
        return NukesSetup(with_field(self.setup.rules, self.setup.layout, name, text))

    @property
    def subject(self) -> NukesSetup:
        board = self.setup.layout
        return NukesSetup(Layout(board.tiles, board.homes, edition=board.edition), self.setup.rules)

    @property
    def label(self) -> str:
        own = described(self.setup.rules)
        return (self.setup.name or "unnamed board") + (own and f" with {own}")

    def obstacle(self, pinned: ResolvedSetup) -> str:
        if (edition := pinned.layout.edition) != self.setup.layout.edition:
            return f"There is no comparison: the pinned board is of the {edition} edition."
        return super().obstacle(pinned)

    def document(self) -> dict[str, Any]:
        return layout_json.to_document(self.setup.merged().layout)

    def restored(self, document: Any) -> NukesSetup:
        return NukesSetup(with_known_rules(layout_json.from_document(document)))

    def picture(self) -> str:
        return board_svg(self.setup.merged().layout)

    @property
    def rival(self) -> str:
        return "greedy"

    def known_rivals(self) -> list[str]:
        return [name for edition in EDITIONS for name in policies(edition=edition)]

    @property
    def file_stem(self) -> str:
        return "nukes"

    @property
    def has_chances(self) -> bool:
        return False

    def seats_in(self, record: GameRecord) -> int:
        """Count them in the position, where a seat may have lost its home."""
        return record.start.seats

    def plan(self, player: Player, game: Any, seed: int, net_index: int) -> list[Any]:
        return player.plan(game, seed, net_index)

    def has_secrets(self, record: GameRecord) -> bool:
        return False


HOOKS = _NukesWidgets
