"""Choosing a set-up's options."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import listed
from nukes_lab._widgets import parts
from nukes_lab._widgets.hooks import Field, widget_hooks
from nukes_lab._widgets.source import Source


class RulesForm:
    """A good value goes to the source. A bad one stays marked in its field and changes nothing."""

    def __init__(self, source: Source, changed: Callable[[], object]) -> None:
        self._source, self._changed, self._showing = source, changed, False
        self._hooks = widget_hooks(source.setup)
        self._shown: Mapping[str, Field] = {}
        self._fields: dict[str, Any] = {}
        self._refused: dict[str, str] = {}
        self._grid = parts.styled(w.Box(), "nl-rules")
        self._groups = parts.styled(w.Accordion(), "nl-rule-groups")
        self._headings: list[str] = []
        hint = w.HTML(parts.faint(self._hooks.form_hint))
        self.widget = parts.styled(
            w.Accordion([parts.stack(self._grid, self._groups, hint)]), "nl-form"
        )
        self.show()

    @property
    def rules(self) -> Any:
        return self._hooks.setup.rules

    @property
    def faults(self) -> dict[str, str]:
        """By field: why what was typed there, or what the set-up came with, cannot be played."""
        own = {name: field.fault for name, field in self._shown.items()}
        return {name: fault for name, fault in (own | self._refused).items() if fault}

    def show(self) -> None:
        """Follow the source. What was refused stays until its own option or the seats change."""
        before, seats = self._shown, self._hooks.setup.seats
        self._hooks = widget_hooks(self._source.setup)
        self._shown = self._hooks.fields()
        if _shape(self._shown) != _shape(before):
            self._build()
        if self._hooks.setup.seats != seats:
            self._refused = {}
        self._showing = True
        for name, field in self._shown.items():
            box = self._fields[name]
            # One that was changed stays open, so that it can be put back.
            box.disabled = bool(field.needs) and not field.is_changed
            if name not in self._refused or field.text != before[name].text or box.disabled:
                self._refused.pop(name, None)
                box.value = field.text if field.text in (field.choices or [field.text]) else None
        self._showing = False
        self._mark()

    def _build(self) -> None:
        self._refused = {}
        self._fields = {
            name: parts.dropdown(name, field.choices)
            if field.choices
            else w.Text(description=name, continuous_update=False)
            for name, field in self._shown.items()
        }
        self._notes = {name: w.HTML() for name in self._fields}
        for name, box in self._fields.items():
            box.observe(functools.partial(self._entered, name), "value")
        rows: dict[str, list[w.Box]] = {}
        for name, box in self._fields.items():
            row = parts.styled(w.Box([box, self._notes[name]]), "nl-rule")
            rows.setdefault(self._shown[name].group, []).append(row)
        self._grid.children = rows.pop("", [])
        if list(rows) != self._headings:
            self._groups.selected_index = None
        self._headings = list(rows)
        self._groups.children = [parts.styled(w.Box(group), "nl-rules") for group in rows.values()]
        parts.reveal(self._groups, rows)
        parts.reveal(self._grid, self._grid.children)

    def _entered(self, name: str, _: object) -> None:
        if self._showing:
            return
        try:
            setup = self._hooks.with_option(name, self._fields[name].value)
        except InputError as error:
            said = str(error).removesuffix(".")
            self._refused[name] = f"{said}. The {self._hooks.noun} keeps {self._shown[name].text}."
        else:
            self._refused.pop(name, None)
            self._source.change(setup)
            # What another option stood in the way of may be good now.
            for waiting in list(self._refused):
                if waiting in self._refused:
                    self._entered(waiting, None)
        self._mark()
        self._changed()

    def _mark(self) -> None:
        faults = self.faults
        for name, box in self._fields.items():
            (box.add_class if name in faults else box.remove_class)("nl-refused")
            meaning = _meaning(self._shown[name])
            self._notes[name].value = parts.note(faults.get(name), "bad") + meaning
        self._groups.titles = [
            _title(heading, {n: f for n, f in self._shown.items() if f.group == heading}, faults)
            for heading in self._headings
        ]
        chosen = {n: f for n, f in self._shown.items() if not f.set_by or n in faults}
        self.widget.titles = [_title(self._hooks.form_title, chosen, faults)]
        parts.reveal(self.widget, self._fields)


def _meaning(field: Field) -> str:
    if field.needs:
        return parts.faint(f"This has no effect without {field.needs}.")
    return parts.faint(field.meaning + f" This comes with {field.set_by}." * bool(field.set_by))


def _title(heading: str, fields: Mapping[str, Field], faults: Mapping[str, str]) -> str:
    """Name what is at fault under a heading, or else what is changed there."""
    if faulty := [name for name in fields if name in faults]:
        return f"{heading}: check {listed(faulty)}"
    by_cause: dict[str, list[str]] = {}
    for name, field in fields.items():
        if field.is_changed or field.set_by:
            idle = " (no effect)" * bool(field.needs)
            by_cause.setdefault(field.set_by, []).append(f"{name} = {field.text}{idle}")
    said = [
        "; ".join(changes) + f" (from {cause})" * bool(cause)
        for cause, changes in sorted(by_cause.items())
    ]
    return f"{heading}: {'; '.join(said)}" if said else heading


def _shape(fields: Mapping[str, Field]) -> list[tuple[str, tuple[str, ...], str]]:
    return [(name, field.choices, field.group) for name, field in fields.items()]
