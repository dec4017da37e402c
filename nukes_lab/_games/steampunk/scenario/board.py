"""The hexes of a scenario, with their terrain and the two homes."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, model_validator

from nukes_lab._core.errors import InputError
from nukes_lab._core.fields import FrozenDict, word
from nukes_lab._core.wording import quoted
from nukes_lab._games.steampunk.scenario.fields import Piece, at_most, keyed
from nukes_lab._games.steampunk.scenario.hexes import (
    DIRECTIONS,
    OFFSETS,
    Hex,
    as_hex,
    dot,
    hex_text,
    neighbours,
    offset,
    reading_order,
)
from nukes_lab._games.steampunk.scenario.limits import MOST_HEXES
from nukes_lab._games.steampunk.scenario.terrain import TERRAINS

if TYPE_CHECKING:
    import networkx as nx


def _by_hex(terrain: Mapping[str, str]) -> FrozenDict[Hex, str]:
    kinds = {as_hex(text): kind for text, kind in terrain.items()}
    return FrozenDict((at, kinds[at]) for at in sorted(kinds, key=reading_order))


def one_a_seat(given: Any) -> Any:
    if isinstance(given, list | tuple) and len(given) != 2:
        raise InputError(f"There must be two, one for each seat, not {len(given)}.")
    if isinstance(given, str | Mapping):
        raise InputError(f"It must be a list of two, one for each seat, not {quoted(given)}.")
    return given


# The keys are text until their values have been read, so that a complaint names a hex as typed.
_Terrain = Annotated[
    Mapping[Any, Annotated[str, word("terrain", TERRAINS)]],
    keyed(lambda key: hex_text(as_hex(key)), MOST_HEXES, "hexes"),
    AfterValidator(_by_hex),
]
_Home = Annotated[
    tuple[Annotated[Hex, BeforeValidator(as_hex)], ...],
    at_most(MOST_HEXES, "hexes"),
    AfterValidator(lambda home: tuple(sorted(set(home), key=reading_order))),
]


class Board(Piece):
    """`terrain` maps each hex, as (q, r), to its kind. It and the homes are in reading order."""

    model_config = ConfigDict(title="scenario")

    terrain: _Terrain
    homes: Annotated[tuple[_Home, _Home], BeforeValidator(one_a_seat)]

    @model_validator(mode="after")
    def _has_a_hex(self) -> Self:
        if not self.terrain:
            raise InputError("The scenario's 'terrain' has no hexes.")
        return self

    @cached_property
    def graph(self) -> "nx.Graph":
        """A frozen graph of neighbouring hexes, each with its `terrain`, `height` and `home`."""
        import networkx as nx

        graph = nx.Graph()
        for at, kind in self.terrain.items():
            graph.add_node(at, terrain=kind, height=TERRAINS[kind].height, home=self.home_of(at))
        for at in self.terrain:
            graph.add_edges_from((at, near) for near in neighbours(at) if near in self.terrain)
        return nx.freeze(graph)

    @cached_property
    def _seats(self) -> dict[Hex, int]:
        return {at: seat for seat in (1, 0) for at in self.homes[seat]}

    def home_of(self, at: Hex) -> int | None:
        return self._seats.get(at)

    def middle(self, seat: int) -> Hex:
        """Give a hex in the middle of a seat's home, or of the board if it has none."""
        hexes = self.homes[seat] or list(self.terrain)
        return hexes[len(hexes) // 2]

    def ahead(self, seat: int) -> str:
        """Give the direction from a seat's home to the other's."""
        way = offset(self.middle(seat), self.middle(1 - seat))
        return DIRECTIONS[max(range(6), key=lambda n: dot(OFFSETS[n], way))]

    def hex(self, given: object) -> Hex:
        """Read a hex, and refuse one that is off the board."""
        if (at := as_hex(given)) not in self.terrain:
            raise InputError(f"The hex {hex_text(at)} is not on the board.")
        return at

    def painted(self, terrain: Mapping[Any, str]) -> Self:
        return self.replace(terrain={**self.terrain, **{self.hex(h): terrain[h] for h in terrain}})

    def to_dict(self) -> dict[str, Any]:
        return {
            "terrain": {hex_text(at): kind for at, kind in self.terrain.items()},
            "homes": [list(map(hex_text, home)) for home in self.homes],
        }


def rectangle(rows: int = 9, columns: int = 7, home_rows: int = 3) -> Board:
    """Give a clear board, with seat 0's home at the bottom. The defaults are the standard one."""
    if rows * columns > MOST_HEXES:
        raise InputError(f"{rows} rows of {columns} are over the limit of {MOST_HEXES:,} hexes.")
    top, left = -(rows // 2), -(columns // 2)
    lines = [[(left + n - r // 2, r) for n in range(columns)] for r in range(top, top + rows)]
    homes = lines[rows - home_rows :], lines[:home_rows]
    return Board.of(
        {
            "terrain": {at: "clear" for line in lines for at in line},
            "homes": [[at for line in home for at in line] for home in homes],
        }
    )
