"""The viewer's fields for a record's names and comments, and for resigning."""

from typing import Any

import ipywidgets as w

from nukes_lab._core.policy import entry_for
from nukes_lab._core.wording import one_line
from nukes_lab._design.match import Match
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import button, dropdown, row


class RecordNotes:
    def __init__(self, viewer: Any) -> None:
        self._viewer = viewer
        self.names: list[w.Text] = []
        self._names = row()
        self.comment = w.Textarea(
            placeholder="A comment on the position on screen", rows=2, layout={"width": "60%"}
        )
        self.comment.observe(viewer._chosen(self._write_comment), "value")
        self.resigner = dropdown("Seat that gives up", [0])
        self.resign = button("Resign", viewer._job.message.guard(self._resign))
        self._resigning = row(self.resigner, self.resign)
        self.widget = parts.stack(self._names, row(self.comment), self._resigning)

    def refresh(self) -> None:
        viewer, match = self._viewer, self._viewer._match
        seats = viewer._hooks.seats_in(match.record) if match else 0
        while len(self.names) < seats:
            self.names.append(w.Text(placeholder=f"Who began in seat {len(self.names)}"))
            self.names[-1].observe(viewer._chosen(self._write_names), "value")
        self._names.children = self.names[:seats]
        self.comment.disabled = match is None
        with viewer._following():
            # What is being typed stays as it is, though the record holds it tidied.
            names = dict(enumerate(match.record.names if match else ()))
            for seat, field in enumerate(self.names):
                if one_line(field.value) != names.get(seat, ""):
                    field.value = names.get(seat, "")
            comment = match.record.comments.get(viewer._step.value, "") if match else ""
            if one_line(self.comment.value) != one_line(comment):
                self.comment.value = comment
        may_resign = self._may_resign(match)
        parts.reveal(self._resigning, may_resign)
        parts.offer(self.resigner, may_resign or [0])

    def _may_resign(self, match: Match | None) -> list[int]:
        if match is None or match.seat is None or match.record.result or self._viewer._is_exploring:
            return []
        game, resigned = match.record.final, match.record.resigned
        left = entry_for(game).seats_left(game, self._viewer._hooks.setup)
        return [s for s in left if s not in resigned and (match.is_shared or s == match.seat)]

    def _write_names(self) -> None:
        names = [field.value for field in self._names.children]
        self._write(names=names if any(map(one_line, names)) else ())

    def _write_comment(self) -> None:
        if (record := self._viewer.record) is not None:
            self._write(comments=record.comments | {self._viewer._step.value: self.comment.value})

    def _write(self, **notes: Any) -> None:
        if (match := self._viewer._match) is not None:
            self._viewer._set(match.noted(**notes), self._viewer._step.value)

    def _resign(self) -> None:
        with self._viewer._changing:
            match, seat = self._viewer._match, self.resigner.value
            if seat in self._may_resign(match):
                self._viewer._set(match.noted(resigned=[*match.record.resigned, seat]))
