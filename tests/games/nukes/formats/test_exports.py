import io
import json
from xml.etree import ElementTree

import openpyxl
import pypdf
import pytest
from helpers import plain, shared
from hypothesis import given
from hypothesis import strategies as st

import nukes_lab as nl

HEXMAPS = ["hexmaps-json", "hexmaps-rings", "hexmaps-string"]
TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"))


def pages(made):
    return pypdf.PdfReader(io.BytesIO(made.content)).pages


@pytest.mark.parametrize("to", ["json", "csv"])
@given(
    name=TEXT | st.just("=1+1"),
    notes=TEXT | st.just("# a\r\n```b```"),
    homes=st.sampled_from([[], ["-3,0", "3,0"]]),
)
def test_our_forms_read_back_whole(to, name, notes, homes):
    layout = nl.generate(seed=1).replace(
        name=name, notes=notes, homes=homes, rules={"hostages": [21, 20]}
    )
    assert nl.load_layout(nl.export(layout, to).content.encode()) == layout


@pytest.mark.parametrize("to", HEXMAPS)
@pytest.mark.parametrize("rings", range(2, 7))
def test_the_publishers_forms_read_back(to, rings):
    layout = plain(rings, homes=[(rings, 0), (-rings, 0)], tiles={"0,1": "water", "1,1": "desert"})
    made = nl.export(layout, to)
    assert nl.load_layout(made.content) == layout
    notice, *others = made.warnings
    assert notice == nl.validate(layout).notice
    said = {"hexmaps-rings": [f"size to {rings} rings"], "hexmaps-string": ["cannot import"]}
    assert all(part in other for part, other in zip(said.get(to, []), others, strict=True))


def test_the_publishers_own_files_come_out_as_they_went_in():
    path = shared("maps/hexmaps-3-rings-2-seats.json")
    theirs, ours = (
        json.loads(path.read_text()),
        json.loads(nl.export(nl.load_layout(path), "hexmaps-json").content),
    )
    for document in (theirs, ours):
        document["hexes"].sort(key=lambda entry: entry["id"])
    assert ours == theirs | {"seed": 0}
    path = shared("maps/hexmaps-3-rings-2-seats.rings.json")
    assert json.loads(nl.export(nl.load_layout(path), "hexmaps-rings").content) == json.loads(
        path.read_text()
    )


def test_an_export_says_what_it_cannot_carry(legal):
    warnings = " ".join(
        nl.export(legal.replace(homes=legal.homes[::-1]), "hexmaps-string").warnings
    )
    assert "name, notes, credit and symmetry" in warnings
    assert "--homes R3D14,R3D5" in warnings
    with pytest.raises(ValueError, match="2 to 6 rings"):
        nl.export(nl.load_layout("0,0:grass"), "hexmaps-json")


def test_the_svg_has_ids_and_says_that_a_board_is_illegal(published):
    picture = ElementTree.fromstring(nl.export(published.replace(name="<a> & b"), "svg").content)
    words = " ".join(picture.itertext())
    assert all(part in words for part in ("R3D18", "<a> & b", "breaks the rules", "Moddable"))


@pytest.mark.parametrize("rings", [3, 6])
def test_the_sheet_is_one_page_with_all_that_the_table_needs(rings):
    board = plain(rings, "forest", [(rings, 0), (-rings, 0)]).replace(name="$x^$")
    [page] = pages(nl.export(board, "sheet", rules={"hostages": "21,20", "support_per": "unit"}))
    words = " ".join(page.extract_text().split())
    wanted = ["$x^$", "breaks the rules", "forests and 2 cities", f"Ring {rings}", "21 of seat 1"]
    assert all(part in words for part in [*wanted, "support counts tokens (changed)"])


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_the_print_covers_pages_of_the_chosen_paper(legal, paper, width):
    printed = pages(nl.export(legal, "print", paper=paper))
    assert [round(page.mediabox.width) for page in printed] == [width] * 6
    assert "Row B of B, column 3 of 3" in printed[-1].extract_text()
    assert len(pages(nl.export(legal, "print", tile_mm=25))) == 1


