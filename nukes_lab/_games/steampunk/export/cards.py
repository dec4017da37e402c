"""A card for each unit, in two columns to cut apart."""

from collections.abc import Iterator
from typing import NamedTuple

from nukes_lab._games.steampunk.drawing.card import KEY, card
from nukes_lab._games.steampunk.drawing.svg import UNTITLED
from nukes_lab._games.steampunk.export.paper import FOOT, box, footed
from nukes_lab._games.steampunk.scenario.fields import shown
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._plots.pages import MARGIN, PAPERS, Page, line_height, pdf, wrapped

_GAP, _PAD, _TEXT, _TITLE = 4.0, 2.5, 7.0, 10.0


class _Line(NamedTuple):
    text: str
    size: float = _TEXT
    bold: bool = False
    indent: float = 0.0
    above: float = 0.0

    @property
    def height(self) -> float:
        return self.above + line_height(self.size)


def _lines(scenario: Scenario, name: str, width: float) -> Iterator[_Line]:
    unit, army = scenario.units[name], scenario.army_names[scenario.seat_of(name)]
    title = f"{name}: {shown(unit.listed.type)}{'*' * bool(unit.notes)} ({army})"
    yield from (_Line(text, _TITLE, True) for text in wrapped(title, _TITLE, width, bold=True))
    for heading, paragraphs in card(unit):
        yield from [_Line(heading, bold=True, above=1.0)] * bool(heading)
        for paragraph in paragraphs:
            for place, text in enumerate(wrapped(paragraph, _TEXT, width - 2, lines=9_999)):
                yield _Line(text, indent=2.0 * bool(place))
    yield _Line("Wounds ______   Ammo ____   Shaken ____   Models ____", above=2.5)


def _pieces(lines: list[_Line], room: float) -> Iterator[list[_Line]]:
    """Go on to a further card where one would be longer than a page."""
    piece: list[_Line] = []
    for line in lines:
        if sum(one.height for one in piece) + line.height > room:
            yield piece
            piece = [lines[0], _Line("(continued)")]
        piece.append(line)
    yield piece


def cards(scenario: Scenario, paper: str) -> bytes:
    across, down = PAPERS[paper]
    width, bottom = (across - 2 * MARGIN - _GAP) / 2, down - FOOT
    pages = [footed(Page(paper), scenario, KEY)]
    column, y = 0, MARGIN
    for name in (name for army in scenario.armies for name in army.units):
        lines = list(_lines(scenario, name, width - 2 * _PAD))
        for piece in _pieces(lines, bottom - MARGIN - 2 * _PAD):
            height = sum(line.height for line in piece) + 2 * _PAD
            if y + height > bottom:
                column, y = 1 - column, MARGIN
                pages += [] if column else [footed(Page(paper), scenario, KEY)]
            x, top = MARGIN + column * (width + _GAP), y + _PAD
            box(pages[-1], x, y, width, height)
            for line in piece:
                left = x + _PAD + line.indent
                top = pages[-1].write(
                    left, top + line.above, line.text, line.size, across, 1, line.bold
                )
            y += height + _GAP
    return pdf(pages, f"Unit cards: {scenario.name or UNTITLED}")
