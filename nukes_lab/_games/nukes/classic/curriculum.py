"""The games that the shipped nets learn from, and what lies outside them."""

from typing import Any

import numpy as np

from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.generation import generate
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.rivers import river
from nukes_lab._games.nukes.board.seating import evenly_spaced
from nukes_lab._games.nukes.classic.board_rules import BOARD_RULES
from nukes_lab._games.nukes.classic.rules import ClassicRules
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.values import TOOLS
from nukes_lab._games.nukes.players.curriculum import Curriculum, outside_any_training

# Games with many seats cost far more, and teach more each.
_SEATS = {2: 0.47, 3: 0.22, 4: 0.13, 5: 0.1, 6: 0.05, 7: 0.015, 8: 0.015}
_TURNS_A_SEAT = 70
_SET_UP = {"home_tokens": (2, 9), "nukes": (0, 2), "hostages": (10, 44)}
_WIDEST_GAP = 6


class ClassicCurriculum(Curriculum):
    games = 120_000
    tuning = 10_000
    games_per_board = 3
    remembered = 120_000
    repeats = 6
    master_games = 60_000, 3_000, 4

    def draw(self, rng: np.random.Generator) -> tuple[Layout, Rules]:
        seats = int(rng.choice(list(_SEATS), p=list(_SEATS.values())))
        layout = _random_board(seats, rng)
        return layout, _random_rules(layout, rng)

    def outside_training(self, layout: Layout, rules: Rules, master: bool = False) -> list[str]:
        usual = BOARD_RULES.usual_rings(layout.seats)
        size = f"{layout.seats} seats on {layout.rings} rings"
        odd = [size] * (not usual - 2 <= layout.rings <= usual + 1)
        return odd + outside_any_training(layout, rules, _SET_UP, _WIDEST_GAP)


CURRICULUM = ClassicCurriculum()


def _random_board(seats: int, rng: np.random.Generator) -> Layout:
    """Mostly legal boards; the rest have no spare cities, as the publisher's tool draws them."""
    rings = int(
        np.clip(BOARD_RULES.usual_rings(seats) + rng.choice([-2, -1, -1, 0, 0, 0, 0, 1]), 2, 6)
    )
    homes = evenly_spaced(hexes.ring(rings)[rng.integers(6 * rings)], seats)
    seed = int(rng.integers(2**32))
    turning = [name for name in BOARD_RULES.suited(seats) if name != "mirror"]
    method = str(rng.choice(["random", *turning[:1]]))
    layout = generate(method, seats=seats, seed=seed, homes=homes, edition="classic", rings=rings)
    others = [region for region in layout.tiles if region not in homes]
    if rng.random() < 0.3:
        drawn = rng.choice(BIOMES, len(others), p=rng.dirichlet([6, 4, 3, 3, 2, 0.2]))
        layout = layout.with_tiles(dict(zip(others, drawn.tolist(), strict=True)))
    if rng.random() < 0.2:
        wet = [r for r in others if layout.tiles[r] == "water" and rng.random() < 0.4]
        sides = (rng.choice(6, rng.integers(2, 4), replace=False).tolist() for _ in wet)
        layout = layout.with_tiles(dict(zip(wet, map(river, sides), strict=True)))
    return layout


def _random_rules(layout: Layout, rng: np.random.Generator) -> Rules:
    """Uneven stocks teach what the clock is. A short limit keeps stalled games cheap."""
    seats = layout.seats
    options: dict[str, Any] = {"max_turns": _TURNS_A_SEAT * seats}
    options["home_nuked_by"] = "direct" if rng.random() < 0.12 else "blast"
    options["exploration"] = rng.random() < 0.1
    if rng.random() < 0.5:
        stock = ClassicRules()._set_up(layout)["hostages"][0] - int(rng.choice([0, 0, 3]))
        spread = int(rng.choice([1, 1, 2, _WIDEST_GAP // 2]))
        options["hostages"] = (stock + rng.integers(-spread, spread + 1, seats)).tolist()
    for name in ("home_tokens", "nukes"):
        if rng.random() < 0.15:
            options[name] = rng.integers(_SET_UP[name][0], _SET_UP[name][1] + 1, seats).tolist()
    if rng.random() < 0.05:
        options["forbid"] = rng.choice(TOOLS, seats).tolist()
    return ClassicRules(**options)
