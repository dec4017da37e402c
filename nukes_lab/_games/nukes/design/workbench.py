"""A board being edited: strokes, locks, homes and the way back."""

from collections.abc import Callable, Collection, Iterable, Mapping

from nukes_lab._core.errors import InputError
from nukes_lab._core.validation import Validation
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.biomes import BIOMES, as_biome
from nukes_lab._games.nukes.board.board_rules import board_rules_of
from nukes_lab._games.nukes.board.constraints import around_centre
from nukes_lab._games.nukes.board.generation import dealt_anew
from nukes_lab._games.nukes.board.hexes import Region, label
from nukes_lab._games.nukes.board.layout import Layout, edge_cities, for_edition
from nukes_lab._games.nukes.board.placement import Function
from nukes_lab._games.nukes.board.rivers import cut_from
from nukes_lab._games.nukes.board.seating import are_even, evenly_spaced, is_whole
from nukes_lab._games.nukes.board.symmetry import echoes, image_for, images, orbit
from nukes_lab._games.nukes.design.repair import make_legal
from nukes_lab._games.nukes.design.resizing import resized
from nukes_lab._games.nukes.design.side_effects import side_effects
from nukes_lab._games.nukes.design.sketch import WORDS, Sketch
from nukes_lab._games.nukes.engine.setting import with_rules

UNDO = "Undo brings back the board as it was."


def _waiting(opened: Sketch) -> str:
    return "".join(
        f" Its rule {rule.name} is set aside, since only the {rule.edition} edition has it."
        for rule in opened.set_aside
    )


