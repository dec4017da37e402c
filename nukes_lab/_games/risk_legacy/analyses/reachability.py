"""How many troops and turns it takes to get from each start to everywhere else."""

import math
from dataclasses import dataclass

import networkx as nx
import pandas as pd

from nukes_lab._core.wording import counted
from nukes_lab._games.risk_legacy.analyses.battle import MOST_TROOPS, win_chance
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.fields import shown

# The fewest troops that a seat recruits in a turn.
_RECRUITS = 3
_COLUMNS = ["start", "territory", "steps", "troops", "turns", "raid"]


@dataclass(frozen=True, repr=False, eq=False)
class Reachability:
    """A straight march over the empty board, with 3 recruits a turn and no powers or scars' troops.

    `table` has a row for each legal start and each territory that it can reach: the `steps` of the
    cheapest route, the `troops` that must set out for one to arrive, and the `turns`. Where a rival
    may start, `raid` is the exact chance of taking its HQ in the game's very first turn.
    `by_start` sums these up.
    """

    board: Board
    start_troops: int
    table: pd.DataFrame
    by_start: pd.DataFrame

    @property
    def findings(self) -> list[str]:
        if self.table.empty:
            return ["No start leads anywhere."]
        rows, others = self.by_start.dropna(subset="troops"), len(self.board.territories) - 1
        near, far = (
            rows.loc[place] for place in (rows["troops"].idxmin(), rows["troops"].idxmax())
        )
        fewest, most = self.by_start["first_turn"].min(), self.by_start["first_turn"].max()
        reach = f"{fewest} to {most}" if fewest < most else f"{'all' if most == others else most}"
        lines = [
            f"With {self.start_troops + _RECRUITS} troops, a first turn can march to {reach} of "
            "the "
            f"other {counted(others, 'territory', 'territories')} of the empty board.",
            f"A march takes {near['troops']:.1f} troops on average from {shown(near['start'])}, "
            "the "
            f"most central start, and {far['troops']:.1f} from {shown(far['start'])}, the most "
            "remote.",
        ]
        if self.table["raid"].max() > 0:
            raid = self.table.loc[self.table["raid"].idxmax()]
            lines.append(
                "A first mover who throws everything at a rival HQ "
                f"{counted(raid['steps'], 'step')} "
                f"away takes it up to {raid['raid']:.0%} of the time, as from "
                f"{shown(raid['start'])} to {shown(raid['territory'])}."
            )
        return lines

    def __repr__(self) -> str:
        return "\n".join(self.findings)


def reachability_of(board: Board, starts: list[str], start_troops: int) -> Reachability:
    graph, force, rows = nx.DiGraph(dict(board.leads_to)), start_troops + _RECRUITS, []
    # Each step pays its toll, and leaves a troop behind.
    costs = {name: 1 + board.toll(name) for name in graph}
    for start in starts:
        spent, routes = nx.single_source_dijkstra(
            graph, start, weight=lambda _, end, __: costs[end]
        )
        for name in sorted(set(spent) - {start}):
            troops, raid = 1 + spent[name], math.nan
            if name in starts and name not in board.touches[start] and force <= MOST_TROOPS:
                # An attack pays no toll.
                attackers = force - 1 - (spent[name] - costs[name])
                defences = board.scars.get(name), board.forts.get(name, 0)
                raid = win_chance(attackers, start_troops, *defences)
            turns = max(1, math.ceil((troops - start_troops) / _RECRUITS))
            rows.append((start, name, len(routes[name]) - 1, troops, turns, raid))
    table = pd.DataFrame(rows, columns=_COLUMNS)
    groups = table.assign(soon=table["turns"] == 1).groupby("start")
    sums = groups.agg(
        reached=("steps", "size"),
        first_turn=("soon", "sum"),
        troops=("troops", "mean"),
        turns=("turns", "max"),
    )
    by_start = sums.reindex(pd.Index(starts, name="start")).fillna({"reached": 0, "first_turn": 0})
    by_start = by_start.astype({"reached": int, "first_turn": int}).reset_index()
    return Reachability(board, start_troops, table, by_start)
