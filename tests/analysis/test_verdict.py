import threading
from dataclasses import replace

import numpy as np
import pytest
from matplotlib.text import Text
from scipy import optimize, special

import nukes_lab as nl
from nukes_lab._analysis.intervals import anytime_interval, share_interval
from nukes_lab._analysis.qualities import lead_changes
from nukes_lab._analysis.ratings import ratings_from
from nukes_lab._core.effort import EFFORTS, Tier
from nukes_lab._core.entry import resolve


@pytest.mark.parametrize("coins", [[0.5], [0.03], [0.9, 0.1], [0.6, 0.3, 0.1]])
def test_anytime_intervals_hold_at_every_look_where_ordinary_ones_fail(coins):
    truth, looks = np.mean(coins), np.arange(1, 151) * 12
    throws = np.random.default_rng(1).binomial(
        12 // len(coins), coins, (600, len(looks), len(coins))
    )
    hits = throws.sum(axis=2).cumsum(axis=1)

    def coverage(interval):
        low, high = interval(hits, looks)
        return ((low <= truth) & (truth <= high)).all(axis=1).mean()

    assert coverage(anytime_interval) >= 0.95
    assert len(coins) > 1 or coverage(share_interval) < 0.85


@pytest.mark.parametrize(
    ("games", "risk", "ratio"), [(100, 0.05, 1.53), (90_000, 0.05, 2.1), (900, 0.05 / 4, 1.53)]
)
def test_anytime_intervals_are_as_wide_as_the_manual_says(games, risk, ratio):
    wide, usual = (np.ptp(f(games / 2, games, risk)) for f in (anytime_interval, share_interval))
    assert wide / usual == pytest.approx(ratio, abs=0.01)


def test_strong_play_on_a_symmetrical_board_shows_no_home_advantage(legal):
    found = nl.advantage(nl.simulate(legal, "learned", 1_800, seed=1, first="rotate"), anytime=True)
    assert found.by_home["low"][0] < 0.5 < found.by_home["high"][0]
    assert found.by_order["verdict"][0] == "unfair"


def test_the_interval_covers_nets_that_disagree(legal):
    results = nl.simulate(legal, "learned", 300, seed=1)
    results.games["winner"] = (results.games["game"] % 3 == 0).astype("Int64")
    found = nl.advantage(results)
    assert found.by_net.query("who == 'seat 0'")["share"].tolist() == [0, 1, 1]
    assert (found.by_home["low"][0], found.by_home["high"][0], found.verdict) == (
        0,
        1,
        "not yet known",
    )


def test_the_headline_says_who_is_favoured_and_the_curve_has_every_level(published):
    found = nl.balance(published, effort="quick")
    levels = resolve(published).levels(EFFORTS["quick"])
    assert (list(found.advantages), found.verdict) == ([one.name for one in levels], "unfair")
    assert found.headline.startswith("Unfair. ")
    assert found.curve["games"].tolist() == [len(one) for one in found.results.values()]
    assert found.worth is None
    assert "scripted play only" in repr(nl.balance(published, effort="quick", policies="greedy"))


def test_a_ladder_that_is_stopped_gives_no_verdict_from_its_weak_rungs(published):
    stop = threading.Event()

    def watch(found):
        if found.advantages[found.leading].verdict == "unfair":
            stop.set()

    found = nl.balance(published, watch=watch, stop=stop)
    assert (found.verdict, found.interrupted, found.missing[-1]) == (
        "not yet known",
        True,
        resolve(published).levels(EFFORTS["normal"])[-1].name,
    )
    assert 'let the run finish: nl.balance(board, effort="normal")' in found.findings[0]


@pytest.mark.parametrize("between_looks", [False, True])
@pytest.mark.parametrize(("until_known", "planned"), [(False, "1,800"), (True, "54,000")])
def test_a_stopped_balance_names_the_games_that_were_planned(
    legal, between_looks, until_known, planned
):
    stop = threading.Event()

    def watch(found):
        stop.set()
        if between_looks:
            raise KeyboardInterrupt

    found = nl.balance(
        legal, effort="quick", policies="random", watch=watch, stop=stop, until_known=until_known
    )
    assert found.interrupted
    assert f"The run was stopped before its {planned} games." in found.findings


def test_running_until_known_stops_when_it_is(legal):
    found = nl.balance(legal, effort="quick", until_known=True)
    assert found.verdict == "unfair"
    assert len(found.results[found.leading]) < EFFORTS["quick"].games[Tier.JUDGING]


def test_a_challenger_exposes_a_poor_net_and_qualifies_a_verdict_without_withholding_it(legal):
    novice = nl.policy("learned", nets=nl.train(seed=5, games=120))
    rules = {"hostages": (8, 10)}
    doubtful = nl.simulate(legal, novice, 400, seed=1, rules=rules)
    overturned = nl.challenge(doubtful, seed=1, training_games=3_000, games=300)
    assert overturned.survives is False
    ladder = nl.balance(legal, effort="quick", rules=rules)
    qualified = replace(ladder, challenge=overturned)
    assert (ladder.verdict, qualified.verdict) == ("unfair", "unfair")
    assert "After it alone had practised here, it won" in repr(qualified)
    sound = nl.simulate(legal, "learned", 300, seed=1, rules=rules)
    found = nl.challenge(sound, seed=1, training_games=1_200, games=300)
    assert (found.seat, found.survives) == (0, True)


