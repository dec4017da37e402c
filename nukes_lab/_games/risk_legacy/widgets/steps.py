"""The editor's work, with the steps that Undo and Redo lead to."""

import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.drawing.plan import Plan, plan_at, plan_of
from nukes_lab._games.risk_legacy.formats import board_json
from nukes_lab._games.risk_legacy.setup import RiskSetup

# How many steps of Undo, and of Redo, outlive the kernel.
MOST_STEPS = 100
# A position's pixels to a unit of the drawing.
_PIXELS = 40

Document = dict[str, Any]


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


class Steps:
    def __init__(self, now: Step) -> None:
        self.now, self.past, self.future = now, list[Step](), list[Step]()

    def take(self, step: Step) -> None:
        if step != self.now:
            self.past.append(self.now)
            self.now, self.future = step, []

    def undo(self) -> None:
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()

    def saved(self) -> Document:
        undo, redo = (_differences(self.now, steps) for steps in (self.past, self.future))
        return {"map": _document(self.now), "undo": undo, "redo": redo}

    @classmethod
    def restored(cls, saved: Mapping[str, Any]) -> "Steps":
        steps = cls(_step(saved["map"]))
        steps.past = list(_patched(saved["map"], saved["undo"]))[::-1]
        steps.future = list(_patched(saved["map"], saved["redo"]))[::-1]
        return steps


@functools.lru_cache(3 * MOST_STEPS)
def _document(step: Step) -> Document:
    return board_json.to_document(step.setup.to_file()) | {"is_placed": step.is_placed}


def _step(document: Document) -> Step:
    rest = {key: value for key, value in document.items() if key != "is_placed"}
    setup = RiskSetup.from_document(rest)
    is_whole = len(setup.board.positions) == len(setup.board.territories)
    return Step(setup, bool(document["is_placed"]) and is_whole)


def _differences(now: Step, steps: Sequence[Step]) -> list[Document]:
    """Store each step by the keys in which it differs from the one before. None drops a key."""
    documents = map(_document, [now, *reversed(steps[-MOST_STEPS:])])
    return [
        {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
        for old, new in itertools.pairwise(documents)
    ]


def _patched(document: Document, patches: Iterable[Document]) -> Iterator[Step]:
    for patch in patches:
        document = document | patch
        yield _step(document)
