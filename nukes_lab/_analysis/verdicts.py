"""When a share counts as fair."""

from numbers import Real

import numpy as np
import pandas as pd

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import quoted

FAIR, UNFAIR, UNKNOWN = "fair", "unfair", "not yet known"
SEVERITY = {FAIR: 0, UNKNOWN: 1, UNFAIR: 2}
MARGIN = 0.05


def checked_margin(margin: object) -> float:
    if not isinstance(margin, Real) or not 0 < float(margin) < 0.5:
        raise InputError(f"The margin must be a share such as 0.05, not {quoted(margin)}.")
    return float(margin)


def judged(low: pd.Series, high: pd.Series, even: float, margin: float) -> list[str]:
    """Call each interval fair if it lies within the margin, and unfair if all of it is outside."""
    inside = (low >= even - margin) & (high <= even + margin)
    outside = (high < even - margin) | (low > even + margin)
    return np.select([inside, outside], [FAIR, UNFAIR], UNKNOWN).tolist()


def most_telling(table: pd.DataFrame) -> pd.Series:
    """Give the first of the rows with the worst verdict."""
    return table.iloc[int(table["verdict"].map(SEVERITY).argmax())]
