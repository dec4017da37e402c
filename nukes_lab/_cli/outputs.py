"""Files that a command writes after long work: checked before it, and replaced with a way back."""

import contextlib
import filecmp
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from nukes_lab._core.errors import InputError
from nukes_lab._core.files import as_path, check_writable, explained, unused
from nukes_lab._core.wording import one_line


def check_output(file: Path, out: Path | None = None) -> None:
    """Refuse a file that cannot be written. `out` is a folder that the work is about to make."""
    with explained("write", file):
        path = as_path(file)
        if path.is_dir() or (out and as_path(out).resolve().is_relative_to(path.resolve())):
            raise InputError(f"Cannot write {one_line(str(file))}: it is a folder, so name a file.")
        # A pipe or a device is written in place.
        if path.is_file() or not path.exists():
            check_writable(path.resolve().parent)


def beside(file: Path, word: str) -> Path:
    """A free name such as keep-stopped.npz for keep.npz."""
    path = as_path(file)
    return unused(path.with_stem(f"{path.stem}-{word}"))


@contextlib.contextmanager
def keeping_earlier(file: Path) -> Iterator[None]:
    """If the block changes the file, what it held is kept beside it."""
    path = as_path(file)
    if not path.is_file() or not path.stat().st_size:
        yield
        return
    copy = beside(path, "earlier")
    with explained("write", copy):
        shutil.copy2(path, copy)
    try:
        yield
    finally:
        if filecmp.cmp(path, copy, shallow=False):
            copy.unlink()
        else:
            print(one_line(f"What {file} held before is now {copy}."), file=sys.stderr)
