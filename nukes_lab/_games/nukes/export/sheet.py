"""A sheet for setting a board up with the real tiles, and for the rules that it is played by."""

from collections import Counter
from collections.abc import Iterator, Mapping

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import counted, listed
from nukes_lab._design.format_rules import LIST, Format
from nukes_lab._design.hooks import design_hooks
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.biomes import TILE_KINDS, tiles_of
from nukes_lab._games.nukes.board.board_rules import board_rules_of
from nukes_lab._games.nukes.board.hexes import label, region_id
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.rivers import biome_of
from nukes_lab._games.nukes.board.validation import notice_for
from nukes_lab._games.nukes.drawing import scene
from nukes_lab._games.nukes.drawing.set_up import hazards, layout_marks
from nukes_lab._games.nukes.engine import set_up
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.meanings import groups_of, idle_options, numbers_of, rulings_of
from nukes_lab._games.nukes.engine.narration import hostages_in_words
from nukes_lab._games.nukes.engine.rules import Rules, as_rules, changed
from nukes_lab._games.nukes.engine.sentences import moved_defaults, sentence_for
from nukes_lab._games.nukes.engine.setting import own_rules
from nukes_lab._games.nukes.engine.stocks import is_uneven, starting_numbers, weapon_of
from nukes_lab._games.nukes.export.format_page import format_page
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._plots.canvas import draw
from nukes_lab._plots.pages import MARGIN, Page, pdf

# The rules go overleaf if they would leave the picture less height than this.
_LEAST_PICTURE = 95.0


def sheet(layout: Layout, paper: str, play: Format | None = None) -> bytes:
    """Draw the sheet. A format of `play` gets a last page, unless it is a single plain game."""
    is_list = play is not None and play.name == LIST
    has_page = play is not None and (is_list or play.is_match)
    set_up_sections = {
        "Take from the box": [_tiles(layout)],
        "Lay them in this order": list(_order(layout)),
        "Tokens": ["Choose them from the list on the last page."]
        if is_list
        else list(_tokens(layout)),
    }
    if play:
        rules = (
            [f"The format is {play.title}: see the last page."] if has_page else list(play.rules)
        )
        set_up_sections["How to play"] = rules
    rule_sections = _rule_sections(layout)
    size = 9.0 if layout.rings <= 3 else 7.0

    def write(page: Page, y: float, sections: Mapping[str, list[str]]) -> float:
        for heading, paragraphs in sections.items():
            y = page.write(MARGIN, y + 2.5, heading, size + 1.5, width, bold=True)
            for paragraph in paragraphs:
                y = page.write(MARGIN, y + 0.4, paragraph, size, width)
        return page.write(MARGIN, y + 3, layout.credit, 7, width, lines=2)

    def top_of(sections: Mapping[str, list[str]]) -> float:
        return page.height - MARGIN - write(Page(paper), 0, sections)

    page, title = Page(paper), layout.name or "A Nukes board"
    pages, width = [page], page.width - 2 * MARGIN
    y = page.write(MARGIN, MARGIN, title, 17, width, lines=1, bold=True)
    y = page.write(MARGIN, y, layout.notes, 8.5, width, lines=6)
    y = page.write(MARGIN, y + 1, notice_for(layout) or "", 8, width, lines=4, bold=True)
    sections = set_up_sections | rule_sections
    if len(rule_sections) > 1 and top_of(sections) - y < _LEAST_PICTURE:
        sections = set_up_sections | {"Rules": ["This board has changed rules: see page 2."]}
        pages.append(overleaf := Page(paper))
        head = overleaf.write(MARGIN, MARGIN, title, 12, width, lines=1, bold=True)
        write(overleaf, head, rule_sections)
    # The picture gets whatever the words leave.
    below = top_of(sections)
    window = page.window(MARGIN, y + 2, width, below - y - 2)
    draw(window, layout_marks(layout), scene.bounds(layout.tiles))
    write(page, below, sections)
    if play and has_page:
        pages.append(format_page(layout, play, design_hooks(NukesSetup(layout)), paper))
    return pdf(pages, title)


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
    if regions := hazards(layout):
        yield f"Then add biohazard, shown as dark discs, on {listed(map(label, regions))}."


def _tokens(layout: Layout) -> Iterator[str]:
    if obstacle := board_rules_of(layout.edition).obstacle(layout):
        yield f"The board {obstacle}, so the {layout.edition} edition cannot play it."
        return
    if (rules := set_up.starting_rules(layout)) is None:
        yield " ".join(["No game can be set up.", *map(str, set_up.faults(layout))])
        return
    game, reserves = Game.new(layout, rules), starting_numbers(rules, layout).get("reserve")
    for seat, home in enumerate(layout.homes):
        held = hostages_in_words(game, seat)
        yield (
            f"Seat {seat}: {counted(game.units[home][1], 'token')} on {label(home)}, "
            f"{f'{reserves[seat]:,} in reserve, ' if reserves else ''}"
            f"{counted(game.isotopes[seat], weapon_of(rules))}, and "
            f"{f'as hostages {held}' if any(game.hostages[seat]) else 'no hostages'}."
        )
    if is_uneven(rules):
        yield "The seats start unequal, and seat 0 moves first."
    yield from map(str, set_up.shortages(layout))


def _rule_sections(layout: Layout) -> dict[str, list[str]]:
    heading = f"Rulings, {layout.edition} edition"
    try:
        rules = own_rules(layout)
    except InputError:
        return {heading: ["They cannot be read."]}
    changes = [sentence_for(rules, name) for name in _worth_a_sentence(rules)]
    return ({"Changed rules": changes} if changes else {}) | {heading: [_rulings(rules)]}


def _worth_a_sentence(rules: Rules) -> list[str]:
    """List the options that are changed, or that a chosen variant or power brings into play."""
    brought = idle_options(as_rules({}, rules.edition))
    wanted = {*changed(rules), *moved_defaults(rules), *brought}
    # The numbers of the set-up stand under Tokens.
    wanted -= {*idle_options(rules), *numbers_of(rules)}
    return [name for names in groups_of(rules).values() for name in names if name in wanted]


def _rulings(rules: Rules) -> str:
    options, rulings = {*changed(rules), *moved_defaults(rules)}, rulings_of(rules)
    said = [
        words[getattr(rules, name)] + " (changed)" * (name in options)
        for name, words in rulings.items()
    ]
    text = "; ".join(said)
    limits = [n for n in groups_of(rules)["Rulings"] if n not in rulings and n not in options]
    return " ".join([f"{text[0].upper()}{text[1:]}.", *(sentence_for(rules, n) for n in limits)])
