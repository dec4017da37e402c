"""A board: a map with the marks that games have left on it."""

import importlib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator

from nukes_lab._core.errors import InputError, closest, one_of
from nukes_lab._core.fields import NOTHING, FrozenDict, Part, in_a_sentence, word
from nukes_lab._core.wording import counted, listed, quoted
from nukes_lab._games.risk_legacy.board.cards import Event, Faction, Mission, Pack
from nukes_lab._games.risk_legacy.board.components import (
    FACTION_POWERS,
    FORT_CHARGES,
    FULL_SUPPLY,
    MOST_COINS,
    MOST_TERRITORIES,
    POPULATION,
    SCARS,
)
from nukes_lab._games.risk_legacy.board.fields import (
    ByName,
    Count,
    Name,
    Signed,
    in_order,
    shown,
    without,
)

GAME = "risk-legacy"
_MOST_NAMED = 8

NEW_FACTIONS: Mapping[str, Any] = {
    **{name: {"choice": powers} for name, powers in FACTION_POWERS.items()},
    "Mutants": {"pack": "fallout"},
}


class Continent(Part):
    bonus: Signed = 0
    territories: Annotated[tuple[Name, ...], AfterValidator(in_order)]


class City(NamedTuple):
    kind: Annotated[str, word("kind of city", POPULATION)]
    founder: Name | None = None


