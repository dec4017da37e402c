import json
import random
from collections import Counter

import pytest
from helpers import plain, shared

import nukes_lab as nl
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.hexes import as_region, disc, distance
from nukes_lab._games.nukes.design.repair import changes


def generate(*method, **options):
    return nl.generate(*method, **{"seed": 1, "edition": "classic"} | options)


def codes(layout, kind="problems"):
    return {problem.code for problem in getattr(nl.validate(layout), kind)}


def joined():
    tiles = {(q + shift, r): "field" for shift in (-3, 2) for q, r in disc(2)}
    return nl.Layout(tiles | {(-5, 0): "city", (4, 0): "city"}, ["-5,0", "4,0"], edition="classic")


@pytest.mark.parametrize("seats", range(2, 9))
def test_every_size_and_method_gives_a_legal_board(seats):
    for rings in range(2, 7):
        for method in ("symmetrical", "random", *["terraform"] * (rings < 4 or seats == rings + 2)):
            board = generate(method, seats=seats, rings=rings, seed=rings)
            assert (board.seats, len(board.tiles), codes(board)) == (seats, len(disc(rings)), set())
            assert bool(board.symmetry) == (method == "symmetrical")


@pytest.mark.parametrize("seats", range(2, 9))
def test_a_legal_board_ships_for_each_number_of_seats(seats):
    word = ["two", "three", "four", "five", "six", "seven", "eight"][seats - 2]
    board = nl.load_layout(f"classic-{word}-seats")
    assert (board.seats, board.edition, codes(board)) == (seats, "classic", set())
    assert codes(board, "warnings") == ({"second-turn-win"} if seats == 8 else set())


@pytest.mark.parametrize("name", ["classic-seven-seats", "classic-eight-seats"])
def test_a_board_that_is_over_at_once_points_to_one_that_gives_a_game(name):
    short, longer = nl.load_layout(name), nl.load_layout(f"{name}-direct")
    assert longer.name in short.notes
    assert (longer.seats, codes(longer), codes(longer, "warnings")) == (short.seats, set(), set())

    def rounds(board):
        games = nl.simulate(board, "learned", board.seats, seed=1, first="rotate").games
        return games["turns"] / board.seats

    assert rounds(short).median() <= 3 < rounds(longer).min()


def test_the_hands_bind_and_spare_tiles_may_be_any_but_cities():
    board = generate("random", seats=5, rings=5)
    assert Counter(t for r, t in board.tiles.items() if r != (0, 0)) == dict.fromkeys(BIOMES, 15)
    field = next(r for r, tile in board.tiles.items() if tile == "field")
    assert codes(board.with_tiles({field: "forest"})) == {"tile-counts"}
    assert codes(board.with_tiles({"R0": "field"})) == {"centre"}
    board = generate("random", seats=8, rings=6, locked=dict.fromkeys(disc(3)[1:31], "field"))
    assert not codes(board.with_tiles({"R1D1": "desert"}))
    assert codes(board.with_tiles({"R1D1": "city"})) == {"tile-counts"}


def test_homes_are_cities_on_the_edge_as_even_as_the_ring_allows():
    def faults(*homes):
        return codes(plain(3, homes=list(map(as_region, homes))).replace(edition="classic"))

    assert not faults("R3D1", "R3D15", "R3D10", "R3D5")
    assert faults("R3D1", "R3D15", "R3D9", "R3D5") == {"home-spacing"}
    assert faults("R3D1", "R3D5", "R3D10", "R3D15") == {"home-order"}
    assert "home-not-on-edge" in faults("R2D1", "R3D10")
    assert codes(generate(seats=5, rings=3), "warnings") >= {"few-rings", "no-hands"}


def test_joined_boards_are_legal_in_one_piece_and_play():
    board = joined()
    assert not codes(board)
    assert nl.simulate(board, "random", 20).games["ending"].notna().all()
    assert codes(board.with_tiles({"0,6": "field"})) == {"shape"}
    inland = board.replace(homes=["-3,0", "4,0"])
    assert not codes(nl.make_legal(inland))


