"""Boards and positions as SVG."""

from collections.abc import Mapping
from typing import Any

from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.drawing.scene import position_overlay, scene
from nukes_lab._plots.scenes import Scene, as_svg


def board_svg(board: Board, name: str = "") -> str:
    return as_svg(scene(board), name or "A map of Risk")


def position_scene(position: Mapping[str, Any]) -> Scene:
    return scene(Board.from_dict(position["board"]), position_overlay(position))


def position_svg(position: Mapping[str, Any]) -> str:
    return as_svg(position_scene(position), "A game of Risk Legacy")
