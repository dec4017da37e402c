"""The players, and the runs, histories and campaigns that they play."""

import json
import threading
from collections import Counter

import numpy as np
import pytest
from helpers import SAMPLES
from risk_tables import after, position, random_setup, ring

import nukes_lab as nl
from nukes_lab._analysis.intervals import share_interval
from nukes_lab._core.running import RunOptions
from nukes_lab._games.risk_legacy.board.generation import generate_board
from nukes_lab._games.risk_legacy.players.campaigns import play_campaigns
from nukes_lab._games.risk_legacy.players.history import histories
from nukes_lab._games.risk_legacy.players.learning import SMALL_MAPS, learn
from nukes_lab._games.risk_legacy.players.roster import dealt
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._review.hooks import review_hooks

LEVELS = ("greedy", "search", "learned")
NAMED = ("random", *LEVELS, "continents", "raider", "collector", "turtle")


@pytest.fixture(scope="module")
def world():
    return nl.load_setup("risk-world", seats=4)


def games_of(setup, players, games, **more):
    return nl.simulate(setup, players, games, seed=1, workers=1, **more).games


def test_a_named_player_gives_the_same_games_in_every_release(world):
    pinned = json.loads((SAMPLES / "risk-fingerprints.json").read_text())
    assert {name: games_of(world, name, 3)["fingerprint"].tolist() for name in NAMED} == pinned


@pytest.mark.parametrize(
    ("player", "below", "games"),
    [("greedy", "random", 20), ("search", "greedy", 500), ("learned", "search", 200)],
)
def test_each_level_beats_a_table_of_the_one_below(world, player, below, games):
    wins = (games_of(world, [player, *[below] * 3], games)["winner"] == 0).sum()
    assert share_interval(wins, games)[0] > 1 / 4


def test_greedy_games_have_winners_on_the_largest_maps():
    setup = RiskSetup(generate_board("random", 255, None, 3), 5)
    assert games_of(setup, "greedy", 30)["winner"].notna().mean() >= 0.9


def test_the_scripts_differ_in_style(world):
    def habits(player):
        results = nl.simulate(world, [player, *["greedy"] * 3], 60, seed=1, workers=1)
        homes = np.array([world.board.continent_of[t] for t in world.board.territories])
        counts = Counter()
        for story in histories(results, 60):
            own = story.owner[:-1] == 0
            counts["turns"] += len(own)
            counts["continents"] += sum(own[:, homes == c].all(axis=1).sum() for c in set(homes))
            counts["garrison"] += story.troops[:-1][own & (story.hq[:-1] == 0)].sum()
            counts["raids"] += story.conquests[story.conquests[:, 3] == 0, 5].sum()
            counts["cards"] += len(set(story.conquests[story.conquests[:, 3] == 0, 0]))
        return {habit: count / counts["turns"] for habit, count in counts.items()}

    styles = {"continents": "continents", "turtle": "garrison", "raider": "raids"}
    styles["collector"] = "cards"
    found = {script: habits(script) for script in styles}
    for script, habit in styles.items():
        assert max(found, key=lambda one: found[one][habit]) == script, found
    results = nl.simulate(world, "collector", 4, seed=1, workers=1)
    verbs = Counter(action.split()[0] for n in range(4) for action in results.replay(n))
    assert verbs["pay"] == 4 * verbs["buy"] > 0


@pytest.mark.parametrize("player", LEVELS)
def test_no_choice_depends_on_a_rivals_scar_card(player):
    rng, differed = np.random.default_rng(0), 0
    for seed in range(5):
        setup = random_setup(seed).with_rules({"max_rounds": 2})
        chooser = setup.player(player)
        for game in nl.simulate(setup, player, 1, workers=1).replay(0).positions[:-1:2]:
            if game.to_move != "chance":
                other = game.sample(game.to_move, rng)
                differed += other != game
                # `act` gets the true game, as the kernel does in a batch.
                choices = {chooser.act(one, Fixed(), game.seats) for one in (game, other)}
                assert len(choices) == 1
    assert differed > 30


class Fixed:
    def random(self):
        return 0.5


def test_a_search_sees_a_win_beyond_a_costly_step_and_a_script_does_not():
    troops = {"T0": [0, 9], "T2": [1, 1], "T8": [2, 30]}
    board = {"cities": {"T1": ["minor", None]}, "forts": {"T1": 10}, "scars": {"T1": "biohazard"}}
    start = position(troops, {"T0": 0, "T2": 1}, board=board, seats=[{"tokens": 2}, {}, {}])
    game = after(start, "pass", *["place T0"] * 3)
    assert nl.policy("search").choose(game, seed=1) == "expand T0 T1"
    assert nl.policy("greedy").choose(game, seed=1) != "expand T0 T1"


