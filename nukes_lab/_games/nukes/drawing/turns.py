"""A turn drawn on the board: an arrow for each move, and a ring where a token is put or taken."""

import math
from collections.abc import Iterable

import pandas as pd

from nukes_lab._core.marks import PAPER, Mark, Shape
from nukes_lab._games.nukes.drawing import maps, overlays, scene
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._plots import style, vector
from nukes_lab._plots.canvas import Picture

# No seat has this colour.
ADVICE = "#00a03c"
_MOST_BOARDS = 9


def turn_marks(turn: Iterable[str], colour: str = ADVICE, width: float = 0.16) -> list[Mark]:
    marks: list[Mark] = []
    for action in map(Action, turn):
        if action.origin and action.target and action.origin != action.target:
            marks += overlays.arrow(action.origin, action.target, colour, width)
        if action.target and (action.origin in (None, action.target) or action.kind == "nuke"):
            place, ring = scene.at(action.target), [style.polygon(24, 0.62)]
            marks.append(Shape(place, ring, None, PAPER, width + 0.05))
            marks.append(Shape(place, ring, None, colour, width - 0.05))
    return marks


def turn_svg(game: Game, turn: Iterable[str]) -> str:
    marks = scene.board(game.tiles, game.homes, game.units) + turn_marks(turn)
    return vector.picture(marks, scene.bounds(game.tiles), "A Nukes board with the best turn")


def openings_figure(start: Game, table: pd.DataFrame, *notes: str | None) -> Picture:
    """Draw a small board for each of the best first turns, with its main reply."""
    boards = []
    for place, row in enumerate(table.head(_MOST_BOARDS).itertuples(), start=1):
        marks = overlays.plain_map(start.tiles)
        marks += turn_marks(row.reply, style.SEAT_TINTS[(row.seat + 1) % start.seats])
        marks += turn_marks(row.actions, style.SEAT_COLOURS[row.seat], 0.2)
        span = f"{math.floor(100 * row.low)} to {math.ceil(100 * row.high)}%"
        boards.append((f"{place}. Won {row.share:.0%} of {row.games:,} games ({span})", marks))
    key = "Dark: the first turn. Pale: the main reply. A ring is a return, and an arrow a move."
    return maps.panels(maps.wrapped(boards), start.tiles, start.homes, key, *notes)
