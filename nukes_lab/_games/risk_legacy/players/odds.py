"""The odds of a battle fought to its end, with all the dice that each side may roll."""

import functools
import itertools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._games.risk_legacy.engine.memory import zeroed
from nukes_lab._games.risk_legacy.engine.notation import throws
from nukes_lab._games.risk_legacy.players.kernel import records as r


def _one_roll(attack: int, defence: int) -> NDArray[np.float64]:
    """By kind of battle, the chance that the defender loses 0, 1 or 2, or all to a triple."""
    kinds = np.arange(r.BATTLE_KINDS)[:, None, None, None]
    own, other = (np.array(list(throws(dice))) for dice in (attack, defence))
    ways = np.outer(list(throws(attack).values()), list(throws(defence).values()))
    die, pairs = np.arange(defence), min(attack, defence)
    change = (kinds & r.FORTIFIED > 0) + (die == 0) * (kinds // r.SCARRED - 1)
    change -= (die == defence - 1) * (kinds & r.AMBUSHED > 0)
    defending = -np.sort(-(other + change).clip(1, 6))
    attacking = (own[:, None] + (kinds & r.ARMED > 0)).clip(1, 6)
    beaten = (attacking[..., :pairs] > defending[..., :pairs]).sum(axis=-1)
    is_triple = (own[:, :1] == own[:, -1:]) & (attack == 3) & (kinds[..., 0] & r.TRIPLED > 0)
    # A triple that wins one pair of two still costs a troop: outcome 3, and otherwise 4.
    outcome = np.where(is_triple & (beaten > 0), 3 + (beaten == pairs), beaten)
    return np.array([((outcome == n) * ways).sum(axis=(1, 2)) for n in range(5)]) / ways.sum()


@functools.cache
def battle_odds() -> NDArray[Any]:
    """A fort is taken to last the battle, and missiles are left out."""
    size = r.MOST_TROOPS + 1
    one_roll = {dice: _one_roll(*dice) for dice in itertools.product((1, 2, 3), (1, 2))}
    # The chance to conquer, and that chance times the attackers left.
    table = np.zeros((size, size, 2, r.BATTLE_KINDS))
    table[1:, 0, 0], table[1:, 0, 1] = 1, np.arange(1, size)[:, None]
    for attackers, defenders in itertools.product(range(1, size), repeat=2):
        chances, pairs = (
            one_roll[min(3, attackers), min(2, defenders)],
            min(2, attackers, defenders),
        )
        after = [(attackers - pairs + lost, defenders - lost) for lost in range(pairs + 1)]
        total = sum(chance * table[place] for chance, place in zip(chances, after, strict=False))
        routs = chances[3] * table[attackers - 1, 0] + chances[4] * table[attackers, 0]
        table[attackers, defenders] = total + routs
    odds, (win, left) = zeroed(r.ODDS), table.transpose(2, 3, 0, 1)
    odds["win"], odds["left"] = win, np.divide(left, win, out=np.zeros_like(left), where=win > 0)
    return odds
