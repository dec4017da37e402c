"""One unit of the authors', resolved into a type of its own whose kit takes no hands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import counted, listed, one_line, quoted
from nukes_lab._games.steampunk.formats.authors import arms, figures, kit
from nukes_lab._games.steampunk.formats.authors.damage_tables import tables_of
from nukes_lab._games.steampunk.formats.authors.entries import (
    Entry,
    Notes,
    as_list,
    lowered,
    words_of,
)
from nukes_lab._games.steampunk.formats.authors.files import Catalogue
from nukes_lab._games.steampunk.formats.authors.order_lists import orders_of
from nukes_lab._games.steampunk.formats.authors.specials import BODY, gains_from, specials_in
from nukes_lab._games.steampunk.scenario.catalogue import FREE, SIZES
from nukes_lab._games.steampunk.scenario.limits import MOST_ITEMS, MOST_MODELS
from nukes_lab._games.steampunk.scenario.words import read_trait

_TRAITS = {name: name for name in ("infantry", "vehicle", "tracked", "wheeled", "scout", "elite")}
_TRAITS |= {"bio": "biological", "bio crew": "crewed"}
_NOTED_TYPES = ("floating", "amphibian", "towed", "drone")
_SIZES = {"tiny": "small", "enormous": "huge"}
_UNIT_KEYS = ("models", "size", "cost", "armor", "shaken", "special", "orders", "damage_tables")
_MODEL_KEYS = ("type", "equipment_limit", "equipment", "replaces", "cost", "assault", "special")
_ITEM_KEYS = ("requires", "cost", "upgrade_all", "range", "assault", "orders_gained", "special")
_MOST_LISTINGS = 64

# A catalogue key, and a weapon in the rules' notation.
Gun = tuple[str, dict[str, Any]]


class Figure(NamedTuple):
    """A resolved model."""

    key: str
    guns: list[Gun]
    assault: dict[str, Any]
    traits: list[str]


@dataclass(frozen=True)
class Resolved:
    """`type` is in the rules' notation, without its models."""

    key: str
    title: str
    type: dict[str, Any]
    figures: list[Figure]
    unit_weapon: Gun | None


class _Slot(NamedTuple):
    model: Entry
    is_replaced: bool
    upgrades: list[Entry]
    held: list[kit.Held]


def _listing(given: Any, what: str, notes: Notes, *known: str) -> Entry:
    entry = Entry({"name": given} if isinstance(given, str) else given, what)
    if entry.get("name") is None:
        raise InputError(f"One of its {what} has no 'name'.")
    entry.note_others(notes, *known)
    return entry


