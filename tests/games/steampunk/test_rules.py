"""The known answers of the rules, and what the game object promises."""

import json
import pickle
import re

import numpy as np
import pytest
from steampunk_reference import keyed
from steampunk_tables import field, sample, skirmish, standing

import nukes_lab as nl
from nukes_lab._analysis.intervals import share_interval
from nukes_lab._games.steampunk.engine import survey

FIRE, WAIT = "-+-+- Fire+-", "-+-+- -+-"
ONLY_KILLS = {"tables": {"regular": [[4, ["kill"]]]}}


def game_of(scenario, **units):
    return nl.Game.from_dict(scenario | {"units": units})


def happens(game, event, chance, seeds=2500):
    count = sum(event(game.play(f"resolve {seed}")) for seed in range(seeds))
    low, high = share_interval(count, seeds, 1e-4)
    return low < chance < high


@pytest.mark.parametrize(("need", "chance"), [(5, 1 / 3), (7, 1 / 18), (8, 1 / 54)])
def test_a_shot_is_open_ended(need, chance):
    kind = {"traits": [f"shot {5 - need}"]}
    scenario = field(weapon={"damage": None, "effects": ["destroy"]}, kind=kind)
    game = game_of(scenario, a=standing("0,0", order=FIRE), b=standing("2,0", order=WAIT))
    assert survey.roll_needed(game, "a", "b") == {"gun": (1, need, 0, 5)}
    assert happens(game, lambda after: bool(after.result), chance)


@pytest.mark.parametrize(("at", "chance"), [("0,0", 1 / 2), ("1,0", 10 / 27)])
def test_piercing_falls_with_distance(at, chance):
    kind = {"armour": 4, "traits": ["shot 4"], **ONLY_KILLS}
    scenario = field(weapon={"ap": 3, "damage": "d6+1"}, kind=kind)
    game = game_of(scenario, a=standing("-2,0", order=FIRE), b=standing(at, order=WAIT))
    assert happens(game, lambda after: bool(after.result), chance)


def test_the_senior_seat_wins_a_tied_assault():
    scenario = field(assault={"dice": 4, "damage": "d4-9"})
    scenario["armies"][1]["nation"] = "spartan"
    game = game_of(scenario, a=standing("0,0", order="F+-+- -+-"), b=standing("1,0", "W", WAIT))
    assert happens(game, lambda after: after.units["a"]["at"] == "1,0", 2320 / 6561)


@pytest.mark.parametrize(
    ("painted", "hidden", "seen"),
    [
        ({"1,0": "forest"}, ["2,0"], ["1,0", "1,1"]),
        ({"1,0": "forest", "0,1": "building"}, ["2,0", "1,1"], ["0,1"]),
        ({"1,0": "forest", "0,0": "hill"}, ["2,0", "3,0"], ["4,0"]),
    ],
)
def test_sight(painted, hidden, seen):
    scenario = field(4)
    game = nl.Game.from_dict(scenario | {"terrain": scenario["terrain"] | painted})
    hexes, sight = survey.hexes(game), survey.sight(game)
    row = dict(zip(hexes, sight[hexes.index("0,0")], strict=True))
    assert [at for at in (*hidden, *seen) if row[at]] == seen
    assert (sight == sight.T).all() and survey.sight(game, (True, True)).all()


def test_keyed_dice():
    assert [keyed(1)(1, 2, 0, i, 6) for i in range(6)] == [6, 5, 2, 6, 3, 4]
    kind = {"models": ["soldier"] * 6, "tables": {"regular": []}}
    scenario = field(weapon={"damage": None, "effects": ["wound 1"]}, kind=kind)
    game = game_of(scenario, a=standing("0,0", order=FIRE), b=standing("2,0", order=WAIT))
    assert game.play("resolve key=1").units["b"]["wounds"] == 3


def test_reach_pays_for_rough_ground_and_goes_round_buildings():
    scenario = field()
    scenario["terrain"] |= {"1,0": "rough", "-1,0": "building"}
    turns = survey.reach(game_of(scenario, a=standing("0,0")), "a", 4)
    assert [turns.get(at) for at in ("0,0", "0,1", "1,0", "-1,0", "-2,0")] == [0, 1, 2, None, 3]


def test_a_turn_can_be_seen_step_by_step():
    game = game_of(
        field(), a=standing("0,0", order="360+F+- Fire+- SE"), b=standing("2,0", "W", WAIT)
    )
    steps = game.steps("resolve all=1")
    seen = [
        (p["units"]["a"]["ammo"], p["units"]["a"]["facing"], p["units"]["a"]["at"])
        for _, p in steps
    ]
    assert seen[:3] == [(0, "E", "0,0"), (0, "SE", "0,0"), (0, "SE", "0,1")]
    assert (len(steps), steps[-1][1]) == (11, game.play("resolve all=1").to_dict())


def test_a_table_that_feeds_on_itself_does_not_hang():
    kind = {"tables": {"regular": [[-9, ["burn"] * 9]]}, "traits": ["resist acid -9"]}
    game = game_of(field(kind=kind), a=standing("0,0", burning=1, acid=1), b=standing("2,0"))
    assert nl.simulate(game, "greedy", 1, workers=1).replay(0).final.units["a"]["burning"] <= 10_000


