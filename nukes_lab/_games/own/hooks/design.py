"""The changes and the neighbours that a user's set-up may supply."""

from collections.abc import Iterator, Mapping

import numpy as np

from nukes_lab._core.entry import resolve
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._design.hooks import Change, DesignHooks
from nukes_lab._design.spaces import SearchSpace
from nukes_lab._games.own.setup import OwnSetup


class _Neighbours(SearchSpace):
    def neighbour(self, setup: ResolvedSetup, rng: np.random.Generator) -> ResolvedSetup:
        assert isinstance(setup, OwnSetup)
        found = resolve(setup.supplied("neighbour")(rng))
        kept = all(found.options[name] == setup.options[name] for name in self.locked)
        return found if kept and found.seats == setup.seats else setup

    def drawn(self, seed: int) -> ResolvedSetup:
        rng, setup = np.random.default_rng(seed), self.start
        for _ in range(rng.integers(1, 20)):
            setup = self.neighbour(setup, rng)
        return setup

    def insist_on_choice(self) -> None:
        pass


class _OwnDesign(DesignHooks):
    setup: OwnSetup

    def changes(self, kind: str, biome: str | None) -> Iterator[Change]:
        if self._own_changes is None:
            return super().changes(kind, biome)
        return (({"what": str(what)}, one) for what, one in self._own_changes.items())

    def handicaps(self) -> list[ResolvedSetup]:
        own = self._own_changes
        return super().handicaps() if own is None else [self.setup, *own.values()]

    def option_space(self, locked: list[object]) -> SearchSpace:
        kind = _Neighbours if callable(self.setup.supplied("neighbour")) else SearchSpace
        return kind(self.setup, locked)

    @property
    def _own_changes(self) -> Mapping[object, ResolvedSetup] | None:
        if not callable(changes := self.setup.supplied("changes")):
            return None
        resolved = {what: resolve(setup) for what, setup in dict(changes()).items()}
        return {what: one for what, one in resolved.items() if one.seats == self.setup.seats}


HOOKS = _OwnDesign
