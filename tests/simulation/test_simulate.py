import threading

import pandas as pd
import pytest

import nukes_lab as nl


def test_game_n_depends_on_the_seed_and_n_alone(three_seats):
    def games(number, workers, seed=1):
        players = ["random", "greedy", "random"]
        return nl.simulate(three_seats, players, number, seed, workers, first="rotate").games

    whole = games(900, 1)
    pd.testing.assert_frame_equal(games(900, 5), whole)
    pd.testing.assert_frame_equal(games(77, 2), whole.head(77))
    assert not set(games(900, 2, seed=2)["fingerprint"]) & set(whole["fingerprint"])
    assert whole["game"].tolist() == list(range(900))
    assert whole["first"].tolist() == [0, 1, 2] * 300
    assert whole["winner"].dtype == "Int64"


def test_random_play_matches_the_known_figures(published):
    games = nl.simulate(published, "random", 60_000, seed=1).games
    assert (games["winner"] == 0).sum() / len(games) == pytest.approx(0.513, abs=0.008)
    assert games["turns"].mean() == pytest.approx(36.7, abs=0.2)
    assert games["actions"].mean() == pytest.approx(113.5, abs=0.6)
    assert (games["ending"] == "attrition").mean() == pytest.approx(0.94, abs=0.01)


def test_any_game_can_be_replayed(three_seats):
    results = nl.simulate(three_seats, ["nuker", "random", "raider"], 30, seed=3, first=1)
    for row in results.games.itertuples():
        record = results.replay(row.game)
        assert record.start == nl.Game.new(three_seats, first=1)
        assert record.result == nl.Result(row.winner, row.ending)
        assert (len(record), len(record.turns())) == (row.actions, row.turns)
        assert sum(action.kind == "nuke" for action in record) == row.nukes
    with pytest.raises(ValueError, match="from 0 to 29"):
        results.replay(30)


@pytest.mark.parametrize("how", ["interrupt", "event"])
def test_a_stopped_run_keeps_what_it_has(legal, how):
    stop = threading.Event()

    def watch(done, total):
        if done > 500:
            stop.set()
            if how == "interrupt":
                raise KeyboardInterrupt

    results = nl.simulate(legal, "random", 10**9, seed=1, workers=2, progress=watch, stop=stop)
    assert results.interrupted
    pd.testing.assert_frame_equal(
        results.games, nl.simulate(legal, "random", len(results), 1).games
    )


def test_an_illegal_board_plays_with_a_notice(published, legal):
    assert "4 mountains too few" in repr(nl.simulate(published, games=1))
    assert nl.simulate(legal, games=1).notice is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"policies": ["greedy"] * 3}, "needs 2 policies"),
        ({"policies": "gredy"}, "did you mean 'greedy'"),
        ({"games": 0}, "from 1 to 1,000,000,000,000"),
        ({"seed": -1}, "The seed"),
        ({"workers": 0}, "workers"),
        ({"first": 2}, "from 0 to 1"),
        ({"first": "spin"}, "'rotate'"),
    ],
)
def test_bad_arguments_name_the_cause(legal, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        nl.simulate(legal, **arguments)


def test_stored_results_open_whole(tmp_path, legal):
    player = nl.policy("rush", weights={"siege": 1.5}, noise=2)
    results = nl.simulate(legal, [player, "random"], 50, 9, rules={"isotopes": 2}, out=tmp_path)
    opened = nl.load_results(tmp_path)
    pd.testing.assert_frame_equal(opened.games, results.games)
    assert (opened.layout, opened.policies) == (legal, results.policies)
    assert opened.replay(49) == results.replay(49)
