"""How a game makes itself known, and the questions that are put to all games in turn."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.game import action_named, leading_action
from nukes_lab._core.policy import Roster
from nukes_lab._core.registry import entries, game_of
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.setup import Setup
from nukes_lab._core.wording import quoted


class Entry(ABC):
    """A game's `entry.ENTRY`. All are loaded together, so each imports its engine only on use."""

    # Whether files and positions that name no game are this one's.
    is_default = False
    # Whether game objects that no entry owns are this one's.
    takes_any_game = False
    # What `edition=` may name.
    editions: Sequence[str] = ()
    # Whether `load` runs the file that it is given, so that no stored file may lead to it.
    runs_code = False

    @property
    def name(self) -> str:
        return game_of(self)

    def adopt(self, source: object) -> ResolvedSetup | None:
        """Resolve an object that stands for a set-up of this game, or give None."""
        return None

    def claims(self, source: object) -> bool:
        """Say whether a name, a path or text is of this game."""
        return False

    @abstractmethod
    def load(self, source: Any, options: Mapping[str, Any]) -> Setup: ...

    @abstractmethod
    def restore(self, manifest: Mapping[str, Any]) -> ResolvedSetup:
        """Make a set-up from the entries that its `to_document` gave. It runs no user's code."""

    @abstractmethod
    def position(self, document: Mapping[str, Any], setup: ResolvedSetup | None) -> Any:
        """Make a game from its position as plain data, with `setup` if the user has given one."""

    def stored_position(self, document: Mapping[str, Any], setup: ResolvedSetup | None) -> Any:
        """Make the opening of a record or a run, which may be of a set-up that breaks the rules."""
        return self.position(document, setup)

    def owns(self, game: object) -> bool:
        return game_of(game) == self.name

    @abstractmethod
    def roster_for(self, game: Any) -> Roster: ...

    def roster_named(self, edition: str) -> Roster:
        raise NotImplementedError

    def rosters(self) -> Iterator[Roster]:
        """Give those of its rosters that have players of their own."""
        return map(self.roster_named, self.editions)

    def action(self, game: Any, given: Any) -> Any:
        """Find the action that is given as itself or as text, and refuse an illegal one."""
        return action_named(game, given)

    def parsed(self, given: Any) -> Any:
        """Read an action as far as that can be done without its position."""
        return given

    def typed_action(self, game: Any, text: str) -> tuple[Any, int]:
        """Read the first of the actions that someone typed, and count the characters it takes."""
        return leading_action(game, text)

    def seats_left(self, game: Any, setup: ResolvedSetup | None) -> Sequence[int]:
        """List the seats that are still in a game."""
        seats = setup.seats if setup else getattr(game, "seats", None)
        if not isinstance(seats, int):
            raise InputError("This game does not say how many seats it has.")
        return range(seats)

    def swaps_players(self, action: Any) -> bool:
        """Say whether two players change seats by this action."""
        return False


def resolve(source: object, rules: Any = None, edition: str | None = None) -> ResolvedSetup:
    """Turn what a public function was given into the one set-up that it passes down."""
    adopted = (entry.adopt(source) for entry in entries())
    setup = source if isinstance(source, ResolvedSetup) else next(filter(None, adopted), None)
    if setup is None:
        raise InputError(
            f"{quoted(source)} is not a Layout or a Setup: open it with load_layout first, "
            "or with load_setup."
        )
    return setup if rules is None and edition is None else setup.with_rules(rules, edition=edition)


def load_setup(source: Any, **options: Any) -> Setup:
    """Open any game's set-up from a shipped name, a path or pasted text.

    "openspiel:pig(winscore=20)" is a game of OpenSpiel, and "my_game.py:Race" runs that file for
    its class. The keywords set the game's options.
    """
    if isinstance(source, Setup | type):
        return resolve(source, options or None).given
    claiming = (entry for entry in entries() if entry.claims(source))
    return next(claiming, entries()[0]).load(source, options)


def names_code(source: object) -> bool:
    """Say whether `load_setup` would run a file to open this."""
    return any(entry.runs_code and entry.claims(source) for entry in entries())


def is_claimed(source: object) -> bool:
    """Say whether a source is marked as a game's, where any other is left to the default one."""
    return any(entry.claims(source) for entry in entries())


def entry_in(document: Mapping[str, Any]) -> Entry:
    """Find the game of a position or a manifest, by its "game" key."""
    named = {entry.name: entry for entry in entries()}
    game = document.get("game")
    return entries()[0] if game is None else named[one_of("game", game, named)]


def rosters() -> Iterator[Roster]:
    """Give the roster of every edition of every game, the default first."""
    return (roster for entry in entries() for roster in entry.rosters())


def entry_with(edition: str | None) -> tuple[Entry, str]:
    """Find the game that has an edition, and that edition's name. None is the default."""
    owners = {name: entry for entry in entries() for name in entry.editions}
    name = next(iter(owners)) if edition is None else one_of("edition", edition, owners)
    return owners[name], name


def roster_named(edition: str | None) -> Roster:
    entry, name = entry_with(edition)
    return entry.roster_named(name)
