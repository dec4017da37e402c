"""Building a board by the rulebook's draft, one tile at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from nukes_lab._board import box, hexes
from nukes_lab._board.biomes import BIOMES, as_biome
from nukes_lab._board.groundwork import groundwork
from nukes_lab._board.hexes import CENTRE, Region, RegionLike, as_region, label
from nukes_lab._board.layout import Layout
from nukes_lab._drawn import Drawn
from nukes_lab._errors import InputError, checked_seed, one_of, whole_number
from nukes_lab._wording import counted

Drafter: TypeAlias = Callable[["Draft", np.random.Generator], tuple[str, Region]]


@dataclass(frozen=True, repr=False)
class Draft(Drawn):
    """A draft in progress. Start one with `Draft.new`; `lay` gives the draft one tile on."""

    homes: tuple[Region, ...]
    to_move: int
    _laid: tuple[tuple[Region, str], ...]
    _hands: tuple[Counter[str], ...]
    _first: int

    @classmethod
    def new(
        cls,
        seats: int = 2,
        *,
        seed: int,
        locked: Mapping[Any, str] | None = None,
        homes: Iterable[RegionLike] | None = None,
        first: int | None = None,
    ) -> "Draft":
        """Lay the homes, and draw the seat that picks the centre, unless `first` names it.

        A locked tile lies from the start, and comes from the nearest seat that still has one.
        """
        fixed, chosen = groundwork(seats, locked, homes)
        hands = [box.SIDE[seats].copy() for _ in chosen]
        for region, biome in fixed.items():
            if region != CENTRE:
                able = [seat for seat in range(seats) if hands[seat][biome]]
                _, giver = min((hexes.distance(chosen[seat], region), seat) for seat in able)
                hands[giver][biome] -= 1
        drawn = np.random.default_rng(checked_seed(seed)).integers(seats)
        first = whole_number("The first seat", drawn if first is None else first, 0, seats - 1)
        draft = cls(chosen, first, tuple(fixed.items()), tuple(hands), first)
        return draft._passed_on() if CENTRE in fixed else draft

    @property
    def tiles(self) -> dict[Region, str]:
        """The tiles on the table, in the order in which they were laid."""
        return dict(self._laid)

    @property
    def finished(self) -> bool:
        return len(self._laid) == len(box.BOARD)

    def hand(self, seat: int) -> dict[str, int]:
        """What a seat has still to lay."""
        return {biome: self._hands[seat][biome] for biome in BIOMES if self._hands[seat][biome]}

    def legal_biomes(self) -> list[str]:
        if CENTRE not in self.tiles:
            return box.centres(len(self.homes))
        return list(self.hand(self.to_move))

    def legal_places(self) -> list[Region]:
        tiles = self.tiles
        if CENTRE not in tiles:
            return [CENTRE]
        free = (region for region in box.BOARD if region not in tiles)
        return [region for region in free if any(n in tiles for n in hexes.neighbours(region))]

    def lay(self, biome: str, region: RegionLike) -> "Draft":
        """The draft after the seat to move lays that tile there."""
        biome, place = as_biome(biome), as_region(region)
        if fault := self._fault(biome, place):
            raise InputError(f"Seat {self.to_move} cannot lay {biome} at {label(place)}: {fault}.")
        hands = list(self._hands)
        if place != CENTRE:
            hands[self.to_move] = hands[self.to_move] - Counter([biome])
        return replace(self, _laid=(*self._laid, (place, biome)), _hands=tuple(hands))._passed_on()

    def suggest(self, drafter: str | Drafter, *, seed: int) -> tuple[str, Region]:
        """The biome and the place that a drafter would choose now."""
        if self.finished:
            raise InputError("The draft is finished, so there is nothing to suggest.")
        choose = drafter if callable(drafter) else DRAFTERS[one_of("drafter", drafter, DRAFTERS)]
        return choose(self, np.random.default_rng([checked_seed(seed), len(self._laid)]))

    def finish(self, drafters: Sequence[str | Drafter] | str | Drafter, *, seed: int) -> "Draft":
        """Let drafters lay the rest: one for all seats, or one a seat.

        A drafter is "random", "self-interested", or a function of the draft and a numpy
        generator that returns a biome and a place.
        """
        seats = len(self.homes)
        table = [drafters] * seats if isinstance(drafters, str) or callable(drafters) else drafters
        if len(table) != seats:
            raise InputError(f"The draft has {seats} seats but {counted(len(table), 'drafter')}.")
        draft = self
        while not draft.finished:
            draft = draft.lay(*draft.suggest(table[draft.to_move], seed=seed))
        return draft

    @property
    def layout(self) -> Layout:
        """The board as far as it has been laid."""
        return Layout(self.tiles, self.homes, name="drafted")

    def _fault(self, biome: str, place: Region) -> str | None:
        if self.finished:
            return "the board is full"
        if place in self.tiles:
            return "a tile lies there already"
        if place not in box.BOARD:
            return "that is beyond the third ring"
        if place not in self.legal_places():
            return "it touches no tile" if CENTRE in self.tiles else "the centre comes first"
        if biome not in self.legal_biomes():
            return "none is left in the box" if place == CENTRE else "it has none left"
        return None

    def _passed_on(self) -> "Draft":
        seats = len(self.homes)
        order = [(self.to_move + step) % seats for step in range(1, seats + 1)]
        return replace(self, to_move=next((s for s in order if self.hand(s)), self.to_move))

    def __repr__(self) -> str:
        turn = "finished" if self.finished else f"seat {self.to_move} to lay"
        return f"<Draft: {len(self._laid)} of {len(box.BOARD)} tiles, {turn}>"


def _random(draft: Draft, rng: np.random.Generator) -> tuple[str, Region]:
    hand, places = draft.hand(draft.to_move), draft.legal_places()
    tiles = draft.legal_biomes() if places == [CENTRE] else list(Counter(hand).elements())
    return tiles[rng.integers(len(tiles))], places[rng.integers(len(places))]


# What a tile is worth to the seat that lives beside it: room to spread, or a place to die.
_WORTH = {"field": 1.0, "forest": 0.6, "mountain": -0.3, "desert": -0.7, "water": -1.0, "city": 1.0}


def _self_interested(draft: Draft, rng: np.random.Generator) -> tuple[str, Region]:
    """Good ground near its own home, water and desert near a rival's."""
    home = draft.homes[draft.to_move]
    rivals = [other for other in draft.homes if other != home]

    def gain(option: tuple[str, Region]) -> float:
        biome, place = option
        nearest_rival = min(hexes.distance(place, rival) for rival in rivals)
        side = 1 / hexes.distance(place, home) - 1 / nearest_rival
        return _WORTH[biome] * side + 0.2 * rng.random()

    places = draft.legal_places()
    return max(((biome, place) for biome in draft.legal_biomes() for place in places), key=gain)


DRAFTERS: dict[str, Drafter] = {"random": _random, "self-interested": _self_interested}
