"""Monte Carlo search, on games whose best actions are known."""

from collections import Counter
from dataclasses import dataclass, replace

import pytest
from small_games import Auction, Bids, ShellGame, Shells

import nukes_lab as nl

MCTS = nl.policy("mcts", nodes=300)


@dataclass(frozen=True)
class Tree:
    """A node is a winner, None for a draw, (seat, {action: node}) or ("chance", [(odds, node)])."""

    node: object
    seats: int = 2

    @property
    def to_move(self):
        return self.node[0]

    @property
    def result(self):
        return None if isinstance(self.node, tuple) else nl.Result(self.node)

    def legal_actions(self):
        return list(self.node[1])

    def chances(self):
        return {place: odds for place, (odds, _) in enumerate(self.node[1])}

    def play(self, action):
        below = self.node[1][action]
        return replace(self, node=below[1] if self.to_move == "chance" else below)


class Rolled:
    """The same tree, with dice that cannot be listed."""

    def __init__(self, tree):
        self.tree, self.result, self.legal_actions = tree, tree.result, tree.legal_actions
        self.to_move = None if tree.result else tree.to_move

    def roll(self, rng):
        return int(rng.choice(len(odds := list(self.tree.chances().values())), p=odds))

    def play(self, action):
        return Rolled(self.tree.play(action))


def choices(game, seeds=20):
    return Counter(MCTS.choose(game, seed=seed) for seed in range(seeds))


@pytest.mark.parametrize("form", [lambda tree: tree, Rolled], ids=["listed", "rolled"])
def test_chance_is_weighed_by_its_odds_and_not_by_its_outcomes(form):
    many = ("chance", [(0.7, 1), *[(0.3 / 9, 0)] * 9])
    likely = ("chance", [(0.7, 0), *[(0.3 / 9, 1)] * 9])
    assert choices(form(Tree((0, {"many wins": many, "a likely win": likely})))) == {
        "a likely win": 20
    }


def test_a_draw_is_worth_more_than_a_poor_gamble_and_less_than_a_good_one():
    for odds, best in ((0.45, "draw"), (0.55, "gamble")):
        gamble = ("chance", [(odds, 0), (1 - odds, 1)])
        assert choices(Tree((0, {"draw": None, "gamble": gamble}))) == {best: 20}


def test_each_seat_plays_for_itself():
    """Seat 1 could spite seat 0, and does better by a gamble that seat 0 mostly wins."""
    trusting = (1, {"spite": 2, "gamble": ("chance", [(0.7, 0), (0.3, 1)])})
    wary = ("chance", [(0.4, 0), (0.6, 2)])
    assert choices(Tree((0, {"trust": trusting, "beware": wary}), seats=3)) == {"trust": 20}


def test_the_choice_is_the_same_whatever_the_secret():
    for seed in range(10):
        assert len({MCTS.choose(Shells(0, pea), seed=seed) for pea in range(3)}) == 1
        assert len({MCTS.choose(Bids(0, pending=card), seed=seed) for card in (1, 2, 3, 4)}) == 1


def test_it_guesses_no_better_than_chance():
    guesser = nl.advantage(nl.simulate(ShellGame(), "mcts-30", 600, workers=1)).by_order.iloc[0]
    assert guesser["low"] < 1 / 3 < guesser["high"] < 0.4


@pytest.mark.slow
def test_it_beats_random_play_in_a_simultaneous_game_whose_order_gives_no_edge():
    won = nl.tournament(Auction(), ["mcts-60", "random"], games=60).payoffs.iloc[0]
    assert (won["player"], won["low"] > 0.6) == ("mcts-60", True)
    first = nl.advantage(nl.simulate(Auction(), "mcts-30", 600)).by_order.iloc[0]
    assert first["low"] < 0.5 < first["high"]
