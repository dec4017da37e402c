"""Numbered rows in a folder of Parquet files, each named after the numbers that it holds."""

import contextlib
import io
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from nukes_lab._core.arrays import read_arrays, write_arrays
from nukes_lab._core.batch import LINE, Line
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import explained, write_whole
from nukes_lab._core.wording import one_line
from nukes_lab._simulation.stores import Store

# A kill loses what has not been written, and what is in hand takes memory.
_SECONDS, _ROWS = 2.0, 200_000
_LINES, _MOST_BYTES = ("lengths", "codes"), 10**9
_NAME = re.compile(r"(\d{12})-(\d{12})\.parquet")


class Parts(Store):
    """The parts that were there when it was made, and those that it has written since."""

    def __init__(self, folder: Path, columns: Sequence[str], lines: Path | None = None) -> None:
        """Rows that come with their lines have those kept in the folder `lines`."""
        self._folder, self._columns, self._lines = folder, list(columns), lines
        self._spans: dict[Path, range] = {}
        reached = 0
        for path in sorted(folder.glob("[!._]*.parquet")):
            name = _NAME.fullmatch(path.name)
            if name is None or not reached <= int(name[1]) <= int(name[2]):
                raise InputError(
                    f"{one_line(str(path))} is no part of this run: move it elsewhere."
                )
            reached = int(name[2]) + 1
            self._spans[path] = range(int(name[1]), reached)

    def check(self) -> None:
        """For the folder's one writer: read every part, and clear what a kill left half written."""
        for scrap in self._folder.glob(".*.part"):
            scrap.unlink(missing_ok=True)
        for path in self._spans:
            self._read(path)

    def count(self, below: int) -> int:
        return sum(len(range(span.start, min(span.stop, below))) for span in self._spans.values())

    def gaps(self, below: int) -> list[range]:
        starts = [0, *(span.stop for span in self._spans.values())]
        ends = [*(span.start for span in self._spans.values()), below]
        return [gap for a, b in zip(starts, ends, strict=True) if (gap := range(a, min(b, below)))]

    def frames(self, wanted: range) -> Iterator[pd.DataFrame]:
        for path, span in self._spans.items():
            start, stop = max(span.start, wanted.start), min(span.stop, wanted.stop)
            if start < stop:
                yield self._read(path).iloc[start - span.start : stop - span.start]

    def lines(self, wanted: range) -> Mapping[int, Line]:
        kept: dict[int, Line] = {}
        for span in self._spans.values():
            path = self._lines and self._lines / f"{_stem(span)}.npz"
            if path and span.start < wanted.stop and wanted.start < span.stop and path.exists():
                lengths, codes = read_arrays(path, _LINES, "a run's actions", _MOST_BYTES)
                kept |= zip(span, np.split(codes, np.cumsum(lengths)[:-1]), strict=False)
        return kept

    @contextlib.contextmanager
    def writer(
        self, start: int, as_frame: Callable[[NDArray[Any], int], pd.DataFrame]
    ) -> Iterator[Callable[[NDArray[Any]], None]]:
        """Gives a function to hand the rows to, in order from number `start`."""
        held: list[NDArray[Any]] = []
        written = time.monotonic()

        def flush() -> None:
            nonlocal start, written
            if held:
                rows, written = np.concatenate(held), time.monotonic()
                held.clear()
                self._write(rows, as_frame(rows, start), range(start, start + len(rows)))
                start += len(rows)

        def add(rows: NDArray[Any]) -> None:
            held.append(rows)
            if time.monotonic() - written > _SECONDS or sum(map(len, held)) >= _ROWS:
                flush()

        try:
            yield add
        finally:
            flush()

    def _write(self, rows: NDArray[Any], frame: pd.DataFrame, span: range) -> None:
        path, buffer = self._folder / f"{_stem(span)}.parquet", io.BytesIO()
        pq.write_table(
            pa.Table.from_pandas(frame, preserve_index=False), buffer, write_page_checksum=True
        )
        try:
            if self._lines and LINE in (rows.dtype.names or ()):
                arrays = (np.array([len(line) for line in rows[LINE]]), np.concatenate(rows[LINE]))
                write_arrays(
                    self._lines / f"{path.stem}.npz", dict(zip(_LINES, arrays, strict=True))
                )
            write_whole(path, buffer.getvalue())
        except InputError as error:
            advice = "the finished parts are safe, and the same command will go on from them."
            raise InputError(f"{str(error)[:-1]}; {advice}") from None
        self._spans = dict(sorted({**self._spans, path: span}.items()))

    def _read(self, path: Path) -> pd.DataFrame:
        with explained("read", path):
            data = pa.BufferReader(path.read_bytes())
        try:
            file = pq.ParquetFile(data, page_checksum_verification=True)
            frame = file.read(use_threads=False).to_pandas(use_threads=False)
            numbers = frame[self._columns[0]]
            if list(frame) == self._columns and np.array_equal(
                numbers, np.arange(self._spans[path].start, self._spans[path].stop)
            ):
                return frame
        except (pa.ArrowException, OSError, LookupError, ValueError, TypeError):
            pass
        raise InputError(
            f"{one_line(str(path))} is damaged: move it elsewhere and run the same command again, "
            "which plays just that part anew."
        )


def _stem(span: range) -> str:
    return f"{span[0]:012d}-{span[-1]:012d}"
