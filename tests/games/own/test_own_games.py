"""A designer's own game, from its rules to a fair set-up."""

import copy
import enum
import json
import shutil
import subprocess
import sys
import threading
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, SAMPLES
from small_games import Auction, Grid, Heap, Nim, Pig, Race, TicTacToe

import nukes_lab as nl

FILE = f"{ROOT / 'tests' / 'small_games.py'}"


def test_random_tic_tac_toe_has_its_known_shares():
    results = nl.simulate(TicTacToe(), games=20_000, first="rotate")
    found = nl.advantage(results)
    starter, draws = found.by_order.iloc[0], found.endings.set_index("ending").loc["draw"]
    assert starter["low"] < 737 / 1100 < starter["high"] < starter["low"] + 0.02
    assert draws["low"] < 160 / 1260 < draws["high"]
    assert (found.verdict, found.by_home["verdict"].tolist()) == ("unfair", ["fair", "fair"])


@pytest.mark.slow
def test_a_game_that_strong_players_draw_is_fair():
    found = nl.advantage(nl.simulate(TicTacToe(), "mcts-3000", 90, first="rotate"), margin=0.1)
    assert (found.verdict, found.findings[0][:20]) == ("fair", "Most games are drawn")


def test_unfair_is_withheld_while_draws_rise_with_skill():
    def after(**games):
        runs = {f"mcts-{n[1:]}": nl.simulate(TicTacToe(), f"mcts-{n[1:]}", games[n]) for n in games}
        return nl.Balance({name: nl.advantage(run) for name, run in runs.items()}, runs, "quick")

    found = after(n20=200, n150=400)
    assert (found.advantages["mcts-150"].verdict, found.verdict) == ("unfair", "not yet known")
    assert "may be mistakes" in found.findings[0]
    assert 'More effort may: nl.balance(game, effort="normal")' in found.findings[1]
    assert after(n5=200, n20=200).verdict == "unfair"


def test_a_record_opens_whose_actions_have_braces():
    class Braced(Heap):
        def legal_actions(self):
            return [{"take": 1}]

        def play(self, action):
            return Braced(1 - self.to_move, self.left - action["take"], 2)

    class BracedNim(Nim):
        def start(self, first):
            return Braced(first, 3, 2)

    record = nl.simulate(BracedNim(), games=1, workers=1).replay(0)
    assert str(nl.load_record(nl.record_text(record), setup=BracedNim())) == str(record)


@pytest.mark.parametrize(("stones", "share"), [(8, 0), (9, 1)])
def test_nim_goes_to_the_seat_that_theory_names(stones, share):
    found = nl.balance(Nim(stones), effort="quick")
    assert (found.verdict, len(found.advantages)) == ("unfair", 3)
    assert found.advantages[found.leading].by_order["share"][0] == share


def test_the_handicap_finder_what_if_and_optimiser_vary_the_options(tmp_path):
    run = {"effort": "quick", "workers": 1}
    # The best set-up gives 47%, and it takes thousands of games to show that to be above 45%.
    search = run | {"out": tmp_path, "levels": "random", "budget": 40}
    found = nl.find_handicap(Race(), **search)
    assert (found.fair, found.before.verdict, found.setup.head_start) == (True, "unfair", 2)
    assert repr(nl.find_handicap(Race(), **search)) == repr(found)
    effects = nl.what_if(Race(), games=300, workers=1).table.set_index("what")
    assert effects.loc["head_start=6", "high"] < effects.loc["head_start=2", "low"] < 0
    better = nl.optimise(Race(), locked=["length"], boards=1, **run)
    assert better.layouts == (Race(head_start=2),)
    assert nl.plot(better).axes[0].get_yticklabels()[0].get_text().endswith("(head_start=2)")


def test_a_sweep_carries_the_options():
    rows = nl.sweep(Nim(), ["mcts"], rules={"stones": [4, 5]}, games=10, workers=1)
    starter = rows[rows["who"] == "moves first"]
    assert starter[["stones", "share"]].to_numpy().tolist() == [[4, 0], [5, 1]]


