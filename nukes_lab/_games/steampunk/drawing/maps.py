"""Reach and exposure, laid over the board."""

import numpy as np

from nukes_lab._games.steampunk.analyses.exposure import Exposure
from nukes_lab._games.steampunk.analyses.reachability import Reachability
from nukes_lab._games.steampunk.drawing.scene import VEIL, Overlay, scene, swatch
from nukes_lab._games.steampunk.scenario.hexes import as_hex
from nukes_lab._plots.scenes import Scene, captioned
from nukes_lab._plots.style import FAULT, SEAT_COLOURS

_DARKEST = 0.6


def _tint(colour: str, strength: float) -> str:
    return f"{colour}{round(255 * _DARKEST * strength):02x}"


def reach_map(found: Reachability, seat: int) -> Scene:
    """Show the fewest turns in which any of a seat's units can enter each hex."""
    turns = found.table[found.table["seat"] == seat].groupby("hex")["turns"].min()
    soonest = {as_hex(at): int(n) for at, n in turns.dropna().items() if n}
    fills = {at: _tint(SEAT_COLOURS[seat], 0.7 / n) for at, n in soonest.items()}
    fills |= dict.fromkeys(map(as_hex, turns.index[turns.isna()]), VEIL)
    key = [swatch(VEIL, "out of reach")] * bool(turns.isna().any())
    overlay = Overlay(fills, {at: str(n) for at, n in soonest.items()}, key=key)
    words = f"The turns that the quickest {found.setup.homes[seat]} unit needs to enter each hex."
    return captioned(scene(found.setup.scenario, None, overlay), "", words, found.setup.notice)


def exposure_map(found: Exposure, seat: int) -> Scene:
    """Both seats' maps share one scale. The enemy's own home is left blank."""
    board, table = found.setup.scenario.board, found.table
    own = np.array(
        [board.home_of(as_hex(at)) != 1 - n for n, at in table[["seat", "hex"]].to_numpy()]
    )
    rows, most = table[own & (table["seat"] == seat)], table["hits"][own].max() or 1.0
    hits = dict(zip(map(as_hex, rows["hex"]), rows["hits"], strict=True))
    overlay = Overlay(
        {at: _tint(FAULT, n / most) for at, n in hits.items()},
        {at: f"{n:.1f}" for at, n in hits.items()},
    )
    side, enemy = found.setup.homes[seat], found.setup.homes[1 - seat]
    words = f"The hits on the {side} side in each hex, from one volley out of the {enemy} home."
    return captioned(scene(found.setup.scenario, None, overlay), "", words, found.setup.notice)
