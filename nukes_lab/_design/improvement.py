"""What the optimiser returns."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from nukes_lab._analysis.advantage import Advantage
from nukes_lab._analysis.qualities import quality_text
from nukes_lab._core.options import all_typed
from nukes_lab._core.wording import one_line
from nukes_lab._design.confirming import Confirmation

START = "start"


@dataclass(frozen=True, repr=False, eq=False)
class Improvement:
    """Unlike boards or set-ups, the fairest first. All figures come from confirming games alone.

    `advantages` and `start` are those of each one's worst level of play. `table` has a row for each
    board and measure, and `curve` for each board and level. The board that was given is "start".
    """

    layouts: tuple[Any, ...]
    advantages: tuple[Advantage, ...]
    start: Advantage
    table: pd.DataFrame
    _curves: dict[str, Confirmation] = field(kw_only=True)
    _remarks: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def curve(self) -> pd.DataFrame:
        tables = {name: one.table for name, one in self._curves.items()}
        return pd.concat(tables, names=["board"]).reset_index("board").reset_index(drop=True)

    def __repr__(self) -> str:
        lines = []
        for name, one in self._curves.items():
            changed = f" ({all_typed(one.setup.changed)})" * bool(one.setup.changed)
            label = name if name.endswith(changed) else name + changed
            lines.append(f"{one_line(label)}: {one.headline}")
            lines += [f"  {line}" for line in (*one.findings, qualities_of(self, name))]
        best = next(iter(self._curves.values()))
        return "\n".join(filter(None, [*lines, best.basis, *self._remarks, *best.cautions]))


def confirmations_of(found: Improvement) -> dict[str, Confirmation]:
    """Give each board's curve by its name, with the start's last."""
    return found._curves


def qualities_of(found: Improvement, name: str) -> str:
    rows = found.table[(found.table["board"] == name) & (found.table["meaning"] != "")]
    text = "; ".join(f"{row['measure']} {quality_text(row)}" for row in rows.to_dict("records"))
    return f"With {rows['players'].iloc[0]}: {text}."
