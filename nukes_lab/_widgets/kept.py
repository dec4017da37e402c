"""Work on screen that can be written as plain data and brought back."""

from collections.abc import Callable, Mapping
from typing import Any


class Kept:
    """A subclass calls `_tell` whenever what it would save may have changed."""

    _watchers: list[Callable[[], object]]

    def _saved(self) -> dict[str, Any]:
        raise NotImplementedError

    def _restore(self, saved: Mapping[str, Any]) -> None:
        raise NotImplementedError

    def _tell(self) -> None:
        for watcher in self._watchers:
            watcher()


def saved_of(part: Kept) -> dict[str, Any]:
    return part._saved()


def restore(part: Kept, saved: Mapping[str, Any]) -> None:
    part._restore(saved)


def follow(part: Kept, watcher: Callable[[], object]) -> None:
    """Have `watcher` called after every change."""
    part._watchers.append(watcher)
