"""Whole games of any set-up, played in Python."""

import hashlib
from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np

from nukes_lab._core.batch import ROTATE, Batch, First, Line, Parallel
from nukes_lab._core.game import (
    CHANCE,
    MOST_ACTIONS,
    UNFINISHED,
    GameFault,
    Result,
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
from nukes_lab._core.streams import FOR_CHANCE, Stream
from nukes_lab._core.wording import quoted
from nukes_lab._players.general import RandomPlayer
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


class PythonBatch(Batch):
    """A line has each action's place among the legal actions or the chances, or -1 for a roll."""

    row, parallel = _ROW, Parallel.ON_PROCESSES

    def __init__(
        self, setup: ResolvedSetup, players: Sequence[Player], seed: int, first: First
    ) -> None:
        self._setup, self._seed = setup, seed
        # None stands for random play, which is done in the loop itself.
        self._players = {s: None if type(p) is RandomPlayer else p for s, p in enumerate(players)}
        self._firsts: Sequence[Any] = range(len(players)) if first == ROTATE else [first]
        self.starters, self.is_slow = len(self._firsts), any(self._players.values())

    def opening(self, game: int) -> Any:
        return self._setup.start(self._firsts[game % self.starters])

    def play(self, start: int, games: int) -> Any:
        self._setup.insist_on_playable()
        return super().play(start, games)

    def play_one(self, game: int) -> tuple[tuple[Any, ...], Line]:
        actions: list[Any] = []
        try:
            return self._played(game, actions)
        except Exception as error:
            first = self._firsts[game % self.starters]
            raise located(error, self._seed, game, first, actions) from error

    def _played(self, number: int, actions: list[Any]) -> tuple[tuple[Any, ...], Line]:
        players, first = self._players, self._firsts[number % self.starters]
        game, stream, chance = self._setup.start(first), Stream(self._seed, number), None
        places: list[int] = []
        rolls, random = "", stream.random
        mover, turns = None, 0
        for _ in range(MOST_ACTIONS):
            if game.result is not None:
                break
            if (seat := game.to_move) == CHANCE:
                chance = chance or Stream(self._seed, number, FOR_CHANCE)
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
                legal = legal_actions(game)
                if (player := players[seat]) is None:
                    place = int(random() * len(legal))
                else:
                    place = _place(
                        player.act(seen_by(game, seat, stream), stream, len(players)), legal
                    )
                action = legal[place]
            actions.append(action)
            places.append(place)
            game = game.play(action)
        result = checked_result(game.result, len(players)) or Result(None, UNFINISHED)
        line, winner = np.array(places, "<i4"), -1 if result.winner is None else result.winner
        digest = hashlib.blake2b(f"{first} {rolls}".encode() + line.tobytes(), digest_size=8)
        fingerprint = int.from_bytes(digest.digest(), "little", signed=True)
        return (first or 0, winner, ending_of(result), turns, len(places), fingerprint), line

    def record(self, game: int, line: Line) -> GameRecord:
        start = position = self.opening(game)
        chance, actions = Stream(self._seed, game, FOR_CHANCE), []
        for place in line.tolist():
            if place == _ROLLED:
                actions.append(position.roll(chance.generator))
            elif position.to_move == CHANCE:
                actions.append(list(chances(position) or ())[place])
            else:
                actions.append(legal_actions(position)[place])
            position = position.play(actions[-1])
        return self._setup.record(start, actions, self._firsts[game % self.starters])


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
    if result is not None and not isinstance(result, Result):
        raise GameFault(f"result is {quoted(result)}, and must be None or an nl.Result", "result")
    winner: Any = result and result.winner
    is_seat = type(winner) is int or (isinstance(winner, Integral) and not isinstance(winner, bool))
    if winner is not None and not (is_seat and 0 <= winner < seats):
        allowed = f"a seat from 0 to {seats - 1}, or None for a draw"
        raise GameFault(f"The winner is {quoted(winner)}, and must be {allowed}", "result")
    return result
