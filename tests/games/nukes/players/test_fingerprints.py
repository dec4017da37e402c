"""A named player gives the same games from the same seed, in every release."""

import json

import pytest
from helpers import SAMPLES

import nukes_lab as nl

PINNED = json.loads((SAMPLES / "fingerprints.json").read_text())


def fingerprints(board, player, rules, games):
    results = nl.simulate(nl.load_layout(board), player, games, 11, rules=rules, first="rotate")
    return results.games["fingerprint"].tolist()


@pytest.mark.parametrize("run", PINNED, ids=lambda run: f"{run['board']}-{run['player']}")
def test_a_player_keeps_its_games(run):
    pinned = run["fingerprints"]
    assert fingerprints(run["board"], run["player"], run["rules"], len(pinned)) == pinned


@pytest.mark.parametrize("edition", ["standard", "classic"])
def test_every_player_is_pinned(edition):
    pinned = {run["player"] for run in PINNED if nl.load_layout(run["board"]).edition == edition}
    assert {name.rstrip("-0123456789") for name in pinned} == set(nl.policies(edition=edition))
