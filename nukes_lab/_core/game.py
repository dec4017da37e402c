"""What a game in progress must offer, and how shared code steps through one."""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from nukes_lab._core.errors import InputError
from nukes_lab._core.streams import Stream
from nukes_lab._core.wording import folded, one_line, quoted

CHANCE = "chance"
UNFINISHED = "unfinished"
# A game that is played in Python is given up as unfinished after this many actions.
MOST_ACTIONS = 10_000
_ROUNDING = 1e-6
# Of a typed action that shares its line with others and no semicolon.
_MOST_WORDS = 20


@dataclass(frozen=True)
class Result:
    """How a game ended. `winner` is a seat, or None for a draw or an "unfinished" game."""

    winner: int | None
    by: str = ""

    def __str__(self) -> str:
        if self.by == UNFINISHED:
            return "unfinished at the turn limit"
        outcome = "drawn" if self.winner is None else f"seat {self.winner} wins"
        return f"{outcome} by {self.by}" if self.by else outcome


class GameState(Protocol):
    """An immutable position. `str(action)` is an action's notation.

    Where chance moves, it has `chances()` or `roll(rng)`. With secrets it has `sample(seat, rng)`.
    It may have `mid_turn`; otherwise a turn lasts until another seat acts.
    """

    @property
    def to_move(self) -> Any: ...

    @property
    def result(self) -> Result | None: ...

    def legal_actions(self) -> Sequence[Any]: ...

    def play(self, action: Any) -> Any: ...


class GameFault(InputError):
    """A game has broken the protocol. `code` names the way."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


def legal_actions(game: GameState) -> Sequence[Any]:
    """List the mover's actions, in an order that is the same in every process."""
    legal = game.legal_actions()
    return legal if type(legal) is list and legal else as_choices(legal, game.to_move)


def as_choices(legal: Any, seat: Any) -> list[Any]:
    """Make a list of whatever a game's `legal_actions` gave."""
    if isinstance(legal, set | frozenset):
        legal = sorted(legal, key=str)
    if not (legal := [] if legal is None else list(legal)):
        raise GameFault(f"Seat {seat} has no legal action, and yet there is no result", "no-action")
    return legal


def chances(game: Any) -> Mapping[Any, float] | None:
    """Give each of chance's actions with its probability, or None if they can only be rolled."""
    if not hasattr(game, "chances"):
        if hasattr(game, "roll"):
            return None
        raise GameFault("Chance is to move, and the game has no chances() or roll(rng)", "chances")
    listed = game.chances()
    listed = listed if type(listed) is dict else dict(listed)
    total = sum(listed.values())
    if not abs(total - 1) < _ROUNDING:
        raise GameFault(f"The chances sum to {float(total):g}, and must sum to 1", "chances")
    if min(listed.values()) < 0:
        raise GameFault("One of the chances is below 0", "chances")
    return listed


def draw(game: Any, stream: Stream) -> tuple[Any, int]:
    """Draw chance's action, and give its place among the chances, or -1 if it was rolled."""
    listed = chances(game)
    if listed is None:
        return game.roll(stream.generator), -1
    return place_among(listed.items(), stream)


def place_among(listed: Iterable[tuple[Any, float]], stream: Stream) -> tuple[Any, int]:
    """Draw one of these actions by its probability, and give its place too."""
    left = stream.random()
    for place, (action, probability) in enumerate(listed):
        left -= probability
        if left < 0:
            return action, place
    # Rounding has left a sliver over.
    return place_among(listed, stream)


def seen_by(game: Any, seat: int, stream: Stream) -> Any:
    """Give a copy in which all that the seat cannot know has been drawn again."""
    return game.sample(seat, stream.generator) if hasattr(game, "sample") else game


def notation(action: object) -> str:
    """Write an action so that it fits into a line of a record."""
    return one_line(str(action)).replace(";", ",")


def action_named(game: Any, given: Any) -> Any:
    """Find the action that is given as itself or as its notation, and refuse an illegal one."""
    if game.result is not None:
        raise InputError(f"{quoted(notation(given))} is illegal: the game is over.")
    offered = chances(game) if game.to_move == CHANCE else legal_actions(game)
    if offered is None or given in list(offered):
        return given
    for action in offered:
        if notation(action) == notation(given):
            return action
    names = quoted(", ".join(map(notation, offered)), 200)
    raise InputError(f"{quoted(notation(given))} is illegal: the choice is among {names}.")


def leading_action(game: Any, text: str) -> tuple[Any, int]:
    """Find the longest legal action that a text starts with, in any case, and give its length."""
    try:
        return action_named(game, text), len(text)
    except InputError:
        if game.result is not None:
            raise
        offered = chances(game) if game.to_move == CHANCE else legal_actions(game)
        words = itertools.islice(re.finditer(r"[^\s,]+", text), _MOST_WORDS)
        for length in [len(text), *reversed([word.end() for word in words])]:
            for spelt in (notation, lambda action: folded(notation(action))):
                wanted = spelt(text[:length])
                if len(found := [one for one in offered or () if spelt(one) == wanted]) == 1:
                    return found[0], length
        raise


def ending_of(result: Result) -> str:
    """Name the way in which a game ended, for the column `ending`."""
    return str(result.by) if result.by else "draw" if result.winner is None else "win"
