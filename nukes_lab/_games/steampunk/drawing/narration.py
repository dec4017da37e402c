"""What changed between two positions, in words. Told from a seat's views, it gives nothing away."""

from collections.abc import Iterator, Mapping
from typing import Any

from nukes_lab._core.wording import counted, listed
from nukes_lab._games.steampunk.drawing.tiles import CLOUDS
from nukes_lab._games.steampunk.scenario.fields import shown
from nukes_lab._games.steampunk.scenario.scenario import Scenario

Position = Mapping[str, Any]

# What a unit does when a condition rises, and when it is gone.
_CONDITIONS = {
    "shaken": ("is shaken", "is steady again"),
    "burning": ("catches fire", "stops burning"),
    "acid": ("is splashed with acid", "is rid of the acid"),
    "minor_acid": ("has a minor acid", "is rid of the minor acid"),
    "corroded": ("loses armour", ""),
    "poison": ("is poisoned", "is rid of the poison"),
    "bleeding": ("bleeds", "stops bleeding"),
}


def as_seen(scenario: Scenario, position: Position, seat: int | None) -> Position:
    """Give a position as a seat may see it, or with None as an onlooker who is told no secrets."""
    units, tokens = {}, []
    for name, unit in position["units"].items():
        if scenario.seat_of(name) == seat:
            units[name] = unit
        elif unit["hidden"]:
            tokens.append(unit["at"])
        else:
            units[name] = unit | {"orders": []}
    designs = [dict(paint if n == seat else {}) for n, paint in enumerate(position["designs"])]
    return {**position, "units": units, "tokens": sorted(tokens), "designs": designs}


def _amount(value: Any) -> int:
    return len(value) if isinstance(value, list) else value


def conditions_of(unit: Position) -> list[str]:
    said = [counted(unit["wounds"], "wound")] * bool(unit["wounds"])
    said += [shown(key) for key in (*_CONDITIONS, "hidden") if unit[key]]
    return said + ["aiming"] * bool(unit["aim"])


def _deeds(old: Position, new: Position, is_gunnery: bool) -> Iterator[str]:
    if new["ammo"] != old["ammo"]:
        yield "fires" if new["ammo"] < old["ammo"] else "loads"
    if is_gunnery and new["aim"] and new["aim"] != old["aim"]:
        yield "takes aim"
    if new["at"] != old["at"]:
        yield f"moves to {new['at']}"
    elif new["entering"] and new["entering"] != old["entering"]:
        yield f"struggles towards {new['entering'][0]}"
    if new["facing"] != old["facing"]:
        yield f"faces {new['facing']}"
    if new["speed"] != old["speed"]:
        yield f"is now at speed {shown(new['speed'])}"
    if old["hidden"] and not new["hidden"]:
        yield "is revealed"
    if new["models"] < old["models"]:
        yield f"loses {counted(old['models'] - new['models'], 'model')}"
    if new["wounds"] > old["wounds"]:
        yield f"now has {counted(new['wounds'], 'wound')}"
    for key, (rises, ends) in _CONDITIONS.items():
        if _amount(new[key]) > _amount(old[key]):
            yield rises
        elif old[key] and not new[key]:
            yield ends


def changes(before: Position, after: Position, is_gunnery: bool = False) -> list[str]:
    said, old, new = [], before["units"], after["units"]
    for name in sorted(old.keys() | new.keys()):
        if name not in new:
            said.append(f"{name} is destroyed.")
        elif name not in old:
            said.append(f"{name} is revealed at {new[name]['at']}.")
        elif deeds := list(_deeds(old[name], new[name], is_gunnery)):
            said.append(f"{name} {listed(deeds)}.")
    tokens = [at for at in after.get("tokens", ()) if at not in before.get("tokens", ())]
    said += [f"A hidden unit moves to {at}." for at in tokens]
    for first, second, verb in ((before, after, "appears in"), (after, before, "clears from")):
        for at, kinds in second["markers"].items():
            fresh = [CLOUDS[kind][0] for kind in kinds if kind not in first["markers"].get(at, {})]
            said += [f"{name.capitalize()} {verb} {at}." for name in fresh]
    burnt = (at for at, kind in after["terrain"].items() if kind != before["terrain"][at])
    return said + [f"The forest in {at} burns down." for at in burnt]
