"""The compiled rules against the plain ones, and what no game may create or lose."""

import random
from collections import Counter

import pytest
from risk_reference import Reference
from risk_tables import random_setup, tidied

import nukes_lab as nl
from nukes_lab._games.risk_legacy.board.components import SCAR_CARDS
from nukes_lab._games.risk_legacy.kernel.actions import VERBS


def eager(game, rng):
    """Choose a verb first, and seldom pass, so that short games reach the rarer rules."""
    legal = game.legal_actions()
    verbs = sorted({action.split()[0] for action in legal})
    weights = [{"pass": 0.3, "maneuver": 0.2, "attack": 3}.get(verb, 1) for verb in verbs]
    [verb] = rng.choices(verbs, weights)
    return rng.choice([action for action in legal if action.split()[0] == verb])


def test_both_engines_agree_on_every_action_and_every_turn():
    verbs, endings = Counter(), Counter()
    for seed in range(70):
        setup, rng = random_setup(seed), random.Random(seed)
        game, twin = setup.start(), Reference(setup.to_dict())
        asking = twin.game()
        who, weights = next(asking)
        for step in range(500):
            where = f"seed {seed}, step {step}"
            assert (game.to_move, sorted(game.legal_actions())) == (who, sorted(weights)), where
            if who == "chance":
                total = weights.total()
                assert game.chances() == {text: n / total for text, n in weights.items()}, where
            assert (game.phase == "turn") == (twin.p["phase"] == "turn"), where
            if game.phase in ("turn", "over"):
                assert tidied(game.to_dict()) == tidied(twin.p), where
            if game.result:
                endings[game.result.by] += 1
                break
            action = eager(game, rng)
            verbs[action.split()[0]] += 1
            game, (who, weights) = game.play(action), asking.send(action)
    assert set(verbs) == set(VERBS)
    assert set(endings) == {"stars", "elimination"}


@pytest.mark.parametrize("player", ["random", "greedy", "search"])
def test_compiled_players_play_legally_and_nothing_is_made_or_lost(player):
    for seed in range(6):
        setup = random_setup(1000 + seed).with_rules({"max_rounds": 5})
        record = nl.simulate(setup, player, 1, seed, 1).replay(0)
        for before, action, game in zip(
            record.positions, record, record.positions[1:], strict=False
        ):
            check_troops(before, action, game)
            if game.phase in ("turn", "over"):
                check_pieces(setup, game, record if game.result else None)


def check_troops(before, action, game):
    """Only some actions change the number of troops, and each by so much."""
    gained = sum(n for _, n in game.troops.values()) - sum(n for _, n in before.troops.values())
    if before.phase == "place":
        assert gained == 1
    elif before.phase == "moving_in" or action.split()[0] in ("attack", "dice", "expand", "to"):
        assert gained == 0
    elif before.phase == "expanding":
        [entered] = game.troops.keys() - before.troops.keys()
        assert gained == -before.board.toll(entered)
    elif before.phase == "roll" and game.phase != "missile_window":
        assert gained < 0


def check_pieces(setup, game, actions):
    position = game.to_dict()
    seats = position["seats"]
    cards = [*position["row"], *position["discard"], *(c for seat in seats for c in seat["cards"])]
    assert len(cards) == len(set(cards))
    assert 0 <= sum(seat["coins"] for seat in seats) <= setup.rules.coin_cards
    assert len(set(game.hqs.values())) == len(game.hqs)
    for number, seat in enumerate(seats):
        hqs = sum(game.troops.get(t, [None])[0] == number for t in game.hqs)
        assert game.stars[number] == seat["tokens"] + hqs
        assert min(seat["tokens"], seat["missiles"], seat["coins"]) >= 0
    if actions is not None:
        played = Counter(action.split()[1] for action in actions if action.startswith("play "))
        for kind in SCAR_CARDS:
            assert game.board.supply[kind] + played[kind] == setup.board.supply[kind]
