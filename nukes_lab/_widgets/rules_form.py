"""Choosing rulings and a set-up."""

import functools
from collections.abc import Callable

import ipywidgets as w

from nukes_lab._core.errors import InputError
from nukes_lab._core.options import typed
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.meanings import limits_of, meaning_of, numbers_of, rulings_of
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.setting import rules_for
from nukes_lab._games.nukes.engine.stocks import by_seat
from nukes_lab._widgets import parts

_TITLE = "Rulings and set-up"
_HINT = "Numbers of tokens, and forbid, take one value for all seats, or one a seat, such as 21,20."


class RulesForm:
    """`rules` has every good value. A bad one stays in its field, marked, and changes nothing."""

    def __init__(self, changed: Callable[[], object], layout: Layout) -> None:
        self._changed, self._showing = changed, False
        self.rules, self._seats = rules_for(layout, None), layout.seats
        self._refused: dict[str, str] = {}
        self._grid = parts.styled(w.Box(), "nl-rules")
        self.widget = w.Accordion([parts.stack(self._grid, w.HTML(parts.faint(_HINT)))])
        self._build()
        self.show(layout)

    @property
    def faults(self) -> dict[str, str]:
        """By field: why what was typed there, or what the board came with, cannot be played."""
        own = {name: self._misfit(self.rules, name) for name in self._fields}
        return {name: fault for name, fault in (own | self._refused).items() if fault}

    def show(self, layout: Layout) -> None:
        """Follow the board. What was refused stays until its own rule or the seats change."""
        before, self.rules = self.rules, rules_for(layout, None)
        if (self.rules.edition, layout.seats) != (before.edition, self._seats):
            self._seats, self._refused = layout.seats, {}
        if self.rules.edition != before.edition:
            self._build()
        self._showing = True
        for name, box in self._fields.items():
            value = getattr(self.rules, name)
            if name not in self._refused or value != getattr(before, name):
                self._refused.pop(name, None)
                box.value = typed(value)
        self._showing = False
        self._mark()

    def _build(self) -> None:
        rules = self.rules
        self._fields = {
            name: parts.dropdown(name, list(map(typed, values)))
            for name, values in rulings_of(rules).items()
        }
        for name in (*limits_of(rules), *numbers_of(rules), "forbid"):
            self._fields[name] = w.Text(description=name, continuous_update=False)
        self._notes = {name: w.HTML() for name in self._fields}
        for name, box in self._fields.items():
            box.observe(functools.partial(self._entered, name), "value")
        self._grid.children = [
            parts.styled(w.Box([box, self._notes[name]]), "nl-rule")
            for name, box in self._fields.items()
        ]

    def _misfit(self, rules: Rules, name: str) -> str:
        try:
            # A board without its homes has no seats to count yet.
            if self._seats > 1:
                by_seat(rules, name, self._seats)
        except InputError as error:
            return str(error)
        return ""

    def _entered(self, name: str, _: object) -> None:
        if self._showing:
            return
        try:
            rules = self.rules.replace(**{name: self._fields[name].value})
            if misfit := self._misfit(rules, name):
                raise InputError(misfit)
        except InputError as error:
            kept = typed(getattr(self.rules, name))
            self._refused[name] = f"{error} The board keeps {kept}."
        else:
            self._refused.pop(name, None)
            self.rules = rules
        self._mark()
        self._changed()

    def _mark(self) -> None:
        faults = self.faults
        for name, box in self._fields.items():
            (box.add_class if name in faults else box.remove_class)("nl-refused")
            meaning = meaning_of(self.rules, name)
            self._notes[name].value = parts.note(faults.get(name), "bad") + parts.faint(meaning)
        self.widget.titles = [_TITLE + f": check {', '.join(faults)}" * bool(faults)]
