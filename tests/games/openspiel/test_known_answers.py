"""The verdict finds what theory knows."""

import pytest

import nukes_lab as nl

pytest.importorskip("pyspiel", reason="It needs the extra 'openspiel'.")


def games_of(name, player, games):
    setup = nl.load_setup(f"openspiel:{name}")
    return nl.simulate(setup, player, games, seed=1, workers=1, progress=False)


def test_random_tic_tac_toe_gives_the_starter_737_in_1260():
    results = games_of("tic_tac_toe", "random", 10_000)
    assert (results.games["winner"] == 0).sum() / 10_000 == pytest.approx(737 / 1260, abs=0.015)
    found = nl.advantage(results)
    starter = found.by_order.iloc[0]
    # The tables leave out the draws, which are 160 in 1260.
    assert starter["low"] < 737 / 1100 < starter["high"]
    assert found.verdict == "unfair"


def test_strong_play_draws_tic_tac_toe():
    assert set(games_of("tic_tac_toe", "mcts-1600", 8).games["ending"]) == {"draw"}


@pytest.mark.parametrize(
    ("name", "winner"),
    [
        ("nim(pile_sizes=1;2;2,is_misere=False)", 0),
        ("nim(pile_sizes=1;2;3,is_misere=False)", 1),
        ("hex(board_size=3)", 0),
    ],
)
def test_a_solved_game_goes_to_the_seat_that_theory_names(name, winner):
    found = nl.advantage(games_of(name, "mcts-300", 30))
    assert found.verdict == "unfair"
    assert found.by_home["share"][winner] > 0.9


def test_a_small_pig_comes_near_its_exact_value():
    goal = 6
    states = [(a, b, pot) for a in range(goal) for b in range(goal) for pot in range(goal - a)]
    values = dict.fromkeys(states, 0.5)
    for _ in range(60):
        for own, other, pot in states:
            rolled = sum(values.get((own, other, pot + pips), 1) for pips in range(2, 7))
            roll = (rolled + 1 - values[other, own, 0]) / 6
            values[own, other, pot] = max(roll, 1 - values[other, own + pot, 0])
    starter = nl.advantage(games_of(f"pig(winscore={goal})", "mcts-30", 400)).by_order.iloc[0]
    assert starter["low"] < values[0, 0, 0] < starter["high"] < starter["low"] + 0.1
