"""Where a run's games are kept: in memory, or in a folder."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import pandas as pd

from nukes_lab._core.batch import Line

_CHUNK = 250_000


class Store(ABC):
    @abstractmethod
    def count(self, below: int) -> int:
        """Count the rows whose numbers are below that."""

    @abstractmethod
    def frames(self, wanted: range) -> Iterator[pd.DataFrame]:
        """Give the rows with these numbers, a part at a time."""

    def sample_size(self, wanted: int) -> int:
        """Say how many of its first games to look through, when so many are wanted."""
        return wanted

    def lines(self, wanted: range) -> Mapping[int, Line]:
        """Give the actions of at least those games among these that have had them kept."""
        return {}


@dataclass(frozen=True)
class InMemory(Store):
    frame: pd.DataFrame
    kept: Mapping[int, Line] = field(default_factory=dict)

    def count(self, below: int) -> int:
        return min(len(self.frame), below)

    def frames(self, wanted: range) -> Iterator[pd.DataFrame]:
        for start in range(wanted.start, self.count(wanted.stop), _CHUNK):
            yield self.frame.iloc[start : min(start + _CHUNK, wanted.stop)]

    def lines(self, wanted: range) -> Mapping[int, Line]:
        return self.kept
