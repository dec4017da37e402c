"""A state as a position's state keys."""

from typing import Any

import numpy as np

from nukes_lab._core.game import CHANCE
from nukes_lab._games.steampunk.engine.notation import order_text
from nukes_lab._games.steampunk.engine.reading import COUNTS, MARKER_LENGTHS
from nukes_lab._games.steampunk.engine.setting import Parts, Setting
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.records import UNIT
from nukes_lab._games.steampunk.scenario.hexes import DIRECTIONS

MOVERS = {0: 0, 1: 1, k.CHANCE: CHANCE, k.NONE: None}


def result_in(s: Any) -> dict[str, Any] | None:
    if s["phase"] != k.OVER:
        return None
    winner = None if s["winner"] == k.NONE else int(s["winner"])
    return {"winner": winner, "by": k.ENDINGS[s["ending"]]}


def state_keys(parts: Parts, setting: Setting) -> dict[str, Any]:
    s, hexes = parts.header, setting.hexes
    passed = [bool(s["passed"] >> seat & 1) for seat in (0, 1)]
    deploy = {"stage": int(s["stage"]), "left": int(s["left"]), "passed": passed}
    terrain = (k.TERRAINS[kind] for kind in parts.cells["terrain"].tolist())
    return {
        "terrain": dict(zip(hexes, terrain, strict=True)),
        "phase": k.PHASES[s["phase"]],
        "turn": int(s["turn"]),
        "to_move": MOVERS[s["to_move"]],
        "result": result_in(s),
        "designs": [
            {hexes[at]: k.TERRAINS[paint[at]] for at in np.flatnonzero(paint != k.NONE)}
            for paint in parts.sides["paint"][:, 0].T
        ],
        "deploy": deploy if s["phase"] == k.DEPLOY else None,
        "markers": {
            hexes[at]: {
                k.MARKERS[kind]: list(numbers[: MARKER_LENGTHS[kind]])
                for kind, numbers in enumerate(parts.markers[at].tolist())
                if numbers[0]
            }
            for at in np.flatnonzero(parts.cells["kinds"])
        },
        "units": units_in(parts, setting),
    }


def units_in(parts: Parts, setting: Setting) -> dict[str, dict[str, Any]]:
    units = (dict(zip(UNIT.names or (), row, strict=True)) for row in parts.units.tolist())
    return {setting.ids[u["rank"]]: _unit(u, parts, setting) for u in units if u["place"] != k.NONE}


def _unit(u: dict[str, Any], parts: Parts, setting: Setting) -> dict[str, Any]:
    rank, hexes = u["rank"], setting.hexes

    def dice(key: str) -> list[int]:
        counts = parts.doses[key][rank].tolist() if u[f"{key}s"] else []
        return [sides for sides, count in enumerate(counts) for _ in range(count)][::-1]

    return {
        "at": hexes[u["place"] >> 1],
        "facing": DIRECTIONS[u["facing"]],
        "speed": setting.profiles[rank].speeds[u["speed"]],
        **{key: u[key] for key in ("models", "ammo", *COUNTS[:2])},
        "hidden": bool(u["hidden"]),
        "aim": None if u["aim"] == k.NONE else [hexes[u["aim"]], u["aim_left"]],
        "entering": None if u["entering"] == k.NONE else [hexes[u["entering"]], u["tokens"]],
        **{key: u[key] for key in COUNTS[2:]},
        **{key: dice(key) for key in ("poison", "bleeding")},
        "orders": [order_text(code, setting) for code in parts.orders[rank, : u["held"]].tolist()],
    }
