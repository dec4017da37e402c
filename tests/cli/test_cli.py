import csv
import functools
import json
import os
import signal
import subprocess
import sys

import pytest

import nukes_lab as nl
from nukes_lab._cli import studies
from nukes_lab._core.running import RunOptions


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
    found = nl.balance(nl.load_layout("mirror"), effort="quick")
    assert (status, out.splitlines()[0]) == (0, found.headline)
    assert found.headline.startswith("Unfair. Going second is a big advantage")
    *findings, advice, command = out.splitlines()[1:-1]
    assert findings == found.findings
    assert advice.startswith("What to try: Quick effort")
    assert command.endswith(f" report {tmp_path / 'layout.json'} -o {tmp_path}")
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
        *[
            (f"{words} --games {10**30}", "from 1 to 1,000,000,000,000")
            for words in ("simulate mirror", "sweep mirror", "tournament mirror", "what-if mirror")
        ],
        (f"train -o net.npz --games {10**30}", "from 1 to 1,000,000,000,000"),
        ("train -o .", "it is a folder"),
        ("train -o work --out work", "it is a folder"),
        ("handicap mirror -o .", "it is a folder"),
        ("what-if mirror --picture .", "it is a folder"),
        ("what-if mirror --picture file/a.png", "a file stands where a folder is needed"),
        ("optimise mirror -o file", "a file stands where a folder is needed"),
        ("census --out file", "a file stands where a folder is needed"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(run, words, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    status, out, error = run(*words.split())
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error
    assert list(tmp_path.iterdir()) == [tmp_path / "file"]


def interrupting_at(when):
    def progress(done, total):
        if done >= when:
            raise KeyboardInterrupt

    return progress


@pytest.fixture
def ctrl_c(monkeypatch):
    """Makes a function of the package be interrupted once it reports this much progress."""

    def arrange(name, when):
        interrupted = functools.partial(getattr(nl, name), progress=interrupting_at(when))
        monkeypatch.setattr(nl, name, interrupted)

    return arrange


@pytest.mark.slow
def test_a_net_gives_way_only_to_a_finished_one_and_is_kept_even_then(run, tmp_path, monkeypatch):
    def games_by_file():
        return {path.name: nl.load_net(path).training["games"] for path in tmp_path.iterdir()}

    words = ("train", "-o", tmp_path / "keep.npz", "--games")
    assert [run(*words, games)[0] for games in (120, 120, 240)] == [0, 0, 0]
    assert games_by_file() == {"keep.npz": 240, "keep-earlier.npz": 120}
    monkeypatch.setattr(studies, "RunOptions", lambda *_: RunOptions(1, interrupting_at(360), None))
    assert run(*words, 6_000)[0] == 130
    assert games_by_file() == {"keep.npz": 240, "keep-earlier.npz": 120, "keep-stopped.npz": 360}


def test_a_stopped_what_if_leaves_the_finished_picture(run, tmp_path, ctrl_c):
    (picture := tmp_path / "a.png").write_bytes(b"finished")
    ctrl_c("what_if", 60)
    words = ("what-if", "mirror", "--policies", "random", "--games", 10, "--picture", picture)
    assert (run(*words)[0], picture.read_bytes()) == (130, b"finished")
    assert (tmp_path / "a-stopped.png").read_bytes().startswith(b"\x89PNG")


def test_a_sweep_stopped_between_two_combinations_says_so(run, ctrl_c):
    ctrl_c("sweep", 10)
    status, out, _ = run("sweep", "mirror", "half-turn", "--policies", "random", "--games", 10)
    rows = {(row["layout"], row["interrupted"]) for row in csv.DictReader(out.splitlines())}
    assert (status, rows) == (130, {("mirror", "True")})


def test_a_stopped_proof_exits_130(run, ctrl_c):
    assert run("solve", "mirror", "--turns", 1)[0] == 0
    ctrl_c("solve", 1)
    assert run("solve", "mirror", "--turns", 9)[0] == 130


def test_a_sweep_tells_two_files_of_one_name_apart(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file, name in (("v1.json", "mirror"), ("v2.json", "half-turn")):
        nl.save_layout(nl.load_layout(name).replace(name="~Lake~"), file)
    out = run("sweep", "v1.json", "v2.json", "--policies", "random", "--games", 4, "--out", "~dr")[
        1
    ]
    names = {row["layout"] for row in csv.DictReader(out.splitlines())}
    assert names == {"~Lake~ (v1.json)", "~Lake~ (v2.json)"}
    assert [len(nl.load_results(one)) for one in (tmp_path / "~dr").iterdir()] == [4, 4]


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
