"""Keeping a board's notes and credit only for as long as they are true of it."""

import functools
import json

from nukes_lab._core.files import shipped
from nukes_lab._games.nukes.board.layout import Layout

_ADAPTED = "Adapted. The original: "


def derived(original: Layout, changed: Layout) -> Layout:
    """Give `changed` those notes and that credit of `original` that still hold for it.

    Notes may speak of anything that decides a game. A credit speaks of the tiles alone, and is
    owed for as long as most of them lie where they did.
    """
    same_tiles, credit = original.tiles == changed.tiles, original.credit
    if not resembles(original, changed):
        credit = ""
    elif credit and not same_tiles:
        credit = _ADAPTED + credit.removeprefix(_ADAPTED)
    same_game = same_tiles and all(
        getattr(original, part) == getattr(changed, part) for part in ("homes", "rules", "edition")
    )
    return changed.replace(notes=original.notes if same_game else "", credit=credit)


def resembles(original: Layout, changed: Layout) -> bool:
    """Say whether two thirds of the tiles lie where they did."""
    kept = sum(changed.tiles.get(region) == tile for region, tile in original.tiles.items())
    return 3 * kept >= 2 * max(len(original.tiles), len(changed.tiles))


def is_shipped(layout: Layout, field: str) -> bool:
    """Say whether its name or its notes are a shipped board's, and so nobody's own work."""
    return any(board.get(field) == getattr(layout, field) for board in _shipped_boards())


@functools.cache
def _shipped_boards() -> list[dict[str, object]]:
    return [json.loads(path.read_bytes()) for path in shipped("layouts").glob("*.json")]
