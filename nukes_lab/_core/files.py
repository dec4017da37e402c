"""Reading and writing users' files without losing anything."""

import contextlib
import logging
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from pathvalidate import sanitize_filename

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import one_line

PathLike: TypeAlias = str | os.PathLike[str]

# The largest real map is 11 kB.
MOST_BYTES = 2_000_000

_PACKAGE = Path(__file__).resolve().parent.parent

# It would print that an empty file has characters which cannot be decoded.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def is_installed() -> bool:
    """False in a checkout, whose shipped data lies beside the package."""
    return (_PACKAGE / "_shipped").is_dir()


def shipped(folder: str) -> Path:
    return (_PACKAGE / "_shipped" if is_installed() else _PACKAGE.parent) / folder


def as_path(path: PathLike) -> Path:
    """The path, with a leading `~` expanded only where it names a home folder."""
    # Path.expanduser raises on a name such as ~draft.txt.
    return Path(os.path.expanduser(path))  # noqa: PTH111


@contextlib.contextmanager
def explained(doing: str, path: PathLike) -> Iterator[None]:
    """Turn the system's refusal into one sentence."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or str(error)
        if isinstance(error, FileExistsError | NotADirectoryError):
            cause = "a file stands where a folder is needed"
        raise InputError(f"Cannot {doing} {one_line(str(path))}: {cause.lower()}.") from error


def read_bytes(path: PathLike) -> bytes:
    with explained("read", path), as_path(path).open("rb") as file:
        return file.read(MOST_BYTES + 1)


def decoded(data: bytes) -> str:
    """Decode text as editors and spreadsheets save it: UTF-8, marked UTF-16 or Windows-1252."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def write_whole(path: PathLike, content: str | bytes) -> Path:
    """Write a file, so that a failure half-way leaves what was there."""
    given = as_path(path)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    with explained("write", path):
        if given.exists() and not given.is_file():
            # A pipe or a device must not be replaced.
            given.write_bytes(data)
            return given
        target = given.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch = _scratch_in(target.parent)
        try:
            with scratch.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    return given


def check_writable(folder: PathLike) -> None:
    """Refuse a folder before long work is done for it. Nothing is created."""
    path = as_path(folder).absolute()
    with explained("write to", folder):
        probe_folder(next(place for place in (path, *path.parents) if place.exists()))


def probe_folder(folder: Path) -> None:
    """Make and remove a file in the folder, so as to raise OSError if it takes none."""
    # On Windows, tempfile reads a denial as a clash of names, and tries again for ever.
    scratch = _scratch_in(folder)
    scratch.touch(exist_ok=False)
    scratch.unlink()


def _scratch_in(folder: Path) -> Path:
    return folder / f".{secrets.token_hex(8)}.part"


def unused(name: PathLike) -> Path:
    """That path, with a number added if it is taken."""
    path, number = Path(name), 1
    while path.exists():
        number += 1
        path = Path(name).with_stem(f"{Path(name).stem}-{number}")
    return path


def file_name(name: str) -> str:
    """A name that is safe as one file or folder on any system."""
    safe = sanitize_filename(one_line(name).replace(" ", "-"), replacement_text="-", max_len=80)
    return safe.strip(".-") or "board"
