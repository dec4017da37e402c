import json
import warnings

import pytest
from helpers import SAMPLES, shared
from hypothesis import given, settings
from hypothesis import strategies as st

import nukes_lab as nl
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.formats import board_json, conquest, domination
from nukes_lab._games.risk_legacy.formats.map_file import MapFile
from nukes_lab._games.risk_legacy.formats.maps import load_map, read_map
from nukes_lab._games.risk_legacy.formats.recognising import is_risk, shipped_maps

CONQUEST = """[Map]
author=Someone

[Continents]
South Isles=2
Höhe=0

[Territories]
Big Rock,70,126,South Isles,Long Sand
Long Sand,148,127,South Isles,Big Rock,Höhe
Höhe,200,40,Höhe,Long Sand
"""
DOMINATION = """; a comment
name Isles

[continents]
South_Isles 2 yellow
Höhe 0 col1

[countries]
1 Big_Rock 1 70 126
2 Long_Sand 1 148 127
3 Höhe 2 200 40

[borders]
1 2
2 1 3
3 2
"""
ISLES = Board.from_dict(
    {
        "continents": {
            "South_Isles": {"bonus": 2, "territories": ["Big_Rock", "Long_Sand"]},
            "Höhe": {"bonus": 0, "territories": ["Höhe"]},
        },
        "borders": [["Big_Rock", "Long_Sand"], ["Long_Sand", "Höhe"]],
        "positions": {"Big_Rock": [70, 126], "Long_Sand": [148, 127], "Höhe": [200, 40]},
    }
)


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("world", (42, 83, 0, 6)),
        ("3d-cliff", (21, 32, 8, 5)),
        ("twin-volcano", (56, 86, 0, 11)),
        ("andorra", (47, 107, 0, 7)),
        ("asia-1200", (255, 637, 0, 26)),
        ("aa", (70, 111, 0, 6)),
        ("google", (37, 78, 1, 5)),
        ("europass", (110, 239, 0, 7)),
    ],
)
def test_published_maps_are_read_and_survive_every_format(name, counts):
    file, notices = read_map(shared(f"maps/risk/{name}.map"))
    board = file.board
    parts = (board.territories, board.borders, board.one_way, board.continents)
    assert tuple(map(len, parts)) == counts
    assert len(notices) == bool(board.one_way)
    for form in (conquest, domination):
        assert read_map(form.encoded(form.write(file)[0])).map.board == board
    assert read_map(board_json.write(file)).map == file


@pytest.mark.parametrize("text", [CONQUEST, DOMINATION])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n").rstrip().encode("windows-1252"),
        lambda text: text.replace("\n", "\r").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "  \n\n").replace(",", ", ").replace(" ", " \t"),
        lambda text: text.replace("ö", "o\u0308").replace("[c", "[C").replace("[T", "[t"),
        lambda text: f"```\n{text}```",
        lambda text: text.replace(",Big Rock", ",big rock,BIG  ROCK,").replace("3 2\n", "3 2 2\n"),
    ],
)
def test_a_map_reads_the_same_however_it_was_saved(text, saved):
    file, notices = read_map(saved(text))
    assert (file.board, notices) == (ISLES, ())


def test_a_border_listed_from_one_side_is_kept_and_can_be_made_two_way():
    text = DOMINATION.replace("3 2\n", "")
    with pytest.warns(nl.InputWarning, match="Long Sand to Höhe.*two_way=True"):
        assert load_map(text).board.one_way == (("Long_Sand", "Höhe"),)
    with warnings.catch_warnings(action="error"):
        assert load_map(text, two_way=True).board == ISLES


def test_what_is_dropped_gets_a_notice():
    text = CONQUEST.replace("Höhe=0", "Höhe=0\nVoid=3").replace("Big Rock,Höhe", "Big Rock")
    file, notices = read_map(text.replace("Höhe,Long Sand", "Höhe,Höhe"))
    assert list(file.board.continents) == ["South_Isles", "Höhe"]
    for notice, words in zip(notices, ["itself", "Void", "2 pieces"], strict=True):
        assert words in notice


