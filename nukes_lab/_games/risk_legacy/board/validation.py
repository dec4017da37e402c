"""What is wrong with a board, or doubtful, for a table of players."""

import functools
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

import networkx as nx

from nukes_lab._core.validation import Problem, Validation
from nukes_lab._core.wording import counted, listed
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.components import FULL_SUPPLY, SCARS
from nukes_lab._games.risk_legacy.board.fields import shown
from nukes_lab._games.risk_legacy.board.geometry import symmetries
from nukes_lab._games.risk_legacy.board.starting import most_seated, shutting_out

_MOST_NAMED, _MOST_BORDERS = 6, 40
_MARKS = {
    **{scar: (f"{scar} scar", None) for scar in SCARS},
    "major": ("major city", "major cities"),
    "minor": ("minor city", "minor cities"),
    "capital": ("capital", None),
    "fortify": ("fort", None),
    "raise": ("raised bonus", "raised bonuses"),
    "lower": ("lowered bonus", "lowered bonuses"),
    "coins": ("added coin", None),
}


def validate_board(board: Board, players: Sequence[str], minor_starts: bool = False) -> Validation:
    """`players` are the names of those at the table, by seat."""
    return _validation(board, tuple(players), minor_starts)


@functools.lru_cache(maxsize=64)
def _validation(board: Board, players: tuple[str, ...], minor_starts: bool) -> Validation:
    legal = [board.legal_starts(player, minor_starts) for player in players]
    too_few = list(_too_few_starts(board, legal))
    problems = (*too_few, *_too_few_factions(board, len(players)), *_beyond_the_box(board))
    warnings = (
        *one_way_borders(board),
        *in_pieces(board),
        *_dead_ends(board),
        *_scattered_continents(board),
        *(() if too_few else _starts_may_run_out(board, legal)),
        *_still_in_supply(board),
        *_still_new(board),
        *_stray_factions(board),
    )
    return Validation(problems, warnings, tuple(symmetries(board)))


def some(names: Iterable[str], most: int = _MOST_NAMED) -> str:
    """List names as people read them, cutting a long list short."""
    names = list(map(shown, names))
    return listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} more"])


def _problem(code: str, message: str, where: Collection[str] = ()) -> Problem:
    return Problem(code, message, tuple((name,) for name in sorted(set(where))))


# The map.


def one_way_borders(board: Board) -> Iterator[Problem]:
    if pairs := board.only_one_way:
        told = some((f"{start} to {end}" for start, end in pairs), _MOST_BORDERS)
        lead = counted(len(pairs), "border leads", "borders lead")
        yield _problem("one-way", f"{lead} one way only: {told}.", [n for p in pairs for n in p])


def in_pieces(board: Board) -> Iterator[Problem]:
    _, *rest = _by_size(nx.connected_components(nx.Graph(dict(board.touches))))
    if rest:
        apart = [name for piece in rest for name in piece]
        message = (
            f"The map is in {len(rest) + 1} pieces: no border joins the rest to {some(apart)}."
        )
        yield _problem("pieces", message, apart)


def _dead_ends(board: Board) -> Iterator[Problem]:
    if not board.only_one_way:
        return
    parts = nx.condensation(board.graph)
    ways = {"never leave": parts.out_degree, "never enter": parts.in_degree}
    main = max(parts, key=lambda part: len(parts.nodes[part]["members"]))
    for part in parts:
        for words, degree in ways.items():
            if part != main and parts.degree[part] and not degree[part]:
                names = sorted(parts.nodes[part]["members"])
                message = f"Troops can {words} {some(names)}, as the borders there are one-way."
                yield _problem("dead-end", message, names)


def _scattered_continents(board: Board) -> Iterator[Problem]:
    graph = nx.Graph(dict(board.touches))
    pieces = {
        name: _by_size(nx.connected_components(graph.subgraph(one.territories)))
        for name, one in board.continents.items()
    }
    if scattered := [name for name in pieces if len(pieces[name]) > 1]:
        apart = [name for found in pieces.values() for piece in found[1:] for name in piece]
        count = counted(len(scattered), "continent is", "continents are")
        yield _problem("scattered", f"{count} in several pieces: {some(scattered)}.", apart)


