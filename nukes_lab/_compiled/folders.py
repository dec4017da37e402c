"""The folders that hold machine code, and the removal of those that are no longer used."""

import contextlib
import os
import re
import shutil
import time
from pathlib import Path

import platformdirs

from nukes_lab._core.files import probe_folder

# The first release named a folder by its key alone, which makes a series without a name.
_FOLDER = re.compile(r"(?:(?P<series>.+)-)?[0-9a-f]{16}")
_CONTENTS = re.compile(r".+\.nb[ic](\.tmp\..+)?|\.[0-9a-f]{16}\.part")
_DAY = 24 * 60 * 60
# Other installed versions share the root, so the latest few of a series stay while they are used.
_KEPT, _RECENT_DAYS = 4, 7
# The newest of a series may be the current code of a game that is seldom played.
_ABANDONED_DAYS = 180


def cache_root() -> Path:
    return Path(
        os.environ.get("NUKES_LAB_CACHE") or platformdirs.user_cache_dir("nukes-lab", False)
    )


def open_folder(series: str, key: str) -> Path | None:
    """Make the folder for a key of 16 hex digits, or return None if it cannot be written."""
    folder = cache_root() / f"{series}-{key}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # This also marks it as used.
        probe_folder(folder)
    except OSError:
        return None
    return folder


def clear_old_folders(root: Path) -> None:
    """Remove the folders of machine code that newer ones have replaced. Others are left alone."""
    by_series: dict[str | None, list[tuple[float, Path]]] = {}
    for folder in root.glob("*"):
        # Another process may be clearing up too.
        with contextlib.suppress(OSError):
            if (name := _FOLDER.fullmatch(folder.name)) and _holds_only_machine_code(folder):
                by_series.setdefault(name["series"], []).append((_days_unused(folder), folder))
    for series, folders in by_series.items():
        for place, (days, folder) in enumerate(sorted(folders)):
            if place >= _KEPT or days > (_ABANDONED_DAYS if series and not place else _RECENT_DAYS):
                shutil.rmtree(folder, ignore_errors=True)


def _holds_only_machine_code(folder: Path) -> bool:
    """A name proves nothing: the root can be any folder, and users' studies have such names."""
    files = _files_in(folder)
    return bool(files) and all(_CONTENTS.fullmatch(file.name) for file in files)


def _days_unused(folder: Path) -> float:
    # The first release leaves no trace of a use but that it reads its files.
    used = max([folder.stat().st_mtime, *(file.stat().st_atime for file in _files_in(folder))])
    return (time.time() - used) / _DAY


def _files_in(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if not path.is_dir()]
