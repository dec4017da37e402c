"""A set-up with every default filled in: all that the shared layers know of a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any, TypeVar

from nukes_lab._core.batch import ROTATE, Batch, First
from nukes_lab._core.effort import Effort, Tier
from nukes_lab._core.options import Option, all_typed
from nukes_lab._core.policy import Player, PolicyLike, Roster, request_of
from nukes_lab._core.record import GameRecord
from nukes_lab._core.registry import game_of, hooks_module
from nukes_lab._core.setup import Setup
from nukes_lab._core.validation import Validation

Hooks = TypeVar("Hooks")


class ResolvedSetup(Setup, ABC):
    """Immutable and hashable. What only one layer needs of a game is in that layer's hooks."""

    # Rises whenever the same actions would lead to another game, so that stored games can tell.
    behaviour_version = 1
    # Whether games that repeat one another show that the players explore too little. In a small
    # game they do not: it has few lines, and each game is a fair draw from them.
    discounts_repeats = False
    # Whether `play` gives the same game each time, as it must unless the game has dice of its own.
    is_repeatable = True
    # Whether any seat moves first. If none does, results leave `first` empty and tally it as 0.
    has_starter = True
    # What people call such a set-up.
    noun = "set-up"

    # What it is.

    @property
    @abstractmethod
    def seats(self) -> int: ...

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    def given(self) -> Setup:
        """The object that users hold for it."""
        return self

    @property
    def layout(self) -> Any:
        """What results show as their `layout`."""
        return self.given

    @property
    def rules(self) -> Any:
        """What results show as their `rules`."""
        return dict(self.options)

    @property
    def homes(self) -> tuple[str, ...]:
        """Where each seat starts, in words, if the seats have places."""
        return ("",) * self.seats

    @property
    def endings(self) -> tuple[str, ...]:
        """The ways in which a game can end, so far as they are known before play."""
        return ()

    @property
    def has_pie(self) -> bool:
        """Whether its two players may change seats, which a batch's rows then tell by `taken`."""
        return False

    @property
    def notice(self) -> str | None:
        """What every result must say, if the set-up breaks the rules for building one."""
        return None

    @abstractmethod
    def validate(self) -> Validation: ...

    @abstractmethod
    def insist_on_playable(self) -> None:
        """Raise InputError if games of it cannot be played, or would mislead."""

    def trial_start(self, number: int) -> Any:
        """Give an opening for testing its code, which may go by a seat's number."""
        return self.start(number)

    def record(self, start: Any, actions: Iterable[Any], first: int | None) -> GameRecord:
        """Make the record of a game whose opening was `self.start(first)`."""
        return GameRecord(start, actions)

    def picture(self, game: Any) -> str:
        """Draw a position as SVG or HTML."""
        return f"<pre>{escape(str(game))}</pre>"

    # Its options.

    @property
    @abstractmethod
    def options(self) -> Mapping[str, Any]:
        """Every option's value."""

    @property
    @abstractmethod
    def changed(self) -> Mapping[str, Any]:
        """The options that differ from their defaults."""

    @property
    def idle(self) -> Mapping[str, str]:
        """The options that have no effect here, each with the choice that it needs."""
        return {}

    @property
    def declared(self) -> Mapping[str, Option]:
        """The values that the design tools may give to each option."""
        return {}

    @property
    def conditions(self) -> str:
        """What a figure must add to its players, such as ", with length=30"."""
        return f", with {all_typed(self.changed)}" if self.changed else ""

    @abstractmethod
    def with_rules(self, *rules: Any, edition: str | None = None) -> "ResolvedSetup":
        """Lay options over its own, each later set over the earlier. Values may be typed text."""

    @abstractmethod
    def renamed(self, name: str) -> "ResolvedSetup": ...

    # Who starts.

    def checked_first(self, first: First) -> First:
        """Say who starts when this is asked for, which is None if nothing is."""
        return 0 if first is None else first

    @property
    def usual_first(self) -> First:
        """Who starts the games behind a verdict."""
        return ROTATE

    # Who plays.

    @property
    @abstractmethod
    def roster(self) -> Roster: ...

    def player(self, source: PolicyLike) -> Player:
        return self.roster.player(request_of(source))

    @abstractmethod
    def levels(self, effort: Effort) -> Sequence[Player]:
        """Give the players behind a verdict, weakest first."""

    @abstractmethod
    def usual_player(self, tier: Tier) -> Player:
        """Give its best player among those that cost no more than that."""

    def tier(self, player: Player) -> Tier:
        return player.tier

    def cost(self, player: Player) -> float:
        """Say how many times more a game costs here than is usual for the player's tier."""
        return 1.0

    @property
    def expense(self) -> float:
        """How many times more its games cost to learn from than its game's usual ones."""
        return 1.0

    @abstractmethod
    def batch(self, players: Sequence[Player], seed: int, first: First) -> Batch: ...

    # How it is stored.

    @abstractmethod
    def to_document(self) -> dict[str, Any]:
        """Give its entries in a manifest, from which its game's entry restores it."""

    def deciding(self, document: Mapping[str, Any]) -> Mapping[str, Any]:
        """Strip a manifest of what decides no game, such as the set-up's name."""
        return document


def hooks_for(setup: ResolvedSetup, layer: str, default: type[Hooks]) -> Hooks:
    """Give what the set-up's game adds to a layer: its subclass of `default`, or else that."""
    module = hooks_module(game_of(setup), layer)
    kind: Any = module.HOOKS if module else default
    return kind(setup)
