import json

import numpy as np
import pandas as pd
import pytest

import nukes_lab as nl
from nukes_lab._analysis.summary import run_document, run_text
from nukes_lab._core.entry import resolve
from nukes_lab._simulation import tallies

PIE = {"pie": True}
# With one hostage each, the side that opened is the first to have none, and so always loses.
SHORT = PIE | {"hostages": 1}


def passer(takes):
    def act(game, rng):
        legal = {str(action): action for action in game.legal_actions()}
        if "take" in legal and takes(game, rng):
            return legal["take"]
        return legal.get("end") or next(a for text, a in legal.items() if text.startswith("return"))

    return act


taker, keeper = passer(lambda *_: True), passer(lambda *_: False)
tosser = passer(lambda _, rng: rng.random() < 0.5)


@pytest.fixture(scope="module")
def at_random(legal):
    return nl.simulate(legal, "random", 6_000, rules=PIE, first="rotate")


@pytest.mark.parametrize(("second", "opener_share"), [(taker, 1), (keeper, 0)])
def test_the_shares_are_those_of_the_player_who_opened(legal, second, opener_share):
    results = nl.simulate(legal, second, 6, rules=SHORT, first="rotate")
    assert (results.games["winner"] != results.games["first"]).all()
    found = nl.advantage(results)
    assert found.by_order["share"].tolist() == [opener_share, 1 - opener_share]
    assert found.by_start.query("first == seat")["share"].tolist() == [opener_share] * 2
    assert found.pie["share"].tolist() == [opener_share, 0, 0.5]
    assert f"the player who opens wins {opener_share:.1%}" in found.findings[0]
    assert f"took over the opener's side in {opener_share:.1%} (" in found.findings[-1]


def test_the_counts_agree_with_the_games(at_random):
    games = at_random.games.dropna()
    opener_won = (games["winner"] == games["first"]) != games["taken"]
    found = nl.advantage(at_random)
    assert found.by_order["wins"].tolist() == [opener_won.sum(), (~opener_won).sum()]
    assert found.pie["share"][0] == at_random.games["taken"].mean()
    assert run_document(at_random)["pie"][0]["measure"] == "pie taken"
    assert "Wins by player:\n  begins in seat 0, random" in run_text(at_random)


def test_choosing_at_random_does_not_make_a_lopsided_board_fair(at_random):
    found = nl.advantage(at_random)
    opener, side = found.by_order.iloc[0], found.pie.iloc[1]
    assert 0.45 < opener["low"] < opener["high"] < 0.55
    assert side["high"] < 0.45
    assert {found.verdict, *found.table["verdict"]} == {"not yet known"}
    assert "by never taking would win" in found.cautions[0]
    assert nl.advantage(at_random, margin=0.2).verdict == "fair"
    unsure = nl.advantage(at_random, margin=0.5 - side["share"] + 0.012)
    assert unsure.verdict == "not yet known"
    assert "more games will tell" in unsure.cautions[0]


def test_a_tournament_credits_the_player_and_not_the_seat(legal):
    players = [nl.policy(taker, name="taker"), nl.policy(keeper, name="keeper")]
    found = nl.tournament(legal, players, games=2, rules=SHORT)
    assert found.by_seat.query("player == 'keeper'")["share"].tolist() == [1, 1]


def test_skill_pays_by_what_the_stronger_player_won(legal):
    results = nl.simulate(legal, "greedy", 4, rules=PIE, first="rotate")
    table = nl.qualities(results, replayed=4, skill_games=200).set_index("measure")
    assert table.loc["skill pays", "low"] > 0.85


@pytest.mark.parametrize("rival", ["random", "greedy", "learned", "search", "mcts"])
@pytest.mark.parametrize("first", [0, 1])
def test_every_kind_of_player_changes_seats(legal, rival, first):
    asked = []

    def spy(game, rng):
        asked.append(game.to_dict())
        return taker(game, rng)

    rival = nl.policy(rival, nodes=20) if rival in ("search", "mcts") else rival
    results = nl.simulate(legal, [spy, rival], 1, rules=PIE | {"hostages": 3}, first=first)
    seen, positions = list(asked), results.replay(0).positions[:-1]
    held = [game.to_dict() for game in positions]
    assert seen == [one for one in held if one["to_move"] == int(one["taken"])]
    assert results.games["taken"][0] or first == 0


def test_stored_resumed_and_tallied_runs_keep_who_took(legal, at_random, tmp_path):
    for games in (100, 300):
        nl.simulate(legal, "random", games, rules=PIE, first="rotate", out=tmp_path)
    stored = nl.load_results(tmp_path)
    pd.testing.assert_frame_equal(stored.games, at_random.games.head(300))
    document = json.loads(json.dumps(tallies.to_document(stored)))
    again = tallies.from_document(document, resolve(legal, PIE), {})
    assert repr(nl.advantage(again)) == repr(nl.advantage(stored))
    assert nl.advantage(again).pie["share"][0] == stored.games["taken"].mean() > 0


def test_a_sweep_speaks_of_the_opener_and_says_how_often_the_pie_was_taken(legal):
    rows = nl.sweep(legal, [taker], rules={"hostages": [1], "pie": [False, True]}, games=2)
    opener = rows[rows["who"] == "moves first"]
    assert opener["share"].tolist() == [0, 1]
    np.testing.assert_array_equal(opener["taken"], [np.nan, 1])
