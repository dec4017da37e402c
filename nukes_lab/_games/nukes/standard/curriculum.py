"""The games that the shipped nets learn from, and what lies outside them."""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from nukes_lab._core.options import typed
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.generation import generate
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.seating import evenly_spaced
from nukes_lab._games.nukes.engine.meanings import idle_options
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.values import TOOLS
from nukes_lab._games.nukes.players.curriculum import Curriculum, outside_any_training
from nukes_lab._games.nukes.standard.meanings import RULINGS, SEAT_CHOICES
from nukes_lab._games.nukes.standard.rules import StandardRules

_RINGS = (2, 4)
_SET_UP = {"hostages": (4, 30), "home_tokens": (2, 8), "isotopes": (0, 4)}
_WIDEST_GAP = 6
_THREE_SEATS = 0.35
_USUAL_RULES = 0.5
_RESERVE = (18, 22)
# How often `master` meets each variant, and the house rules that it meets now and then.
_SIEGE, _FALLOUT, _POWERS, _LATER_RULEBOOK, _HOUSE_RULE = 0.08, 0.08, 0.08, 0.1, 0.01
_HOUSE_RULES: dict[str, tuple[Any, ...]] = {
    "ties_won_by": ("attacker",),
    "max_returns": (2, 4),
    "max_tokens_moved": (2, 4),
    "meltdown_stack": (6, 7, 8),
    "city_bonus": (0, 2),
    "base_bonus": (0, 2),
}
_MET_BY_MASTER: Mapping[str, Collection[object]] = {
    **{name: (value,) for name, value in asdict(StandardRules(rulebook="0.9.8")).items()},
    **_HOUSE_RULES,
    "variant": ("siege", "fallout"),
    "powers": tuple(SEAT_CHOICES["powers"]),
    "reserve": range(_RESERVE[0], _RESERVE[1] + 1),
    "max_turns": range(20_001),
    # It changes no position, and the search allows for it.
    "pie": (True,),
}
# A short limit keeps stalled games of Siege cheap.
_SIEGE_TURNS = 150
# The options that `draw` varies, and two that change nothing in play by themselves.
_KNOWN = (*RULINGS, *_SET_UP, "forbid", "rulebook", "centre_city")


class StandardCurriculum(Curriculum):
    games = 240_000
    tuning = 40_000
    games_per_board = 12
    remembered = 200_000
    repeats = 4
    master_games = 72_000, 6_000, 8

    def draw(self, rng: np.random.Generator) -> tuple[Layout, Rules]:
        seats = 3 if rng.random() < _THREE_SEATS else 2
        return _random_board(seats, rng), _random_rules(seats, rng)

    def draw_for_master(self, rng: np.random.Generator) -> tuple[Layout, Rules]:
        layout, rules = self.draw(rng)
        if rng.random() < _USUAL_RULES:
            rules = StandardRules(**{name: getattr(rules, name) for name in _SET_UP})
        return layout, StandardRules(**rules.to_dict() | _random_variant(layout, rng))

    def outside_training(self, layout: Layout, rules: Rules, master: bool = False) -> list[str]:
        cities = list(layout.tiles.values()).count("city")
        odd = [f"a board of {layout.rings} rings"] * (not _RINGS[0] <= layout.rings <= _RINGS[1])
        odd += [f"{cities} cities"] * (cities > layout.seats + 3)
        # Siege's usual lack of hostages is named with the variant.
        set_ups = {} if "reserve" not in idle_options(rules) else _SET_UP
        return (
            _new_options(rules, _MET_BY_MASTER if master else {})
            + odd
            + outside_any_training(layout, rules, set_ups, _WIDEST_GAP)
        )


CURRICULUM = StandardCurriculum()


def _new_options(rules: Rules, met: Mapping[str, Collection[object]]) -> list[str]:
    """List the options that change play here, and that the nets have not `met`."""
    usual, idle = asdict(StandardRules()), idle_options(rules)
    return [
        f"{name}={typed(value)}"
        for name, value in asdict(rules).items()
        if name not in (*_KNOWN, *idle)
        and _values(value) - _values(usual[name]) - {*met.get(name, ())}
    ]


def _values(value: object) -> set[object]:
    return set(value) if isinstance(value, tuple) else {value}


def _random_board(seats: int, rng: np.random.Generator) -> Layout:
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


def _random_variant(layout: Layout, rng: np.random.Generator) -> dict[str, Any]:
    options: dict[str, Any] = {
        name: values[rng.integers(len(values))]
        for name, values in _HOUSE_RULES.items()
        if rng.random() < _HOUSE_RULE
    }
    if "meltdown_stack" in options:
        options["home_tokens"] = 4
    variant = rng.random()
    if variant < _SIEGE and layout.seats == 2:
        options |= {"variant": "siege", "max_turns": _SIEGE_TURNS, "hostages": 0}
        options["reserve"] = rng.integers(_RESERVE[0], _RESERVE[1] + 1, layout.seats).tolist()
    elif variant > 1 - _FALLOUT:
        options["variant"] = "fallout"
    if rng.random() < _POWERS:
        options["powers"] = rng.choice(list(SEAT_CHOICES["powers"]), layout.seats).tolist()
    if rng.random() < _LATER_RULEBOOK:
        options["rulebook"] = "0.9.8"
    return options


def _random_rules(seats: int, rng: np.random.Generator) -> Rules:
    """Near the usual rules more often than far from them. Uneven stocks teach what the clock is."""
    options: dict[str, Any] = {
        name: list(values)[rng.integers(1, len(values))]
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
    return StandardRules(**options)
