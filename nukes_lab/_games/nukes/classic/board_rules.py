"""The terraforming hands, and what makes a classic board legal."""

import functools
import itertools
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import ClassVar

from nukes_lab._core.validation import Problem
from nukes_lab._games.nukes.board import checks, hexes
from nukes_lab._games.nukes.board.biomes import hand_of
from nukes_lab._games.nukes.board.board_rules import Allotment, BoardRules
from nukes_lab._games.nukes.board.checks import problem
from nukes_lab._games.nukes.board.hexes import Region, labels
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.rivers import RIVER, channels
from nukes_lab._games.nukes.board.seating import is_whole, on_edge
from nukes_lab._games.nukes.engine import set_up

# The rulebook's table by seats and rings, with three deserts for four seats on five rings.
_HANDS = {
    (2, 4): hand_of(6, 6, 6, 5, 3, 4),
    (3, 4): hand_of(4, 4, 4, 3, 2, 3),
    (4, 4): hand_of(3, 3, 3, 3, 1, 2),
    (2, 5): hand_of(8, 8, 8, 8, 6, 7),
    (3, 5): hand_of(5, 5, 5, 5, 5, 5),
    (4, 5): hand_of(4, 4, 4, 4, 3, 3),
    (5, 5): hand_of(3, 3, 3, 3, 3, 3),
    (6, 5): hand_of(3, 3, 3, 2, 2, 2),
    (4, 6): hand_of(6, 6, 6, 5, 4, 4),
    (5, 6): hand_of(5, 5, 5, 3, 2, 5),
    (6, 6): hand_of(4, 4, 4, 3, 3, 3),
    (7, 6): hand_of(3, 3, 3, 3, 3, 3),
    (8, 6): hand_of(3, 3, 3, 2, 2, 2),
}
_CENTRES = ["desert", "water", "city"]
# Our own hands, for sizes that the table lacks, are dealt from this round and round.
_ROUND = ("city", "field", "forest", "mountain", "water", "field", "forest", "mountain", "desert")


class _Classic(BoardRules):
    seats, rings = range(2, 9), range(2, hexes.MAX_RINGS + 1)
    symmetries: ClassVar = {
        "sixth-turn": (6,),
        "third-turn": (3, 6),
        "half-turn": (2, 4, 6, 8),
        "mirror": (2, 4, 5, 6, 7, 8),
    }
    has_rivers = has_gaps = True
    apart = ("city", RIVER)

    def usual_rings(self, seats: int) -> int:
        return max(4, _advised_rings(seats))

    def allotment(self, seats: int, rings: int) -> Allotment:
        each, spare = divmod(len(hexes.disc(rings)) - 1, seats)
        # The rulebook's boards of two rings have no desert.
        tiles = ["water" if rings == 2 and biome == "desert" else biome for biome in _ROUND]
        own = Counter(itertools.islice(itertools.cycle(tiles), each))
        hand = _HANDS.get((seats, rings), own)
        spare += seats * (each - hand.total())
        return Allotment(seats, rings, hand, spare, _CENTRES[rings == 2 :])

    def binding(self, seats: int, regions: Collection[Region]) -> Allotment | None:
        size = (seats, max(map(hexes.distance, regions)))
        return self.allotment(*size) if size in _HANDS and is_whole(regions) else None

    def legal_regions(self, layout: Layout) -> Sequence[Region]:
        if any(_shape(layout)):
            return hexes.disc(max(layout.rings, self.rings[0]))
        return list(layout.tiles)

    def faults(self, layout: Layout) -> Iterator[Problem]:
        yield from _shape(layout)
        yield from checks.seats(layout, self)
        yield from checks.homes(layout, functools.partial(on_edge, layout.tiles))
        if layout.seats in self.seats and is_whole(layout.tiles):
            yield from checks.spacing(layout)
        if allotment := self.binding(layout.seats, layout.tiles):
            yield from checks.tile_counts(layout, allotment)
            yield from checks.centre(layout, allotment)
        yield from checks.claimed_symmetry(layout)
        yield from set_up.faults(layout)

    def warnings(self, layout: Layout) -> Iterator[Problem]:
        seats = layout.seats
        if seats in self.seats and len(layout.tiles) < len(hexes.disc(_advised_rings(seats))):
            advice = f"The rulebook advises {_advised_rings(seats)} rings for {seats} seats"
            yield problem("few-rings", f"{advice}, and this board is smaller.")
        if seats in self.seats and not self.binding(seats, layout.tiles):
            size = f"{layout.rings} rings" if is_whole(layout.tiles) else "joined boards"
            hands = f"The rulebook has no hands for {seats} seats on {size}"
            yield problem("no-hands", f"{hands}, so the tiles are not counted.")
        for channel in channels(layout.tiles):
            if len(channel.ends) < 2:
                message = f"The river at {labels(channel.tiles)} joins no two regions: turn it."
                yield problem("river-leads-nowhere", message, channel.tiles)
        yield from checks.surroundings(layout)
        yield from set_up.shortages(layout)
        if rules := set_up.starting_rules(layout):
            # The engine is slow to import, and nothing else here needs it.
            from nukes_lab._games.nukes.classic import quick_wins

            yield from quick_wins.warnings(layout, rules)


BOARD_RULES = _Classic()


def _advised_rings(seats: int) -> int:
    return min(seats, hexes.MAX_RINGS)


def _shape(layout: Layout) -> Iterator[Problem]:
    import networkx as nx

    if len(layout.tiles) < (least := len(hexes.disc(2))):
        yield problem("shape", f"A board has at least the {least} regions of two rings: add more.")
    touching = nx.Graph(
        {r: [n for n in hexes.neighbours(r) if n in layout.tiles] for r in layout.tiles}
    )
    *cut_off, _ = sorted(nx.connected_components(touching), key=len)
    if apart := [region for piece in cut_off for region in piece]:
        yield problem(
            "shape", f"The board must be one piece: join or remove {labels(apart)}.", apart
        )
