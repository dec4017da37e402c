"""The compiled rules against the naive ones, and the symmetries that both must have."""

import json
import random
import re

import pytest
from steampunk_reference import STATE_KEYS, Twin, keyed
from steampunk_tables import WAYS, sample, wild

import nukes_lab as nl


def state(game):
    written = game.to_dict()
    return {key: written[key] for key in STATE_KEYS}


def play_both(seed):
    rng = random.Random(seed)
    scenario = wild(rng)
    game, twin = nl.Game.from_dict(scenario), Twin(scenario)
    while not game.result:
        legal = game.legal_actions()
        assert sorted(legal) == sorted(twin.legal())
        dice = rng.choice([f"all={rng.randint(1, 8)}", *[f"key={rng.getrandbits(32)}"] * 5])
        is_rolled = game.to_move == "chance"
        action = f"resolve {dice}" if is_rolled else rng.choice(legal)
        game = game.play(action)
        twin.play(action)
        if is_rolled or not action.startswith("order"):
            assert state(game) == twin.state(), action
        if rng.random() < 0.04:
            game = nl.Game.from_dict(json.loads(json.dumps(game.to_dict())))
    assert state(game) == twin.state()


@pytest.mark.parametrize("seed", range(20))
def test_wild_games_go_alike_in_both_engines(seed):
    play_both(seed)


def ready_turns(seed):
    """Give each position of a wild game at which a turn is about to be resolved."""
    setup = nl.load_setup(wild(random.Random(seed)))
    positions = nl.simulate(setup, "random", 1, seed, 1).replay(0).positions
    return [g.to_dict() for g in positions if (g.phase, g.to_move) == ("orders", "chance")]


def mirrored(position):
    """Reflect it from north to south, which swaps left and right in every order."""
    swaps = dict(zip([*WAYS, "L", "R"], [WAYS[0], *WAYS[:0:-1], "R", "L"], strict=True))
    text = re.sub(r"\b([NS][EW]|L|R)\b", lambda found: swaps[found[1]], json.dumps(position))
    return json.loads(
        re.sub(r'"(-?\d+),(-?\d+)"', lambda h: f'"{int(h[1]) + int(h[2])},{-int(h[2])}"', text)
    )


def swapped(position):
    return position | {key: position[key][::-1] for key in ("armies", "homes")}


def with_other_toss(key, which):
    dice = keyed(key)
    return lambda *label: 3 - dice(*label) if label[:4] == (0, 1, 0, which) else dice(*label)


@pytest.mark.parametrize("seed", range(100, 106))
def test_a_mirror_with_the_other_hand_and_a_swap_with_the_other_edge_change_nothing(seed):
    kept, turns = ("units", "markers", "terrain"), ready_turns(seed)
    assert turns
    for key, position in enumerate(turns):
        for change, toss in ((mirrored, 1), (swapped, 0)):
            twin = Twin(position)
            twin.play(f"resolve key={key}", with_other_toss(key, toss))
            expected = change(position | twin.state())
            after = nl.Game.from_dict(change(position)).play(f"resolve key={key}").to_dict()
            assert [after[name] for name in kept] == [expected[name] for name in kept]


def shuffled(value, rng, name=""):
    """Shuffle all whose order the rules leave free: a type's first order is its default."""
    if isinstance(value, dict):
        keys = rng.sample(list(value), len(value))
        within = name if name in ("movement", "gunnery") else None
        return {key: shuffled(value[key], rng, within or key) for key in keys}
    if not isinstance(value, list):
        return value
    items = [shuffled(item, rng, "home" if name == "homes" else "") for item in value]
    fixed = {"traits": 0, "home": 0, "gunnery": 0, "movement": 1}.get(name, len(items))
    return items[:fixed] + rng.sample(items[fixed:], len(items) - fixed)


@pytest.mark.parametrize("player", ["random", "greedy"])
def test_shuffled_lists_give_the_very_same_games(player):
    setup = sample("iron-and-horde", design=2)
    other = shuffled(setup.to_dict(), random.Random(1))
    assert json.dumps(other["types"]) != json.dumps(setup.to_dict()["types"])
    one, two = (nl.simulate(s, player, 8, 1, 1).games for s in (setup, nl.load_setup(other)))
    assert one.equals(two)
