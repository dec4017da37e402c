import csv
import re

import numpy as np
import pytest

import nukes_lab as nl
from nukes_lab._core.tables import csv_text
from nukes_lab._games.nukes.drawing import symbols
from nukes_lab._plots import style
from nukes_lab._plots.canvas import png

HOSTILE = "=<script>alert(1)</script> $\\frac$ ../.."


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    layout = nl.load_layout("published-three-seats").replace(name=HOSTILE, credit="<img src=x>")
    layout = layout.replace(notes="Fair as it stands.")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("work"))
        return folder, nl.report(layout, effort="quick", seed=77, rules={"support_per": "unit"})


def test_the_page_stands_alone_and_puts_the_verdict_first(written):
    folder, report = written
    page = (folder / report.path).read_text(encoding="utf-8")
    marks = ["breaks the rules", report.balance.headline, "Why</a>", "What to try</a>"]
    marks += [
        "The board</h2>",
        "Why, in full</h2>",
        "What to try, in full</h2>",
        "Openings</h2>",
        "Reachability</h2>",
        "City exposure</h2>",
        "Qualities</h2>",
        "Method</h2>",
        f"{nl.__version__}, effort quick, seed 77",
    ]
    places = [page.index(mark) for mark in marks]
    assert places == sorted(places)
    assert not re.search(r'src="|href="[^"]*:|url\([^#]|@import', page)
    assert not re.search(r"\b(rungs?|distinct)\b", page)
    assert re.search(r"(?i)(\w+ )?\bnets?\b", page)[0].lower() == "a net"
    assert "<script" not in page
    assert "<img src=x" not in page
    assert "&lt;img src=x" in page
    assert "CC BY" not in page
    assert report.path.parent.parent.name == "reports"


def test_its_board_carries_the_rules_that_were_played_and_no_notes_for_others(written):
    folder, report = written
    board = nl.load_layout(folder / report.path.with_name("layout.json"))
    assert (dict(board.rules), board.notes) == ({"support_per": "unit"}, "")
    assert "Fair as it stands" not in (folder / report.path).read_text(encoding="utf-8")


def test_every_share_in_the_tables_carries_its_interval_games_and_players(written):
    folder, report = written
    tables = {
        path.name: list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
        for path in (folder / report.path.parent).glob("*.csv")
    }
    assert {"advantage.csv", "reachability.csv", "exposure.csv"} <= set(tables)
    rows = [row for table in tables.values() for row in table if row.get("share")]
    assert len(rows) > 1000
    for row in rows:
        assert float(row["low"]) <= float(row["share"]) <= float(row["high"])
        assert int(row["games"]) > 0
        assert " vs " in row["players"]


def test_a_bad_folder_is_refused_before_any_game(tmp_path, legal):
    (tmp_path / "file").touch()
    with pytest.raises(ValueError, match="a file stands where a folder is needed"):
        nl.report(legal, tmp_path / "file" / "x", progress=lambda *_: pytest.fail("it played"))


def test_names_stay_text_in_figures_and_tables(legal):
    results = nl.simulate(legal.replace(name=HOSTILE), nl.policy("random", name=HOSTILE), 5)
    for subject in (results.layout, results, results.replay(0).final):
        assert png(nl.plot(subject)).startswith(b"\x89PNG")
    assert csv_text(["a", "b"], [["=1+1", -1], [" @x", "ok"]]) == "a,b\n'=1+1,-1\n' @x,ok\n"
    with pytest.raises(ValueError, match="pass the analysis results"):
        nl.plot(nl.reachability(legal), "in-play")


# Machado, Oliveira and Fernandes (2009): protanopia, deuteranopia and tritanopia in linear RGB.
SIGHTS = [
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
]


@pytest.mark.parametrize("sight", SIGHTS)
@pytest.mark.parametrize("colours", [list(symbols.BIOME_COLOURS.values()), style.SEAT_COLOURS])
def test_colours_stay_apart_for_the_colour_blind(sight, colours):
    linear = (np.array([list(bytes.fromhex(colour[1:])) for colour in colours]) / 255) ** 2.2
    seen = 255 * (linear @ np.transpose(sight)).clip(0, 1) ** (1 / 2.2)
    gaps = np.linalg.norm(seen[:, None] - seen, axis=2)[np.triu_indices(len(colours), 1)]
    assert gaps.min() > 45
