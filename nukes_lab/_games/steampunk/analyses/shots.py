"""The exact odds of one shot."""

from fractions import Fraction

from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.wording import counted
from nukes_lab._games.steampunk.analyses.harm import (
    Blow,
    area_chance,
    hit_chance,
    successes,
    summed,
)
from nukes_lab._games.steampunk.analyses.odds import Odds, enemies
from nukes_lab._games.steampunk.analyses.words import marks
from nukes_lab._games.steampunk.engine import survey
from nukes_lab._games.steampunk.engine.game import Game
from nukes_lab._games.steampunk.scenario.army_changes import unit_name
from nukes_lab._games.steampunk.scenario.fields import shown


def shot_odds(game: Game, shooter: str, target: str, weapon: str | None) -> Odds:
    """Without a `weapon`, it is the first that bears, as the unit weapon does if it can."""
    own, victim = enemies(game, shooter, target)
    kit = {
        *filter(None, [own.unit.unit_weapon]),
        *(g for m in own.unit.models[: own.models] for g in m.guns),
    }
    guns, bearing = (
        dict(g for g in own.unit.guns if g in kit),
        survey.roll_needed(game, shooter, target),
    )
    if not guns:
        raise InputError(f"The shooter ({unit_name(own.unit)}) has no weapon.")
    names = [*guns] if weapon is None else [one_of("weapon", weapon, guns)]
    if (name := next((name for name in names if name in bearing), None)) is None:
        raise InputError("The target is out of sight, beyond twice the range, or outside the arcs.")
    gun, shots = guns[name], bearing[name]
    blow, bodies = Blow(gun.damage, gun.effects, shots.armour_dice, shots.save_on), victim.unharmed
    # An area attack rolls for each model.
    chance = area_chance(gun.area, shots.shots) if gun.area else hit_chance(shots.need)
    hits, after = successes(victim.models if gun.area else 1, chance), []
    for number in range(max(hits) + 1):
        after += [(body, p * hits.get(number, Fraction())) for body, p in bodies.items()]
        bodies = victim.struck(bodies, blow)
    fates = {f"the target {fate}": p for fate, p in victim.fates(summed(after)).items()}
    roll = (
        f"{max(1, gun.area - shots.shots + 1)}+ for each model"
        if gun.area
        else f"{max(1, shots.need)}+"
    )
    saves = f"{counted(shots.armour_dice, 'armour die', 'armour dice')}"
    saves += f" that {'saves' if shots.armour_dice == 1 else 'save'} on {shots.save_on}+" * bool(
        shots.armour_dice
    )
    cautions = [f"Each bearer fires {shots.shots} such shots."] * (shots.shots > 1 and not gun.area)
    cautions += ["What it leaves in the hex is not counted."] * bool(gun.leaves)
    return Odds(
        f"One shot of {shown(name)}, by {unit_name(own.unit)} at {unit_name(victim.unit)}, needs "
        f"{roll} and meets {saves}.",
        {"it hits": 1 - hits.get(0, Fraction()), **fates},
        {total + victim.wounds: p for total, p in sorted(victim.totals(blow).items())},
        (*cautions, *marks([own.unit, victim.unit])),
    )
