"""A board before play: its tiles, its homes and what is said about it."""

import dataclasses
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.lists import as_list
from nukes_lab._core.setup import Setup
from nukes_lab._core.wording import counted, one_line, quoted
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.biomes import BIOHAZARD, as_biome
from nukes_lab._games.nukes.board.hexes import Region, RegionLike, as_region, label
from nukes_lab._games.nukes.board.rivers import SIDES, biome_of, links, sides_of
from nukes_lab._games.nukes.board.symmetry import SYMMETRIES, symmetries_of
from nukes_lab._games.nukes.drawn import Drawn
from nukes_lab._games.nukes.editions import DEFAULT_EDITION, edition_name

if TYPE_CHECKING:
    import networkx as nx

_MOST_PLACEMENT_LINES = 30


@dataclass(frozen=True, init=False, repr=False)
class Layout(Drawn):
    """An immutable board. It may break the rules: `validate` says whether it does.

    `tiles` maps regions, as (q, r), "q,r" or ids, to biomes. `homes` go by seat; left out,
    they are the cities on the outer ring, clockwise from the one with the lowest id.
    `symmetry` is a claim, which `validate` checks. `rules` names the options of `Rules` that the
    board is meant for, such as a handicap; they hold wherever no others are given. So does its
    `edition`. A river is a tile that names its open sides, such as "river e-w".
    `placement` holds the designer's own rules for where tiles may lie, as sentences.
    """

    tiles: Mapping[Region, str]
    homes: tuple[Region, ...]
    name: str
    notes: str
    credit: str
    symmetry: str | None
    rules: Mapping[str, Any]
    edition: str
    placement: tuple[str, ...]

    def __init__(
        self,
        tiles: Mapping[Any, str],
        homes: Iterable[RegionLike] | None = None,
        *,
        name: str = "",
        notes: str = "",
        credit: str = "",
        symmetry: str | None = None,
        rules: Mapping[str, Any] | None = None,
        edition: str | None = None,
        placement: str | Iterable[str] = (),
    ) -> None:
        board = layout_tiles(tiles)
        if not board:
            raise InputError("A layout needs at least one tile.")
        texts = {"name": name, "notes": notes, "credit": credit}
        for field, text in texts.items():
            if not isinstance(text, str):
                raise InputError(f"A layout's {field} must be text, not {quoted(text)}.")
        options = _frozen_rules({} if rules is None else rules)
        vars(self).update(
            texts,
            # Rules as a dictionary name their edition, unless it is the default.
            edition=edition_name(options.pop("edition", edition)),
            tiles=MappingProxyType(board),
            rules=MappingProxyType(options),
            homes=edge_cities(board) if homes is None else _checked_homes(homes, board),
            symmetry=None if symmetry is None else one_of("symmetry", symmetry, SYMMETRIES),
            placement=placement_lines(placement),
        )

    @property
    def seats(self) -> int:
        return len(self.homes)

    @property
    def rings(self) -> int:
        """Steps from the centre to the farthest tile."""
        return max(map(hexes.distance, self.tiles))

    @property
    def rivers(self) -> dict[Region, tuple[str, ...]]:
        """The open sides of each river tile."""
        opened = ((region, sides_of(tile)) for region, tile in self.tiles.items())
        return {region: tuple(SIDES[side] for side in sides) for region, sides in opened if sides}

    @property
    def symmetries(self) -> tuple[str, ...]:
        """Which of half-turn, mirror, third-turn and sixth-turn carry each side onto another."""
        return symmetries_of(self.tiles, self.homes)

    @property
    def graph(self) -> "nx.Graph":
        """A frozen graph of neighbouring regions; each node has a `biome` and an `id`.

        A river has `sides`, and touches only what they face. The ends of its channel are joined
        too, by an edge marked `river`.
        """
        import networkx as nx

        graph = nx.Graph()
        for region, tile in self.tiles.items():
            graph.add_node(region, biome=biome_of(tile), id=hexes.region_id(region))
        nx.set_node_attributes(graph, self.rivers, "sides")
        graph.add_edges_from(
            (a, b, {"river": True} if far else {}) for a, b, far in links(self.tiles)
        )
        return nx.freeze(graph)

    def replace(self, **changes: Any) -> "Layout":
        """A copy with other tiles, homes, or anything else that `Layout` takes."""
        return dataclasses.replace(self, **changes)

    def with_tiles(self, changes: Mapping[Any, str]) -> "Layout":
        """A copy in which these regions have these biomes."""
        return self.replace(tiles={**self.tiles, **layout_tiles(changes)})

    def __hash__(self) -> int:
        return hash((tuple(self.tiles.items()), self.homes))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "tiles": dict(self.tiles), "rules": dict(self.rules)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(
            {"edition": DEFAULT_EDITION, "placement": ()} | state,
            **{k: MappingProxyType(state[k]) for k in ("tiles", "rules")},
        )

    def __repr__(self) -> str:
        size = f"{counted(len(self.tiles), 'region')}, {counted(self.seats, 'seat')}"
        return f"<Layout {self.name!r}: {size}>" if self.name else f"<Layout: {size}>"


