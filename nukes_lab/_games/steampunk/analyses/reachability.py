"""How soon each unit can get anywhere from its home."""

from dataclasses import dataclass

import pandas as pd

from nukes_lab._core.wording import counted, listed
from nukes_lab._games.steampunk.analyses.words import lines, marks
from nukes_lab._games.steampunk.engine import survey
from nukes_lab._games.steampunk.scenario.army_changes import unit_name
from nukes_lab._games.steampunk.scenario.hexes import hex_text
from nukes_lab._games.steampunk.setup import SteampunkSetup


@dataclass(frozen=True, repr=False, eq=False)
class Reachability:
    """`table` has the fewest `turns` in which each `unit` can enter each `hex`, if it ever can.

    It may deploy anywhere in its home. No unit is in its way, and it never sticks in a swamp.
    `by_unit` has its `turns` to the other home, and the number of `hexes` that it can reach.
    """

    setup: SteampunkSetup
    table: pd.DataFrame
    by_unit: pd.DataFrame

    @property
    def findings(self) -> list[str]:
        said, within = [], counted(self.setup.scenario.turns, "turn")
        for seat, rows in self.by_unit.groupby("seat"):
            side, names = self.setup.homes[seat], rows["unit"] + " (" + rows["type"] + ")"
            times = [
                f"{counted(int(turns), 'turn')} for {listed(alike)}"
                for turns, alike in names.groupby(rows["turns"])
            ]
            if times:
                said.append(f"To enter the other home, the {side} army needs {'; '.join(times)}.")
            if len(stuck := names[rows["turns"].isna()]):
                said.append(f"The {side} army's {listed(stuck)} cannot get there in {within}.")
        soonest = self.table.groupby("hex", sort=False)["turns"].min()
        if len(never := soonest.index[soonest.isna()]):
            some = listed([*never[:8], *["more"] * (len(never) > 8)])
            said.append(
                f"No unit can enter {counted(len(never), 'hex', 'hexes')} in {within}: {some}."
            )
        return said

    def __repr__(self) -> str:
        return lines(
            self.setup.notice, *self.findings, BASIS, *marks(self.setup.scenario.units.values())
        )


BASIS = (
    "These are the fewest turns, from the best place in its home, with no unit in the way. Chase "
    "and Flee are left out, since they need an enemy."
)


def reachability_of(setup: SteampunkSetup) -> Reachability:
    scenario, tables, rows = setup.scenario, [], []
    hexes, found = [*map(hex_text, scenario.board.terrain)], {}
    for seat, force in enumerate(scenario.forces):
        goal = [*map(hex_text, scenario.board.homes[1 - seat])]
        for name, unit in force.units.items():
            if (seat, unit) not in found:
                found[seat, unit] = survey.reach_from_home(scenario, name, scenario.turns)
            turns = pd.Series(found[seat, unit], index=hexes, dtype="Int64")
            about = {"seat": seat, "unit": name, "type": unit_name(unit)}
            tables.append(pd.DataFrame(about | {"hex": hexes, "turns": turns.array}))
            rows.append(about | {"turns": turns[goal].min(), "hexes": turns.count()})
    by_unit = pd.DataFrame(rows).astype({"turns": "Int64"})
    return Reachability(setup, pd.concat(tables, ignore_index=True), by_unit)
