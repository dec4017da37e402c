import pytest
from helpers import shared_cases

import nukes_lab as nl


def test_the_rulebooks_diagrams():
    cases = shared_cases("diagrams.jsonl")
    assert len(cases) == 8
    for case in cases:
        game = nl.GameRecord(nl.Game.from_dict(case["position"]), case["play"]).final
        actions = set(game.legal_actions())
        assert actions >= set(case.get("legal", ()))
        assert not actions & set(case.get("illegal", ()))
        if "units" in case:
            assert game.to_dict()["units"] == case["units"]


@pytest.mark.parametrize("name", ["games.jsonl.gz", "corners.jsonl"])
def test_games_of_another_implementation(name):
    for case in shared_cases(name):
        game = nl.Game.from_dict(case["position"])
        for step in case["steps"]:
            assert sorted(game.legal_actions()) == sorted(step["legal"])
            game = game.play(step["play"])
        if case.get("result"):
            assert game.result == nl.Result(**case["result"])
        else:
            assert game.result is None
            assert game.to_dict() == {"rules": {}} | case["after"]


def test_perft():
    for case in shared_cases("perft.jsonl"):
        game = nl.Game.from_dict(case["position"])
        assert [nl.perft(game, d + 1) for d in range(len(case["counts"]))] == case["counts"]
