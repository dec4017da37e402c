"""Cut regions and chokepoints: what the board's graph says about the ways over land."""

import itertools
from collections.abc import Mapping, Sequence

import networkx as nx
import numpy as np

from nukes_lab._games.nukes.board.hexes import Region, in_order
from nukes_lab._games.nukes.board.rivers import cut_from, links


def land_graph(tiles: Mapping[Region, str], homes: Sequence[Region]) -> nx.Graph:
    """The regions in which a small platoon can stand, joined to their neighbours, by river too."""
    land = nx.empty_graph(
        [r for r, t in tiles.items() if cut_from(t) not in ("water", "biohazard") or r in homes]
    )
    land.add_edges_from((a, b) for a, b, _ in links(tiles) if a in land and b in land)
    return land


def cut_regions(land: nx.Graph) -> list[Region]:
    """Those whose loss, to a nuke say, splits the land."""
    return in_order(nx.articulation_points(land))


def chokepoints(land: nx.Graph, homes: Sequence[Region]) -> list[Region]:
    """Regions that alone, or with one other, close every way over land between two homes."""
    pairs = [pair for pair in itertools.combinations(homes, 2) if not land.has_edge(*pair)]

    def widths(graph: nx.Graph) -> list[int]:
        """For each pair, how many regions it takes to part them, counted up to two."""
        pieces = [*nx.connected_components(graph), *nx.biconnected_components(graph)]
        return [sum(set(pair) <= piece for piece in pieces) for pair in pairs]

    whole, found = widths(land), []
    for region in land:
        without = land.copy()
        without.remove_node(region)
        narrowed = zip(pairs, widths(without), whole, strict=True)
        found += [region] * any(now < was and region not in pair for pair, now, was in narrowed)
    return in_order(found)


def through_shares(land: nx.Graph, homes: Sequence[Region]) -> dict[Region, float]:
    """The share of a current between homes that each region carries: high where ways narrow."""
    pairs, through = list(itertools.combinations(homes, 2)), np.zeros(len(land))
    links = nx.to_numpy_array(land)
    resistance = np.linalg.pinv(np.diag(links.sum(axis=1)) - links, rcond=1e-9, hermitian=True)
    for pair in pairs:
        if nx.has_path(land, *pair):
            source, sink = map(list(land).index, pair)
            voltage = resistance[source] - resistance[sink]
            carried = (links * abs(voltage[:, None] - voltage)).sum(axis=1) / 2
            carried[[source, sink]] = 0
            through += carried / len(pairs)
    return dict(zip(land, through.round(9).tolist(), strict=True))
