"""A unit's figures in words, for its card and for the screen."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from nukes_lab._core.wording import counted
from nukes_lab._games.steampunk.scenario.building import BuiltModel, BuiltUnit, Gun, Strike
from nukes_lab._games.steampunk.scenario.fields import shown

KEY = (
    "Four figures read front / front sides / rear sides / rear. In an order, + parts the slots and "
    "a comma joins actions. The first movement order of a speed is its default."
)

# Each heading, with its lines.
Sections = list[tuple[str, list[str]]]


def _tally(names: Iterable[str]) -> str:
    return ", ".join(f"{n} \u00d7 " * (n > 1) + name for name, n in Counter(names).items())


def price(unit: BuiltUnit) -> str:
    return f"{unit.cost} ({counted(unit.points, 'point')})"


def summary(unit: BuiltUnit) -> str:
    """Name its type, and what has been added to it."""
    extras = _tally(map(shown, (*unit.elites, *unit.upgrades)))
    return shown(unit.listed.type) + "*" * bool(unit.notes) + f" with {extras}" * bool(extras)


def _gun(gun: Gun, is_shared: bool) -> str:
    weapon = gun.weapon
    facts = [f"range {weapon.range}", f"shots {weapon.arcs}" + " (fixed)" * weapon.fixed]
    facts += [f"area {weapon.area}+"] * bool(weapon.area)
    facts += [f"AP {weapon.ap}, {weapon.damage}"] * bool(weapon.damage)
    facts += [f"then {', '.join(weapon.effects)}"] * bool(weapon.effects)
    facts += [f"leaves {' and '.join(weapon.leaves)}"] * bool(weapon.leaves)
    return shown(f"{gun.name}{' (unit weapon)' * is_shared}: {', '.join(facts)}")


def _strike(strike: Strike) -> str:
    facts = [f"{strike.dice} dice on {strike.on}+, AP {strike.ap}, {strike.damage}"]
    facts += [f"then {', '.join(strike.effects)}"] * bool(strike.effects)
    said = f"Assault {', '.join(facts)}." if any(strike.dice) else "No assault dice."
    return said + f" Deflects {strike.deflect} on {strike.deflect_on}+." * any(strike.deflect)


def _models(unit: BuiltUnit) -> list[str]:
    def line(model: BuiltModel, first: int, last: int) -> str:
        own = [trait for trait in model.traits if trait not in unit.type.traits]
        numbers = f"{first} to {last}" if last > first else first
        said = f"No. {numbers}: {model.name}" + f" ({', '.join(own)})" * bool(own)
        return shown(f"{said}{f', with {_tally(model.kit)}' * bool(model.kit)}. ") + shown(
            _strike(model.assault)
        )

    starts = [n for n, model in enumerate(unit.models) if not n or model != unit.models[n - 1]]
    ends = [*starts[1:], len(unit.models)]
    return [line(unit.models[a], a, b - 1) for a, b in zip(starts, ends, strict=True)]


def _orders(lists: Mapping[str, Sequence[str]]) -> list[str]:
    return [f"{speed}: {'  |  '.join(orders)}" for speed, orders in lists.items() if orders]


def _table(name: str, rows: Sequence[tuple[int, Sequence[str]]]) -> str:
    lines = []
    for place, (low, effects) in enumerate(rows):
        high = rows[place + 1][0] - 1 if place + 1 < len(rows) else None
        span = f"{low}+" if high is None else f"{low}" if high == low else f"{low} to {high}"
        lines.append(f"{span}: {shown(', '.join(effects)) or 'nothing'}")
    return f"{shown(name).capitalize()}. {'; '.join(lines) or 'No rows'}."


def card(unit: BuiltUnit) -> Sections:
    kind = unit.type
    facts = f"{kind.size.capitalize()}, armour {kind.armour}, magazine {kind.magazine}."
    shaken = [f"When shaken: {kind.shaken}"] * bool(kind.shaken)
    sections = [
        ("", [f"Costs {price(unit)}.", facts, shown(", ".join(kind.traits)).capitalize()]),
        ("Models, which die from the last", _models(unit)),
        ("Weapons", [_gun(gun, gun == unit.unit_weapon) for gun in unit.guns]),
        ("Movement", [*_orders(unit.movement), *shaken]),
        ("Gunnery", _orders(unit.gunnery)),
        ("Damage", [_table(name, rows) for name, rows in kind.tables.items()]),
        ("* Not imported exactly", list(map(str, unit.notes))),
    ]
    return [(heading, list(filter(None, lines))) for heading, lines in sections if any(lines)]
