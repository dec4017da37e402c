import threading
from dataclasses import replace

import numpy as np
import pytest

import nukes_lab as nl
from nukes_lab._analysis.intervals import anytime_interval, share_interval
from nukes_lab._analysis.qualities import lead_changes
from nukes_lab._analysis.tournament import _ratings
from nukes_lab._games.nukes.design.repair import changes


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


def test_the_headline_is_the_strongest_rungs_and_says_that_the_rungs_disagree(published):
    found = nl.balance(published, effort="quick")
    assert (list(found.advantages), found.verdict) == (["random", "greedy", "learned"], "unfair")
    assert "The rungs disagree" in repr(found)
    assert "scripted play only" in repr(nl.balance(published, effort="quick", policies="greedy"))


def test_a_ladder_that_is_stopped_gives_no_verdict_from_its_weak_rungs(published):
    stop = threading.Event()

    def watch(found):
        if found.advantages["random"].verdict == "unfair":
            stop.set()

    found = nl.balance(published, watch=watch, stop=stop)
    assert (found.verdict, found.interrupted, found.missing[-1]) == (
        "not yet known",
        True,
        "expert",
    )


def test_running_until_known_stops_when_it_is(legal):
    found = nl.balance(legal, effort="quick", until_known=True)
    assert found.verdict == "unfair"
    assert len(found.results["learned"]) < 900


def test_a_challenger_overturns_a_verdict_that_rests_on_a_poor_net(legal):
    novice = nl.policy("learned", nets=nl.train(seed=5, games=120))
    rules = {"hostages": (8, 10)}
    doubtful = nl.simulate(legal, novice, 400, seed=1, rules=rules)
    overturned = nl.challenge(doubtful, seed=1, training_games=3_000, games=300)
    assert overturned.survives is False
    ladder = nl.balance(legal, effort="quick", rules=rules)
    assert (ladder.verdict, replace(ladder, challenge=overturned).verdict) == (
        "unfair",
        "not yet known",
    )
    sound = nl.simulate(legal, "learned", 300, seed=1, rules=rules)
    found = nl.challenge(sound, seed=1, training_games=1_200, games=300)
    assert (found.seat, found.survives) == (0, True)


@pytest.mark.parametrize("seats", [2, 3])
def test_ratings_recover_known_strengths(seats):
    points = np.array([-200.0, 50, 150])
    strength = 10 ** (points / 400)
    chance = strength[:, None] / (strength[:, None] + (seats - 1) * strength)
    games = np.full((3, 3, seats), 4_000) * ~np.eye(3, dtype=bool)[..., None]
    found = _ratings(np.random.default_rng(2).binomial(games, chance[..., None]), games, 1)
    assert found["rating"].tolist() == pytest.approx(points, abs=8)
    assert ((found["low"] < found["rating"]) & (found["high"] - found["low"] < 20)).all()


def test_a_tournament_seats_everyone_everywhere(legal, run):
    found = nl.tournament(legal, ["random", "greedy", "raider"], games=20)
    table = found.by_seat.set_index(["player", "rival", "seat"])["share"]
    assert table["greedy", "raider", 0] + table["raider", "greedy", 1] == pytest.approx(1)
    assert (len(table), found.ratings["player"].iloc[-1]) == (12, "random")
    assert nl.plot(found).axes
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
    assert nl.plot(tiles).axes
    assert nl.plot(rulings).axes


def test_the_handicap_finder_closes_the_gap_and_its_board_carries_the_rules(legal):
    found = nl.find_handicap(legal, effort="quick", seed=1)
    before, after = (abs(one.by_home["share"][0] - 0.5) for one in (found.before, found.confirmed))
    assert after < before - 0.1
    assert nl.Game.new(found.layout).rules == found.rules
    # Such a game is over before the seats can meet, so the clock alone decides it.
    hopeless = nl.find_handicap(legal, effort="quick", rules={"hostages": 2})
    assert not hopeless.fair
    assert hopeless.headline.startswith("No handicap that was tried makes this board fair")


def test_the_optimiser_keeps_to_its_bounds_and_reports_only_fresh_games(legal):
    locked = [(0, 0), (1, 0), (2, 0)]
    found = nl.optimise(
        legal, locked=locked, effort="quick", boards=2, rules={"hostages": 5}, seed=1
    )
    assert len(changes(*found.layouts)) >= 8
    for board, measured in zip(found.layouts, found.advantages, strict=True):
        assert (nl.validate(board).ok, board.symmetry, board.homes) == (
            True,
            "half-turn",
            legal.homes,
        )
        assert not set(locked) & set(changes(legal, board))
        assert (measured.games, measured.by_net["net"].nunique()) == (720, 1)
    stop = threading.Event()
    with pytest.raises(KeyboardInterrupt):
        nl.optimise(legal, stop=stop, progress=lambda *_: stop.set())
