import csv
import io
import threading

import pytest
from helpers import ROOT
from small_games import Auction, Nim, Pig, Race, TicTacToe

import nukes_lab as nl


def test_exactly_the_turns_that_threw_nim_away_are_named():
    record = nl.GameRecord(Nim(10).start(0), [2, 1, 1, 2, 3, 1], names=["<Ann>", "Bo"])
    found = nl.review(record)
    assert list(found.table)[:7] == ["turn", "seat", "played", "best", "before", "after", "lost"]
    assert found.table["lost"].tolist() == [0, 0, 1, 0, 0, 0]
    assert found.table["best"].tolist() == [["2"], ["1"], ["3"], ["2"], ["3"], ["1"]]
    assert found.win_chances[0].tolist() == [1, 1, 1, 0, 0, 0, 0]
    assert found.findings[0].startswith("Turn 3: <Ann> (seat 0) missed a forced win, and fell")
    assert "<Ann>" not in found._repr_html_()
    assert nl.plot(found).axes[0].lines[0].get_ydata().tolist() == [1, 1, 1, 0, 0, 0, 0]


def test_turning_a_draw_into_a_loss_is_a_loss():
    table = nl.review(nl.GameRecord(TicTacToe().start(0), [4, 0, 2, 8, 6])).table
    assert table.iloc[3][["best", "lost", "remark"]].tolist() == [
        ["6"],
        0.5,
        "allowed a forced win",
    ]


def test_the_best_turns_lose_nothing(legal):
    game, actions = nl.Game.new(legal), []
    for _ in range(3):
        actions += nl.analyse(nl.GameRecord(game, actions).final).lines[0].actions
    table = nl.review(nl.GameRecord(game, actions)).table
    assert table["lost"].tolist() == [0] * 3
    assert table["best"].tolist() == table["played"].tolist()


class Fair:
    """Every choice leads to a long row of coin tosses, so that any loss found is noise."""

    seats = 2

    def __init__(self, made=0, heads=0):
        self.made, self.heads = made, heads
        self.to_move = made % 2 if made < 12 else "chance"
        self.result = nl.Result(heads % 2) if made == 24 else None

    def legal_actions(self):
        return ["a", "b", "c"]

    def chances(self):
        return {0: 0.5, 1: 0.5}

    def play(self, action):
        return Fair(self.made + 1, self.heads + (action == 1))


def test_noise_is_no_mistake():
    record = nl.GameRecord(Fair(), "abc" * 4)
    assert all(nl.review(record, "mcts-150", seed=seed).mistakes.empty for seed in range(3))


def test_bad_luck_is_no_mistake_but_a_bad_choice_is():
    unlucky = nl.review(nl.GameRecord(Pig().start(0), ["roll", 2, "roll", 1]))
    assert unlucky.table["lost"].tolist() == [0]
    assert unlucky.win_chances[0].iloc[-1] < unlucky.win_chances[0].iloc[0] - 0.2
    timid = nl.GameRecord(type(Pig().start(0))(10, 0, (6, 9)), ["roll", 2, "hold"])
    [row] = nl.review(timid).table.itertuples()
    assert (row.best, row.remark, row.step) == (["roll", "2", "roll"], "blunder", 2)


def test_proofs_mark_a_missed_win_and_the_turn_that_allowed_it():
    remarks = set()
    for hostages, player, seed in ((5, "random", 2), (8, "greedy", 1)):
        setup = nl.load_setup("half-turn", hostages=hostages)
        record = nl.simulate(setup, player, 1, seed=seed).replay(0)
        table = nl.review(record).table
        assert len(table) == len(record.turns())
        assert (table["before"] - table["after"]).tolist() == table["lost"].tolist()
        for row in table.itertuples():
            game, remarks = record.positions[row.step], remarks | {row.remark}
            end = nl.GameRecord(game, row.played).final
            if row.remark == "missed a forced win":
                assert nl.solve(game, 2).forced
                assert end.result or not nl.solve(end, 2, seat=row.seat, nodes=300_000).forced
            if row.remark == "allowed a forced win":
                assert (row.after, nl.solve(end, 2).forced) == (0, True)
    assert {"missed a forced win", "allowed a forced win"} <= remarks


@pytest.mark.parametrize(("hostages", "is_right"), [("20,4", True), ("4,20", False)])
def test_taking_the_opening_is_judged_for_the_player_who_takes(hostages, is_right):
    game = nl.load_setup("half-turn", pie=True, hostages=hostages).start(0)
    opening = nl.analyse(game).lines[0].actions
    took = nl.review(nl.GameRecord(game, [*opening, "take"])).table.iloc[1]
    assert (took["lost"] == 0, took["after"] > 0.5) == (is_right, is_right)
    kept = nl.review(nl.GameRecord(game, [*opening, "return 3,0"])).table.iloc[1]
    assert (kept["best"] == ["take"]) == is_right


@pytest.mark.parametrize("setup", [Race(), Auction()])
def test_rolls_and_secrets_are_reviewed_from_a_saved_record(setup):
    text = nl.record_text(nl.simulate(setup, "random", 1).replay(0))
    record = nl.load_record(text, setup=setup)
    found = nl.review(record, "mcts-20")
    assert found.table["seat"].tolist() == [s for s, _ in record.turns() if s != "chance"]
    assert found.win_chances.sum(axis=1).tolist() == pytest.approx([1] * len(found.win_chances))


def test_a_stopped_review_gives_its_turns_so_far():
    stop, record = threading.Event(), nl.simulate(TicTacToe(), "random", 1).replay(0)
    found = nl.review(record, stop=stop, progress=lambda done, _: done == 2 and stop.set())
    assert (found.interrupted, len(found.table)) == (True, 2)
    assert "stopped after 2 of" in repr(found)
    for empty in (nl.review(record, stop=stop), nl.review(nl.GameRecord(record.start, []))):
        assert empty.table.empty
        assert "<svg" in empty._repr_html_()


def test_the_command(run, tmp_path):
    record = nl.simulate(Nim(), "random", 1).replay(0)
    path = nl.save_record(record, tmp_path / "nim.txt")
    words = ("review", path, "--setup", ROOT / "tests" / "small_games.py:Nim")
    assert run(*words)[:2] == (0, f"{nl.review(record)}\n")
    assert run(*words, "--after", 1)[1] == f"{nl.analyse(record.positions[1])}\n"
    table = run(*words, "--csv", "--figure", tmp_path / "nim.png")[1]
    assert [row["played"] for row in csv.DictReader(io.StringIO(table))] == [*map(str, record)]
    assert (tmp_path / "nim.png").read_bytes().startswith(b"\x89PNG")
    for mistake in (["--after", 99], ["--figure", "a.gif"], ["--policy", "random"]):
        status, out, error = run(*words, *mistake)
        assert (status, out, error.count("\n")) == (2, "", 1)


def test_a_fall_that_no_mistake_explains_is_named():
    found = nl.review(nl.GameRecord(Fair(23), [1]))
    assert "came in turn 1: Seat 0 went from 50% to 0%." in found.findings[1]
    assert len(nl.review(nl.GameRecord(Nim(10).start(0), [2, 1, 1, 2, 3, 1])).findings) == 1
