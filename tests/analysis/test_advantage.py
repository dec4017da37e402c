import numpy as np
import pandas as pd
import pytest
from scipy import stats

import nukes_lab as nl
from nukes_lab._analysis.intervals import mean, share_interval


def rigged(layout, games, winner, distinct=None):
    """Results with rotated starters whose winners a function of (first, rng) decides."""
    results = nl.simulate(layout, "random", games, seed=1, first="rotate")
    rng = np.random.default_rng(0)
    winners = [winner(first, rng) for first in results.games["first"]]
    results.games["winner"] = pd.array(winners, dtype="Int64")
    results.games["fingerprint"] = results.games["game"] % (distinct or games)
    return results


@pytest.mark.parametrize("truth", [0.001, 0.02, 0.5, 0.97])
def test_intervals_hold_near_0_and_1(truth):
    hits = np.arange(61)
    low, high = share_interval(hits, 60)
    assert stats.binom.pmf(hits, 60, truth)[(low <= truth) & (truth <= high)].sum() >= 0.95
    exact = stats.binomtest(7, 60).proportion_ci()
    assert (low[7], high[7]) == pytest.approx(exact)


@pytest.mark.parametrize("games", [20, 60, 500])
@pytest.mark.parametrize(
    "amounts",
    [
        stats.poisson(0.02),
        stats.poisson(0.1),
        stats.poisson(3),
        stats.nbinom(0.5, 0.8),
        stats.binom(37, 0.9995),
        stats.binom(80, 0.5),
    ],
)
def test_the_interval_of_a_mean_holds_for_rare_and_for_unvarying_counts(amounts, games):
    samples = amounts.rvs((1_000, games), random_state=1)
    found = [mean(sample, np.ones(games), "") for sample in samples]
    assert np.mean([one.low <= amounts.mean() <= one.high for one in found]) >= 0.95


def test_the_interval_of_a_mean_is_poissons_for_none_and_students_for_many():
    none = mean([0], [60], "")
    assert (none.low, none.high) == pytest.approx((0, -np.log(0.025) / 60))
    many = np.random.default_rng(1).binomial(80, 0.5, 5_000)
    found = mean(many, np.ones(5_000), "")
    assert (found.high - found.low) / 2 == pytest.approx(1.96 * stats.sem(many), rel=0.08)


def test_moving_first_is_told_apart_from_the_home(three_seats):
    order = nl.advantage(rigged(three_seats, 6000, lambda first, rng: (first + 1) % 3))
    assert order.by_order["share"].tolist() == [0, 1, 0]
    assert set(order.by_home["verdict"]) == {"fair"}
    home = nl.advantage(rigged(three_seats, 6000, lambda first, rng: 2))
    assert home.by_home["share"].tolist() == [0, 0, 1]
    assert set(home.by_order["verdict"]) == {"fair"}
    assert order.verdict == home.verdict == "unfair"


def test_fair_needs_the_whole_interval_inside_the_margin(legal):
    def coin(first, rng):
        return rng.integers(2)

    assert nl.advantage(rigged(legal, 200, coin)).verdict == "not yet known"
    assert nl.advantage(rigged(legal, 4000, coin)).verdict == "fair"
    assert nl.advantage(rigged(legal, 4000, coin), margin=0.01).verdict == "not yet known"
    repeats = nl.advantage(rigged(legal, 4000, coin, distinct=10))
    assert repeats.verdict == "not yet known"
    assert "repeat" in repr(repeats)


def test_two_small_edges_that_add_up_are_unfair(legal):
    def winner(first, rng):
        return int(rng.random() > (0.58 if first == 0 else 0.5))

    found = nl.advantage(rigged(legal, 60_000, winner))
    assert set(found.table["verdict"]) == {"fair"}
    assert found.verdict == "unfair"
    assert "When seat 0 starts" in repr(found)


def test_draws_are_counted_apart(legal):
    found = nl.advantage(rigged(legal, 100, lambda first, rng: None if first else 0))
    assert found.by_home[["wins", "games"]].to_numpy().tolist() == [[50, 50], [0, 50]]
    assert found.endings.set_index("ending").loc["draw", "share"] == 0.5
    assert found.endings["share"].sum() == pytest.approx(1)
    none = nl.advantage(rigged(legal, 10, lambda first, rng: None))
    assert none.verdict == "not yet known"
    assert [len(axes.containers) for axes in nl.plot(none).axes] == [0, 0]
    assert [text.get_text() for text in nl.plot(found).axes[1].texts] == [
        "100.0%, unfair",
        "0.0%, unfair",
    ]


def test_it_says_what_a_run_cannot_tell(legal):
    results = nl.simulate(legal, ["greedy", "random"], 50, seed=1)
    found = nl.advantage(results)
    assert "cannot be told apart" in repr(found)
    assert "different players" in repr(found)
    assert found.mean_turns.value == pytest.approx(results.games["turns"].mean())
    half = stats.t.ppf(0.975, 49) * results.games["turns"].sem()
    assert half <= found.mean_turns.high - found.mean_turns.value < 1.6 * half


def test_a_symmetrical_board_shows_no_home_advantage(legal):
    home = nl.advantage(nl.simulate(legal, "random", 20_000, seed=1, first="rotate")).by_home
    assert home["low"][0] < 0.5 < home["high"][0]
