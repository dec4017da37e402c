"""Marks that go on top of a board's own tiles, in the designer."""

from collections.abc import Iterable, Mapping

from nukes_lab._core.marks import INK, PAPER, Mark, Shape, Words
from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.design.repair import changes
from nukes_lab._games.nukes.drawing import scene, symbols
from nukes_lab._games.nukes.drawing.overlays import arrow
from nukes_lab._games.nukes.drawing.scene import at
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.narration import Event
from nukes_lab._plots import style

OFFER = "#7b1fa2"
_PADLOCK = [[(-0.13, -0.04), (0.13, -0.04), (0.13, 0.16), (-0.13, 0.16), (-0.13, -0.04)]]
_SHACKLE = [[(-0.08, -0.04), (-0.08, -0.14), (0, -0.19), (0.08, -0.14), (0.08, -0.04)]]


def locks(regions: Iterable[Region]) -> list[Mark]:
    return [
        mark
        for place in (at(region, -0.6) for region in regions)
        for mark in (
            Shape(place, [style.polygon(24, 0.26)], PAPER),
            Shape(place, _PADLOCK, INK),
            Shape(place, _SHACKLE, None, INK),
        )
    ]


def offers(regions: Iterable[Region]) -> list[Mark]:
    """Outlines that show on dark tiles and on light ones."""
    halo = [style.polygon(6, 0.88)]
    return [
        mark
        for region in regions
        for mark in (
            Shape(at(region), halo, None, PAPER, 0.2),
            scene.outline(region, OFFER, 0.88),
        )
    ]


def coins(words: Mapping[Region, object], fills: Mapping[Region, str] | None = None) -> list[Mark]:
    marks: list[Mark] = []
    for region, word in words.items():
        fill = (fills or {}).get(region, PAPER)
        marks.append(Shape(at(region), [style.polygon(24, 0.4)], fill, INK, 0.03))
        marks.append(Words(at(region), str(word), 0.46 if len(str(word)) < 3 else 0.28, bold=True))
    return marks


def dashes(regions: Iterable[Region]) -> list[Mark]:
    """Dashed rims for coins, which leave room for an outline on the same tile."""
    ring = style.polygon(24, 0.42)
    strokes = [ring[n : n + 2] for n in range(0, 24, 3)]
    return [
        mark
        for region in regions
        for mark in (
            Shape(at(region), [ring], None, PAPER, 0.16),
            Shape(at(region), strokes, None, INK, 0.12),
        )
    ]


def game_marks(game: Game, events: Iterable[Event]) -> list[Mark]:
    """The position, with what these events did to reach it."""
    under: list[Mark] = []
    over: list[Mark] = []
    for event in events:
        action, colour = event.action, style.SEAT_COLOURS[event.seat]
        under += [Shape(at(r), [style.polygon(6, 0.94)], f"{style.FAULT}66") for r in event.blast]
        over += [
            Words(at(r), "\u00d7", 1.1, style.FAULT, True)
            for r in event.losses
            if r not in game.units
        ]
        if action.origin and action.target:
            over += arrow(
                action.origin, action.target, style.FAULT if action.kind == "nuke" else colour
            )
            if action.kind == "swap":
                over += arrow(action.target, action.origin, colour)
        elif action.target:
            over += scene.badge(
                at(action.target, -0.58),
                event.seat,
                {"return": "+1", "deploy": "+1", "capture": "-1"}.get(action.kind, "!"),
            )
    tokens = [m for r, (seat, n) in game.units.items() for m in scene.badge(at(r), seat, n, 0.37)]
    return [*scene.board(game.tiles, game.homes), *under, *over, *tokens]


def proposed(layout: Layout, proposal: Layout) -> list[Mark]:
    """Each tile that would change, as it would be, inside a rim of what it is."""
    marks: list[Mark] = []
    changed = changes(layout, proposal)
    for region in changed:
        if biome := proposal.tiles.get(region):
            marks.append(
                Shape(at(region), [style.polygon(6, 0.62)], symbols.colour_of(biome), PAPER)
            )
            marks.append(Shape(at(region), symbols.symbol_of(biome), None, symbols.ink_on(biome)))
        else:
            marks.append(Words(at(region), "\u00d7", 1.1, style.FAULT, True))
    return marks + offers(changed)


def empty_places(regions: Iterable[Region]) -> list[Mark]:
    return [Shape(at(region), [style.polygon(6, 0.95)], "#88888833") for region in regions]
