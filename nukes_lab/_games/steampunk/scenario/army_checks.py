"""The rules of army building, with each breach named."""

from collections.abc import Collection, Iterator, Sequence

from nukes_lab._core.errors import closest
from nukes_lab._core.validation import Problem
from nukes_lab._core.wording import counted, listed, quoted
from nukes_lab._games.steampunk.scenario.armies import Army, Unit
from nukes_lab._games.steampunk.scenario.building import HANDS, Catalogue, build, members, swaps
from nukes_lab._games.steampunk.scenario.catalogue import CURRENCIES, FREE
from nukes_lab._games.steampunk.scenario.fields import shown

# Looking for a near spelling is slow, so a large catalogue gets no advice.
_MOST_TO_COMPARE = 200


def army_names(armies: Sequence[Army]) -> tuple[str, str]:
    """Name the seats by their armies' nations, or by their colours where those do not differ."""
    first, second = (shown(army.nation).title() for army in armies)
    if first == second:
        return f"Blue {first}".strip(), f"Orange {second}".strip()
    return first or "Blue", second or "Orange"


def _missing(
    owner: str, what: str, names: Sequence[str], known: Collection[str]
) -> Iterator[Problem]:
    for name in dict.fromkeys(names):
        if name not in known:
            close = closest(name, known) if len(known) <= _MOST_TO_COMPARE else None
            advice = f": did you mean {quoted(close)}?" if close else "."
            message = f"{owner} names the {what} {quoted(name)}, which the scenario lacks{advice}"
            yield Problem(f"unknown-{what}", message)


def catalogue_gaps(catalogue: Catalogue) -> Iterator[Problem]:
    for name, model in catalogue.models.items():
        owner = f"The model {quoted(name)}"
        yield from _missing(owner, "equipment", model.equipment, catalogue.equipment)
        replaced = [model.replaces] if model.replaces else []
        yield from _missing(owner, "model", replaced, catalogue.models)
    for name, kind in catalogue.types.items():
        yield from _missing(f"The type {quoted(name)}", "model", kind.models, catalogue.models)


def unit_gaps(catalogue: Catalogue, name: str, unit: Unit) -> Iterator[Problem]:
    owner = f"Unit {name}"
    upgrades = [*unit.upgrades, *(item for one in unit.models for item in one.upgrades)]
    yield from _missing(owner, "type", [unit.type], catalogue.types)
    yield from _missing(owner, "model", [one.model for one in unit.models], catalogue.models)
    yield from _missing(owner, "equipment", upgrades, catalogue.equipment)


def unit_faults(catalogue: Catalogue, name: str, unit: Unit) -> Iterator[Problem]:
    """Name each building rule that a unit breaks. All that it names must be in the catalogue."""
    owner = f"Unit {name} ({shown(unit.type)})"
    faults = [*_model_faults(catalogue, unit), *_upgrade_faults(catalogue, unit)]
    for code, message in dict.fromkeys(faults):
        yield Problem(code, f"{owner} {message}.")


def _model_faults(catalogue: Catalogue, unit: Unit) -> Iterator[tuple[str, str]]:
    wanted, given = catalogue.types[unit.type].models, members(catalogue, unit)
    if len(given) != len(wanted):
        yield "models", f"lists {counted(len(given), 'model')}, but its type has {len(wanted)}"
    for stray in swaps(catalogue, unit)[1]:
        fits = stray in wanted or catalogue.models[stray].replaces in wanted
        if not fits:
            yield "elite", f"has the model {quoted(stray)}, which replaces none of its type's"
        elif len(given) <= len(wanted):
            yield "elite", f"has more of the model {quoted(stray)} than its type has places for"


def _upgrade_faults(catalogue: Catalogue, unit: Unit) -> Iterator[tuple[str, str]]:
    equipment, given = catalogue.equipment, members(catalogue, unit)
    common = catalogue.types[unit.type].traits
    bare = [{*common, *catalogue.models[one.model].traits} for one in given]
    for name in unit.upgrades:
        scope, needs = equipment[name].scope, equipment[name].needs
        having = [needs is None or needs in traits for traits in bare]
        if scope == "model":
            yield "scope", f"lists {quoted(name)} for the whole unit, but it is one model's upgrade"
        elif scope == "all" and not all(having):
            yield "needs", f"has {quoted(name)}, which needs every model to be {quoted(needs)}"
        elif not any(having):
            yield "needs", f"has {quoted(name)}, which needs a model that is {quoted(needs)}"
    shared = [name for name in unit.upgrades if equipment[name].scope == "unit"]
    if len(shared) > 1:
        weapons = listed(map(quoted, shared))
        yield "unit-weapons", f"has {len(shared)} unit weapons, {weapons}, but may have only one"
    for_all = [name for name in unit.upgrades if name not in shared]
    for number, (one, traits) in enumerate(zip(given, bare, strict=True)):
        model = f"model {number} ({shown(one.model)})"
        for name in one.upgrades:
            needs = equipment[name].needs
            if equipment[name].scope != "model":
                yield "scope", f"gives {quoted(name)} to {model}, but it is a whole unit's upgrade"
            elif needs is not None and needs not in traits:
                yield "needs", f"gives {quoted(name)} to {model}, which is not {quoted(needs)}"
        held = [name for name in (*for_all, *one.upgrades) if equipment[name].hands]
        if (hands := sum(equipment[name].hands for name in held)) > HANDS:
            who = model if set(held) & set(one.upgrades) else "each model"
            yield "hands", f"gives {who} {listed(map(quoted, held))}, which take {hands} hands of 2"


def army_faults(catalogue: Catalogue, armies: Sequence[Army]) -> Iterator[Problem]:
    """Name each breach of the building rules and of a budget, by units that can be built."""
    for title, army in zip(army_names(armies), armies, strict=True):
        units = {n: u for n, u in army.units.items() if not any(unit_gaps(catalogue, n, u))}
        for name, unit in units.items():
            yield from unit_faults(catalogue, name, unit)
        if army.budget is not None:
            cost = sum((build(catalogue, unit).cost for unit in units.values()), FREE)
            for key, excess in cost.over(army.budget).items():
                yield Problem(
                    "budget",
                    f"The {title} army costs {cost.parts[key]} {key} ({CURRENCIES[key]}), "
                    f"{excess} over its budget of {army.budget.parts[key]}.",
                )
