"""Is one set-up fairer than another?"""

from typing import NamedTuple

from nukes_lab._analysis.advantage import advantage_at
from nukes_lab._analysis.balance import Balance, curve_of
from nukes_lab._analysis.counting import is_stalled
from nukes_lab._analysis.intervals import ALPHA
from nukes_lab._analysis.pie import missed_choice
from nukes_lab._analysis.verdicts import FAIR, MARGIN, UNKNOWN
from nukes_lab._simulation.results import Results

BETTER, WORSE = "better", "worse"


class Imbalance(NamedTuple):
    """How far a seat's share of the wins is from even, for the seat and starter that are worst."""

    value: float
    low: float
    high: float
    games: int


class Change(NamedTuple):
    """`verdict` is "better", "worse" or "not yet known", and `why` explains the last."""

    verdict: str
    why: str
    before: Imbalance
    after: Imbalance


def imbalance(results: Results, alpha: float = ALPHA / 2, anytime: bool = True) -> Imbalance:
    """Bound the imbalance: by default at every look, and so that two bounds hold together."""
    found, even = advantage_at(results, MARGIN, alpha, anytime), 1 / results.setup.seats
    cells = found.by_start
    # A share by order or by home is a mean of cells, so some cell is at least as far from even.
    least = max(
        max(table["low"].max() - even, even - table["high"].min()) for table in (cells, found.table)
    )
    most = max(cells["high"].max() - even, even - cells["low"].min())
    value = (cells["share"].fillna(even) - even).abs().max()
    return Imbalance(float(value), float(max(least, 0)), float(most), len(results))


def change(before: Balance, after: Balance, noun: str = "set-up") -> Change:
    """Compare two set-ups that the same players were asked to play, by the strongest of them.

    It gives no answer if another level that counts surely says the opposite.
    """
    old, new = (imbalance(found.results[after.leading]) for found in (before, after))
    if why := _obstacle(before, after, noun):
        return Change(UNKNOWN, why, old, new)
    if way := _way(old, new):
        lower = list(curve_of(after).verdicts)[:-1]
        for key in (key for key in lower if key in before.results):
            if _way(imbalance(before.results[key]), imbalance(after.results[key])) not in ("", way):
                between = curve_of(after).levels[key].between
                return Change(
                    UNKNOWN, f"It is {way} for them, but the reverse {between}.", old, new
                )
        return Change(way, "", old, new)
    if before.verdict == after.verdict == FAIR:
        return Change(UNKNOWN, f"Both {noun}s are fair, and too alike to rank.", old, new)
    return Change(UNKNOWN, "The difference may be chance. More effort plays more games.", old, new)


def _way(old: Imbalance, new: Imbalance) -> str:
    return BETTER if new.high < old.low else WORSE if new.low > old.high else ""


def _obstacle(before: Balance, after: Balance, noun: str) -> str:
    """Say why these games cannot rank the set-ups, however far apart their shares are."""
    if before.missing or after.missing:
        return "The strongest players have not played, and they may reverse these figures."
    if len(set(after.results[after.leading].policies)) > 1:
        return f"The seats have different players, so an even share would not mean a fair {noun}."
    for found in (before, after):
        if is_stalled(found.results[found.leading]):
            return "Too many games reached the turn limit."
        if missed_choice(found.results[found.leading], MARGIN, ALPHA, True):
            return "These players use the pie rule badly, which can make any board look even."
    return ""
