import pytest
from helpers import shared_cases
from reference import Reference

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


@pytest.mark.parametrize("name", ["games.jsonl.gz", "corners.jsonl", "variants.jsonl.gz"])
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


@pytest.mark.slow
def test_the_naive_reference_plays_the_variants_as_the_other_implementation_does():
    cases = shared_cases("variants.jsonl.gz")
    assert len(cases) == 800
    for case in cases:
        reference = Reference(case["position"], nl.Rules.from_dict(case["position"]["rules"]))
        for step in case["steps"]:
            assert reference.legal() == set(step["legal"]), case["name"]
            reference.play(step["play"])
        result = case.get("result")
        assert reference.result == (result and (result["winner"], result["by"]))


def test_perft():
    for case in shared_cases("perft.jsonl"):
        game = nl.Game.from_dict(case["position"])
        assert [nl.perft(game, d + 1) for d in range(len(case["counts"]))] == case["counts"]
