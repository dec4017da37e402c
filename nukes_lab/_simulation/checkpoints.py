"""Leaving a slow game between two turns, once its run has been stopped."""

import contextlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar

from nukes_lab._core.running import Stopped

_is_stopping: ContextVar[Callable[[], bool]] = ContextVar("is_stopping", default=lambda: False)


@contextlib.contextmanager
def stoppable(is_stopping: Callable[[], bool]) -> Iterator[None]:
    """Make this thread's checkpoints ask that function."""
    token = _is_stopping.set(is_stopping)
    try:
        yield
    finally:
        _is_stopping.reset(token)


def checkpoint() -> None:
    """Raise Stopped if nobody waits for this game any more."""
    if _is_stopping.get()():
        raise Stopped
