"""Building both armies against their budgets."""

import functools
from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import InputError
from nukes_lab._games.steampunk.drawing.card import summary
from nukes_lab._games.steampunk.scenario import editing
from nukes_lab._games.steampunk.scenario.armies import Army, Unit
from nukes_lab._games.steampunk.scenario.building import members
from nukes_lab._games.steampunk.scenario.fields import shown
from nukes_lab._games.steampunk.scenario.figure_text import read_cost
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.widgets.cards import budget_html, card_html
from nukes_lab._games.steampunk.widgets.panel import Panel, offer
from nukes_lab._widgets import parts
from nukes_lab._widgets.choices import Choices
from nukes_lab._widgets.parts import dropdown, row

# In the list of a unit's models.
_WHOLE_UNIT = -1


class ArmyPanel(Panel):
    def __init__(self, editor: Any) -> None:
        super().__init__(editor)
        self.seat, self._wanted = 0, ""
        self._seats = {
            str(seat): self._button("", functools.partial(self._turn_to, seat)) for seat in (0, 1)
        }
        swap = self._button(
            "Swap homes",
            lambda: editing.with_armies_swapped(self._scenario),
            "Each army takes the other's home",
        )
        self._nation = self._text("Nation", lambda text: self._with(nation=text))
        self._budget = self._text("Budget", self._with_budget)
        self._budget.placeholder = "none, or like 24 ip, 24 mp"
        self._spent, self._card = w.HTML(), w.HTML()
        self._units = self._on(parts.styled(w.Select(rows=7, description="Units"), "nl-long"))
        self._types = dropdown("New unit", [])
        self._copy = self._button("Copy unit", lambda: self._added(self._unit))
        self._remove = self._button("Remove unit", lambda: self._with_unit(None))
        self._place = self._on(dropdown("Change", []))
        self._model = self._on(dropdown("Model", []), self._with_model)
        self._upgrades, self._held = dropdown("Upgrade", []), Choices()
        self._upgrade = self._button("Add upgrade", self._upgraded)
        self._chosen = parts.stack(
            row(self._place, self._model),
            row(self._upgrades, self._upgrade),
            self._held,
            w.Accordion([self._card], titles=["Its card"]),
        )
        self.widget = parts.stack(
            row(*self._seats.values(), swap),
            row(self._nation, self._budget),
            self._spent,
            row(self._units),
            row(self._types, self._button("Add unit", self._recruited), self._copy, self._remove),
            self.message,
            self._chosen,
            name="nl-army",
        )

    @property
    def chosen(self) -> str | None:
        """The id of the unit that is chosen."""
        return self._units.value

    @property
    def _army(self) -> Army:
        return self._scenario.armies[self.seat]

    @property
    def _unit(self) -> Unit:
        if self.chosen is None or self.chosen not in self._army.units:
            raise InputError("Choose a unit first.")
        return self._army.units[self.chosen]

    @property
    def _member(self) -> int | None:
        return None if self._place.value in (None, _WHOLE_UNIT) else self._place.value

    def _turn_to(self, seat: int) -> None:
        self.seat = seat

    def _with(self, **changes: Any) -> Scenario:
        return self._scenario.with_army(self.seat, self._army.replace(**changes))

    def _with_budget(self, text: str) -> Scenario:
        return self._with(budget=None if text.strip().lower() in ("", "none") else read_cost(text))

    def _with_unit(self, unit: Unit | None) -> Scenario | None:
        return editing.with_unit(self._scenario, self.seat, self.chosen or "", unit)

    def _added(self, unit: Unit) -> Scenario:
        self._wanted = editing.unused_id(self._scenario, self.seat)
        return editing.with_unit(self._scenario, self.seat, self._wanted, unit)

    def _recruited(self) -> Scenario:
        if self._types.value is None:
            raise InputError("This scenario has no types of unit: open one that has.")
        return self._added(editing.new_unit(self._scenario, self._types.value))

    def _with_model(self, name: str) -> Scenario | None:
        if self._member is None:
            return None
        return self._with_unit(editing.with_model(self._scenario, self._unit, self._member, name))

    def _with_upgrades(self, names: list[str]) -> Scenario | None:
        scenario = self._scenario
        return self._with_unit(editing.with_upgrades(scenario, self._unit, self._member, names))

    def _upgraded(self) -> Scenario | None:
        held = editing.upgrades_of(self._scenario, self._unit, self._member)
        return self._with_upgrades([*held, *filter(None, [self._upgrades.value])])

    def show(self) -> None:
        scenario, army = self._scenario, self._army
        for seat, name in enumerate(scenario.army_names):
            self._seats[str(seat)].description = f"{name[:24]}: {scenario.cost(seat).points} points"
        parts.choose(self._seats, str(self.seat))
        self._nation.value = army.nation
        self._budget.value = "" if army.budget is None else str(army.budget)
        self._spent.value = budget_html(scenario.cost(self.seat), army.budget)
        units = {name: scenario.units[name] for name in army.units}
        labels = (
            (f"{name} ({unit.points} points): {summary(unit)}", name)
            for name, unit in units.items()
        )
        offer(self._units, labels, self._wanted or None)
        self._wanted = ""
        offer(self._types, ((f"{shown(n)} ({kind.cost})", n) for n, kind in scenario.types.items()))
        self._copy.disabled = self._remove.disabled = not units
        parts.reveal(self._chosen, units)
        if self.chosen:
            self._show_unit(scenario, self._unit)
            self._card.value = card_html(units[self.chosen])

    def _show_unit(self, scenario: Scenario, unit: Unit) -> None:
        listed = enumerate(members(scenario, unit))
        places = [(f"model {n}: {shown(one.model)}", n) for n, one in listed]
        offer(self._place, [("the whole unit", _WHOLE_UNIT), *places])
        parts.reveal(self._model, (place := self._member) is not None)
        if place is not None:
            usual, names = (
                scenario.types[unit.type].models,
                editing.allowed_models(scenario, unit, place),
            )
            models = (
                (shown(n) + f" ({scenario.models[n].cost})" * (n not in usual), n) for n in names
            )
            offer(self._model, models, members(scenario, unit)[place].model)
        allowed = editing.allowed_upgrades(scenario, unit, place)
        offer(self._upgrades, ((f"{shown(n)} ({scenario.equipment[n].cost})", n) for n in allowed))
        self._upgrades.disabled = self._upgrade.disabled = self._upgrades.value is None
        held = list(editing.upgrades_of(scenario, unit, place))
        rests = (
            functools.partial(self._with_upgrades, held[:n] + held[n + 1 :])
            for n in range(len(held))
        )
        self._held.show(
            (f"Remove {shown(name)}", functools.partial(self._act, rest))
            for name, rest in zip(held, rests, strict=True)
        )
