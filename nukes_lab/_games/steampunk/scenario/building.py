"""Army building: what a listed unit is once its elites and upgrades are worked in."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

from nukes_lab._core.fields import FrozenDict
from nukes_lab._games.steampunk.scenario.armies import NO_ARMY, Member, Unit
from nukes_lab._games.steampunk.scenario.catalogue import (
    Assault,
    Cost,
    Equipment,
    Model,
    Note,
    UnitType,
    Weapon,
)
from nukes_lab._games.steampunk.scenario.fields import Four
from nukes_lab._games.steampunk.scenario.words import that_count

HANDS = 2


class Catalogue(Protocol):
    @property
    def equipment(self) -> Mapping[str, Equipment]: ...
    @property
    def models(self) -> Mapping[str, Model]: ...
    @property
    def types(self) -> Mapping[str, UnitType]: ...


class Strike(NamedTuple):
    """A model's assault, with every key filled in."""

    dice: tuple[int, ...] = Four((0, 0, 0, 0))
    on: int = 5
    deflect: tuple[int, ...] = Four((0, 0, 0, 0))
    deflect_on: int = 5
    ap: int = 0
    damage: str = "d6"
    effects: tuple[str, ...] = ()

    def overwritten(self, assault: Assault) -> "Strike":
        return self._replace(**{key: value for key, value in assault if value is not None})


class Gun(NamedTuple):
    """A weapon, with the name of the equipment that it is."""

    name: str
    weapon: Weapon


@dataclass(frozen=True)
class BuiltModel:
    name: str
    kit: tuple[str, ...]
    guns: tuple[Gun, ...]
    assault: Strike
    # Its type's, its own and its kit's: only those that count.
    traits: tuple[str, ...]


@dataclass(frozen=True)
class BuiltUnit:
    """A unit ready for battle. Its size, armour, magazine and tables are those of its `type`."""

    listed: Unit
    type: UnitType
    models: tuple[BuiltModel, ...]
    unit_weapon: Gun | None
    # The type's orders, and then those that its kit adds.
    movement: Mapping[str, tuple[str, ...]]
    gunnery: Mapping[str, tuple[str, ...]]
    # The models swapped in, and every upgrade as often as it is paid for.
    elites: tuple[str, ...]
    upgrades: tuple[str, ...]
    cost: Cost

    @property
    def points(self) -> int:
        return self.cost.points

    @property
    def notes(self) -> tuple[Note, ...]:
        """What an import did not carry over exactly. A report on the unit must mark it."""
        return self.type.notes

    @property
    def traits(self) -> tuple[str, ...]:
        """Those that count while all its models live."""
        return that_count(trait for model in self.models for trait in model.traits)

    @property
    def guns(self) -> tuple[Gun, ...]:
        """Each weapon that it has, once, with the unit weapon first."""
        own = (gun for model in self.models for gun in model.guns)
        return tuple(dict.fromkeys([*filter(None, [self.unit_weapon]), *own]))


class Force(NamedTuple):
    """An army ready for battle, with its units by id."""

    units: Mapping[str, BuiltUnit]
    seniority: int = NO_ARMY.seniority

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units.values())

    @property
    def is_inexact(self) -> bool:
        """Whether an import left notes on any of its units."""
        return any(unit.notes for unit in self.units.values())


def members(catalogue: Catalogue, unit: Unit) -> tuple[Member, ...]:
    return unit.models or tuple(Member(model=name) for name in catalogue.types[unit.type].models)


def swaps(catalogue: Catalogue, unit: Unit) -> tuple[list[str], list[str]]:
    """Give the elites that are swapped in, and the models for which the type has no place."""

    def rank(name: str) -> int:
        seen = [name]
        while (model := catalogue.models.get(seen[-1])) and model.replaces not in (None, *seen):
            seen.append(str(model.replaces))
        return len(seen)

    places = Counter(catalogue.types[unit.type].models)
    elites: list[str] = []
    strays: list[str] = []
    # An elite's elite chooses first, so that nobody takes the only place that another can fill.
    for name in sorted((one.model for one in members(catalogue, unit)), key=rank, reverse=True):
        replaced = catalogue.models[name].replaces
        if places[name]:
            places[name] -= 1
        elif replaced and places[replaced]:
            places[replaced] -= 1
            elites.append(name)
        else:
            strays.append(name)
    return elites, strays


