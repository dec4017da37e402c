"""One function for every form of export."""

from typing import TYPE_CHECKING, Any

from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.exports import Export, exporter_of
from nukes_lab._core.files import PathLike, file_name, write_whole
from nukes_lab._core.wording import one_line
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.validation import notice_for
from nukes_lab._games.nukes.drawing import svg
from nukes_lab._games.nukes.engine.rules import RulesLike
from nukes_lab._games.nukes.engine.set_up import shortages
from nukes_lab._games.nukes.engine.setting import in_edition, restated, with_rules
from nukes_lab._games.nukes.formats import hexmaps, layout_table
from nukes_lab._games.nukes.formats.layouts import layout_text

if TYPE_CHECKING:
    from nukes_lab._design.format_rules import Format

TILE_MM = 60
# The end of each format's file name.
FORMATS = {
    "json": ".json",
    "csv": ".csv",
    "hexmaps-json": ".hexmaps.json",
    "hexmaps-rings": ".rings.json",
    "hexmaps-string": ".txt",
    "svg": ".svg",
    "png": ".png",
    "sheet": "-sheet.pdf",
    "print": "-print.pdf",
}
_TEXTS = {
    "json": layout_text,
    "csv": layout_table.write,
    "hexmaps-json": hexmaps.write_json,
    "hexmaps-rings": hexmaps.write_rings,
    "hexmaps-string": hexmaps.write_string,
    "svg": svg.captioned_svg,
}


def export(
    layout: Any,
    to: str,
    path: PathLike | None = None,
    *,
    rules: RulesLike = None,
    paper: str = "a4",
    tile_mm: int = TILE_MM,
    edition: str | None = None,
    play: str | None = None,
) -> Export:
    """A board as json, csv, hexmaps-json, hexmaps-rings, hexmaps-string, svg, png, sheet or print.

    It is written to `path` if one is given. `paper` is "a4" or "letter", and `tile_mm` is the
    width of a printed hex. `rules` replace or add to the layout's own. Its notes are left out
    if it leaves with other rules or in another edition. A sheet prints the format of `play`, by
    its name in `compare_formats`, such as "list" or "match-quicker".

    A map of Risk goes to json, conquest, domination, svg, png, sheet or print. A scenario of
    Steampunk Fantasy goes to json, svg, png, sheet, print, cards or orders.
    """
    if its_own := exporter_of(layout):
        if play is not None:
            raise InputError("Only a sheet for Nukes prints a format of play: leave it out.")
        return its_own(resolve(layout, rules, edition), to, path, paper, tile_mm)
    chosen, to = in_edition(layout, edition, rules), one_of("format", to, FORMATS)
    chosen, format_of_play = with_rules(chosen, rules) if rules else chosen, None
    if play is not None:
        if to != "sheet":
            raise InputError(f"Only the sheet prints a format of play: leave it out for {to}.")
        chosen, format_of_play = _played_as(chosen, play)
    layout, left_out = restated(layout, chosen)
    warnings = [*filter(None, [notice_for(layout)]), *map(str, shortages(layout)), *left_out]
    if to in _TEXTS:
        content: str | bytes = _TEXTS[to](layout)
        warnings += hexmaps.losses(layout, to) if to.startswith("hexmaps") else []
    else:
        content = _drawn(layout, to, paper, tile_mm, format_of_play, warnings)
    written = None if path is None else write_whole(path, file_bytes(to, content))
    return Export(to, content, file_name(layout.name) + FORMATS[to], tuple(warnings), written)


def file_bytes(to: str, content: str | bytes) -> bytes:
    if isinstance(content, bytes):
        return content
    # Excel reads accents only after a byte-order mark.
    return content.encode(
        "utf-8-sig" if to == "csv" and not content.isascii() else "utf-8", "replace"
    )


def _played_as(layout: Layout, play: str) -> tuple[Layout, "Format"]:
    """Give the format of that name, and the layout as `compare_formats` plays it in that format."""
    # The design tools are slow to import, and other exports do without them.
    from nukes_lab._design.format_rules import LIST, PIE, format_named
    from nukes_lab._design.hooks import design_hooks
    from nukes_lab._games.nukes.setup import NukesSetup

    hooks = design_hooks(NukesSetup(layout))
    chosen = format_named(hooks, play)
    setup = hooks.with_pie(chosen.name == PIE) or hooks.setup
    if chosen.name == LIST:
        # The list takes the place of the board's own tokens, and of any that the box lacks.
        setup = design_hooks(setup).handicap_space(one_box=True).start
    return setup.layout, chosen


def _drawn(
    layout: Layout, to: str, paper: str, tile_mm: int, play: "Format | None", warnings: list[str]
) -> bytes:
    # matplotlib is slow to import, and the text forms do without it.
    from nukes_lab._games.nukes.drawing import maps
    from nukes_lab._games.nukes.export import printing, sheet
    from nukes_lab._plots import canvas, pages

    words = f"{layout.name} {layout.credit} {layout.notes if to == 'sheet' else ''}"
    if canvas.drawable(words) != one_line(words):
        warnings.append("The font lacks some letters of the board's text, which show as boxes.")
    if to == "png":
        return canvas.png(maps.layout_figure(layout), dpi=100 * max(3, layout.rings))
    paper = one_of("paper", paper, pages.PAPERS)
    if to == "sheet":
        return sheet.sheet(layout, paper, play)
    return printing.printed(layout, paper, whole_number("A hex's width in mm", tile_mm, 15, 150))
