"""Spaces for a game that declares none, found by playing it at random."""

import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.errors import InputError
from nukes_lab._core.game import CHANCE, draw, legal_actions
from nukes_lab._core.snapshots import key_of
from nukes_lab._core.streams import Stream
from nukes_lab._core.wording import counted, quoted
from nukes_lab._environment.columns import Columns
from nukes_lab._environment.features import features, lasting_text
from nukes_lab._environment.hooks import EnvironmentHooks
from nukes_lab._simulation.faults import located

# The tosses of a coin agree this often once in eight million times.
_SAMPLES = 24
_FEWEST_SPARE = 8


class SampledHooks(EnvironmentHooks):
    """An action that the random games met keeps one number. Others take spare ones, in order."""

    # So many random games are played, or fewer if they pass so many actions.
    sample_size = (500, 10_000)

    @functools.cached_property
    def positions(self) -> list[Any]:
        """The distinct positions of some random games in which an agent could look."""
        positions: list[Any] = []
        games, actions = self.sample_size
        for number in range(games):
            played: list[Any] = []
            try:
                positions += self._walk(number, played)
            except Exception as error:
                raise located(error, 0, number, number % self.setup.seats, played) from error
            if (actions := actions - len(played)) <= 0:
                break
        return list({key_of(game): game for game in positions}.values())

    def _walk(self, number: int, played: list[Any]) -> Iterator[Any]:
        game, stream = self.setup.trial_start(number % self.setup.seats), Stream(0, number)
        while game.result is None and len(played) < self.most_actions:
            if game.to_move == CHANCE:
                played.append(draw(game, stream)[0])
            else:
                yield game
                legal = legal_actions(game)
                played.append(legal[int(stream.random() * len(legal))])
            game = game.play(played[-1])
        yield game

    def known_actions(self) -> tuple[Sequence[str], int]:
        """Name the actions that have numbers of their own, and say how many numbers are spare."""
        live = (game for game in self.positions if game.result is None and game.to_move != CHANCE)
        choices = [legal_actions(game) for game in live]
        names = {lasting_text(action) for legal in choices for action in legal}
        return _in_order(names), max([_FEWEST_SPARE, *map(len, choices)])

    @functools.cached_property
    def _table(self) -> tuple[dict[str, int], int]:
        names, spare = self.known_actions()
        return {name: number for number, name in enumerate(dict.fromkeys(names))}, spare

    @property
    def action_names(self) -> Sequence[str]:
        numbers, spare = self._table
        return (*numbers, *(f"spare {number}" for number in range(spare)))

    def numbered(self, game: Any) -> Mapping[int, Any]:
        numbers, spare = self._table
        found, others = {}, []
        for action in legal_actions(game):
            number = numbers.get(lasting_text(action))
            if number is None or number in found:
                others.append(action)
            else:
                found[number] = action
        if len(others) > spare:
            raise InputError(
                f"The environment has no number for {counted(len(others), 'legal action')} such as "
                f"{quoted(str(others[0]))}: have the set-up's method all_actions() list them all."
            )
        return found | dict(enumerate(others, len(numbers)))

    @functools.cached_property
    def _columns(self) -> Columns:
        seats, stream = self.setup.seats, Stream(0)
        names: set[str] = set()
        for number, game in enumerate(self.positions):
            seat = number % seats
            names.update(_held(game, seat))
            if hasattr(game, "sample") and game.result is None:
                names.update(_held(game.sample(seat, stream.generator), seat))
        names.update(f"seat {seat} looks" for seat in range(seats))
        return Columns(_in_order(names))

    @property
    def observation_names(self) -> Sequence[str]:
        return self._columns.names

    def observation(self, game: Any, seat: int, stream: Stream) -> NDArray[np.float32]:
        """Keep what many samples agree on.

        One sample would show invented cards as facts, and one with fixed numbers would be a fixed
        shuffle of the true cards.
        """
        if not hasattr(game, "sample"):
            return self._columns.array(_held(game, seat))
        one, *others = (_held(game.sample(seat, stream.generator), seat) for _ in range(_SAMPLES))
        doubtful = {name for other in others for name, _ in one.items() - other.items()}
        doubtful |= {f"{name} is known" for name in doubtful}
        return self._columns.array({name: one[name] for name in one if name not in doubtful})


def _held(game: Any, seat: int) -> dict[str, float]:
    mover = "nobody" if game.result is not None else game.to_move
    return {f"seat {seat} looks": 1.0, f"{mover} moves": 1.0, **dict(features(game))}


def _in_order(names: Iterable[str]) -> list[str]:
    """Sort with 2 before 10."""

    def key(name: str) -> tuple[list[Any], str]:
        parts = re.split(r"(-?\d+)", name)
        return [int(part) if place % 2 else part for place, part in enumerate(parts)], name

    return sorted(names, key=key)