MANY = "".join(f"T{n},1,1,Höhe\n" for n in range(253))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CONQUEST.replace("s,Big Rock", "s,Big Rok"), "Line 10: Unknown neighbour 'Big Rok' (did"),
        (CONQUEST.replace("40,Höhe", "40,Hill"), "Line 11: Unknown continent 'Hill'"),
        (CONQUEST + "big rock,1,1,Höhe", "Line 12: The territory 'big rock' is defined twice"),
        (CONQUEST + "Reef,1,1", "Line 12: A territory needs"),
        (CONQUEST.replace("70,126,", "70,"), "Line 9: The x and y of Big Rock"),
        (CONQUEST.replace("=2", "=two"), "Line 5: The bonus of South Isles"),
        (CONQUEST + MANY, "Line 264: A map has at most 255"),
        (CONQUEST.partition("[Terr")[0], "needs one of [Territories]"),
        (DOMINATION + "3 9", "Line 17: There is no country 9"),
        (DOMINATION.replace("Höhe 2 200", "Höhe 3 200"), "Line 11: There is no continent 3"),
        (DOMINATION.replace("3 Höhe", "2 Höhe"), "Line 11: Country 2 is defined twice"),
        (DOMINATION.replace(" 70 126", ""), "Line 9: A country is its number"),
        (DOMINATION.partition("[borders]")[0], "no [borders] section"),
        ('{"format": "nukes-lab-risk-board", "version": 2}', "upgrade Nukes Lab"),
        (CONQUEST + " " * 2_000_000, "over 2 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_refused_with_its_line(text, cause):
    with pytest.raises(nl.InputError) as refusal:
        read_map(text)
    assert cause in str(refusal.value)


@settings(max_examples=150)
@given(
    st.sampled_from([CONQUEST, DOMINATION, board_json.write(MapFile(ISLES))]),
    st.integers(0, 300),
    st.integers(0, 6),
    st.text(',=;[]{}"_ \n\0-19aé', max_size=4),
)
def test_a_damaged_file_is_read_or_refused_in_words(text, start, length, junk):
    try:
        assert read_map(text[:start] + junk + text[start + length :]).map.board.territories
    except nl.InputError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize("form", [conquest, domination])
def test_names_that_a_format_would_misread_keep_the_map_whole(form):
    names = ["a,b", ";", "[x]", "p=q", "東京"]
    continents = {name: {"bonus": 1, "territories": [name]} for name in names}
    board = Board.from_dict({"continents": continents, "borders": [names[:2]], "games": 1})
    text, warned = form.write(MapFile(board, "two\nlines"))
    read = read_map(form.encoded(text)).map.board
    assert (len(read.territories), len(read.continents), len(read.borders)) == (5, 5, 1)
    assert "東京" in read.territories
    assert "records of a campaign" in warned[0]


def test_conquests_own_limits_are_warned_of():
    continents = {f"C{n}": {"territories": [f"T{n}"]} for n in range(33)}
    borders = [["T0", f"T{n}"] for n in range(1, 12)]
    _, warned = conquest.write(
        MapFile(Board.from_dict({"continents": continents, "borders": borders}))
    )
    assert ["32 continents" in warned[0], "more at T0" in warned[1]] == [True, True]


def test_the_shipped_world_is_the_published_one():
    published = json.loads(shared("maps/risk-world.json").read_text())
    assert load_map("risk-world").board == Board.from_dict(published)
    assert list(shipped_maps()) == ["risk-marches", "risk-pinwheel", "risk-world"]


def test_a_stored_board_of_version_1_opens_whole():
    path = SAMPLES / "risk-board-1.json"
    file = load_map(path)
    assert (file.name, file.board.cities["Big_Rock"]) == ("Isles", ("major", "Ann"))
    assert file.options == {"players": ["Ann", "Bo", "Cy"], "loot": "everything"}
    assert board_json.write(file) == path.read_text("utf-8")


def test_other_games_files_are_not_claimed(tmp_path):
    layout = nl.load_layout("mirror").replace(notes='"continents": [Territories]')
    assert not is_risk(nl.save_layout(layout, tmp_path / "board.map"))
    assert not any(map(is_risk, ["mirror", tmp_path, "", "a\0b", 7, "x" * 5000]))
