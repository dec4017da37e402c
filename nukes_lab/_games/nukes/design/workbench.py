"""A board being edited: strokes, locks, homes and the way back."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from nukes_lab._core.errors import InputError
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.biomes import BIOMES, as_biome
from nukes_lab._games.nukes.board.board_rules import board_rules_of
from nukes_lab._games.nukes.board.constraints import around_centre
from nukes_lab._games.nukes.board.generation import dealt_anew, generate
from nukes_lab._games.nukes.board.hexes import Region, label
from nukes_lab._games.nukes.board.layout import Layout, for_edition
from nukes_lab._games.nukes.board.rivers import cut_from
from nukes_lab._games.nukes.board.seating import evenly_spaced, is_whole
from nukes_lab._games.nukes.board.symmetry import echoes, image_for, images, orbit
from nukes_lab._games.nukes.board.validation import Validation
from nukes_lab._games.nukes.design.repair import make_legal


class Sketch(NamedTuple):
    layout: Layout
    locked: frozenset[Region] = frozenset()
    # Oldest first, so that making the board legal can spare what was painted last.
    painted: tuple[Region, ...] = ()


class Workbench:
    def __init__(self, layout: Layout, locked: Iterable[Region] = ()) -> None:
        self.now = Sketch(layout, frozenset(locked) & set(layout.tiles))
        self.past: list[Sketch] = []
        self.future: list[Sketch] = []
        self._stroke: object = None
        self._locking: tuple[object, bool] = (None, True)

    @property
    def layout(self) -> Layout:
        return self.now.layout

    def twins(self, region: Region) -> list[Region]:
        """The region and those that the layout's symmetry ties to it."""
        return [r for r in orbit(region, self._image) if r == region or r in self.places]

    @property
    def places(self) -> Collection[Region]:
        """Where tiles may be painted: on the board, and in its gaps if it may have any."""
        layout = self.layout
        return hexes.disc(layout.rings) if board_rules_of(layout.edition).has_gaps else layout.tiles

    @property
    def _image(self) -> Mapping[Region, Region]:
        return image_for(self.layout.symmetry, self.layout.homes)

    @property
    def _playable_seats(self) -> int:
        allowed = board_rules_of(self.layout.edition).seats
        return min(max(self.layout.seats, allowed[0]), allowed[-1])

    def paintable(self, region: Region) -> list[Region]:
        kept = self.now.locked | set(self.layout.homes)
        return [] if region in kept else [r for r in self.twins(region) if r not in kept]

    def paint(self, region: Region, biome: str | None, stroke: object = None) -> None:
        """None leaves a gap. Touches of the same stroke are undone together."""
        if region in self.layout.homes:
            raise InputError(f"{label(region)} is a home: move it with the Home tool first.")
        if region in self.now.locked:
            raise InputError(f"{label(region)} is locked: unlock it with the Lock tool first.")
        regions = self.paintable(region)
        twins = echoes(region, as_biome(biome), self._image) if biome else {}
        kept = {r: tile for r, tile in self.layout.tiles.items() if r not in regions}
        layout = self.layout.replace(tiles=kept | {r: twins[r] for r in regions if biome})
        if layout != self.layout:
            painted = (*(r for r in self.now.painted if r not in regions), *regions)
            self._change(self.now._replace(layout=layout, painted=painted), stroke)

    def lock(self, region: Region, stroke: object = None) -> None:
        """A stroke locks or unlocks all that it touches, as its first region needs."""
        if stroke is None or stroke != self._locking[0]:
            self._locking = (stroke, region not in self.now.locked)
        twins, locked = set(self.twins(region)), self.now.locked
        self._change(
            self.now._replace(locked=locked | twins if self._locking[1] else locked - twins), stroke
        )

    def place_homes(self, first: Region | None = None, seats: int | None = None) -> None:
        """Seat 0 at `first` and the rest evenly around. The tiles there swap with the old homes."""
        layout = self.layout
        board_rules = board_rules_of(layout.edition)
        if board_rules.has_gaps and not is_whole(layout.tiles):
            self._toggle_home(first)
            return
        seats = seats or self._playable_seats
        edge = [home for home in layout.homes if hexes.distance(home) == layout.rings]
        first = first or (edge[0] if edge else (layout.rings, 0))
        homes = evenly_spaced(first, seats)
        if hexes.distance(first) != layout.rings or not set(homes) <= set(layout.tiles):
            raise InputError("A home lies on the outer ring, with room for the others around it.")
        gained = [home for home in homes if home not in layout.homes]
        left = [home for home in layout.homes if home not in homes]
        if locked := self.now.locked & {*gained, *left}:
            raise InputError(f"The homes cannot move while {hexes.labels(locked)} is locked.")
        displaced = [layout.tiles[home] for home in gained] + ["field"] * len(left)
        tiles = dict(zip(left, displaced, strict=False)) | dict.fromkeys(homes, "city")
        fits = layout.symmetry in board_rules.suited(seats) and images(layout.symmetry or "", homes)
        moved = layout.with_tiles(tiles).replace(
            homes=homes, symmetry=layout.symmetry if fits else None
        )
        self.edit(moved if seats == layout.seats else _without_numbers_by_seat(moved))

    def _toggle_home(self, region: Region | None) -> None:
        layout = self.layout
        if region is None or region not in layout.tiles or region in self.now.locked:
            raise InputError("On a joined board, the Home tool adds or removes one unlocked home.")
        homes = [home for home in layout.homes if home != region]
        homes += [region] * (region not in layout.homes)
        cities = layout.with_tiles({region: "city"})
        ordered = hexes.clockwise(homes, homes[0]) if homes else []
        self.edit(_without_numbers_by_seat(cities.replace(homes=ordered, symmetry=None)))

    def switch(self, edition: str) -> None:
        layout = for_edition(self.layout, edition)
        known = layout.symmetry in board_rules_of(edition).symmetries
        self.edit(layout if known else layout.replace(symmetry=None))

    def resize(self, rings: int, seed: int) -> None:
        """A new legal board of that size, for the same seats."""
        layout, board_rules = self.layout, board_rules_of(self.layout.edition)
        seats = self._playable_seats
        method = layout.symmetry if layout.symmetry in board_rules.suited(seats) else "random"
        dealt = generate(method, seats=seats, seed=seed, edition=layout.edition, rings=rings)
        self.load(layout.replace(tiles=dealt.tiles, homes=dealt.homes, symmetry=dealt.symmetry))

    def generate(self, seed: int) -> None:
        """Deal the unlocked tiles anew."""
        self._change(Sketch(dealt_anew(self.legal(), self.now.locked, seed), self.now.locked))

    def at_fault(self, check: Validation) -> set[Region]:
        """Of a biome with too many tiles, those painted last; all of them if none was painted."""
        layout, regions = self.layout, set[Region]()
        for problem in check.problems:
            surplus = problem.code in ("tile-counts", "box")
            regions |= set() if surplus else set(problem.regions)
        for biome, (have, want) in tile_budget(layout).items():
            if want is not None and have > want:
                places = [
                    r for r, b in layout.tiles.items() if cut_from(b) == biome and r != hexes.CENTRE
                ]
                painted = [region for region in self.now.painted if region in places]
                regions.update(painted[want - have :] if len(painted) >= have - want else places)
        return regions

    def legal(self) -> Layout:
        return make_legal(self.layout, locked=self.now.locked, spare=self.now.painted)

    def edit(self, layout: Layout) -> None:
        self._change(self.now._replace(layout=layout, locked=self.now.locked & set(layout.tiles)))

    def load(self, layout: Layout) -> None:
        self._change(Sketch(layout))

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, source: list[Sketch], sink: list[Sketch]) -> None:
        if source:
            sink.append(self.now)
            self.now, self._stroke = source.pop(), None

    def _change(self, sketch: Sketch, stroke: object = None) -> None:
        if sketch != self.now:
            if stroke is None or stroke != self._stroke:
                self.past.append(self.now)
            self.now, self.future, self._stroke = sketch, [], stroke


def _without_numbers_by_seat(layout: Layout) -> Layout:
    return layout.replace(rules={k: v for k, v in layout.rules.items() if not isinstance(v, tuple)})


def tile_budget(layout: Layout) -> dict[str, tuple[int, int | None]]:
    """For each biome, how many lie around the centre and how many should, spare ones included."""
    have = around_centre(layout.tiles)
    allotment = board_rules_of(layout.edition).binding(layout.seats, layout.tiles)
    wanted = (have - allotment.surplus(have)) | allotment.dealt if allotment else {}
    return {biome: (have[biome], wanted.get(biome)) for biome in BIOMES}
