"""Set-ups, positions and actions as users hand them in, right and wrong."""

import json
import pickle
import random

import numpy as np
import pytest
from helpers import SAMPLES
from risk_tables import after, position, random_setup, ring

import nukes_lab as nl

TROOPS = {"T0": [0, 6], "T1": [1, 3], "T5": [2, 2]}
BATTLE = ("pass", *["place T0"] * 3, "attack T0 T1", "dice 3", "dice 2")


def test_a_set_up_is_the_position_before_setup():
    setup = nl.load_setup("risk-world", seats=3, loot="everything", trade_table="1,2,3,4,5,6,7,8,9")
    written = json.loads(json.dumps(setup.to_dict()))
    assert (written["game"], written["phase"]) == ("risk-legacy", "setup")
    assert written["seats"] == [{"player": f"Player_{n}"} for n in (1, 2, 3)]
    assert written["rules"]["trade_table"] == [*range(1, 10)]
    assert nl.Game.from_dict(written) == setup.start(None) != setup.start(1)
    assert nl.load_setup(json.dumps(written)).to_dict() == written
    assert setup.start(None).chances() == {"power hq_fort": 0.5, "power double_six": 0.5}


def test_players_keep_their_seats_when_the_table_changes():
    setup = nl.load_setup("risk-world", players="Ann Lee, Player 4, Bo")
    assert setup.players == ("Ann_Lee", "Player_4", "Bo")
    assert setup.with_rules({"seats": "4"}).players == (*setup.players, "Player_5")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seats": 2}, "seats must be a whole number from 3 to 5"),
        ({"seats": "many"}, "seats must be a whole number"),
        ({"lot": "cards"}, "did you mean 'loot'"),
        ({"loot": "all"}, "loot must be cards or everything"),
        ({"stars_to_win": 2}, "from 3 to 999"),
        ({"trade_table": [1, 2]}, "must be 9 numbers"),
        ({"players": ["Ann", "Ann", "Bo"]}, "'Ann' has two seats"),
        ({"players": "a,b,c,d", "seats": 3}, "4 players cannot sit in 3 seats"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(nl.InputError, match=message):
        nl.load_setup("risk-world", **options).start(None)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"troops": {"T00": [0, 1]}}, "'T00' .did you mean 'T0'"),
        ({"troops": {"T0": [3, 1]}}, "from 0 to 2"),
        ({"troops": {"T0": [0, -1]}}, "at least 0"),
        ({"order": [0, 0, 1]}, "each seat once"),
        ({"to_move": 5}, "to_move must be"),
        ({"row": ["T1"], "discard": ["T1"]}, "'T1' is in two places"),
        ({"row": ["T1", "T2", "T3", "T4", "T5"]}, "a list of 4"),
        ({"row": ["T1"], "board": {"coins": {"T1": 0}}}, "has no card"),
        ({"seats": [{"coins": 11}, {}, {}]}, "only 10"),
        ({"seats": [{"faction": "F1"}, {}, {}]}, "Two seats play"),
        ({"seats": [{"faction": None}, {}, {}]}, "Seat 0 has no faction"),
        ({"seats": [{}, {"out": True}, {}]}, "eliminated, and yet has troops"),
        ({"seats": [{}, {}]}, "3 to 5 seats"),
        ({"board": {"factions": {"F0": {}}}}, "1 faction in play"),
        ({"board": {"factions": {f"F{n}": {} for n in range(13)}}}, "may have 12 factions"),
        ({"mission": "M"}, "Unknown mission"),
        ({"phase": "war"}, "needs its 'progress'"),
        ({"phase": "over"}, "needs its 'result'"),
        ({"phase": "setup"}, "before setup has no"),
        ({"troop": {}}, "did you mean 'troops'"),
    ],
)
def test_a_wrong_position_is_refused_with_its_cause(changes, message):
    with pytest.raises(nl.InputError, match=message):
        nl.Game.from_dict(position(**{"troops": TROOPS} | changes))


def test_an_action_may_be_typed_loosely_and_a_wrong_one_names_the_right_ones():
    game = after(position(TROOPS), *BATTLE[:4])
    assert game.play(" Attack  t0 t1") == game.play("attack T0 T1")
    with pytest.raises(nl.InputError, match=r"seat 0 may play 'attack T0 T1'\.$"):
        game.play("attack T0 T5")


def test_a_stored_position_in_a_battle_still_opens():
    game = nl.Game.from_dict(json.loads((SAMPLES / "risk-position-1.json").read_text()))
    seats = [{"missiles": 1}, {"scar": "ammo"}, {}]
    assert game == after(position(TROOPS, seats=seats), *BATTLE, "pass", "roll 5,3,1/5,2")
    assert game.play("missile attack 5").troops["T1"] == (1, 1)
    assert pickle.loads(pickle.dumps(game)) == game


def test_a_damaged_position_in_mid_turn_is_refused_or_plays_on():
    rng, refused, played = random.Random(1), 0, 0
    for seed in range(12):
        setup = random_setup(seed).with_rules({"max_rounds": 3})
        positions = nl.simulate(setup, "greedy", 1, workers=1).replay(0).positions
        for game in rng.sample([one for one in positions if one.mid_turn and not one.result], 8):
            damaged, other = game.to_dict(), rng.choice(positions).to_dict()
            key = rng.choice(["phase", "progress", "troops", "seats", "step", "origin"])
            if key in ("step", "origin"):
                damaged["progress"][key] = rng.randrange(-1, 8)
            else:
                damaged[key] = other.get(key)
            try:
                opened = nl.Game.from_dict(damaged)
            except nl.InputError:
                refused += 1
                continue
            if not opened.result:
                assert nl.simulate(opened, "greedy", 1, workers=1).replay(0).final.mover != -1
                played += 1
    assert min(refused, played) > 15


def test_a_sample_keeps_what_a_seat_knows_and_deals_the_rest_again():
    seats = [{"scar": "bunker"}, {"scar": "ammo"}, {}]
    game = nl.Game.from_dict(position(TROOPS, seats=seats, board={"packs": ["draft"]}))
    rng = np.random.default_rng(1)

    def dealt(game):
        return [
            tuple(s["scar"] for s in game.sample(0, rng).to_dict()["seats"]) for _ in range(400)
        ]

    hands = dealt(game)
    assert set(hands) == {("bunker", kind, None) for kind in ("bunker", "ammo", "biohazard")}
    assert hands.count(("bunker", "bunker", None)) == pytest.approx(400 * 2 / 8, abs=30)
    asked = after(game, *BATTLE, "pass")
    assert asked.to_move == 1
    assert {hand[1] for hand in dealt(asked)} == {"bunker", "ammo"}
    assert "ammo" not in str(game) + repr(game)


def test_the_draft_decides_who_moves_first():
    setup = ring(12)
    drafted = setup.with_board(setup.board.replace(packs=["draft"]))
    with pytest.raises(nl.InputError, match="the draft decides"):
        nl.simulate(drafted, "greedy", 1, first=1)
    results = nl.simulate(drafted, "greedy", 6, workers=1)
    for row in results.games.itertuples():
        assert results.replay(row.game).final.order[0] == row.first
