import pickle
from xml.etree import ElementTree

import networkx as nx
import pytest
from helpers import plain

import nukes_lab as nl


def test_the_graph_joins_neighbours_and_carries_biomes(published):
    graph = published.graph
    assert (len(graph), graph.number_of_edges()) == (37, 90)
    assert graph.nodes[3, 0] == {"biome": "city", "id": "R3D5"}
    assert published.homes == ((3, 0), (-3, 0))


def test_a_layout_cannot_be_changed(legal):
    with pytest.raises(AttributeError):
        legal.name = "other"
    with pytest.raises(TypeError):
        legal.tiles[0, 0] = "water"
    with pytest.raises(nx.NetworkXError):
        legal.graph.remove_node((0, 0))
    legal.graph.nodes[0, 0]["biome"] = "water"
    assert legal.with_tiles({"R0": "sand"}).tiles[0, 0] == "desert"
    assert legal.graph.nodes[0, 0]["biome"] == "field"
    assert {pickle.loads(pickle.dumps(legal))} == {legal}


def test_it_draws_itself_and_its_name_stays_text(legal):
    picture = ElementTree.fromstring(legal.replace(name="<b> & \x00")._repr_svg_())
    words = [element.text for element in picture.iter() if element.text]
    assert {"<b> &", "R3D5", "3,0"} <= set(words)


def codes(problems):
    return [problem.code for problem in problems]


def test_the_published_boards_break_the_counts_and_the_others_are_legal():
    for name in nl.shipped_layouts():
        layout = nl.load_layout(name)
        assert nl.validate(layout).ok != name.startswith("published")
        assert ("Moddable Games" in layout.credit) == name.startswith("published")


def test_wrong_counts_say_what_to_do(legal):
    fields = [r for r, biome in legal.tiles.items() if biome == "field" and r != (0, 0)]
    check = nl.validate(legal.with_tiles(dict.fromkeys(fields[::9], "water")))
    assert codes(check.problems) == ["tile-counts", "box", "symmetry"]
    assert "2 water too many, 2 fields too few" in check.problems[0].message
    assert set(fields[::9]) <= set(check.problems[0].regions)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda b: b.with_tiles({"4,0": "field"}), "shape"),
        (lambda b: b.replace(tiles={r: t for r, t in b.tiles.items() if r != (1, 0)}), "shape"),
        (lambda b: b.replace(homes=[]), "seats"),
        (lambda b: b.with_tiles({"3,0": "field"}), "home-not-city"),
        (lambda b: b.replace(homes=["2,0", "-1,-1", "0,2"]), "home-not-on-edge"),
        (lambda b: b.replace(homes=["3,0", "-3,0", "0,-3"]), "home-spacing"),
        (lambda b: b.replace(homes=["3,0", "0,-3", "-3,3"]), "home-order"),
        (lambda b: b.with_tiles({"0,0": "city"}), "centre"),
        (lambda b: b.replace(symmetry="mirror"), "symmetry"),
    ],
)
def test_each_fault(three_seats, change, code):
    assert code in codes(nl.validate(change(three_seats)).problems)


def test_two_seats_may_have_a_city_in_the_centre(legal):
    assert nl.validate(legal.with_tiles({"0,0": "city"})).ok


def test_warnings_stand_apart_from_faults():
    moat = dict.fromkeys(["2,0", "2,1", "3,-1"], "water")
    check = nl.validate(nl.generate("random", seed=1, locked=moat))
    assert check.ok
    assert codes(check.warnings) == ["home-walled-in"]
    strait = plain(tiles={f"0,{r}": "water" for r in range(-3, 4)})
    assert codes(nl.validate(strait).warnings) == ["homes-apart"]


def test_it_names_the_symmetries():
    assert nl.validate(plain()).symmetries == ("half-turn", "mirror")
    assert plain(tiles={"1,0": "water"}).symmetries == ()
