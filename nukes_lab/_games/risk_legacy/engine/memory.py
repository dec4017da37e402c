"""Records for the kernels, as Python makes and copies them."""

import functools
import threading
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._games.risk_legacy.kernel.actions import LISTING

_threads = threading.local()


@functools.cache
def _with_attributes(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """Without the JIT, kernels are Python that reads fields as attributes."""
    return np.dtype((np.record, dtype))


def zeroed(dtype: np.dtype[Any], count: int = 1) -> NDArray[Any]:
    return np.zeros(count, _with_attributes(dtype))


def as_bytes(records: NDArray[Any]) -> NDArray[np.uint8]:
    """View records as a row of bytes each, which numpy copies many times faster."""
    return records.view(np.uint8).reshape(len(records), records.itemsize)


def copied(records: NDArray[Any]) -> NDArray[Any]:
    return records.view(np.uint8).copy().view(records.dtype)


def joined(parts: Iterable[NDArray[Any]]) -> NDArray[Any]:
    first, *rest = parts
    return np.concatenate([part.view(np.uint8) for part in (first, *rest)]).view(first.dtype)


def listings() -> NDArray[Any]:
    """Give this thread's room for a list of actions."""
    if not hasattr(_threads, "listings"):
        _threads.listings = zeroed(LISTING)
    return _threads.listings
