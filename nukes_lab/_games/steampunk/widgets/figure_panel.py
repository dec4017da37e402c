"""Changing the figures of a type, a model or an item."""

import functools
from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import listed
from nukes_lab._games.steampunk.scenario import editing
from nukes_lab._games.steampunk.scenario.fields import as_name, shown
from nukes_lab._games.steampunk.scenario.figure_text import FIGURES, text_of, with_text
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.widgets.panel import Panel, offer
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import dropdown, row

_PARTS = [("a type of unit", "types"), ("a model", "models"), ("equipment", "equipment")]
_HINT = (
    "A change counts once you press Enter or leave the field. An empty field is the default. Four "
    "figures, as 3/2/1/1, read from the front to the rear."
)


class FigurePanel(Panel):
    def __init__(self, editor: Any) -> None:
        super().__init__(editor)
        self._part, self._entry = (
            self._on(dropdown("Figures of", _PARTS)),
            self._on(dropdown("Name", [])),
        )
        self._wanted, self._followed = "", ""
        self._called = w.Text(placeholder="A name for the copy")
        self._fields = {
            (part, path): self._field(label, form.rows, functools.partial(self._typed, part, path))
            for part, figures in FIGURES.items()
            for path, (label, form) in figures.items()
        }
        # What was typed and refused stays, to be mended.
        self._refused: tuple[str, str, str] | None = None
        self._grid, self._about = parts.styled(w.Box(), "nl-figure-fields"), w.HTML()
        copy = self._button("Copy as new", self._copied)
        self.widget = parts.stack(
            row(self._part, self._entry, self._called, copy), self._about, self.message, self._grid
        )

    def _field(self, label: str, rows: int, change: Any) -> w.Widget:
        if rows == 1:
            return self._text(label, change)
        return self._on(w.Textarea(description=label, rows=rows, continuous_update=False), change)

    def _typed(self, part: str, path: str, text: str) -> Scenario | None:
        if part != self._part.value or self._entry.value is None:
            return None
        self._refused = (part, self._entry.value, path)
        made = with_text(self._scenario, part, self._entry.value, path, text)
        self._refused = None
        return made

    def _copied(self) -> Scenario:
        if self._entry.value is None or not self._called.value.strip():
            raise InputError("Choose what to copy, and give the copy a name.")
        called = as_name(self._called.value)
        made = editing.with_copy(self._scenario, self._part.value, self._entry.value, called)
        self._wanted, self._called.value = called, ""
        return made

    def _own(self, part: str, name: str | None) -> list[str]:
        """Give the entries of a part that a unit is made of."""
        if name is None:
            return []
        unit = self._scenario.units[name]
        if part == "equipment":
            return [*(gun.name for gun in unit.guns), *(n for m in unit.models for n in m.kit)]
        return [unit.listed.type] if part == "types" else [model.name for model in unit.models]

    def show(self) -> None:
        scenario, part, unit = self._scenario, self._part.value, self._editor._armies.chosen
        # It turns to the unit that is chosen in the army, when that or the part changes.
        if self._followed != (following := f"{part} {unit}"):
            self._followed = following
            self._wanted = self._wanted or next(iter(self._own(part, unit)), "")
        name = offer(
            self._entry, ((shown(n), n) for n in getattr(scenario, part)), self._wanted or None
        )
        self._wanted = ""
        if not self.message.value or (self._refused or ())[:2] != (part, name):
            self._refused = None
        fields = {path: self._fields[part, path] for path in FIGURES[part]} if name else {}
        for path, field in fields.items():
            is_refused = self._refused == (part, name, path)
            (field.add_class if is_refused else field.remove_class)("nl-refused")
            if not is_refused:
                field.value = text_of(scenario, part, name, path)
        self._grid.children = list(fields.values())
        users = [one for one in scenario.units if name in self._own(part, one)]
        whom = f"This changes {listed(users)}." if users else "No unit in either army has this."
        self._about.value = parts.faint(f"{whom} {_HINT}")
