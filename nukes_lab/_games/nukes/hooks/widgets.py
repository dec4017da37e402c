"""What Nukes adds to the balance panel and the viewer: its editor, its rules and its board."""

from collections.abc import Mapping
from typing import Any

from nukes_lab._core.errors import InputError
from nukes_lab._core.options import typed
from nukes_lab._core.policy import Player
from nukes_lab._core.record import GameRecord
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._games.nukes.board.biomes import BIOHAZARD
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.drawing.svg import board_svg
from nukes_lab._games.nukes.editions import EDITIONS
from nukes_lab._games.nukes.engine.meanings import meaning_of, rulings_of
from nukes_lab._games.nukes.engine.rules import Rules, described
from nukes_lab._games.nukes.engine.setting import with_known_rules
from nukes_lab._games.nukes.engine.stocks import by_seat
from nukes_lab._games.nukes.formats import layout_json
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._games.nukes.widgets.board_scene import BoardScene
from nukes_lab._games.nukes.widgets.editor import Editor
from nukes_lab._games.nukes.widgets.source import EditorSource
from nukes_lab._players.policies import policies
from nukes_lab._widgets.hooks import Field, WidgetHooks
from nukes_lab._widgets.parts import COMPILING


class _NukesWidgets(WidgetHooks):
    setup: NukesSetup
    noun, starting, scene = "board", COMPILING, BoardScene
    changeable, stale = "it or its rules", "the board or its rules have changed"
    form_title = "Rulings and set-up"
    form_hint = (
        "Numbers of tokens, and forbid, take one value for all seats, or one a seat, such as 21,20."
    )

    @classmethod
    def source(cls, given: object, edition: str | None) -> EditorSource | None:
        return EditorSource(given, edition) if isinstance(given, Editor) else None

    @classmethod
    def setup_for(cls, record: GameRecord) -> NukesSetup:
        start = record.start
        tiles = {region: tile for region, tile in start.tiles.items() if tile != BIOHAZARD}
        homes = [region for region in start.homes if region and region in tiles]
        return NukesSetup(Layout(tiles, homes, edition=start.edition), start.rules)

    def fields(self) -> Mapping[str, Field]:
        rules = self.setup.rules
        rulings = rulings_of(rules)
        return {
            name: Field(
                typed(getattr(rules, name)),
                tuple(map(typed, rulings.get(name, ()))),
                meaning_of(rules, name),
                self._misfit(rules, name),
            )
            for name in dict.fromkeys([*rulings, *self.setup.options])
            if name != "edition"
        }

    def with_option(self, name: str, text: str) -> NukesSetup:
        rules = self.setup.rules.replace(**{name: text})
        if misfit := self._misfit(rules, name):
            raise InputError(misfit)
        return NukesSetup(self.setup.layout, rules)

    def _misfit(self, rules: Rules, name: str) -> str:
        try:
            # A board without its homes has no seats to count yet.
            if self.setup.seats > 1:
                by_seat(rules, name, self.setup.seats)
        except InputError as error:
            return str(error)
        return ""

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
        return board_svg(self.setup.layout)

    @property
    def rival(self) -> str:
        return "greedy"

    def known_rivals(self) -> list[str]:
        return [name for edition in EDITIONS for name in policies(edition=edition)]

    @property
    def file_stem(self) -> str:
        return "nukes"

    def seats_in(self, record: GameRecord) -> int:
        """Count them in the position, where a seat may have lost its home."""
        return record.start.seats

    def plan(self, player: Player, game: Any, seed: int, net_index: int) -> list[Any]:
        return player.plan(game, seed, net_index)

    def has_secrets(self, record: GameRecord) -> bool:
        return False


HOOKS = _NukesWidgets
