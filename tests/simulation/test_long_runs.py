import json
import shutil
import subprocess
import sys
import threading
import time

import numpy as np
import pandas as pd
import pytest
from helpers import SAMPLES

import nukes_lab as nl
from nukes_lab._simulation import distinct, parts


def parts_in(folder):
    return {
        path: (path.stat().st_mtime_ns, path.read_bytes())
        for path in sorted(folder.glob("games/*.parquet"))
    }


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(parts, "_ROWS", 1)


def test_real_kills_lose_nothing_finished_and_a_second_writer_is_refused(tmp_path, legal):
    words = [
        "simulate",
        "half-turn",
        "--seed",
        "3",
        "--workers",
        "1",
        "--games",
        str(10**8),
        "--out",
        tmp_path,
    ]
    kept = {}
    for _ in range(2):
        with subprocess.Popen([sys.executable, "-m", "nukes_lab", *words]) as process:
            while len(parts_in(tmp_path)) == len(kept) and process.poll() is None:
                time.sleep(0.1)
            try:
                with pytest.raises(ValueError, match="Another run is writing"):
                    nl.simulate(legal, games=5, seed=3, out=tmp_path)
            finally:
                process.kill()
        assert kept.items() < parts_in(tmp_path).items()
        kept = parts_in(tmp_path)
    so_far = nl.load_results(tmp_path)
    assert so_far.interrupted
    resumed = nl.simulate(legal, games=len(so_far) + 500, seed=3, out=tmp_path)
    assert kept.items() < parts_in(tmp_path).items()
    unbroken = nl.simulate(legal, games=len(resumed), seed=3).games
    pd.testing.assert_frame_equal(resumed.games, unbroken)
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "games"), unbroken)


def test_asking_for_more_extends_it_and_for_fewer_removes_nothing(tmp_path, legal):
    nl.simulate(legal, "random", 50, out=tmp_path)
    longer = nl.simulate(legal.replace(name="renamed"), "random", 80, out=tmp_path)
    assert len(nl.simulate(legal, "random", 30, out=tmp_path).games) == 30
    assert nl.load_results(tmp_path).games.equals(longer.games)
    assert longer.games.equals(nl.simulate(legal, "random", 80).games)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"seed": 1}, "seed"),
        ({"policies": "rush"}, "policies"),
        ({"rules": {"isotopes": 2}}, "rules"),
        ({"first": 1}, "first"),
    ],
)
def test_a_folder_from_another_study_is_left_alone(tmp_path, legal, change, named):
    nl.simulate(legal, games=5, out=tmp_path)
    before = parts_in(tmp_path), (tmp_path / "manifest.json").read_bytes()
    with pytest.raises(ValueError, match=f"different study, with another {named}:"):
        nl.simulate(legal, games=9, out=tmp_path, **change)
    assert before == (parts_in(tmp_path), (tmp_path / "manifest.json").read_bytes())


def test_another_function_of_the_same_name_is_noticed(tmp_path, legal):
    nl.simulate(legal, lambda game: game.legal_actions()[0], 2, out=tmp_path)
    with pytest.raises(ValueError, match="went differently"):
        nl.simulate(legal, lambda game: game.legal_actions()[-1], 4, out=tmp_path)


def test_games_of_other_rules_open_but_neither_replay_nor_extend(tmp_path, legal):
    nl.simulate(legal, games=5, out=tmp_path)
    manifest = tmp_path / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"rules_version": 99}))
    assert nl.advantage(nl.load_results(tmp_path)).games == 5
    with pytest.raises(ValueError, match="behaved otherwise"):
        nl.load_results(tmp_path).replay(0)
    with pytest.raises(ValueError, match="rules_version"):
        nl.simulate(legal, games=6, out=tmp_path)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-20], lambda data: data[:60] + b"\xff" * 9 + data[69:]]
)
def test_a_damaged_part_is_named_and_only_it_is_played_again(tmp_path, legal, small_parts, damage):
    whole = nl.simulate(legal, "random", 3_000, workers=1, out=tmp_path).games
    part = list(parts_in(tmp_path))[-2]
    part.write_bytes(damage(part.read_bytes()))
    for attempt in (
        lambda: nl.simulate(legal, "random", 3_000, out=tmp_path),
        lambda: nl.advantage(nl.load_results(tmp_path)),
    ):
        with pytest.raises(ValueError, match=f"{part.name} is damaged"):
            attempt()
    shutil.move(part, tmp_path / "aside")
    others = parts_in(tmp_path)
    assert nl.simulate(legal, "random", 3_000, out=tmp_path).games.equals(whole)
    assert others.items() < parts_in(tmp_path).items()


