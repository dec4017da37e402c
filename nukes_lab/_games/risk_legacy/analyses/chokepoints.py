"""What the borders alone decide: narrow places, and the regions that one territory seals."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import networkx as nx
import pandas as pd

from nukes_lab._core.wording import counted, listed
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.fields import shown
from nukes_lab._games.risk_legacy.board.validation import some

_MOST_TOLD = 4


@dataclass(frozen=True, repr=False, eq=False)
class Chokepoints:
    """Facts of the map, which rest on no games.

    `table` has a row a territory: its `entrances`, the share of the shortest `routes` between
    other territories that pass through it, and how many it `seals` off from the rest.
    `strongholds` has a row for each largest region with one `gate`: the territories `behind` it,
    and the `bonus` of the continents that lie whole within. `continents` counts each one's
    `gates`, the territories that can be attacked from outside.
    """

    board: Board
    table: pd.DataFrame
    strongholds: pd.DataFrame
    continents: pd.DataFrame

    @property
    def findings(self) -> list[str]:
        busy = self.table[self.table["routes"] > 0].nlargest(_MOST_TOLD, "routes")
        told = listed(f"{shown(r.territory)} ({r.routes:.0%})" for r in busy.itertuples())
        lines = [f"The most shortest routes between territories pass through {told}."] * bool(told)
        for row in self.strongholds.head(_MOST_TOLD).itertuples():
            bonus = f", and a bonus of {row.bonus}" * bool(row.bonus)
            lines.append(f"Whoever holds {shown(row.gate)} seals off {some(row.behind)}{bonus}.")
        if (more := len(self.strongholds) - _MOST_TOLD) > 0:
            lines.append(f"The table has {counted(more, 'more such stronghold')}.")
        if self.strongholds.empty:
            lines.append("No single territory seals off any other.")
        return lines

    def __repr__(self) -> str:
        return "\n".join(self.findings)


def chokepoints_of(board: Board) -> Chokepoints:
    graph = nx.DiGraph(dict(board.leads_to))
    sealed, routes = dict(_sealed(graph)), nx.betweenness_centrality(graph)
    table = pd.DataFrame(
        {
            "territory": name,
            "continent": board.continent_of[name],
            "entrances": graph.in_degree[name],
            "routes": routes[name],
            "seals": len(sealed.get(name, ())),
        }
        for name in board.territories
    )
    rows = [
        (gate, tuple(sorted(behind)), len(behind), _bonus_within(board, {gate, *behind}))
        for gate, behind in sealed.items()
        if not any(behind < other for other in sealed.values())
    ]
    rows.sort(key=lambda row: (-row[3], -row[2]))
    strongholds = pd.DataFrame(rows, columns=["gate", "behind", "territories", "bonus"])
    continents = pd.DataFrame(
        {
            "continent": name,
            "territories": len(one.territories),
            "gates": len(gates_of(board, name)),
            "bonus": board.bonus(name),
        }
        for name, one in board.continents.items()
    )
    return Chokepoints(board, table, strongholds, continents)


def gates_of(board: Board, continent: str) -> set[str]:
    outside = (name for name in board.territories if board.continent_of[name] != continent)
    return {
        end
        for name in outside
        for end in board.leads_to[name]
        if board.continent_of[end] == continent
    }


def _sealed(graph: Any) -> Iterator[tuple[str, set[str]]]:
    """Give each gate with the territories that the bulk of its piece can reach only through it."""
    for piece in nx.weakly_connected_components(graph):
        for gate in sorted(piece) if len(piece) > 2 else ():
            rest = graph.subgraph(piece - {gate}).copy()
            bulk = min(
                nx.strongly_connected_components(rest), key=lambda one: (-len(one), min(one))
            )
            behind = nx.descendants(graph, min(bulk)) - nx.descendants(rest, min(bulk)) - {gate}
            # What has another way in is not sealed, even if the bulk cannot use that way.
            while open_ := {n for n in behind if set(graph.pred[n]) - behind - {gate}}:
                behind -= open_
            if behind:
                yield gate, behind


def _bonus_within(board: Board, region: set[str]) -> int:
    whole = (name for name, one in board.continents.items() if region.issuperset(one.territories))
    return sum(map(board.bonus, whole))
