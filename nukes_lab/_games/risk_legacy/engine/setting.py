"""All that stays the same through a game: its first board, its rules and its players."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import counted, quoted
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.components import (
    EVENT_PLACES,
    FEWEST_SEATS,
    MEASURES,
    MOST_SEATS,
    PACKS,
    POWERS,
)
from nukes_lab._games.risk_legacy.engine.memory import zeroed
from nukes_lab._games.risk_legacy.engine.rules import Rules
from nukes_lab._games.risk_legacy.kernel.records import (
    MOST_CARDS,
    MOST_FACTIONS,
    MOST_WINNERS,
    WORLD,
)
from nukes_lab._games.risk_legacy.kernel.words import DRAFT_COINS, DRAFT_TROOPS, NONE


def as_bits(chosen: Iterable[str | None], among: Sequence[str]) -> int:
    return sum({1 << among.index(name) for name in chosen if name})


def from_bits(bits: int, among: Sequence[str]) -> list[str]:
    return sorted(name for place, name in enumerate(among) if bits >> place & 1)


def number_of(name: str | None, among: Sequence[str]) -> int:
    return NONE if name is None else among.index(name)


def name_of(number: int, among: Sequence[str]) -> str | None:
    return None if number < 0 else among[number]


@dataclass(frozen=True)
class Setting:
    """Its lists of names give the kernel's numbers their meaning."""

    board: Board
    rules: Rules
    players: tuple[str, ...]
    campaign: bool

    def __post_init__(self) -> None:
        board = self.board
        if not FEWEST_SEATS <= self.seats <= MOST_SEATS:
            raise InputError(
                f"Risk Legacy has {FEWEST_SEATS} to {MOST_SEATS} seats, not {self.seats:,}."
            )
        for player in self.players:
            if self.players.count(player) > 1:
                raise InputError(f"The player {quoted(player)} has two seats.")
        for what, given, most in (
            ("factions", board.factions, MOST_FACTIONS),
            ("missions", board.missions, MOST_CARDS),
            ("events", board.events, MOST_CARDS),
            ("past winners who have no seat", set(board.wins) - set(self.players), MOST_WINNERS),
        ):
            if len(given) > most:
                raise InputError(f"A board may have {most} {what}, and this has {len(given):,}.")
        if (in_play := sum(map(board.in_play, board.factions.values()))) < self.seats:
            raise InputError(
                f"The board has {counted(in_play, 'faction')} in play, "
                f"too few for {self.seats} seats."
            )

    @property
    def seats(self) -> int:
        return len(self.players)

    @property
    def territories(self) -> tuple[str, ...]:
        return self.board.territories

    @cached_property
    def place(self) -> Mapping[str, int]:
        """Each territory's number."""
        return {name: place for place, name in enumerate(self.territories)}

    @cached_property
    def continents(self) -> list[str]:
        return sorted(self.board.continents)

    @cached_property
    def factions(self) -> list[str]:
        return sorted(self.board.factions)

    @cached_property
    def missions(self) -> list[str]:
        return sorted(self.board.missions)

    @cached_property
    def events(self) -> list[str]:
        return sorted(self.board.events)

    @cached_property
    def contenders(self) -> list[str]:
        """The seats' players, and then the others who have wins."""
        return list(dict.fromkeys([*self.players, *sorted(self.board.wins)]))

    @cached_property
    def people(self) -> list[str]:
        """The contenders, and then whoever else has left a name on the board."""
        board = self.board
        named = {*board.named.values(), *(c.founder for c in board.cities.values())}
        others = sorted(name for name in named | {board.world_namer} if name)
        return list(dict.fromkeys([*self.contenders, *others]))

    @cached_property
    def last_board(self) -> dict[bytes, Board]:
        """The board that was last read from a state, by the bytes of its marks."""
        return {}

    @cached_property
    def worlds(self) -> NDArray[Any]:
        worlds = zeroed(WORLD)
        for fill in (self._fill_map, self._fill_cards, self._fill_rules):
            fill(worlds[0])
        return worlds

    def _fill_map(self, w: Any) -> None:
        board, place, size = self.board, self.place, len(self.territories)
        w["territories"], w["continents"] = size, len(self.continents)
        leads = np.zeros((size, size), bool)
        for name, ends in board.leads_to.items():
            leads[place[name], [place[end] for end in ends]] = True
        for first, ends_field, matrix in (
            ("first_lead", "leads", leads),
            ("first_source", "sources", leads.T),
        ):
            w[first][1 : size + 1] = matrix.sum(axis=1).cumsum()
            w[ends_field][: matrix.sum()] = matrix.nonzero()[1]
        w["touch"][:size, :size] = leads | leads.T
        for one, other in board.sea:
            w["sea"][place[one], place[other]] = w["sea"][place[other], place[one]] = True
        for number, name in enumerate(self.continents):
            continent = board.continents[name]
            members = [place[territory] for territory in continent.territories]
            w["continent"][members] = number
            w["extent"][number], w["bonus"][number] = len(members), continent.bonus
            w["entrances"][number] = np.delete(leads[:, members], members, 0).any(axis=0).sum()

    def _fill_cards(self, w: Any) -> None:
        board = self.board
        w["factions"], w["missions"] = len(self.factions), len(self.missions)
        w["events"] = len(self.events)
        for n, faction in enumerate(board.factions[name] for name in self.factions):
            w["faction_pack"][n] = as_bits([faction.pack], PACKS)
            goal = faction.mission
            w["private_measure"][n] = number_of(goal.measure if goal else None, MEASURES)
            w["private_least"][n] = goal.at_least if goal else 0
        for n, mission in enumerate(board.missions[name] for name in self.missions):
            w["mission_pack"][n] = as_bits([mission.pack], PACKS)
            w["mission_measure"][n] = MEASURES.index(mission.measure)
            w["mission_least"][n], w["mission_stars"][n] = mission.at_least, mission.stars
        for n, event in enumerate(board.events[name] for name in self.events):
            w["event_pack"][n] = as_bits([event.pack], PACKS)
            w["event_most"][n] = number_of(event.most, MEASURES)
            # No seat plays a faction that the board lacks.
            is_known = event.faction in (None, *self.factions)
            faction_number = number_of(event.faction, self.factions) if is_known else MOST_FACTIONS
            w["event_faction"][n] = faction_number
            w["event_where"][n] = EVENT_PLACES.index(event.where)
            for key in ("troops", "stars", "missiles"):
                w[f"event_{key}"][n] = getattr(event, key)
            for key in ("power", "ban"):
                w[f"event_{key}"][n] = as_bits([getattr(event, key)], POWERS)

    def _fill_rules(self, w: Any) -> None:
        rules, seats, names = self.rules, self.seats, self.contenders
        w["seats"], w["players"], w["campaign"] = seats, len(names), self.campaign
        w["players_by_name"][: len(names)] = [names.index(name) for name in sorted(names)]
        places = range(1, seats + 1)
        w["draft_cards"][:, :seats] = [DRAFT_TROOPS[seats], DRAFT_COINS[seats], places, places]
        for name, value in vars(rules).items():
            if isinstance(value, int):
                w[name] = value
        w["loot_everything"] = rules.loot == "everything"
        w["population_separate"] = rules.population == "separate"
        w["minimum_total"] = rules.minimum == "total"
        w["named_for_anyone"] = rules.named_bonus == "anyone"
        w["strikes_always"] = rules.strikes == "always"
        w["strike_losses_rolled"] = rules.strike_losses == "rolled"
        w["trade"][2:] = rules.trade_table

    def __reduce__(self) -> tuple[Any, ...]:
        return Setting, (self.board, self.rules, self.players, self.campaign)
