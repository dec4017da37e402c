"""A map of Risk in every form of export."""

from nukes_lab._core.errors import one_of, whole_number
from nukes_lab._core.exports import Export
from nukes_lab._core.files import PathLike, file_name, write_whole
from nukes_lab._core.wording import one_line
from nukes_lab._games.risk_legacy.drawing.scene import scene
from nukes_lab._games.risk_legacy.formats import board_json, conquest, domination
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._plots.scenes import as_svg, captioned

# The end of each format's file name.
FORMATS = {
    "json": ".json",
    "conquest": "-conquest.map",
    "domination": "-domination.map",
    "svg": ".svg",
    "png": ".png",
    "sheet": "-sheet.pdf",
    "print": "-print.pdf",
}
_MAPS = {"conquest": conquest, "domination": domination}


def export(setup: RiskSetup, to: str, path: PathLike | None, paper: str, tile_mm: int) -> Export:
    to, warnings = one_of("format", to, FORMATS), list(filter(None, [setup.notice]))
    content: str | bytes
    if to == "json":
        content = board_json.write(setup.to_file())
    elif to in _MAPS:
        content, losses = _MAPS[to].write(setup.to_file())
        warnings += losses
    elif to == "svg":
        drawn = captioned(scene(setup.board), setup.name, setup.credit, setup.notice)
        content = as_svg(drawn, setup.name) + "\n"
    else:
        content = _drawn(setup, to, paper, tile_mm, warnings)
    written = None if path is None else write_whole(path, file_bytes(to, content))
    return Export(to, content, file_name(setup.name) + FORMATS[to], tuple(warnings), written)


def file_bytes(to: str, content: str | bytes) -> bytes:
    if isinstance(content, bytes):
        return content
    return _MAPS[to].encoded(content) if to in _MAPS else content.encode(errors="replace")


def _drawn(setup: RiskSetup, to: str, paper: str, tile_mm: int, warnings: list[str]) -> bytes:
    # matplotlib is slow to import, and the text forms do without it.
    from nukes_lab._games.risk_legacy.export import printing, sheet
    from nukes_lab._plots import canvas, pages
    from nukes_lab._plots.scene_figures import figure

    words = " ".join([setup.name, setup.credit, *setup.board.territories, *setup.board.continents])
    if canvas.drawable(words) != one_line(words):
        warnings.append("The font lacks some letters of the board's text, which show as boxes.")
    if to == "png":
        drawn = captioned(scene(setup.board), setup.name, setup.credit, setup.notice)
        return canvas.png(figure(drawn), dpi=130)
    paper = one_of("paper", paper, pages.PAPERS)
    if to == "sheet":
        return sheet.sheet(setup, paper)
    return printing.printed(
        setup, paper, whole_number("A territory's width in mm", tile_mm, 15, 150)
    )
