"""The small changes that a report tries: starting tokens, and swaps of tiles."""

import itertools
from collections.abc import Iterator

import numpy as np

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import counted, listed
from nukes_lab._design.suggestions import Candidate
from nukes_lab._games.nukes.board.groups import movable_groups
from nukes_lab._games.nukes.board.hexes import Region, label
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.placement import is_met
from nukes_lab._games.nukes.board.validation import notice_for
from nukes_lab._games.nukes.design.handicaps import Tokens
from nukes_lab._games.nukes.design.repair import make_legal
from nukes_lab._games.nukes.engine.setting import own_rules
from nukes_lab._games.nukes.engine.stocks import starting_numbers
from nukes_lab._games.nukes.setup import NukesSetup

_SWAPS, _DRAWS = 12, 200
_WORDS = {
    "hostages": ("hostage", "hostages"),
    "reserve": ("token in reserve", "tokens in reserve"),
    "home_tokens": ("token at home", "tokens at home"),
    "isotopes": ("isotope", "isotopes"),
    "nukes": ("nuke", "nukes"),
}


def candidates(layout: Layout, seed: int) -> list[Candidate]:
    """List changes that are legal and fit one box. A board that is neither is mended first."""
    try:
        legal = make_legal(layout)
        tokens = Tokens(legal, one_box=True)
    except InputError:
        return []
    laid = [f"{legal.tiles[region]} at {label(region)}" for region in moved_tiles(layout, legal)]
    mending = [f"Make the board legal, with {listed(laid)}."] * bool(laid)

    def candidate(kind: str, board: Layout, *swap: str) -> Candidate:
        setup = NukesSetup(board)
        starter = ["Seat 0 always starts."] * (setup.usual_first == 0)
        counts = token_words(layout, board)
        what = "Swap tiles" if swap else "Change the starting tokens" if counts else "Mend it"
        return Candidate(kind, what, setup, steps=(*mending, *swap, *starter, *counts))

    found = [
        candidate("tokens", board)
        for board in dict.fromkeys([tokens.start, *tokens.openers()])
        if board.tiles != layout.tiles or token_words(layout, board)
    ]
    swaps = itertools.islice(_swaps(tokens.start, seed), _SWAPS)
    return found + [candidate("tiles", board, words) for board, words in swaps]


def moved_tiles(before: Layout, after: Layout) -> list[Region]:
    return [region for region, tile in after.tiles.items() if before.tiles.get(region) != tile]


def _swaps(layout: Layout, seed: int) -> Iterator[tuple[Layout, str]]:
    """Draw swaps of two unlike tiles, with their images under the board's symmetry."""
    tiles, groups = layout.tiles, movable_groups(layout, ())
    pairs = [
        (one, other)
        for one, other in itertools.combinations(groups, 2)
        if len(one) == len(other) and tiles[one[0]] != tiles[other[0]]
    ]
    for number in np.random.default_rng(seed).permutation(len(pairs))[:_DRAWS]:
        swapped = list(zip(*pairs[number], strict=True))
        board = layout.with_tiles({a: tiles[b] for pair in swapped for a, b in (pair, pair[::-1])})
        if notice_for(board) is None and is_met(board, ()):
            each = (
                f"the {tiles[a]} at {label(a)} with the {tiles[b]} at {label(b)}"
                for a, b in swapped
            )
            yield board, f"Swap {listed(each)}."


def token_words(before: Layout, after: Layout) -> list[str]:
    old, new = (starting_numbers(own_rules(board), board) for board in (before, after))
    by_change: dict[str, list[int]] = {}
    for seat in range(after.seats):
        if parts := [
            f"{counted(numbers[seat], *_WORDS[name])} in place of {old[name][seat]}"
            for name, numbers in new.items()
            if numbers[seat] != old[name][seat]
        ]:
            by_change.setdefault(listed(parts), []).append(seat)
    return [
        f"Seat {seats[0]} gets {change}."
        if len(seats) == 1
        else f"Seats {listed(seats)} get {change}."
        for change, seats in by_change.items()
    ]
