"""Plain shapes and words, which SVG and matplotlib draw alike. y grows downward."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Stroke: TypeAlias = list[Point]

INK, FAINT, PAPER = "#22252b", "#6b7280", "#ffffff"


@dataclass(frozen=True)
class Shape:
    at: Point
    strokes: Sequence[Stroke]
    fill: str | None = None
    line: str | None = None
    width: float = 0.05


@dataclass(frozen=True)
class Words:
    at: Point
    text: str
    size: float
    colour: str = INK
    bold: bool = False


Mark: TypeAlias = Shape | Words