class _Resolver:
    def __init__(self, catalogue: Catalogue, given: Any) -> None:
        self._catalogue, self._notes = catalogue, Notes()
        self._listed = _listing(given, "units", self._notes, "models")
        self._unit = catalogue.units.named(self._listed.get("name"), "unit", "It")
        self._unit.note_others(self._notes, *_UNIT_KEYS, "unit_special")
        self._unit_weapon: Gun | None = None

    def resolved(self) -> Resolved:
        unit, notes, slots = self._unit, self._notes, self._slots()
        prices = [figures.cost_of(slot.model, notes) for slot in slots if slot.is_replaced]
        prices.append(kit.upgrades_cost([slot.upgrades for slot in slots], notes))
        cost = sum(prices, figures.cost_of(unit, notes))
        if cost == FREE:
            notes.add(
                unit.at("cost"), "", "It costs nothing, so it scores nothing for either side."
            )
        items = [held.item for slot in slots for held in slot.held]
        orders, traits = orders_of(unit, items, notes), self._unit_traits(slots)
        # Models die from the last.
        slots.sort(key=self._worth, reverse=True)
        models = [self._figure(slot, traits) for slot in slots]
        common = [t for t in models[0].traits if all(t in model.traits for model in models)]
        kind = {
            "size": self._size(),
            "cost": cost.parts,
            "armour": figures.four(unit.get("armor"), unit.at("armor"), notes),
            "traits": [*common, *traits],
            **vars(orders),
            "tables": tables_of(unit, self._catalogue.tables, notes),
        }
        models = [m._replace(traits=[t for t in m.traits if t not in common]) for m in models]
        nick = one_line(words_of(self._listed.get("nick") or ""))
        title = unit.title + f" ({nick})" * bool(nick)
        return Resolved(unit.key, title, kind | {"notes": list(notes)}, models, self._unit_weapon)

    def _slots(self) -> list[_Slot]:
        unit, models, notes = self._unit, self._catalogue.models, self._notes
        names = as_list(unit.get("models"))
        if not 1 <= len(names) <= MOST_MODELS:
            raise InputError(
                f"{unit.place} has {len(names)} models, and a unit has from 1 to {MOST_MODELS}."
            )
        given = as_list(self._listed.get("models")) or names
        if len(given) != len(names):
            raise InputError(
                f"It lists {counted(len(given), 'model')} for {quoted(unit.key)}, which has "
                f"{len(names)}."
            )
        slots = []
        for name, one in zip(names, given, strict=True):
            usual = models.named(name, "model", unit.place)
            entry = _listing(one, "models", notes, "upgrades")
            model = models.named(entry.get("name"), "model", "It")
            model.note_others(notes, *_MODEL_KEYS, "unit_special", "model_special")
            replaced = map(models.spelling, as_list(model.get("replaces")))
            if model.key != usual.key and usual.key not in replaced:
                instead = f"It does not replace {usual.key}, but takes that place and is paid for."
                notes.add(model.at("replaces"), model.get("replaces", ""), instead)
            standard = self._items(model.get("equipment"), model.place)
            upgrades = self._items(entry.get("upgrades"), "It")
            held = kit.kit_of(model, standard, upgrades, notes)
            for item, _ in held:
                item.note_others(notes, *_ITEM_KEYS, "unit_special", "model_special")
            slots.append(_Slot(model, model.key != usual.key, upgrades, held))
        return slots

    def _items(self, given: Any, wanted_by: str) -> list[Entry]:
        if len(listings := as_list(given)) > _MOST_LISTINGS:
            raise InputError(f"{wanted_by} lists over {_MOST_LISTINGS} items for one model.")
        names = (_listing(one, "upgrades", self._notes).get("name") for one in listings)
        return [self._catalogue.equipment.named(name, "equipment", wanted_by) for name in names]

    def _worth(self, slot: _Slot) -> tuple[bool, int, int]:
        paid = [*[slot.model] * slot.is_replaced, *slot.upgrades]
        points = sum(figures.cost_of(entry, Notes()).points for entry in paid)
        return slot.is_replaced, points, len(slot.upgrades)

    def _size(self) -> str:
        given = self._unit.get("size", "medium")
        if (size := lowered(given)) not in SIZES:
            size = _SIZES.get(size, "medium")
            self._notes.add(self._unit.at("size"), given, f"Played as {size}.")
        return size

    def _unit_traits(self, slots: Sequence[_Slot]) -> list[str]:
        owners = [o for slot in slots for o in (slot.model, *(held.item for held in slot.held))]
        tables = [(self._unit, "special"), *((o, "unit_special") for o in (self._unit, *owners))]
        specials = specials_in(tables, self._notes)
        return gains_from(specials, BODY, self._catalogue.tables, self._notes).traits

    def _figure(self, slot: _Slot, unit_traits: Sequence[str]) -> Figure:
        model, notes, tables = slot.model, self._notes, self._catalogue.tables
        items, types = [held.item for held in slot.held], kit.types_of(model)
        for name in as_list(model.get("type")):
            if lowered(name) in _NOTED_TYPES:
                notes.add(model.at("type"), name, "Left out: it moves like any other unit.")
        own = [(owner, key) for owner in (model, *items) for key in ("special", "model_special")]
        traits = [_TRAITS[name] for name in types if name in _TRAITS]
        traits += gains_from(specials_in(own, notes), BODY, tables, notes).traits
        assault, gained = arms.assault_of(model, items, tables, notes)
        guns, aimed = self._guns(slot)
        traits = list(dict.fromkeys([*traits, *gained, *aimed]))
        shots = sorted({t for t in (*unit_traits, *traits) if read_trait(t).name == "shot"})
        if len(shots) > 1:
            notes.add(model.place, listed(shots), "These do not add up: only the best counts.")
        return Figure(model.key, guns, assault, traits)

    def _guns(self, slot: _Slot) -> tuple[list[Gun], list[str]]:
        """Give a model's own weapons, and the traits that its weapons give it."""
        notes, guns, traits, shared = self._notes, list[Gun](), list[str](), 0
        armed = [(h, arms.weapon_of(h.item, self._catalogue.tables, notes)) for h in slot.held]
        kinds = {held.item.key for held, arm in armed if arm}
        for (item, is_shared), arm in armed:
            if arm is None:
                continue
            gun = (item.key, arm[0])
            traits += arm[1]
            if arm[1] and len(kinds) > 1:
                instead = "It is the model's, and so is for its other weapons too."
                notes.add(f"{item.at('range')}.special", listed(arm[1]), instead)
            if not is_shared:
                guns.append(gun)
                continue
            # Every model may list the one weapon that they share.
            is_listed_again = gun == self._unit_weapon and kit.is_for_all(item) and not shared
            is_standard = gun == self._unit_weapon and not any(
                u.key == gun[0] for u in slot.upgrades
            )
            shared += 1
            if self._unit_weapon is None:
                self._unit_weapon = gun
            elif not is_listed_again and not (is_standard and shared == 1):
                guns.append(gun)
                instead = (
                    "A unit has one unit weapon, so this is the model's own, and fires only when "
                    f"{self._unit_weapon[0]} has no target."
                )
                notes.add(item.at("requires"), item.get("requires"), instead)
        if len(guns) > MOST_ITEMS:
            extra = [key for key, _ in guns[MOST_ITEMS:]]
            notes.add(slot.model.at("equipment"), extra, f"Left out: {MOST_ITEMS} is the limit.")
        return guns[:MOST_ITEMS], traits


def resolved(catalogue: Catalogue, listed_unit: Any) -> Resolved:
    return _Resolver(catalogue, listed_unit).resolved()
