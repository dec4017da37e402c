"""Pictures for a page, whose words stay readable on a phone."""

import base64
import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import matplotlib as mpl
from markupsafe import Markup

from nukes_lab._core.marks import Mark, Words
from nukes_lab._plots import vector
from nukes_lab._plots.scenes import PIXELS, Scene, as_svg

# In pixels: the smallest type, and the room that a phone's page leaves for a picture.
_SMALLEST, _PHONE = 11.3, 350
# A letter's width as a part of its height, and the width of a tile that words may take.
_LETTER, _ROOM = 0.62, 1.55
_LEAST_SCALE = 0.72
_TEXT_AS_TEXT: Any = {"svg.fonttype": "none", "svg.hashsalt": "report"}


class Panel(NamedTuple):
    title: str
    picture: Markup
    caption: str = ""


class Bar(NamedTuple):
    label: str
    row: Mapping[str, Any]


class Cause(NamedTuple):
    """`gist` is for the first screen."""

    title: str
    gist: str
    sentences: list[str]
    bars: list[Bar]


def least_size(box: tuple[float, float, float, float]) -> float:
    """Give the size at which words are readable, when a phone shows the whole of this box."""
    return _SMALLEST * (box[2] - box[0]) / _PHONE


def board(marks: Iterable[Mark], box: tuple[float, float, float, float], title: str) -> Markup:
    """Draw marks, with small words enlarged. If they would not fit, it scrolls in its own frame."""

    def enlarged(words: Words) -> Words:
        fitting = min(least_size(box), _ROOM / _LETTER / len(words.text))
        return replace(words, size=round(max(words.size, fitting) + 0.005, 2))

    drawn = [
        enlarged(mark) if isinstance(mark, Words) else mark
        for mark in marks
        if not isinstance(mark, Words) or mark.text
    ]
    sizes = [mark.size for mark in drawn if isinstance(mark, Words)]
    width = _PHONE * least_size(box) / min(sizes) if sizes else 0
    svg = Markup(vector.picture(drawn, box, title))
    return Markup('<div class="map" style="--least: {:.0f}px">{}</div>').format(width, svg)


def scene(drawn: Scene, title: str) -> Markup:
    """Draw a whole scene. If it would have to shrink much, it scrolls in its own frame."""
    least = _LEAST_SCALE * PIXELS * (drawn.box[2] - drawn.box[0])
    frame = Markup('<div class="scene" style="--least: {:.0f}px">{}</div>')
    return frame.format(least, Markup(as_svg(drawn, title)))


def chart(figure: Any, title: str) -> Markup:
    """Draw a narrow matplotlib figure, with its words as text."""
    with mpl.rc_context(_TEXT_AS_TEXT):
        unsigned = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(buffer := io.StringIO(), format="svg", metadata=unsigned)
    # Its style sheet would reach the whole page.
    svg = re.sub(r"<style.*?</style>", "", buffer.getvalue(), count=1, flags=re.DOTALL)
    frame = Markup('<div class="chart" role="img" aria-label="{}">{}</div>')
    return frame.format(title, Markup(svg[svg.index("<svg") :]))


def image(figure: Any) -> Markup:
    """Draw a user's figure at its own size, to scroll in its frame where the page is narrower."""
    figure.savefig(buffer := io.BytesIO(), format="png", dpi=176, bbox_inches="tight")
    address = f"data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()}"
    frame = Markup('<div class="wide"><img src="{}" style="zoom: 0.5" alt=""></div>')
    return frame.format(address)
