"""Choosing rulings and a set-up."""

from collections.abc import Callable

import ipywidgets as w

from nukes_lab._games.standard.rules import RULINGS, SET_UP, Rules, typed
from nukes_lab._widgets import parts


class RulesForm:
    def __init__(self, changed: Callable[[], object]) -> None:
        self._fields = {
            name: parts.dropdown(name, list(map(typed, values))) for name, values in RULINGS.items()
        }
        self._fields |= {
            name: w.Text(description=name, continuous_update=False) for name in (*SET_UP, "forbid")
        }
        self._showing = False
        self.show(Rules())
        for field in self._fields.values():
            field.observe(lambda _: None if self._showing else changed(), "value")
        hint = "The last four take one value, or one a seat, such as 21,20."
        box = parts.stack(parts.row(*self._fields.values()), w.HTML(parts.faint(hint)))
        self.widget = w.Accordion([box], titles=["Rulings and set-up"])

    @property
    def rules(self) -> Rules:
        return Rules.from_dict({name: field.value for name, field in self._fields.items()})

    def show(self, rules: Rules) -> None:
        self._showing = True
        for name, field in self._fields.items():
            field.value = typed(getattr(rules, name))
        self._showing = False
