"""How long work is to be done: on how many cores, shown how, and whether it must stop."""

import contextlib
import os
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Self

from nukes_lab._core.errors import whole_number
from nukes_lab._core.progress import Progress

_MOST_WORKERS = 1024


class Stopped(Exception):
    """The work was stopped before it had anything true to show."""


@dataclass(frozen=True)
class RunOptions:
    """A public function enters it with `with`, so that its caller sees Stopped as an interrupt."""

    workers: int | None = None
    progress: Progress = False
    stop: threading.Event | None = None
    client: Any = None
    _cut_short: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self) -> None:
        if self.workers is not None:
            whole_number("The number of workers", self.workers, 1, _MOST_WORKERS)

    @property
    def cores(self) -> int:
        """The number of workers, which by default is all the cores that this process may use."""
        affinity = getattr(os, "sched_getaffinity", None)
        return int(self.workers or (len(affinity(0)) if affinity else os.cpu_count() or 1))

    @property
    def interrupted(self) -> bool:
        """Whether some of the work has been cut short."""
        return self._cut_short.is_set()

    @property
    def stopping(self) -> bool:
        """Whether no more work should begin."""
        return self.interrupted or bool(self.stop and self.stop.is_set())

    def showing(self, progress: Progress) -> Self:
        """Give the same run, for a part of the work that shows its progress another way."""
        return replace(self, progress=progress)

    def mark_interrupted(self) -> None:
        self._cut_short.set()

    def insist_on_finishing(self) -> None:
        if self.interrupted:
            raise Stopped

    @contextlib.contextmanager
    def interruptible(self) -> Iterator[None]:
        """Leave the block quietly if it is stopped, and note that it was."""
        try:
            yield
        except (KeyboardInterrupt, Stopped):
            self.mark_interrupted()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if isinstance(error, Stopped):
            raise KeyboardInterrupt from None
