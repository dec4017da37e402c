"""The games of a search in its folder: a file for each stretch of each candidate's run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.arrays import read_arrays, write_arrays
from nukes_lab._core.batch import LINE
from nukes_lab._simulation.folders import read_manifest
from nukes_lab._simulation.storage import described, digest_of
from nukes_lab._simulation.study import Study

_MOST_BYTES = 10**8
_WORDS = ("name", "notes", "credit")


class Stretches:
    def __init__(self, folder: Path) -> None:
        self._folder, self._begun = folder, read_manifest(folder, "search")

    def read(self, study: Study, span: range) -> NDArray[Any] | None:
        if not (path := self._path(study, span)).exists():
            return None
        rows, codes = read_arrays(path, ("rows", "codes"), "a search's games", _MOST_BYTES)
        lines = np.split(codes, np.cumsum(rows["actions"])[:-1])
        return study.batch.rows(list(zip(rows.tolist(), lines, strict=True)))

    def write(self, study: Study, span: range, rows: NDArray[Any]) -> None:
        # Text goes as fixed-width arrays, since nothing stored is ever unpickled.
        names = study.batch.row.names or ()
        columns = [np.array(rows[name].tolist()) for name in names]
        plain = np.rec.fromarrays(
            columns, [(n, c.dtype) for n, c in zip(names, columns, strict=True)]
        )
        lines = list(rows[LINE]) if study.batch.is_slow else [np.zeros(0, np.int32)]
        write_arrays(self._path(study, span), {"rows": plain, "codes": np.concatenate(lines)})

    def _path(self, study: Study, span: range) -> Path:
        # A set-up's words go into the hash, so those that the search began with stay.
        about = {
            key: _worded(value, self._begun.get(key)) for key, value in described(study).items()
        }
        return self._folder / "games" / f"{digest_of(about)[:16]}-{span.start}-{span.stop}.npz"


def _worded(entry: Any, earlier: object) -> Any:
    if not isinstance(entry, dict) or not isinstance(earlier, Mapping):
        return entry
    return entry | {key: earlier[key] for key in _WORDS if key in entry and key in earlier}