@pytest.mark.parametrize("seats", [2, 3])
def test_ratings_recover_known_strengths(seats):
    points = np.array([-200.0, 50, 150])
    strength = 10 ** (points / 400)
    chance = strength[:, None] / (strength[:, None] + (seats - 1) * strength)
    games = np.full((3, 3, seats), 4_000) * ~np.eye(3, dtype=bool)[..., None]
    found = ratings_from(np.random.default_rng(2).binomial(games, chance[..., None]), games, 1)
    assert found["rating"].tolist() == pytest.approx(points, abs=8)
    assert ((found["low"] < found["rating"]) & (found["high"] - found["low"] < 20)).all()


@pytest.mark.parametrize("each", [10, 3_000, 10**6])
def test_ratings_of_clean_sweeps_are_the_likeliest(each):
    games = np.full((4, 4, 2), each) * np.tri(4, k=-1, dtype=int)[..., None]
    better, worse = np.tril_indices(4, -1)

    def slope(strength):
        lead = strength[better] - strength[worse]
        surprise = (2 * each + 0.5) * special.expit(-lead) - 0.5 * special.expit(lead)
        return np.bincount(better, surprise, 4) - np.bincount(worse, surprise, 4) - strength.sum()

    exact = optimize.root(slope, np.log(each) * (np.arange(4) - 1.5), tol=1e-12).x
    found = ratings_from(games, games, 1)
    assert found["rating"].tolist() == pytest.approx(exact * 400 / np.log(10), abs=0.01)
    assert ((found["low"] < found["rating"]) & (found["rating"] < found["high"])).all()
    assert ratings_from(0 * games, 0 * games, 1)["rating"].tolist() == [0, 0, 0, 0]


def test_a_tournament_seats_everyone_everywhere(legal, run):
    found = nl.tournament(legal, ["random", "greedy", "raider"], games=20)
    table = found.by_seat.set_index(["player", "rival", "seat"])["share"]
    assert table["greedy", "raider", 0] + table["raider", "greedy", 1] == pytest.approx(1)
    assert (len(table), found.ratings["player"].iloc[-1]) == (12, "random")
    drawn = nl.plot(found).axes[0]
    assert drawn.lines[0].get_xdata().tolist() == found.ratings["rating"].tolist()
    assert [name.get_text() for name in drawn.get_yticklabels()] == list(found.ratings["player"])
    assert "greedy against random" in run("tournament", "mirror", "--policies", "greedy,random")[1]


def test_qualities(legal):
    results = nl.simulate(legal, "rush", 200, seed=1, first="rotate")
    table, endings = nl.qualities(results).set_index("measure"), results.games["ending"]
    assert len(table) == 7
    assert ((table["low"] <= table["value"]) & (table["value"] <= table["high"])).all()
    assert table["value"]["decisiveness"] == (endings != "attrition").mean()
    assert table["value"]["variety of endings"] == pytest.approx(
        1 - (endings.value_counts(normalize=True) ** 2).sum()
    )
    entered = [{a.target for a in results.replay(n) if a.kind == "move"} for n in range(5)]
    few = nl.qualities(results, replayed=5, skill_games=0).set_index("measure")["value"]
    assert few["board used"] == pytest.approx(np.mean([len(places) for places in entered]) / 37)
    assert table["low"]["skill pays"] > 0.8
    swings = np.array([0.5, 0.7, 0.45, 0.8, 0.2, 0.55, 0.9])
    assert lead_changes(np.stack([swings, 1 - swings], axis=1)) == 2


def test_what_if_finds_real_effects_and_allows_for_the_number_of_comparisons(legal):
    tools = nl.what_if(legal, "tools", policies="raider", games=600).table.set_index("what")
    assert tools["clear"]["seat 0 without captures"]
    assert (
        tools["change"]["seat 0 without captures"] < 0 < tools["change"]["seat 1 without captures"]
    )
    rulings = nl.what_if(legal, "rulings", policies="random", games=100)
    assert len(rulings.table) == 10

    def passer(game):
        return "end" if game.mid_turn else game.legal_actions()[0]

    tiles = nl.what_if(legal, "tiles", biome="water", policies=passer, games=1)
    assert (len(tiles.table), tiles.table["clear"].any()) == (29, False)
    lone = nl.compare(*(nl.simulate(legal, "random", games, 1) for games in (400, 100)))
    assert (rulings.table["high"] - rulings.table["low"]).min() > 1.2 * (
        lone["high"] - lone["low"]
    )[0]
    assert "As water: points for seat 0" in [t.get_text() for t in nl.plot(tiles).findobj(Text)]
    drawn = nl.plot(rulings).axes[0]
    assert drawn.lines[0].get_xdata().tolist() == rulings.table["change"].tolist()
    assert [name.get_text() for name in drawn.get_yticklabels()] == list(rulings.table["what"])
