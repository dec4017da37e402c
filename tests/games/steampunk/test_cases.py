"""The cases of a separate implementation."""

import numpy as np
import pytest
from helpers import shared_cases

import nukes_lab as nl
from nukes_lab._games.steampunk.engine.game import setting_of, state_of
from nukes_lab._games.steampunk.engine.setting import Parts
from nukes_lab._games.steampunk.kernel.records import UNIT


@pytest.fixture(scope="module")
def cases():
    return shared_cases("steampunk.jsonl.gz")


def test_every_exact_case_is_reproduced(cases):
    exact = [case for case in cases if "steps" in case]
    assert len(exact) > 300
    for number, case in enumerate(exact):
        game = nl.Game.from_dict(case["position"])
        for place, step in enumerate(case["steps"]):
            where = f"case {number}, step {place}"
            legal = game.legal_actions()
            assert (game.to_move, len(legal)) == (step["to_move"], step["legal"]), where
            assert step["play"] in legal or game.to_move == "chance", where
            game = game.play(step["play"])
            if "after" in step:
                written = game.to_dict()
                assert {key: written[key] for key in step["after"]} == step["after"], where


def test_seeded_dice_give_the_averages_of_the_statistical_cases(cases):
    statistical = [case for case in cases if "means" in case]
    assert len(statistical) > 15
    for case in statistical:
        game = nl.Game.from_dict(case["position"])
        setting = setting_of(game)
        # Writing each position out would take several times as long.
        games = (game, *(game.play(f"resolve {seed}") for seed in range(case["trials"])))
        units = np.array([Parts(state_of(one), setting).units.view(np.uint8) for one in games])
        for name, key, mean, tolerance in case["means"]:
            unit = units.view(UNIT)[:, setting.ranks[name]]
            stayed = unit["place"] // 2 == unit["place"][0] // 2
            values = stayed if key == "at" else unit[key + "s" * (key in ("poison", "bleeding"))]
            assert abs((values * (unit["place"] >= 0))[1:].mean() - mean) <= tolerance, (name, key)
