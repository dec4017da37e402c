import copy
import pickle

import pytest
from helpers import shared_cases

import nukes_lab as nl
from nukes_lab._games.risk_legacy.board.board import Board

SMALL = {
    "game": "risk-legacy",
    "continents": {
        "South": {"bonus": 2, "territories": ["Peru", "Brazil", "Chile"]},
        "Isles": {"bonus": 1, "territories": ["Cuba"]},
    },
    "borders": [["Peru", "Brazil"], ["Peru", "Chile"], ["Brazil", "Cuba"]],
    "one_way": [["Cuba", "Chile"]],
    "sea": [["Brazil", "Cuba"]],
    "scars": {"Peru": "bunker"},
    "cities": {"Brazil": ["major", "Ann"]},
    "forts": {"Brazil": 7},
    "coins": {"Peru": 3, "Cuba": 0},
    "changed": {"Isles": -1},
}


def test_the_boards_of_the_recorded_games_are_written_as_they_were_read():
    for case in shared_cases("risk-games.jsonl.gz"):
        Board.from_dict(case["position"]["board"])
        assert Board.from_dict(case["after"]["board"]).to_dict() == case["after"]["board"]


def test_defaults_are_filled_in():
    board = Board.from_dict(SMALL | {"supply": {"major": 4}, "wins": None})
    assert (board.supply["major"], board.supply["upgrade"], board.supply["emp"]) == (4, 41, 3)
    assert board.factions["Khan_Industries"].choice == ("hq_troops", "card_troop")
    assert not board.in_play(board.factions["Mutants"])
    assert [board.worth(name) for name in board.territories] == [1, 1, 0, 3]
    assert (board.toll("Brazil"), board.bonus("Isles")) == (4, 0)


def test_a_one_way_border_leads_one_way_and_touches_both():
    board = Board.from_dict(SMALL)
    assert board.leads_to["Chile"] == ("Peru",)
    assert board.leads_to["Cuba"] == ("Brazil", "Chile")
    assert board.touches["Chile"] == ("Cuba", "Peru")


def test_a_major_city_is_a_start_for_its_founder_alone():
    board = Board.from_dict(SMALL)
    assert board.legal_starts() == board.legal_starts("Bo") == ["Chile", "Cuba"]
    assert board.legal_starts("Ann") == ["Brazil", "Chile", "Cuba"]


def test_boards_that_mean_the_same_are_equal_and_cannot_change():
    board = Board.from_dict(SMALL)
    turned = [pair[::-1] for pair in SMALL["borders"]] * 2
    same = Board.from_dict(SMALL | {"borders": turned, "coins": SMALL["coins"] | {"Chile": 1}})
    assert len({board, same, pickle.loads(pickle.dumps(board)), copy.deepcopy(board)}) == 1
    assert board.replace(games=1) != board == board.replace()
    with pytest.raises(TypeError):
        board.scars["Cuba"] = "ammo"


def test_spaces_in_names_become_underscores():
    board = Board.from_dict({"continents": {"A  b": {"territories": [" C d", 7]}}, "borders": []})
    assert board.continent_of == {"C_d": "A_b", "7": "A_b"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"borders": [["Peru", "Brasil"]]}, "'Brasil' (did you mean 'Brazil'?)"),
        ({"borders": None}, "lacks 'borders'"),
        ({"borders": [["Peru"]]}, "'borders', item 1"),
        ({"borders": [["Peru", "Cuba", "Chile"]]}, "a list of 2"),
        ({"one_way": [["Peru", "Peru"]]}, "Peru borders itself"),
        ({"sea": [["Peru", "Cuba"]]}, "no such border"),
        ({"scar": {}}, "did you mean 'scars'"),
        ({"scars": {"Peru": "bunkr"}}, "did you mean 'bunker'"),
        ({"scars": ["Peru"]}, "names with values"),
        ({"forts": {"Peru": 3}}, "fort but no city"),
        ({"forts": {"Brazil": 11}}, "at most 10, not 11"),
        ({"coins": {"Peru": 2.5}}, "a whole number, not 2.5"),
        ({"games": True}, "not true"),
        ({"supply": {"majors": 1}}, "did you mean 'major'"),
        ({"named": {"north": "Ann"}}, "Unknown continent"),
        ({"positions": {"Peru": [1, float("nan")]}}, "a number"),
        ({"factions": {"Guild": {"powers": ["airlif"]}}}, "did you mean 'airlift'"),
        ({"missions": {"m": {"measure": "cities"}}}, "lacks 'at_least'"),
        ({"continents": {"A": {"territories": ["coin"]}}}, "called 'coin'"),
        ({"continents": {"A": {"territories": list(range(256))}}}, "not 256"),
        ({"continents": SMALL["continents"] | {"B": {"territories": []}}}, "B has no terr"),
        ({"continents": SMALL["continents"] | {"B": {"territories": ["Cuba"]}}}, "Isles and B"),
        ({"game": "nukes"}, "Unknown game"),
    ],
)
def test_a_fault_is_named(change, cause):
    with pytest.raises(nl.InputError) as refusal:
        Board.from_dict(SMALL | change)
    assert cause in str(refusal.value)
