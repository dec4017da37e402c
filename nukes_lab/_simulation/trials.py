"""Trying a game's code in random games, to find its faults and its size."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from nukes_lab._core.game import CHANCE, MOST_ACTIONS, GameFault, draw, legal_actions, notation
from nukes_lab._core.snapshots import snapshot
from nukes_lab._core.streams import FOR_CHANCE, Stream
from nukes_lab._core.validation import Problem
from nukes_lab._core.wording import quoted
from nukes_lab._simulation.faults import located
from nukes_lab._simulation.python_batch import checked_result, unknown_mover

_CHANGE = "must return a new game and leave its own alone"
_RANDOMNESS = "leave all luck to chances() or roll(rng), and keep nothing between calls"


@dataclass
class Trial:
    """What the games showed. Each kind of problem is listed once, with its first game."""

    problems: dict[str, Problem] = field(default_factory=dict)
    warnings: dict[str, Problem] = field(default_factory=dict)
    games: int = 0
    finished: int = 0
    actions: int = 0
    # The actions at which a seat had a choice.
    decisions: int = 0
    has_secrets: bool = False
    # The seats that acted first.
    starters: set[int] = field(default_factory=set)
    # A hash of the games, which changes with nearly any change to the rules.
    behaviour: str = ""


def tried(
    start: Callable[[int], Any], seats: int, seed: int, games: int, actions: int, careful: int
) -> Trial:
    """Play that many games, or stop after about so many `actions`.

    So many actions are `careful`: each is checked for what it changes, and played twice.
    """
    trial, digest = Trial(), hashlib.sha256()
    while trial.games < games and trial.actions < actions:
        played: list[Any] = []
        number, trial.games = trial.games, trial.games + 1
        try:
            outcome = _Walk(trial, seats, careful, seed, number).to_end(start, played)
        except Exception as error:
            fault = located(error, seed, number, number % seats, played)
            trial.problems.setdefault(fault.code, Problem(fault.code, str(fault)))
            outcome = fault.code
        digest.update(f"{list(map(_lasting, played))}{outcome}".encode(errors="replace"))
    trial.behaviour = digest.hexdigest()[:16]
    return trial


def _lasting(action: Any) -> str:
    """Give an action's notation as far as it is the same in every process."""
    text = notation(action)
    return "" if " at 0x" in text else "".join(sorted(text)) if "{" in text else text


class _Walk:
    def __init__(self, trial: Trial, seats: int, careful: int, seed: int, number: int) -> None:
        self._trial, self._seats, self._careful, self._first = trial, seats, careful, number % seats
        self._stream, self._chance = Stream(seed, number), Stream(seed, number, FOR_CHANCE)
        self._samples = Stream(seed + 1, number)

    def to_end(self, start: Callable[[int], Any], played: list[Any]) -> str:
        trial, game, begun = self._trial, start(self._first), False
        if trial.actions < self._careful and snapshot(game) != snapshot(start(self._first)):
            raise GameFault(f"start() gave two different games: {_RANDOMNESS}", "not-repeatable")
        trial.has_secrets |= hasattr(game, "sample")
        while (result := checked_result(_part(game, "result"), self._seats)) is None:
            if len(played) == MOST_ACTIONS:
                del played[20:]
                raise GameFault(
                    f"A game of random play never ends, or not within {MOST_ACTIONS:,} actions: "
                    "give it a turn limit",
                    "never-ends",
                )
            if (seat := _part(game, "to_move")) == CHANCE:
                action = draw(game, self._chance)[0]
            else:
                action = self._choice(game, seat)
                trial.starters |= set() if begun else {seat}
                begun = True
            played.append(action)
            trial.actions += 1
            game = _carefully(game, action) if trial.actions <= self._careful else game.play(action)
        trial.finished += 1
        return str(result)

    def _choice(self, game: Any, seat: Any) -> Any:
        if seat not in range(self._seats):
            raise unknown_mover(seat, self._seats)
        legal = legal_actions(game)
        self._trial.decisions += len(legal) > 1
        if self._trial.actions < self._careful:
            self._check_notations(list(map(notation, legal)))
            if hasattr(game, "sample"):
                self._check_sample(game, seat, legal)
        return legal[int(self._stream.random() * len(legal))]

    def _check_notations(self, notations: list[str]) -> None:
        twice = next((text for text in notations if notations.count(text) > 1), None)
        if twice is not None or " at 0x" in notations[0]:
            message = (
                f"str() does not tell each action apart, as with {quoted(twice or notations[0])}, "
                "so records of the game cannot be read back."
            )
            self._trial.warnings.setdefault("notation", Problem("notation", message))

    def _check_sample(self, game: Any, seat: int, legal: Any) -> None:
        before = snapshot(game)
        sample = game.sample(seat, self._samples.generator)
        if snapshot(game) != before:
            raise GameFault(f"sample() changes its input, and {_CHANGE}", "changes-input")
        choices = sample is not None and sample.to_move == seat and legal_actions(sample)
        if sorted(map(_lasting, choices or ())) != sorted(map(_lasting, legal)):
            raise GameFault("sample() must leave the mover and its actions as they are", "sample")


def _part(game: Any, name: str) -> Any:
    if game is None:
        raise GameFault("start() or play() gave None, and must return a game", "protocol")
    if callable(value := getattr(game, name)):
        raise GameFault(f"{name} is a method, and must be a field or a @property", "protocol")
    return value


def _carefully(game: Any, action: Any) -> Any:
    before = snapshot(game)
    after = game.play(action)
    if snapshot(game) != before:
        raise GameFault(f"play() changes its input, and {_CHANGE}", "changes-input")
    if snapshot(after) != snapshot(game.play(action)):
        raise GameFault(f"play() gave two different games: {_RANDOMNESS}", "not-repeatable")
    return after
