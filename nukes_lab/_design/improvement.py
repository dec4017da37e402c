"""What the optimiser returns."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from nukes_lab._analysis.advantage import Advantage
from nukes_lab._analysis.findings import seat_name
from nukes_lab._analysis.intervals import percent
from nukes_lab._analysis.qualities import quality_text
from nukes_lab._core.wording import one_line


@dataclass(frozen=True, repr=False, eq=False)
class Improvement:
    """Unlike boards or set-ups, the fairest first. All figures come from confirming games alone.

    `table` has a row for each board and measure. The board that was given is its "start".
    """

    layouts: tuple[Any, ...]
    advantages: tuple[Advantage, ...]
    start: Advantage
    table: pd.DataFrame

    def __repr__(self) -> str:
        lines = []
        for (name, rows), found in zip(
            self.table.groupby("board", sort=False), (*self.advantages, self.start), strict=True
        ):
            lines.append(f"{one_line(name)}: {found.verdict}; {at_worst(found)}")
            good = rows[rows["meaning"] != ""].to_dict("records")
            lines.append("  " + "; ".join(f"{row['measure']} {quality_text(row)}" for row in good))
        basis = f"For each, on games that had no part in the search: {self.start.basis}"
        return "\n".join([*lines, basis, *self.start.cautions])


def worst_cell(found: Advantage) -> pd.Series:
    """Give the row of `by_start` whose share is farthest from even."""
    cells = found.by_start
    return cells.loc[(cells["share"].fillna(0) - 1 / len(found.by_home)).abs().round(9).idxmax()]


def at_worst(found: Advantage) -> str:
    worst = worst_cell(found)
    who = seat_name(worst["seat"], found.pie is not None)
    return f"at worst, {who} wins {percent(worst)} when seat {worst['first']} starts."
