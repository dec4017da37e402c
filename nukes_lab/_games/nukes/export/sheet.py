"""One page for setting a board up with the real tiles."""

from collections import Counter
from collections.abc import Iterator

from nukes_lab._core.errors import InputError
from nukes_lab._core.options import typed
from nukes_lab._core.wording import counted, listed
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.biomes import TILE_KINDS, tiles_of
from nukes_lab._games.nukes.board.board_rules import board_rules_of
from nukes_lab._games.nukes.board.hexes import label, region_id
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.rivers import biome_of
from nukes_lab._games.nukes.board.validation import notice_for
from nukes_lab._games.nukes.drawing import scene
from nukes_lab._games.nukes.engine import set_up
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.meanings import groups_of, numbers_of, rulings_of
from nukes_lab._games.nukes.engine.narration import hostages_in_words
from nukes_lab._games.nukes.engine.rules import changed
from nukes_lab._games.nukes.engine.setting import rules_for
from nukes_lab._games.nukes.engine.stocks import is_uneven, weapon_of
from nukes_lab._games.nukes.export.pages import Page, pdf
from nukes_lab._plots.canvas import draw

_MARGIN = 15.0


def sheet(layout: Layout, paper: str) -> bytes:
    sections = {
        "Take from the box": [_tiles(layout)],
        "Lay them in this order": list(_order(layout)),
        "Tokens": list(_tokens(layout)),
        f"Rulings, {layout.edition} edition": [_rulings(layout)],
    }
    size = 9.0 if layout.rings <= 3 else 7.0

    def write_sections(page: Page, y: float) -> float:
        width = page.width - 2 * _MARGIN
        for heading, paragraphs in sections.items():
            y = page.write(_MARGIN, y + 2.5, heading, size + 1.5, width, bold=True)
            for paragraph in paragraphs:
                y = page.write(_MARGIN, y + 0.4, paragraph, size, width)
        return page.write(_MARGIN, y + 3, layout.credit, 7, width, lines=2)

    page, title = Page(paper), layout.name or "A Nukes board"
    width = page.width - 2 * _MARGIN
    y = page.write(_MARGIN, _MARGIN, title, 17, width, lines=1, bold=True)
    y = page.write(_MARGIN, y, layout.notes, 8.5, width, lines=3)
    y = page.write(_MARGIN, y + 1, notice_for(layout) or "", 8, width, lines=4, bold=True)
    # The picture gets whatever the words leave.
    below = page.height - _MARGIN - write_sections(Page(paper), 0)
    marks = scene.board(layout.tiles, layout.homes)
    draw(page.window(_MARGIN, y + 2, width, below - y - 2), marks, scene.bounds(layout.tiles))
    write_sections(page, below)
    return pdf([page], title)


def _tiles(layout: Layout) -> str:
    have = Counter(map(biome_of, layout.tiles.values()))
    taken = listed(tiles_of(have[biome], biome) for biome in TILE_KINDS if have[biome])
    lacking = have - (board_rules_of(layout.edition).box or have)
    short = listed(tiles_of(number, biome) for biome, number in lacking.items())
    return f"{taken}." + (f" One box is short of {short}." if short else "")


def _order(layout: Layout) -> Iterator[str]:
    yield "Start in the centre. Each ring starts at the bottom and runs anticlockwise." + (
        " A river names its open sides, with north up." * bool(layout.rivers)
    )
    for n in range(layout.rings + 1):
        ring = hexes.ring(n)
        where = f"Ring {n}, {region_id(ring[0])} to {region_id(ring[-1])}" if n else "Centre, R0"
        yield f"{where}: {', '.join(layout.tiles.get(region, '(gap)') for region in ring)}."


def _tokens(layout: Layout) -> Iterator[str]:
    if obstacle := board_rules_of(layout.edition).obstacle(layout):
        yield f"The board {obstacle}, so the {layout.edition} edition cannot play it."
        return
    if (rules := set_up.starting_rules(layout)) is None:
        yield " ".join(["No game can be set up.", *map(str, set_up.faults(layout))])
        return
    game = Game.new(layout, rules)
    for seat, home in enumerate(layout.homes):
        held = hostages_in_words(game, seat)
        yield (
            f"Seat {seat}: {counted(game.units[home][1], 'token')} on {label(home)}, "
            f"{counted(game.isotopes[seat], weapon_of(rules))}, and as hostages {held}."
        )
    if is_uneven(rules):
        yield "The seats start unequal, and seat 0 moves first."
    yield from map(str, set_up.shortages(layout))


def _rulings(layout: Layout) -> str:
    try:
        rules = rules_for(layout, None)
    except InputError:
        return "They cannot be read."
    options = changed(rules)
    said = [
        words[getattr(rules, name)] + " (changed)" * (name in options)
        for name, words in rulings_of(rules).items()
    ]
    stated = {*rulings_of(rules), *numbers_of(rules), "forbid"}
    others = dict.fromkeys([*groups_of(rules)["Rulings"], *options])
    said += [f"{name}={typed(getattr(rules, name))}" for name in others if name not in stated]
    said += [f"forbidden, by seat: {typed(options['forbid'])}"] if "forbid" in options else []
    text = "; ".join(said)
    return f"{text[0].upper()}{text[1:]}."
