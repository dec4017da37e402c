"""Numbers, dice and damage as the authors type them."""

import re
from collections.abc import Collection
from typing import NamedTuple

from nukes_lab._games.steampunk.formats.authors.entries import (
    Entry,
    Notes,
    as_list,
    is_nothing,
    left_over,
    lowered,
)
from nukes_lab._games.steampunk.scenario.catalogue import CURRENCIES, Cost
from nukes_lab._games.steampunk.scenario.limits import (
    MOST_COST,
    MOST_DICE,
    MOST_EFFECTS,
    MOST_FIGURE,
)
from nukes_lab._games.steampunk.scenario.words import Dice

# It reaches no row of any table.
HARMLESS = Dice(4, -99)
TYPED_TABLES = ("psychic", "critical", "crew", "inner", "light")

_NUMBER = r"[-+]? ?[0-9]{1,9}"
# A bonus is not the count of the next dice, nor one that a condition follows at once.
_ROLL = (
    r"(?P<count>[0-9]{1,2})?d ?(?P<sides>[0-9]{1,3})(?![0-9])"
    r"(?: ?(?P<bonus>[-+] ?[0-9]{1,3})(?![0-9]| ?d ?[0-9]"
    r"| ?\(?(?:if|when|for|per|vs|versus|against)\b))?"
)


class Damage(NamedTuple):
    dice: Dice | None = None
    effects: tuple[str, ...] = ()


def number(value: object, key: str, notes: Notes, low: int = 0, high: int = MOST_FIGURE) -> int:
    """Read a whole number. Nothing is 0, and of words the first number is taken."""
    if is_nothing(value):
        return max(0, low)
    text = lowered(value).removesuffix(".0")
    found = re.search(_NUMBER, text)
    read = int(found[0].replace(" ", "")) if found else 0
    taken = min(max(read, low), high)
    if not found or found[0] != text or taken != read:
        notes.add(key, value, f"Taken as {taken}.")
    return taken


def four(value: object, key: str, notes: Notes, low: int = 0) -> list[int]:
    values = four_values(value, key, notes)
    return [number(one, key, notes, low, MOST_DICE) for one in values]


def four_values(value: object, key: str, notes: Notes) -> list[object]:
    values = as_list(value) or [None]
    if isinstance(value, list) and len(value) not in (0, 4):
        notes.add(key, value, "It needs four values: the last is repeated, or the rest left out.")
    return (values + values[-1:] * 3)[:4]


def success(value: object, key: str, notes: Notes) -> int | None:
    """Read the number that dice succeed on, such as "5+"."""
    if is_nothing(value):
        return None
    if found := re.fullmatch(r"\[?([0-9]{1,2}) ?\+?\]?", lowered(value)):
        return int(found[1])
    found = re.search(r"\b([0-9]{1,2}) ?\+", lowered(value))
    notes.add(key, value, f"Taken as {found[1]}+." if found else "These dice are not rolled.")
    return int(found[1]) if found else None


def cost_of(entry: Entry, notes: Notes) -> Cost:
    cost = entry.table("cost")
    cost.note_others(notes, *CURRENCIES, "vpm")
    if cost.get("vpm"):
        notes.add(cost.at("vpm"), cost.get("vpm"), "Left out: the unit scores by its cost alone.")
    parts = {k: number(cost.get(k), cost.at(k), notes, -MOST_COST, MOST_COST) for k in CURRENCIES}
    return Cost(**parts)


def typed_roll(tables: Collection[str]) -> re.Pattern[str]:
    """Match "d6 psychic damage", with the table's name optional, or "psychic damage[d6]"."""
    names = "|".join(re.escape(name).replace("_", " ") for name in (*tables, "regular", "crit"))
    return re.compile(
        rf"(?:(?P<before>{names})(?: damage)? ?[\[(] ?)?{_ROLL}"
        rf"(?(before) ?[\])]|(?: ?(?:on (?:the )?)?(?P<after>{names})\b)?(?: damage\b)?)"
    )


def rolled(found: re.Match[str]) -> tuple[str, Dice, bool]:
    """Give the table and the dice of a typed roll, and say whether the dice are exact."""
    table = (found["before"] or found["after"] or "regular").replace(" ", "_")
    count, sides = int(found["count"] or 1), int(found["sides"])
    # The rules roll one die, so any others count as their average.
    bonus = int((found["bonus"] or "0").replace(" ", "")) + (count - 1) * (sides + 1) // 2
    dice = Dice(min(max(sides, 1), MOST_FIGURE), min(max(bonus, -MOST_FIGURE), MOST_FIGURE))
    return "critical" if table == "crit" else table, dice, count == 1 and dice == (sides, bonus)


def damage(value: object, key: str, notes: Notes, tables: Collection[str]) -> Damage:
    """Read the plain part at the start, and note the rest."""
    if is_nothing(value):
        return Damage()
    rest, roll, is_exact = lowered(value), typed_roll(tables), True
    if re.fullmatch("[0-9]{1,2}", rest):
        return Damage(Dice(1, int(rest) - 1) if int(rest) else None)
    dice, effects = None, list[str]()
    while len(effects) < MOST_EFFECTS and (found := roll.match(rest)):
        table, read, is_plain = rolled(found)
        if table != "regular":
            effects.append(f"{table} {read}")
        elif dice is None and not (effects and left_over(rest[found.end() :])):
            dice = read
        else:
            break
        is_exact, rest = is_exact and is_plain, rest[found.end() :]
        rest = re.sub(r"^ ?(?:[+,&]|and\b|plus\b)? ?", "", rest)
    if left_over(rest) or not is_exact:
        kept = " and ".join([*[str(dice)] * bool(dice), *effects])
        notes.add(key, value, f"Played as {kept} alone." if kept else "It does no damage.")
    return Damage(dice, tuple(effects))