class OnLayout:
    """A set-up that is played on a layout, and so can stand wherever one is taken."""

    def as_layout(self) -> Layout:
        """Give the layout, with the set-up's rules as its own."""
        raise NotImplementedError


def checked_layout(layout: object) -> Layout:
    if isinstance(layout, OnLayout):
        return layout.as_layout()
    if isinstance(layout, Setup):
        name = getattr(layout, "name", type(layout).__name__)
        raise InputError(f"This is for boards of Nukes only, and does not apply to {name}.")
    if not isinstance(layout, Layout):
        raise InputError(f"{quoted(layout)} is not a Layout: open it with load_layout first.")
    return layout


def for_edition(layout: Layout, edition: str | None) -> Layout:
    """Its own rules stay behind when it goes to another edition."""
    layout = checked_layout(layout)
    chosen = layout.edition if edition is None else edition_name(edition)
    return layout if chosen == layout.edition else layout.replace(edition=chosen, rules={})


def _frozen_rules(rules: object) -> dict[str, Any]:
    if not isinstance(rules, Mapping):
        raise InputError(f"A layout's rules must map names to values, unlike {quoted(rules)}.")
    return {name: tuple(v) if isinstance(v, list) else v for name, v in rules.items()}


def placement_lines(placement: object) -> tuple[str, ...]:
    """Part sentences at line ends and semicolons. They are read later, so any text is kept."""
    texts = as_list(placement)
    if others := [text for text in texts if not isinstance(text, str)]:
        raise InputError(f"A layout's placement rules are sentences, unlike {quoted(others[0])}.")
    parts = (one_line(part) for text in texts for part in re.split(r"[;\r\n]", text))
    lines = tuple(dict.fromkeys(filter(None, parts)))
    if len(lines) > _MOST_PLACEMENT_LINES:
        raise InputError(f"A board takes {_MOST_PLACEMENT_LINES} placement rules at most.")
    return lines


def read_tiles(entries: Iterable[tuple[object, object]]) -> dict[Region, str]:
    """Regions and biomes as people write them, checked and put in the order of their ids."""
    tiles: dict[Region, str] = {}
    for place, name in entries:
        region = as_region(place)
        biome = as_biome(name, label(region))
        if tiles.setdefault(region, biome) != biome:
            raise InputError(
                f"Region {label(region)} is given twice, as {tiles[region]} and as {biome}."
            )
    return {region: tiles[region] for region in hexes.in_order(tiles)}


def layout_tiles(tiles: Mapping[Any, str]) -> dict[Region, str]:
    if not isinstance(tiles, Mapping):
        raise InputError(f"Tiles must map regions to biomes, which {quoted(tiles)} does not.")
    board = read_tiles(tiles.items())
    for region, biome in board.items():
        if biome == BIOHAZARD:
            raise InputError(f"Region {label(region)} is biohazard, which only play creates.")
    return board


def edge_cities(tiles: Mapping[Region, str]) -> tuple[Region, ...]:
    """The homes that a map implies when it does not say who sits where."""
    outer = hexes.ring(max(map(hexes.distance, tiles)))
    cities = [region for region in outer if tiles.get(region) == "city"]
    return tuple(hexes.clockwise(cities, cities[0])) if cities else ()


def read_homes(homes: Iterable[RegionLike]) -> tuple[Region, ...]:
    if isinstance(homes, str | Mapping) or not isinstance(homes, Iterable):
        raise InputError(f"Homes must be a list of regions, one a seat, not {quoted(homes)}.")
    return tuple(as_region(home) for home in homes)


def _checked_homes(homes: Iterable[RegionLike], tiles: Mapping[Region, str]) -> tuple[Region, ...]:
    regions = read_homes(homes)
    for seat, home in enumerate(regions):
        if home not in tiles:
            raise InputError(f"The home of seat {seat}, {label(home)}, is not on the board.")
        if sides_of(tiles[home]):
            raise InputError(f"The home of seat {seat}, {label(home)}, cannot be a river.")
        if home in regions[:seat]:
            raise InputError(f"Two seats cannot share the home {label(home)}.")
    return regions
