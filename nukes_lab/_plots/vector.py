"""Marks as SVG, which needs no matplotlib and so shows at once."""

from collections.abc import Iterable
from html import escape

from nukes_lab._core.marks import Mark, Shape
from nukes_lab._core.wording import one_line

_PIXELS_A_SIDE, _MOST_PIXELS = 38, 760


def picture(marks: Iterable[Mark], box: tuple[float, float, float, float], title: str) -> str:
    left, top, right, bottom = box
    scale = min(_PIXELS_A_SIDE, _MOST_PIXELS / (right - left))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'width="{(right - left) * scale:.0f}" height="{(bottom - top) * scale:.0f}" '
        f'viewBox="{view_box(box)}">'
        f"<title>{escape(one_line(title))}</title>{drawn(marks)}</svg>"
    )


def view_box(box: tuple[float, float, float, float]) -> str:
    left, top, right, bottom = box
    return " ".join(map(_units, (left, top, right - left, bottom - top)))


def drawn(marks: Iterable[Mark]) -> str:
    return (
        '<g font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle" '
        f'stroke-linejoin="round" stroke-linecap="round">{"".join(map(_element, marks))}</g>'
    )


def _units(length: float) -> str:
    # Browsers lay out tiny fonts badly, so a side is a hundred units.
    return f"{100 * length:.0f}"


def _element(mark: Mark) -> str:
    x, y = mark.at
    if isinstance(mark, Shape):
        path = "".join(
            "M" + " ".join(f"{_units(x + dx)},{_units(y + dy)}" for dx, dy in stroke)
            for stroke in mark.strokes
        )
        paint = f'fill="{mark.fill or "none"}" stroke="{mark.line or "none"}"'
        return f'<path d="{path}" {paint} stroke-width="{_units(mark.width)}"/>'
    weight = ' font-weight="bold"' * mark.bold
    return (
        f'<text x="{_units(x)}" y="{_units(y + 0.36 * mark.size)}" fill="{mark.colour}" '
        f'font-size="{_units(mark.size)}"{weight}>{escape(one_line(mark.text))}</text>'
    )