def _either_way(pairs: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    return in_order([(min(pair), max(pair)) for pair in pairs])


def _filled(supply: Mapping[str, int]) -> Mapping[str, int]:
    given = {one_of("supply", key, FULL_SUPPLY): count for key, count in supply.items()}
    return FrozenDict(FULL_SUPPLY | given)


Pairs = tuple[tuple[Name, Name], ...]
_Coordinate = Annotated[float, Field(ge=-1e9, le=1e9)]
_City = Annotated[City, BeforeValidator(lambda city: [city] if isinstance(city, str) else city)]


class Board(Part):
    """Immutable and hashable. Its fields are the keys of the notation, with defaults filled in.

    Lists of names are kept in name order, and so are the two ends of `borders` and `sea`.
    """

    continents: ByName[Continent]
    borders: Annotated[Pairs, AfterValidator(_either_way)]
    one_way: Annotated[Pairs, AfterValidator(in_order)] = ()
    sea: Annotated[Pairs, AfterValidator(_either_way)] = ()
    positions: ByName[tuple[_Coordinate, _Coordinate]] = NOTHING
    scars: ByName[Annotated[str, word("scar", SCARS)]] = NOTHING
    cities: ByName[_City] = NOTHING
    forts: Annotated[ByName[Annotated[Count, Field(le=FORT_CHARGES)]], without(0)] = NOTHING
    # Only the cards that are not worth 1: see `worth`.
    coins: Annotated[ByName[Annotated[Count, Field(le=MOST_COINS)]], without(1)] = NOTHING
    named: ByName[Name] = NOTHING
    changed: Annotated[ByName[Signed], without(0)] = NOTHING
    factions: ByName[Faction] = NEW_FACTIONS
    supply: Annotated[ByName[Count], AfterValidator(_filled)] = NOTHING
    wins: Annotated[ByName[Count], without(0)] = NOTHING
    games: Count = 0
    packs: Annotated[tuple[Pack, ...], AfterValidator(in_order)] = ()
    ground_zero: Name | None = None
    world_namer: Name | None = None
    missions: ByName[Mission] = NOTHING
    events: ByName[Event] = NOTHING

    @classmethod
    def from_dict(cls, notation: object) -> Self:
        if not isinstance(notation, Mapping):
            raise InputError(f"A board must be keys with values, not {quoted(notation)}.")
        one_of("game", notation.get("game") or GAME, [GAME])
        try:
            return cls.model_validate({k: v for k, v in notation.items() if k != "game"})
        except ValidationError as error:
            raise in_a_sentence(error, "board") from None

    def to_dict(self) -> dict[str, Any]:
        """Give the notation in full, but for `positions` where there are none."""
        continents = {
            name: {"bonus": continent.bonus, "territories": list(continent.territories)}
            for name, continent in self.continents.items()
        }
        positions = {
            name: [int(number) if number.is_integer() else number for number in point]
            for name, point in self.positions.items()
        }
        return {
            "continents": continents,
            **{key: list(map(list, getattr(self, key))) for key in ("borders", "one_way", "sea")},
            **({"positions": positions} if positions else {}),
            "scars": dict(self.scars),
            "cities": {name: list(city) for name, city in self.cities.items()},
            **{key: dict(getattr(self, key)) for key in ("forts", "coins", "named", "changed")},
            "factions": {name: faction.to_dict() for name, faction in self.factions.items()},
            "supply": dict(self.supply),
            "wins": dict(self.wins),
            "games": self.games,
            "packs": list(self.packs),
            "ground_zero": self.ground_zero,
            "world_namer": self.world_namer,
            "missions": {name: card.to_dict() for name, card in self.missions.items()},
            "events": {name: card.to_dict() for name, card in self.events.items()},
        }

    def replace(self, **keys: Any) -> Self:
        """Give a board with other values for some keys of the notation, checked as any is."""
        return self.from_dict({key: getattr(self, key) for key in type(self).model_fields} | keys)

    # The map.

    @cached_property
    def territories(self) -> tuple[str, ...]:
        """In name order."""
        return tuple(sorted(self.continent_of))

    @cached_property
    def continent_of(self) -> Mapping[str, str]:
        return FrozenDict((t, name) for name, c in self.continents.items() for t in c.territories)

    @cached_property
    def leads_to(self) -> Mapping[str, tuple[str, ...]]:
        return self._ends([*self.borders, *(pair[::-1] for pair in self.borders), *self.one_way])

    @cached_property
    def touches(self) -> Mapping[str, tuple[str, ...]]:
        pairs = [*self.borders, *self.one_way]
        return self._ends([*pairs, *(pair[::-1] for pair in pairs)])

    def _ends(self, pairs: Iterable[tuple[str, ...]]) -> Mapping[str, tuple[str, ...]]:
        ends: dict[str, set[str]] = {name: set() for name in self.territories}
        for start, end in pairs:
            ends[start].add(end)
        return FrozenDict((name, in_order(found)) for name, found in ends.items())

    @property
    def graph(self) -> Any:
        """A new networkx DiGraph, with an edge wherever one territory leads to another.

        Nodes have `continent`, `position`, `scar`, `city`, `fort` and `coins`; edges have `sea`.
        """
        import networkx as nx

        graph = nx.DiGraph(bonuses={name: self.bonus(name) for name in self.continents})
        for name in self.territories:
            graph.add_node(
                name,
                continent=self.continent_of[name],
                position=self.positions.get(name),
                scar=self.scars.get(name),
                city=self.cities[name].kind if name in self.cities else None,
                fort=self.forts.get(name, 0),
                coins=self.worth(name),
            )
        sea = {*self.sea, *(pair[::-1] for pair in self.sea)}
        for start, ends in self.leads_to.items():
            graph.add_edges_from((start, end, {"sea": (start, end) in sea}) for end in ends)
        return graph

    @cached_property
    def only_one_way(self) -> tuple[tuple[str, str], ...]:
        """The pairs of `one_way` that no other border leads back along."""
        return tuple(pair for pair in self.one_way if pair[0] not in self.leads_to[pair[1]])

    def two_way(self) -> Self:
        """Give the board with every one-way border leading both ways."""
        return self.replace(borders=self.borders + self.one_way, one_way=())

    # Its marks.

    def worth(self, territory: str) -> int:
        """Count the coins on its card, which are 0 if it has none."""
        return self.coins.get(territory, 1)

    def population(self, territory: str) -> int:
        return POPULATION[self.cities[territory].kind] if territory in self.cities else 0

    def toll(self, territory: str) -> int:
        """Count the troops that are lost in expanding into it."""
        return self.population(territory) + 2 * (territory in self.forts)

    def bonus(self, continent: str) -> int:
        """Give what it brings a player who did not name it."""
        return max(0, self.continents[continent].bonus + self.changed.get(continent, 0))

    def in_play(self, card: Faction | Mission | Event) -> bool:
        return card.pack is None or card.pack in self.packs

    def legal_starts(self, player: str | None = None, minor_starts: bool = False) -> list[str]:
        """List where a player may start while the board is empty of troops."""
        own = [City(kind, player) for kind in ("major", "minor")[: 1 + minor_starts] if player]
        return [
            name
            for name in self.territories
            if self.cities.get(name) in own or not (name in self.scars or name in self.cities)
        ]

    # What makes it a board at all.

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        self._check_territories()
        self._check_names()
        self._check_borders()
        if bare := sorted(set(self.forts) - set(self.cities)):
            raise InputError(f"{shown(bare[0])} has a fort but no city.")
        return self

    def _check_territories(self) -> None:
        counts = Counter(t for continent in self.continents.values() for t in continent.territories)
        if not 1 <= len(counts) <= MOST_TERRITORIES:
            raise InputError(f"A map has 1 to {MOST_TERRITORIES} territories, not {len(counts):,}.")
        for name, continent in self.continents.items():
            if not continent.territories:
                raise InputError(f"The continent {shown(name)} has no territories.")
        for territory in (name for name, count in counts.items() if count > 1):
            homes = [shown(n) for n, c in self.continents.items() if territory in c.territories]
            raise InputError(f"{shown(territory)} is in more than one continent: {listed(homes)}.")
        if "coin" in counts:
            raise InputError("No territory may be called 'coin', which names the coin cards.")

    def _check_names(self) -> None:
        for key in ("borders", "one_way", "sea"):
            ends = [name for pair in getattr(self, key) for name in pair]
            _insist_known(ends, self.continent_of, "territory", key)
        for key in ("positions", "scars", "cities", "forts", "coins"):
            _insist_known(getattr(self, key), self.continent_of, "territory", key)
        struck = [self.ground_zero] if self.ground_zero else []
        _insist_known(struck, self.continent_of, "territory", "ground_zero")
        for key in ("named", "changed"):
            _insist_known(getattr(self, key), self.continents, "continent", key)
        for faction in self.factions.values():
            _insist_known(faction.starts, self.continents, "continent", "factions")

    def _check_borders(self) -> None:
        for start, end in (*self.borders, *self.one_way):
            if start == end:
                raise InputError(f"{shown(start)} borders itself.")
        for start, end in self.sea:
            if end not in self.touches[start]:
                pair = f"{shown(start)} and {shown(end)}"
                raise InputError(f"{pair} are listed in 'sea', but there is no such border.")

    def __repr__(self) -> str:
        territories = counted(len(self.territories), "territory", "territories")
        return f"<Board of {territories} in {counted(len(self.continents), 'continent')}>"

    __str__ = __repr__

    def _repr_svg_(self) -> str:
        # The drawing imports the boards, so it is found by name when a notebook asks.
        return importlib.import_module("..drawing.svg", __package__).board_svg(self)


def guess(name: str, known: Collection[str]) -> str:
    """Quote a name that is not known, with the one that was probably meant."""
    spellings = {other.lower(): other for other in known}
    close = closest(name, spellings)
    return quoted(name) + (f" (did you mean {quoted(spellings[close])}?)" if close else "")


def _insist_known(names: Iterable[str], known: Collection[str], what: str, key: str) -> None:
    if strangers := sorted(set(names) - set(known)):
        told = [guess(name, known) for name in strangers[:_MOST_NAMED]]
        more = [f"{len(strangers) - _MOST_NAMED:,} more"] * (len(strangers) > _MOST_NAMED)
        raise InputError(f"Unknown {what} in the board's {key!r}: {listed(told + more)}.")
