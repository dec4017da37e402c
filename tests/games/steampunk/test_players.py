"""The players, and runs of their games."""

import json
import random

import numpy as np
import pytest
from helpers import ROOT
from steampunk_tables import SAMPLES, field, sample, skirmish, standing, wild

import nukes_lab as nl
from nukes_lab._analysis.intervals import share_interval
from nukes_lab._games.steampunk.players.battles import battles

SCRIPTS = ("greedy", "assault", "shoot", "evade")
NAMED = ("random", *SCRIPTS, "search", "expert")


def wins(setup, players, games):
    winner = battles(setup, players, games, 1).winner
    return int((winner == 0).sum()), int((winner >= 0).sum())


def fingerprints():
    setups = [sample("foundry-and-grove", turns=4), sample("tank-duel", turns=4)]
    return {
        name: [int(nl.simulate(one, name, 1, 3, 1).games["fingerprint"][0]) for one in setups]
        for name in NAMED
    }


def test_a_named_player_gives_the_same_games_in_every_release():
    pinned = (ROOT / "tests" / "samples" / "steampunk-fingerprints.json").read_text()
    assert fingerprints() == json.loads(pinned)


@pytest.mark.parametrize(
    ("player", "below", "games"), [("greedy", "random", 20), ("search", "greedy", 100)]
)
def test_a_level_beats_the_one_below_in_the_mirror_match(player, below, games):
    assert share_interval(*wins(sample("mirror"), [player, below], games))[0] > 1 / 2


@pytest.mark.parametrize(("player", "games"), [("random", 1500), *((s, 100) for s in SCRIPTS)])
def test_the_mirror_match_is_even(player, games):
    low, high = share_interval(*wins(sample("mirror"), player, games), 0.002)
    assert low < 1 / 2 < high


@pytest.mark.parametrize("player", [*SCRIPTS, "search-8", "search-128"])
def test_a_player_decides_from_its_view_alone(player):
    setup, differed = sample("iron-and-horde", design=1, turns=3), 0
    policy = setup.player(player)
    positions = nl.simulate(setup, "greedy", 1, workers=1).replay(0).positions[:-1]
    for game in [game for game in positions if game.to_move != "chance"][2::9]:
        other = game.sample(game.to_move, np.random.default_rng(1))
        assert policy.choose(game, seed=1) == policy.choose(other, seed=1)
        differed += other != game
    assert differed >= 3


def test_the_scripts_differ_in_style():
    def habits(player):
        played = battles(sample("mirror"), [player, "shoot"], 40, 1)
        own = played.units[:, np.array(played.seats) == 0]
        return {key: own[key].mean() for key in ("assaults", "shots", "taken")}

    assault, shoot, evade = map(habits, SCRIPTS[1:])
    # Each side of an assault counts it, so even those who stand off have some.
    assert assault["assaults"] > 1.5 * max(shoot["assaults"], evade["assaults"])
    assert shoot["shots"] > max(assault["shots"], evade["shots"])
    assert evade["taken"] < min(assault["taken"], shoot["taken"])


def test_painting_a_home_pays():
    scenario = sample("tank-duel").to_dict()
    units = scenario["armies"][0]["units"]
    scenario["armies"][1] = scenario["armies"][0] | {"units": {f"b{n}": units[n] for n in units}}
    setup = nl.load_setup(scenario)
    assert share_interval(*wins(setup, ["greedy", {"design": 0}], 300))[0] > 1 / 2


@pytest.mark.parametrize("name", SAMPLES[:2])
def test_greedy_gets_harm_out_of_every_unit_and_the_account_adds_up(name):
    setup = sample(name)
    played = battles(setup, "greedy", 40, 2)
    units, first = played.units, np.array(played.seats) == 0
    points = np.array([unit.points for unit in setup.scenario.units.values()])
    assert (units["dealt"].mean(axis=0) > 0.05 * points).all()
    assert units["dealt"][:, first].sum() == pytest.approx(
        units["taken"][:, ~first].sum(), rel=0.02
    )
    kept = (units["survived"] * points)[:, first].sum(axis=1)
    assert (kept + units["yielded"][:, ~first].sum(axis=1) == played.scores[:, 0]).all()
    results = nl.simulate(setup, "greedy", 5, 2, 1)
    assert results.games["score_0"].tolist() == played.scores[:5, 0].tolist()
    assert (battles(setup, "greedy", 2, 2, start=3).scores == played.scores[3:5]).all()


