"""Boards and positions as SVG."""

import textwrap
from collections.abc import Mapping
from html import escape
from typing import Any

from nukes_lab._core.marks import PAPER, Shape, Words
from nukes_lab._core.wording import one_line
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.drawing.scene import Scene, position_overlay, scene
from nukes_lab._plots import vector

# At this many pixels to a unit a name is 11 pixels high, so a large map is a large picture.
PIXELS = 38


def as_svg(drawn: Scene, title: str) -> str:
    left, top, right, bottom = drawn.box
    paper = Shape((0, 0), [[(left, top), (right, top), (right, bottom), (left, bottom)]], PAPER)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'width="{(right - left) * PIXELS:.0f}" height="{(bottom - top) * PIXELS:.0f}" '
        f'viewBox="{vector.view_box(drawn.box)}"><title>{escape(one_line(title))}</title>'
        f"{vector.drawn([paper, *drawn.marks])}</svg>"
    )


def board_svg(board: Board, name: str = "") -> str:
    return as_svg(scene(board), name or "A map of Risk")


def position_scene(position: Mapping[str, Any]) -> Scene:
    return scene(Board.from_dict(position["board"]), position_overlay(position))


def position_svg(position: Mapping[str, Any]) -> str:
    return as_svg(position_scene(position), "A game of Risk Legacy")


def captioned(drawn: Scene, title: str, *small_print: str | None) -> Scene:
    marks, (left, top, right, bottom) = list(drawn.marks), drawn.box
    for text, size in ((title, 0.55), *((line, 0.3) for line in small_print)):
        for line in textwrap.wrap(
            one_line(text or ""), int((right - left) / size / 0.6), max_lines=6
        ):
            marks.append(Words(((left + right) / 2, bottom + 0.7 * size), line, size))
            bottom += 1.4 * size
    return Scene(marks, (left, top, right, bottom + 0.2))
