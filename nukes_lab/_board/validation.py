"""Checking a layout against the rules for building a board."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from nukes_lab._board import box, hexes
from nukes_lab._board.biomes import BIOMES, tiles_of
from nukes_lab._board.hexes import CENTRE, Region, coordinates, label, labels
from nukes_lab._board.layout import Layout
from nukes_lab._board.symmetry import images, mismatches
from nukes_lab._errors import InputError
from nukes_lab._wording import counted, listed, quoted


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong or doubtful, where it is, and what to do about it."""

    code: str
    message: str
    regions: tuple[Region, ...] = ()

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Validation:
    """`problems` break the rules. `warnings` are legal, but probably not meant."""

    problems: tuple[Problem, ...]
    warnings: tuple[Problem, ...]
    symmetries: tuple[str, ...]

    @property
    def ok(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        return self.ok

    @property
    def notice(self) -> str | None:
        """What every result for an illegal board must say; None for a legal one."""
        if self.ok:
            return None
        return "This board breaks the rules for building one. " + " ".join(map(str, self.problems))

    def to_dict(self) -> dict[str, Any]:
        def entries(problems: Iterable[Problem]) -> list[dict[str, Any]]:
            return [{**vars(p), "regions": list(map(coordinates, p.regions))} for p in problems]

        return {
            "ok": self.ok,
            "problems": entries(self.problems),
            "warnings": entries(self.warnings),
            "symmetries": list(self.symmetries),
        }

    def __str__(self) -> str:
        lines = ["Legal." if self.ok else f"Not legal: {counted(len(self.problems), 'fault')}."]
        lines += [f"  fault [{p.code}] {p}" for p in self.problems]
        lines += [f"  warning [{p.code}] {p}" for p in self.warnings]
        return "\n".join([*lines, f"Symmetries: {listed(self.symmetries) or 'none'}."])

    __repr__ = __str__


def validate(layout: Layout) -> Validation:
    """Every fault and every warning of a layout at once, and the symmetries that it has."""
    layout = checked_layout(layout)
    checks = (_shape, _seats, _homes, _spacing, _tile_counts, _box, _centre, _claimed_symmetry)
    faults = tuple(problem for check in checks for problem in check(layout))
    return Validation(faults, tuple(_warnings(layout)), layout.symmetries)


def checked_layout(layout: object) -> Layout:
    if not isinstance(layout, Layout):
        raise InputError(f"{quoted(layout)} is not a Layout: open it with load_layout first.")
    return layout


def _problem(code: str, message: str, regions: Iterable[Region] = ()) -> Problem:
    return Problem(code, message, tuple(hexes.in_order(regions)))


def _shape(layout: Layout) -> Iterator[Problem]:
    missing = [region for region in box.BOARD if region not in layout.tiles]
    beyond = [region for region in layout.tiles if region not in box.BOARD]
    fixes = [f"add {labels(missing)}"] * bool(missing) + [f"remove {labels(beyond)}"] * bool(beyond)
    if fixes:
        shape = f"The board must be the {len(box.BOARD)} regions within three steps of the centre"
        yield _problem("shape", f"{shape}: {'; '.join(fixes)}.", missing + beyond)


def _seats(layout: Layout) -> Iterator[Problem]:
    if layout.seats not in box.SIDE:
        yield _problem(
            "seats",
            f"The board has {counted(layout.seats, 'home')}, and the game is for two or three: "
            "put that many cities on the outer ring, or name the homes.",
            layout.homes,
        )


def _homes(layout: Layout) -> Iterator[Problem]:
    for seat, home in enumerate(layout.homes):
        whose = f"The home of seat {seat}, {label(home)},"
        if layout.tiles[home] != "city":
            message = f"{whose} is {layout.tiles[home]}: make it a city."
            yield _problem("home-not-city", message, [home])
        if hexes.distance(home) != layout.rings:
            message = f"{whose} is inland: move it to the outer ring."
            yield _problem("home-not-on-edge", message, [home])


def _spacing(layout: Layout) -> Iterator[Problem]:
    if layout.seats not in box.SIDE:
        return
    even = evenly_spaced(layout.homes[0], layout.seats)
    if set(even) != set(layout.homes):
        yield _problem(
            "home-spacing",
            f"The homes are not evenly spaced: with one at {label(even[0])}, "
            f"use {labels(even[1:])} for the rest.",
            layout.homes,
        )
    elif even != layout.homes:
        message = "Seats are numbered clockwise: swap the homes of seats 1 and 2."
        yield _problem("home-order", message, layout.homes[1:])


def evenly_spaced(first: Region, seats: int) -> tuple[Region, ...]:
    return tuple(hexes.turned(first, seat * 6 // seats) for seat in range(seats))


def _tile_counts(layout: Layout) -> Iterator[Problem]:
    if layout.seats not in box.SIDE:
        return
    sides = {region: biome for region, biome in layout.tiles.items() if region != CENTRE}
    have, want = Counter(sides.values()), box.all_sides(layout.seats)
    over, under = have - want, want - have
    if over or under:
        fixes = _amounts(over, " too many") + _amounts(under, " too few")
        yield _problem(
            "tile-counts",
            f"The tiles around the centre are wrong for {layout.seats} seats: {', '.join(fixes)}.",
            (region for region, biome in sides.items() if biome in over),
        )


def _amounts(tiles: Counter[str], suffix: str = "") -> list[str]:
    return [tiles_of(tiles[biome], biome) + suffix for biome in BIOMES if tiles[biome]]


def _box(layout: Layout) -> Iterator[Problem]:
    if lacking := Counter(layout.tiles.values()) - box.BOX:
        yield _problem(
            "box",
            f"One box of {box.BOX.total()} tiles cannot build it: "
            f"replace {listed(_amounts(lacking))}.",
            (region for region, biome in layout.tiles.items() if biome in lacking),
        )


def _centre(layout: Layout) -> Iterator[Problem]:
    biome = layout.tiles.get(CENTRE)
    if biome and layout.seats in box.SIDE and biome not in box.centres(layout.seats):
        yield _problem(
            "centre",
            f"With {layout.seats} seats no {biome} is left for the centre: "
            f"use {listed(box.centres(layout.seats), 'or')}.",
            [CENTRE],
        )


def _claimed_symmetry(layout: Layout) -> Iterator[Problem]:
    if layout.symmetry is None or layout.symmetry in layout.symmetries:
        return
    claim = f"The layout claims {layout.symmetry} symmetry"
    if maps := images(layout.symmetry, layout.homes):
        odd = min((mismatches(layout.tiles, image) for image in maps), key=len)
        message = f"{claim}, but {labels(odd)} differ from their images: match them"
    else:
        odd = list(layout.homes)
        message = f"{claim}, which does not carry each home onto another: move the homes"
    yield _problem("symmetry", f"{message}, or drop the claim.", odd)


def _warnings(layout: Layout) -> Iterator[Problem]:
    import networkx as nx

    graph, tiles = layout.graph, layout.tiles
    walled = False
    for seat, home in enumerate(layout.homes):
        beside = list(graph[home])
        biomes = sorted({tiles[region] for region in beside})
        whose = f"The home of seat {seat}, {label(home)},"
        if biomes and set(biomes) <= {"water", "desert"}:
            walled = True
            yield _problem(
                "home-walled-in",
                f"{whose} is walled in by {listed(biomes)}, where a lone token dies: "
                "give it a field, forest or mountain as a neighbour.",
                [home, *beside],
            )
        if biomes == ["mountain"]:
            yield _problem(
                "home-grounded",
                f"{whose} has only mountains around it, so airborne cannot fly in or out: "
                "change one of them.",
                [home, *beside],
            )
    land = graph.subgraph(r for r in graph if tiles[r] != "water" or r in layout.homes)
    if layout.homes and not walled:
        joined = nx.node_connected_component(land, layout.homes[0])
        if not joined.issuperset(layout.homes):
            yield _problem(
                "homes-apart",
                "No way over land joins all the homes, so infantry cannot walk from one to "
                "another: open a gap in the water.",
                layout.homes,
            )
