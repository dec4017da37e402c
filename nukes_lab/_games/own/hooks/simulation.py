"""A position of a user's game, which need not say what set-up it is of."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

from nukes_lab._core.game import CHANCE, MOST_ACTIONS, draw, legal_actions
from nukes_lab._core.setup import Setup
from nukes_lab._core.streams import Stream
from nukes_lab._games.own.setup import OwnSetup
from nukes_lab._simulation.faults import blamed
from nukes_lab._simulation.hooks import SimulationHooks
from nukes_lab._simulation.python_setup import PythonSetup

_SEAT_GAMES = 50


class _FromPosition(Setup):
    seats = 0

    def __init__(self, game: Any, seats: int) -> None:
        self.game, self.seats, self.name = game, seats, type(game).__name__

    def start(self, first: int | None) -> Any:
        return self.game


class _OwnSimulation(SimulationHooks):
    setup: PythonSetup

    @classmethod
    def setup_at(cls, game: Any) -> OwnSetup:
        """Take the set-up that the position holds, or else make one that starts there."""
        with blamed():
            for part in _parts(game).values():
                if isinstance(part, Setup):
                    return OwnSetup(part)
            seats = getattr(game, "seats", None)
            return OwnSetup(_FromPosition(game, seats if isinstance(seats, int) else _seats(game)))

    def start_document(self, game: Any) -> Mapping[str, Any]:
        """No code is stored, so a position is known by the random games that follow from it."""
        trial = OwnSetup(_FromPosition(game, self.setup.seats)).trial
        return {"game": "own", "behaviour": trial.behaviour}

    def measures(self, game: Any, seat: int) -> Mapping[str, Any]:
        return game.measures(seat) if callable(getattr(game, "measures", None)) else {}


def _parts(game: Any) -> dict[str, Any]:
    names = [*getattr(game, "__dict__", ()), *getattr(game, "__slots__", ())]
    return {name: getattr(game, name, None) for name in [*names, *getattr(game, "_fields", ())]}


def _seats(start: Any) -> int:
    """Count up to the highest seat that moves or wins in random games from here, or to two."""
    seen: set[Any] = {1}
    for number in range(_SEAT_GAMES):
        game, stream = start, Stream(0, number)
        for _ in range(MOST_ACTIONS):
            if game.result is not None:
                seen.add(game.result.winner)
                break
            seen.add(game.to_move)
            if game.to_move == CHANCE:
                game = game.play(draw(game, stream)[0])
            else:
                legal = legal_actions(game)
                game = game.play(legal[int(stream.random() * len(legal))])
    return 1 + max(int(seat) for seat in seen if isinstance(seat, Integral))


HOOKS = _OwnSimulation
