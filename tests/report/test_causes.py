"""A cause is measured, a link is not called a cause, and luck is not called a link."""

import numpy as np
import pytest
from small_games import Pig, TicTacToe

import nukes_lab as nl
from nukes_lab._analysis import causes
from nukes_lab._analysis.curve import Role
from nukes_lab._analysis.links import EARLY, Links, Start, links_in, starts_of
from nukes_lab._core.running import RunOptions
from nukes_lab._games.nukes.analyses.experiments import clock_experiments
from nukes_lab._games.nukes.drawing import page_maps
from nukes_lab._report.inquiry import _usual_openings


def invented(seed, gain=0.0, games=500):
    """The starter wins one game in eight, and always plays "habit". Choice 0 is worth `gain`."""
    rng, starts = np.random.default_rng(seed), []
    for number in range(games):
        first, made = number % 2, np.flatnonzero(rng.random(30) < 0.3).tolist()
        winner = int(rng.random() >= (0.75 if first else 0.125) + gain * (0 in made))
        starts.append(Start(first, 0, winner, winner, [(0, made + ["habit"] * (first == 0))]))
    return starts


def test_luck_and_the_starters_habits_are_not_taken_for_links():
    found = [links_in(invented(seed), lambda action: [action]) for seed in range(40)]
    assert {one.tested for one in found} == {31}
    assert sum(bool(one.clear) for one in found) <= 3
    assert "habit" not in {link.choice for one in found for link in one.clear}


def test_a_choice_that_wins_is_found_with_its_size():
    [link] = links_in(invented(1, gain=0.2, games=1_500), lambda action: [action]).clear
    assert (link.seat, link.choice) == (0, 0)
    assert 0 < link.low < 0.2 < link.high


def test_without_a_link_only_the_usual_routes_are_drawn(legal):
    usual = [(0, ((3, 0), (2, 0)), 80)]
    [panel] = page_maps.link_panels(legal, Links([], usual, 1, 100), {})
    assert "habit, and not what wins" in panel.caption


@pytest.mark.parametrize("name", ["half-turn", "classic-three-seats"])
def test_early_turns_are_those_of_the_record(name):
    results = nl.simulate(nl.load_layout(name), "greedy", 6, first="rotate", workers=1)
    for number, start in enumerate(starts_of(results, 6, False)):
        turns = results.replay(number).turns()[: EARLY * results.setup.seats]
        moves = [(seat, [a for a in actions if a.kind == "move"]) for seat, actions in turns]
        assert [(s, [a for a in acts if a.kind == "move"]) for s, acts in start.turns] == moves


def test_a_short_clock_is_shown_to_be_the_cause(legal):
    board, starter = legal.replace(rules={"hostages": 2}), Role(0)
    results = nl.simulate(board, "greedy", 200, first="rotate", workers=1)
    [(ending, share, won)] = causes.by_ending(results, starter)
    assert (ending, share["share"]) == ("attrition", 1)
    experiments = clock_experiments(board, starter, [0, 1])
    evened, _ = causes.outcomes(experiments, results, 200, 5, RunOptions(1))
    assert evened.before["share"] == won["share"] < 0.3
    assert evened.is_clear
    assert evened.after["low"] < 0.5 < evened.after["high"]


def test_the_typical_game_has_the_commonest_result_and_a_middle_length(legal):
    results = nl.simulate(legal, "greedy", 101, workers=1)
    typical, games = causes.typical_game(results, Role(0)), results.games
    alike = games.merge(games.loc[[typical.number], ["ending", "winner"]])
    assert typical.alike == len(alike) == games.value_counts(["ending", "winner"]).max()
    assert len(typical.record.turns()) == sorted(alike["turns"])[len(alike) // 2]


def test_usual_openings_count_draws_and_leave_luck_out():
    def openings(setup):
        results = nl.simulate(setup, "random", 60, workers=1)
        return _usual_openings(starts_of(results, 60, False), results), results

    [row], results = openings(Pig())
    assert (row["actions"], row["reply"], row["games"]) == (["roll"], ["roll"], 60)
    assert row["share"] == (results.games["winner"] == 0).mean()
    rows, results = openings(TicTacToe())
    firsts = [str(results.replay(n)[0]) for n in range(60)]
    assert results.games["winner"].isna().any()
    assert [row["games"] for row in rows] == [firsts.count(*row["actions"]) for row in rows]
