"""Showing how far long work has come."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import TypeAlias

# True draws a bar once the work has taken a second; a function is told (done, total).
Progress: TypeAlias = bool | Callable[[int, int], None]


@contextlib.contextmanager
def watched(
    progress: Progress, total: int, unit: str, title: str = ""
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the amount done so far."""
    if callable(progress):
        yield lambda done: progress(done, total)
    elif not progress:
        yield lambda done: None
    else:
        from tqdm.auto import tqdm

        live = sys.stderr.isatty() or "ipykernel" in sys.modules
        # A log keeps every update, so it gets few.
        pause = 0.2 if live else 5.0
        with tqdm(
            total=total, unit=f" {unit}", desc=title, leave=False, delay=5 * pause if live else pause, mininterval=pause
        ) as bar:
            yield lambda done: bar.update(done - bar.n)
