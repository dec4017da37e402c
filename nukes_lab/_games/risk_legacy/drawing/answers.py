"""The answers, drawn on the map."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from nukes_lab._core.marks import INK, PAPER
from nukes_lab._games.risk_legacy.analyses.chokepoints import Chokepoints
from nukes_lab._games.risk_legacy.analyses.exposure import Exposure
from nukes_lab._games.risk_legacy.analyses.reachability import Reachability
from nukes_lab._games.risk_legacy.analyses.starts import FEWEST_GAMES, Starts
from nukes_lab._games.risk_legacy.drawing.scene import KeyEntry, Overlay, scene, swatch
from nukes_lab._plots.scenes import Scene, captioned

# Orange and blue stay apart for the colour-blind, and are pale enough to write on.
_ORANGE, _BLUE = np.array([240, 140, 50]), np.array([80, 160, 225])
# A share this far from even, as a part of even, gets the full colour.
_FULL, _BUSY = 0.6, 6


def _tint(strength: float) -> str:
    """Go from orange at -1 through white to blue at 1."""
    colour = 255 + min(1, abs(strength)) * ((_BLUE if strength > 0 else _ORANGE) - 255)
    return "#" + bytes(colour.round().astype(int).tolist()).hex()


def _ramp(
    values: Mapping[str, float], words: str, unit: str
) -> tuple[dict[str, str], list[KeyEntry]]:
    low, high = min(values.values(), default=0), max(values.values(), default=0)
    fills = {name: _tint(-(value - low) / (high - low or 1)) for name, value in values.items()}
    return fills, [swatch(PAPER, f"{words}: {low:{unit}}"), swatch(_tint(-1), f"{high:{unit}}")]


def _by(table: pd.DataFrame, name: str, column: str) -> dict[str, float]:
    return dict(table.set_index(name)[column].dropna())


def _measured(table: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """Keep the starts that have games enough to colour, and say how sure their shares are."""
    rows = table[table["games"] >= FEWEST_GAMES]
    slack = f" A share is likely within {50 * (rows['high'] - rows['low']).median():.0f} points."
    blank = f" A start with fewer than {FEWEST_GAMES} games is left blank."
    return rows, slack * bool(len(rows)) + blank * (len(rows) < len(table))


def starts_map(found: Starts) -> Scene:
    (rows, slack), even = _measured(found.by_start), found.even or 1
    won = _by(rows, "start", "share")
    overlay = Overlay(
        fills={name: _tint((share - even) / even / _FULL) for name, share in won.items()},
        figures={name: f"{share:.0%}" for name, share in won.items()},
        outlined=set(rows["start"][rows["clear"]]),
        outline=INK,
        key=[
            swatch(_tint(0.8), f"wins more than {found.even:.0%}"),
            swatch(_tint(-0.8), "wins less"),
            swatch(PAPER, "surely so", INK),
        ],
    )
    title = "Share of the wins, by start"
    return captioned(
        scene(found.setup.board, overlay), title, found.basis + slack, found.setup.notice
    )


def exposure_map(found: Exposure) -> Scene:
    rows, slack = _measured(found.hqs)
    lost = _by(rows, "territory", "share")
    fills, key = _ramp(lost, "conquered", ".0%")
    figures = {name: f"{share:.0%}" for name, share in lost.items()}
    drawn = scene(found.setup.board, Overlay(fills, figures, key=key))
    return captioned(
        drawn, "How often an HQ there is conquered", found.basis + slack, found.setup.notice
    )


def chokepoints_map(found: Chokepoints) -> Scene:
    routes = _by(found.table, "territory", "routes")
    fills, key = _ramp(routes, "shortest routes through it", ".0%")
    busy = found.table[found.table["routes"] > 0].nlargest(_BUSY, "routes")["territory"]
    gates = set(found.strongholds["gate"])
    key += [swatch(PAPER, "the one gate of a stronghold", INK)] * bool(gates)
    figures = {name: f"{routes[name]:.0%}" for name in busy}
    overlay = Overlay(fills, figures, gates, INK, key=key)
    return captioned(scene(found.board, overlay), "Chokepoints")


def reach_map(found: Reachability) -> Scene:
    troops = _by(found.by_start, "start", "troops")
    fills, key = _ramp(troops, "troops", ".1f")
    figures = {name: f"{count:.1f}" for name, count in troops.items()}
    title = "Troops that a march from each start takes, on average"
    return captioned(scene(found.board, Overlay(fills, figures, key=key)), title)