class Workbench:
    """`news` tells what the latest step changed that the user may not have foreseen.

    `functions` are placement rules from Python, which no layout can carry.
    """

    def __init__(self, layout: Layout, locked: Iterable[Region] = ()) -> None:
        self.now = Sketch.opened(layout)._replace(locked=frozenset(locked) & set(layout.tiles))
        self.past: list[Sketch] = []
        self.future: list[Sketch] = []
        self.news, self.last_number = _waiting(self.now).strip(), 0
        self.functions: tuple[Function, ...] = ()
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

    @property
    def _homes_follow_cities(self) -> bool:
        """Whether the homes are yet to be settled by painting cities on the outer ring."""
        layout = self.layout
        return is_whole(layout.tiles) and (
            layout.seats not in board_rules_of(layout.edition).seats
            or (not are_even(layout.homes) and {*layout.homes} == {*edge_cities(layout.tiles)})
        )

    def paintable(self, regions: Iterable[Region]) -> dict[Region, list[Region]]:
        """For each region that can be painted, give those that a touch of it paints."""
        kept = self.now.locked | set(() if self._homes_follow_cities else self.layout.homes)
        free, image = set(self.places) - kept, self._image
        return {
            region: [r for r in orbit(region, image) if r in free or r == region]
            for region in regions
            if region not in kept
        }

    def paint(self, region: Region, biome: str | None, stroke: object = None) -> None:
        """None leaves a gap. Touches of the same stroke are undone together."""
        was, regions = self.layout, self.paintable([region]).get(region)
        if region in self.now.locked:
            raise InputError(f"{label(region)} is locked: unlock it with the Lock tool first.")
        if not regions:
            raise InputError(f"{label(region)} is a home: move it with the Home tool first.")
        twins = echoes(region, as_biome(biome), self._image) if biome else {}
        kept = {r: tile for r, tile in was.tiles.items() if r not in regions}
        tiles, homes = kept | {r: twins[r] for r in regions if biome}, list(was.homes)
        if self._homes_follow_cities and tiles:
            homes = [home for home in homes if home not in regions or tiles.get(home) == "city"]
            cities = edge_cities(tiles)
            if built := [city for city in cities if city in regions and city not in homes]:
                homes = hexes.clockwise(homes + built, homes[0]) if homes else list(cities)
        layout = was.replace(tiles=tiles, homes=homes)
        if layout != was:
            painted = (*(r for r in self.now.painted if r not in regions), *regions)
            sketch = self.now.revised(layout)._replace(painted=painted)
            self._change(sketch, stroke, asked=["tiles"])

    def lock(self, region: Region, stroke: object = None) -> None:
        """A stroke locks or unlocks all that it touches, as its first region needs."""
        if stroke is None or stroke != self._locking[0]:
            self._locking = (stroke, region not in self.now.locked)
        twins, locked = set(self.twins(region)), self.now.locked
        locked = locked | twins if self._locking[1] else locked - twins
        if locked != self.now.locked:
            sketch = self.now._replace(locked=locked, by_choice=False)
            self._change(sketch, stroke, asked=["locked"])

    def place_homes(self, first: Region) -> None:
        self._change(self.now.revised(self._with_homes(first, None)), asked=["homes"])

    def _with_homes(self, first: Region | None, seats: int | None) -> Layout:
        """Seat 0 at `first` and the rest evenly around. The tiles there swap with the old homes."""
        layout = self.layout
        board_rules = board_rules_of(layout.edition)
        if board_rules.has_gaps and not is_whole(layout.tiles):
            return self._with_home_toggled(first)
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
        return layout.with_tiles(tiles).replace(
            homes=homes, symmetry=layout.symmetry if fits else None
        )

    def _with_home_toggled(self, region: Region | None) -> Layout:
        layout = self.layout
        if region is None or region not in layout.tiles or region in self.now.locked:
            raise InputError("On a joined board, the Home tool adds or removes one unlocked home.")
        homes = [home for home in layout.homes if home != region]
        homes += [region] * (region not in layout.homes)
        cities = layout.with_tiles({region: "city"})
        ordered = hexes.clockwise(homes, homes[0]) if homes else []
        return cities.replace(homes=ordered, symmetry=None)

    def switch(self, edition: str) -> None:
        layout = for_edition(self.layout, edition)
        known = layout.symmetry in board_rules_of(edition).symmetries
        self._choose("edition", edition, lambda: layout if known else layout.replace(symmetry=None))

    def seat(self, seats: int) -> None:
        self._choose("seats", seats, lambda: self._with_homes(None, seats))

    def resize(self, rings: int, seed: int) -> None:
        seats, locked = self._playable_seats, self.now.locked
        self._choose(
            "rings",
            rings,
            lambda: resized(self.layout, rings, seats=seats, locked=locked, seed=seed),
        )

    def _choose(self, part: str, value: object, change: Callable[[], Layout]) -> None:
        """Change the edition, seats or rings. Choosing the old ones again gives the old board."""
        wanted = {p: getattr(self.layout, p) for p in ("edition", "seats", "rings")} | {part: value}
        for sketch in reversed([*self.past, self.now]):
            if all(getattr(sketch.layout, p) == one for p, one in wanted.items()):
                if sketch is not self.now:
                    back = f"The board is back as it was before you changed its {part}."
                    self._change(sketch._replace(by_choice=True))
                    self.news = back
                return
            if not sketch.by_choice:
                break
        sketch = self.now.revised(change())
        locked = frozenset(
            r for r in sketch.locked if sketch.layout.tiles[r] == self.layout.tiles[r]
        )
        done = "The tiles that fit are kept." * (part == "rings")
        self._change(sketch._replace(locked=locked, by_choice=True), done=done, asked=[part])

    def generate(self, seed: int) -> None:
        """Deal the unlocked tiles anew."""
        # The deal meets the placement rules, so only the rulebook's faults need mending first.
        mended = self._mended(self.layout.replace(placement=()), ())
        start = mended.replace(placement=self.layout.placement)
        dealt = self.now.revised(dealt_anew(start, self.now.locked, seed, self.functions))
        self._begin(dealt, "The unlocked tiles are dealt anew.")

    def adopt(self, layout: Layout, done: str, *, keep_locks: bool) -> None:
        """Take another board's tiles and homes, under this one's name, rules and own words.

        Any rules that the other carries are laid over these.
        """
        was, now = self.layout, self.now
        locked = now.locked & set(layout.tiles) if keep_locks else frozenset()
        tiles = {**layout.tiles, **{region: was.tiles[region] for region in locked}}
        taken = was.replace(
            tiles=tiles, homes=layout.homes, symmetry=layout.symmetry, edition=layout.edition
        )
        sketch = now._replace(source=now.source.replace(name="")).revised(taken)
        ruled = with_rules(sketch.layout, layout.rules) if layout.rules else sketch.layout
        sketch = sketch.revised(ruled.replace(name=was.name or layout.name))
        if spared := [region for region in locked if tiles[region] != layout.tiles[region]]:
            done += (
                f" Your locks kept {hexes.labels(spared)} from changing, "
                "so this is not quite the board that was measured."
            )
        if sketch.layout == was:
            self.news = "Nothing has changed: but for your locks and rules, this is that board."
        elif tiles == was.tiles:
            self._change(sketch._replace(locked=locked), done=done)
        else:
            self._begin(sketch._replace(locked=locked), done)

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
        return self._mended(self.layout, self.functions)

    def _mended(self, layout: Layout, functions: Iterable[Function]) -> Layout:
        now = self.now
        legal = make_legal(layout, locked=now.locked, spare=now.painted, placement=functions)
        return legal.replace(**{field: getattr(self.layout, field) for field in WORDS})

    def edit(self, layout: Layout, stroke: object = None, *, asked: Iterable[str] = ()) -> None:
        """Change the board. Words that differ were typed, and are the user's from now on."""
        typed = [f for f in WORDS if getattr(layout, f) != getattr(self.layout, f)]
        if layout != self.layout:
            self._change(self.now.revised(layout), stroke, asked=[*asked, *typed])

    def load(self, layout: Layout) -> None:
        steps = (*self.past, self.now, *self.future)
        signed = any(s.layout.credit == layout.credit and not s.source.credit for s in steps)
        self.last_number += 1
        sketch = Sketch.opened(layout, own_credit=signed)._replace(number=self.last_number)
        if (layout, frozenset()) == (self.layout, self.now.locked):
            self.now, self.news = sketch._replace(set_aside=self.now.set_aside), ""
        else:
            left = set(self.layout.placement) - set(layout.placement)
            self._change(sketch)
            name = quoted(layout.name) if layout.name else "the map that was opened"
            behind = " Your placement rules stay with the last board." * bool(left)
            self.news = f"The board is now {name}.{behind}{_waiting(sketch)} {UNDO}"

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, source: list[Sketch], sink: list[Sketch]) -> None:
        if source:
            sink.append(self.now)
            self.now, self._stroke, self.news = source.pop(), None, ""

    def _begin(self, sketch: Sketch, done: str) -> None:
        self.last_number += 1
        self._change(sketch._replace(painted=(), number=self.last_number), done=done)

    def _change(
        self, sketch: Sketch, stroke: object = None, *, done: str = "", asked: Collection[str] = ()
    ) -> None:
        if sketch._replace(by_choice=self.now.by_choice) == self.now:
            return
        if stroke is None or stroke != self._stroke:
            self.past.append(self.now)
        self.now, self.future, self._stroke = sketch, [], stroke
        told = [*filter(None, [done]), *side_effects(self.past[-1], sketch, asked)]
        self.news = " ".join([*told, UNDO]) if told else ""


def tile_budget(layout: Layout) -> dict[str, tuple[int, int | None]]:
    """For each biome, how many lie around the centre and how many should, spare ones included."""
    have = around_centre(layout.tiles)
    allotment = board_rules_of(layout.edition).binding(layout.seats, layout.tiles)
    wanted = (have - allotment.surplus(have)) | allotment.dealt if allotment else {}
    return {biome: (have[biome], wanted.get(biome)) for biome in BIOMES}