@pytest.mark.parametrize("player", ["greedy", "search-6"])
def test_they_play_legally_in_wild_scenarios(player):
    for seed in range(8):
        results = nl.simulate(nl.load_setup(wild(random.Random(seed))), player, 1, seed, 1)
        final, row = results.replay(0).final, results.games.iloc[0]
        assert final.scores == (row["score_0"], row["score_1"]) and final.turn == row["turns"]


def test_a_chaser_goes_round_a_wall():
    scenario = field(3, weapon={"range": 0}, assault={"dice": 6, "on": 2})
    scenario["terrain"] |= dict.fromkeys([f"0,{r}" for r in range(-3, 3)], "building")
    scenario["models"]["post"] = {}
    post = {"models": ["post"], "movement": {"slow": ["-+-+-"]}}
    scenario["types"]["post"] = scenario["types"]["soldier"] | post
    scenario["armies"][1]["units"]["b"]["type"] = "post"
    game = nl.Game.from_dict(scenario | {"units": {"a": standing("-1,0"), "b": standing("1,0")}})
    assert (nl.simulate(game, "greedy", 10, workers=1).games["ending"] == "annihilation").all()


def test_nobody_starts():
    setup = skirmish()
    assert nl.simulate(setup, games=3, workers=1).games["first"].isna().all()
    for refused in (lambda: nl.simulate(setup, first=0), lambda: setup.start(0)):
        with pytest.raises(ValueError, match="nobody starts"):
            refused()


def test_the_table_of_turns_has_both_seats_in_each_turn():
    results = nl.simulate(sample("tank-duel"), "greedy", 3, workers=1)
    last = results.turns.groupby(["game", "seat"]).last()
    assert last["turn"].tolist() == results.games["turns"].repeat(2).tolist()
    assert (
        last["score"].tolist() == results.games[["score_0", "score_1"]].to_numpy().ravel().tolist()
    )
    assert results.turns.query("turn == 1")["actions"].tolist() == [3] * 6


def test_games_of_an_army_over_its_budget_open_again(tmp_path):
    scenario = skirmish().to_dict()
    scenario["armies"][0]["budget"] = {"mp": 1}
    results = nl.simulate(nl.load_setup(scenario), ["search-4", lambda g: g.legal_actions()[0]], 1)
    record = results.replay(0)
    assert results.notice and nl.load_record(nl.record_text(record)) == record
    begun = nl.simulate(record.positions[8], "search-4", 2, workers=1, out=tmp_path)
    assert nl.load_results(tmp_path).replay(1) == begun.replay(1)


def test_a_judge_sees_who_is_winning_and_weighs_any_order():
    units = {"a": standing("0,0"), "b": standing("1,0", ammo=0, shaken=2)}
    game = nl.Game.from_dict(field(turns=1, kind={"traits": ["shot 3"]}) | {"units": units})
    assert nl.analyse(game).win_chances[0] > 0.9
    record = nl.simulate(skirmish(), "random", 1, workers=1).replay(0)
    assert len(nl.review(record).table) >= 4


def test_the_environment_keeps_pettingzoos_protocol_and_the_secrets():
    api = pytest.importorskip("pettingzoo.test", reason="the extra 'pettingzoo' is not installed")
    api.api_test(nl.pettingzoo_env(skirmish()), 60)
    env, rng = nl.pettingzoo_env(sample("iron-and-horde", turns=2)), np.random.default_rng(1)
    env.reset(seed=1)
    raw = env.unwrapped
    while raw.legal_actions:
        game, agent = raw.game, env.agent_selection
        seen = env.observe(agent)
        assert seen["action_mask"].sum() == len(game.legal_actions())
        raw.game = game.sample(game.to_move, rng)
        assert (env.observe(agent)["observation"] == seen["observation"]).all()
        raw.game = game
        env.step(rng.choice(list(raw.legal_actions)))
