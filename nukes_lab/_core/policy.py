"""What a player is, and who makes the players of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from nukes_lab._core.effort import Tier
from nukes_lab._core.errors import InputError, checked_seed
from nukes_lab._core.game import CHANCE, GameState, seen_by
from nukes_lab._core.registry import entries
from nukes_lab._core.streams import Stream


@dataclass(frozen=True)
class Request:
    """A player as it was asked for, in words that belong to no game."""

    source: Any
    name: str | None = None
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, repr=False)
class Policy:
    """A way of playing. Get one from `policy`."""

    name: str
    _request: Request = field(default=Request(None), kw_only=True, compare=False)

    def choose(self, game: GameState, *, seed: int) -> Any:
        """Give the action that it plays here. The same position and seed give the same action."""
        if game.result is not None:
            raise InputError("The game is over, so there is no action to choose.")
        if game.to_move == CHANCE:
            raise InputError("Chance is to move, so there is no action to choose.")
        return roster_for(game).player(self._request).plan(game, checked_seed(seed), seed)[0]

    def __repr__(self) -> str:
        return f"<Policy {self.name!r}>"


PolicyLike: TypeAlias = Policy | str | Mapping[str, float] | Callable[..., Any]


@dataclass(frozen=True, repr=False)
class Player(Policy):
    """A policy as a roster has made it, ready to sit in that roster's game."""

    @property
    def tier(self) -> Tier:
        return Tier.SEARCHING

    def act(self, game: Any, stream: Stream, seats: int) -> Any:
        """Choose an action, in a game that has been cleared of what the mover cannot know."""
        raise NotImplementedError

    def plan(self, game: Any, seed: int, net_index: int) -> list[Any]:
        """Choose the next action, or a whole turn if that is how it thinks."""
        stream = Stream(seed)
        return [self.act(seen_by(game, game.to_move, stream), stream, getattr(game, "seats", 2))]

    def to_document(self) -> dict[str, Any]:
        """Describe it for a manifest, from which its roster makes it again."""
        raise NotImplementedError


class NetShape(NamedTuple):
    """How many features a game's nets read on any board and on their own, and in which version."""

    general: int
    local: int
    version: int
    # For `master`: how many it reads of a position and of an action, and in which version.
    master: int
    actions: int
    master_version: int


class Roster(ABC):
    """The players of one game, or of one edition of it. `name` is what `edition=` calls it."""

    name: str | None = None

    @property
    @abstractmethod
    def plans(self) -> Mapping[str, str]:
        """The names of its players, each with how it plays."""

    @property
    def net_shape(self) -> NetShape | None:
        return None

    @abstractmethod
    def player(self, request: Request) -> Player: ...

    @abstractmethod
    def restored(self, document: Mapping[str, Any], find_net: Callable[[str], Any]) -> Player:
        """Make the player that `to_document` described."""


def request_of(source: PolicyLike) -> Request:
    if isinstance(source, Policy):
        return source._request
    return Request(dict(source) if isinstance(source, Mapping) else source)


def roster_for(game: GameState) -> Roster:
    return entry_for(game).roster_for(game)


def entry_for(game: GameState) -> Any:
    """Find the entry of the game that a position is of. A user's own is what none other claims."""
    return max(entries(), key=lambda entry: (entry.owns(game), entry.takes_any_game))
