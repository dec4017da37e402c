"""What-ifs and improved boards, drawn on the board."""

from nukes_lab._core.marks import Mark
from nukes_lab._design.improvement import Improvement, confirmations_of
from nukes_lab._design.what_if import WhatIf
from nukes_lab._games.nukes.analyses.tables import regions_of
from nukes_lab._games.nukes.drawing import overlays, scene
from nukes_lab._games.nukes.drawing.maps import panels, wrapped
from nukes_lab._plots import style
from nukes_lab._plots.canvas import Picture

_UNCLEAR = "#f1f2f4"


def tile_maps(found: WhatIf) -> Picture:
    tiles, maps = found.layout.tiles, []
    for (seat, biome), rows in found.table.groupby(["seat", "biome"]):
        marks: list[Mark] = overlays.plain_map(
            {r: b for r, b in tiles.items() if r not in regions_of(rows)}
        )
        for region, row in zip(regions_of(rows), rows.itertuples(), strict=True):
            fill = style.SEAT_TINTS[int(row.change < 0)] if row.clear else _UNCLEAR
            span = f"{100 * row.low:+.0f} {100 * row.high:+.0f}"
            marks += overlays.cell(region, tiles[region], fill, f"{100 * row.change:+.0f}", span)
        marks += scene.home_badges(found.layout.homes, 0.55, -0.45)
        maps.append((f"As {biome}: points for seat {seat}", marks))
    key = "Under each change is its interval. Only a coloured one is clear of 0."
    return panels(wrapped(maps), tiles, (), key, found.basis, found.notice)


def improved_boards(found: Improvement) -> Picture:
    *curves, start = confirmations_of(found).values()
    row, notes = [], []
    for number, (board, one) in enumerate(zip(found.layouts, curves, strict=True), start=1):
        row.append((f"Board {number}: {one.verdict}", scene.board(board.tiles, board.homes)))
        notes.append(f"Board {number}{one.setup.conditions}. {one.headline}")
    notes += [f"The start. {start.headline}", curves[0].basis]
    return panels(wrapped(row), found.layouts[0].tiles, (), *notes)
