"""Several set-ups on one page."""

import threading
from pathlib import Path

import numpy as np
import pytest
from small_games import Nim, Race

import nukes_lab as nl
from nukes_lab._analysis import differences
from nukes_lab._analysis.intervals import shares

pytestmark = pytest.mark.usefixtures("brief")


def compare(setups, out=None, **more):
    return nl.report(setups, out, effort="quick", workers=1, **more)


def test_only_real_differences_within_one_game_are_named(legal, three_seats):
    marked = legal.replace(name="<script>x</script>")
    short = marked.replace(rules={"hostages": 2})
    found = compare([marked, short, marked, three_seats, Race(), Nim()])
    one, two, three, *_ = found.balances
    assert (one, len(found.balances)) == ("#1 <script>x</script>", 6)
    assert found.path == Path("reports/comparison/report.html")
    assert {*found.differences["higher"], *found.differences["lower"]} == {one, two, three}
    real = found.differences.query("real")
    assert all(two in pair for pair in real[["higher", "lower"]].to_numpy())
    assert f"{two!r} is less fair than {one!r} and {three!r}." in found.findings
    assert f"{one!r} has longer games than {two!r}." in found.findings
    alone = nl.balance(marked, effort="quick", workers=1)
    assert found.balances[one].headline == alone.headline
    page = found.path.read_text("utf-8")
    assert (page.count("<script"), "not ranked against each other" in page) == (1, True)


def test_many_like_set_ups_seldom_seem_to_differ(monkeypatch):
    monkeypatch.setattr(differences, "gap_of", lambda *_: None)
    rng, alarms = np.random.default_rng(0), 0
    for _ in range(30):
        rows = [shares(rng.binomial(400, 0.3), 400, "") for _ in range(12)]
        entrants = [
            differences.Entrant(str(n), "", None, {"comebacks": row | {"value": row["share"]}})
            for n, row in enumerate(rows)
        ]
        alarms += differences.differences(entrants)["real"].any()
    assert alarms <= 2


def test_a_bad_file_is_named_before_any_game(run):
    Path("bad.json").write_text("{")
    status, out, error = run("report", "mirror", "bad.json", "half-turn", "-o", "out")
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert "Number 2 ('bad.json')" in error
    for setups, words in (([], "1 to 100"), (["mirror", 7], "Number 2"), ([Race()] * 101, "101")):
        with pytest.raises(nl.InputError, match=words):
            compare(setups, "out", progress=lambda *_: pytest.fail("it played"))
    assert not Path("out").exists()


def test_the_command_compares_and_replaces_only_the_same_comparison(run):
    words = ["--effort", "quick", "--workers", 1, "-o", "out"]
    status, out, _ = run("report", "mirror", "half-turn", *words)
    assert (status, out.splitlines()[-1]) == (0, f"Report: {Path('out/report.html')}")
    assert run("report", "half-turn", "mirror", *words)[0] == 0
    for others in (["mirror"], ["mirror", "third-turn"]):
        assert "holds a report on another" in run("report", *others, *words)[2]


def test_a_stop_midway_keeps_what_was_played_and_spares_a_finished_page():
    setups, stop, totals = [Race(), Race(head_start=2), Race(head_start=4)], threading.Event(), []
    finished = compare(setups, "out").path.read_bytes()

    def progress(done, total):
        totals.extend([total] * (done == total == 120))
        if len(totals) > 1:
            stop.set()

    found = compare(setups, "out", stop=stop, progress=progress)
    assert (found.interrupted, found.path) == (True, Path("out/stopped/report.html"))
    verdicts = found.table.groupby("name")["verdict"].first().tolist()
    assert verdicts == ["unfair", "not yet known", "not played"]
    assert found.differences.empty
    assert "is partial" in found.path.read_text("utf-8")
    assert Path("out/report.html").read_bytes() == finished
