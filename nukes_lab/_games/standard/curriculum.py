"""The games that the shipped nets learn from, and what lies outside them."""

from typing import Any

import numpy as np

from nukes_lab._board import hexes
from nukes_lab._board.biomes import BIOMES
from nukes_lab._board.generation import generate
from nukes_lab._board.layout import Layout
from nukes_lab._board.validation import evenly_spaced
from nukes_lab._games.standard.rules import RULINGS, TOOLS, Rules, by_seat

_RINGS = (2, 4)
_SET_UP = {"hostages": (4, 30), "home_tokens": (2, 8), "isotopes": (0, 4)}
_WIDEST_GAP = 6


def random_board(seats: int, rng: np.random.Generator) -> Layout:
    """Mostly legal boards; the rest have terrain at random, as the publisher's tool draws it."""
    seed = int(rng.integers(2**32))
    if rng.random() < 0.7:
        method = rng.choice(
            ["random", "half-turn", "mirror"] if seats == 2 else ["random", "third-turn"]
        )
        corner = method == "mirror" or rng.random() < 0.8
        centre = rng.choice(BIOMES[: 6 if seats == 2 else 5]) if rng.random() < 0.4 else "field"
        homes = evenly_spaced((3, 0) if corner else (2, 1), seats)
        return generate(
            str(method), seats=seats, seed=seed, homes=homes, locked={"R0": str(centre)}
        )
    rings = int(rng.choice([2, 3, 3, 3, 3, 4]))
    places, mix = hexes.disc(rings), rng.dirichlet([6, 4, 3, 3, 2, 0.2])
    homes = evenly_spaced(hexes.ring(rings)[rng.integers(6 * rings)], seats)
    tiles = dict(zip(places, rng.choice(BIOMES, len(places), p=mix).tolist(), strict=True))
    return Layout(tiles | dict.fromkeys(homes, "city"), homes)


def random_rules(seats: int, rng: np.random.Generator) -> Rules:
    """Near the usual rules more often than far from them. Uneven stocks teach what the clock is."""
    options: dict[str, Any] = {
        name: values[rng.integers(1, len(values))]
        for name, values in RULINGS.items()
        if rng.random() < 0.1
    }
    stock = 20 if rng.random() < 0.6 else int(rng.integers(7, 28))
    spread = int(rng.choice([0, 1, 1, 2, _WIDEST_GAP // 2]))
    options["hostages"] = (stock + rng.integers(-spread, spread + 1, seats)).tolist()
    for name in ("home_tokens", "isotopes"):
        if rng.random() < 0.25:
            options[name] = rng.integers(_SET_UP[name][0], _SET_UP[name][1] + 1, seats).tolist()
    if rng.random() < 0.08:
        options["forbid"] = rng.choice(TOOLS, seats).tolist()
    return Rules(**options)


def unfamiliar(layout: Layout, rules: Rules) -> list[str]:
    """The ways in which a board or its rules lie outside all of the above."""
    places, homes = set(layout.tiles), layout.homes
    stocks, cities = (
        by_seat(rules, "hostages", layout.seats),
        list(layout.tiles.values()).count("city"),
    )
    found = {
        f"a board of {layout.rings} rings": not _RINGS[0] <= layout.rings <= _RINGS[1],
        "a board with gaps": places != set(hexes.disc(layout.rings)),
        "homes that are inland or unevenly spaced": hexes.distance(homes[0]) != layout.rings
        or set(homes) != set(evenly_spaced(homes[0], layout.seats)),
        "a home that is no city": any(layout.tiles[home] != "city" for home in homes),
        f"{cities} cities": cities > layout.seats + 3,
        f"stocks of hostages over {_WIDEST_GAP} apart": max(stocks) - min(stocks) > _WIDEST_GAP,
    }
    for name, (least, most) in _SET_UP.items():
        numbers = by_seat(rules, name, layout.seats)
        found[f"{name} outside {least} to {most}"] = min(numbers) < least or max(numbers) > most
    return [what for what, so in found.items() if so]
