"""What what-if, the handicap finder and the optimiser may change in Nukes."""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.errors import InputError
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._design.hooks import Change, DesignHooks, SearchSpace
from nukes_lab._games.nukes.board.biomes import BIOMES, as_biome
from nukes_lab._games.nukes.board.provenance import derived
from nukes_lab._games.nukes.design import changes, handicaps
from nukes_lab._games.nukes.design.space import LegalBoards
from nukes_lab._games.nukes.engine.setting import with_rules
from nukes_lab._games.nukes.setup import NukesSetup

# A smaller handicap is worth this much of a share for each token that it leaves alone.
_PRICE = 0.004
_RULE_CHANGES = {
    "rulings": changes.ruling_changes,
    "tools": changes.tool_changes,
    "variants": changes.variant_changes,
    "powers": changes.power_changes,
    "rulebook": changes.rulebook_changes,
    "house rules": changes.house_rule_changes,
}


class _NukesDesign(DesignHooks):
    setup: NukesSetup
    kinds: ClassVar = dict.fromkeys(_RULE_CHANGES, 1_800) | {"tiles": 360}
    finalists = 12

    def __init__(self, setup: NukesSetup) -> None:
        super().__init__(setup.merged())
        self._original = setup.layout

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
        return list(map(NukesSetup, handicaps.stocks(self.setup.layout)))

    def adjusted(self, setup: ResolvedSetup, shares: NDArray[np.float64]) -> list[ResolvedSetup]:
        return list(map(NukesSetup, handicaps.adjusted(setup.layout, shares)))

    def price(self, setup: ResolvedSetup) -> float:
        return _PRICE * handicaps.tokens_apart(self.setup.layout, setup.layout)

    def space(self, locked: list[Any]) -> SearchSpace:
        return LegalBoards(self.setup.layout, locked)

    def placed_space(self, locked: list[Any], placement: Any) -> SearchSpace:
        return LegalBoards(self.setup.layout, locked, placement)

    def offered(self, setup: ResolvedSetup, name: str | None = None) -> ResolvedSetup:
        layout = derived(with_rules(self._original, None), setup.layout)
        return NukesSetup(layout.replace(name=name) if name else layout)


HOOKS = _NukesDesign
