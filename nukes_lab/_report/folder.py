"""Which folder a report may be written to, so that it replaces nothing of value."""

import contextlib
import hashlib
import itertools
import tempfile
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from nukes_lab._core.documents import checked_version, parse_json, stamp, to_json
from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import check_writable, explained, write_whole
from nukes_lab._core.wording import one_line
from nukes_lab._report.hooks import ReportHooks, Run
from nukes_lab._simulation.folders import locked

PAGE, MANIFEST = "report.html", "report.json"
_VERSION = 1


@dataclass(frozen=True)
class Filing:
    """A report that is looking for a folder: its run, its game, and the files that it may write."""

    run: Run
    hooks: ReportHooks
    tables: Collection[str]

    @contextlib.contextmanager
    def claimed(self, folder: Path, *, or_next: bool) -> Iterator[Path]:
        """Hold this folder, or if it is taken and `or_next` allows, folder-2, folder-3..."""
        if or_next:
            numbered = (folder.with_name(f"{folder.name}-{n}") for n in itertools.count(2))
            places = itertools.chain([folder], numbered)
            folder = next(p for p in places if not p.is_file() and not self._objection(p))
        check_writable(folder)
        self._insist(folder)
        with locked(folder):
            self._insist(folder)
            yield folder

    def write(
        self, folder: Path, texts_for: Callable[[Path], Mapping[str, str]], *, finished: bool
    ) -> Path:
        """Write into a claimed folder, or below it where that would now lose something."""
        filing, texts = replace(self, run=replace(self.run, finished=finished)), texts_for(folder)
        if filing._objection(folder):
            aside = folder / ("new" if finished else "stopped")
            with filing.claimed(aside, or_next=True) as other:
                return filing.write(other, texts_for, finished=finished)
        files = {name: text.encode(errors="replace") for name, text in texts.items()}
        found = self._found(folder)
        own = set(self._earlier(folder, found)[1])
        for name in set(found) & set(self.hooks.copies) - own:
            # It is the user's own copy of this very set-up, and stays theirs.
            del files[name]
        digests = {name: _digest(data) for name, data in files.items()}
        manifest = {**stamp("report", _VERSION), **asdict(filing.run), "files": digests}
        files[MANIFEST] = to_json(manifest).encode()
        # All are written before any is moved in, so a full disk leaves the earlier report whole.
        with (
            explained("write to", folder),
            tempfile.TemporaryDirectory(prefix=".", dir=folder) as scratch,
        ):
            for path in [write_whole(Path(scratch, name), data) for name, data in files.items()]:
                path.replace(folder / path.name)
            # What only the earlier report wrote would pass for part of this one.
            for name in own - set(files):
                (folder / name).unlink()
        return folder / PAGE

    def _insist(self, folder: Path) -> None:
        if objection := self._objection(folder):
            raise InputError(f"{one_line(str(folder))} holds {objection}: name another folder.")

    def _found(self, folder: Path) -> list[str]:
        with explained("write to", folder):
            return [
                n
                for n in (*self.hooks.copies, PAGE, MANIFEST, *self.tables)
                if (folder / n).exists()
            ]

    def _objection(self, folder: Path) -> str | None:
        """What would be lost by writing here."""
        earlier, own = self._earlier(folder, names := self._found(folder))
        if earlier and earlier.subject != self.run.subject:
            return f"a report on another {self.hooks.setup.noun} or other rules"
        if earlier and earlier.finished and not self.run.finished:
            return "a finished report"
        if earlier and earlier.finished and earlier.depth > self.run.depth:
            return (
                f"a deeper report ({earlier.effort} effort{', until known' * earlier.until_known})"
            )
        for name in names:
            if name not in own and not (
                name in self.hooks.copies and self.hooks.is_copy(folder / name)
            ):
                return f"a different {name}, which the report would replace"
        return None

    def _earlier(self, folder: Path, names: Collection[str]) -> tuple[Run | None, Collection[str]]:
        """Give the report that is here, and which of these files are as it wrote them."""
        try:
            if MANIFEST not in names:
                return self.hooks.unlisted(folder, names)
            stored = parse_json((folder / MANIFEST).read_text("utf-8"))
            checked_version(stored, "report", _VERSION)
            run = Run(*(stored[key] for key in ("subject", "effort", "until_known", "finished")))
            own = [n for n in names if stored["files"].get(n) == _digest((folder / n).read_bytes())]
            return (run, [MANIFEST, *own]) if run.effort in EFFORTS else (None, ())
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return None, ()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
