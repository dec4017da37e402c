"""A report replaces nothing but a report on the same subject that is no deeper."""

import json
import shutil
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import SAMPLES

import nukes_lab as nl
from nukes_lab._core.effort import EFFORTS, Tier
from nukes_lab._report import pictures
from nukes_lab._report.inquiry import Inquiry

BOARD = nl.load_layout(SAMPLES / "layout-1.json").replace(name="Lake")


@pytest.fixture(autouse=True)
def small_reports(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pictures, "chart", lambda *_: "")
    monkeypatch.setattr(pictures, "board", lambda *_: "")
    monkeypatch.setattr(Inquiry, "carry_out", lambda _: None)
    for effort in ("quick", "normal"):
        brief = replace(EFFORTS[effort], games=(12,) * 4, top=Tier.SCRIPTED)
        monkeypatch.setitem(EFFORTS, effort, brief)


def report(board=BOARD, out=None, effort="quick", **more):
    return nl.report(board, out, effort=effort, **more).path.parent.as_posix()


def refusal(*given, **more):
    with pytest.raises(nl.InputError) as error:
        report(*given, progress=lambda *_: pytest.fail("it played"), **more)
    return str(error.value)


def files(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.*")}


def test_each_subject_has_its_own_folder_and_a_rerun_replaces_it(legal):
    assert report(effort="normal") == "reports/Lake"
    first = files("reports/Lake")
    assert report(legal.replace(name="Lake")) == "reports/Lake-2"
    assert report(rules={"isotopes": 0}) == "reports/Lake-3"
    assert report() == "reports/Lake-4"
    assert "a deeper report (normal effort)" in refusal(BOARD, "reports/Lake")
    assert "another board or other rules" in refusal(legal, "reports/Lake")
    assert files("reports/Lake") == first
    assert report(BOARD.replace(notes="New"), effort="normal", seed=1) == "reports/Lake"
    assert nl.load_layout("reports/Lake/layout.json").notes == "New"


def test_a_stopped_run_leaves_a_finished_report_alone():
    def stopped(when):
        stop = threading.Event()
        return report(stop=stop, progress=lambda done, total: when(total) and stop.set())

    assert stopped(lambda total: True) == report() == "reports/Lake"
    finished = files("reports/Lake")
    assert b"is partial" not in finished["report.html"]
    # Among the first games, and among the very last, which measure whether skill pays.
    for when in (lambda total: True, lambda total: total == 10):
        assert stopped(when) == "reports/Lake/stopped"
        assert b"is partial" in files("reports/Lake/stopped")["report.html"]
    assert files("reports/Lake") == finished


@pytest.mark.parametrize("total", [2, 60], ids=["routes", "replays"])
def test_ctrl_c_after_the_verdict_keeps_it_and_replays_few_games(total, monkeypatch):
    monkeypatch.setitem(EFFORTS, "quick", replace(EFFORTS["quick"], games=(90,) * 4, replayed=60))
    presses = [KeyboardInterrupt]

    def progress(done, out_of):
        if out_of == total and presses:
            raise presses.pop()

    made = nl.report(BOARD, effort="quick", progress=progress)
    assert not presses and "is partial" in made.path.read_text("utf-8")
    assert {len(results) for results in made.balance.results.values()} == {90}
    assert set(made.exposure.in_play["games"]) == {24}


@pytest.mark.parametrize("name", ["layout.json", "report.html", "report.json", "endings.csv"])
def test_a_file_of_the_users_is_never_replaced(name):
    Path("~mine").mkdir()
    Path("~mine", name).write_text("Mine")
    assert f"a different {name}" in refusal(BOARD, "~mine")
    assert files("~mine") == {name: b"Mine"}


def test_the_users_own_board_stays_theirs_and_so_does_a_table_that_they_edit():
    path = nl.save_layout(BOARD, "mine/layout.json")
    path.write_bytes(mine := b"// Mine\n" + path.read_bytes())
    assert (report(BOARD, "mine"), path.read_bytes()) == ("mine", mine)
    assert "a different layout.json" in refusal(BOARD.replace(notes="Other"), "mine")
    Path("mine/ladder.csv").write_text("Edited")
    assert "a different ladder.csv" in refusal(BOARD, "mine")


def test_a_second_run_at_once_is_refused():
    refusals = []
    report(progress=lambda *_: refusals or refusals.append(refusal()))
    assert "Another run is writing" in refusals[0]


@pytest.mark.parametrize("sample", ["report-without-manifest", "report-1"])
def test_stored_reports_are_known_by_their_rules_and_their_depth(sample):
    shutil.unpack_archive(SAMPLES / f"{sample}.zip", "old")
    rules = {"hostages": (3, 2), "nuke_support": False}
    assert "other rules" in refusal(BOARD, "old", "normal")
    assert "deeper" in refusal(BOARD, "old", rules=rules)
    edited = shutil.copytree("old", "edited")
    nl.save_layout(nl.load_layout("old/layout.json").replace(notes="Mine"), "edited/layout.json")
    assert "a different layout.json" in refusal(BOARD, edited, "normal", rules=rules)
    (mine := Path("old/change-1.json")).write_text("Mine")
    assert "a different change-1.json" in refusal(BOARD, "old", "normal", rules=rules)
    mine.unlink()
    assert report(BOARD, "old", "normal", rules=rules) == "old"
    assert json.loads(files("old")["report.json"])["subject"]["rules"]["hostages"] == [3, 2]
