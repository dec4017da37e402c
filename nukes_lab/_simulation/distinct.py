"""Counting distinct fingerprints exactly, in memory that does not grow with their number."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.files import explained

_AT_ONCE = 500_000


def count_distinct(chunks: Iterable[NDArray[np.int64]], total: int) -> int:
    """Fingerprints are hashes, so their remainders part them into piles of about equal size."""
    piles = -(-total // _AT_ONCE)
    if piles <= 1:
        return _distinct(np.concatenate([np.zeros(0, np.int64), *chunks]))
    with explained("write to", tempfile.gettempdir()), tempfile.TemporaryDirectory() as folder:
        for chunk in chunks:
            places = chunk % piles
            order = np.argsort(places, kind="stable")
            ends = np.searchsorted(places[order], range(1, piles))
            for pile, values in enumerate(np.split(chunk[order], ends)):
                with Path(folder, str(pile)).open("ab") as file:
                    file.write(values.tobytes())
        return sum(_distinct(np.fromfile(pile, np.int64)) for pile in Path(folder).iterdir())


def _distinct(values: NDArray[np.int64]) -> int:
    return int(np.count_nonzero(np.diff(np.sort(values)))) + bool(len(values))
