"""Figures made of boards: a layout, reachability and exposure."""

from collections.abc import Mapping, Sequence

import pandas as pd

from nukes_lab._core.errors import InputError
from nukes_lab._core.marks import Mark
from nukes_lab._games.nukes.analyses.exposure import Exposure, tiles_in_play
from nukes_lab._games.nukes.analyses.marches import ANY
from nukes_lab._games.nukes.analyses.reachability import (
    UNITS,
    Reachability,
    against_exposure,
    omissions,
)
from nukes_lab._games.nukes.analyses.tables import by_region
from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.validation import notice_for
from nukes_lab._games.nukes.drawing import overlays, scene
from nukes_lab._games.nukes.drawing.set_up import layout_marks
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._plots.canvas import WIDTH, Picture, draw, new_figure, titled

_LARGEST_PANEL = 5.0


def panels(
    rows: Sequence[Sequence[tuple[str, list[Mark]]]],
    tiles: Mapping[Region, str],
    homes: Sequence[Region | None],
    *notes: str | None,
) -> Picture:
    left, top, right, bottom = box = scene.bounds(tiles)
    side = min(_LARGEST_PANEL, WIDTH / len(rows[0]))
    height = len(rows) * (min(side * (bottom - top) / (right - left), 1.5 * side) + 0.3)
    figure = new_figure(height, *notes, width=side * len(rows[0]))
    for row, axes_row in zip(
        rows, figure.subplots(len(rows), len(rows[0]), squeeze=False), strict=True
    ):
        for (title, marks), axes in zip(row, axes_row, strict=True):
            draw(axes, [*marks, *scene.home_badges(homes if marks else (), 0.55, -0.45)], box)
            titled(axes, title)
    return figure


def wrapped(maps: Sequence[tuple[str, list[Mark]]]) -> list[list[tuple[str, list[Mark]]]]:
    """In rows of three at the most, with blanks to fill the last."""
    across = 2 if len(maps) == 4 else min(3, len(maps))
    filled = [*maps, *[("", list[Mark]())] * (-len(maps) % across)]
    return [filled[start : start + across] for start in range(0, len(filled), across)]


def layout_figure(layout: Layout) -> Picture:
    row = [(layout.name, layout_marks(layout))]
    return panels([row], layout.tiles, (), layout.credit, notice_for(layout))


def game_figure(game: Game) -> Picture:
    title = str(game.result or f"seat {game.to_move} to move")
    return panels([[(title, scene.board(game.tiles, game.homes, game.units))]], game.tiles, ())


def unit_maps(reach: Reachability) -> list[list[tuple[str, list[Mark]]]]:
    """Give each seat's fewest turns to each region, by unit."""

    def panel(seat: int, unit: str) -> tuple[str, list[Mark]]:
        rows = reach.table[(reach.table["seat"] == seat) & (reach.table["unit"] == unit)]
        return f"Seat {seat}: {unit}", overlays.turns_map(reach.tiles, by_region(rows, "turns"))

    return [[panel(s, u) for u in UNITS if u != ANY] for s in reach.table["seat"].unique()]


def reach_by_unit(reach: Reachability) -> Picture:
    note = (
        "The fewest turns to come to each region and live, or to strike it. Blank: no route found."
    )
    assumed = [*omissions(reach), *against_exposure(reach)]
    return panels(unit_maps(reach), reach.tiles, reach.homes, note, *assumed, reach.notice)


def race(reach: Reachability) -> Picture:
    row = [
        ("Who gets there first, and on which turn", overlays.race_map(reach)),
        ("How the ways over land between homes narrow", overlays.structure_map(reach)),
    ]
    note = "Right: each region's share of a current between homes. Outlined: chokepoints and cuts."
    return panels([row], reach.tiles, reach.homes, note, *omissions(reach), reach.notice)


def traffic(reach: Reachability) -> Picture:
    table = played(reach.in_play)
    row = [
        (f"Where the moves of seat {seat} ended", overlays.shares_map(reach.tiles, rows))
        for seat, rows in table[table["unit"] == ANY].groupby("seat")
    ]
    return panels(wrapped(row), reach.tiles, reach.homes, _share_of_games(table), reach.notice)


def route_maps(exposure: Exposure) -> list[list[tuple[str, list[Mark]]]]:
    """Give each home's fastest routes by way, and last the regions one move away."""
    tiles = tiles_in_play(exposure)

    def panel(seat: int, way: str) -> tuple[str, list[Mark]]:
        table = exposure.table
        rows = table[(table["seat"] == seat) & (table["way"] == way)].dropna()
        if rows.empty:
            return f"Home {seat}: no {way} found", overlays.plain_map(tiles)
        row = rows.sort_values("turn").iloc[0]
        marks = overlays.plain_map(tiles) + overlays.route_marks(row["route"], row["attacker"])
        return f"Home {seat}: {way} on turn {row['turn']}", marks

    return [
        [
            *(panel(seat, way) for way in ("attack", "occupation", "nuke")),
            (f"Home {seat}: one move away", overlays.threat_map(tiles, regions)),
        ]
        for seat, regions in exposure.regions.groupby("seat")
    ]


def routes(exposure: Exposure) -> Picture:
    rows, tiles = route_maps(exposure), tiles_in_play(exposure)
    note = (
        f"The fastest routes; numbers are turns. {exposure.findings[-1]} "
        "Letters: I infantry, A artillery, F airborne (flying), N nuke."
    )
    return panels(rows, tiles, exposure.layout.homes, note, exposure.notice)


def threat_sources(exposure: Exposure) -> Picture:
    table, layout = played(exposure.sources), exposure.layout
    tiles = tiles_in_play(exposure)
    row = [
        (f"Where threats to home {seat} came from", overlays.shares_map(tiles, rows))
        for seat, rows in table.groupby("seat")
    ]
    return panels(wrapped(row), layout.tiles, layout.homes, _share_of_games(table), exposure.notice)


def played(table: pd.DataFrame | None) -> pd.DataFrame:
    if table is None:
        raise InputError("That figure shows games: pass the analysis results, not a layout.")
    return table


def _share_of_games(table: pd.DataFrame) -> str:
    row = table.iloc[0]
    return f"The share of {row['games']:,} games, {row['players']}, over its 95% interval."