def test_a_full_disk_is_said_and_the_run_goes_on_afterwards(tmp_path, legal, small_parts):
    def fill_disk(done, total):
        if done > 50:
            patch.setattr(
                "os.fsync", lambda _: (_ for _ in ()).throw(OSError(28, "No space left on device"))
            )

    with (
        pytest.MonkeyPatch.context() as patch,
        pytest.raises(ValueError, match=r"no space left.* are safe"),
    ):
        nl.simulate(legal, "random", 9_000, workers=1, out=tmp_path, progress=fill_disk)
    assert 50 < len(nl.load_results(tmp_path)) < 9_000
    assert set((tmp_path / "games").iterdir()) == set(parts_in(tmp_path))
    assert nl.simulate(legal, "random", 9_000, out=tmp_path).games.equals(
        nl.simulate(legal, "random", 9_000).games
    )


def test_the_analyses_read_a_folder_without_loading_it_whole(tmp_path, three_seats, small_parts):
    held, stored = (
        nl.simulate(three_seats, "random", 2_000, first="rotate", out=out)
        for out in (None, tmp_path)
    )
    for table in (
        lambda r: nl.advantage(r).table,
        lambda r: nl.advantage(r).lengths,
        lambda r: nl.exposure(r, replayed=50).in_play,
        lambda r: nl.qualities(r, replayed=50),
        nl.highlights,
    ):
        pd.testing.assert_frame_equal(table(stored), table(held))
    assert stored.replay(1_999) == held.replay(1_999)
    assert "games" not in vars(stored)


def test_distinct_games_are_counted_exactly_in_piles(monkeypatch):
    monkeypatch.setattr(distinct, "_AT_ONCE", 100)
    values = np.random.default_rng(1).integers(-400, 400, 1_000)
    assert distinct.count_distinct(np.split(values, 4), 1_000) == len(set(values))


def stopping_after(calls):
    stop, left = threading.Event(), iter(range(calls))
    return {"stop": stop, "progress": lambda *_: next(left, None) is None and stop.set()}


def test_a_sweep_gives_flat_rows_and_resumes(tmp_path, run):
    def sweep(**more):
        grid = {
            "rules": {"support_per": ["region", "unit"]},
            "set_ups": [{}, {"hostages": (21, 20)}],
        }
        return nl.sweep(
            ["mirror", "half-turn"], ["random", ["rush", "random"]], games=40, **grid, **more
        )

    whole = sweep()
    assert len(whole) == 16 * 4
    row = whole.query(
        "layout == 'mirror' and support_per == 'unit' and hostages == '21,20' and who == 'seat 0'"
    ).iloc[1]
    alone = nl.simulate(
        nl.load_layout("mirror"),
        ["rush", "random"],
        40,
        rules={"support_per": "unit", "hostages": "21,20"},
    )
    assert (row["players"], row["first"], row["wins"]) == (
        "rush vs random",
        0,
        (alone.games["winner"] == 0).sum(),
    )
    assert len(sweep(out=tmp_path, **stopping_after(9))) < len(whole)
    pd.testing.assert_frame_equal(sweep(out=tmp_path), whole)
    out = run(
        "sweep", "mirror", "--policies", "random", "--rule", "hostages=20/21,20", "--games", 9
    )[1]
    assert len(out.splitlines()) == 1 + 2 * 4


