"""Keeping a board's notes and credit only for as long as they are true of it."""

from nukes_lab._games.nukes.board.layout import Layout

_ADAPTED = "Adapted. The original: "


def derived(original: Layout, changed: Layout) -> Layout:
    """Give `changed` those notes and that credit of `original` that still hold for it.

    Notes may speak of anything that decides a game. A credit speaks of the tiles alone, and is
    owed for as long as most of them lie where they did.
    """
    kept = sum(changed.tiles.get(region) == tile for region, tile in original.tiles.items())
    same_tiles, credit = original.tiles == changed.tiles, original.credit
    if 3 * kept < 2 * max(len(original.tiles), len(changed.tiles)):
        credit = ""
    elif credit and not same_tiles:
        credit = _ADAPTED + credit.removeprefix(_ADAPTED)
    same_game = same_tiles and all(
        getattr(original, part) == getattr(changed, part) for part in ("homes", "rules", "edition")
    )
    return changed.replace(notes=original.notes if same_game else "", credit=credit)