def _by_size(pieces: Iterable[Collection[str]]) -> list[list[str]]:
    return sorted(map(sorted, pieces), key=lambda piece: (-len(piece), piece))


# The starts.


def _too_few_starts(board: Board, legal: list[list[str]]) -> Iterator[Problem]:
    if (most := most_seated(board, legal)) < len(legal):
        yield _problem(
            "no-start",
            f"The board runs out of legal starts: only {most} of its {len(legal)} seats can place "
            "an HQ, since a start is unmarked and touches no other HQ.",
        )


def _starts_may_run_out(board: Board, legal: list[list[str]]) -> Iterator[Problem]:
    if picks := shutting_out(board, legal):
        message = f"The starts can run out: HQs in {some(picks)} leave a later seat with none."
        yield _problem("few-starts", message, picks)


# The box.


def marks_on(board: Board) -> Counter[str]:
    """Count what the board shows of each thing in the supply, with `coins` and `capital`."""
    marks = Counter([*board.scars.values(), *(city.kind for city in board.cities.values())])
    marks["fortify"] = len(board.forts)
    marks["raise"] = sum(max(0, change) for change in board.changed.values())
    marks["lower"] = sum(max(0, -change) for change in board.changed.values())
    marks["coins"] = sum(max(0, worth - 1) for worth in board.coins.values())
    return marks


def _stock(supply: dict[str, int], capital: int) -> dict[str, int]:
    return supply | {"coins": supply["first_coins"] + supply["upgrade"], "capital": capital}


def _beyond_the_box(board: Board) -> Iterator[Problem]:
    marks, box = marks_on(board), _stock(FULL_SUPPLY, 1)
    kinds = {name: city.kind for name, city in board.cities.items()}
    for kind, words in _MARKS.items():
        if marks[kind] > box[kind]:
            where = [n for n, one in (*kinds.items(), *board.scars.items()) if one == kind]
            message = (
                f"The board has {counted(marks[kind], *words)}, and the box holds {box[kind]}."
            )
            yield _problem("supply", message, board.forts if kind == "fortify" else where)


def _still_in_supply(board: Board) -> Iterator[Problem]:
    marks, box, left = marks_on(board), _stock(FULL_SUPPLY, 1), _stock(dict(board.supply), 0)
    twice = [
        counted(min(marks[kind], marks[kind] + left[kind] - box[kind]), *words)
        for kind, words in _MARKS.items()
        if 0 < marks[kind] <= box[kind] < marks[kind] + left[kind]
    ]
    if twice:
        yield _problem(
            "supply-not-spent",
            f"The supply was not lowered for {listed(twice)} on the board, so games can add more "
            "than one box holds.",
        )


def _still_new(board: Board) -> Iterator[Problem]:
    choosing = [name for name, one in board.factions.items() if one.choice]
    open_ = [f"a power to {some(choosing)}"] * bool(choosing)
    open_ += [
        f"{counted(coins, 'coin')} to the cards" for coins in [board.supply["first_coins"]] if coins
    ]
    if board.games and open_:
        message = (
            f"Games have been played on this board, yet its set-up still deals {listed(open_)}."
        )
        yield _problem("still-new", message)


def _too_few_factions(board: Board, seats: int) -> Iterator[Problem]:
    if (factions := sum(map(board.in_play, board.factions.values()))) < seats:
        have = counted(factions, "faction is", "factions are")
        yield _problem("factions", f"Only {have} in play, for {seats} seats.")


def _stray_factions(board: Board) -> Iterator[Problem]:
    for name, event in board.events.items():
        if event.faction and event.faction not in board.factions:
            message = f"The event {shown(name)} is for {shown(event.faction)}, which is no faction."
            yield _problem("event", message)
