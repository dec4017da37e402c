"""The checks of a layout that editions choose from."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator

from nukes_lab._core.validation import Problem
from nukes_lab._core.wording import counted, listed
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.biomes import BIOMES, tiles_of
from nukes_lab._games.nukes.board.board_rules import Allotment, BoardRules, in_words
from nukes_lab._games.nukes.board.hexes import CENTRE, Region, label, labels
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.rivers import cut_from
from nukes_lab._games.nukes.board.seating import are_clockwise, are_even, evenly_spaced
from nukes_lab._games.nukes.board.symmetry import images, mismatches


def problem(code: str, message: str, regions: Iterable[Region] = ()) -> Problem:
    return Problem(code, message, tuple(hexes.in_order(regions)))


def seats(layout: Layout, board_rules: BoardRules) -> Iterator[Problem]:
    if layout.seats not in board_rules.seats:
        yield problem(
            "seats",
            f"The board has {counted(layout.seats, 'home')}, and the game is for "
            f"{in_words(board_rules.seats)}: put that many cities on the outer ring, "
            "or name the homes.",
            layout.homes,
        )


def homes(layout: Layout, is_edge: Callable[[Region], bool]) -> Iterator[Problem]:
    for seat, home in enumerate(layout.homes):
        whose = f"The home of seat {seat}, {label(home)},"
        if layout.tiles[home] != "city":
            message = f"{whose} is {layout.tiles[home]}: make it a city."
            yield problem("home-not-city", message, [home])
        if not is_edge(home):
            message = f"{whose} is inland: move it to the outer ring."
            yield problem("home-not-on-edge", message, [home])


def spacing(layout: Layout) -> Iterator[Problem]:
    even = evenly_spaced(layout.homes[0], layout.seats)
    if not are_even(layout.homes):
        yield problem(
            "home-spacing",
            f"The homes are not evenly spaced: with one at {label(even[0])}, "
            f"use {labels(even[1:])} for the rest.",
            layout.homes,
        )
    elif not are_clockwise(layout.homes):
        order = listed(map(label, hexes.clockwise(layout.homes, layout.homes[0])))
        message = f"Seats are numbered clockwise: put the homes in the order {order}."
        yield problem("home-order", message, layout.homes[1:])


def tile_counts(layout: Layout, allotment: Allotment) -> Iterator[Problem]:
    sides = {region: cut_from(tile) for region, tile in layout.tiles.items() if region != CENTRE}
    have = Counter(sides.values())
    over, under = allotment.surplus(have), allotment.dealt - have
    spare = f" ({allotment.spare} spare may be any but cities)" * bool(allotment.spare)
    if over or under:
        fixes = amounts(over, " too many") + amounts(under, " too few")
        yield problem(
            "tile-counts",
            f"The tiles around the centre are wrong for {layout.seats} seats: "
            f"{', '.join(fixes)}{spare}.",
            (region for region, biome in sides.items() if biome in over),
        )


def amounts(tiles: Counter[str], suffix: str = "") -> list[str]:
    return [tiles_of(tiles[biome], biome) + suffix for biome in BIOMES if tiles[biome]]


def centre(layout: Layout, allotment: Allotment) -> Iterator[Problem]:
    biome = layout.tiles.get(CENTRE)
    if biome and cut_from(biome) not in allotment.centres:
        yield problem(
            "centre",
            f"With {layout.seats} seats the centre cannot be {biome}: "
            f"use {listed(allotment.centres, 'or')}.",
            [CENTRE],
        )


def claimed_symmetry(layout: Layout) -> Iterator[Problem]:
    if layout.symmetry is None or layout.symmetry in layout.symmetries:
        return
    claim = f"The layout claims {layout.symmetry} symmetry"
    if maps := images(layout.symmetry, layout.homes):
        odd = min((mismatches(layout.tiles, image) for image in maps), key=len)
        message = f"{claim}, but {labels(odd)} differ from their images: match them"
    else:
        odd = list(layout.homes)
        message = f"{claim}, which does not carry each home onto another: move the homes"
    yield problem("symmetry", f"{message}, or drop the claim.", odd)


def surroundings(layout: Layout) -> Iterator[Problem]:
    import networkx as nx

    graph, tiles = layout.graph, layout.tiles
    walled = False
    for seat, home in enumerate(layout.homes):
        beside = list(graph[home])
        biomes = sorted({tiles[region] for region in beside})
        whose = f"The home of seat {seat}, {label(home)},"
        if biomes and set(biomes) <= {"water", "desert"}:
            walled = True
            yield problem(
                "home-walled-in",
                f"{whose} is walled in by {listed(biomes)}, where a lone token dies: "
                "give it a field, forest or mountain as a neighbour.",
                [home, *beside],
            )
        if biomes == ["mountain"]:
            yield problem(
                "home-grounded",
                f"{whose} has only mountains around it, so airborne cannot fly in or out: "
                "change one of them.",
                [home, *beside],
            )
    land = graph.subgraph(r for r in graph if tiles[r] != "water" or r in layout.homes)
    if layout.homes and not walled:
        joined = nx.node_connected_component(land, layout.homes[0])
        if not joined.issuperset(layout.homes):
            yield problem(
                "homes-apart",
                "No way over land joins all the homes, so infantry cannot walk from one to "
                "another: open a gap in the water.",
                layout.homes,
            )


def cut_by_biohazard(layout: Layout, biohazard: Collection[Region]) -> Iterator[Problem]:
    """Warn of each home that has a way over land to another, until the biohazard is laid."""
    import networkx as nx

    graph, homes = layout.graph, set(layout.homes)
    land = {r for r in graph if layout.tiles[r] != "water"} | homes
    before, after = graph.subgraph(land), graph.subgraph(land - set(biohazard))
    for seat, home in enumerate(layout.homes):
        was, now = (homes & nx.node_connected_component(way, home) for way in (before, after))
        if len(now) == 1 < len(was):
            yield problem(
                "home-cut-off",
                f"The starting biohazard cuts the home of seat {seat}, {label(home)}, off from "
                "every other over land: leave a gap in start_biohazard.",
                [home, *biohazard],
            )
