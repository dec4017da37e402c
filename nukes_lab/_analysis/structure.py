"""Cut regions and chokepoints: what the board's graph says about the ways over land."""

import itertools
from collections.abc import Mapping, Sequence

import networkx as nx
import numpy as np

from nukes_lab._board.hexes import Region, in_order, neighbours

# A way that needs more regions than this to close is no bottleneck.
_NARROW = 2


def land_graph(tiles: Mapping[Region, str], homes: Sequence[Region]) -> nx.Graph:
    """The regions in which a small platoon can stand, joined to their neighbours."""
    land = [r for r, biome in tiles.items() if biome not in ("water", "biohazard") or r in homes]
    return nx.Graph({r: [n for n in neighbours(r) if n in land] for r in land})


def cut_regions(land: nx.Graph) -> list[Region]:
    """Those whose loss, to a nuke say, splits the land."""
    return in_order(nx.articulation_points(land))


def chokepoints(land: nx.Graph, homes: Sequence[Region]) -> list[Region]:
    """Regions that alone, or with one other, close every way over land between two homes."""
    found: set[Region] = set()
    for pair in itertools.combinations(homes, 2):
        if land.has_edge(*pair) or not nx.has_path(land, *pair):
            continue
        width = nx.node_connectivity(land, *pair)
        if width <= _NARROW:
            found.update(
                region
                for region in set(land) - set(pair)
                if nx.node_connectivity(land.subgraph(set(land) - {region}), *pair) < width
            )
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
