"""One page for setting a board up with the real tiles."""

from collections import Counter
from collections.abc import Iterator

from nukes_lab._board import box, hexes
from nukes_lab._board.biomes import BIOMES, tiles_of
from nukes_lab._board.hexes import label, region_id
from nukes_lab._board.layout import Layout
from nukes_lab._board.validation import validate
from nukes_lab._export.pages import Page, pdf
from nukes_lab._games.standard.game import Game
from nukes_lab._games.standard.rules import RULINGS, Rules, is_uneven, typed
from nukes_lab._plots import scene
from nukes_lab._plots.canvas import draw
from nukes_lab._wording import counted, listed

_MARGIN = 15.0
# The rulings as they are said at the table, in the order of their values.
_SAID = {
    "mountain_destroys": [f"mountains destroy {who}" for who in ("airborne", "infantry", "both")],
    "meltdown_spreads": ["a meltdown spares its neighbours", "a meltdown hits its neighbours"],
    "support_per": ["support counts regions", "support counts tokens"],
    "capture_margin": ["capture up to the margin", "capture one fewer than the margin"],
    "nuke_spends_unit": ["a nuke costs a token", "a nuke costs no token"],
    "nuke_support": ["a nuke has support", "a nuke has no support"],
    "convert_when": ["convert on joining a base", "convert on forming or joining a base"],
    "split_platoons": ["platoons may split", "platoons move whole"],
    "empty_city": ["an empty city is open to all", "an empty city is open to its owner only"],
}


def sheet(layout: Layout, rules: Rules, paper: str) -> bytes:
    sections = {
        "Take from the box": [_tiles(layout)],
        "Lay them in this order": list(_order(layout)),
        "Tokens": list(_tokens(layout, rules)),
        "Rulings": [_rulings(rules)],
    }
    size = 9.0 if layout.rings <= box.RINGS else 7.0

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
    y = page.write(_MARGIN, y, layout.notes, 8.5, width, lines=2)
    y = page.write(_MARGIN, y + 1, validate(layout).notice or "", 8, width, lines=4, bold=True)
    # The picture gets whatever the words leave.
    below = page.height - _MARGIN - write_sections(Page(paper), 0)
    marks = scene.board(layout.tiles, layout.homes)
    draw(page.window(_MARGIN, y + 2, width, below - y - 2), marks, scene.bounds(layout.tiles))
    write_sections(page, below)
    return pdf([page], title)


def _tiles(layout: Layout) -> str:
    have = Counter(layout.tiles.values())
    taken = listed(tiles_of(have[biome], biome) for biome in BIOMES if have[biome])
    short = listed(tiles_of(number, biome) for biome, number in (have - box.BOX).items())
    return f"{taken}." + (f" One box is short of {short}." if short else "")


def _order(layout: Layout) -> Iterator[str]:
    yield "Start in the centre. Each ring starts at the bottom and runs anticlockwise."
    for n in range(layout.rings + 1):
        ring = hexes.ring(n)
        where = f"Ring {n}, {region_id(ring[0])} to {region_id(ring[-1])}" if n else "Centre, R0"
        yield f"{where}: {', '.join(layout.tiles.get(region, '(gap)') for region in ring)}."


def _tokens(layout: Layout, rules: Rules) -> Iterator[str]:
    if layout.seats not in box.SIDE:
        yield f"The board has {counted(layout.seats, 'home')}, and needs two or three to be played."
        return
    game = Game.new(layout, rules)
    for seat, home in enumerate(layout.homes):
        held = listed(f"{n} of seat {other}" for other, n in enumerate(game.hostages[seat]) if n)
        yield (
            f"Seat {seat}: {counted(game.units[home][1], 'token')} on {label(home)}, "
            f"{counted(game.isotopes[seat], 'isotope')}, and as hostages {held}."
        )
    if is_uneven(rules):
        yield "The seats start unequal, and seat 0 moves first."


def _rulings(rules: Rules) -> str:
    places = {name: values.index(getattr(rules, name)) for name, values in RULINGS.items()}
    said = [_SAID[name][place] + " (changed)" * bool(place) for name, place in places.items()]
    said += [f"forbidden, by seat: {typed(rules.forbid)}"] * (rules.forbid != "nothing")
    text = "; ".join(said)
    return f"{text[0].upper()}{text[1:]}."
