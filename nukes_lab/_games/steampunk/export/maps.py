"""The map on paper: on one sheet with its armies, or at playing size over several pages."""

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import counted
from nukes_lab._games.steampunk.drawing.card import price, summary
from nukes_lab._games.steampunk.drawing.scene import bounds, ground, scene
from nukes_lab._games.steampunk.drawing.svg import UNTITLED
from nukes_lab._games.steampunk.drawing.tiles import WIDTH
from nukes_lab._games.steampunk.export.paper import FOOT, footed
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._plots.canvas import draw
from nukes_lab._plots.pages import MARGIN, Page, line_height, pdf, wrapped
from nukes_lab._plots.scene_figures import in_font
from nukes_lab._plots.tiling import marks_within, page_grid, tiled

_MOST_PAGES, _MOST_ROWS = 160, 26
_MAP_HEIGHT, _TEXT = 158.0, 8.0
_TERRAIN = (
    "Rough and ruins cost 2 to enter. So does a forest for a vehicle, higher ground, and a "
    "building, which is for infantry only. Forests and buildings give cover. They block sight, as "
    "hills and mountains do."
)


def _paragraphs(scenario: Scenario) -> list[tuple[str, bool]]:
    """Give each paragraph, and whether it is a heading."""
    timing = "after every step" if scenario.apply_damage == "step" else "once a turn"
    ahead = f"{counted(scenario.delay, 'turn')} ahead" if scenario.delay else "turn by turn"
    options = f"{counted(scenario.turns, 'turn')}. Orders are written {ahead}. "
    options += f"Damage is applied {timing}."
    if scenario.design:
        options += (
            f" Each seat first paints up to {counted(scenario.design, 'hex', 'hexes')} of its home."
        )
    said = [(options, False), (scenario.notes, False)]
    for seat, army in enumerate(scenario.armies):
        budget = "no budget" if army.budget is None else f"a budget of {army.budget}"
        said.append((f"{scenario.army_names[seat]}: {scenario.cost(seat)}, with {budget}", True))
        units = {name: scenario.units[name] for name in army.units}
        said += [(f"{n}: {summary(unit)}. {price(unit)}", False) for n, unit in units.items()]
    is_noted = any(unit.notes for unit in scenario.units.values())
    return said + [("* Not imported exactly: its card says how.", False)] * is_noted


def sheet(scenario: Scenario, paper: str) -> bytes:
    pages = [footed(Page(paper), scenario, _TERRAIN)]
    width, title = pages[0].width - 2 * MARGIN, scenario.name or UNTITLED
    y = pages[0].write(MARGIN, MARGIN - 3, title, 14, width, 2, True) + 1
    drawn = in_font(scene(scenario))
    draw(pages[0].window(MARGIN, y, width, _MAP_HEIGHT), drawn.marks, drawn.box)
    y += _MAP_HEIGHT + 1
    for text, is_heading in _paragraphs(scenario):
        y += 2 * is_heading
        for line in wrapped(text, _TEXT, width, 999, is_heading):
            if y + line_height(_TEXT) * (1 + is_heading) > pages[0].height - FOOT:
                pages.append(footed(Page(paper), scenario, ""))
                y = MARGIN
            y = pages[-1].write(MARGIN, y, line, _TEXT, width, 1, is_heading)
    return pdf(pages, title)


def printed(scenario: Scenario, paper: str, tile_mm: int) -> bytes:
    """`tile_mm` is a hex's width, from one flat side to the other."""
    board, scale = scenario.board, tile_mm / WIDTH
    rows, columns = page_grid(box := bounds(board.terrain), scale, paper)
    if rows * columns > _MOST_PAGES or rows > _MOST_ROWS:
        raise InputError(
            f"With hexes {tile_mm} mm wide this map takes {rows} rows of {columns} pages: "
            "choose a smaller width."
        )
    marks_in, title = marks_within(ground(board, board.terrain)), scenario.name or UNTITLED
    return tiled(marks_in, box, scale, paper, title, scenario.validate().notice, "")
