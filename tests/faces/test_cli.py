import json
import os
import signal
import subprocess
import sys

import pytest

import nukes_lab as nl


def test_validate_exits_by_legality(run):
    assert run("validate", "half-turn")[:2] == (0, "Legal.\nSymmetries: half-turn.\n")
    status, out, _ = run("validate", "published-standard", "--json")
    assert (status, json.loads(out)["problems"][0]["code"]) == (1, "tile-counts")


@pytest.mark.parametrize(
    "homes", ["R3D14,R3D5", "-3,0 3,0", "-3,0;3,0", "-3, 0, r3d5", "(-3,0),(3,0)"]
)
def test_homes_may_be_named_in_any_usual_way(run, homes):
    assert json.loads(run("generate", "--homes", homes)[1])["homes"] == ["-3,0", "3,0"]


def test_generate_prints_or_saves(run, tmp_path):
    words = ("generate", "--seats", 3, "--method", "draft", "--seed", 4, "--lock", "R0=water")
    expected = nl.generate("draft", seats=3, seed=4, locked={"R0": "water"})
    assert nl.load_layout(run(*words)[1]) == expected
    assert run(*words, "-o", tmp_path / "new" / "a.json")[0] == 0
    assert nl.load_layout(tmp_path / "new" / "a.json") == expected


def test_simulate_agrees_with_the_function(run, published, tmp_path):
    words = ["simulate", "published-standard", "--policies", "rush,random", "--games", 40]
    words += ["--seed", 3, "--rule", "hostages=9,8", "--rule", "nuke_support=false"]
    summary = json.loads(run(*words, "--json", "--out", tmp_path)[1])
    rules = nl.Rules(hostages=(9, 8), nuke_support=False)
    games = nl.simulate(published, ["rush", "random"], 40, 3, rules=rules).games
    assert summary["wins"] == [(games["winner"] == seat).sum() for seat in (0, 1)]
    assert nl.load_results(tmp_path).games.equals(games)
    assert summary["notice"] in run(*words)[1]


def test_report_prints_its_verdict_and_its_path(run, tmp_path):
    status, out, _ = run("report", "mirror", "--effort", "quick", "-o", tmp_path)
    assert status == 0
    assert out.startswith(("Fair", "Unfair", "Not yet known"))
    assert out.splitlines()[-1] == f"Report: {tmp_path / 'report.html'}"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("validate nowhere.json", "no file or shipped layout"),
        ("validate .", "is a directory"),
        ("validate", "LAYOUT"),
        ("validate mirror --jsn", "--json"),
        ("valdate mirror", "validate"),
        ("generate --seats five", "--seats"),
        ("simulate mirror --rule unit", "written like"),
        ("simulate mirror --policies greedy,rsh", "'rush'"),
        ("simulate mirror --homes 3,0", "1 home"),
        ("report mirror --effort quik", "'quick'"),
        ("report mirror --margin 5", "such as 0.05"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(run, words, cause):
    status, out, error = run(*words.split())
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_reports_the_games_so_far():
    words = ["simulate", "mirror", "--games", str(10**9), "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "nukes_lab", *words], **pipes) as process:
        shown = b""
        while b"games/s" not in shown and process.poll() is None:
            shown += process.stderr.read1()
        process.send_signal(signal.SIGINT)
        out, error = process.communicate(timeout=60)
    assert (process.returncode, json.loads(out)["interrupted"]) == (130, True)
    assert b"Traceback" not in error
