"""Small set-ups of every game, by the name of its folder, for the tests that know no game."""

import pytest
from risk_tables import sprint
from small_games import Auction, Nim, Pig, Race
from steampunk_tables import skirmish

import nukes_lab as nl


def openspiel(game_string):
    pytest.importorskip("pyspiel", reason="the extra 'openspiel' is not installed")
    return nl.load_setup(f"openspiel:{game_string}")


EXAMPLES = {
    "nukes": {
        "standard": lambda: nl.load_setup("third-turn", hostages=3),
        "classic": lambda: nl.load_setup("classic-island", hostages=3),
    },
    "risk_legacy": {"sprint": sprint},
    "steampunk": {"skirmish": skirmish},
    "own": {
        "dice": Pig,
        "rolled": Race,
        "simultaneous": Auction,
        "eleven seats": lambda: Nim(12, seats=11),
    },
    "openspiel": {
        "dice": lambda: openspiel("pig(winscore=8)"),
        "secrets": lambda: openspiel("kuhn_poker(players=3)"),
        "simultaneous": lambda: openspiel("goofspiel(num_cards=3)"),
    },
}