@pytest.mark.parametrize("player", LEVELS)
def test_it_buys_the_last_star_and_spends_cards_and_missiles_on_its_hq(player):
    troops, hqs, choose = (
        {"T0": [0, 4], "T1": [1, 3], "T5": [2, 2]},
        {"T0": 0, "T1": 1},
        nl.policy(player).choose,
    )
    rich = position(troops, hqs, seats=[{"tokens": 2, "coins": 4}, {}, {}])
    assert choose(after(rich), seed=1) == "buy"
    armed = position(troops, hqs, seats=[{}, {"scar": "bunker", "missiles": 1}, {}])
    battle = after(armed, "pass", *["place T0"] * 3, "attack T0 T1", "dice 3", "dice 2")
    assert choose(battle, seed=1) == "play bunker"
    assert choose(after(battle, "pass", "roll 6,2,1/5,3"), seed=1) == "missile defence 5"
    assert choose(after(battle, "pass", "roll 2,2,1/5,3"), seed=1) == "pass"


GOALS = {
    "territories": 2,
    "cities": 1,
    "population": 1,
    "continents": 1,
    "bonus": 1,
    "expansions": 1,
    "city_conquests": 1,
    "sea_conquests": 1,
}


@pytest.mark.parametrize(("measure", "least"), GOALS.items())
def test_it_pays_a_price_for_a_mission_that_it_would_not_pay_without(measure, least):
    is_war = measure.endswith("conquests")
    continents = {
        "Far": {"bonus": 0, "territories": [f"T{n}" for n in (0, *range(2, 9))]},
        "Near": {"bonus": 1, "territories": ["T1"]},
    }
    board = {"continents": continents, "cities": {"T1": ["minor", None]}, "forts": {"T1": 10}}
    board |= {"sea": [["T0", "T1"]], "missions": {"M": {"measure": measure, "at_least": least}}}
    troops = {"T0": [0, 5], "T4": [2, 1], "T8": [2, 40]} | ({"T1": [1, 3]} if is_war else {})
    # To this player land is worth nothing for its own sake.
    idle = dict.fromkeys(("territory", "city", "continent", "progress", "spoil", "card"), 0)
    choose = nl.policy("greedy", weights=idle | {"knockout": 0, "loss": 1.5}).choose

    def choice(mission):
        start = position(troops, board=board, mission=mission)
        return choose(after(start, "pass", *["place T0"] * 3), seed=1)

    assert (choice("M"), choice(None)) == (f"{'attack' if is_war else 'expand'} T0 T1", "pass")


def test_learned_changes_its_weights_with_the_map_but_not_one_that_was_set(world):
    player = world.player(nl.policy("learned", weights={"hq": 3}))
    small, middling, large = (player.weights_on(size) for size in (42, 120, 255))
    assert small == list(player.weights.values())
    assert large == pytest.approx(list(player.large_weights.values()))
    assert small[0] < middling[0] < large[0] and player.large_weights["hq"] == 3


def test_weights_are_set_checked_and_stored(tmp_path):
    bold = nl.policy("collector", weights={"hq": 50}, name="bold")
    stored = nl.simulate(ring(), [bold, {"card": 0}, "random"], 4, workers=1, out=tmp_path)
    opened = nl.load_results(tmp_path)
    assert opened.policies == stored.policies and opened.policies[0].weights["hq"] == 50
    assert opened.replay(3) == stored.replay(3)
    for weights, message in (({"hqs": 1}, "did you mean 'hq'"), ({"hq": np.nan}, "a number")):
        with pytest.raises(nl.InputError, match=message):
            nl.simulate(ring(), weights, 1)


def test_a_function_sits_among_compiled_players_and_sees_no_secret():
    seen = []

    def own(game):
        seen.append(game.to_dict()["seats"][1]["scar"])
        return nl.policy("greedy").choose(game, seed=1)

    results = nl.simulate(ring(), [own, "greedy", "greedy"], 1, workers=1)
    assert {"bunker", "ammo"} <= set(seen)
    assert results.replay(0).result.winner == results.games["winner"][0]


def test_a_row_and_a_history_tell_what_the_record_does(world):
    results = nl.simulate(world, "greedy", 2, seed=2, workers=1)
    land = world.board.territories
    for story, (_, row) in zip(histories(results, 2), results.games.iterrows(), strict=True):
        record = results.replay(story.game)
        starts = [game for game in record.positions if game.phase in ("turn", "over")]
        opening = starts[0]
        assert [row[f"faction_{seat}"] for seat in range(4)] == list(opening.factions)
        assert {row[f"start_{seat}"]: seat for seat in range(4)} == opening.hqs
        assert [row[f"turn_{seat}"] for seat in opening.order] == [0, 1, 2, 3]
        assert (row["power_0"],) == opening.board.factions[row["faction_0"]].powers
        assert row["turns"] == len(starts) - 1 == (results.turns["game"] == story.game).sum()
        for game, owners, troops in zip(starts, story.owner, story.troops, strict=True):
            assert game.troops == {
                t: (s, n) for t, s, n in zip(land, owners, troops, strict=True) if n
            }
        assert len(story.conquests) == sum(game.phase == "moving_in" for game in record.positions)


