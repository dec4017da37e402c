import itertools

import networkx as nx
import pytest

import nukes_lab as nl
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.generation import METHODS, generate_board, usual_bonus
from nukes_lab._games.risk_legacy.board.starting import most_seated, shutting_out
from nukes_lab._games.risk_legacy.board.validation import validate_board
from nukes_lab._games.risk_legacy.formats.maps import load_map
from nukes_lab._games.risk_legacy.formats.recognising import shipped_maps

WORLD = load_map("risk-world").board
FIVE = ["Ann", "Bo", "Cy", "Di", "Ed"]


def board_of(graph, **keys):
    continents = {"All": {"bonus": 1, "territories": list(graph)}}
    return Board.from_dict({"continents": continents, "borders": list(graph.edges), **keys})


def codes(board, seats=3):
    check = validate_board(board, FIVE[:seats])
    return [one.code for one in check.problems], [one.code for one in check.warnings]


@pytest.mark.parametrize("name", shipped_maps())
def test_shipped_maps_are_clean_for_five(name):
    assert codes(load_map(name).board, 5) == ([], [])


def test_the_graph_has_an_edge_for_each_way():
    graph = WORLD.replace(one_way=[["Peru", "Japan"]], scars={"Peru": "ammo"}).graph
    assert (len(graph), graph.number_of_edges()) == (42, 2 * 83 + 1)
    assert graph.has_edge("Peru", "Japan") and not graph.has_edge("Japan", "Peru")
    assert graph.edges["Kamchatka", "Alaska"]["sea"] and graph.nodes["Peru"]["scar"] == "ammo"


def test_pieces_and_dead_ends_are_named():
    rest = [pair for pair in WORLD.borders if pair != ("Indonesia", "Southeast_Asia")]
    [cut] = validate_board(WORLD.replace(borders=rest, sea=[]), FIVE).warnings
    assert "2 pieces" in cut.message and ("New_Guinea",) in cut.regions
    one_way = WORLD.replace(borders=rest, one_way=[["Southeast_Asia", "Indonesia"]])
    told = [one.message for one in validate_board(one_way, FIVE).warnings]
    assert "Southeast Asia to Indonesia" in told[0] and "never leave Eastern Australia" in told[1]


def test_marks_beyond_the_box_are_faults_and_an_unspent_supply_is_a_warning():
    scars = dict.fromkeys(WORLD.territories[:4], "bunker")
    check = validate_board(WORLD.replace(scars=scars), FIVE)
    assert "4 bunker scars, and the box holds 3" in check.notice
    assert check.to_dict()["problems"][0]["regions"] == list(scars)
    marked = WORLD.replace(scars={"Peru": "bunker"}, coins={"Peru": 3})
    assert codes(marked) == ([], ["supply-not-spent"])
    assert codes(marked.replace(supply={"bunker": 2, "first_coins": 10})) == ([], [])
    assert codes(WORLD.replace(changed={"Asia": 2}))[0] == ["supply"]


def test_starts_that_must_or_may_run_out():
    assert codes(board_of(nx.path_graph(4))) == (["no-start"], [])
    assert codes(board_of(nx.path_graph(6))) == ([], ["few-starts"])
    assert codes(board_of(nx.path_graph(7))) == ([], [])


def test_a_founders_city_is_a_start_for_that_player_only():
    board = board_of(nx.empty_graph(3), cities={"0": ["major", "Ann"]})
    assert validate_board(board, ["Bo", "Cy", "Ann"]).ok
    assert not validate_board(board, ["Bo", "Cy", "Di"]).ok


@pytest.mark.parametrize("seed", range(12))
def test_the_count_of_starts_agrees_with_trying_every_pick(seed):
    board = board_of(nx.gnp_random_graph(8, 0.25 + 0.04 * seed, seed=seed))
    apart = [
        picks
        for size in range(1, 5)
        for picks in itertools.combinations(board.territories, size)
        if not any(b in board.touches[a] for a, b in itertools.combinations(picks, 2))
    ]
    legal = [board.legal_starts()] * 4
    assert most_seated(board, legal) == max(map(len, apart))
    reach = [
        {n for a in picks for n in (a, *board.touches[a])} for picks in apart if len(picks) < 4
    ]
    assert bool(shutting_out(board, legal)) == (8 in map(len, reach))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("size", [None, 60])
def test_generated_maps_are_clean_and_as_symmetrical_as_asked(method, size):
    for seed in range(3):
        board = generate_board(method, size, None, seed)
        check = validate_board(board, FIVE[:4])
        assert (check.problems, check.warnings) == ((), ())
        assert method in check.symmetries or (method, check.symmetries) == ("random", ())
        assert nx.is_planar(board.graph) and len(board.territories) >= (size or 40)
    assert board == generate_board(method, size, None, 2) != generate_board(method, size, None, 3)


def test_a_scar_breaks_a_symmetry():
    board = load_map("risk-pinwheel").board
    assert validate_board(board, FIVE).symmetries == ("half-turn", "quarter-turn")
    assert not validate_board(board.replace(scars={board.territories[0]: "ammo"}), FIVE).symmetries


def test_sizes_that_a_symmetry_cannot_have_are_refused():
    with pytest.raises(nl.InputError, match="come in 4s, so not 42"):
        generate_board("quarter-turn", 42, None, 0)
    with pytest.raises(nl.InputError, match="from 12 to 255"):
        generate_board("random", 256, None, 0)


def test_the_rule_of_thumb_gives_five_of_the_worlds_bonuses():
    sizes = [(9, 3), (4, 2), (7, 4), (6, 3), (12, 5), (4, 1)]
    assert [usual_bonus(*size) for size in sizes] == [5, 2, 4, 3, 7, 2]
