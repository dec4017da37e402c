"""Named numbers as an array of a fixed length."""

import warnings
import zlib
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.errors import InputWarning
from nukes_lab._core.wording import quoted

_SPARE = 32


class Columns:
    """A name that has no column of its own is hashed into a spare one, and so still shows."""

    def __init__(self, names: Iterable[str]) -> None:
        self._places = {name: place for place, name in enumerate(dict.fromkeys(names))}
        self.names = (*self._places, *(f"spare {number}" for number in range(_SPARE)))
        self._has_warned = False

    def array(self, values: Mapping[str, float]) -> NDArray[np.float32]:
        array = np.zeros(len(self.names), np.float32)
        for name, value in values.items():
            array[self._places[name] if name in self._places else self._spare(name)] += value
        return array

    def _spare(self, name: str) -> int:
        if not self._has_warned:
            self._has_warned = True
            warnings.warn(
                f"The observation has no entry for {quoted(name)}, so this and whatever else is "
                f"new share its last {_SPARE} entries.",
                InputWarning,
                stacklevel=2,
            )
        return len(self._places) + zlib.crc32(name.encode(errors="replace")) % _SPARE
