"""The figures of the catalogue as text that a person types."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import quoted
from nukes_lab._games.steampunk.scenario.catalogue import CURRENCIES
from nukes_lab._games.steampunk.scenario.scenario import Scenario


class Form(NamedTuple):
    """How a kind of value is written and read. `rows` is the height of its field."""

    write: Callable[[Any], str]
    read: Callable[[str], Any]
    rows: int = 1


def _items(text: str, separators: str = ",") -> list[str]:
    return [item.strip() for item in re.split(f"[{separators}]", text) if item.strip()]


def _read_four(text: str) -> Any:
    values = _items(text, "/, ")
    return values[0] if len(values) == 1 else values


def read_cost(text: str) -> dict[str, int]:
    amount = rf"(-?[0-9]{{1,9}}) ?({'|'.join(CURRENCIES)})\b"
    found = re.findall(amount, text.lower())
    rest = re.sub(amount, "", text.lower()).strip(" ,+")
    if rest not in ("", "0", "nothing") or len({key for _, key in found}) < len(found):
        raise InputError(f"A cost is written like '6 mp, 2 xp', not {quoted(text)}.")
    return {key: int(number) for number, key in found}


def _labelled(text: str, example: str) -> list[tuple[str, str]]:
    lines = [line.partition(":") for line in _items(text, "\n")]
    for label, colon, _ in lines:
        if not colon:
            raise InputError(f"Each line is written like {example!r}, not {quoted(label)}.")
    return [(label.strip(), rest) for label, _, rest in lines]


def _read_orders(text: str) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for speed, orders in _labelled(text, "slow: F+-+- | L+F+-"):
        lists.setdefault(speed, []).extend(_items(orders, "|;"))
    return lists


def _write_tables(tables: Any) -> str:
    return "\n".join(
        "\n".join(f"{name} {low}: {', '.join(effects)}" for low, effects in rows) or f"{name}:"
        for name, rows in tables.items()
    )


def _read_tables(text: str) -> dict[str, list[Any]]:
    tables: dict[str, list[Any]] = {}
    for label, effects in _labelled(text, "regular 4: wound 1, shaken"):
        name, _, low = label.partition(" ")
        rows = tables.setdefault(name, [])
        rows += [[low.strip(" +"), _items(effects)]] * bool(low or effects.strip())
    return tables


_PLAIN = Form(lambda value: str(value).lower() if isinstance(value, bool) else str(value), str)
_FOUR, _COST, _LIST = Form(str, _read_four), Form(str, read_cost), Form(", ".join, _items)
_ORDERS = Form(
    lambda lists: "\n".join(f"{speed}: {' | '.join(orders)}" for speed, orders in lists.items()),
    _read_orders,
    4,
)
_ASSAULT = {
    "assault.dice": ("Assault dice", _FOUR),
    "assault.on": ("Hit on", _PLAIN),
    "assault.deflect": ("Deflection dice", _FOUR),
    "assault.deflect_on": ("Deflect on", _PLAIN),
    "assault.ap": ("Assault AP", _PLAIN),
    "assault.damage": ("Assault damage", _PLAIN),
    "assault.effects": ("Assault effects", _LIST),
}
_COMMON = {"cost": ("Cost", _COST), "traits": ("Traits", _LIST)}
_LISTS = {"movement": ("Movement", _ORDERS), "gunnery": ("Gunnery", _ORDERS)}
# By part of the catalogue: each figure's path, its label and its form.
FIGURES: dict[str, dict[str, tuple[str, Form]]] = {
    "types": {
        **_COMMON,
        "models": ("Models", _LIST),
        "size": ("Size", _PLAIN),
        "armour": ("Armour", _FOUR),
        "magazine": ("Magazine", _PLAIN),
        "shaken": ("When shaken", _PLAIN),
        **_LISTS,
        "tables": ("Damage tables", Form(_write_tables, _read_tables, 7)),
    },
    "models": {
        **_COMMON,
        "replaces": ("Replaces", _PLAIN),
        "equipment": ("Standard kit", _LIST),
        **_ASSAULT,
    },
    "equipment": {
        **_COMMON,
        "scope": ("Scope", _PLAIN),
        "hands": ("Hands", _PLAIN),
        "needs": ("Needs", _PLAIN),
        "weapon.range": ("Range", _PLAIN),
        "weapon.arcs": ("Shots", _FOUR),
        "weapon.fixed": ("Fixed", _PLAIN),
        "weapon.area": ("Area", _PLAIN),
        "weapon.ap": ("AP", _PLAIN),
        "weapon.damage": ("Damage", _PLAIN),
        "weapon.effects": ("Effects", _LIST),
        "weapon.leaves": ("Leaves", _LIST),
        **_ASSAULT,
        **_LISTS,
    },
}


def text_of(scenario: Scenario, part: str, name: str, path: str) -> str:
    value = getattr(scenario, part)[name]
    for step in path.split("."):
        value = None if value is None else getattr(value, step)
    return "" if value is None else FIGURES[part][path][1].write(value)


def with_text(scenario: Scenario, part: str, name: str, path: str, text: str) -> Scenario:
    """An empty text restores the default. Without a range, an item has no weapon."""
    value = FIGURES[part][path][1].read(text.strip()) if text.strip() else None
    if path.startswith("weapon.") and path != "weapon.range":
        if scenario.equipment[name].weapon is None:
            raise InputError("It has no weapon yet: give it a range first.")
    elif path == "weapon.range" and value is None:
        path = "weapon"
    return scenario.with_figure([part, name, *path.split(".")], value)