def test_a_game_at_the_cap_is_unfinished_and_one_from_a_position_goes_on(world):
    results = nl.simulate(world, "random", 3, workers=1, rules={"max_rounds": 2})
    assert results.games[["ending", "turns"]].values.tolist() == [["unfinished", 8]] * 3
    midway = nl.simulate(world, "greedy", 1, workers=1).replay(0).positions[150]
    onward = nl.simulate(midway, games=5, workers=1)
    assert onward.replay(4).start == midway and onward.games["winner"].notna().all()


def test_a_dealt_player_starts_anywhere_and_a_free_one_chooses(world):
    def spread(player):
        games = games_of(world, player, 200, first=0)
        return games["start_0"].nunique()

    assert spread(dealt(world.player("greedy"))) >= 40 and spread("greedy") < 35


def test_each_game_of_a_campaign_is_on_the_board_that_the_last_one_left():
    found = play_campaigns(ring(12), "greedy", 3, seed=4)
    games = found.games[found.games["campaign"] == 2].set_index("game")
    for number in (0, 1, 9, 14):
        record = found.record(2, number)
        assert record.final.board == found.board(2, number + 1)
        assert (record.result.winner, len(record)) == tuple(
            games.loc[number, ["winner", "actions"]]
        )
        assert games.loc[number, f"reward_{record.result.winner}"] in record[-20:]
    last = found.board(2)
    assert (last.games, sum(last.wins.values())) == (15, 15) and last.world_namer in last.wins
    assert games.loc[14, "wins_0"] == found.board(2, 14).wins.get("Player_1", 0)
    assert play_campaigns(ring(12), "greedy", 2, seed=4).games.equals(found.games.head(30))


def test_campaigns_can_be_stopped():
    stop = threading.Event()
    with RunOptions(1, lambda done, _: done and stop.set(), stop) as run:
        found = play_campaigns(ring(12), "greedy", 5_000, 1, run=run)
    assert found.interrupted and 0 < len(found) < 5_000
    assert len(found.games) == 15 * len(found)


def test_learning_depends_on_its_seed_alone():
    course = SMALL_MAPS._replace(rounds=2, games=30)
    one, again, other = (list(learn(course, [ring(12)], seed)) for seed in (1, 1, 2))
    assert one == again != other


def test_the_judge_finds_the_winning_action():
    troops = {"T0": [0, 2], "T1": [1, 20], "T5": [2, 2]}
    seats = [{"tokens": 2, "coins": 4}, {"tokens": 2}, {}]
    game = nl.Game.from_dict(position(troops, {"T0": 0, "T1": 1}, seats=seats))
    buying, passing = nl.analyse(game, progress=False).lines
    assert (buying.actions, passing.actions) == (["buy"], ["pass"])
    assert buying.win_chance > 0.99 and passing.win_chance < 0.4


def test_an_environment_numbers_every_action_and_hides_the_secrets():
    testing = pytest.importorskip("pettingzoo.test", reason="the extra 'pettingzoo' is absent")
    from nukes_lab._games.risk_legacy.hooks.environment import HOOKS

    testing.api_test(nl.pettingzoo_env(ring(6, stars_to_win=3)), num_cycles=30)
    rng = np.random.default_rng(0)
    for seed in range(6):
        setup = random_setup(seed).with_rules({"max_rounds": 4})
        hooks = HOOKS(setup)
        for game in nl.simulate(setup, "greedy", 1, workers=1).replay(0).positions[:-1]:
            if game.to_move != "chance":
                names = [hooks.action_names[number] for number in hooks.numbered(game)]
                assert names == game.legal_actions()
        seen = (hooks.observation(one, 0, None) for one in (game, game.sample(0, rng)))
        assert np.array_equal(*seen)


def test_a_review_finds_the_star_that_was_not_bought():
    troops = {"T0": [0, 2], "T1": [1, 20], "T5": [2, 2]}
    seats = [{"tokens": 2, "coins": 4}, {"tokens": 2}, {}]
    game = nl.Game.from_dict(position(troops, {"T0": 0, "T1": 1}, seats=seats))
    [row] = nl.review(nl.GameRecord(game, ["pass"]), progress=False).table.itertuples()
    assert row.best == ["buy"] and row.lost > 0.5


def test_a_review_searches_only_the_choices_that_may_be_mistakes():
    troops = {"T0": [0, 2], "T1": [1, 20], "T5": [2, 2]}
    seats = [{"tokens": 2, "coins": 4}, {"tokens": 2}, {}]
    game, hooks = after(position(troops, {"T0": 0, "T1": 1}, seats=seats)), review_hooks(ring())
    judge = hooks.usual_judge()
    assert [hooks.may_be_a_mistake(game, one, judge, 1) for one in ("buy", "pass")] == [False, True]


def test_first_turns_are_a_faction_and_a_start():
    table = nl.openings(ring(6), "greedy", 1, workers=1, most=2, first=0, progress=False).table
    verbs = [[action.split()[0] for action in actions] for actions in table["actions"]]
    assert verbs == [["faction", "start"]] * 2
