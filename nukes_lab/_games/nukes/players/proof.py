"""Forced wins."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.progress import Progress, watched
from nukes_lab._core.record import GameRecord
from nukes_lab._core.wording import counted, quoted
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._games.nukes.engine.edition import edition_named
from nukes_lab._games.nukes.engine.game import Game, checked_game, longest_game, state_of, states_of
from nukes_lab._games.nukes.kernel.options import MOST_ACTIONS
from nukes_lab._games.nukes.players.kernel.solver import OPEN, PROVEN, frame_dtype, prove

NODES = 200_000_000
# More actions than the most turns that may be asked for can hold.
_DEEPEST = 100_000
_NODES_A_CALL, _TABLE = 500_000, 1 << 23
# Clearing the large table would take most of the time of a search that fits in one call.
_SMALL_TABLE = 1 << 20
_QUICK_TURNS, _QUICK_NODES = 2, 300_000


@dataclass(frozen=True, repr=False)
class Proof:
    """`forced` is None if the search gave out first. `line` is the win against the longest defence.

    `turns` is how many the win takes, or else within how many there is certainly none.
    """

    seat: int
    forced: bool | None
    turns: int
    line: GameRecord | None
    nodes: int

    def __repr__(self) -> str:
        within, work = counted(self.turns, "turn"), counted(self.nodes, "position")
        if self.forced:
            return f"Seat {self.seat} can force a win in {within} ({work}).\n{self.line}"
        none = f"Seat {self.seat} has no forced win within {within}"
        if self.forced is None:
            return f"Not known: the search stopped after {work}." + f" {none}." * (self.turns > 0)
        return f"{none} ({work})."


class _GaveOutError(Exception):
    """The search ran out of nodes or of room, or was asked to stop."""


class _Solver:
    def __init__(self, game: Game, seat: int, nodes: int, tick: Callable[[int], bool]) -> None:
        self._seat, self._tick, self.nodes = seat, tick, 0
        depth = min(longest_game(game), _DEEPEST)
        self._frames = np.zeros(depth + 2, frame_dtype(edition_named(game.edition).state)).view(
            np.recarray
        )
        self._actions = np.empty(64 * MOST_ACTIONS, np.int32)
        self._table = np.zeros(_TABLE if nodes > _NODES_A_CALL else _SMALL_TABLE, np.int64)

    def wins(self, game: Game, turns: int) -> bool:
        self._frames["state"][0] = states_of(game)[0]
        self._frames["turns"][0], self._frames["end"][0], outcome, depth = turns, 0, OPEN, 0
        while outcome == OPEN:
            arguments = (self._seat, self._actions, self._table, _NODES_A_CALL)
            outcome, depth, nodes = prove(self._frames, depth, *arguments)
            self.nodes += nodes
            if outcome == OPEN and (nodes < _NODES_A_CALL or not self._tick(self.nodes)):
                raise _GaveOutError
        return outcome == PROVEN

    def line(self, game: Game, turns: int) -> list[Action]:
        actions = []
        while game.result is None:
            turns -= game.to_move == self._seat and not game.mid_turn
            # Changing seats changes nothing for the homes, which the proof goes by.
            options = [action for action in game.legal_actions()[::-1] if action != "take"]
            if game.to_move == self._seat:
                done = [a for a in options if game.play(a).result]
                action = next(a for a in done + options if self.wins(game.play(a), turns))
            else:
                holds = (a for a in options if turns and not self.wins(game.play(a), turns - 1))
                action = next(holds, options[0])
            actions.append(action)
            game = game.play(action)
        return actions


def solve(
    game: Game,
    turns: int,
    *,
    seat: int | None = None,
    nodes: int = NODES,
    progress: Progress = True,
    stop: threading.Event | None = None,
) -> Proof:
    """Can `seat`, by default the mover, force a win within that many turns of its own?

    Every defence is tried, and the rivals act together. A turn that has begun
    counts as one, and a spread as none. Under the pie rule the seat is the home, whoever
    sits there. It gives out after about `nodes` positions, or when it is stopped.
    """
    if checked_game(game).result is not None:
        raise InputError(f"{quoted(game)} is not a game that is still going.")
    seat = game.to_move if seat is None else whole_number("The seat", seat, 0, game.seats - 1)
    turns, nodes = (
        whole_number("The turns", turns, 1, 100),
        whole_number("The nodes", nodes, 1, 10**12),
    )
    with watched(progress, nodes, "positions", "Solving") as report:

        def goes_on(done: int) -> bool:
            report(min(done, nodes))
            return not (stop and stop.is_set())

        return _proof(game, seat, turns, nodes, goes_on, (_GaveOutError, KeyboardInterrupt))


def quick_win(game: Game, seat: int) -> Proof | None:
    """Prove a win within two turns, if a short search can. An interrupt passes through."""
    proof = _proof(game, seat, _QUICK_TURNS, _QUICK_NODES, lambda _: True, (_GaveOutError,))
    return proof if proof.forced else None


def _proof(
    game: Game,
    seat: int,
    turns: int,
    nodes: int,
    goes_on: Callable[[int], bool],
    endings: tuple[type[BaseException], ...],
) -> Proof:
    """Try ever more turns. Any of the `endings` leaves the question open."""
    begun, cleared = int(_turn_under_way(game) == seat), 0
    solver = _Solver(game, seat, nodes, lambda done: goes_on(done) and done < nodes)
    try:
        for within in range(1, turns + 1):
            if solver.wins(game, within - begun):
                nodes += solver.nodes
                line = GameRecord(game, solver.line(game, within - begun))
                return Proof(seat, True, within, line, solver.nodes)
            cleared = within
    except endings:
        return Proof(seat, None, cleared, None, solver.nodes)
    return Proof(seat, False, turns, None, solver.nodes)


def _turn_under_way(game: Game) -> int | None:
    """Give the seat whose turn has begun, which a question of consent does not change."""
    kind = game.legal_actions()[0].kind
    if kind in ("accept", "refuse"):
        return int(state_of(game).mover)
    return game.to_move if game.mid_turn and kind != "spread" else None
