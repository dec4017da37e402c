"""The games of a separate implementation, action by action."""

import pytest
from helpers import shared_cases
from risk_tables import tidied

import nukes_lab as nl


def test_every_case_is_reproduced():
    cases = shared_cases("risk-games.jsonl.gz")
    assert len(cases) > 200
    for case in cases:
        game = nl.Game.from_dict(case["position"])
        for number, step in enumerate(case["steps"]):
            where = f"{case['name']}, step {number}"
            assert game.to_move == step["to_move"], where
            assert sorted(game.legal_actions()) == step["legal"], where
            assert game.chances().get(step["play"]) == pytest.approx(step.get("p")), where
            game = game.play(step["play"])
        assert tidied(game.to_dict()) == tidied(case["after"]), case["name"]
        assert game.result == (nl.Result(**case["result"]) if case.get("result") else None)


def test_a_position_in_any_phase_is_read_back_and_plays_on():
    seen = {}
    for case in shared_cases("risk-games.jsonl.gz"):
        game = nl.Game.from_dict(case["position"])
        for step in case["steps"]:
            after = game.play(step["play"])
            seen[game.phase] = seen.get(game.phase, 0) + 1
            if seen[game.phase] % 40 == 1 or seen[game.phase] < 8:
                again = nl.Game.from_dict(game.to_dict())
                assert (again, again.to_move) == (game, game.to_move)
                assert again.legal_actions() == game.legal_actions()
                assert again.play(step["play"]) == after
            game = after
        assert nl.Game.from_dict(game.to_dict()) == game
    assert len(seen) == 36