def test_any_seed_resolves_and_roll_draws_one():
    game = game_of(field(), a=standing("0,0", order=FIRE), b=standing("2,0", order=FIRE))
    assert game.legal_actions() == ["resolve 0"] and not hasattr(game, "chances")
    assert game.play(f"resolve {10**30}") == game.play(game.action(f"resolve {10**30}"))
    rolls = {game.roll(np.random.default_rng(seed)) for seed in (1, 1, 2)}
    assert len(rolls) == 2 and all(re.fullmatch(r"resolve \d+", roll) for roll in rolls)


def test_an_action_may_be_typed_loosely():
    game = game_of(field(), a=standing("0,0"), b=standing("2,0"))
    assert game.action("  Order A 360° + f + -   fire+- ne") == "order a 360+F+- Fire+- NE"
    start = skirmish().start(None)
    assert start.action("PAINT \u22121, 1 Hill") == "paint -1,1 hill"


@pytest.mark.parametrize(
    ("played", "action", "cause"),
    [
        (0, "paint 0,-1 hill", "of its home"),
        (0, "paint 0,1 clear", "another terrain"),
        (0, "paint 0,1 lava", "Unknown terrain"),
        (0, "resolve 1", "seat 0 is to paint"),
        (0, "", "Unknown action"),
        (2, "resolve all=0", "at least 1"),
        (2, f"resolve key={2**32}", "The key"),
        (2, "resolve -1", "resolve SEED"),
        (2, "done", "chance is to move"),
        (3, "pass", "stages 2 and 3"),
        (3, "place b 0,-1 E slow", "cannot place b"),
        (3, "place a 0,0 E slow", "in its home"),
        (3, "place a 9,9 E slow", "not on the board"),
        (3, "place a 0,1 E fast", "no movement orders"),
        (6, "order b -+-+- -+-", "to order a"),
        (6, "order a F+F+F -+-", "has no order"),
        (6, "order a F+-+- -+- NE", "takes no heading"),
    ],
)
def test_an_illegal_action_is_refused_with_its_cause(played, action, cause):
    game = skirmish().start(None)
    for _ in range(played):
        game = game.play(game.legal_actions()[-1])
    with pytest.raises(ValueError, match=cause):
        game.play(action)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"units": {"c": standing("0,0")}}, "Unknown unit"),
        ({"units": {"a": standing("7,0")}}, "not on the board"),
        ({"units": {"a": standing("0,0", models=2)}}, "from 1 to 1"),
        ({"units": {"a": standing("0,0", poison=[7])}}, "poison's die"),
        ({"units": {"a": standing("0,0", bleeding=[10**6])}}, "at most 100"),
        ({"units": {"a": standing("0,0", aim=["7,0", 1])}}, "not on the board"),
        ({"units": {"a": standing("0,0", orders=[WAIT] * 2)}}, "1 order at most"),
        ({"units": {"a": standing("0,0"), "b": standing("0,0")}}, "are enemies"),
        ({"units": {"a": {"at": "0,0"}}}, "lacks"),
        ({"markers": {"0,0": {"poison_cloud": [1, 4, 99]}}}, "must read"),
        ({"turn": 13}, "The turn"),
        ({"phase": "over"}, "'result'"),
        ({"designs": [{"0,0": "hill"}, {}]}, "painted"),
        ({"deploy": {"stage": 1, "left": 1}, "to_move": 0}, "nothing to place"),
        (
            {"armies": [{"budget": {"mp": 3}, "units": {"a": {"type": "soldier"}}}, {"units": {}}]},
            "budget",
        ),
    ],
)
def test_a_faulty_position_is_refused_with_its_cause(changes, cause):
    with pytest.raises(ValueError, match=cause):
        nl.Game.from_dict(field() | changes)


def test_a_position_may_hold_a_speed_and_a_die_that_no_unit_names():
    unit = standing("0,0", order="F+-+- -+-", speed="rest", bleeding=[30])
    game = game_of(field(kind={"tables": {"regular": []}}), a=unit, b=standing("2,0", order=WAIT))
    after = pickle.loads(pickle.dumps(game)).play("resolve all=2").units["a"]
    assert (after["at"], after["speed"], after["bleeding"]) == ("0,0", "rest", [30])


def test_views_and_samples_keep_the_enemys_secrets():
    setup = sample("iron-and-horde", design=1, turns=3)
    positions, hidden = nl.simulate(setup, "greedy", 1, workers=1).replay(0).positions, 0
    assert setup.start(None) == nl.Game.from_dict(json.loads(json.dumps(setup.to_dict())))
    for game in (*positions[:4], *positions[4::5]):
        for seat in (0, 1):
            view, whole = game.view(seat), game.to_dict()
            enemies = {n: u for n, u in whole["units"].items() if n[0] == "ba"[seat]}
            tokens = sorted(unit["at"] for unit in enemies.values() if unit["hidden"])
            shown = {n: u | {"orders": []} for n, u in enemies.items() if not u["hidden"]}
            own = {n: u for n, u in whole["units"].items() if n not in enemies}
            designs = [paint if n == seat else {} for n, paint in enumerate(whole["designs"])]
            assert view == whole | {"units": own | shown, "tokens": tokens, "designs": designs}
            drawn = game.sample(seat, np.random.default_rng(1))
            assert drawn.view(seat) == view
            again, other = (one.sample(seat, np.random.default_rng(2)) for one in (game, drawn))
            assert again == other
            hidden += len(tokens)
    assert hidden