def test_the_command_prints_text_and_never_replaces_a_file_unasked(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, out, error = run("export", "published-standard", "--to", "hexmaps-string")
    assert (status, nl.load_layout(out).tiles) == (0, nl.load_layout("published-standard").tiles)
    assert "breaks the rules" in error
    assert [run("export", "mirror", "--to", "png")[1] for _ in "ab"] == [
        "mirror.png\n",
        "mirror-2.png\n",
    ]
    assert (tmp_path / "mirror.png").read_bytes().startswith(b"\x89PNG")


SMALL = nl.Layout({"0,0": "field", "1,0": "city", "-1,0": "city"})


@pytest.mark.parametrize(
    "text",
    [
        "q,r,biome\n0,0,field\n1,0,city\n-1,0,city\n",
        "My map;;\r\n\r\nTerrain;R;Q;note\r\nGrass;0;0;a, b\r\n;;;\r\nbase;0;1\r\ncity;0;\u22121",
        "id\ttype\nR0\tgrass\nr1d2\tbase\nR1D5\tbase",
        "id, q, r, biome\n1, 0.0, 0, field\n2, 1.00E+00, 0, city\n3, -1, 0, city\n",
        "```\n| q | r | biome |\n|---|---|---|\n|0|0|field|\n|1|0|city|\n|-1|0|city|\n```",
    ],
)
def test_tables_as_people_make_them(text):
    assert nl.load_layout(text) == nl.load_layout(text.encode("utf-16")) == SMALL


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for cells in (
        ["A title"],
        [],
        ["Type", "q", "r"],
        ["field", 0, 0],
        ["city", 1.0, 0],
        ["city", -1, 0],
    ):
        book.active.append(cells)
    book.create_sheet("notes", 0).append(["nothing"])
    book.save(tmp_path / "map.xlsx")
    assert nl.load_layout(tmp_path / "map.xlsx") == SMALL.replace(name="map")
    with pytest.raises(ValueError, match="damaged"):
        nl.load_layout((tmp_path / "map.xlsx").read_bytes()[:900])


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("0,0,feld", "Row 2: .* did you mean 'field'"),
        ("0,0,field\n0,0,city", "Row 3: .* given twice"),
        ("", "no regions"),
    ],
)
def test_a_bad_table_names_the_row(rows, cause):
    with pytest.raises(ValueError, match=cause):
        nl.load_layout(f"q,r,biome\n{rows}\n".encode())


def test_a_game_record_reads_back_and_is_checked(three_seats, tmp_path):
    record = nl.simulate(three_seats, "raider", 1, rules={"forbid": "nukes"}).replay(0)
    assert nl.load_record(nl.save_record(record, tmp_path / "game.txt")) == record
    part = nl.GameRecord(record.positions[1], record[1:7])
    text = nl.record_text(part)
    assert nl.load_record(text.replace("\n", "\r\n").replace(" ", "\xa0").encode("utf-16")) == part
    for damaged, cause in [
        (text[: text.index("result")], "cut off"),
        (text.replace("; end", "; convert; convert", 1), r"Line \d: 'convert' is illegal"),
        (text.replace("version 1", "version 9"), "upgrade"),
        (text.replace("unfinished", "seat 1 wins by nuke"), "but the actions end"),
    ]:
        with pytest.raises(ValueError, match=cause):
            nl.load_record(damaged)


def test_the_sheet_of_siege_has_the_reserve_the_powers_and_no_hostages(legal):
    rules = {"variant": "siege", "reserve": "18,21", "powers": "none,arms-industry"}
    [page] = pages(nl.export(legal, "sheet", rules=rules | {"fallout_destroys": "own-turn"}))
    words = " ".join(page.extract_text().split())
    assert "18 in reserve, 0 isotopes, and no hostages" in words
    assert "Seat 1, with Arms Industry, gains" in words
    assert "takes its hostages at once" in words
    assert "Fallout" not in words


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_many_rules_go_overleaf_and_stay_on_the_paper(legal, paper):
    rules = {"variant": "siege", "rulebook": "0.9.8", "powers": "arms-industry,airborne-corps"}
    rules |= {"pie": True, "ties_won_by": "attacker", "max_returns": 2, "flight_length": 3}
    rules |= {"meltdown_stack": 7, "city_bonus": 2, "forbid": "nukes", "start_biohazard": "0,0"}
    first, second = pages(nl.export(legal, "sheet", rules=rules, paper=paper))
    assert "see page 2" in first.extract_text()
    heights = []
    words = second.extract_text(visitor_text=lambda text, at, *_: heights.append(at[5]))
    assert all(part in words for part in ("exactly 3 steps", "No seat may fire nukes", "on R0"))
    assert min(filter(None, heights)) > 30


@pytest.mark.parametrize("to", ["svg", "png"])
def test_starting_biohazard_is_drawn(legal, to):
    one, other = (nl.export(legal, to, rules={"start_biohazard": at}) for at in ("0,0", "1,0"))
    assert one.content != other.content
