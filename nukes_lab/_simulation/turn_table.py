"""Games as a row a turn."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from nukes_lab._core.progress import watched
from nukes_lab._core.record import GameRecord
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._simulation.faults import blamed
from nukes_lab._simulation.hooks import simulation_hooks

MOST_TURNS = 2_000_000
_COLUMNS = ["game", "turn", "seat", "actions"]


def turn_table(
    setup: ResolvedSetup, records: Iterable[tuple[int, GameRecord]], games: int
) -> pd.DataFrame:
    hooks, rows = simulation_hooks(setup), list[dict[str, Any]]()
    with watched(True, games, "games", "Turns") as report, blamed():
        for done, (number, record) in enumerate(records, start=1):
            rows += ({"game": number, **row} | {"game": number} for row in hooks.turn_rows(record))
            report(done)
    return pd.DataFrame(rows) if rows else pd.DataFrame(columns=_COLUMNS, dtype="int64")
