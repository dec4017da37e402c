import random

import pytest

import nukes_lab as nl
from nukes_lab._games.risk_legacy.analyses.battle import battle, dice_under, rolls


@pytest.mark.parametrize(
    ("attack", "defence", "scar", "powers", "counts"),
    [
        (3, 2, None, (), (2890, 2611, 2275)),
        (3, 1, None, (), (855, 441)),
        (2, 2, None, (), (295, 420, 581)),
        (2, 1, None, (), (125, 91)),
        (1, 2, None, (), (55, 161)),
        (1, 1, None, (), (15, 21)),
        (3, 2, "bunker", (), (1860, 3176, 2740)),
        (3, 2, "ammo", (), (4120, 2061, 1595)),
        (3, 2, "ammo", ["well_supplied"], (2890, 2611, 2275)),
        (3, 2, None, ["hq_fort"], (1470, 2436, 3870)),
    ],
)
def test_one_roll_gives_the_known_table(attack, defence, scar, powers, counts):
    found = sorted(rolls(attack, defence, dice_under(scar, powers)))
    assert tuple(round(chance * 6 ** (attack + defence)) for _, chance in found) == counts


@pytest.mark.parametrize(
    ("attackers", "defenders", "scar", "chance"),
    [
        (1, 1, None, 0.416667),
        (2, 2, None, 0.362654),
        (3, 2, None, 0.655954),
        (3, 3, None, 0.470251),
        (5, 5, None, 0.506203),
        (10, 5, None, 0.916284),
        (5, 10, None, 0.118275),
        (10, 10, None, 0.567593),
        (5, 5, "bunker", 0.286297),
        (5, 5, "ammo", 0.747598),
    ],
)
def test_an_assault_gives_the_known_chance(attackers, defenders, scar, chance):
    found = battle(attackers, defenders, scar=scar)
    assert (found.win, found.win + found.lose) == pytest.approx((chance, 1), abs=1e-6)


def rolled_out(rng, a, d, scar, fort, powers):
    """The rules of a battle, step by step."""
    while a and d:
        ours = sorted(rng.choices(range(1, 7), k=min(a, 3)), reverse=True)
        theirs = sorted(rng.choices(range(1, 7), k=min(d, 2)), reverse=True)
        attack = [die + ("well_armed" in powers) for die in ours]
        defence = [die + (fort > 0 or "hq_fort" in powers) for die in theirs]
        defence[0] += {"bunker": 1, "ammo": -1, None: 0}[scar]
        defence[-1] -= "ambush" in powers
        fort -= len(ours) == 3
        sides = (sorted((min(6, max(1, n)) for n in s), reverse=True) for s in (attack, defence))
        kills = [x > y for x, y in zip(*sides, strict=False)]
        a, d = a - kills.count(False), d - kills.count(True)
        if "triple" in powers and any(kills) and len(ours) == 3 and len(set(ours)) == 1:
            d = 0
        if "double_six" in powers and theirs == [6, 6]:
            break
    return a, d


@pytest.mark.parametrize(
    ("scar", "fort", "powers"),
    [
        (None, 2, ["triple"]),
        ("bunker", 0, ["ambush", "double_six"]),
        ("ammo", 3, ["well_armed", "hq_fort"]),
    ],
)
def test_powers_and_worn_forts_agree_with_rolling_the_dice(scar, fort, powers):
    rng, found = random.Random(1), battle(9, 7, scar=scar, fort=fort, powers=powers)
    ends = [rolled_out(rng, 9, 7, scar, fort, powers) for _ in range(6_000)]
    assert sum(d == 0 for _, d in ends) / 6_000 == pytest.approx(found.win, abs=0.02)
    assert sum(a * d > 0 for a, d in ends) / 6_000 == pytest.approx(found.stopped, abs=0.015)
    assert 9 - sum(a for a, _ in ends) / 6_000 == pytest.approx(found.attacker_loses, abs=0.12)


def test_a_fort_wears_only_under_three_dice_and_emp_lifts_every_modifier():
    assert battle(2, 3, fort=1).win == battle(2, 3, fort=10).win < battle(2, 3).win
    assert battle(9, 9, fort=10).win < battle(9, 9, fort=1).win < battle(9, 9).win
    assert battle(5, 5, scar="bunker", fort=9, powers="ambush", emp=True).win == battle(5, 5).win
    assert "the attack succeeds 50.6% of the time" in repr(battle(5, 5))


def test_a_missile_is_fired_when_it_saves_a_troop():
    assert battle(1, 1, attack_missiles=1).win == pytest.approx(5 / 6)
    assert battle(1, 1, attack_missiles=9, defence_missiles=1).win == 0
    # The defender's missile costs one attacker, unless the dice have done so already.
    two, one = 125 / 216, 15 / 36
    assert battle(2, 1, defence_missiles=1).win == pytest.approx(two * one)
    # A defender's 6 keeps the missile for the next roll.
    assert battle(2, 1, attack_missiles=1).win == pytest.approx(1 - 1 / 36)
    assert battle(5, 5, defence_missiles=3, emp=True).win == battle(5, 5).win
    found = battle(12, 9, fort=2, attack_missiles=4, defence_missiles=2)
    assert found.win + found.lose == pytest.approx(1) and "4 attack missiles" in repr(found)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"attackers": 501}, "from 1 to 500"),
        ({"fort": True}, "fort's charges"),
        ({"powers": "airlift"}, "changes no dice"),
        ({"scar": "bunkr"}, "did you mean 'bunker'"),
    ],
)
def test_a_mistake_is_named(keywords, cause):
    with pytest.raises(nl.InputError, match=cause):
        battle(**{"attackers": 3, "defenders": 2} | keywords)
