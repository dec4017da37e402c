import gzip
import json
import random
from pathlib import Path

import pytest

import nukes_lab as nl
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.hexes import coordinates, disc
from nukes_lab._games.nukes.engine.meanings import (
    choices_of,
    limits_of,
    rulings_of,
    seat_choices_of,
)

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


def random_variant(seed):
    """A crowded position under a mix of the variants, later rulebooks and house rules."""
    position, rng, usual = random_position(seed), random.Random(-seed), nl.Rules()
    seats, rules = len(position["homes"]), position["rules"]
    rules |= {n: rng.choice(list(v)) for n, v in choices_of(usual).items() if n not in rules}
    rules |= {n: rng.randint(*span) for n, span in limits_of(usual).items() if rng.random() < 0.4}
    rules["powers"] = rng.choices(list(seat_choices_of(usual)["powers"]), k=seats)
    tools = ["nothing", "nukes+captures", "airborne", "captures"]
    rules |= {"forbid": rng.choices(tools, [9, 1, 1, 1], k=seats), "max_turns": rng.randint(3, 40)}
    rules["pie"] = seats == 2 and rng.random() < 0.8
    if seats == 3:
        rules["variant"] = rng.choice(["standard", "fallout", "fallout"])
    for unit in position["units"].values():
        unit[1] = min(unit[1], rules.get("meltdown_stack", 9))
    if rules["variant"] == "siege":
        position["reserve"] = [rng.randrange(9) for _ in range(seats)]
    if rules["variant"] == "fallout":
        position["first"] = rng.randrange(seats)
    return position


def random_play(game, seed):
    """Each position of a random game with the action played in it. Rare kinds come up often."""
    rng = random.Random(seed)
    while game.result is None:
        actions = game.legal_actions()
        kind = rng.choice(sorted({action.kind for action in actions}))
        action = rng.choice([a for a in actions if a.kind == kind or rng.random() < 0.2])
        yield game, action
        game = game.play(action)
