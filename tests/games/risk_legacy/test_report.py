import html
from dataclasses import replace

import pandas as pd

import nukes_lab as nl
from nukes_lab._core.effort import EFFORTS
from nukes_lab._design.hooks import Bounds, design_hooks
from nukes_lab._games.risk_legacy.hooks import report


def test_a_map_file_gets_every_section_and_its_names_stay_text(tmp_path, monkeypatch):
    monkeypatch.setitem(EFFORTS, "quick", replace(EFFORTS["quick"], games=(24,) * 4, replayed=8))
    monkeypatch.setattr(report, "_FEWEST_GAMES", 48)
    made = nl.risk.generate(seed=1, territories=24)
    text = nl.export(made, "conquest").content.replace(made.board.territories[0], "<b>x")
    (tmp_path / "mine.map").write_text(text)
    setup = nl.load_setup(tmp_path / "mine.map", seats=3)
    written = nl.report(setup, tmp_path / "out", effort="quick", workers=1, progress=False)
    page = written.path.read_text("utf-8")
    assert "<b>x" not in page and "<b>x" in html.unescape(page)
    for words in ("Starts, factions and powers", "is held in", "An HQ is conquered", "Chokepoints"):
        assert words in page
    assert "too few to tell one start from another" in page and "blank." in page
    starts = pd.read_csv(tmp_path / "out" / "starts-by-start.csv")
    assert set(starts["players"]) == set(written.balance.results)
    assert nl.load_setup(tmp_path / "out" / "map.json") == setup


def test_the_optimiser_moves_only_the_bonuses_that_are_not_locked():
    setup = nl.load_setup("risk-world")
    space = design_hooks(setup).space(Bounds(["asia"], None, None, True))
    boards = [space.drawn(seed).board for seed in range(8)]
    assert {board.bonus("Asia") for board in boards} == {7}
    assert len({board.bonus("Europe") for board in boards}) > 1
    assert {board.replace(continents=setup.board.continents) for board in boards} == {setup.board}
