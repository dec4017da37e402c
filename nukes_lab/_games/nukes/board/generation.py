"""Legal boards from a seed."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from nukes_lab._core.errors import InputError, checked_seed, one_of
from nukes_lab._core.wording import listed
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.board_rules import Allotment, board_rules_of
from nukes_lab._games.nukes.board.constraints import (
    as_options,
    board_constraints,
    fitting,
    spare_tile,
    tiles_left,
)
from nukes_lab._games.nukes.board.drafting import Draft
from nukes_lab._games.nukes.board.groups import movable_groups, tile_groups, with_images
from nukes_lab._games.nukes.board.hexes import CENTRE, Region, RegionLike
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.placement import Function, Placement, PlacementLike, is_met
from nukes_lab._games.nukes.board.symmetry import SYMMETRIES
from nukes_lab._games.nukes.editions import edition_name

METHODS = (*SYMMETRIES, "draft", "random")
_SYMMETRICAL = "symmetrical"
# The classic rulebook's words.
_OTHER_NAMES = {"reference": _SYMMETRICAL} | dict.fromkeys(
    ("terraform", "terraformed", "terraforming"), "draft"
)


def generate(
    method: str | None = None,
    *,
    seats: int | None = None,
    seed: int,
    locked: Mapping[Any, str] | None = None,
    homes: Iterable[RegionLike] | None = None,
    edition: str | None = None,
    rings: int | None = None,
    placement: PlacementLike = None,
    rules: Any = None,
) -> Layout:
    """A legal board, by half-turn, mirror, third-turn, sixth-turn, draft (terraform) or random.

    The method, the seats and the rings each default to what suits the others. `locked` maps
    regions to the tiles that they keep. `placement` takes rules of your own: sentences such as
    "no water beside a home", which the board then carries, and functions of a layout.
    It carries `rules` too, and is legal under them.
    """
    lines, functions = Placement.given(placement)
    rules = as_options(rules)
    rng, edition = np.random.default_rng(checked_seed(seed)), edition_name(edition)
    board_rules = board_rules_of(edition)
    method = one_of("method", method or _SYMMETRICAL, [*METHODS, _SYMMETRICAL, *_OTHER_NAMES])
    method = _OTHER_NAMES.get(method, method)
    seats = board_rules.symmetries.get(method, board_rules.seats)[0] if seats is None else seats
    if method == _SYMMETRICAL:
        method = next(iter(board_rules.suited(seats)), "random")
    symmetry = method if method in SYMMETRIES else None
    allotment, chosen, fixed = board_constraints(
        edition, seats, rings, locked, homes, symmetry, rules
    )
    if symmetry and symmetry not in board_rules.suited(seats):
        suited = listed(board_rules.suited(seats), "or")
        raise InputError(f"A {method} board does not suit {seats} seats: use {suited}.")
    if method == "draft":
        draft = Draft.new(
            seats, seed=seed, locked=fixed, homes=chosen, edition=edition, rings=rings, rules=rules
        )
        tiles = draft.finish("self-interested", seed=seed).tiles
    else:
        centre = board_rules.usual_centre or str(rng.choice(allotment.centres))
        groups = tile_groups(symmetry, chosen, hexes.disc(allotment.rings))
        tiles = with_images({CENTRE: centre, **fixed}, groups, symmetry, chosen)
        free = [group for group in groups if group[0] not in tiles]
        tiles |= _dealt(free, *tiles_left(tiles, allotment), rng)
    name = f"{method}-{seats}-seats-seed-{seed}"
    layout = Layout(tiles, chosen, name=name, symmetry=symmetry, edition=edition, placement=lines)
    layout = fitting(layout.replace(rules=rules))
    if is_met(layout, functions):
        return layout
    return _placed(layout, fixed, allotment, functions, rng, shuffled=method != "draft")


def _placed(
    layout: Layout,
    fixed: Mapping[Region, str],
    allotment: Allotment | None,
    functions: Sequence[Function],
    rng: np.random.Generator,
    *,
    shuffled: bool,
) -> Layout:
    # The solver is slow to import, and most boards never need it.
    from nukes_lab._games.nukes.board.placing import Placing

    return Placing(layout, fixed, allotment, functions).dealt(rng, shuffled=shuffled)


def dealt_anew(
    layout: Layout, locked: Iterable[Region], seed: int, functions: Sequence[Function] = ()
) -> Layout:
    """A legal board with its tiles dealt again, but for the locked ones and the rivers."""
    kept = {r: layout.tiles[r] for r in (*locked, *layout.rivers) if r in layout.tiles}
    if board_rules_of(layout.edition).binding(layout.seats, layout.tiles):
        dealt = generate(
            layout.symmetry or "random",
            seats=layout.seats,
            seed=seed,
            locked=kept,
            homes=layout.homes,
            edition=layout.edition,
            rings=layout.rings,
            placement=[*layout.placement, *functions],
            rules=board_rules_of(layout.edition).building_rules(layout.rules),
        )
        return layout.replace(tiles=dealt.tiles)
    # No hands say what it is made of, so its own tiles change places.
    if layout.placement or functions:
        return _placed(layout, kept, None, functions, np.random.default_rng(seed), shuffled=True)
    free = movable_groups(layout, kept)
    deck = Counter(layout.tiles[region] for group in free for region in group)
    return layout.with_tiles(_dealt(free, deck, 0, np.random.default_rng(seed)))


def _dealt(
    groups: list[list[Region]], left: Counter[str], spare: int, rng: np.random.Generator
) -> dict[Region, str]:
    size = max(map(len, groups), default=1)
    for _ in range(spare // size):
        left[spare_tile(rng)] += size
    odd = [biome for biome in left if left[biome] % size]
    left.update([next((b for b in odd if b != "city"), BIOMES[0])] * (spare % size))
    # A mirror's axis takes one of each biome whose total is odd, and then pairs.
    axis = [group for group in groups if len(group) < size]
    singles = [biome for biome in left if left[biome] % size]
    if len(singles) > len(axis):
        raise InputError("No board with this symmetry can be made of these tiles: unlock some.")
    deck = list((left - Counter(singles)).elements())[::size]
    while len(singles) < len(axis):
        singles += [deck.pop(rng.integers(len(deck)))] * size
    tiles: dict[Region, str] = {}
    for places, cards in (([g for g in groups if len(g) == size], deck), (axis, singles)):
        for group, card in zip(places, rng.permutation(len(cards)), strict=True):
            tiles.update(dict.fromkeys(group, cards[card]))
    return tiles
