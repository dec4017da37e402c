"""The boards in a report: one a picture, with no words too small for a phone."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd
from markupsafe import Markup

from nukes_lab._analysis.links import EARLY, Links
from nukes_lab._core.marks import Mark, Shape, Words
from nukes_lab._games.nukes.analyses.exposure import Exposure, tiles_in_play
from nukes_lab._games.nukes.analyses.marches import ANY
from nukes_lab._games.nukes.analyses.reachability import Reachability
from nukes_lab._games.nukes.board.biomes import BIOHAZARD
from nukes_lab._games.nukes.board.hexes import Region, region_id
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.drawing import maps, overlays, scene, symbols, threats, turns
from nukes_lab._games.nukes.drawing.set_up import hazard_marks, hazards
from nukes_lab._plots import style
from nukes_lab._report import pictures
from nukes_lab._report.pictures import Panel

# Words below this size are a tile's second line, for which a phone has no room.
_FINE_PRINT = 0.3
_ROUTES_A_SEAT = 4
# A route is usual if it was taken in this share of the games.
_USUAL = 0.1
_GAIN, _LOSS = "#a9dcbb", "#f3c1c1"


def _drawn(marks: Iterable[Mark], on: Any, title: str) -> Markup:
    """Draw marks on the tiles of a layout, a game or a survey, with a badge on each home."""
    box = scene.bounds(on.tiles)
    kept = [m for m in marks if not isinstance(m, Words) or m.size >= _FINE_PRINT]
    for seat, home in enumerate(on.homes):
        if home:
            radius = min(pictures.least_size(box) / 1.3, 0.6)
            kept += scene.badge(scene.at(home, 0.55, -0.55), seat, seat, radius)
    return pictures.board(kept, box, title)


def _ground(tiles: Mapping[Region, str]) -> list[Mark]:
    return [m for r, biome in tiles.items() for m in scene.tile(r, biome) if isinstance(m, Shape)]


def thumbnail(layout: Layout) -> Markup:
    marks = _ground(layout.tiles) + hazard_marks(layout)
    for seat, home in enumerate(layout.homes):
        marks += scene.badge(scene.at(home), seat, "", 0.55)
    return pictures.board(marks, scene.bounds(layout.tiles), layout.name or "A Nukes board")


def labelled(layout: Layout, outlined: Iterable[Region] = ()) -> Markup:
    marks: list[Mark] = []
    for region, biome in (dict(layout.tiles) | dict.fromkeys(hazards(layout), BIOHAZARD)).items():
        ink, symbol = symbols.ink_on(biome), scene.scaled(symbols.symbol_of(biome), 0.8)
        marks += [
            scene.hexagon(region, symbols.colour_of(biome)),
            Shape(scene.at(region, down=-0.36), symbol, None, ink),
            Words(scene.at(region, down=0.24), region_id(region), 0.36, ink),
        ]
    marks += [scene.outline(region, style.FAULT, 0.95) for region in outlined]
    return _drawn(marks, layout, layout.name or "A Nukes board")


def position(game: Any, played: Iterable[tuple[int, Sequence[Any]]]) -> Markup:
    marks = _ground(game.tiles)
    for seat, turn in played:
        marks += turns.turn_marks(turn, style.SEAT_COLOURS[seat])
    radius = max(0.42, pictures.least_size(scene.bounds(game.tiles)) / 1.3)
    for region, (seat, tokens) in game.units.items():
        marks += scene.badge(scene.at(region), seat, tokens, radius)
    return _drawn(marks, game, "A position")


def link_panels(
    layout: Layout, links: Links, effects: Mapping[Region, tuple[int, float]]
) -> list[Panel]:
    """Draw the usual routes, the links with winning, and the `effects` that were measured."""
    panels, arrows = [], list[Mark]()
    for seat in range(layout.seats):
        routes = [(way, n) for own, way, n in links.usual if own == seat and len(way) > 1]
        for (origin, target), games in routes[:_ROUTES_A_SEAT]:
            if (share := games / links.games) >= _USUAL:
                arrows += overlays.arrow(origin, target, style.SEAT_COLOURS[seat], 0.05 + share / 4)
    if arrows:
        title = "The usual routes"
        caption = (
            f"Each seat's commonest moves in its first {EARLY} turns. A thicker arrow was played "
            f"in more of the {links.games:,} games. This shows habit, and not what wins."
        )
        picture = _drawn(overlays.plain_map(layout.tiles) + arrows, layout, title)
        panels.append(Panel(title, picture, caption))
    for seat in sorted({link.seat for link in links.clear}):
        own = [link for link in links.clear if link.seat == seat]
        marks = _points(layout, {one.choice[0]: one.change for one in own if len(one.choice) == 1})
        for link in (one for one in own if len(one.choice) > 1):
            colour = turns.ADVICE if link.change > 0 else style.FAULT
            marks += overlays.arrow(link.choice[0], link.choice[1], colour)
        title = f"What goes with seat {seat}'s wins"
        caption = (
            "It won more often after the green tiles and moves, and less often after the red. "
            "Numbers are points. A link need not be a cause."
        )
        panels.append(Panel(title, _drawn(marks, layout, title), caption))
    for seat in sorted({seat for seat, _ in effects.values()}):
        changes = {region: change for region, (own, change) in effects.items() if own == seat}
        title = f"Tiles that matter to seat {seat}"
        caption = "Changing this tile alone moved the seat's share of the wins by so many points."
        panels.append(Panel(title, _drawn(_points(layout, changes), layout, title), caption))
    return panels


def _points(layout: Layout, changes: Mapping[Region, float]) -> list[Mark]:
    marks = overlays.plain_map({r: tile for r, tile in layout.tiles.items() if r not in changes})
    for region, change in changes.items():
        fill = _GAIN if change > 0 else _LOSS
        marks += overlays.cell(region, layout.tiles[region], fill, f"{100 * change:+.0f}")
    return marks


def survey_panels(reach: Reachability, exposure: Exposure) -> dict[str, Any]:
    """Give the pictures of reachability and exposure, by the names that the page uses."""

    def panels(rows: Iterable[Iterable[tuple[str, list[Mark]]]]) -> list[Panel]:
        return [Panel(title, _drawn(marks, reach, title)) for row in rows for title, marks in row]

    def shares(table: pd.DataFrame, tiles: Mapping[Region, str], title: str) -> list[Panel]:
        found = []
        for seat, rows in table.groupby("seat"):
            error = max((rows["high"] - rows["share"]).max(), (rows["share"] - rows["low"]).max())
            caption = (
                f"The share of {rows['games'].iloc[0]:,} games, {rows['players'].iloc[0]}. Each is "
                f"likely right to within {100 * error + 0.5:.0f} points."
            )
            picture = _drawn(overlays.shares_map(tiles, rows), reach, title.format(seat))
            found.append(Panel(title.format(seat), picture, caption))
        return found

    moves, sources = maps.played(reach.in_play), maps.played(exposure.sources)
    routes = maps.route_maps(exposure)
    race, ways = "Who gets there first", "Where the ways between homes narrow"
    first = [
        Panel(
            race,
            _drawn(overlays.race_map(reach), reach, race),
            "A tile has the colour of the seat that can reach it first, or is yellow for a tie. "
            "The number is how many turns that takes.",
        ),
        Panel(
            ways,
            _drawn(overlays.structure_map(reach), reach, ways),
            "If traffic spread over every way by land between the homes, each tile would carry "
            "this share of it. Outlined tiles are chokepoints, or would split the land if lost.",
        ),
    ]
    return {
        "first": first,
        "units": panels(maps.unit_maps(reach)),
        "moves": shares(moves[moves["unit"] == ANY], reach.tiles, "Where seat {}'s moves ended"),
        "attacks": panels(row[:1] for row in routes),
        "routes": panels(row[1:] for row in routes),
        "sources": shares(sources, tiles_in_play(exposure), "Where threats to home {} came from"),
        "by_turn": pictures.chart(threats.threat_chart(exposure, True), "Threats, turn by turn"),
    }