def test_a_sweep_of_the_first_release_resumes_whatever_its_board_is_now_called(tmp_path):
    shutil.unpack_archive(SAMPLES / "sweep-1.zip", out := tmp_path)
    [folder] = out.iterdir()
    before, board = parts_in(folder), nl.load_layout(SAMPLES / "layout-1.json")
    for games, same in ((6, board), (9, board.replace(name="Lake", notes="New", credit=""))):
        assert set(nl.sweep(same, "random", games=games, out=out)["layout"]) == {same.name}
        assert (list(out.iterdir()), len(nl.load_results(folder))) == ([folder], games)
    assert before.items() < parts_in(folder).items()
    nl.sweep(board, "random", rules=[{"isotopes": 0}], games=2, out=out)
    assert len(list(out.iterdir())) == 2


def test_a_search_resumes_whatever_its_board_is_now_called(tmp_path):
    out = shutil.copytree(SAMPLES / "search-1", tmp_path / "search")
    board = nl.load_layout(SAMPLES / "layout-1.json")
    renamed, how = board.replace(name="Lake", notes="New", credit=""), {"effort": "quick"}
    for one, calls in ((board, 1), (renamed, 2)):
        with pytest.raises(KeyboardInterrupt):
            nl.find_handicap(one, rules={"hostages": 2}, out=out, **how, **stopping_after(calls))
    # The sample's two, the two that the first call stored, and one more.
    assert len(list((out / "games").iterdir())) == 5
    for file in (SAMPLES / "search-1").glob("**/*.*"):
        assert (out / file.relative_to(SAMPLES / "search-1")).read_bytes() == file.read_bytes()


def test_training_resumes_to_the_very_same_net(tmp_path):
    assert nl.train(seed=4, games=480, out=tmp_path, **stopping_after(1)).training["games"] == 240
    reports = []
    assert nl.train(
        seed=4, games=480, out=tmp_path, progress=lambda done, _: reports.append(done)
    ) == nl.train(seed=4, games=480)
    assert reports == [360, 480]


@pytest.mark.slow
def test_the_optimiser_resumes_to_the_very_same_boards(tmp_path, legal):
    def optimise(board=legal, **more):
        return nl.optimise(board, effort="quick", boards=1, rules={"hostages": 3}, **more)

    with pytest.raises(KeyboardInterrupt):
        optimise(legal.replace(notes="Since edited"), out=tmp_path, **stopping_after(40))
    kept = {path: path.stat().st_mtime_ns for path in (tmp_path / "games").iterdir()}
    with pytest.raises(KeyboardInterrupt):
        optimise(out=tmp_path, **stopping_after(20))
    assert set((tmp_path / "games").iterdir()) == set(kept)
    resumed, unbroken = optimise(out=tmp_path), optimise()
    assert (len(kept), resumed.layouts) == (41, unbroken.layouts)
    assert resumed.table.equals(unbroken.table)
    assert all(path.stat().st_mtime_ns == moment for path, moment in kept.items())


def test_the_census_numbers_every_board_once_and_resumes(tmp_path):
    numbers = [*range(200), *range(207_700, 207_900), *range(300, 207_700, 999)]
    boards = [nl.census_board(number) for number in numbers]
    assert len(set(boards)) == len(numbers)
    assert all(nl.validate(board).ok for board in boards[::10])
    with pytest.raises(ValueError, match="to 207,899"):
        nl.census_board(207_900)
    options = {"sample": 12, "effort": "quick", "rules": {"hostages": 4}}
    with pytest.raises(KeyboardInterrupt):
        nl.census(out=tmp_path, **options, **stopping_after(2))
    resumed, unbroken = nl.census(out=tmp_path, **options), nl.census(**options)
    assert resumed.table.equals(unbroken.table)
    assert resumed.heats["heat"].value_counts().tolist() == [12, 4]


def test_rules_in_a_sweep_replace_the_boards_own_and_options_add_to_them():
    rows = nl.sweep("fair-two-seats", "random", rules=[nl.Rules(), {"isotopes": 0}], games=2)
    assert rows["hostages"].unique().tolist() == [20, "21,20"]
