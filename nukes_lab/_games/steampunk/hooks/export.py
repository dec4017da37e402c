"""A scenario in every form of export."""

import json

from nukes_lab._core.errors import one_of, whole_number
from nukes_lab._core.exports import Export
from nukes_lab._core.files import PathLike, file_name, write_whole
from nukes_lab._core.wording import one_line
from nukes_lab._games.steampunk.drawing.svg import scenario_scene, scenario_svg
from nukes_lab._games.steampunk.formats import scenario_json
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.setup import SteampunkSetup

# The end of each format's file name.
FORMATS = {
    "json": ".json",
    "svg": ".svg",
    "png": ".png",
    "sheet": "-sheet.pdf",
    "print": "-print.pdf",
    "cards": "-cards.pdf",
    "orders": "-orders.pdf",
}
_DOTS_AN_INCH, _MOST_DOTS = 160, 6_000


def export(
    setup: SteampunkSetup, to: str, path: PathLike | None, paper: str, tile_mm: int
) -> Export:
    scenario, to = setup.scenario, one_of("format", to, FORMATS)
    warnings = list(filter(None, [scenario.validate().notice]))
    content: str | bytes
    if to == "json":
        content = scenario_json.write(scenario)
    elif to == "svg":
        content = scenario_svg(scenario) + "\n"
    else:
        content = _drawn(scenario, to, paper, tile_mm, warnings)
    written = None if path is None else write_whole(path, content)
    name = file_name(scenario.name or "scenario") + FORMATS[to]
    return Export(to, content, name, tuple(warnings), written)


def _drawn(scenario: Scenario, to: str, paper: str, tile_mm: int, warnings: list[str]) -> bytes:
    # matplotlib is slow to import, and the text forms do without it.
    from nukes_lab._games.steampunk.export import cards, maps, order_sheets
    from nukes_lab._plots import canvas, pages
    from nukes_lab._plots.scene_figures import figure

    letters = "".join(set(json.dumps(scenario.to_dict(), ensure_ascii=False)))
    if canvas.drawable(letters) != one_line(letters):
        warnings.append("The font lacks some letters of the scenario's text, which show as boxes.")
    if to == "png":
        picture = figure(scenario_scene(scenario))
        # A large board is drawn with fewer dots, but one dot an inch at least.
        dots = max(1, int(_MOST_DOTS / max(picture.get_size_inches())))
        return canvas.png(picture, min(_DOTS_AN_INCH, dots))
    paper = one_of("paper", paper, pages.PAPERS)
    if to == "print":
        return maps.printed(scenario, paper, whole_number("A hex's width in mm", tile_mm, 15, 150))
    writers = {"sheet": maps.sheet, "cards": cards.cards, "orders": order_sheets.order_sheets}
    return writers[to](scenario, paper)
