"""Showing how far long work has come."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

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
        with contextlib.ExitStack() as stack:
            bars: list[Any] = []

            def report(done: int) -> None:
                # The clock starts at the first news, so that compiling does not count as playing.
                if not bars:
                    bars.append(stack.enter_context(_bar(done, total, unit, title)))
                bars[0].update(done - bars[0].n)

            yield report


def _bar(done: int, total: int, unit: str, title: str) -> Any:
    from tqdm.auto import tqdm

    live = sys.stderr.isatty() or "ipykernel" in sys.modules
    # A log keeps every update, so it gets few.
    delay, pause = (1.0, 0.2) if live else (5.0, 5.0)
    return tqdm(
        desc=title,
        initial=done,
        total=total,
        unit=f" {unit}",
        leave=False,
        delay=delay,
        mininterval=pause,
    )


@contextlib.contextmanager
def tallied(progress: Progress, total: float, title: str) -> Iterator[Callable[[float], None]]:
    """For work of mixed kinds, shown in hundredths. Gives a function to call with each piece."""
    done = 0.0
    with watched(progress, 100, "percent", title) as report:

        def add(piece: float) -> None:
            nonlocal done
            done += piece
            report(min(100, int(100 * done / total)))

        yield add
