"""Games as PettingZoo environments."""

import importlib.util
import random
from dataclasses import dataclass, replace

import numpy as np
import pytest
from small_games import Auction, Nim, Pig, Race, ShellGame, TicTacToe

import nukes_lab as nl

pettingzoo_test = pytest.importorskip("pettingzoo.test", reason="It needs the extra 'pettingzoo'.")
# PettingZoo's own test minds the empty mask of an agent whose game is over.
pytestmark = pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")


@dataclass(frozen=True)
class Deal:
    """Seat 0 holds the first card. A sample shuffles the others, as most authors would."""

    cards: tuple
    to_move: int = 0
    result: nl.Result | None = None

    def legal_actions(self):
        return ["play"]

    def play(self, action):
        return replace(self, result=nl.Result(0))

    def sample(self, seat, rng):
        others = [int(card) for card in rng.permutation(np.delete(self.cards, seat))]
        return replace(self, cards=(*others[:seat], self.cards[seat], *others[seat:]))


@dataclass(frozen=True)
class Dealt(nl.Setup):
    seats = 2

    def start(self, first):
        return Deal((1, 2, 3), first)


@dataclass(frozen=True)
class Stairs:
    """Random play never climbs far, and at the top there are new actions and a new word."""

    prizes: int
    step: int = 0
    view: str = "wall"
    result: nl.Result | None = None
    to_move = 0

    def legal_actions(self):
        return ["down", "up"] if self.step < 30 else [f"prize {n}" for n in range(self.prizes)]

    def play(self, action):
        if action == "up":
            return replace(self, step=self.step + 1, view="sky" if self.step == 29 else "wall")
        return replace(self, result=nl.Result(0, action))


@dataclass(frozen=True)
class Tower(nl.Setup):
    prizes: int = 2
    seats = 1

    def start(self, first):
        return Stairs(self.prizes)


def setup_named(source):
    if isinstance(source, str) and source.startswith("openspiel"):
        pytest.importorskip("pyspiel", reason="It needs the extra 'openspiel'.")
    return nl.load_setup(source)


def started(source, seed=0, **options):
    env = nl.pettingzoo_env(setup_named(source), **options)
    env.reset(seed=seed)
    return env


def seen(env, seat):
    array = env.observe(f"player_{seat}")["observation"]
    return {env.observation_names[place]: array[place] for place in np.flatnonzero(array)}


def play(env, *names):
    for name in names:
        env.step(env.action_names.index(name))


def at_random(env, seed):
    """Give the environment before each action of a random game."""
    rng = random.Random(seed)
    env.reset(seed=seed)
    while env.legal_actions:
        yield env
        env.step(rng.choice(list(env.legal_actions)))


NUKES = ["published-standard", "third-turn", "classic-island", "classic-five-seats"]
SPIEL = ["kuhn_poker", "goofspiel(num_cards=3)", "negotiation", "phantom_ttt_ir", "catch"]
OWN = [Nim(seats=3), Pig(), Race(), Auction(), ShellGame()]


@pytest.mark.parametrize("source", [*NUKES, *OWN, *(f"openspiel:{n}" for n in SPIEL)], ids=str)
def test_it_passes_pettingzoos_own_tests(source):
    envs = [nl.pettingzoo_env(setup_named(source)) for _ in range(2)]
    pettingzoo_test.api_test(envs[0], num_cycles=30)
    pettingzoo_test.seed_test(envs.pop, num_cycles=30)


@pytest.mark.filterwarnings("error::nukes_lab.InputWarning")
@pytest.mark.parametrize(
    ("board", "rules"),
    [
        *((board, {}) for board in NUKES),
        ("mirror", {"variant": "siege", "pie": True, "powers": "covert-network"}),
        ("third-turn", {"variant": "fallout", "start_biohazard": "0,0", "rulebook": "0.9.8"}),
        ("mirror", {"flight_length": 1, "max_returns": 6, "powers": "airborne-corps"}),
    ],
)
def test_nukes_has_one_number_for_each_action_and_tells_positions_apart(board, rules):
    env, positions = started(board, rules={"hostages": 8} | rules), {}
    for seed in range(2):
        for _, _ in zip(range(250), at_random(env, seed), strict=False):
            observed = env.observe(env.agent_selection)
            names = [env.action_names[n] for n in np.flatnonzero(observed["action_mask"])]
            assert sorted(names) == sorted(env.game.legal_actions())
            assert positions.setdefault(observed["observation"].tobytes(), env.game) == env.game
    assert len(positions) > 20


def test_nukes_lists_only_what_its_board_and_edition_allow():
    names = started("published-standard").action_names
    kinds = {nl.Action(name).kind for name in names}
    assert kinds == {"return", "move", "nuke", "capture", "convert", "end"}
    pairs, neighbours = 37 * 36, 180
    assert len(names) == 3 * pairs + 37 + (pairs - neighbours) + 2 * 37 + 2


