import random
from collections import Counter

import pytest
from classic_reference import FATAL, SIDES, Reference
from helpers import random_play

import nukes_lab as nl
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.hexes import coordinates, disc


def crowded(seed):
    """A position with holes and rivers, for two to eight seats, under mixed rulings."""
    rng = random.Random(seed)
    seats = rng.choice([2, 2, 3, 3, 4, 5, 8])
    places = [
        r for r in disc(rng.choice([2, 3, 3] if seats < 5 else [3, 4])) if rng.random() < 0.95
    ]
    kinds, wet = [*BIOMES, "biohazard", "river"], rng.choice([0, 2, 6])
    tiles = {r: rng.choices(kinds, [9, 4, 3, 2, 2, 2, 1, wet])[0] for r in places}
    homes = rng.sample(places, seats)
    tiles |= dict.fromkeys(homes, "city")
    fill = rng.choice([0.06, 0.3, 0.6, 0.85])
    units = {
        region: [rng.randrange(seats), tokens]
        for region, tokens in ((r, rng.choice([1, 1, 1, 2, 2, 3, 3, 4, 5, 8])) for r in places)
        if tiles[region] in BIOMES and (tiles[region], tokens) not in FATAL and rng.random() < fill
    }
    units |= {home: [seat, rng.randint(1, 9)] for seat, home in enumerate(homes)}
    for region in (r for r in places if tiles[r] == "river"):
        tiles[region] = "river " + "-".join(rng.sample(SIDES, rng.choice([2, 2, 3, 5])))
    return {
        "edition": "classic",
        "tiles": {coordinates(region): tile for region, tile in tiles.items()},
        "homes": list(map(coordinates, homes)),
        "units": {coordinates(region): unit for region, unit in units.items()},
        "isotopes": [rng.choice([0, 0, 0, 1]) for _ in homes],
        "hostages": [[rng.randint(1, 4) * (a != b) for b in range(seats)] for a in range(seats)],
        "to_move": rng.randrange(seats),
        "rules": {
            "home_nuked_by": rng.choice(["blast", "direct", "direct"]),
            "exploration": rng.random() < 0.3,
            "max_turns": rng.choice([8, 30]),
        },
    }


def agrees(seed):
    position, seen = crowded(seed), Counter()
    final, naive = nl.Game.from_dict(position), Reference(position)
    for game, action in random_play(final, seed):
        assert (game.to_move, sorted(game.legal_actions())) == (naive.to_move, sorted(naive.legal))
        naive.play(action)
        final, seen[action.kind] = game.play(action), 1
        assert (final.units, final.isotopes) == (naive.units, tuple(naive.nukes)), (seed, action)
        assert list(map(list, final.hostages)) == naive.hostages
    assert (final.result.winner, final.result.by) == naive.result
    return seen + Counter([final.result.by])


def test_the_kernel_agrees_with_the_naive_engine_in_games_that_use_every_rule():
    # The last three end by exploration or by occupation, which random play seldom does.
    seen = sum(map(agrees, [*range(110), 139, 214, 470]), Counter())
    words = "return move nuke support smother sacrifice accept refuse harvest pass"
    words += " occupation annihilation attrition exploration unfinished"
    assert set(seen) == set(words.split())


def tokens_of(game, seat):
    standing = sum(count for owner, count in game.units.values() if owner == seat)
    return standing + sum(row[seat] for row in game.hostages) + game.isotopes[seat]


@pytest.mark.parametrize("seed", range(1_000, 1_030))
def test_what_holds_at_every_step(seed):
    for game, action in random_play(nl.Game.from_dict(crowded(seed)), seed):
        after = game.play(action)
        assert all(tokens_of(after, s) <= tokens_of(game, s) for s in range(game.seats))
        for region, (_, count) in after.units.items():
            assert count <= 9 and after.tiles[region] in BIOMES
            assert (after.tiles[region], count) not in FATAL
        again = nl.Game.from_dict(game.to_dict())
        assert (again, again.legal_actions()) == (game, game.legal_actions())
        assert again.play(action) == after


@pytest.mark.parametrize("seed", range(2_000, 2_012))
def test_every_illegal_action_is_refused_with_a_reason(seed):
    rng = random.Random(seed)
    for game, _ in random_play(nl.Game.from_dict(crowded(seed)), seed):
        a, b = (coordinates(rng.choice(list(places))) for places in (game.units, game.tiles))
        tries = [f"move {rng.randint(1, 3)} {a} {b}", f"nuke {a} {b}", "pass", "accept", "harvest"]
        tries += [
            f"{word} {a}" for word in ("return", "support", "smother", "sacrifice", "capture")
        ]
        for action in set(tries) - set(game.legal_actions()):
            with pytest.raises(ValueError, match=r"is illegal: (?!None)\S+"):
                game.play(action)
