"""The exact odds of an assault, in which both sides roll all the dice they can."""

import functools
import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.lists import as_list
from nukes_lab._core.wording import counted, listed, quoted
from nukes_lab._games.risk_legacy.board.components import FORT_CHARGES, POWERS, SCARS

MOST_TROOPS, _MOST_MISSILES = 500, 15
# A less likely course of a battle adds nothing that a float can hold.
_NEGLIGIBLE = 1e-22
_ATTACKERS_POWERS = ("ambush", "triple", "well_armed")
_DEFENDERS_POWERS = ("hq_fort", "double_six", "well_supplied")


class Dice(NamedTuple):
    """What is added to the dice of one battle, and the powers that natural dice set off."""

    first_defence: int = 0
    last_defence: int = 0
    every_defence: int = 0
    every_attack: int = 0
    triple: bool = False
    double_six: bool = False


class Roll(NamedTuple):
    attacker_loses: int
    defender_loses: int
    is_rout: bool
    is_last: bool
    # The missiles that the attacker and the defender fired.
    fired: tuple[int, int]


@dataclass(frozen=True, repr=False, eq=False)
class Battle:
    """The exact chances that the attacker will `win`, `lose`, or be `stopped` by `double_six`.

    `table` has a row for each way to end: the `attackers` and `defenders` left, and its `chance`.
    """

    attackers: int
    defenders: int
    win: float
    lose: float
    stopped: float
    table: pd.DataFrame
    conditions: tuple[str, ...]
    missiles: tuple[int, int] = (0, 0)

    @property
    def attacker_loses(self) -> float:
        """Its average loss of troops."""
        return self.attackers - float(self.table["attackers"] @ self.table["chance"])

    @property
    def defender_loses(self) -> float:
        return self.defenders - float(self.table["defenders"] @ self.table["chance"])

    def __repr__(self) -> str:
        under = f", with {listed(self.conditions)}" * bool(self.conditions)
        stopped = f" A double six stops it {_percent(self.stopped)} of the time." * bool(
            self.stopped
        )
        firing = (
            "if each side fires a missile as soon as one saves it a troop, and none is a strike"
            if any(self.missiles)
            else "with no missiles fired"
        )
        return (
            f"{counted(self.attackers, 'attacker')} against {counted(self.defenders, 'defender')}"
            f"{under}: the attack succeeds {_percent(self.win)} of the time.{stopped}\n"
            f"On average the attacker loses {self.attacker_loses:.1f} troops, and the defender "
            f"{self.defender_loses:.1f}. These odds are exact, {firing}."
        )


def _percent(chance: float) -> str:
    return "under 0.1%" if chance < 0.001 else "over 99.9%" if chance > 0.999 else f"{chance:.1%}"


def battle(
    attackers: int,
    defenders: int,
    *,
    scar: str | None = None,
    fort: int = 0,
    powers: str | Iterable[str] = (),
    emp: bool = False,
    attack_missiles: int = 0,
    defence_missiles: int = 0,
) -> Battle:
    """Give the odds of attacking until one side is spent. The troop that stays is no attacker.

    `scar` is the defender's, and `fort` its fort's charges. `powers` are those that apply: the
    attacker's "ambush", "triple" and "well_armed" (against an HQ), and the defender's "hq_fort"
    (in its own HQ), "double_six" and "well_supplied". Under `emp` no die is modified, and no
    missile fired. A side fires one of its missiles as soon as that saves it a troop.
    """
    attackers = whole_number("The number of attackers", attackers, 1, MOST_TROOPS)
    defenders = whole_number("The number of defenders", defenders, 1, MOST_TROOPS)
    if fort is True:
        raise InputError(f"Give the fort's charges, which are {FORT_CHARGES} when it is new.")
    fort = whole_number("The fort's charges", fort or 0, 0, FORT_CHARGES)
    scar = None if scar is None else one_of("scar", scar, SCARS)
    named = sorted({one_of("power", power, POWERS) for power in as_list(powers)})
    if idle := set(named) - {*_ATTACKERS_POWERS, *_DEFENDERS_POWERS}:
        choices = listed(_ATTACKERS_POWERS + _DEFENDERS_POWERS, "or")
        raise InputError(f"The power {quoted(min(idle))} changes no dice: choose {choices}.")
    held = (
        whole_number("The attacker's missiles", attack_missiles, 0, _MOST_MISSILES),
        whole_number("The defender's missiles", defence_missiles, 0, _MOST_MISSILES),
    )
    missiles = (0, 0) if emp else held
    ends = endings(attackers, defenders, dice_under(scar, named, emp), 0 if emp else fort, missiles)
    table = pd.DataFrame(
        sorted(((*left, chance) for left, chance in ends.items()), key=lambda r: (r[1], -r[0])),
        columns=["attackers", "defenders", "chance"],
    )
    won, lost = table["defenders"] == 0, table["attackers"] == 0
    win, lose, stopped = (float(table["chance"][rows].sum()) for rows in (won, lost, ~won & ~lost))
    conditions = [f"the {scar} scar"] * bool(scar) + [
        f"a fort of {counted(fort, 'charge')}"
    ] * bool(fort)
    sides = zip(held, ("attack", "defence"), strict=True)
    conditions += [*named, *(counted(n, f"{side} missile") for n, side in sides if n)]
    conditions += ["emp"] * bool(emp)
    return Battle(attackers, defenders, win, lose, stopped, table, tuple(conditions), missiles)


