"""Which folder a report may be written to, so that it replaces nothing of value."""

import contextlib
import hashlib
import itertools
import re
import tempfile
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from markupsafe import escape

from nukes_lab._analysis.balance import LADDERS
from nukes_lab._core.documents import checked_version, parse_json, stamp, to_json
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import check_writable, explained, write_whole
from nukes_lab._core.wording import one_line
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.rules import as_rules
from nukes_lab._games.nukes.engine.setting import with_rules
from nukes_lab._games.nukes.formats.layout_json import to_document
from nukes_lab._games.nukes.formats.layouts import load_layout
from nukes_lab._simulation.folders import locked

PAGE, LAYOUT, MANIFEST = "report.html", "layout.json", "report.json"
_VERSION = 1


@dataclass(frozen=True)
class Run:
    """What a report is about, and how far it went."""

    subject: dict[str, Any]
    effort: str
    until_known: bool
    finished: bool = True

    @property
    def depth(self) -> tuple[int, bool]:
        return list(LADDERS).index(self.effort), self.until_known


def subject_of(layout: Layout) -> dict[str, Any]:
    """All that decides the games on a board."""
    document = to_document(with_rules(layout, None))
    subject = {key: document[key] for key in ("rules", "homes", "tiles")}
    return parse_json(to_json({"edition": layout.edition, **subject}))


@dataclass(frozen=True)
class Filing:
    """A report that is looking for a folder: its run, its board, and the names of its tables."""

    run: Run
    layout: Layout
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

    def write(self, folder: Path, texts: Mapping[str, str], *, finished: bool) -> Path:
        """Write into a claimed folder, or below it where that would now lose something."""
        filing = replace(self, run=replace(self.run, finished=finished))
        if filing._objection(folder):
            aside = folder / ("new" if finished else "stopped")
            with filing.claimed(aside, or_next=True) as other:
                return filing.write(other, texts, finished=finished)
        files = {name: text.encode(errors="replace") for name, text in texts.items()}
        if (folder / LAYOUT).exists() and LAYOUT not in _earlier(folder, self._found(folder))[1]:
            # It is the user's own copy of this very board, and stays theirs.
            del files[LAYOUT]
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
        return folder / PAGE

    def _insist(self, folder: Path) -> None:
        if objection := self._objection(folder):
            raise InputError(f"{one_line(str(folder))} holds {objection}: name another folder.")

    def _found(self, folder: Path) -> list[str]:
        with explained("write to", folder):
            return [n for n in (LAYOUT, PAGE, MANIFEST, *self.tables) if (folder / n).exists()]

    def _objection(self, folder: Path) -> str | None:
        """What would be lost by writing here."""
        earlier, own = _earlier(folder, names := self._found(folder))
        if earlier and earlier.subject != self.run.subject:
            return "a report on another board or other rules"
        if earlier and earlier.finished and not self.run.finished:
            return "a finished report"
        if earlier and earlier.finished and earlier.depth > self.run.depth:
            return (
                f"a deeper report ({earlier.effort} effort{', until known' * earlier.until_known})"
            )
        for name in names:
            if name not in own and not (name == LAYOUT and _board_in(folder) == self.layout):
                return f"a different {name}, which the report would replace"
        return None


def _earlier(folder: Path, names: Collection[str]) -> tuple[Run | None, Collection[str]]:
    """The report that is here, and which of these files are as it wrote them."""
    try:
        if MANIFEST not in names:
            return _from_page(folder, names)
        stored = parse_json((folder / MANIFEST).read_text("utf-8"))
        checked_version(stored, "report", _VERSION)
        run = Run(*(stored[key] for key in ("subject", "effort", "until_known", "finished")))
        own = [n for n in names if stored["files"].get(n) == _digest((folder / n).read_bytes())]
        return (run, [MANIFEST, *own]) if run.effort in LADDERS else (None, ())
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None, ()


def _from_page(folder: Path, names: Collection[str]) -> tuple[Run | None, Collection[str]]:
    """Release 0.1 wrote no manifest, and only its page has the rules that were played."""
    page, board = (folder / PAGE).read_text("utf-8"), _board_in(folder)
    method = re.search(rf"<p>Nukes Lab \S+, effort ({'|'.join(LADDERS)}), seed ", page)
    if method is None or board is None:
        return None, ()
    rules = dict(re.findall(r"<td>(\w+)</td><td><b>([^<]*)</b> \(changed\)", page))
    stopped = re.search(r"<li>(The run was stopped|These are weaker players)", page)
    played = with_rules(board, as_rules(rules, board.edition))
    words = (board.name, board.notes, board.credit)
    edited = not all(escape(text.replace("\r\n", "\n")) in page for text in words)
    own = [name for name in names if not (name == LAYOUT and edited)]
    return Run(subject_of(played), method[1], False, not stopped), own


def _board_in(folder: Path) -> Layout | None:
    try:
        return load_layout(folder / LAYOUT)
    except InputError:
        return None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
