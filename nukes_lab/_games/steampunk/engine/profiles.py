"""A built unit as the kernel reads it. A profile knows no army, so one serves in any battle."""

import functools
import hashlib
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from nukes_lab._compiled.blocks import packed
from nukes_lab._games.steampunk.kernel import records as r
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.movement import NO_RETREAT
from nukes_lab._games.steampunk.scenario.building import BuiltUnit, Gun
from nukes_lab._games.steampunk.scenario.hexes import DIRECTIONS, SECTOR_OF
from nukes_lab._games.steampunk.scenario.orders import (
    HOLD_FIRE,
    STAND,
    STEPS,
    actions_of,
    takes_heading,
)
from nukes_lab._games.steampunk.scenario.terrain import is_flying
from nukes_lab._games.steampunk.scenario.words import (
    read_dice,
    read_effect,
    read_marker,
    read_trait,
    that_count,
)

_SCALE = ("still", "slow", "fast")
_STEADY_SPEEDS = ("still", "rest", "crawl", "setup")
_DEEDS = dict(zip((*STEPS, "L", "R", "360"), range(k.HEADING), strict=True))
_DEEDS |= {"A": k.FASTER, "B": k.SLOWER}
_DRILLS = {"-": k.HOLD, "Fire": k.FIRE, "Load": k.LOAD, "Aim": k.AIM, "Spot": k.SPOT}
# The directions from the front in which each bearing lies.
_LYING = [*({half // 2, (half + 1) // 2 % 6} for half in range(k.SAME_HEX)), set(range(6))]
_KINDS = {
    **{"traits": r.TRAITS, "speeds": r.SPEED, "moves": r.MOVE, "deeds": r.DEED},
    **{"drills": r.DRILL, "models": r.MODEL, "weapons": r.WEAPON, "effects": r.EFFECT},
    **{"tables": r.TABLE, "rows": r.ROW},
}
# A unit that can fire and never load counts as keeping up so many volleys a turn.
_LAST_ROUNDS = 0.25


def name_number(table: str) -> int:
    return int.from_bytes(hashlib.blake2b(table.encode(), digest_size=7).digest(), "little")


def _number(traits: Iterable[str], name: str, subject: str = "", default: int = 0) -> int:
    """The traits are those that count."""
    found = (trait for trait in map(read_trait, traits) if trait[:2] == (name, subject))
    return next((trait.number for trait in found), default)


def _ammo(action: str) -> int:
    return int(action[5:-1] or 1) if action.startswith("Load") else 0


def _upkeep(orders: Iterable[str], magazine: int) -> tuple[float, bool]:
    """Give the volleys a turn that these orders can keep up, and whether one order does so."""
    slots = [order.split("+") for order in orders]
    pairs = [(one.count("Fire"), min(magazine, sum(map(_ammo, one)))) for one in slots]
    fires, loads = (max((pair[n] for pair in pairs), default=0) for n in (0, 1))
    if any(map(all, pairs)):
        return 1.0, True
    fires = min(fires, magazine)
    return (fires * loads / (fires + loads) if fires and loads else _LAST_ROUNDS * fires), False


class Profile:
    """Its speeds and orders are numbered in ASCII order, so that no shuffled list moves them."""

    def __init__(self, unit: BuiltUnit, other_speeds: Sequence[str] = ()) -> None:
        self._unit, self._numbers = unit, list[int]()
        self._rows: dict[str, list[tuple[Any, ...]]] = {name: [] for name in _KINDS}
        self.moves = sorted({order for orders in unit.movement.values() for order in orders})
        self.drills = sorted({HOLD_FIRE, *(o for orders in unit.gunnery.values() for o in orders)})
        self.placing_speeds = sorted(speed for speed, orders in unit.movement.items() if orders)
        self._all_moves = [*self.moves, STAND, unit.type.shaken or STAND]
        taken = (action for o in self._all_moves for slot in actions_of(o) for action in slot)
        speeds = {*unit.movement, *unit.gunnery, *(a[2:-1] for a in taken if "[" in a)}
        self.speeds = sorted({*speeds, *other_speeds, *_SCALE, *(f"{s}_fly" for s in _SCALE)})
        # The traits that count, by the number of living models less one.
        self._traits = [
            that_count(trait for model in unit.models[: living + 1] for trait in model.traits)
            for living in range(len(unit.models))
        ]
        # Each barrel's equipment and bearer's skill, and the largest die of a condition.
        self.barrels, self.skills, self.largest_die = list[str](), list[int](), 0
        values = self._add_arms() | self._add_orders() | self._add_tables() | self._add_body()
        self.block = packed(
            r.PROFILE,
            values,
            {"numbers": np.array(self._numbers, np.int32)}
            | {name: np.array(self._rows[name], kind) for name, kind in _KINDS.items()},
        )
        self.most_dice = sum(max(model.assault.dice) for model in unit.models)
        self.most_armour, self.weapons = max(unit.type.armour), len(self._rows["weapons"])

    @functools.cached_property
    def orders(self) -> dict[str, tuple[int, int, int]]:
        """Every order that it may be given, with its heading, its movement and its gunnery."""
        headings = [(k.NO_HEADING, ""), *((way, f" {name}") for way, name in enumerate(DIRECTIONS))]
        return {
            f"{movement} {gunnery}{heading}": (way, move, drill)
            for move, movement in enumerate(self.moves)
            for drill, gunnery in enumerate(self.drills)
            for way, heading in headings[: 7 if takes_heading(movement) else 1]
        }

    def _list(self, numbers: Iterable[int]) -> int:
        start = len(self._numbers)
        self._numbers += numbers
        return start

    def _add(self, table: str, /, **fields: Any) -> int:
        self._rows[table].append(tuple(fields.pop(name, 0) for name in _KINDS[table].names or ()))
        assert not fields, fields
        return len(self._rows[table]) - 1

    def _add_effects(self, effects: Iterable[str]) -> dict[str, int]:
        first = len(self._rows["effects"])
        for effect in map(read_effect, effects):
            sides, bonus = effect.dice or (0, 0)
            kind, table = k.EFFECTS_AND_ROLL.index(effect.kind), name_number(effect.table)
            self._add("effects", kind=kind, number=effect.wounds + bonus, sides=sides, table=table)
            if kind in (k.POISON, k.BLEED):
                self.largest_die = max(self.largest_die, sides)
        return {"first_effect": first, "last_effect": len(self._rows["effects"])}

    def _add_weapon(self, arm: Any, leaves: Iterable[str] = (), **fields: int) -> int:
        sides, bonus = read_dice(arm.damage) if arm.damage else (0, 0)
        fields |= self._add_effects(arm.effects)
        for marker in map(read_marker, leaves):
            kind = k.MARKERS.index(marker.kind)
            self._add("effects", kind=kind, number=marker.on, sides=marker.sides)
            self.largest_die = max(self.largest_die, marker.sides)
            if kind == k.FLAMES:
                self._add("effects", kind=k.SMOKE)
        last = len(self._rows["effects"])
        return self._add("weapons", ap=arm.ap, sides=sides, bonus=bonus, last_marker=last, **fields)

    def _add_gun(self, gun: Gun, skill: int, carried: Iterable[int]) -> list[int]:
        """Add a weapon's barrels: one, or one for each sector of a fixed weapon."""
        arm, arcs = gun.weapon, [gun.weapon.arcs[sector] for sector in SECTOR_OF]
        apart = [[arcs[way] * (way == own) for way in range(6)] for own in range(6)]
        bearers, added = self._list(carried), []
        for barrel in filter(any, apart if arm.fixed else [arcs]):
            lying = [[barrel[way] for way in ways] for ways in _LYING]
            self.barrels.append(gun.name)
            self.skills.append(skill)
            fields = {
                **{"item_number": self.barrels.index(gun.name), "range": arm.range},
                **{"area": arm.area, "skill": skill, "carried": bearers},
                **{"shots": self._list(map(max, lying)), "most_shots": max(barrel)},
                "edges": sum((0 in shots) << half for half, shots in enumerate(lying)),
            }
            added.append(self._add_weapon(arm, arm.leaves, **fields))
        return added

    def _add_arms(self) -> dict[str, int]:
        unit, models = self._unit, self._unit.models
        own = self._add_gun(unit.unit_weapon, 0, [1] * len(models)) if unit.unit_weapon else []
        kits = [[(gun, _number(one.traits, "shot")) for gun in one.guns] for one in models]
        barrels = {
            key: self._add_gun(*key, np.cumsum([kit.count(key) for kit in kits]).tolist())
            for key in dict.fromkeys(key for kit in kits for key in kit)
        }
        strikes = {
            strike: self._add_weapon(strike) for strike in dict.fromkeys(m.assault for m in models)
        }
        for model, kit in zip(models, kits, strict=True):
            strike, first = model.assault, self._list(n for key in kit for n in barrels[key])
            self._add(
                "models",
                **{"first_mount": first, "last_mount": len(self._numbers)},
                **{"dice": self._list(strike.dice), "on": strike.on},
                **{"deflect": self._list(strike.deflect), "deflect_on": strike.deflect_on},
                **{"strike": strikes[strike], "cunning": _number(model.traits, "cunning")},
            )
        reach = max((gun.weapon.range for gun in unit.guns), default=0)
        return {"unit_barrels": len(own), "barrels": len(self.barrels), "reach": reach}

    def _add_move(self, order: str) -> None:
        slots, starts = actions_of(order), []
        later = [action for slot in slots for action in slot]
        for slot in slots:
            starts.append(len(self._rows["deeds"]))
            for action in slot:
                del later[0]
                if "[" in action:
                    self._add("deeds", kind=k.TAKE_SPEED, speed=self.speeds.index(action[2:-1]))
                elif action != "-":
                    is_headed = action == "360" and "F" in later
                    self._add("deeds", kind=k.HEADING if is_headed else _DEEDS[action])
        starts.append(len(self._rows["deeds"]))
        chases = "Chase" in order
        self._add(
            "moves", slots=self._list(starts), takes_heading=takes_heading(order), chases=chases
        )

    def _add_speed(self, speed: str) -> tuple[int, float]:
        unit, base = self._unit, speed.removesuffix("_fly")
        moves, drills = unit.movement.get(speed, ()), unit.gunnery.get(speed, ())

        def shifted(steps: int) -> int:
            if base not in _SCALE or not 0 <= _SCALE.index(base) + steps < len(_SCALE):
                return self.speeds.index(speed)
            return self.speeds.index(_SCALE[_SCALE.index(base) + steps] + speed[len(base) :])

        steps = (sum(a in STEPS for slot in actions_of(one) for a in slot) for one in moves)
        pace, (rate, reloads) = max(steps, default=0), _upkeep(drills, unit.type.magazine)
        self._add(
            "speeds",
            flying=is_flying(speed),
            modifier=(base in _STEADY_SPEEDS) - (base == "fast") - is_flying(speed),
            **{"faster": shifted(1), "slower": shifted(-1), "stirred": shifted(base == "still")},
            default=self._all_moves.index((unit.type.movement.get(speed) or [STAND])[0]),
            moves=self._list(order in moves for order in self.moves),
            drills=self._list(order in drills for order in self.drills),
            cover=self._list(_number(traits, "cover", speed) for traits in self._traits),
            **{"listed": bool(moves), "pace": pace, "rate": rate, "reloads": reloads},
        )
        return pace, rate

    def _add_orders(self) -> dict[str, Any]:
        for order in self._all_moves:
            self._add_move(order)
        for action in (action for order in self.drills for action in order.split("+")):
            self._add("drills", kind=_DRILLS[action[:4]], ammo=_ammo(action))
        paces, rates = zip(*map(self._add_speed, self.speeds), strict=True)
        return {
            **{"speed_count": len(self.speeds), "move_count": len(self.moves)},
            **{"drill_count": len(self.drills), "pace": max(paces), "rate": max(rates)},
            "shaken_move": len(self._all_moves) - 1 if self._unit.type.shaken else k.NONE,
            "layers": sum({1 << is_flying(speed) for speed in self.placing_speeds}),
            "pivots": any(map(takes_heading, self.moves)),
        }

    def _add_tables(self) -> dict[str, int]:
        tables, deadly = self._unit.type.tables, {"kill", "destroy"}
        # A total that reaches no row gets this one.
        self._add("rows")
        for name in ["regular", *sorted(tables.keys() - {"regular"})]:
            first = len(self._rows["rows"])
            for least, effects in tables[name]:
                is_deadly = not deadly.isdisjoint(effects)
                self._add("rows", least=least, deadly=is_deadly, **self._add_effects(effects))
            resist = self._list(_number(traits, "resist", name) for traits in self._traits)
            rows = {"first_row": first, "last_row": len(self._rows["rows"])}
            self._add("tables", name=name_number(name), resist=resist, **rows)
        regular = tables["regular"]
        lethal = (max(1, least) for least, effects in regular if not deadly.isdisjoint(effects))
        return {
            **{"table_count": len(tables), "light": "light" in tables},
            "crippling": regular[-1][0] // 2 if regular else k.MOST_WOUNDS + 1,
            "lethal": next(lethal, k.MOST_WOUNDS),
        }

    def _add_body(self) -> dict[str, float]:
        unit, armour = self._unit, self._unit.type.armour
        for living, traits in enumerate(self._traits, start=1):
            by_name = {trait.name: trait for trait in map(read_trait, traits)}
            fear, terror = (by_name.get(name, read_trait("")) for name in ("fear", "terror"))
            hiding = (f"camouflage {terrain}" in traits for terrain in k.TERRAINS)
            self._add(
                "traits",
                has=sum((name in traits) << bit for bit, name in enumerate(k.TRAITS)),
                shot=max(_number(model.traits, "shot") for model in unit.models[:living]),
                camouflage=sum(hides << bit for bit, hides in enumerate(hiding)),
                retreat=_number(traits, "retreat", default=NO_RETREAT),
                **{"fear": fear.sides, "terror": terror.sides, "terror_range": terror.number},
                **{
                    f"resist_{kind}": _number(traits, "resist", kind)
                    for kind in ("regular", "fire", "acid", "poison")
                },
            )
        return {
            **{"points": unit.points, "bulk": k.BULKS[unit.type.size]},
            **{"model_count": len(unit.models), "magazine": unit.type.magazine},
            "share": 1 / len(unit.models),
            "armour": self._list(armour),
            "armour_at": self._list(min(armour[SECTOR_OF[n]] for n in ways) for ways in _LYING),
        }


profile_of = functools.lru_cache(maxsize=4096)(Profile)
