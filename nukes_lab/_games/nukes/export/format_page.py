"""The set-up sheet's page for a format of play: its rules, and a list or a score box."""

from collections.abc import Sequence

from nukes_lab._design.format_rules import LETTERS, LIST, QUICKER, Format
from nukes_lab._design.hooks import DesignHooks
from nukes_lab._games.nukes.board.hexes import label
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.setting import own_rules
from nukes_lab._games.nukes.engine.stocks import starting_numbers
from nukes_lab._plots.pages import MARGIN, Page

_SIZE, _PADDING = 9.5, 1.8
_HEADINGS = {"home_tokens": "Tokens at home", "hostages": "Hostages held", "reserve": "In reserve"}


def format_page(layout: Layout, chosen: Format, hooks: DesignHooks, paper: str) -> Page:
    page = Page(paper)
    width = page.width - 2 * MARGIN
    y = page.write(MARGIN, MARGIN, layout.name or "A Nukes board", 12, width, lines=1, bold=True)
    y = page.write(MARGIN, y + 2, f"How to play: {chosen.title}", 11, width, bold=True) + 1
    for number, rule in enumerate(chosen.rules, start=1):
        page.write(MARGIN, y + 1, f"{number}.", _SIZE, 10)
        y = page.write(MARGIN + 6, y + 1, rule, _SIZE, width - 6)
    if chosen.name == LIST:
        _handicap_list(page, y + 4, [one.layout for one in hooks.handicap_list()])
    else:
        _score_box(page, y + 6, layout.seats, chosen)
    return page


def _handicap_list(page: Page, y: float, layouts: Sequence[Layout]) -> None:
    width = page.width - 2 * MARGIN
    numbers = [starting_numbers(own_rules(layout), layout) for layout in layouts]
    names = [name for name in numbers[0] if any(any(one[name]) for one in numbers)]
    advice = (
        "The list runs roughly from the best for seat 0 to the best for seat 1. A seat's hostages "
        "are of the other seat's colour. One box is enough for every set-up."
    )
    y = page.write(MARGIN, y, advice, _SIZE, width) + 4
    columns = [16, *[(width - 16) / 2 / len(names)] * (2 * len(names))]
    seats = [f"Seat {seat}, at {label(home)}" for seat, home in enumerate(layouts[0].homes)]
    y = _row(page, y, [16, *[(width - 16) / 2] * 2], ["", *seats], 8, bold=True)
    headings = [_HEADINGS.get(name, name.capitalize()) for name in names]
    y = _row(page, y, columns, ["Set-up", *headings * 2], 11, bold=True, size=8)
    for letter, one in zip(LETTERS, numbers, strict=False):
        cells = [str(one[name][seat]) for seat in range(2) for name in names]
        y = _row(page, y, columns, [letter, *cells], 7.5)


def _score_box(page: Page, y: float, seats: int, chosen: Format) -> None:
    width, tokens = page.width - 2 * MARGIN, set(chosen.tie_breaks) - {QUICKER}
    lines = ["Won?", *["Turns, if won"] * (QUICKER in chosen.tie_breaks)]
    lines += ["Tokens on the board"] * bool(tokens)
    height = min(11, (page.height - MARGIN - y) / ((seats + 1) * len(lines) + 1.5))
    size = min(_SIZE, 1.3 * height)
    columns = [18, 38, *[(width - 56) / seats] * seats]
    people = ["Name:"] * seats
    y = _row(page, y, columns, ["", "", *people], 1.5 * height, size=min(size, 8))
    for game in [*range(seats), None]:
        for line in lines:
            cells = [""] * seats
            if line == lines[0] and game is not None:
                cells = [f"seat {(person + game) % seats}" for person in range(seats)]
            head = ("In all" if game is None else f"Game {game + 1}") * (line == lines[0])
            words = "Games won" if game is None and line == lines[0] else line
            y = _row(page, y, columns, [head, words, *cells], height, size=min(size, 8))
        page.rule([MARGIN, MARGIN + width], [y, y], 1.6)


def _row(
    page: Page,
    y: float,
    columns: Sequence[float],
    cells: Sequence[str],
    height: float,
    bold: bool = False,
    size: float = _SIZE,
) -> float:
    """Draw a row of boxes with these words in them, and give the height at which it ends."""
    x = MARGIN
    for width, text in zip(columns, cells, strict=True):
        page.rule([x, x + width, x + width, x, x], [y, y, y + height, y + height, y])
        page.write(x + _PADDING, y + _PADDING, text, size, width - _PADDING, bold=bold)
        x += width
    return y + height
