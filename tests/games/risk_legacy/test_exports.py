import io

import pytest
from helpers import SAMPLES
from pypdf import PdfReader

import nukes_lab as nl

STORED = SAMPLES / "risk-board-1.json"


def pages(export):
    return [
        " ".join(page.extract_text().split())
        for page in PdfReader(io.BytesIO(export.content)).pages
    ]


def test_json_gives_back_the_whole_set_up(tmp_path):
    setup = nl.load_setup(STORED, stars_to_win=5, campaign=True)
    assert nl.load_setup(nl.export(setup, "json", tmp_path / "a.json").path) == setup


@pytest.mark.parametrize(("to", "start"), [("conquest", b"[Map]"), ("domination", b"\xef\xbb\xbf")])
def test_a_map_file_is_written_as_its_game_reads_it(to, start, tmp_path, run):
    status, _, said = run("export", STORED, "--to", to, "-o", tmp_path / "a.map")
    assert status == 0 and "leaves out which borders cross water" in said
    assert (tmp_path / "a.map").read_bytes().startswith(start)
    board = nl.load_setup(tmp_path / "a.map", two_way=True).board
    assert board.leads_to == nl.load_setup(STORED).board.touches


def test_the_sheet_lists_what_the_table_needs():
    text = " ".join(pages(nl.export(nl.load_setup(STORED), "sheet")))
    for words in (
        "runs out of legal starts",
        "Give 2 missiles to Ann",
        "Bunker scars: Höhe",
        "major city founded by Ann, with a fort of 7 charges",
        "loot=everything",
        "One way only: Höhe to Big Rock",
    ):
        assert words in text


def test_a_printed_map_has_pages_to_join_and_a_limit():
    setup = nl.load_setup("risk-world")
    printed = pages(nl.export(setup, "print", tile_mm=20))
    assert len(printed) == 2 and "column 2 of 2" in printed[1]
    with pytest.raises(nl.InputError, match="choose a smaller width"):
        nl.export(nl.risk.generate(seed=0, territories=200), "print", tile_mm=150)


def test_pictures_and_refusals(run):
    setup = nl.load_setup("risk-pinwheel")
    assert nl.export(setup, "png").content.startswith(b"\x89PNG")
    assert ">risk-pinwheel</text>" in nl.export(setup, "svg").content
    assert run("export", "risk-world", "--to", "csv")[0] == 2
    assert "risk-marches" in run("layouts")[1]


def test_the_command_generates_the_map_that_python_does(run, tmp_path):
    words = ("generate-risk", "--method", "mirror", "--territories", 20, "--seed", 3)
    made = nl.risk.generate("mirror", territories=20, seed=3)
    assert nl.load_setup(run(*words)[1]) == made
    assert run(*words, "-o", tmp_path / "new.json")[0] == 0
    assert nl.load_setup(tmp_path / "new.json") == made
    status, _, said = run("generate-risk", "--territories", 999)
    assert status == 2 and "from 12 to 255" in said
