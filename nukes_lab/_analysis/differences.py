"""Which differences among several set-ups are more than luck."""

import itertools
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from nukes_lab._analysis.balance import Balance, anytime_levels, curve_of
from nukes_lab._analysis.counting import is_mostly_drawn, is_stalled
from nukes_lab._analysis.fairer import imbalance
from nukes_lab._analysis.intervals import ALPHA
from nukes_lab._analysis.pie import missed_choice
from nukes_lab._analysis.verdicts import MARGIN

GAP = "distance from even"
COLUMNS = ["measure", "higher", "lower", "difference", "low", "high", "real"]


class Entrant(NamedTuple):
    """Only set-ups of one `family` are compared. `qualities` are rows by measure."""

    name: str
    family: Hashable
    balance: Balance
    qualities: Mapping[str, Mapping[str, Any]]


def gap_of(found: Balance, alpha: float = ALPHA) -> dict[str, Any] | None:
    """Bound how far any seat's share is from even, under any starter and at any level that counts.

    It is None where even shares would not mean a fair game.
    """
    levels = list(curve_of(found).verdicts)
    runs = [found.results[key] for key in levels]
    if found.missing or any(
        is_stalled(one) or is_mostly_drawn(one) or missed_choice(one, MARGIN, ALPHA, True)
        for one in runs
    ):
        return None
    gaps = [
        imbalance(results, alpha / len(runs), key in anytime_levels(found))
        for key, results in zip(levels, runs, strict=True)
    ]
    worst = int(np.argmax([gap.value for gap in gaps]))
    ends = {"low": max(gap.low for gap in gaps), "high": max(gap.high for gap in gaps)}
    return gaps[worst]._asdict() | ends | {"players": runs[worst].players}


def differences(entrants: Sequence[Entrant]) -> pd.DataFrame:
    """Give a row for each pair and measure. All the intervals hold together 95 times in 100.

    Fairness and the qualities each get half of the allowance.
    """
    pairs = [(a, b) for a, b in itertools.combinations(entrants, 2) if a.family == b.family]
    paired = {one.name: one for pair in pairs for one in pair}
    gaps = {name: gap_of(one.balance, ALPHA / 2 / len(paired)) for name, one in paired.items()}
    rows = [
        _row(GAP, {a.name: one, b.name: other}, np.add, 1.0)
        for a, b in pairs
        if (one := gaps[a.name]) and (other := gaps[b.name])
    ]
    tests = [
        (measure, {one.name: one.qualities[measure] for one in (a, b)})
        for a, b in pairs
        for measure in a.qualities
        if measure in b.qualities and a.qualities[measure]["games"] * b.qualities[measure]["games"]
    ]
    # The qualities come with 95% intervals, which stretch as a normal one would.
    stretch = special.ndtri(ALPHA / 4 / max(len(tests), 1)) / special.ndtri(ALPHA / 2)
    rows += [_row(measure, both, np.hypot, stretch) for measure, both in tests]
    return pd.DataFrame(rows, columns=COLUMNS).astype({"real": bool})


def _row(measure: str, both: Mapping[str, Any], join: Any, stretch: float) -> list[Any]:
    (lower, low), (higher, high) = sorted(both.items(), key=lambda pair: pair[1]["value"])
    change = high["value"] - low["value"]
    below = stretch * join(high["value"] - high["low"], low["high"] - low["value"])
    above = stretch * join(high["high"] - high["value"], low["value"] - low["low"])
    return [measure, higher, lower, change, change - below, change + above, change > below]