def test_the_optional_parts_are_used(tmp_path):
    def perfect(game):
        return game.left % 4 or 1

    @dataclass(frozen=True)
    class Furnished(Nim):
        name = "<Nim & co>"

        def players(self):
            return ["random", perfect]

        def draw(self, game):
            return f'<svg xmlns="http://www.w3.org/2000/svg"><text>{game.left} left</text></svg>'

        def changes(self):
            return {"one stone fewer": replace(self, stones=self.stones - 1)}

        def neighbour(self, rng):
            return replace(self, stones=int(rng.choice([5, 6])))

        def sections(self, found):
            return {"Why <so>": f"It is <b>{found.verdict}", "Table": pd.DataFrame({"a": [41]})}

    page = nl.report(Furnished(), tmp_path, effort="quick", workers=1).path.read_text("utf-8")
    for words in (
        "9 left",
        "between perfect players",
        "Why &lt;so&gt;",
        "is &lt;b&gt;unfair",
        "<td>41<",
    ):
        assert words in page
    assert "<Nim" not in page
    effects = nl.what_if(Furnished(), games=30).table
    assert effects[["what", "change"]].to_numpy().tolist() == [["one stone fewer", -1]]
    found = nl.optimise(Furnished(), effort="quick", workers=1)
    assert {setup.stones for setup in found.layouts} == {5, 6, 9}


def test_options_may_bear_the_names_of_the_optional_parts():
    @dataclass(frozen=True)
    class Cards(nl.Setup):
        players: int = nl.option(3, low=2, high=4)
        draw: int = nl.option(7, low=5, high=9)
        seed: bool = nl.option(True)

        @property
        def seats(self):
            return self.players

        def start(self, first):
            return Heap(first, self.draw, self.players)

    effects = nl.what_if(Cards(), policies="random", games=5, workers=1).table
    assert set(effects["option"]) == {"draw", "seed"}
    rows = nl.sweep(Cards(), "random", rules={"players": ["2", "4"]}, games=4, seed=7, workers=1)
    assert (len(rows), set(rows["seed"]), set(rows["option_seed"])) == (12, {7}, {True})


class Step(enum.Enum):
    SHORT, LONG = 1, 2


class AsTuple(NamedTuple):
    to_move: object
    mover: int
    total: int = 0
    result: object = None

    def legal_actions(self):
        return iter(Step)

    def chances(self):
        return [(("slip", 0), Fraction(1, 3)), (("jump", 1), Fraction(2, 3))]

    def play(self, action):
        if self.to_move != "chance":
            return self._replace(to_move="chance", total=self.total + action.value)
        result = nl.Result(self.mover) if self.total + action[1] > 6 else None
        return AsTuple(1 - self.mover, 1 - self.mover, self.total + action[1], result)


class WithArrays:
    def __init__(self, first):
        self.to_move, self.cells, self.result = np.int64(first), np.zeros(5, int), None

    def legal_actions(self):
        return np.flatnonzero(self.cells == 0)

    def play(self, cell):
        after = copy.deepcopy(self)
        after.cells[cell], after.to_move = 1, 1 - self.to_move
        after.result = nl.Result(self.to_move, "The mine; boom") if cell == 3 else None
        return after


@pytest.mark.parametrize("start", [lambda first: AsTuple(first, first), WithArrays])
def test_games_may_be_written_in_other_styles(start):
    class Plain(nl.Setup):
        seats = 2

        def start(self, first):
            return start(first)

    assert nl.check_game(Plain(), games=20).ok
    one, two = (nl.simulate(Plain(), ["mcts", "random"], 40, workers=n) for n in (1, 2))
    assert one.games.equals(two.games) and (one.games["winner"] == 0).sum() > 24
    assert nl.load_record(nl.record_text(one.replay(3)), setup=Plain()) == one.replay(3)


def test_a_game_that_picks_its_own_starter_says_who_that_was():
    @dataclass(frozen=True)
    class Toss:
        to_move, result = "chance", None

        def chances(self):
            return {0: 0.25, 1: 0.75}

        def play(self, seat):
            return Heap(seat, 5, 2)

    class Tossed(nl.Setup):
        seats = 2

        def start(self, first):
            return Toss()

    results = nl.simulate(Tossed(), "mcts", 200, workers=1)
    assert (results.first, results.games["first"].tolist()) == (None, [*results.games["winner"]])
    assert 0.65 < results.games["first"].mean() < 0.85
    assert nl.advantage(results).by_order["share"].tolist() == [1, 0]


def test_the_dice_do_not_depend_on_the_players():
    def rolls(player):
        record = nl.simulate(Pig(30), player, 1, seed=3, workers=1).replay(0)
        return [action for action in record if isinstance(action, int)][:5]

    assert rolls("random") == rolls("mcts-5") == rolls(lambda game: "roll")


