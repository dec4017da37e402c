import threading

import numpy as np
import pytest
from clubs import club
from helpers import ROOT
from small_games import Nim

import nukes_lab as nl
from nukes_lab._analysis.curve import Role
from nukes_lab._analysis.intervals import share_interval
from nukes_lab._analysis.playtests import boards_of, playtests_in, with_levels
from nukes_lab._plots.canvas import png

SAMPLE = ROOT / "docs" / "simulated-playtests.csv"


def sheet(*rows):
    return playtests_in(
        "\n".join(["board,player 1,player 2,first,winner", *rows]).encode(), "a.csv"
    )


def level(name, share, starters=(0, 1)):
    def row(share, **more):
        return {"share": share, "low": share - 0.02, "high": share + 0.02, "games": 2000, **more}

    cells = [(first, seat) for first in starters for seat in (0, 1)]
    return {
        **{"level": name, "players": name, "notice": None},
        "order": [row(share), row(1 - share)],
        "home": [row(0.5), row(0.5)],
        "start": [row(share if f == s else 1 - share, first=f, seat=s) for f, s in cells],
    }


@pytest.mark.slow
def test_the_interval_holds_where_the_plain_count_misleads():
    rows = [club(seed, 100, 0.5, strong_starts=0.9).table.iloc[0] for seed in range(30)]
    assert sum(row["low"] <= 0.5 <= row["high"] for row in rows) >= 27
    assert max(row["high"] - row["low"] for row in rows) < 0.7
    assert sum(share_interval(100 * row["counted"], 100)[0] <= 0.5 for row in rows) <= 10


@pytest.mark.parametrize("seats", [2, 3])
def test_many_games_find_the_share_between_equals(seats):
    found, *others = (club(seed, 1000, 0.7, seats=seats, strong_starts=0.2) for seed in range(4))
    row, mean = found.table.iloc[0], np.mean([one.table["share"][0] for one in [found, *others]])
    assert (row["who"], mean) == ("the starter", pytest.approx(0.7, abs=0.03))
    assert row["counted"] < row["low"] and "overlooks who sat where" in repr(found)
    assert "Your games show that it is unfair" in repr(found)


def test_the_home_is_told_from_the_order_of_play():
    starter, home = club(2, 1000, 0.5, home=1.0).table.to_dict("records")
    assert starter["low"] < 0.5 < starter["high"] < home["low"] < 0.73 < home["high"]


def test_a_person_who_always_starts_cannot_be_told_from_the_start():
    found = sheet(*["a,A,B,A,A"] * 16, *["a,B,A,A,A"] * 16, "a,A,B,A,B", "a,B,A,A,B")
    starter, home = found.table.to_dict("records")
    assert np.isnan(starter["share"]) and home["share"] == pytest.approx(0.5, abs=0.03)
    assert "cannot separate the person from the start" in repr(found)
    assert "cannot yet say" in repr(found) and png(nl.plot(found))


def test_one_starter_leaves_home_and_order_together():
    found = sheet(*["a,A,B,A,A", "a,B,A,B,A", "a,B,A,B,B"] * 10)
    assert found.table["who"].tolist() == ["the starter"]
    assert "too seldom to tell moving first apart from the home" in repr(found)


def test_it_names_the_levels_that_agree_and_the_games_that_would_tell():
    levels = [level("beginner", 0.7), level("casual", 0.3), level("strong", 0.15)]
    found = with_levels(club(3, 60, 0.22, spread=0.3), {("half-turn", 2): levels})
    assert "agree with the casual and strong levels, and differ from the beginner" in repr(found)
    assert "more games would probably tell the casual level from the strong" in repr(found)


@pytest.mark.slow
def test_the_games_foretold_do_tell():
    [found] = boards_of(club(4, 40, 0.25))
    games = 40 + round(found.more_games(Role(0), 0.25, 0.45))
    told = [club(seed, games, 0.25).table["high"][0] < 0.45 for seed in range(20)]
    assert 12 <= sum(told) <= 19


def test_a_handicap_is_compared_on_the_games_that_its_seat_started():
    games = club(5, 200, 0.3)
    found = with_levels(games, {("half-turn", 2): [level("casual", 0.3, [0])]})
    assert found.table["games"].tolist() == [(games.games["first"] == 0).sum(), 2000]
    assert "only the games that player 1 started" in repr(found)


def test_the_levels_are_those_of_balance():
    games = sheet(
        *["Heap,A,B,A,B", "Heap,B,A,B,A", "Heap,A,B,B,A", "Heap,B,A,A,B"] * 10, "x,A,B,A,A"
    )
    known = nl.balance(Nim(8), effort="quick", policies="mcts-50", workers=1)
    found = games.compare({"heap": known})
    own, simulated = found.table.to_dict("records")[:2]
    assert simulated["share"] == known.advantages["mcts-50"].by_order["share"][0]
    assert own["high"] < 0.45 and simulated["agrees"]
    assert "It was not simulated. There is no file or shipped layout called 'x'" in repr(found)
    assert "has 3 seats, and these games had 2" in repr(games.compare({"heap": Nim(seats=3)}))
    with pytest.raises(nl.InputError, match="Unknown board 'haep'"):
        games.compare({"haep": known})


def test_a_stopped_comparison_says_so():
    (stop := threading.Event()).set()
    found = club(0, 10, 0.5).compare(stop=stop)
    assert found.interrupted and "The simulation was stopped" in repr(found)


def test_draws_alone_give_no_share():
    found = sheet("a,A,B,A,draw")
    assert found.table.empty and "No game had a winner" in repr(found)


def test_the_command_keeps_text_as_text_and_runs_no_code(run, tmp_path):
    (tmp_path / "game.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    rows = [r"=$\frac$<b>,A,B,A,A", "game.py,A,B,B,A"]
    (tmp_path / "club.csv").write_text("\n".join(["board,player 1,player 2,first,winner", *rows]))
    files = ["--table", tmp_path / "shares.csv", "--picture", tmp_path / "shares.png"]
    status, out, _ = run("playtests", tmp_path / "club.csv", *files)
    assert (status, "which a stored file never runs" in out) == (0, True)
    assert "\n'=$\\frac$<b>," in (tmp_path / "shares.csv").read_text()
    assert (tmp_path / "shares.png").stat().st_size and not (tmp_path / "ran").exists()


def test_the_sample_says_that_it_is_simulated(run):
    status, out, errors = run("playtests", SAMPLE, "--no-simulate")
    assert (status, errors, out.startswith("Simulated games")) == (0, "", True)
    assert "half-turn, 2 seats: 54 games" in out and "won 23 of 54 games" in out
