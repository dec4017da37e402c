"""Dice against the known answers: as the game lists them, rolls them, and as players expect."""

from collections import Counter

import pytest
from risk_tables import after, position
from scipy.stats import chisquare

import nukes_lab as nl
from nukes_lab._games.risk_legacy.players.kernel import records as r
from nukes_lab._games.risk_legacy.players.odds import battle_odds

BUNKER, AMMO = {"scars": {"T1": "bunker"}}, {"scars": {"T1": "ammo"}}
FORT = {"cities": {"T1": ["minor", None]}, "forts": {"T1": 10}}


def outcomes(attack, defence, board=(), powers=(), hqs=(), defenders=9):
    """Give the chance of each pair of losses in one battle."""
    start = position(
        {"T0": [0, 9], "T1": [1, defenders], "T5": [2, 1], "T8": [0, 1]}, hqs, powers, board
    )
    game, found = (
        after(
            start, "pass", *["place T8"] * 3, "attack T0 T1", f"dice {attack}", f"dice {defence}"
        ),
        Counter(),
    )
    for roll, chance in game.chances().items():
        troops = game.play(roll).troops
        found[9 - troops["T0"][1], defenders - troops.get("T1", (1, 0))[1]] += chance
    return found


@pytest.mark.parametrize(
    ("attack", "defence", "board", "counts"),
    [
        (3, 2, {}, (2890, 2611, 2275)),
        (3, 1, {}, (855, 0, 441)),
        (2, 2, {}, (295, 420, 581)),
        (2, 1, {}, (125, 0, 91)),
        (1, 2, {}, (55, 0, 161)),
        (1, 1, {}, (15, 0, 21)),
        (3, 2, BUNKER, (1860, 3176, 2740)),
        (3, 2, AMMO, (4120, 2061, 1595)),
        (3, 2, FORT, (1470, 2436, 3870)),
    ],
)
def test_one_battle(attack, defence, board, counts):
    found, pairs = outcomes(attack, defence, board), min(attack, defence)
    rolls = [found[losses] * 6 ** (attack + defence) for losses in ((0, pairs), (1, 1), (pairs, 0))]
    assert rolls == pytest.approx(counts)


@pytest.mark.parametrize(
    ("attackers", "defenders", "scar", "chance"),
    [
        (1, 1, 0, 0.416667),
        (2, 2, 0, 0.362654),
        (3, 2, 0, 0.655954),
        (3, 3, 0, 0.470251),
        (5, 5, 0, 0.506203),
        (10, 5, 0, 0.916284),
        (5, 10, 0, 0.118275),
        (10, 10, 0, 0.567593),
        (5, 5, 1, 0.286297),
        (5, 5, -1, 0.747598),
    ],
)
def test_a_battle_to_its_end(attackers, defenders, scar, chance):
    win = battle_odds()["win"][0, r.SCARRED * (1 + scar)]
    assert win[attackers, defenders] == pytest.approx(chance, abs=1e-6)


@pytest.mark.parametrize(
    ("kind", "board", "powers"),
    [
        (r.SCARRED + r.FORTIFIED + r.AMBUSHED, FORT, ["ambush"]),
        (2 * r.SCARRED + r.ARMED, BUNKER, ["well_armed"]),
        (r.TRIPLED + r.AMBUSHED, AMMO, ["triple", "ambush"]),
    ],
)
def test_the_players_odds_follow_from_the_games_own_battles(kind, board, powers):
    win, left = (battle_odds()[field][0, kind].astype(float) for field in ("win", "left"))
    found = outcomes(3, 2, board, {0: powers}, {"T1": 1}, defenders=6)
    for table in (win, win * left):
        onward = sum(p * table[8 - own, 6 - other] for (own, other), p in found.items())
        assert table[8, 6] == pytest.approx(onward, rel=1e-5)


def test_the_kernel_rolls_as_the_game_lists():
    start = position({"T0": [0, 4], "T1": [1, 2], "T5": [2, 1]}, rules={"max_rounds": 1})
    game = after(start, "pass", *["place T0"] * 3, "attack T0 T1", "dice 3", "dice 2")
    batch = nl.simulate(game, "random", 1, workers=1)._study.batch
    rolled = [batch.record(n, batch.play_one(n)[1][:1])[0] for n in range(4_000)]
    for side in (0, 1):
        expected = Counter()
        for roll, chance in game.chances().items():
            expected[roll.split("/")[side]] += chance * len(rolled)
        seen = Counter(roll.split("/")[side] for roll in rolled)
        assert chisquare([seen[key] for key in expected], list(expected.values())).pvalue > 0.001