def test_a_function_is_shown_no_secret():
    def peek(game):
        seen.append(game.pending)
        return game.legal_actions()[0]

    seen = []
    nl.simulate(Auction(), [lambda game: game.legal_actions()[0], peek], 20, workers=1)
    assert set(seen[::4]) == {1, 2, 3, 4}


def test_edited_rules_do_not_join_stored_games(tmp_path):
    class Edited(TicTacToe):
        name = "TicTacToe"

        def start(self, first):
            return Grid(first, (1 - first, *[None] * 8))

    nl.simulate(TicTacToe(), games=5, out=tmp_path)
    with pytest.raises(nl.InputError, match="another set of rules"):
        nl.simulate(Edited(), games=9, out=tmp_path)
    with pytest.raises(nl.InputError, match="another set of rules"):
        nl.load_results(tmp_path, setup=Edited())
    with pytest.raises(nl.InputError, match="not stored with its games"):
        nl.load_results(tmp_path).replay(0)


def test_opening_stored_games_runs_no_code_that_they_name(tmp_path):
    (trap := tmp_path / "trap.py").write_text("raise SystemExit('it ran')")
    folder = shutil.copytree(SAMPLES / "results-2", tmp_path / "run")
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["setup"]["name"] = f"{trap}:Pig"
    (folder / "manifest.json").write_text(json.dumps(manifest))
    assert len(nl.load_results(folder).games) == 6


def test_a_stop_ends_long_games_on_other_processes():
    stop = threading.Event()
    threading.Timer(1, stop.set).start()
    results = nl.simulate(Pig(30), nl.policy("mcts", nodes=10**6), 50, workers=2, stop=stop)
    assert (results.interrupted, len(results)) == (True, 0)
    assert len(nl.simulate(Pig(), games=5, workers=2)) == 5


def test_a_game_in_a_script_or_a_notebook_cell_plays_on_processes(tmp_path):
    code = (ROOT / "tests" / "small_games.py").read_text() + (
        "import sys\nprint(nl.simulate(Pig(), 'mcts-5', 9, workers=2).games.to_csv())\n"
        "assert 'numba' not in sys.modules"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, cwd=tmp_path
    )
    assert (done.stderr, done.stdout) == ("", nl.simulate(Pig(), "mcts-5", 9).games.to_csv() + "\n")


def test_it_plays_the_same_games_on_a_cluster():
    distributed = pytest.importorskip("distributed")
    settings = {"n_workers": 1, "threads_per_worker": 2, "dashboard_address": None}
    with distributed.LocalCluster(**settings) as cluster, cluster.get_client() as client:
        far = nl.simulate(nl.load_setup(f"{FILE}:Auction"), "mcts-5", 30, client=client)
    assert far.games.equals(nl.simulate(Auction(), "mcts-5", 30, workers=1).games)


def test_the_command_line_takes_a_class_in_a_file(run, tmp_path):
    assert run("validate", f"{FILE}:Pig")[:2] == (0, "No fault found in 300 random games.\n")
    status, output, _ = run(
        "simulate",
        f"{FILE}:Nim",
        "--rule",
        "stones=8",
        "--policies",
        "mcts",
        "--games",
        9,
        "--json",
    )
    assert (status, json.loads(output)["wins"], json.loads(output)["rules"]) == (
        0,
        [0, 9],
        {"stones": 8},
    )
    status, output, _ = run("report", f"{FILE}:Race", "--effort", "quick", "-o", tmp_path / "race")
    assert (status, output.split(".")[0]) == (0, "Unfair")
    headline = run("handicap", f"{FILE}:Race", "--effort", "quick")[1].splitlines()[0]
    assert "head_start=2" in headline
    assert "head_start=6: seat 0 -" in run("what-if", f"{FILE}:Race", "--games", 99)[1]
    assert "against random: " in run("tournament", f"{FILE}:Nim", "--games", 2)[1]
    assert run("sweep", f"{FILE}:Nim", "--rule", "stones=4/5", "--games", 4)[1].count("\n") == 9
    (tmp_path / "broken.py").write_text("import nukes_lab as nl\nnl.Setp")
    for source, words in {
        f"{FILE}:Pigg": "Unknown game",
        FILE: "name one",
        tmp_path / "broken.py": "failed at line 2",
        tmp_path / "absent.py:Race": "Cannot read",
    }.items():
        status, _, error = run("simulate", source)
        assert (status, error.count("\n"), words in error) == (2, 1, True)
    assert "Nukes only" in run("export", f"{FILE}:Pig", "--to", "svg")[2]