class _Excerpt(NamedTuple):
    """All of a catalogue that one unit draws on."""

    equipment: Mapping[str, Equipment]
    models: Mapping[str, Model]
    types: Mapping[str, UnitType]


def build(catalogue: Catalogue, unit: Unit) -> BuiltUnit:
    """Work a unit out. One that breaks the building rules gets all that it lists, and pays."""
    kind = catalogue.types[unit.type]
    names = [one.model for one in unit.models] or kind.models
    models = FrozenDict((name, catalogue.models[name]) for name in names)
    items = [unit.upgrades, *(m.upgrades for m in unit.models)]
    items += [model.equipment for model in models.values()]
    equipment = FrozenDict((name, catalogue.equipment[name]) for some in items for name in some)
    return _built(_Excerpt(equipment, models, FrozenDict({unit.type: kind})), unit)


# Searches try thousands of armies, made of the same few units.
@lru_cache(maxsize=4096)
def _built(catalogue: _Excerpt, unit: Unit) -> BuiltUnit:
    kind, equipment = catalogue.types[unit.type], catalogue.equipment
    for_all = [name for name in unit.upgrades if equipment[name].scope != "unit"]
    shared = (n for n in unit.upgrades if equipment[n].scope == "unit")
    guns = _guns(catalogue, shared)
    listed = members(catalogue, unit)
    models = tuple(_model(catalogue, kind, one, for_all) for one in listed)
    kit = [equipment[name] for model in models for name in model.kit]
    swapped, strays = swaps(catalogue, unit)
    elites = (*swapped, *strays)
    upgrades = (*unit.upgrades, *(name for one in listed for name in one.upgrades))
    prices = [catalogue.models[n].cost for n in elites] + [equipment[n].cost for n in upgrades]
    return BuiltUnit(
        unit,
        kind,
        models,
        guns[0] if guns else None,
        _joined([kind.movement, *(item.movement for item in kit)]),
        _joined([kind.gunnery, *(item.gunnery for item in kit)]),
        elites,
        upgrades,
        sum(prices, kind.cost),
    )


def _model(catalogue: Catalogue, kind: UnitType, one: Member, for_all: Sequence[str]) -> BuiltModel:
    model, equipment = catalogue.models[one.model], catalogue.equipment
    upgrades = [*for_all, *one.upgrades]
    free = max(0, HANDS - sum(equipment[name].hands for name in upgrades))
    kit = []
    for name in model.equipment:
        if equipment[name].hands <= free:
            free -= equipment[name].hands
            kit.append(name)
    kit += upgrades
    strike = Strike().overwritten(model.assault)
    for name in kit:
        strike = strike.overwritten(equipment[name].assault)
    traits = [*kind.traits, *model.traits, *(t for name in kit for t in equipment[name].traits)]
    return BuiltModel(one.model, tuple(kit), _guns(catalogue, kit), strike, that_count(traits))


def _guns(catalogue: Catalogue, names: Iterable[str]) -> tuple[Gun, ...]:
    return tuple(Gun(n, weapon) for n in names if (weapon := catalogue.equipment[n].weapon))


def _joined(lists: Iterable[Mapping[str, Sequence[str]]]) -> Mapping[str, tuple[str, ...]]:
    orders: dict[str, tuple[str, ...]] = {}
    for by_speed in lists:
        for speed, more in by_speed.items():
            orders[speed] = tuple(dict.fromkeys((*orders.get(speed, ()), *more)))
    return FrozenDict(orders)
