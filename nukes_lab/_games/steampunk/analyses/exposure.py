"""How open each hex is to fire from the enemy's home."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nukes_lab._games.steampunk.analyses.harm import area_chance, hit_chance, number_of
from nukes_lab._games.steampunk.analyses.words import lines, marks
from nukes_lab._games.steampunk.engine import survey
from nukes_lab._games.steampunk.engine.game import Game
from nukes_lab._games.steampunk.scenario.building import BuiltUnit, Gun
from nukes_lab._games.steampunk.scenario.hexes import hex_text
from nukes_lab._games.steampunk.scenario.terrain import TERRAINS, is_closed
from nukes_lab._games.steampunk.setup import SteampunkSetup

BASIS = (
    "Hits are what one model there would take on average, if each enemy unit fired once from a "
    "random hex of its home, with nothing else to fire at. Both are on the ground, at a speed that "
    "changes no roll, and nobody has aimed."
)


@dataclass(frozen=True, repr=False, eq=False)
class Exposure:
    """`table` has a row for each `seat` and `hex`, and `by_row` averages each row of its home.

    `seen` is the share of the enemy's home that has sight of it, and `hits` what the enemy's army
    would score on it from there. A home's `row` 1 is its nearest to the enemy. All are exact.
    """

    setup: SteampunkSetup
    table: pd.DataFrame
    by_row: pd.DataFrame

    @property
    def findings(self) -> list[str]:
        said = []
        for seat, rows in self.by_row.groupby("seat"):
            seen = ", ".join(f"{share:.0%}" for share in rows["seen"])
            hits = ", ".join(f"{hits:.1f}" for hits in rows["hits"])
            home = self.table[(self.table["seat"] == seat) & self.table["row"].notna()]
            worst, hidden = home.loc[home["hits"].idxmax()], int((home["seen"] == 0).sum())
            said.append(
                f"From front to back, the rows of the {self.setup.homes[seat]} home are seen by "
                f"{seen} of the enemy's home, and take {hits} hits. Its most exposed hex is "
                f"{worst['hex']}, with {worst['hits']:.1f}. Hexes that no enemy sees from home: "
                f"{hidden} of {len(home)}."
            )
        return said

    def __repr__(self) -> str:
        return lines(
            self.setup.notice, *self.findings, BASIS, *marks(self.setup.scenario.units.values())
        )


def exposure_of(setup: SteampunkSetup) -> Exposure:
    scenario, tables = setup.scenario, []
    board, hexes = scenario.board, list(scenario.board.terrain)
    sight, places = survey.sight(Game.from_dict({"units": {}}, scenario)), np.array(hexes)
    cover = np.array([TERRAINS[kind].cover for kind in board.terrain.values()])
    for seat, enemy in enumerate(scenario.forces[::-1]):
        theirs = np.flatnonzero([at in board.homes[1 - seat] for at in hexes])
        q, r = (places[theirs, None] - places).transpose(2, 0, 1)
        distance, hits = np.max(np.abs([q, r, q + r]), axis=0), np.zeros(len(hexes))
        for unit, number in Counter(enemy.units.values()).items():
            infantry = "infantry" in unit.traits
            stands = [not is_closed(board.terrain[hexes[at]], infantry) for at in theirs]
            fire = _volley(unit, distance, cover) * sight[theirs] * (distance > 0)
            hits += number * fire[stands].sum(axis=0) / max(1, sum(stands))
        depth = pd.Series(distance.min(axis=0)).where([at in board.homes[seat] for at in hexes])
        about = {"seat": seat, "hex": [*map(hex_text, hexes)], "terrain": [*board.terrain.values()]}
        figures = {"seen": sight[theirs].mean(axis=0), "hits": hits}
        tables.append(
            pd.DataFrame(about | {"row": depth.rank(method="dense").astype("Int64")} | figures)
        )
    table = pd.concat(tables, ignore_index=True)
    return Exposure(
        setup, table, table.groupby(["seat", "row"])[["seen", "hits"]].mean().reset_index()
    )


def _volley(unit: BuiltUnit, distance: NDArray[Any], cover: NDArray[np.bool_]) -> NDArray[Any]:
    """Give the hits of one order to fire, for a unit that faces its target as well as it can."""
    if not any("Fire" in order for orders in unit.gunnery.values() for order in orders):
        return np.zeros(distance.shape)

    def hits(gun: Gun, skill: int, bearers: int) -> Any:
        weapon, shots = gun.weapon, bearers * max(gun.weapon.arcs)
        if weapon.area:
            return float(area_chance(weapon.area, shots)) * (distance <= 2 * weapon.range)
        need = (
            5
            - skill
            - ("steady" in unit.traits)
            + cover
            - (distance <= 1)
            + (distance > weapon.range)
        )
        chances = np.array([float(hit_chance(n)) for n in range(max(need.max(), 0) + 1)])
        return shots * chances[need.clip(0)] * (distance <= 2 * weapon.range)

    # One area weapon's shots make one attack, whoever fires them.
    borne = Counter(
        (gun, 0 if gun.weapon.area else number_of(model.traits, "shot"))
        for model in unit.models
        for gun in model.guns
    )
    own = sum((hits(*key, bearers) for key, bearers in borne.items()), np.zeros(distance.shape))
    if (shared := unit.unit_weapon) is None:
        return own
    alone = hits(shared, number_of(unit.traits, "shot"), 1)
    return np.where(distance <= 2 * shared.weapon.range, alone, own)
