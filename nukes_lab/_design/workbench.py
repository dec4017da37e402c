"""A board being edited: strokes, locks, homes and the way back."""

from collections.abc import Iterable
from typing import NamedTuple

from nukes_lab._board import box, hexes
from nukes_lab._board.generation import generate
from nukes_lab._board.hexes import Region, label
from nukes_lab._board.layout import Layout
from nukes_lab._board.symmetry import SEATS_OF_SYMMETRY, images, orbit
from nukes_lab._board.validation import Validation, evenly_spaced
from nukes_lab._design.repair import make_legal
from nukes_lab._errors import InputError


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
        layout = self.layout
        maps = images(layout.symmetry, layout.homes) if layout.symmetry else []
        return [r for r in orbit(region, maps[0]) if r in layout.tiles] if maps else [region]

    def paintable(self, region: Region) -> list[Region]:
        kept = self.now.locked | set(self.layout.homes)
        return [] if region in kept else [r for r in self.twins(region) if r not in kept]

    def paint(self, region: Region, biome: str, stroke: object = None) -> None:
        """Touches of the same stroke are undone together."""
        if region not in self.layout.tiles:
            self.edit(self.layout.with_tiles({region: biome}))
        if region in self.layout.homes:
            raise InputError(f"{label(region)} is a home: move it with the Home tool first.")
        if region in self.now.locked:
            raise InputError(f"{label(region)} is locked: unlock it with the Lock tool first.")
        regions = self.paintable(region)
        layout = self.layout.with_tiles(dict.fromkeys(regions, biome))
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
        seats = seats or min(max(layout.seats, 2), 3)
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
        fits = SEATS_OF_SYMMETRY.get(layout.symmetry or "") == seats and images(
            layout.symmetry or "", homes
        )
        moved = layout.with_tiles(tiles).replace(
            homes=homes, symmetry=layout.symmetry if fits else None
        )
        self.edit(moved if seats == layout.seats else _without_numbers_by_seat(moved))

    def generate(self, seed: int) -> None:
        """Deal the unlocked tiles anew."""
        layout, legal = self.layout, self.legal()
        locked = {region: layout.tiles[region] for region in self.now.locked}
        method = layout.symmetry or "random"
        dealt = generate(method, seats=legal.seats, seed=seed, locked=locked, homes=legal.homes)
        self._change(Sketch(layout.replace(tiles=dealt.tiles, homes=dealt.homes), self.now.locked))

    def at_fault(self, check: Validation) -> set[Region]:
        """Of a biome with too many tiles, those painted last; all of them if none was painted."""
        layout, regions = self.layout, set[Region]()
        for problem in check.problems:
            surplus = problem.code in ("tile-counts", "box")
            regions |= set() if surplus else set(problem.regions)
        for biome, (have, want) in tile_budget(layout).items():
            if want is not None and have > want:
                places = [r for r, b in layout.tiles.items() if b == biome and r != hexes.CENTRE]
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
    """For each biome, how many lie around the centre and how many should."""
    around = [biome for region, biome in layout.tiles.items() if region != hexes.CENTRE]
    wanted = box.all_sides(layout.seats) if layout.seats in box.SIDE else {}
    return {biome: (around.count(biome), wanted.get(biome)) for biome in box.BOX}