def test_nukes_is_seen_from_the_seats_side():
    env = started("published-standard", rules={"hostages": (12, 7)})
    first, second = seen(env, 0), seen(env, 1)
    home = "{},{}".format(*env.game.homes[0])
    assert first[f"tokens +0 {home}"] == second[f"tokens +1 {home}"] == 4
    assert (first["hostages +0 +1"], second["hostages +0 +1"]) == (12, 7)
    assert first["to_move +0"] == second["to_move +1"] == 1
    assert f"{home} city: 4 of seat 0" in env.render()


def test_the_agent_that_takes_the_opening_plays_on_from_the_openers_home():
    env = started("mirror", rules={"pie": True, "hostages": (1, 3)})
    play(env, env.game.legal_actions()[0], "end", "take")
    assert (env.game.to_move, env.agent_selection) == (1, "player_0")
    play(env, env.game.legal_actions()[0], "end")
    assert (env.game.result.winner, env.rewards) == (1, {"player_0": 1, "player_1": -1})


def test_an_unfinished_game_is_truncated_without_reward():
    env = started("classic-island", rules={"max_turns": 2})
    list(at_random(env, 0))
    assert all(env.truncations.values())
    assert not any([*env.terminations.values(), *env.rewards.values()])


def test_the_losers_pay_the_winner_at_the_end():
    env = started(Nim(stones=4, seats=3))
    play(env, "3")
    assert not any(env.rewards.values())
    play(env, "1")
    assert env.rewards == {"player_0": -0.5, "player_1": 1, "player_2": -0.5}


def test_an_illegal_action_is_named_and_changes_nothing():
    env = started(TicTacToe())
    env.step(4)
    with pytest.raises(nl.InputError, match=r"Action 4 \(4\) is illegal for player_1"):
        env.step(4)
    for bad in (None, -1, 1.5, 10**6):
        with pytest.raises(nl.InputError, match="An action must be a whole number"):
            env.step(bad)
    assert env.agent_selection == "player_1"
    # An empty cell is not seat 0's.
    assert {"cells[4] is known", "cells[3]=None"} <= set(seen(env, 1))


def test_chance_follows_the_seed_and_goes_on_without_one():
    env = started(ShellGame())

    def peas(seed):
        env.reset(seed=seed)
        return [env.reset() or env.game.pea for _ in range(20)]

    assert peas(1) == peas(1) != peas(2)
    assert set(peas(1)) == {0, 1, 2}
    env.reset(options={"first": 1})
    assert env.agent_selection == "player_1"


def test_a_seat_sees_its_own_card_and_no_other():
    env, views = started(Dealt()), []
    for cards in ((1, 2, 3), (1, 3, 2), (2, 1, 3)):
        env.game = Deal(cards)
        views.append(seen(env, 0))
    assert views[0] == views[1] != views[2]
    assert {name for name in views[0] if "cards" in name} == {"cards[0]", "cards[0] is known"}


@pytest.mark.parametrize("source", [Auction(), "openspiel:goofspiel(num_cards=3)"], ids=str)
def test_a_simultaneous_move_is_hidden(source):
    env, views = started(source), []
    for number in list(env.legal_actions)[:2]:
        env.reset(seed=0)
        env.step(number)
        views.append(seen(env, 1))
        assert not env.observe("player_0")["action_mask"].any()
    assert views[0] == views[1]


def test_what_random_play_never_met_can_still_be_seen_and_played():
    env = started(Tower())
    play(env, *["up"] * 30)
    with pytest.warns(nl.InputWarning, match="no entry for 'view=sky'"):
        assert any(name.startswith("spare") for name in seen(env, 0))
    assert env.legal_actions == {2: "prize 0", 3: "prize 1"}
    env.step(3)
    assert env.game.result.by == "prize 1"


def test_too_many_new_actions_are_refused_until_the_set_up_lists_them():
    with pytest.raises(nl.InputError, match=r"no number for 20 legal actions.*all_actions\(\)"):
        play(started(Tower(20)), *["up"] * 30)

    class Listed(Tower):
        def all_actions(self):
            return ["up", "down", *(f"prize {n}" for n in range(self.prizes))]

    env = started(Listed(20))
    play(env, *["up"] * 30, "prize 19")
    assert env.action_space("player_0").n == 22


def test_a_missing_extra_is_one_sentence(monkeypatch):
    find = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda n: None if "zoo" in n else find(n))
    with pytest.raises(nl.InputError, match="needs the extra 'pettingzoo'"):
        nl.pettingzoo_env(Nim())
