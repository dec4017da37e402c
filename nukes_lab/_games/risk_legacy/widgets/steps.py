"""The editor's work, with the steps that Undo and Redo lead to."""

import functools
from collections.abc import Mapping
from typing import NamedTuple

from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.drawing.plan import Plan, plan_at, plan_of
from nukes_lab._games.risk_legacy.formats import board_json
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._widgets.history import MOST_STEPS, Document, History

# A position's pixels to a unit of the drawing.
_PIXELS = 40


class Step(NamedTuple):
    """Once a map `is_placed` by hand, the editor shows it as it lies, and spreads nothing out."""

    setup: RiskSetup
    is_placed: bool = False

    @property
    def plan(self) -> Plan:
        board = self.setup.board
        if not self.is_placed:
            return plan_of(board)
        return plan_at(
            board, {n: complex(*point) / _PIXELS for n, point in board.positions.items()}
        )

    def placed(self, board: Board, moves: Mapping[str, complex]) -> "Step":
        """Go on to a board whose territories stay where they are shown, but for these."""
        at = {**self.plan.at, **moves}
        points = {name: at[name] * _PIXELS for name in board.territories}
        positions = {name: (round(point.real), round(point.imag)) for name, point in points.items()}
        return Step(self.setup.with_board(board.replace(positions=positions)), True)


class Steps(History[Step]):
    @staticmethod
    @functools.lru_cache(3 * MOST_STEPS)
    def document(step: Step) -> Document:
        return board_json.to_document(step.setup.to_file()) | {"is_placed": step.is_placed}

    @staticmethod
    def step(document: Document) -> Step:
        rest = {key: value for key, value in document.items() if key != "is_placed"}
        setup = RiskSetup.from_document(rest)
        is_whole = len(setup.board.positions) == len(setup.board.territories)
        return Step(setup, bool(document["is_placed"]) and is_whole)
