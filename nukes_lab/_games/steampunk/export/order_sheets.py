"""Sheets on which each seat writes its orders in secret."""

import itertools
from collections.abc import Iterator, Sequence

from nukes_lab._core.wording import counted
from nukes_lab._games.steampunk.drawing.svg import UNTITLED
from nukes_lab._games.steampunk.export.paper import FOOT, box, footed
from nukes_lab._games.steampunk.scenario.fields import shown
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._plots.pages import MARGIN, Page, pdf

_UNITS, _TURNS, _ROW, _HEAD, _TURN_COLUMN = 3, 12, 7.5, 19.0, 9.0
# A unit's columns, in the order in which a turn takes them, and their shares of its width.
_SLOTS = (("Gun", 0.17), ("Move", 0.22), ("Move", 0.22), ("Move", 0.22), ("Gun", 0.17))
_KEY = (
    "F forward, Rev back, L and R turn, 360 face any way, A faster, B slower, Chase, Flee. After a "
    "360 that an F follows, you may add a heading. Gunnery: Fire, Load, Aim, Spot."
)


def _advice(scenario: Scenario) -> str:
    if not scenario.delay:
        return "Write each turn's orders in secret, just before it is played."
    first, ahead = counted(min(scenario.delay + 1, scenario.turns), "turn"), scenario.delay
    return (
        f"Before the first turn, write orders for {first} in secret. After that, keep "
        f"{counted(ahead, 'turn')} ahead of the one about to be played."
    )


def _grid(page: Page, top: float, scenario: Scenario, names: Sequence[str], turns: range) -> None:
    width = (page.width - 2 * MARGIN - _TURN_COLUMN) / _UNITS
    right, bottom = MARGIN + _TURN_COLUMN + width * len(names), top + _HEAD + _ROW * len(turns)
    page.write(MARGIN + 1, top + _HEAD - 3.6, "Turn", 6.5, 20)
    for row, turn in enumerate(turns):
        y = top + _HEAD + row * _ROW
        page.rule([MARGIN, right], [y, y], 0.3)
        page.write(MARGIN + 2, y + 1.8, str(turn), 8, 20)
    for place, name in enumerate(names):
        x, unit = MARGIN + _TURN_COLUMN + place * width, scenario.units[name]
        box(page, x, top, width, bottom - top, 1.0)
        page.write(x + 1.5, top + 1, f"{name}: {shown(unit.listed.type)}", 8, width - 2, 1, True)
        if turns.start == 1:
            page.write(x + 1.5, top + 8.5, "Hex _____ Facing ___ Speed _______", 6.5, width)
        for heading, share in _SLOTS:
            page.rule([x, x], [top + _HEAD - 4.5, bottom], 0.3)
            page.write(x + 1.2, top + _HEAD - 3.6, heading, 6.5, 20)
            x += share * width
    page.rule([MARGIN, right], [top + _HEAD - 4.5] * 2, 0.3)
    box(page, MARGIN, top, right - MARGIN, bottom - top, 1.0)


def _pages(scenario: Scenario, seat: int, paper: str) -> Iterator[Page]:
    def new_page() -> tuple[Page, float]:
        page = footed(Page(paper), scenario, _KEY)
        width, title = page.width - 2 * MARGIN, f"Orders of the {scenario.army_names[seat]} army"
        below = page.write(MARGIN, MARGIN - 3, title, 13, width, 1, True)
        return page, page.write(MARGIN, below, _advice(scenario), 7.5, width) + 2

    names, last = list(scenario.armies[seat].units), scenario.turns
    page, top = new_page()
    for first, start in itertools.product(range(1, last + 1, _TURNS), range(0, len(names), _UNITS)):
        turns = range(first, min(first + _TURNS, last + 1))
        if top + (height := _HEAD + _ROW * len(turns)) > page.height - FOOT:
            yield page
            page, top = new_page()
        _grid(page, top, scenario, names[start : start + _UNITS], turns)
        top += height + 5
    yield page


def order_sheets(scenario: Scenario, paper: str) -> bytes:
    """No page has both seats' orders."""
    pages = (page for seat in (0, 1) for page in _pages(scenario, seat, paper))
    return pdf(pages, f"Order sheets: {scenario.name or UNTITLED}")
