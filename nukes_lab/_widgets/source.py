"""Where a balance panel or a viewer gets its set-up."""

from collections.abc import Callable
from typing import Any

from nukes_lab._core.entry import load_setup, resolve
from nukes_lab._core.registry import entries, game_of
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.setup import Setup
from nukes_lab._widgets.hooks import hooks_of_game


class Source:
    """A set-up that may change. A game with an editor subclasses it to follow that."""

    # What the panel advises about an unfair set-up.
    remedy = "nl.report(setup) looks deeper into why, and lists up to three changes, fairest first."

    def __init__(self, setup: ResolvedSetup) -> None:
        self._setup = setup
        self._followers: list[Callable[[], object]] = []

    @property
    def setup(self) -> ResolvedSetup:
        return self._setup

    def change(self, setup: ResolvedSetup) -> None:
        """Take the set-up with other options."""
        self._setup = setup
        self.announce()

    def follow(self, follower: Callable[[], object]) -> None:
        self._followers.append(follower)

    def announce(self) -> None:
        for follower in self._followers:
            follower()


def source_of(given: Any, edition: str | None) -> Source:
    """Make a source of a set-up, of its name or path, or of a game's own editor."""
    if isinstance(given, Source):
        return given
    if isinstance(given, Setup | type):
        return Source(resolve(given, None, edition))
    game = game_of(given)
    is_of_a_game = any(entry.name == game for entry in entries())
    if is_of_a_game and (source := hooks_of_game(game).source(given, edition)):
        return source
    return Source(resolve(load_setup(given, **({} if edition is None else {"edition": edition}))))
