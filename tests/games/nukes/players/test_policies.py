from collections import Counter

import pytest
from helpers import random_play, random_position
from scipy import stats

import nukes_lab as nl

SCRIPTS = ["greedy", "rush", "nuker", "turtle", "raider", "meltdown"]
MASTERS = ["master", "varied-master"]


@pytest.fixture(scope="module")
def positions():
    games = (random_play(nl.Game.from_dict(random_position(seed)), seed) for seed in range(150))
    return [game for played in games for game, _ in list(played)[-12:]]


@pytest.fixture(scope="module")
def wins_in_one(positions):
    def wins(game, action):
        result = game.play(action).result
        return result is not None and result.winner == game.to_move

    found = [(game, {a for a in game.legal_actions() if wins(game, a)}) for game in positions]
    return [(game, winning) for game, winning in found if winning]


@pytest.mark.parametrize("name", nl.policies())
def test_every_policy_is_legal_and_seeded(name, positions):
    for seed, game in enumerate(positions[::40]):
        action = nl.policy(name).choose(game, seed=seed)
        assert action in game.legal_actions()
        assert action == nl.policy(name).choose(game, seed=seed)


@pytest.mark.parametrize("name", MASTERS)
def test_master_wins_before_anyone_else_moves_if_one_action_would(name, wins_in_one):
    """It chooses among whole turns, so any turn that wins is as good as the shortest."""
    for seed, (game, _) in enumerate(wins_in_one):
        seat = game.to_move
        while game.result is None and game.to_move == seat:
            game = game.play(nl.policy(name).choose(game, seed=seed))
        assert game.result is not None and game.result.winner == seat


@pytest.mark.parametrize("name", [n for n in nl.policies() if n not in ("random", *MASTERS)])
def test_it_takes_a_win_in_one(name, wins_in_one):
    endings = {game.play(min(winning)).result.by for game, winning in wins_in_one}
    assert len(endings) == 5
    for seed, (game, winning) in enumerate(wins_in_one):
        assert nl.policy(name).choose(game, seed=seed) in winning


@pytest.mark.parametrize("name", SCRIPTS)
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("board", ["published-standard", "mirror", "drafted-two-seats"])
def test_a_script_beats_random_nine_times_in_ten(name, seat, board):
    players = [name, "random"] if seat == 0 else ["random", name]
    games = nl.simulate(nl.load_layout(board), players, 600, seed=5).games
    assert (games["winner"] == seat).sum() >= 540


def test_the_scripts_have_plainly_different_plans(legal):
    runs = {name: nl.simulate(legal, [name, "random"], 500, seed=1).games for name in SCRIPTS}

    def most(measure):
        return max(runs, key=lambda name: measure(runs[name]).mean())

    assert most(lambda games: games["nukes"]) == "nuker"
    assert most(lambda games: games["captures"]) == "raider"
    assert most(lambda games: games["ending"] == "occupation") == "rush"
    assert most(lambda games: games["ending"] == "meltdown") == "meltdown"


def test_random_is_uniform(published):
    game = nl.Game.new(published).play("return -3,0")
    chosen = Counter(nl.policy("random").choose(game, seed=seed) for seed in range(3000))
    assert set(chosen) == set(game.legal_actions())
    assert stats.chisquare(list(chosen.values())).pvalue > 0.001


def test_weights_make_a_player(legal):
    hoarder = nl.policy({"tempo": 5}, name="spendthrift")
    results = nl.simulate(legal, [hoarder, "greedy"], 100, seed=1)
    assert results.players == "spendthrift vs greedy"
    assert (results.games["winner"] == 1).mean() > 0.9
    with pytest.raises(ValueError, match="did you mean 'tokens'"):
        nl.policy("greedy", weights={"token": 1})


def test_a_function_makes_a_player(legal):
    def passer(game):
        return "end" if game.mid_turn else game.legal_actions()[0]

    def dicer(game, rng):
        return str(rng.choice(game.legal_actions()))

    assert set(nl.simulate(legal, passer, 3, seed=1).games["ending"]) == {"meltdown"}
    results = nl.simulate(legal, [dicer, "greedy"], 6, seed=1, workers=2)
    assert results.distinct_games == 6
    assert len(results.replay(4)) == results.games["actions"][4]
    with pytest.raises(ValueError, match=r"'<lambda>' chose badly: .* opens with a return"):
        nl.simulate(legal, lambda game: "end", 1)
