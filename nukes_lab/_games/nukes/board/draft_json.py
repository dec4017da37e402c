"""A draft as plain JSON data: how it began, and the tiles laid since."""

from collections.abc import Mapping
from typing import Any

from nukes_lab._games.nukes.board.drafting import Draft
from nukes_lab._games.nukes.board.hexes import coordinates


def to_document(draft: Draft) -> dict[str, Any]:
    laid = [[biome, coordinates(region)] for region, biome in draft.tiles.items()]
    return {
        "seats": len(draft.homes),
        "first": draft._first,
        "seed": draft._seed,
        "edition": draft.edition,
        "rings": draft.rings,
        "laid": laid[draft._given :],
    }


def history(document: Mapping[str, Any]) -> list[Draft]:
    """Lay the tiles again, and return the draft at its start and after each of them."""
    # The first version had no seed, edition or rings.
    start = {"seed": 0, **document}
    laid = start.pop("laid")
    drafts = [Draft.new(**start)]
    for biome, region in laid:
        drafts.append(drafts[-1].lay(biome, region))
    return drafts