def dice_under(scar: str | None, powers: Iterable[str] = (), emp: bool = False) -> Dice:
    has = {*powers}.__contains__
    natural = Dice(triple=has("triple"), double_six=has("double_six"))
    if emp:
        return natural
    return natural._replace(
        first_defence=(scar == "bunker") - (scar == "ammo" and not has("well_supplied")),
        last_defence=-has("ambush"),
        every_defence=int(has("hq_fort")),
        every_attack=int(has("well_armed")),
    )


@functools.lru_cache(maxsize=4096)
def win_chance(attackers: int, defenders: int, scar: str | None, fort: int) -> float:
    ends = endings(attackers, defenders, dice_under(scar), fort) if attackers > 0 else {}
    return sum(chance for (_, left), chance in ends.items() if not left)


def endings(
    attackers: int, defenders: int, dice: Dice, fort: int, missiles: tuple[int, int] = (0, 0)
) -> dict[tuple[int, int], float]:
    """Give the chance of each pair of attackers and defenders left at the end."""
    ends = defaultdict[tuple[int, int], float](float)
    now = {(attackers, defenders, fort, *missiles): 1.0}
    fortified = dice._replace(every_defence=1)
    while now:
        later = defaultdict[tuple[int, int, int, int, int], float](float)
        for (a, d, charges, ours, theirs), chance in now.items():
            worn, ready = max(0, charges - (a >= 3)), (min(ours, 3), min(theirs, 2))
            for roll, share in rolls(min(a, 3), min(d, 2), fortified if charges else dice, ready):
                left = (a - roll.attacker_loses, 0 if roll.is_rout else d - roll.defender_loses)
                if roll.is_last or 0 in left:
                    ends[left] += chance * share
                else:
                    later[*left, worn, ours - roll.fired[0], theirs - roll.fired[1]] += (
                        chance * share
                    )
        now = {state: chance for state, chance in later.items() if chance > _NEGLIGIBLE}
    return ends


@functools.cache
def rolls(
    attack: int, defence: int, dice: Dice, missiles: tuple[int, int] = (0, 0)
) -> tuple[tuple[Roll, float], ...]:
    """Give each outcome of one battle with so many dice, and its chance."""
    found = Counter[Roll]()
    for (ours, ways), (theirs, more) in itertools.product(_natural(attack), _natural(defence)):
        added = [dice.every_defence] * defence
        added[0] += dice.first_defence
        added[-1] += dice.last_defence
        faces = [_modified(ours, [dice.every_attack] * attack), _modified(theirs, added)]
        kills, fired = _under_fire(faces, missiles)
        is_rout = dice.triple and kills > 0 and ours.count(ours[0]) == 3
        is_last = dice.double_six and theirs == (6, 6)
        found[Roll(min(attack, defence) - kills, kills, is_rout, is_last, fired)] += ways * more
    return tuple((roll, ways / 6 ** (attack + defence)) for roll, ways in found.items())


def _under_fire(faces: list[list[int]], missiles: tuple[int, int]) -> tuple[int, tuple[int, int]]:
    """Give the defender's losses and each side's missiles fired. The attacker is asked first."""

    def kills(sides: list[list[int]]) -> int:
        return sum(a > d for a, d in zip(*sides, strict=False))

    fired = [0, 0]
    while True:
        for side, sign in enumerate((1, -1)):
            # To turn the lowest die is never worse than to turn another.
            turned = [[6, *own[:-1]] if n == side else own for n, own in enumerate(faces)]
            if fired[side] < missiles[side] and sign * (kills(turned) - kills(faces)) > 0:
                faces = turned
                fired[side] += 1
                break
        else:
            return kills(faces), (fired[0], fired[1])


def _natural(count: int) -> Iterable[tuple[tuple[int, ...], int]]:
    faces = itertools.product(range(1, 7), repeat=count)
    return Counter(tuple(sorted(roll, reverse=True)) for roll in faces).items()


def _modified(natural: tuple[int, ...], added: list[int]) -> list[int]:
    return sorted(min(6, max(1, sum(pair))) for pair in zip(natural, added, strict=True))[::-1]
