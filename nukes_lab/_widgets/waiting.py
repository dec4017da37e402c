"""A word in the notebook while a widget that is not yet on screen keeps a person waiting."""

import contextlib
import threading
from collections.abc import Iterator
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

_PATIENCE = 1.0


@contextlib.contextmanager
def said_if_slow(words: str) -> Iterator[None]:
    """Show the words under the cell once the work has taken a second, and until it is done."""
    shown: list[Any] = []

    def say() -> None:
        if get_ipython():
            bundle = {"text/plain": words}
            shown.append(display(bundle, raw=True, display_id=True))  # type: ignore[no-untyped-call]

    timer = threading.Timer(_PATIENCE, say)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        for handle in shown:
            handle.update({"text/plain": ""}, raw=True)
