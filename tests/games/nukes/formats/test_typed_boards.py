"""Boards as people number, draw and seat them by hand."""

import io
import json
import warnings

import openpyxl
import pytest
from helpers import ROOT, plain, shared

import nukes_lab as nl
from nukes_lab._core.errors import InputWarning
from nukes_lab._games.nukes.board.hexes import disc, turned
from nukes_lab._games.nukes.formats import hexmaps

# It has no symmetry, so a reading that flips or turns it is caught.
BOARD = nl.generate("random", seed=3)
EAST, WEST = BOARD.homes


def read(source):
    with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
        layout = nl.load_layout(source)
    return layout, " ".join(str(warning.message) for warning in caught)


def same(layout, board=BOARD):
    return (layout.tiles, layout.homes) == (board.tiles, board.homes)


def lines(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def table(header, place, board=BOARD):
    return lines([[header], *([*place(*region), tile] for region, tile in board.tiles.items())])


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([cell or None for cell in row])
    book.save(file)
    return file.getvalue()


def drawn(place, tiles=BOARD.tiles):
    cells = {place(*region): tile for region, tile in tiles.items()}
    return [[cells.get((column, row), "") for column in range(15)] for row in range(15)]


def odd_rows(q, r):
    return q + 2 + (r + 3) // 2, r + 3


def doubled(q, r):
    return 2 * q + r + 6, r + 3


def flat_topped(q, r):
    """The board turned a quarter turn anticlockwise, with its odd columns shifted down."""
    return r + 3, 5 - q - (r + 4) // 2


@pytest.mark.parametrize(
    ("name", "notice"),
    [
        ("as-it-looks.txt", ""),
        ("from-the-corner.csv", "recentred, so its 3,3 is called 0,0 here."),
        ("columns-and-rows.csv", "with the even rows shifted right"),
        ("home-column.csv", ""),
    ],
)
def test_the_typed_files(name, notice):
    mirror, (layout, said) = nl.load_layout("mirror"), read(shared(f"maps/typed/{name}"))
    assert same(layout, mirror.replace(homes=mirror.homes[::-1]) if "home" in name else mirror)
    assert notice in said
    assert bool(said) == bool(notice)


NUMBERINGS = {
    "axial": lambda q, r: (q + 6, r + 6),
    "leaning left": lambda q, r: (q + r + 6, r + 6),
    "odd rows": lambda q, r: (q + 6 + r // 2, r + 6),
    "even rows": lambda q, r: (q + 6 + (r + 1) // 2, r + 6),
    "doubled": lambda q, r: (2 * q + r + 12, r + 6),
    "flat-topped": flat_topped,
}


@pytest.mark.parametrize("numbering", NUMBERINGS)
@pytest.mark.parametrize("header", ["col,row,terrain", "X,Y,Tile type", "q,r,biome"])
def test_any_numbering_from_any_origin(numbering, header):
    small, large = (nl.generate("random", edition="classic", rings=n, seed=1) for n in (2, 6))
    for board in (BOARD, small, large):
        board = nl.Layout({r: "water" if "river" in t else t for r, t in board.tiles.items()})
        for first in (5, 6):
            cell = NUMBERINGS[numbering]
            text = table(header, lambda q, r, c=cell, n=first: [x + n for x in c(q, r)], board)
            layout, said = read(text)
            assert same(layout, board)
            assert "recentred" in said
            assert ("turned" in said) == (numbering == "flat-topped")


@pytest.mark.parametrize(
    "text",
    [
        table("Row,Column,Tile", lambda q, r: odd_rows(q, r)[::-1]),
        table("col,row,biome", lambda q, r: ("ABCDEFGH"[odd_rows(q, r)[0]], r + 4)),
        table("col,row,biome", lambda q, r: (q + 4 + min(r, 0), r + 4)),
        table("x,y,z,biome", lambda q, r: (q, -q - r, r)),
        table("id,col,row,biome", lambda q, r: (7 * q + r, *odd_rows(q, r))),
        table("id,x,y,biome", lambda q, r: (nl.region_id((q, r)), 1.5 * q, 99)),
        table("hex,biome", lambda q, r: [f'"{q + 3},{r + 3}"']),
        table("q,r,biome", lambda q, r: (q, r)).replace(",", "  "),
        table("q,r,biome\n# the top, first", lambda q, r: (q, r)),
        "# q,r,type\n" + table("", lambda q, r: [f"{q + 3},{r + 3}:"]).replace(":,", ":"),
        json.dumps({"hexes": [{"q": q + 4, "r": r, "t": t} for (q, r), t in BOARD.tiles.items()]}),
    ],
    ids=range(11),
)
def test_other_ways_to_name_a_place(text):
    assert same(read(text)[0])


def test_a_missing_region_stays_missing():
    holed = nl.Layout({region: tile for region, tile in BOARD.tiles.items() if region != (0, -3)})
    for header, place in (("q,r,biome", NUMBERINGS["axial"]), ("col,row,biome", odd_rows)):
        assert same(read(table(header, place, holed))[0], holed)


def test_a_small_board_from_the_corner_is_recentred_though_it_would_fit():
    board = plain(2, homes=[(2, 0), (-2, 0)], tiles={"1,-1": "water"})
    assert same(read(table("q,r,biome", lambda q, r: (q + 2, r + 2), board))[0], board)


def test_what_was_meant_to_lie_off_centre_stays_there():
    aside = nl.Layout({(q + 2, r + 2): "field" for q, r in disc(2)}, edition="classic")
    for to in ("json", "csv"):
        assert read(nl.export(aside, to).content) == (aside, "")
    assert read(table("id,biome", lambda *at: [nl.region_id(at)], aside))[0].tiles == aside.tiles
    stretched = nl.Layout({(q + r, r): "field" for q, r in disc(2)})
    assert read(table("q,r,biome", lambda *at: at, stretched)) == (stretched, "")


PICTURE = [[tile for tile in row if tile] for row in drawn(doubled)[:7]]


@pytest.mark.parametrize(
    "source",
    [
        lines(PICTURE, " "),
        lines(PICTURE, ", ").upper(),
        "Twin forests\n\n" + lines(PICTURE, "\t") + "\nforest 8\nThe water is too close.\n",
        "Hex terrain\n" + lines([[f"Row {n}:", *row] for n, row in enumerate(PICTURE)], " "),
        "Try this:\n```\n" + lines(PICTURE, " | ") + "```",
        lines(drawn(doubled)),
        lines(drawn(odd_rows), ";"),
        lines([["", *"ABCDEFG"], *([n, *row] for n, row in enumerate(drawn(odd_rows)))], "\t"),
        lines(drawn(doubled)).encode("utf-16"),
        workbook([["Notes on the forest"]], drawn(doubled)),
        workbook([[""] * (7 - len(row)) + row for row in PICTURE]),
        lines([*row, "", "Ann would like to have more water in this row"] for row in PICTURE),
    ],
    ids=range(12),
)
def test_a_picture(source):
    layout, said = read(source)
    assert (same(layout), said) == (True, "")


def test_the_picture_in_the_manual():
    section = (ROOT / "docs" / "files.md").read_text("utf-8").partition("### Pictures\n\n")[2]
    layout = nl.load_layout(section.partition("\n\n")[0])
    assert (layout.rings, layout.homes) == (2, ((2, 0), (-2, 0)))


def test_a_gap_in_a_picture_is_not_closed_in_silence():
    layout, said = read(lines([[*PICTURE[0][:2], "", *PICTURE[0][2:]], *PICTURE[1:]]))
    assert same(layout)
    assert "Row 1 has uneven gaps" in said


def test_a_flat_topped_picture_is_turned():
    for place in (flat_topped, lambda q, r: (r + 3, 6 - 2 * q - r)):
        layout, said = read(workbook(drawn(place)))
        assert same(layout)
        assert "turned a quarter turn" in said


@pytest.mark.parametrize(
    "cities", [("city 1", "city 0"), ("Base2", "Base1"), ("city (B)", "city A")]
)
def test_a_picture_may_name_seats_and_rivers(cities):
    rows = drawn(doubled, {**BOARD.tiles, EAST: cities[0], WEST: cities[1], (0, 0): "river e-w"})
    for separator in ", ":
        layout = read(lines(rows, separator))[0]
        assert (layout.homes, layout.tiles[0, 0]) == ((WEST, EAST), "river e-w")


def seated(heading, marks, filler="", board=BOARD):
    rows = ([*region, tile, marks.get(region, filler)] for region, tile in board.tiles.items())
    return lines([["q", "r", "biome", heading], *rows])


@pytest.mark.parametrize("heading", ["home_of_seat", "Home", "SEAT #", "Home of player", "owner"])
@pytest.mark.parametrize(
    ("first", "second", "filler"),
    [
        (0, 1, ""),
        (1, 2, ""),
        (1, 2, 0),
        ("0.0", "1.0", -1),
        ("P1", "Player 2", "-"),
        ("A", "b", ""),
    ],
)
def test_seats_under_any_heading_and_count(heading, first, second, filler):
    layout, said = read(seated(heading, {WEST: first, EAST: second}, filler))
    assert (layout.homes, said) == ((WEST, EAST), "")


@pytest.mark.parametrize(
    ("text", "homes", "notice"),
    [
        (seated("Spieler", {WEST: 1, EAST: 2}), (WEST, EAST), "'spieler' numbers the homes"),
        (seated("Home", {WEST: "Ann", EAST: "Bo"}), (EAST, WEST), "not a seat, so the seats go"),
        (seated("Home", {WEST: 0}), (EAST, WEST), "marks one region only"),
        (seated("Home", {WEST: 1, EAST: 3}), (EAST, WEST), "without a gap"),
        (seated("Player", {WEST: 1}, 2), (EAST, WEST), "does not seem to name the homes"),
    ],
    ids=range(5),
)
def test_what_is_assumed_about_seats_is_said(text, homes, notice):
    layout, said = read(text)
    assert layout.homes == homes
    assert notice in said


def test_ticks_pick_the_homes_among_the_cities():
    board = BOARD.with_tiles({turned(EAST, 1): "city"})
    layout, said = read(seated("is home?", {WEST: "TRUE", EAST: "TRUE"}, "FALSE", board))
    assert (layout.homes, said) == ((EAST, WEST), "")
    assert "is nobody's home" in read(seated("seat", {WEST: 1, EAST: 2}, "", board))[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("col,row,biome\n" + lines((c, r, "field") for c in range(5) for r in range(5)), "odd or"),
        (table("q,r,biome", NUMBERINGS["axial"]) + "60,6,field", "60,6.*makes no hexagon"),
        (table("q,r,biome", lambda *at: at) + "7,0,field", "Row 39: Region 7,0 is 7 steps"),
        (table("col,row,biome", odd_rows) + "2,,field", "Row 39: .*a number for col and one for"),
        (table("x,y,biome", flat_topped, BOARD.with_tiles({"R0": "river e-w"})), "flat-topped"),
        (lines([*PICTURE[:2], PICTURE[2][1:], *PICTURE[3:]]), "Row 3 has 5 tiles.* has 6"),
        (lines([*PICTURE[:3], ["dark wood", *PICTURE[3][1:]], *PICTURE[4:]]), "Row 4: .*'dark'"),
        (lines(PICTURE[:-1]), "6 rows of tiles"),
        (lines([["forrest", *PICTURE[0][1:]], *PICTURE[1:]]), "Row 1: .*did you mean 'forest'"),
        (seated("home_of_seat", {WEST: 0, EAST: 0}), "gives '0' both"),
        (seated("home,seat", {WEST: "0,1", EAST: "1,0"}), "seat the players differently"),
        (workbook(PICTURE, PICTURE[::-1]), "each hold a map"),
        ('{"format": "catan", "data": []}', "not for Nukes"),
        ('{"format": "nukes", "data": null}', "one list for each ring"),
    ],
    ids=range(14),
)
def test_what_is_ambiguous_names_the_cause(text, cause):
    with pytest.raises(nl.InputError, match=cause):
        nl.load_layout(text)


def test_the_reply_of_the_embedded_page():
    rings = hexmaps.write_rings(BOARD)
    for data in (json.loads(rings), rings):
        assert same(nl.load_layout(json.dumps({"format": "nukes", "data": data})))


def test_each_form_says_what_hexmaps_makes_of_it():
    bare = nl.Layout(BOARD.tiles)
    assert list(hexmaps.losses(bare)) == list(hexmaps.losses(bare, "hexmaps-json")) == []
    assert "cannot import" in next(hexmaps.losses(bare, "hexmaps-string"))
    assert "size to 3 rings" in next(hexmaps.losses(bare, "hexmaps-rings"))
