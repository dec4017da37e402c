import json

from small_games import Nim

import nukes_lab as nl
from nukes_lab._widgets.kept import restore, saved_of
from nukes_lab._widgets.playtest_panel import PlaytestPanel

SHEET = b"board,player 1,player 2,first,winner\n" + b"mine,A,B,A,B\nmine,A,B,B,A\n" * 10


def test_a_sheet_is_compared_with_the_board_in_hand_and_both_come_back():
    panel = PlaytestPanel(Nim(4))
    panel.open("club.csv", SHEET)
    panel.compare()
    assert len(panel.wait().table) == 2 and "Open it under Design" in panel._message.value
    panel._with.index = 1
    panel.compare()
    assert len(panel.wait().table) > 2 and "Nim, as it was then" in panel._words.value
    again = PlaytestPanel(Nim(5))
    restore(again, json.loads(json.dumps(saved_of(panel), allow_nan=False)))
    assert again._words.value == panel._words.value


def test_the_designer_keeps_an_upload(tmp_path):
    nl.Designer(autosave=tmp_path / "work.json")._playtests.open("club.csv", SHEET)
    assert len(nl.Designer(autosave=tmp_path / "work.json")._playtests.club.games) == 20


def test_a_comparison_that_a_closing_kernel_broke_off_is_not_forgotten(monkeypatch):
    def closing(*_):
        raise RuntimeError("cannot schedule new futures after interpreter shutdown")

    monkeypatch.setattr("nukes_lab._widgets.playtest_panel.compared", closing)
    panel, again = PlaytestPanel(Nim()), PlaytestPanel(Nim())
    panel.open("club.csv", SHEET)
    panel.compare()
    panel.wait()
    restore(again, saved_of(panel))
    assert "broken off" in again._job.message.value
