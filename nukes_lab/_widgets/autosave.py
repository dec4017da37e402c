"""The designer's work in progress, as files that no other designer writes over."""

import contextlib
import glob
import json
import re
import secrets
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from nukes_lab._core.documents import checked_version, parse_json, stamp
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import PathLike, as_path, decoded, explained, unused, write_whole

# Version 2 adds the edition, the rings and the seed of the draft. Version 3 has an entry for each
# part of the designer, and names its writer.
VERSION = 3
DAMAGE = (LookupError, TypeError, ValueError, AttributeError)
_WRITER = re.compile(rb'"writer":\s*"([0-9a-f]+)"')

Work = dict[str, Any]


class Autosave:
    """One designer's file. It is `first`, unless another designer that is still running has that.

    Each file names its `writer`, who holds a lock of that name for as long as it lives.
    """

    def __init__(self, path: PathLike) -> None:
        self.first = self.path = as_path(path).absolute()
        self.writer = secrets.token_hex(8)
        self._locks = self.first.with_name(f".{self.first.name}.locks")
        self._alive: Any = None
        self._predecessors: list[str] = []
        # What the file held when it was opened, and when it was last read or written.
        self._opened: bytes | None = None
        self._seen: bytes | None = None
        self._copy: Path | None = None

    def others(self) -> dict[Path, float]:
        """Give the files of other tabs with the times of their last change, the latest first."""
        return {path: time for path, time in self._files().items() if path != self.path}

    def _files(self) -> dict[Path, float]:
        stem, suffix = self.first.stem, self.first.suffix
        name = re.compile(rf"{re.escape(stem)}(-tab-\d+)?{re.escape(suffix)}")
        times = {}
        for path in self.first.parent.glob(f"{glob.escape(stem)}*"):
            # Another designer may remove its copy meanwhile.
            with contextlib.suppress(OSError):
                if name.fullmatch(path.name):
                    times[path] = path.stat().st_mtime
        return dict(sorted(times.items(), key=lambda entry: -entry[1]))

    def open(self, path: Path | None = None) -> Work | None:
        """Go on with that file, or the latest. One that cannot be read is set aside."""
        path = path or next(iter(self._files()), self.first)
        content = _content(path)
        try:
            work = None if content is None else _migrated(parse_json(decoded(content)))
        except DAMAGE as error:
            with explained("move", path):
                aside = path.rename(_aside(path))
            raise unreadable("Your earlier work", aside, error) from None
        self.path, self._opened, self._seen, self._copy = path, content, content, None
        return work

    def keep_original(self) -> Path:
        """Copy the file as it was opened to where nothing writes over it."""
        return write_whole(_aside(self.path), self._opened or b"")

    def take_over(self, writers: Collection[str]) -> Work | None:
        """Go on with the file of the designer that this browser tab showed before.

        Gives its work, unless that is the work which was opened already.
        """
        for path in self._files():
            if _writer(content := _content(path)) in writers:
                self._predecessors = list(writers)
                if content != self._opened:
                    return self.open(path)
                if self._copy:
                    with explained("remove", self._copy):
                        self._copy.unlink(missing_ok=True)
                self.path, self._seen, self._copy = path, content, None
                break
        return None

    @property
    def superseded(self) -> bool:
        """Whether a designer in the same browser tab has taken over from this one."""
        content = _content(self.path) or b""
        return self.writer.encode() in content and _writer(content) != self.writer

    def keep(self, work: Work, *, or_copy: bool = True) -> bool:
        """Write the work, to a new file if this one is another's. Say whether it was written."""
        head = {"writer": self.writer, "predecessors": self._predecessors}
        content = (json.dumps(stamp("designer", VERSION) | head | work) + "\n").encode()
        with self._turn():
            if not self._may_write():
                if not or_copy:
                    return False
                self.path = self._copy = self._unused()
            write_whole(self.path, content)
            self._seen = content
        return True

    @contextlib.contextmanager
    def _turn(self) -> Iterator[None]:
        with explained("write", self.path):
            self._locks.mkdir(parents=True, exist_ok=True)
            with FileLock(self._locks / "turn", timeout=10):
                if self._alive is None:
                    self._running()
                    alive = FileLock(self._locks / f"{self.writer}.lock", thread_local=False)
                    alive.acquire(blocking=False)
                    self._alive = alive
                yield

    def _may_write(self) -> bool:
        content = _content(self.path)
        if content is None or _writer(content) in (self.writer, *self._predecessors):
            return True
        return content == self._seen and _writer(content) not in self._running()

    def _running(self) -> set[str]:
        """Give the writers that hold their locks, and clear away the locks of the rest."""
        writers = set()
        for path in self._locks.glob("*.lock"):
            try:
                with FileLock(path, blocking=False):
                    pass
                path.unlink(missing_ok=True)
            except Timeout:
                writers.add(path.stem)
        return writers

    def _unused(self) -> Path:
        number = 2
        while (path := self.first.with_stem(f"{self.first.stem}-tab-{number}")).exists():
            number += 1
        return path


def unreadable(what: str, aside: Path, error: Exception) -> InputError:
    cause = error if isinstance(error, InputError) else "It is damaged."
    return InputError(f"{what} could not be opened, and is kept as {aside}. {cause}")


def _aside(path: Path) -> Path:
    return unused(path.with_stem(f"{path.stem}-unreadable"))


def _content(path: Path) -> bytes | None:
    with explained("read", path):
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is a folder or a device, and an autosave must be a file.")
        return path.read_bytes() if path.exists() else None


def _writer(content: bytes | None) -> str:
    found = _WRITER.search(content or b"")
    return found[1].decode() if found else ""


def _migrated(document: Any) -> Work:
    if checked_version(document, "designer", VERSION) == VERSION:
        return {"editor": document["editor"]} | document
    return {
        "editor": {key: document[key] for key in ("layout", "locked")},
        "table": {"draft": {"seed": 0} | document["draft"]},
        "viewer": {key: document[key] for key in ("record", "seat", "rival")},
    }
