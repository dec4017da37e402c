"""What what-if, the searches and the formats of play may change in Nukes."""

from collections.abc import Iterator
from typing import Any, ClassVar

from nukes_lab._core.effort import Effort, Tier
from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.policy import Player
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._design.hooks import Bounds, Change, DesignHooks, Score
from nukes_lab._design.spaces import SearchSpace
from nukes_lab._games.nukes.board.biomes import BIOMES, as_biome
from nukes_lab._games.nukes.board.provenance import derived
from nukes_lab._games.nukes.design import changes
from nukes_lab._games.nukes.design.candidates import token_words
from nukes_lab._games.nukes.design.handicaps import Tokens
from nukes_lab._games.nukes.design.space import PARTS, LegalBoards, TokenHandicaps
from nukes_lab._games.nukes.engine.set_up import shortages
from nukes_lab._games.nukes.engine.setting import with_rules
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._players.nets import MASTER, nets_of

_RULE_CHANGES = {
    "rulings": changes.ruling_changes,
    "tools": changes.tool_changes,
    "variants": changes.variant_changes,
    "powers": changes.power_changes,
    "rulebook": changes.rulebook_changes,
    "house rules": changes.house_rule_changes,
}
_YARDSTICKS = {"learned": Tier.JUDGING, "expert": Tier.SEARCHING}
# Games take about this power of the number of seats to play.
_WITH_SEATS = 2.5


def _tokens_left(game: Any) -> list[int]:
    units = game.units.values()
    return [sum(tokens for owner, tokens in units if owner == seat) for seat in range(game.seats)]


class _NukesDesign(DesignHooks):
    setup: NukesSetup
    kinds: ClassVar = dict.fromkeys(_RULE_CHANGES, 1_800) | {"tiles": 360}
    finalists = 12
    score = Score("tokens", "tokens on the board", _tokens_left)

    def __init__(self, setup: NukesSetup) -> None:
        super().__init__(setup.merged())
        self._original = setup.layout

    def yardsticks(self, effort: Effort) -> list[Player]:
        return [self.setup.player(name) for name, tier in _YARDSTICKS.items() if tier <= effort.top]

    def expense(self, player: Player) -> float:
        # The set-up's own figure allows for the seats only where `master` searches.
        if player.tier is Tier.SEARCHING and any(net.player == MASTER for net in nets_of(player)):
            return super().expense(player)
        return max(super().expense(player), float((self.setup.seats / 2) ** _WITH_SEATS))

    def changes(self, kind: str, biome: str | None) -> Iterator[Change]:
        layout = self.setup.layout
        if kind == "tiles":
            biomes = BIOMES[:-1] if biome is None else [as_biome(biome)]
            if not (found := list(changes.tile_changes(layout, biomes))):
                raise InputError(f"Every region but the homes is {biome} already.")
        elif not (found := list(_RULE_CHANGES[kind](layout))):
            raise InputError(f"This board of the {layout.edition} edition has no {kind} to try.")
        return ((about, NukesSetup(board)) for about, board in found)

    def handicaps(self) -> list[ResolvedSetup]:
        return list(map(NukesSetup, Tokens(self.setup.layout, one_box=True).openers()))

    def handicap_list(self) -> list[ResolvedSetup]:
        return self.handicaps()

    def handicap_space(self, one_box: bool) -> SearchSpace:
        return TokenHandicaps(self.setup.layout, one_box)

    def space(self, bounds: Bounds) -> SearchSpace:
        named = PARTS if bounds.vary is None else bounds.vary
        vary = [one_of("part of a board", part, PARTS) for part in named]
        return LegalBoards(self.setup.layout, bounds.locked, bounds.placement, vary, bounds.one_box)

    def with_pie(self, pie: bool) -> ResolvedSetup | None:
        if "pie" not in self.setup.options:
            return None
        return NukesSetup(with_rules(self.setup.layout, {"pie": pie}))

    def offered(self, setup: ResolvedSetup, note: str, name: str | None = None) -> ResolvedSetup:
        layout = derived(with_rules(self._original, None), setup.layout)
        # Notes that still hold may be the user's own, and so are kept.
        notes = " ".join(filter(None, [layout.notes, note]))
        return NukesSetup(layout.replace(name=name or layout.name, notes=notes))

    def instructions(self, setup: ResolvedSetup) -> list[str]:
        return token_words(self.setup.layout, setup.layout)

    def shortages(self, setup: ResolvedSetup) -> list[str]:
        return list(map(str, shortages(setup.layout)))


HOOKS = _NukesDesign
