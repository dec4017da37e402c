"""The seats' chances through a game: as SVG, as a figure, and as text."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.ticker import MaxNLocator, PercentFormatter

from nukes_lab._core.marks import PAPER
from nukes_lab._plots.canvas import Picture, chart, drawable, new_figure
from nukes_lab._plots.style import FAULT, SEAT_COLOURS, SEAT_DASHES
from nukes_lab._review.words import chances_text

_TITLE = "Each seat's chance of winning"
_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 350, 42, 340, 8, 112
# In pixels. Its words are still readable where a phone has only room for `_WIDTH`.
_SHOWN = 420
_DASHES = {"-": "none", "--": "7 3", ":": "2 3", "-.": "7 3 2 3"}
_BLOCKS, _MOST_BLOCKS = "\u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588", 72


class Graph(NamedTuple):
    """`chances` is indexed by turn and step. `marked` has the seat of each costly turn."""

    chances: pd.DataFrame
    names: Sequence[str]
    marked: Mapping[int, int]


def as_svg(graph: Graph, step: int | None = None) -> str:
    """Draw it in the page's own ink, with a line at `step`. Each turn's strip has `data-step`."""
    last = max(len(graph.chances) - 1, 1)
    gap = (_RIGHT - _LEFT) / last

    def x(turn: float) -> float:
        return round(_LEFT + turn * gap, 1)

    def y(chance: float) -> float:
        return round(_BOTTOM - chance * (_BOTTOM - _TOP), 1)

    parts = []
    for level in (0, 0.5, 1):
        parts.append(f'<path d="M{_LEFT},{y(level)}H{_RIGHT}" stroke="currentColor" opacity=".2"/>')
        parts.append(
            f'<text x="{_LEFT - 4}" y="{y(level) + 4}" text-anchor="end">{level:.0%}</text>'
        )
    parts.append(f'<text x="0" y="{_BOTTOM + 16}">Turn</text>')
    for turn in MaxNLocator(7, integer=True).tick_values(0, last):
        if 0 <= turn <= last:
            parts.append(
                f'<text x="{x(turn)}" y="{_BOTTOM + 16}" text-anchor="middle">{turn:.0f}</text>'
            )
    for seat, chances in graph.chances.items():
        points = " ".join(f"{x(turn)},{y(chance)}" for turn, chance in enumerate(chances))
        parts.append(f'<polyline points="{points}" fill="none" {_stroke(seat)}/>')
    for turn, seat in graph.marked.items():
        place = f'cx="{x(turn)}" cy="{y(graph.chances[seat].iloc[turn])}"'
        parts.append(f'<circle {place} r="4" fill="{FAULT}" stroke="{PAPER}"/>')
    steps = graph.chances.index.get_level_values("step")
    if step is not None and len(steps):
        here = x(max((steps <= step).sum() - 1, 0))
        parts.append(f'<path class="here" d="M{here},{_TOP}V{_BOTTOM}" stroke="currentColor"/>')
    for (turn, at), chances in graph.chances.iterrows():
        when = f"After turn {turn}" if turn else "At the start"
        parts.append(
            f'<rect data-step="{at}" x="{x(turn - 0.5)}" y="0" width="{gap:.1f}" '
            f'height="{_BOTTOM + 4}" fill="transparent">'
            f"<title>{escape(f'{when}: {chances_text(graph.names, chances)}')}</title></rect>"
        )
    return (
        f'<div><svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{_TITLE}" '
        f'viewBox="0 0 {_WIDTH} {_BOTTOM + 22}" width="{_SHOWN}" style="max-width:100%" '
        f'font-size="12" fill="currentColor">{"".join(parts)}</svg>'
        f'<div style="font-size:12px">{" ".join(_key(graph))}</div></div>'
    )


def _stroke(seat: int) -> str:
    place = seat % len(SEAT_COLOURS)
    dashes = _DASHES[SEAT_DASHES[place]]
    return f'stroke="{SEAT_COLOURS[place]}" stroke-width="2" stroke-dasharray="{dashes}"'


def _key(graph: Graph) -> Iterator[str]:
    entries = [(f'<path d="M0,5H22" {_stroke(s)}/>', name) for s, name in enumerate(graph.names)]
    dot = f'<circle cx="16" cy="5" r="4" fill="{FAULT}"/>'
    for sign, name in entries + [(dot, "a turn that lost much")] * bool(graph.marked):
        yield (
            '<span style="display:inline-block;margin-right:10px">'
            f'<svg width="22" height="10">{sign}</svg> {escape(name)}</span>'
        )


def as_figure(graph: Graph, *notes: str | None) -> Picture:
    figure = new_figure(3.2, *notes, width=7)
    axes = figure.subplots()
    chart(axes, _TITLE)
    for seat, chances in graph.chances.items():
        place = seat % len(SEAT_COLOURS)
        look: dict[str, Any] = {"color": SEAT_COLOURS[place], "linestyle": SEAT_DASHES[place]}
        axes.plot(chances.to_numpy(), label=drawable(graph.names[seat]).replace("$", r"\$"), **look)
    if graph.marked:
        heights = [graph.chances[seat].iloc[turn] for turn, seat in graph.marked.items()]
        axes.plot(list(graph.marked), heights, "o", color=FAULT, label="a turn that lost much")
    axes.set(ylim=(-0.03, 1.03), xlabel="Turn")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(fontsize=9, frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def as_text(graph: Graph) -> str:
    """Give a row of bars for each seat, for a terminal."""
    if graph.chances.empty:
        return ""
    stride = -(-len(graph.chances) // _MOST_BLOCKS)
    shown, width = graph.chances[::-stride][::-1], max(map(len, graph.names))
    rows = [
        f"  {name:{width}} " + "".join(_BLOCKS[round(7 * chance)] for chance in shown[seat])
        for seat, name in enumerate(graph.names)
    ]
    return "\n".join([f"{_TITLE}, from the start to the last turn:", *rows])
