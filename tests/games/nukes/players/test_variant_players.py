"""The players and the solver under the variants, the powers and the pie rule."""

import functools

import pytest
from helpers import plain, random_play, random_variant

import nukes_lab as nl
from nukes_lab._analysis.intervals import shares
from nukes_lab._games.nukes.players.curriculum import curriculum_of

PLAYERS = ["greedy", "search", "learned", "expert"]
PIE = {"pie": True}


def position(mine, theirs, rules, tiles=None, **entries):
    start = nl.Game.new(plain(3), rules).to_dict()
    units = {place: [s, n] for s, side in enumerate((mine, theirs)) for place, n in side.items()}
    return nl.Game.from_dict(
        start | {"tiles": start["tiles"] | (tiles or {}), "units": units} | entries
    )


def choices(player, game):
    return {nl.policy(player).choose(game, seed=seed) for seed in range(4)}


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(("player", "rival"), [("greedy", "random"), ("search", "greedy")])
@pytest.mark.parametrize(
    "rules",
    [
        {"variant": "siege"},
        {"variant": "fallout"},
        {"powers": "covert-network,arms-industry"},
        {"powers": "airborne-corps,covert-network"},
    ],
    ids=lambda rules: next(iter(rules.values())),
)
def test_each_player_beats_a_weaker_one_from_every_seat(published, rules, player, rival, seat):
    table = [player if place == seat else rival for place in range(2)]
    winners = nl.simulate(published, table, 16, seed=1, rules=rules).games["winner"]
    assert shares((winners == seat).sum(), 16, "")["low"] > 0.5


@pytest.mark.parametrize("player", PLAYERS)
class TestPurpose:
    def test_it_deploys_the_fourth_token_of_an_occupation(self, player):
        game = position({"3,0": 4, "-3,0": 3}, {"0,0": 4}, {"variant": "siege"})
        assert choices(player, game) == {"deploy -3,0"}

    def test_it_spreads_onto_a_rival_and_not_onto_itself(self, player):
        sides = {"3,0": 4, "1,0": 4}, {"-3,0": 4, "-1,0": 7}
        game = position(*sides, {"variant": "fallout"}, {"0,0": "biohazard"}, spreading=["0,0"])
        assert choices(player, game) == {"spread 0,0 -1,0"}

    def test_it_swaps_a_rival_onto_ground_that_destroys_it(self, player):
        sides = {"3,0": 4, "0,0": 2}, {"-3,0": 4, "1,0": 3, "0,1": 2}
        turn = {"returned": ["-3,0"], "moves": 1, "tokens_moved": 1, "moved": []}
        tiles = {"1,0": "water", "0,1": "mountain"}
        game = position(*sides, {"powers": "covert-network"}, tiles, turn=turn)
        assert choices(player, game) == {"swap 0,1 1,0"}

    @pytest.mark.parametrize(("hostages", "takes"), [((20, 6), True), ((6, 20), False)])
    def test_it_takes_the_better_seat(self, player, hostages, takes):
        game = nl.Game.new(plain(3), PIE | {"hostages": hostages}).play("return -3,0").play("end")
        assert (choices(player, game) == {"take"}) == takes


def test_search_sheds_tokens_into_biohazard_to_escape_a_meltdown():
    ruins = {f"{q},{r}": "biohazard" for q, r in plain(3).tiles if (abs(q), r) != (3, 0)}
    game = position({"3,0": 9}, {"-3,0": 4}, {"variant": "fallout"}, ruins).play("return -3,0")
    assert {action.kind for action in choices("search", game)} == {"move"}


def test_search_plays_a_spread_that_is_longer_than_its_line():
    board = plain(6, homes=[(6, 0), (-6, 0)])
    ruins = [(q, r) for q, r in board.tiles if (q - r) % 3 == 0 and (q, r) not in board.homes]
    rules = {"variant": "fallout", "start_biohazard": ruins, "hostages": 2}
    record = nl.simulate(board, nl.policy("search", nodes=50), 1, rules=rules).replay(0)
    assert sum(action.kind == "spread" for action in record) > 30


