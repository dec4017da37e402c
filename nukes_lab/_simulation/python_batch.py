"""Whole games of any set-up, played in Python."""

import functools
import hashlib
import struct
from collections.abc import Callable, Sequence
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np

from nukes_lab._core.batch import ROTATE, Batch, First, Line, Parallel
from nukes_lab._core.game import (
    CHANCE,
    MOST_ACTIONS,
    UNFINISHED,
    GameFault,
    Result,
    as_choices,
    chances,
    draw,
    ending_of,
    legal_actions,
    notation,
    seen_by,
)
from nukes_lab._core.policy import Player
from nukes_lab._core.record import GameRecord
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import Stopped
from nukes_lab._core.streams import FOR_CHANCE, Stream
from nukes_lab._core.wording import quoted
from nukes_lab._players.general import RandomPlayer
from nukes_lab._simulation.checkpoints import checkpoint
from nukes_lab._simulation.faults import located

_ROW = np.dtype(
    [
        ("first", np.int16),
        ("winner", np.int16),
        ("ending", object),
        ("turns", np.int32),
        ("actions", np.int32),
        ("fingerprint", np.int64),
    ]
)
_ROLLED = -1
# The starter, the number of turns, each action's place, the rolls as text, and the result.
Played: TypeAlias = tuple[int | None, int, list[int], str, Any]


class PythonBatch(Batch):
    """A line has each action's place among the legal actions or the chances, or -1 for a roll."""

    row, parallel = _ROW, Parallel.ON_PROCESSES

    def __init__(
        self, setup: ResolvedSetup, players: Sequence[Player], seed: int, first: First
    ) -> None:
        self.setup, self.seed = setup, seed
        # None stands for random play, which is done in the loop itself.
        self._players = {s: None if type(p) is RandomPlayer else p for s, p in enumerate(players)}
        self._firsts: Sequence[Any] = range(len(players)) if first == ROTATE else [first]
        self.starters, self.is_slow = len(self._firsts), any(self._players.values())

    def opening(self, game: int) -> Any:
        return self.setup.start(self._firsts[game % self.starters])

    def play(self, start: int, games: int) -> Any:
        self.setup.insist_on_playable()
        if self.is_slow:
            return super().play(start, games)
        return np.array([self._row(game)[0] for game in range(start, start + games)], self.row)

    def play_one(self, game: int) -> tuple[tuple[Any, ...], Line]:
        row, places = self._row(game)
        return row, np.array(places, "<i4")

    def _row(self, game: int) -> tuple[tuple[Any, ...], list[int]]:
        actions: list[Any] = []
        asked = self._firsts[game % self.starters]
        try:
            first, turns, places, rolls, result = self.played(game, asked, actions)
            result = checked_result(result, len(self._players)) or Result(None, UNFINISHED)
        except Stopped:
            raise
        except Exception as error:
            raise located(error, self.seed, game, asked, actions) from error
        line = _packer(len(places))(*places)
        digest = hashlib.blake2b(f"{first} {rolls}".encode() + line, digest_size=8).digest()
        fingerprint = int.from_bytes(digest, "little", signed=True)
        winner = -1 if result.winner is None else result.winner
        return (first or 0, winner, ending_of(result), turns, len(places), fingerprint), places

    def played(self, number: int, first: int | None, actions: list[Any]) -> Played:
        """Play one game, and add its actions to the list as it goes."""
        players = self._players
        game, stream, chance = self.opening(number), Stream(self.seed, number), None
        places: list[int] = []
        rolls, random = "", stream.random
        mover, turns = None, 0
        for _ in range(MOST_ACTIONS):
            if game.result is not None:
                break
            if (seat := game.to_move) == CHANCE:
                chance = chance or Stream(self.seed, number, FOR_CHANCE)
                action, place = draw(game, chance)
                if place == _ROLLED:
                    rolls += f"{action}\n"
            else:
                if seat != mover:
                    if seat not in players:
                        raise unknown_mover(seat, len(players))
                    # Chance may pass the turn on before the starter has chosen anything.
                    if mover is None and (first is None or not places):
                        first = seat
                    mover, turns = seat, turns + 1
                if type(legal := game.legal_actions()) is not list or not legal:
                    legal = as_choices(legal, seat)
                if (player := players[seat]) is None:
                    place = int(random() * len(legal))
                else:
                    checkpoint()
                    place = _place(
                        player.act(seen_by(game, seat, stream), stream, len(players)), legal
                    )
                action = legal[place]
            actions.append(action)
            places.append(place)
            game = game.play(action)
        return first, turns, places, rolls, game.result

    def record(self, game: int, line: Line) -> GameRecord:
        first = self._firsts[game % self.starters]
        return self.setup.record(self.opening(game), self.actions(game, line), first)

    def actions(self, game: int, line: Line) -> list[Any]:
        position = self.opening(game)
        chance, actions = Stream(self.seed, game, FOR_CHANCE), []
        for place in line.tolist():
            if place == _ROLLED:
                actions.append(position.roll(chance.generator))
            elif position.to_move == CHANCE:
                actions.append(list(chances(position) or ())[place])
            else:
                actions.append(legal_actions(position)[place])
            position = position.play(actions[-1])
        return actions


@functools.lru_cache(maxsize=1024)
def _packer(length: int) -> Callable[..., bytes]:
    return struct.Struct(f"<{length}i").pack


def _place(action: Any, legal: Sequence[Any]) -> int:
    """Find a choice among the true game's actions, though it was made in a sample of that game."""
    if action in legal:
        return legal.index(action)
    if notation(action) in (notations := list(map(notation, legal))):
        return notations.index(notation(action))
    raise GameFault(f"sample() offered {quoted(notation(action))}, which is not legal", "sample")


def unknown_mover(seat: object, seats: int) -> GameFault:
    return GameFault(
        f'to_move is {quoted(seat)}, and must be a seat from 0 to {seats - 1} or "chance"',
        "to-move",
    )


def checked_result(result: Any, seats: int) -> Result | None:
    if type(result) is Result and type(result.winner) is int and 0 <= result.winner < seats:
        return result
    if result is not None and not isinstance(result, Result):
        raise GameFault(f"result is {quoted(result)}, and must be None or an nl.Result", "result")
    winner: Any = result and result.winner
    is_seat = isinstance(winner, Integral) and not isinstance(winner, bool)
    if winner is not None and not (is_seat and 0 <= int(winner) < seats):
        allowed = f"a seat from 0 to {seats - 1}, or None for a draw"
        raise GameFault(f"The winner is {quoted(winner)}, and must be {allowed}", "result")
    return result