def test_rivers_are_in_the_layout_and_the_graph():
    board = plain(tiles={"0,0": "River: W, E", "1,0": "river w-se"})
    assert board.rivers == {(0, 0): ("e", "w"), (1, 0): ("se", "w")}
    graph = board.graph
    assert (graph.nodes[0, 0]["biome"], set(graph[0, 0])) == ("river", {(-1, 0), (1, 0)})
    assert graph.edges[(-1, 0), (1, 1)] == {"river": True}
    dry = plain(tiles={"3,-1": "river e-ne"}).replace(edition="classic")
    assert "river-leads-nowhere" in codes(dry, "warnings")
    for tile in ("river", "river e", "river e-n"):
        with pytest.raises(ValueError, match=r"At R0 .* two or more open sides"):
            plain(tiles={"0,0": tile})


def test_rivers_turn_with_a_symmetry_and_count_as_water():
    board = generate("third-turn", locked={"1,0": "river e-se"})
    assert board.rivers == {(0, -1): ("nw", "ne"), (1, 0): ("e", "se"), (-1, 1): ("sw", "w")}
    assert not codes(board)
    bent = board.with_tiles({"1,0": "river e-w"})
    assert codes(bent) == {"symmetry"}
    assert nl.make_legal(bent, locked=["1,0"]).rivers[-1, 1] == ("sw", "ne")


@pytest.mark.parametrize("to", ["json", "csv"])
def test_the_edition_and_the_rivers_are_saved(to):
    board = nl.load_layout("classic-five-seats").replace(rules={"exploration": True})
    assert nl.load_layout(nl.export(board, to).content) == board


def test_hexmaps_is_told_what_it_loses_and_plain_boards_stay_in_version_one():
    made = nl.export(nl.load_layout("classic-three-seats"), "hexmaps-string")
    assert "no rivers" in " ".join(made.warnings) and "--edition classic" in " ".join(made.warnings)
    assert json.loads(nl.export(nl.load_layout("mirror"), "json").content)["version"] == 1
    assert nl.load_layout("0,0:river e-w,1,0:base,-1,0:base").rivers == {(0, 0): ("e", "w")}


@pytest.mark.parametrize("seats", [2, 5, 8])
def test_the_nearest_legal_board_changes_no_more_than_was_broken(seats):
    rng = random.Random(seats)
    for method in ("random", "mirror"):
        board = generate(method, seats=seats)
        free = [region for region in board.tiles if region not in board.homes]
        broken = board.with_tiles({region: rng.choice(BIOMES) for region in rng.sample(free, 9)})
        mended = nl.make_legal(broken)
        assert not codes(mended)
        assert 0 < len(changes(broken, mended)) <= len(changes(broken, board))


def test_terraforming_starts_from_homes_spare_tiles_and_a_centre():
    draft = nl.Draft.new(4, seed=1, edition="classic", rings=5)
    spare = {r: tile for r, tile in draft.tiles.items() if r not in draft.homes}
    assert ([distance(r) for r in spare], "city" in spare.values()) == ([1, 1], False)
    assert draft.legal_biomes() == ["desert", "water", "city"]
    assert draft.hand(0) == dict(zip(BIOMES, [4, 4, 4, 4, 3, 2], strict=True))


def test_terraforming_keeps_cities_and_rivers_apart_while_there_is_a_choice():
    draft = nl.Draft.new(2, seed=1, edition="classic", first=0).lay("city", "R0")
    with pytest.raises(ValueError, match="no city goes next"):
        draft.lay("city", "1,0")
    draft = draft.lay("river e-w", "1,0")
    assert draft.hand(1)["water"] == 4
    with pytest.raises(ValueError, match="no river goes next"):
        draft.lay("river e-w", "2,0")
    assert not codes(draft.finish("random", seed=1).layout)
    board = generate("terraform", seats=5)
    assert board.graph.subgraph(r for r, t in board.tiles.items() if t == "city").size() == 0


@pytest.mark.parametrize(
    "name",
    ["hexmaps-6-rings-4-seats.json", "hexmaps-3-rings-2-seats.json", "published-three-seats.txt"],
)
def test_the_publishers_maps_play_to_an_end(name):
    board = nl.load_layout(shared(f"maps/{name}"))
    for player in ("random", "greedy"):
        assert nl.simulate(board, player, 12, edition="classic").games["ending"].notna().all()


@pytest.mark.parametrize("board", ["classic-four-seats", "classic-three-seats"])
def test_a_board_that_only_the_other_edition_can_play_says_so(board):
    board = nl.load_layout(board, edition="standard")
    assert "other-edition" in codes(board)
    with pytest.raises(ValueError, match="only the classic edition can play it"):
        nl.simulate(board, "random", 1)
