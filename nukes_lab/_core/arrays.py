"""Files of plain numpy arrays, which are never unpickled."""

import io
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.errors import InputError
from nukes_lab._core.files import PathLike, as_path, explained, write_whole
from nukes_lab._core.wording import one_line


def write_arrays(path: PathLike, arrays: Mapping[str, Any], packed: bool = True) -> Path:
    buffer = io.BytesIO()
    (np.savez_compressed if packed else np.savez)(buffer, **arrays)
    return write_whole(path, buffer.getvalue())


def read_arrays(
    path: PathLike, names: Sequence[str], what: str, most_bytes: int
) -> list[NDArray[Any]]:
    """`what` says what the file should be, for the error if it is not."""
    try:
        with explained("read", path), zipfile.ZipFile(as_path(path)) as archive:
            if sum(part.file_size for part in archive.infolist()) > most_bytes:
                raise MemoryError
            return [
                np.load(io.BytesIO(archive.read(f"{name}.npy")), allow_pickle=False)
                for name in names
            ]
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        KeyError,
        ValueError,
        EOFError,
        MemoryError,
        RuntimeError,
    ):
        raise InputError(f"{one_line(str(path))} is not {what}, or is damaged.") from None
