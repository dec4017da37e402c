"""The set-up sheet: all that a table needs to lay out a board and begin."""

from collections.abc import Iterator, Mapping

from nukes_lab._core.options import all_typed
from nukes_lab._core.wording import counted, listed
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.components import SCARS
from nukes_lab._games.risk_legacy.board.fields import shown
from nukes_lab._games.risk_legacy.drawing.scene import scene
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._plots.canvas import draw
from nukes_lab._plots.pages import MARGIN, Page, pdf
from nukes_lab._plots.scene_figures import in_font

_TALLEST_MAP, _SIZE, _LINE, _LETTERS, _MOST_LINES = 135.0, 8.5, 4.1, 95, 55


def sheet(setup: RiskSetup, paper: str) -> bytes:
    page, (marks, box) = Page(paper), in_font(scene(setup.board))
    pages, width, title = [page], page.width - 2 * MARGIN, setup.name or "A map of Risk"
    y = page.write(MARGIN, MARGIN, title, 16, width, lines=2, bold=True)
    for text in filter(None, (setup.notes, setup.credit, setup.notice)):
        y = page.write(MARGIN, y + 1, text, 8, width, lines=6)
    height = min(_TALLEST_MAP, width * (box[3] - box[1]) / (box[2] - box[0]))
    draw(page.window(MARGIN, y + 2, width, height), marks, box)
    y += height + 2
    for heading, lines in sections(setup).items():
        for place, line in enumerate(lines):
            needed = _LINE * (2 + len(line) // _LETTERS + 2 * (not place))
            if y + needed > page.height - MARGIN and y > MARGIN:
                pages.append(page := Page(paper))
                y = MARGIN
            if not place:
                y = page.write(MARGIN, y + 3, heading, 10.5, width, bold=True)
            y = page.write(MARGIN, y + 0.5, line, _SIZE, width, lines=_MOST_LINES)
    return pdf(pages, title)


def sections(setup: RiskSetup) -> dict[str, list[str]]:
    return {
        "To begin": [f"{n}. {step}" for n, step in enumerate(_steps(setup), start=1)],
        "Marks on the board": list(_marks(setup.board)) or ["None."],
        "Factions": list(_factions(setup.board)),
        "The campaign": list(_campaign(setup.board)),
        "Rules that differ": [all_typed(setup.changed)] * bool(setup.changed),
        "Continents": list(_continents(setup.board)),
    }


def _steps(setup: RiskSetup) -> Iterator[str]:
    board, options = setup.board, setup.options
    if any(faction.choice for faction in board.factions.values()):
        yield "Give each faction that has a choice one of its powers, for good."
    if coins := board.supply["first_coins"]:
        most = options["first_coin_cap"]
        yield f"Add {counted(coins, 'coin')} to the territory cards, with no card above {most}."
    yield f"Turn up four territory cards, and lay out {options['coin_cards']} coin cards."
    if any(map(board.in_play, board.missions.values())):
        yield "Turn up a mission."
    winners = [
        f"{counted(board.wins[n], 'missile')} to {shown(n)}"
        for n in setup.players
        if n in board.wins
    ]
    yield (
        f"Give {listed(winners)}, and a star to anyone else."
        if winners
        else "Give everyone a star."
    )
    cards = {"bunker", "ammo"} | _by_pack(board, "draft", "biohazard")
    cards |= _by_pack(board, "comeback", "mercenary")
    if options["tactic_cards"]:
        cards |= _by_pack(board, "draft", "rally", "emp", "interference")
    deck = {kind: count for kind, count in board.supply.items() if kind in cards and count}
    if sum(deck.values()) >= setup.seats:
        among = listed(f"{count} {kind}" for kind, count in deck.items())
        yield f"Deal each of the {setup.seats} players a secret scar card, from {among}."
    place = "on an unmarked territory or their own major city, touching no other HQ"
    if "draft" in board.packs:
        yield "Pick who is first, and draft factions, troops, coin cards, places and turns."
        yield f"In the drafted order, each puts their HQ and troops {place}."
    else:
        troops = options["start_troops"]
        yield (
            f"From a random player, clockwise, each takes a faction and puts its HQ and {troops} "
            f"troops {place}."
        )
    yield f"The first to hold {options['stars_to_win']} stars wins. Each HQ counts as one."


def _by_pack(board: Board, pack: str, *cards: str) -> set[str]:
    return set(cards) if pack in board.packs else set()


def _names(names: Mapping[str, object] | list[str] | tuple[str, ...]) -> str:
    return listed(map(shown, names))


def _marks(board: Board) -> Iterator[str]:
    for kind in SCARS:
        if places := sorted(name for name, scar in board.scars.items() if scar == kind):
            yield f"{kind.capitalize()} scars: {_names(places)}."
    for name, (kind, founder) in sorted(board.cities.items()):
        fort = (
            f", with a fort of {counted(board.forts[name], 'charge')}"
            if name in board.forts
            else ""
        )
        by = f" founded by {shown(founder)}" if founder else ""
        yield f"{shown(name)}: a {kind}{' city' * (kind != 'capital')}{by}{fort}."
    for worth in sorted(set(board.coins.values())):
        cards = _names(sorted(name for name, coins in board.coins.items() if coins == worth))
        yield f"Cards worth {worth}: {cards}." if worth else f"Cards destroyed: {cards}."
    if board.ground_zero:
        yield f"Ground zero: {shown(board.ground_zero)}."


def _factions(board: Board) -> Iterator[str]:
    for name, faction in board.factions.items():
        if board.in_play(faction):
            choice = [listed(map(shown, faction.choice), "or")] * bool(faction.choice)
            yield f"{shown(name)}: {_names([*faction.powers, *choice]) or 'no power'}."


def _campaign(board: Board) -> Iterator[str]:
    if board.games or board.wins:
        wins = listed(f"{count} for {shown(name)}" for name, count in board.wins.items())
        yield f"Games played: {board.games}. Wins: {wins or 'none'}."
        left = (f"{count} {shown(kind)}" for kind, count in board.supply.items() if count)
        yield f"Left in the supply: {listed(left) or 'nothing'}."
    if board.packs:
        yield f"Open packs: {listed(board.packs)}."


def _continents(board: Board) -> Iterator[str]:
    for name, one in board.continents.items():
        changed = f" (printed {one.bonus})" * (name in board.changed)
        named = f", named by {shown(board.named[name])}" if name in board.named else ""
        yield (
            f"{shown(name)}, bonus {board.bonus(name)}{changed}{named}: {_names(one.territories)}."
        )
    if board.only_one_way:
        yield f"One way only: {_names([f'{a} to {b}' for a, b in board.only_one_way])}."
