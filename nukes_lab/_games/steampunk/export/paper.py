"""What all the printouts share."""

from nukes_lab._games.steampunk.drawing.svg import UNTITLED
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._plots.pages import MARGIN, Page

# The height that is kept for a page's small print.
FOOT = 26.0


def box(page: Page, x: float, y: float, width: float, height: float, weight: float = 0.6) -> None:
    page.rule([x, x + width, x + width, x, x], [y, y, y + height, y + height, y], weight)


def footed(page: Page, scenario: Scenario, small_print: str) -> Page:
    width, y = page.width - 2 * MARGIN, page.height - FOOT + 2
    y = page.write(MARGIN, y, scenario.name or UNTITLED, 6.5, width, 1, bold=True)
    y = page.write(MARGIN, y, small_print, 6.5, width, 2)
    page.write(MARGIN, y, scenario.validate().notice or "", 6.5, width, 2)
    return page