def test_every_player_plays_legal_games_under_mixed_options(legal):
    for seed in range(12):
        rules = random_variant(seed)["rules"] | {"powers": "covert-network", "forbid": "nothing"}
        for player in ("nuker", "learned", nl.policy("search", nodes=200)):
            results = nl.simulate(legal, player, 1, seed, rules=rules | {"hostages": 6})
            record, row = results.replay(0), results.games.iloc[0]
            assert (record.result.by, len(record.turns())) == (row["ending"], row["turns"])


class TestPie:
    def test_only_its_results_have_the_column(self, legal):
        usual = nl.simulate(legal, "random", 40).games
        results = nl.simulate(legal, "random", 40, rules=PIE)
        assert list(results.games) == [*usual, "taken"]
        assert "unfinished" not in usual["ending"].cat.categories
        assert results.games["taken"].tolist() == ["take" in results.replay(n) for n in range(40)]
        assert 0 < results.games["taken"].sum() < 40

    def test_compiled_players_change_seats_and_the_winner_stays_with_the_home(self, legal):
        games = nl.simulate(legal, ["greedy", "random"], 60, rules=PIE).games
        assert games["taken"].sum() > 10
        assert (games["winner"] == games["taken"].astype(int)).mean() > 0.9

    def test_python_players_change_seats(self, legal):
        seats = [], []

        def play(person, game):
            seats[person].append(game.to_move)
            return "take" if "take" in game.legal_actions() else min(game.legal_actions())

        table = [functools.partial(play, person) for person in range(2)]
        assert nl.simulate(legal, table, 1, rules=PIE | {"hostages": 2}).games["taken"].all()
        assert seats == ([0, 0, 1, 1, 1, 1], [1, 0, 0])

    @pytest.mark.parametrize("player", ["random", "search"])
    def test_its_results_are_stored_and_resumed(self, legal, player, tmp_path):
        run = functools.partial(nl.simulate, legal, player, rules=PIE | {"hostages": 4})
        run(3, out=tmp_path)
        run(6, out=tmp_path)
        assert nl.load_results(tmp_path).games.equals(run(6).games)


def forces_a_win(game, seat, turns):
    if game.result:
        return game.result.winner == seat
    turns -= game.to_move == seat and not game.mid_turn
    if turns < 0:
        return False
    outcomes = (forces_a_win(game.play(a), seat, turns) for a in game.legal_actions())
    return any(outcomes) if game.to_move == seat else all(outcomes)


def test_the_solver_agrees_with_brute_force_under_mixed_options():
    found = []
    for seed in range(120):
        start = random_variant(seed)
        start["rules"] |= {"max_returns": 1}
        for game, _ in list(random_play(nl.Game.from_dict(start), seed))[-6::3]:
            if len(game.units) > 4 or len(game.tiles) > 19:
                continue
            begun = game.mid_turn and "spreading" not in game.to_dict()
            proof = nl.solve(game, 1, progress=False)
            assert proof.forced == forces_a_win(game, game.to_move, 1 - begun), seed
            assert not proof.forced or proof.line.result.winner == game.to_move
            found.append(proof.forced)
    assert 3 < sum(found) < len(found) - 3


def test_a_proof_does_not_count_the_taking_of_seats_as_a_turn():
    sides = {"3,0": 4}, {"-3,0": 4, "1,0": 3}
    game = position(*sides, PIE, hostages=[[0, 0], [5, 0]], to_move=1, turns=1)
    proof = nl.solve(game, 1)
    assert (proof.forced, "take" in proof.line) == (True, False)
    assert nl.solve(game.play("take"), 1).forced


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ({"variant": "siege"}, ["variant=siege"]),
        ({"powers": "none,arms-industry", "pie": True}, ["powers=none,arms-industry", "pie=true"]),
        ({"forbid": "nukes+captures"}, ["several tools forbidden to one seat"]),
        (
            {"rulebook": "0.9.8", "hub_origin": False, "water_stones": False},
            ["move_locks=region", "nuke_biohazard=false", "mountain_landing=joining"],
        ),
        ({"powers": "none,none", "corps_range": "two-or-three", "centre_city": False}, []),
    ],
)
def test_the_options_that_no_net_has_learned_are_named(legal, rules, named):
    assert curriculum_of("standard").outside_training(legal, nl.Rules(**rules)) == named
