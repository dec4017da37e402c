"""Games as a row a turn."""

from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

from nukes_lab._core.game import CHANCE
from nukes_lab._core.progress import watched
from nukes_lab._core.record import GameRecord
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._simulation.faults import blamed
from nukes_lab._simulation.hooks import SimulationHooks, simulation_hooks

MOST_TURNS = 2_000_000
_COLUMNS = ["game", "turn", "seat", "actions"]


def turn_table(
    setup: ResolvedSetup, records: Iterable[tuple[int, GameRecord]], games: int
) -> pd.DataFrame:
    hooks, rows = simulation_hooks(setup), list[dict[str, Any]]()
    with watched(True, games, "games", "Turns") as report, blamed():
        for done, (number, record) in enumerate(records, start=1):
            rows += _rows(hooks, number, record)
            report(done)
    return pd.DataFrame(rows) if rows else pd.DataFrame(columns=_COLUMNS, dtype="int64")


def _rows(hooks: SimulationHooks, number: int, record: GameRecord) -> Iterator[dict[str, Any]]:
    """A turn that was under way at the start has the number 0."""
    step, turn = 0, int(not getattr(record.start, "mid_turn", False))
    for seat, actions in record.turns():
        step += len(actions)
        if seat != CHANCE:
            row = dict(zip(_COLUMNS, (number, turn, seat, len(actions)), strict=True))
            yield row | dict(hooks.measures(record.positions[step], seat)) | row
            turn += 1
