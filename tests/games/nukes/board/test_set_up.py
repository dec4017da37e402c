import io
import json
import shlex

import pypdf
import pytest
from helpers import ROOT

import nukes_lab as nl
from nukes_lab._games.nukes.export.exporting import FORMATS


def shortages(layout):
    return [str(w) for w in nl.validate(layout).warnings if w.code == "too-few-tokens"]


def sheet_words(made):
    [page] = pypdf.PdfReader(io.BytesIO(made.content)).pages
    return " ".join(page.extract_text().split())


def test_a_set_up_beyond_the_box_is_legal_with_a_warning_wherever_it_is_shown():
    board = nl.load_layout("fair-two-seats")
    [warning] = shortages(board)
    assert nl.validate(board).ok
    assert warning.startswith("Seat 1 needs 27 tokens") and "box has 25: add 2 stand-ins" in warning
    made = nl.export(board, "sheet")
    assert made.warnings == (warning,)
    assert warning in sheet_words(made)


@pytest.mark.parametrize(
    ("name", "rules", "said"),
    [
        ("mirror", {}, []),
        ("mirror", {"hostages": [21, 19], "isotopes": [2, 0]}, []),
        ("mirror", {"isotopes": [2, 1]}, ["Seat 0 needs 26"]),
        ("mirror", {"home_tokens": 5}, ["Seats 0 and 1 each need 26"]),
        ("mirror", {"hostages": [22, 21]}, ["Seat 0 needs 26", "Seat 1 needs 27"]),
        ("third-turn", {"hostages": [21, 20, 20]}, ["Seat 1 needs 26"]),
        ("classic-two-seats", {"tokens": 120}, []),
        ("classic-two-seats", {"nukes": [1, 2]}, ["Seat 1 needs 41"]),
        ("classic-two-seats", {"tokens": 30, "hostages": [25, 24]}, ["Seat 1 needs 31"]),
    ],
)
def test_tokens_count_for_their_owner(name, rules, said):
    board = nl.load_layout(name)
    found = shortages(board.replace(rules=rules))
    assert [text.split(" tokens of")[0] for text in found] == said
    assert set(found) <= set(nl.export(board, "json", rules=rules).warnings)


def test_the_command_checks_a_board_under_other_rules(run):
    status, out, _ = run("validate", "mirror", "--rule", "isotopes=3")
    assert (status, "each need 27 tokens" in out) == (0, True)


@pytest.mark.parametrize(
    ("name", "rule", "values"),
    [
        ("mirror", "hostages", [21, 20, 19]),
        ("mirror", "forbid", ["nukes", "nothing", "nukes"]),
        ("third-turn", "isotopes", [1]),
        ("classic-island", "tokens", [20, 20, 20]),
    ],
)
def test_values_for_another_number_of_seats_are_a_fault_that_opens(
    name, rule, values, run, tmp_path
):
    path = nl.save_layout(nl.load_layout(name).replace(rules={rule: values}), tmp_path / "a.json")
    board = nl.load_layout(path)
    [fault] = nl.validate(board).problems
    assert fault.code == "rules" and f"{rule}={','.join(map(str, values))} is for" in str(fault)
    status, out, _ = run("validate", path)
    assert (status, str(fault) in out) == (1, True)
    assert run("validate", path, "--rule", f"{rule}={values[0]}")[0] == 0
    assert nl.Editor(board).layout.rules == board.rules


@pytest.mark.parametrize("to", FORMATS)
def test_a_board_on_which_no_game_can_start_exports_with_its_fault(legal, to):
    made = nl.export(legal.replace(rules={"hostages": [21, 20, 19]}), to, tile_mm=15)
    assert "hostages=21,20,19 is for 3 seats" in made.warnings[0]
    assert to != "sheet" or "No game can be set up" in sheet_words(made)


def test_rules_that_cannot_be_read_are_a_fault(legal):
    board = legal.replace(rules={"hostage": 3})
    assert "did you mean 'hostages'" in nl.validate(board).notice
    assert "cannot be read" in sheet_words(nl.export(board, "sheet"))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--rule", "hostages=5,20"], "other rules"),
        (["--homes", "R3D14,R3D5"], "other homes"),
        (["--edition", "classic"], "another edition"),
        (["--rule", "hostages=21,20", "--rule", "support_per=region"], None),
        (["--homes", "R3D5,R3D14", "--edition", "standard"], None),
    ],
)
def test_notes_leave_only_with_the_game_that_they_speak_of(run, flags, cause):
    board = nl.load_layout("fair-two-seats")
    _, out, error = run("export", "fair-two-seats", "--to", "json", *flags)
    assert (json.loads(out)["notes"], json.loads(out)["credit"]) == (
        "" if cause else board.notes,
        board.credit,
    )
    assert error.count("notes are left out") == bool(cause)
    assert not cause or cause in error


def test_an_export_in_python_leaves_out_such_notes_too(legal):
    for change in ({"rules": nl.Rules(isotopes=0)}, {"edition": "classic"}):
        made = nl.export(legal, "sheet", **change)
        assert "notes are left out" in made.warnings[-1]
        assert "From:" not in sheet_words(made)
    typed = legal.replace(rules={"hostages": "19,19", "isotopes": 1})
    assert "From:" in nl.export(typed, "json", rules={"hostages": [19, 19]}).content


def test_the_command_in_a_shipped_boards_notes_makes_that_board(run):
    for board in map(nl.load_layout, nl.shipped_layouts()):
        if command := board.notes.partition("From: nukes-lab ")[2]:
            made = nl.load_layout(run(*shlex.split(command))[1])
            assert (made.tiles, made.homes) == (board.tiles, board.homes)


def test_the_shipped_boards_and_reports_name_no_licence():
    reports = [*ROOT.glob("reports/*-normal/*"), ROOT / "reports" / "README.md"]
    for path in [*ROOT.glob("layouts/**/*.*"), *reports]:
        assert "BY-SA" not in path.read_text("utf-8"), path
