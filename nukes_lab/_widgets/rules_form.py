"""Choosing rulings and a set-up."""

from collections.abc import Callable

import ipywidgets as w

from nukes_lab._games.nukes.engine.rules import Rules, as_rules, typed
from nukes_lab._widgets import parts


class RulesForm:
    def __init__(self, changed: Callable[[], object], rules: Rules) -> None:
        self._changed, self._showing, self._edition = changed, False, ""
        self._row = parts.row()
        hint = "Numbers of tokens, and forbid, take one value, or one a seat, such as 21,20."
        box = parts.stack(self._row, w.HTML(parts.faint(hint)))
        self.widget = w.Accordion([box], titles=["Rulings and set-up"])
        self.show(rules)

    @property
    def rules(self) -> Rules:
        return as_rules({name: box.value for name, box in self._fields.items()}, self._edition)

    def show(self, rules: Rules) -> None:
        self._showing = True
        if rules.edition != self._edition:
            self._build(rules)
        for name, box in self._fields.items():
            box.value = typed(getattr(rules, name))
        self._showing = False

    def _build(self, rules: Rules) -> None:
        self._edition, rulings = rules.edition, rules._rulings
        self._fields = {
            name: parts.dropdown(name, list(map(typed, rulings[name]))) for name in rulings
        }
        for name in (*rules._limits, *rules._numbers, "forbid"):
            self._fields[name] = w.Text(description=name, continuous_update=False)
        for box in self._fields.values():
            box.observe(lambda _: None if self._showing else self._changed(), "value")
        self._row.children = list(self._fields.values())
