"""matplotlib figures that need no pyplot, and boards drawn on them."""

import functools
import io
import textwrap
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.path import Path
from matplotlib.textpath import TextPath

from nukes_lab._core.marks import FAINT, INK, PAPER, Mark, Shape
from nukes_lab._core.wording import one_line

WIDTH = 10.0
# At this width, type of 10 points is still 11 pixels high on a phone.
NARROW = 4.2


class Picture(Figure):
    """A figure that shows itself in a notebook. Without pyplot, any thread may make one."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return png(self), {"width": int(80 * self.get_figwidth())}


def png(figure: Figure, dpi: int = 130) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=dpi, pil_kwargs={"compress_level": 3})
    return buffer.getvalue()


def new_figure(height: float, *notes: str | None, width: float = WIDTH) -> Picture:
    """A figure with small print under it: what its numbers rest on, and any notice."""
    figure = Picture(figsize=(width, height), facecolor=PAPER, layout="constrained")
    lines = [
        line for note in notes if note for line in textwrap.wrap(drawable(note), int(15 * width))
    ]
    if lines:
        figure.set_figheight(height + 0.16 * len(lines))
        figure.supxlabel("\n".join(lines), fontsize=8.5, color=FAINT, parse_math=False)
    return figure


def drawable(text: str) -> str:
    """One line, with a box for each character that the font lacks."""
    font = get_font(findfont(FontProperties(family="DejaVu Sans")))
    return "".join(c if font.get_char_index(ord(c)) else "\u25a1" for c in one_line(text))


def titled(axes: Axes, title: str) -> None:
    axes.set_title(drawable(title), fontsize=10.5, color=INK, parse_math=False)


def chart(axes: Axes, title: str) -> None:
    titled(axes, title)
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=9)


class _Marks(PathCollection):
    """Shapes whose lines keep their width in proportion to the board."""

    widths: Any

    def draw(self, renderer: Any) -> None:
        (x0, _), (x1, _) = self.get_transform().transform([(0, 0), (1, 0)])
        self.set_linewidth(self.widths * abs(x1 - x0) / renderer.points_to_pixels(1))
        super().draw(renderer)


def draw(axes: Axes, marks: Iterable[Mark], box: tuple[float, float, float, float]) -> None:
    """Words go in as outlines: they scale with the board, and cost far less than Text."""
    paths, fills, lines, widths = [], [], [], []
    for mark in marks:
        if isinstance(mark, Shape):
            path = Path.make_compound_path(*(Path(np.add(s, mark.at)) for s in mark.strokes))
            fill, line, width = mark.fill, mark.line, mark.width
        elif not one_line(mark.text):
            continue
        else:
            glyphs = _glyphs(one_line(mark.text), mark.bold)
            path = Path(np.multiply(glyphs.vertices, mark.size) + mark.at, glyphs.codes)
            fill, line, width = mark.colour, None, 0.0
        paths.append(path)
        fills.append(fill or "none")
        lines.append(line or "none")
        widths.append(width)
    shapes = _Marks(paths, facecolors=fills, edgecolors=lines, joinstyle="round", capstyle="round")
    shapes.widths = np.array(widths)
    shapes.set_in_layout(False)
    axes.add_collection(shapes, autolim=False)
    axes.set(xlim=(box[0], box[2]), ylim=(box[3], box[1]), aspect="equal")
    axes.set_axis_off()


@functools.lru_cache(maxsize=2048)
def _glyphs(text: str, bold: bool) -> Path:
    font = FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal")
    path = TextPath((0, 0), text.replace("$", r"\$"), size=1, prop=font)
    points = np.asarray(path.vertices).reshape(-1, 2)
    inked = points[np.asarray(path.codes) != Path.CLOSEPOLY, 0]
    return Path((points - ((inked.min() + inked.max()) / 2, 0.36)) * (1, -1), path.codes)
