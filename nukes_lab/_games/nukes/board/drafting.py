"""BoardRules a board by the rulebook's draft, one tile at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np

from nukes_lab._core.errors import InputError, checked_seed, one_of, whole_number
from nukes_lab._core.wording import ORDINALS, counted, listed
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.biomes import BIOMES, as_biome
from nukes_lab._games.nukes.board.board_rules import Allotment, board_rules_of
from nukes_lab._games.nukes.board.constraints import (
    as_options,
    board_constraints,
    fitting,
    spare_tile,
    tiles_left,
)
from nukes_lab._games.nukes.board.hexes import CENTRE, Region, RegionLike, as_region, label
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.rivers import biome_of, cut_from, sides_of
from nukes_lab._games.nukes.drawn import Drawn
from nukes_lab._games.nukes.editions import edition_name

Drafter: TypeAlias = Callable[["Draft", np.random.Generator], tuple[str, Region]]


@dataclass(frozen=True, repr=False)
class Draft(Drawn):
    """A draft in progress. Start one with `Draft.new`; `lay` gives the draft one tile on."""

    homes: tuple[Region, ...]
    to_move: int
    _laid: tuple[tuple[Region, str], ...]
    _hands: tuple[Counter[str], ...]
    _first: int
    edition: str
    _allotment: Allotment = field(compare=False)
    # With these, the same draft can be started again.
    _seed: int = field(compare=False)
    _given: int = field(compare=False)
    _rules: Mapping[str, Any] = field(compare=False, default_factory=dict)

    @classmethod
    def new(
        cls,
        seats: int = 2,
        *,
        seed: int,
        locked: Mapping[Any, str] | None = None,
        homes: Iterable[RegionLike] | None = None,
        first: int | None = None,
        edition: str | None = None,
        rings: int | None = None,
        rules: Any = None,
    ) -> "Draft":
        """Lay the homes, and draw the seat that picks the centre, unless `first` names it.

        A locked tile lies from the start, and comes from the nearest seat that still has one.
        Spare tiles fall at random around the centre. The board carries `rules` and keeps to them.
        """
        edition, rules = edition_name(edition), as_options(rules)
        allotment, chosen, fixed = board_constraints(
            edition, seats, rings, locked, homes, None, rules
        )
        rules = dict(
            fitting(
                Layout(
                    dict.fromkeys(hexes.disc(allotment.rings), "field"),
                    chosen,
                    rules=rules,
                    edition=edition,
                )
            ).rules
        )
        hands, rng = (
            [allotment.hand.copy() for _ in chosen],
            np.random.default_rng(checked_seed(seed)),
        )
        for region, biome in zip(fixed, map(cut_from, fixed.values()), strict=True):
            able = [seat for seat in range(seats) if hands[seat][biome] and region != CENTRE]
            if able:
                _, giver = min((hexes.distance(chosen[s], region), s) for s in able)
                hands[giver][biome] -= 1
        drawn = rng.integers(seats)
        first = whole_number("The first seat", drawn if first is None else first, 0, seats - 1)
        free = [region for region in hexes.disc(allotment.rings)[1:] if region not in fixed]
        free.sort(key=lambda region: hexes.distance(region) + rng.random())
        fixed |= {region: spare_tile(rng) for region in free[: tiles_left(fixed, allotment)[1]]}
        laid = tuple(fixed.items())
        draft = cls(
            chosen, first, laid, tuple(hands), first, edition, allotment, seed, len(laid), rules
        )
        return draft._passed_on() if CENTRE in fixed else draft

    @property
    def tiles(self) -> dict[Region, str]:
        """The tiles on the table, in the order in which they were laid."""
        return dict(self._laid)

    @property
    def rings(self) -> int:
        return self._allotment.rings

    @property
    def finished(self) -> bool:
        return len(self._laid) == len(hexes.disc(self.rings))

    def hand(self, seat: int) -> dict[str, int]:
        """What a seat has still to lay."""
        return {biome: self._hands[seat][biome] for biome in BIOMES if self._hands[seat][biome]}

    def legal_biomes(self) -> list[str]:
        if CENTRE not in self.tiles:
            return list(self._allotment.centres)
        apart = board_rules_of(self.edition).apart
        return [b for b in self.hand(self.to_move) if b not in apart or self.legal_places(b)]

    def legal_places(self, biome: str | None = None) -> list[Region]:
        """Where a tile may go: any tile, or one of this biome."""
        tiles = self.tiles
        if CENTRE not in tiles:
            return [CENTRE]
        free = (region for region in hexes.disc(self.rings) if region not in tiles)
        places = [region for region in free if any(n in tiles for n in hexes.neighbours(region))]
        kind = biome and biome_of(biome)
        if kind not in board_rules_of(self.edition).apart:
            return places
        near = {
            n for r, tile in tiles.items() if biome_of(tile) == kind for n in hexes.neighbours(r)
        }
        apart = [region for region in places if region not in near]
        return apart if apart or list(self.hand(self.to_move)) != [kind] else places

    def lay(self, biome: str, region: RegionLike) -> "Draft":
        """The draft after the seat to move lays that tile there. A river takes a water tile."""
        biome, place = as_biome(biome), as_region(region)
        if fault := self._fault(biome, place):
            raise InputError(f"Seat {self.to_move} cannot lay {biome} at {label(place)}: {fault}.")
        hands = list(self._hands)
        if place != CENTRE:
            hands[self.to_move] = hands[self.to_move] - Counter([cut_from(biome)])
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
        return Layout(
            self.tiles, self.homes, name="drafted", edition=self.edition, rules=self._rules
        )

    def _fault(self, biome: str, place: Region) -> str | None:
        if self.finished:
            return "the board is full"
        if place in self.tiles:
            return "a tile lies there already"
        if hexes.distance(place) > self.rings:
            return f"that is beyond the {ORDINALS[self.rings - 1]} ring"
        if sides_of(biome) and not board_rules_of(self.edition).has_rivers:
            return f"the {self.edition} edition has no rivers"
        if place not in self.legal_places():
            return "it touches no tile" if CENTRE in self.tiles else "the centre comes first"
        if place == CENTRE:
            centres = self.legal_biomes()
            return None if cut_from(biome) in centres else f"the centre is {listed(centres, 'or')}"
        if cut_from(biome) not in self.hand(self.to_move):
            return "it has none left"
        if place not in self.legal_places(biome):
            return f"while there is a choice, no {biome_of(biome)} goes next to another"
        return None

    def _passed_on(self) -> "Draft":
        seats = len(self.homes)
        order = [(self.to_move + step) % seats for step in range(1, seats + 1)]
        return replace(self, to_move=next((s for s in order if self.hand(s)), self.to_move))

    def __repr__(self) -> str:
        turn = "finished" if self.finished else f"seat {self.to_move} to lay"
        return f"<Draft: {len(self._laid)} of {len(hexes.disc(self.rings))} tiles, {turn}>"


def _random(draft: Draft, rng: np.random.Generator) -> tuple[str, Region]:
    tiles = draft.legal_biomes()
    if CENTRE in draft.tiles:
        tiles = [tile for tile in Counter(draft.hand(draft.to_move)).elements() if tile in tiles]
    places = draft.legal_places(tile := tiles[rng.integers(len(tiles))])
    return tile, places[rng.integers(len(places))]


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

    biomes = draft.legal_biomes()
    # Cities go early, while there is room to keep them apart.
    early = [
        b for b in biomes if b in board_rules_of(draft.edition).apart and CENTRE in draft.tiles
    ]
    return max(((b, place) for b in early or biomes for place in draft.legal_places(b)), key=gain)


DRAFTERS: dict[str, Drafter] = {"random": _random, "self-interested": _self_interested}
