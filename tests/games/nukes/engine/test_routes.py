import json
import random

import pytest
from helpers import shared

import nukes_lab as nl
from nukes_lab._games.nukes.board.hexes import NUMBER, coordinates, disc, distance
from nukes_lab._games.nukes.engine.game import states_of
from nukes_lab._games.nukes.kernel.tokens import AIRBORNE, ARTILLERY
from nukes_lab._games.nukes.standard.kernel.queries import fight_at


def position(tiles, units, origin, target):
    return nl.Game.from_dict(
        {
            "tiles": {coordinates(region): biome for region, biome in tiles.items()},
            "homes": [None, None],
            "units": {coordinates(region): unit for region, unit in units.items()}
            | {coordinates(origin): [0, 3], coordinates(target): [1, 9]},
            "isotopes": [0, 0],
            "hostages": [[0, 5], [5, 0]],
            "to_move": 0,
        }
    )


def bonus(game, kind, origin, target):
    comes, gained, _, _ = fight_at(states_of(game), kind, NUMBER[origin], NUMBER[target])
    return gained if comes else None


def most_by_every_route(hubs, cities, hop, origin, target):
    """Whole subsets of hubs at a time, with no bound."""
    found, routes = [], {(origin, frozenset())}
    while routes:
        found += [len(used & cities) for at, used in routes if distance(at, target) == hop]
        routes = {
            (hub, used | {hub})
            for at, used in routes
            for hub in hubs - used
            if distance(at, hub) == hop
        }
    return max(found, default=None)


@pytest.mark.parametrize(("kind", "hop"), [(ARTILLERY, 1), (AIRBORNE, 2)])
def test_the_bounds_lose_no_route(kind, hop):
    for seed in range(40):
        rng = random.Random(seed)
        hubs = set(rng.sample(disc(2 if hop == 1 else 3), 15))
        origin, target = rng.choice(
            [(a, b) for a in sorted(hubs) for b in sorted(hubs) if distance(a, b) > 1]
        )
        hubs -= {origin, target}
        cities = {hub for hub in sorted(hubs) if rng.random() < 0.6}
        tiles = dict.fromkeys(disc(3), "field") | dict.fromkeys(cities, "city")
        game = position(tiles, {hub: [0, 3] for hub in hubs - cities}, origin, target)
        most = most_by_every_route(hubs, cities, hop, origin, target)
        assert bonus(game, kind, origin, target) == most, seed


def test_a_city_in_a_dead_end_does_not_send_the_search_down_every_route():
    """There are more routes through these 59 hubs than could ever be tried."""
    tiles = dict.fromkeys(disc(6), "field") | {(5, 0): "city"}
    game = position(tiles, {hub: [0, 3] for hub in disc(4)}, (-4, 0), (0, 4))
    assert bonus(game, ARTILLERY, (-4, 0), (0, 4)) == 0


def test_a_route_ends_through_only_one_of_two_narrow_cities():
    tiles = dict.fromkeys(disc(6), "field") | {(5, 0): "city", (6, -2): "city"}
    hubs = [*disc(4), (5, -2)]
    game = position(tiles, {hub: [0, 3] for hub in hubs if hub != (4, -1)}, (-4, 0), (6, -1))
    assert bonus(game, ARTILLERY, (-4, 0), (6, -1)) == 1


def test_expert_finds_the_win_in_a_crowded_position():
    game = nl.Game.from_dict(json.loads(shared("cases/crowded-position.json").read_text()))
    expert = nl.policy("expert", nodes=20)
    for _ in range(2):
        game = game.play(expert.choose(game, seed=1))
    assert game.result == nl.Result(1, "nuke")
