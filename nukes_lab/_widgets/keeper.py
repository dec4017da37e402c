"""Keeping the parts of a designer in its autosave, and bringing them back."""

import functools
import threading
from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path

from nukes_lab._core.errors import InputError
from nukes_lab._core.files import PathLike
from nukes_lab._widgets import parts
from nukes_lab._widgets.autosave import DAMAGE, Autosave, Work, unreadable
from nukes_lab._widgets.browser_tab import BrowserTab
from nukes_lab._widgets.kept import Kept, follow, restore, saved_of
from nukes_lab._widgets.parts import button, dropdown, note, row


class Keeper:
    """`open_given` opens what the designer was called with, over whatever work comes back.

    `tab` must be on the page. `others` offers the work of other browser tabs.
    """

    def __init__(
        self,
        path: PathLike,
        kept: Mapping[str, Kept],
        message: parts.Message,
        open_given: Callable[[], None],
    ) -> None:
        self._file, self._parts, self._message = Autosave(path), kept, message
        self._open_given, self._blank = open_given, self._work()
        self._writing, self._restoring, self._showings = threading.RLock(), False, 0
        # What there is to say about the work that was opened, and why it cannot be kept.
        self._opening = self._failure = ""
        self._borrowed = False
        self.tab = BrowserTab(self._file.first, self._file.writer, self._shown)
        self._other = dropdown("Work from other tabs", [])
        self.others = row(
            self._other, button("Go on with it", self._switch, "This work stays in its own file")
        )
        self._bring_back(self._file.open)
        open_given()
        self._written = self._work()
        self.list_others()
        self._say()
        for name, part in kept.items():
            follow(part, functools.partial(self._changed, name))

    def _work(self) -> Work:
        return {name: saved_of(part) for name, part in self._parts.items()}

    def _bring_back(self, find: Callable[[], Work | None]) -> bool:
        """Restore each part that can be, from the work that `find` gives, if it gives any."""
        self._restoring, work, faults = True, Work(), []
        try:
            work = find() or work
            for name, part in self._parts.items() if work else ():
                try:
                    restore(part, (self._blank | work)[name])
                except DAMAGE as error:
                    faults.append(error)
            if faults:
                what = "Part of your earlier work"
                raise unreadable(what, self._file.keep_original(), faults[0])
        except InputError as error:
            self._opening += note(error, "bad")
        finally:
            self._restoring = False
        return bool(work)

    def _shown(self, predecessors: list[str]) -> None:
        self._showings += 1
        if self._showings > 1:
            return
        if self._bring_back(lambda: self._file.take_over(predecessors)):
            self._open_given()
        # The file is claimed at once, so that a tab opened later leaves it alone.
        self._write(or_copy=False)

    def _changed(self, name: str) -> None:
        if self._restoring or (
            not self._failure and saved_of(self._parts[name]) == self._written[name]
        ):
            return
        self._write(unattended=name != "editor" and self._showings < 2)

    def _write(self, *, or_copy: bool = True, unattended: bool = False) -> None:
        file = self._file
        with self._writing:
            try:
                # The kernel that a reload left behind may still be finishing a run.
                if unattended and file.superseded:
                    return
                self._written, before = self._work(), file.path
                self._borrowed = not file.keep(self._written, or_copy=or_copy)
                if file.path != before or not or_copy:
                    self.list_others()
                self._failure = ""
            except InputError as error:
                self._failure = note(f"Your work is not being kept. {error}", "bad")
            self._say()

    def _say(self) -> None:
        where = ""
        if self._borrowed:
            where = "Another tab has this work open, so what you change here is kept apart."
        elif self._other.options:
            where = (
                f"This work is in {self._file.path.name}. Other tabs keep theirs apart: "
                "see Open and save."
            )
        self._message.value = self._opening + (self._failure or note(where))

    def list_others(self) -> None:
        others = self._file.others()
        self._other.options = [
            (f"{path.name}, {datetime.fromtimestamp(time):%d %b %H:%M}", path)
            for path, time in others.items()
        ]
        self._other.index = 0 if others else None
        parts.reveal(self.others, others)

    def _switch(self) -> None:
        path: Path = self._other.value
        self._write()
        if self._failure:
            return
        self._opening = ""
        self._bring_back(lambda: self._file.open(path) if path.exists() else None)
        self._write()
        self.list_others()
        self._say()
