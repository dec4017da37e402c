"""The games of a separate implementation, action by action."""

from collections import Counter

from helpers import shared_cases
from risk_tables import tidied

import nukes_lab as nl
from nukes_lab._games.risk_legacy.kernel.phases import OVER, PHASES


def test_every_case_is_reproduced_and_every_phase_is_read_back():
    cases, seen = shared_cases("risk-games.jsonl.gz"), Counter()
    assert len(cases) > 200
    for case in cases:
        game = nl.Game.from_dict(case["position"])
        for number, step in enumerate(case["steps"]):
            where = f"{case['name']}, step {number}"
            assert game.to_move == step["to_move"], where
            assert sorted(game.legal_actions()) == step["legal"], where
            assert abs(game.chances().get(step["play"], 0) - step.get("p", 0)) < 1e-9, where
            after, phase = game.play(step["play"]), game.phase
            seen[phase] += 1
            if seen[phase] in (1, 10, 40):
                again = nl.Game.from_dict(game.to_dict())
                assert (again, again.legal_actions()) == (game, game.legal_actions()), where
                assert again.play(step["play"]) == after, where
            game = after
        assert tidied(game.to_dict()) == tidied(case["after"]), case["name"]
        assert game.result == (nl.Result(**case["result"]) if case.get("result") else None)
    assert set(seen) == {"setup", "turn", *PHASES[:OVER]}
    assert nl.Game.from_dict(game.to_dict()) == game
