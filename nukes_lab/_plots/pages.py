"""PDF pages laid out in millimetres from the top left."""

import io
import textwrap
from collections.abc import Iterable, Sequence

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from nukes_lab._plots.canvas import drawable

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 15.0
_MM_AN_INCH, _MM_A_POINT = 25.4, 0.3528


def wrapped(text: str, size: float, width: float, lines: int = 99, bold: bool = False) -> list[str]:
    letters = int(width / (size * _MM_A_POINT * (0.66 if bold else 0.56)))
    return textwrap.wrap(drawable(text), letters, max_lines=lines, placeholder=" ...")


def line_height(size: float) -> float:
    return 1.35 * size * _MM_A_POINT


class Page:
    def __init__(self, paper: str) -> None:
        self.width, self.height = PAPERS[paper]
        self.figure = Figure(figsize=(self.width / _MM_AN_INCH, self.height / _MM_AN_INCH))

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        width: float,
        lines: int = 99,
        bold: bool = False,
    ) -> float:
        """Wrapped text. Returns the height at which the next may start."""
        for line in wrapped(text, size, width, lines, bold):
            weight = "bold" if bold else "normal"
            place = (x / self.width, 1 - (y + size * _MM_A_POINT) / self.height)
            self.figure.text(*place, line, size=size, weight=weight, parse_math=False)
            y += line_height(size)
        return y

    def rule(self, xs: Sequence[float], ys: Sequence[float], weight: float = 0.6) -> None:
        across, down = [x / self.width for x in xs], [1 - y / self.height for y in ys]
        self.figure.add_artist(Line2D(across, down, color="black", linewidth=weight))

    def window(self, x: float, y: float, width: float, height: float) -> Axes:
        bottom = 1 - (y + height) / self.height
        return self.figure.add_axes(
            (x / self.width, bottom, width / self.width, height / self.height)
        )


def pdf(pages: Iterable[Page], title: str) -> bytes:
    buffer, about = io.BytesIO(), {"Title": drawable(title), "CreationDate": None}
    # TrueType keeps the words searchable.
    with matplotlib.rc_context({"pdf.fonttype": 42}), PdfPages(buffer, metadata=about) as document:
        for page in pages:
            document.savefig(page.figure)
    return buffer.getvalue()
