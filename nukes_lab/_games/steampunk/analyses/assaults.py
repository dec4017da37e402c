"""The exact odds of one assault."""

import itertools
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.wording import counted
from nukes_lab._games.steampunk.analyses.harm import (
    SHAKEN,
    Blow,
    Body,
    Chances,
    Victim,
    number_of,
    plain_chance,
    successes,
    summed,
)
from nukes_lab._games.steampunk.analyses.odds import SECTORS, Odds, enemies, in_words
from nukes_lab._games.steampunk.analyses.words import marks
from nukes_lab._games.steampunk.engine.game import Game
from nukes_lab._games.steampunk.scenario.army_changes import unit_name
from nukes_lab._games.steampunk.scenario.building import Strike
from nukes_lab._games.steampunk.scenario.words import read_dice, read_trait

# The most lists of hits that one side may have.
_MOST_LISTS = 5_000


class _Hit(NamedTuple):
    strike: Strike
    cunning: int


Hits = tuple[_Hit, ...]


@dataclass(frozen=True)
class _Fighter:
    victim: Victim
    sector: int
    armour: int
    is_shaken: bool

    @property
    def strikes(self) -> list[Strike]:
        return [model.assault for model in self.victim.unit.models[: self.victim.models]]

    @property
    def dice(self) -> int:
        return sum(strike.dice[self.sector] for strike in self.strikes)

    @property
    def fear(self) -> int:
        return next((t.sides for t in map(read_trait, self.victim.traits) if t.name == "fear"), 0)

    def frightened(self, by: "_Fighter") -> dict[bool, Chances[Body]]:
        """Give its bodies after the enemy's fear, by whether it then rolls only half its dice."""
        bodies = self.victim.afflicted(
            self.victim.unharmed, [f"psychic d{by.fear}"] * bool(by.fear)
        )
        found: dict[bool, dict[Body, Fraction]] = {}
        for body, chance in bodies.items():
            is_halved = bool(by.fear) and (self.is_shaken or SHAKEN in body.conditions)
            found.setdefault(is_halved, {})[body] = chance
        return dict(found)

    def hits(self, is_halved: bool) -> Chances[Hits]:
        """Give its lists of hits, each in the order of rank."""
        left, rolls = self.dice // (1 + is_halved), []
        for model, strike in zip(self.victim.unit.models, self.strikes, strict=False):
            dice = min(strike.dice[self.sector], left)
            bare = Strike(ap=strike.ap, damage=strike.damage, effects=strike.effects)
            rolls.append((_Hit(bare, number_of(model.traits, "cunning")), dice, strike.on))
            left -= dice
        rolls.sort(key=lambda roll: (-sum(read_dice(roll[0].strike.damage)), -roll[0].strike.ap))
        lists: Chances[Hits] = {(): Fraction(1)}
        for hit, dice, on in rolls:
            landed = successes(dice, plain_chance(on)).items()
            lists = summed(
                (some + (hit,) * n, p * q) for some, p in lists.items() for n, q in landed
            )
            if len(lists) > _MOST_LISTS:
                raise InputError(
                    "These models differ in too many ways for exact odds: simulate them."
                )
        return lists

    @property
    def deflections(self) -> Chances[int]:
        total: Chances[int] = {0: Fraction(1)}
        for strike in self.strikes:
            each = successes(strike.deflect[self.sector], plain_chance(strike.deflect_on)).items()
            total = summed((m + n, p * q) for m, p in total.items() for n, q in each)
        return total

    def after(self, bodies: Chances[Body], hits: Hits) -> Chances[Body]:
        victim, cunning = self.victim, [n for n, hit in enumerate(hits) if hit.cunning]
        if cunning and "light" in victim.unit.type.tables:
            least = min(hits[n].cunning for n in cunning)
            bodies = victim.afflicted(bodies, ["light d6"] * (len(cunning) // least))
            hits = tuple(
                hit for n, hit in enumerate(hits) if n not in cunning[len(cunning) % least :]
            )
        extra = max(0, len(hits) - victim.models)
        for strike, _ in hits[: victim.models]:
            dice, save_on = max(0, self.armour - max(0, strike.ap)), 5 + min(0, strike.ap)
            bodies = victim.struck(
                bodies, Blow(strike.damage, strike.effects, dice, save_on), extra
            )
            extra = 0
        return bodies


def _striking(one: _Fighter, other: _Fighter, on_a_tie: Fraction) -> tuple[Fraction, Chances[Body]]:
    """Give one fighter's chance of winning, and what becomes of the other."""
    own = {halved: sum(bodies.values()) for halved, bodies in one.frightened(other).items()}
    lists = summed((h, p * q) for halved, q in own.items() for h, p in one.hits(halved).items())
    won, after, stopped, parried = Fraction(), [], other.deflections, one.deflections
    for is_halved, bodies in other.frightened(one).items():
        theirs = other.hits(is_halved).items()
        against = summed((max(0, len(h) - n), p * q) for h, p in theirs for n, q in parried.items())
        landing: list[tuple[Hits, Fraction]] = []
        for (hits, p), (number, q) in itertools.product(lists.items(), stopped.items()):
            left = max(0, len(hits) - number)
            wins = sum(r * (on_a_tie if n == left else n < left) for n, r in against.items())
            landing += [(hits[:left], p * q * wins), (hits[len(hits) - left :], p * q * (1 - wins))]
            won += p * q * wins * sum(bodies.values())
        for hits, chance in summed(landing).items():
            after += [(body, p * chance) for body, p in other.after(bodies, hits).items()]
    return won, summed(after)


def assault_odds(game: Game, attacker: str, defender: str, sector: str) -> Odds:
    """The attacker fights with its front, and the defender with that sector."""
    scenario, victims = game.scenario, enemies(game, attacker, defender)
    sectors = 0, SECTORS.index(one_of("side", sector, SECTORS))
    states = game.units[attacker], game.units[defender]
    one, other = (
        _Fighter(v, n, max(0, v.unit.type.armour[n] - state["corroded"]), bool(state["shaken"]))
        for v, n, state in zip(victims, sectors, states, strict=True)
    )
    mine, theirs = (scenario.armies[scenario.seat_of(n)].seniority for n in (attacker, defender))
    on_a_tie = Fraction(1, 2) if mine == theirs else Fraction(mine < theirs)
    (won, defended), (_, attacked) = (
        _striking(one, other, on_a_tie),
        _striking(other, one, 1 - on_a_tie),
    )
    chances, cautions = {"the attacker wins": won}, []
    for role, fighter, enemy, bodies in (
        ("attacker", one, other, attacked),
        ("defender", other, one, defended),
    ):
        chances |= {f"the {role} {fate}": p for fate, p in fighter.victim.fates(bodies).items()}
        retreats = [t.number for t in map(read_trait, fighter.victim.traits) if t.name == "retreat"]
        if retreats and fighter.dice < enemy.dice:
            chance = in_words(plain_chance(retreats[0]))
            cautions.append(
                f"First the {role} may withdraw: {chance}. These odds are for when it stays."
            )
    names = [unit_name(victim.unit) for victim in victims]
    return Odds(
        f"An assault by {names[0]}, with {counted(one.dice, 'die', 'dice')}, on the "
        f"{SECTORS[sectors[1]]} of {names[1]}, with {other.dice}.",
        chances,
        {},
        (*cautions, *marks(victim.unit for victim in victims)),
    )
