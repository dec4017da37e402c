import gzip
import json
import random
from pathlib import Path

import pytest

import nukes_lab as nl
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.hexes import coordinates, disc
from nukes_lab._games.nukes.engine.meanings import rulings_of

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "tests" / "samples"


def shared(name):
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"../shared/{name} is absent")
    return path


def shared_cases(name):
    data = shared(f"cases/{name}").read_bytes()
    return [
        json.loads(line) for line in (gzip.decompress(data) if ".gz" in name else data).splitlines()
    ]


def plain(rings=3, biome="field", homes=((3, 0), (-3, 0)), tiles=None):
    """A board of one biome, but for its homes and these tiles."""
    board = dict.fromkeys(disc(rings), biome) | dict.fromkeys(homes, "city")
    return nl.Layout(board, homes).with_tiles(tiles or {})


def random_rules(rng):
    return {name: rng.choice(list(values)) for name, values in rulings_of(nl.Rules()).items()}


def random_position(seed):
    """A crowded position, on a board with holes, under mixed rulings."""
    rng = random.Random(seed)
    places = [coordinates(r) for r in disc(rng.choice([2, 3, 3, 4])) if rng.random() < 0.93]
    tiles = dict(
        zip(
            places,
            rng.choices([*BIOMES, "biohazard"], [8, 4, 3, 2, 2, 1, 1], k=len(places)),
            strict=True,
        )
    )
    seats = rng.choice([2, 3])
    homes = rng.sample(places, seats)
    tiles |= dict.fromkeys(homes, "city")
    units = {
        place: [rng.randrange(seats), rng.choice([1, 1, 1, 2, 2, 3, 3, 4, 5, 8, 9])]
        for place in places
        if tiles[place] != "biohazard" and rng.random() < 0.4
    }
    units |= {home: [seat, rng.randint(1, 9)] for seat, home in enumerate(homes)}
    return {
        "tiles": tiles,
        "homes": homes,
        "units": units,
        "isotopes": [rng.randrange(4) for _ in homes],
        "hostages": [
            [0 if a == b else rng.randint(1, 7) for b in range(seats)] for a in range(seats)
        ],
        "to_move": rng.randrange(seats),
        "rules": random_rules(rng),
    }


def random_play(game, seed):
    """Each position of a random game with the action played in it. Rare kinds come up often."""
    rng = random.Random(seed)
    while game.result is None:
        actions = game.legal_actions()
        kind = rng.choice(sorted({action.kind for action in actions}))
        action = rng.choice([a for a in actions if a.kind == kind or rng.random() < 0.2])
        yield game, action
        game = game.play(action)
