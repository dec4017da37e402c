"""How soon each kind of unit can come to each region, and how soon a home can fall."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from nukes_lab._games.nukes.board.hexes import NUMBER, REGIONS, Region, distance
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.action import action_of
from nukes_lab._games.nukes.engine.game import Game, states_of
from nukes_lab._games.nukes.engine.opening import opening_of
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.surveying import surveying_of
from nukes_lab._games.nukes.kernel.actions import NO_ACTION, NUKE
from nukes_lab._games.nukes.kernel.geometry import OFF
from nukes_lab._games.nukes.kernel.march import (
    MARCH,
    NODE,
    OCCUPIED,
    STRUCK,
    THEN_CONVERT,
    search_march,
)
from nukes_lab._games.nukes.kernel.party import LARGEST_PARTY
from nukes_lab._games.nukes.kernel.threats import list_threats
from nukes_lab._games.nukes.kernel.tokens import AIRBORNE, ARTILLERY, BASE, INFANTRY, MOST_SEATS

UNITS = {"infantry": INFANTRY, "artillery": ARTILLERY, "airborne": AIRBORNE, "nuke": NUKE}
# Tokens that split and join as they please.
ANY = "any"
_MOVES = (INFANTRY, ARTILLERY, AIRBORNE)


@dataclass(frozen=True)
class Route:
    """The actions of each turn. A `return` is the rival's, and hands the party a token."""

    turns: tuple[tuple[str, ...], ...]

    def __len__(self) -> int:
        return len(self.turns)

    def __str__(self) -> str:
        return " | ".join("; ".join(turn) or "wait" for turn in self.turns)


class _March:
    def __init__(
        self,
        game: Game,
        seat: int,
        start: Region,
        party: int,
        kinds: Iterable[int],
        goal: Region | None = None,
    ) -> None:
        states, marches = states_of(game), np.zeros(1, MARCH).view(np.recarray)
        state, plan = states[0], marches[0]
        surveying, present = surveying_of(game.edition), game.units[start][1]
        pace = surveying.pace(game, seat, start)
        for name, value in (pace._asdict() | surveying.joining(game, seat)._asdict()).items():
            if name != "moved_here":
                plan[name] = value
        # No token moves twice, so more moves than tokens would only slow the search.
        if not pace.reserve:
            for name in ("moves", "next_moves", "most_moves"):
                plan[name] = min(plan[name], party, pace.most_tokens)
        state.to_move, plan.start, plan.party = seat, NUMBER[start], party
        plan.tokens = min(party, present)
        plan.moved = max(0, plan.tokens - present + pace.moved_here)
        plan.kinds, plan.goal = sum(1 << kind for kind in kinds), NUMBER[goal] if goal else OFF
        room = 1 << (len(game.tiles) ** min(party, 2) * party**3).bit_length()
        while True:
            trial, self._nodes = marches.copy(), np.zeros(room, NODE).view(np.recarray)
            if search_march(states, trial, self._nodes, np.zeros(2 * room, np.int32)):
                break
            room *= 4
        self._found: Any = trial[0]

    def routes(self, rows: Iterable[int]) -> dict[Region, Route]:
        """The fastest arrival in each region, among those of these kinds."""
        turn, rows = self._found.turn, list(rows)
        return {
            REGIONS[n]: self._route(min((turn[r, n], r) for r in rows if turn[r, n])[1], n)
            for n in np.flatnonzero(turn[rows].any(axis=0)).tolist()
        }

    def _route(self, row: int, number: int) -> Route:
        codes, at = [self._found.action[row, number]], self._found.parent[row, number]
        actions, parents = self._nodes.action, self._nodes.parent
        while at > 0:
            codes.append(actions[at])
            at = parents[at]
        turns: list[list[str]] = [[]]
        for code in (int(code) for code in reversed(codes) if code != NO_ACTION):
            action = action_of(code & ~THEN_CONVERT)
            if action.kind in ("end", "return"):
                turns.append([])
            if action.kind != "end":
                turns[-1] += [action, "convert"] if code & THEN_CONVERT else [action]
        return Route(tuple(map(tuple, turns)))


def parties(game: Game) -> dict[str, int]:
    """Return how many tokens set out in the search for each unit."""
    return {
        "infantry": INFANTRY,
        "artillery": surveying_of(game.edition).battery(game.rules),
        "airborne": AIRBORNE,
        "nuke": LARGEST_PARTY,
        ANY: LARGEST_PARTY,
    }


# A report asks the same for each level of play.
@functools.lru_cache(maxsize=MOST_SEATS)
def reach(game: Game, start: Region) -> dict[str, dict[Region, Route]]:
    """For each unit, and for any mix of them, the fastest route from `start` to each region."""
    seat = game.units[start][0]
    party = parties(game)
    mixed = _March(game, seat, start, party[ANY], UNITS.values())
    guns = _March(game, seat, start, party["artillery"], [INFANTRY, ARTILLERY])
    return {
        "infantry": _March(game, seat, start, party["infantry"], [INFANTRY]).routes([INFANTRY]),
        "artillery": guns.routes([ARTILLERY]),
        "airborne": _March(game, seat, start, party["airborne"], [AIRBORNE]).routes([AIRBORNE]),
        "nuke": mixed.routes([NUKE]),
        ANY: mixed.routes(_MOVES),
    }


def landed(layout: Layout, rules: Rules, start: Region) -> Game:
    """The opening, with a base of the nearest seat at `start` if nothing stands there."""
    opening = opening_of(layout, rules, 0)
    seat = min(range(layout.seats), key=lambda seat: distance(layout.homes[seat], start))
    return Game.from_dict(opening | {"units": {start: (seat, BASE)} | opening["units"]})


@functools.lru_cache(maxsize=MOST_SEATS**2)
def assaults(
    layout: Layout, rules: Rules, attacker: int, defender: int, garrison: int
) -> dict[str, Route | None]:
    """The fastest route to each way of harming the defender's home."""
    opening, goal = opening_of(layout, rules, attacker), layout.homes[defender]
    game = Game.from_dict(opening | {"units": opening["units"] | {goal: (defender, garrison)}})
    if game.result:
        return dict.fromkeys(surveying_of(game.edition).ways)
    march = _March(game, attacker, layout.homes[attacker], LARGEST_PARTY, UNITS.values(), goal)
    melting = surveying_of(game.edition).meltdown(game, attacker, defender)
    routes = {
        "attack": march.routes(_MOVES).get(goal),
        "occupation": march.routes([OCCUPIED]).get(goal),
        "nuke": march.routes([STRUCK]).get(goal),
        "meltdown": Route(tuple((action,) for action in melting)) if melting else None,
    }
    return {way: routes[way] for way in surveying_of(game.edition).ways}


def threatening_regions(layout: Layout, rules: Rules, defender: int) -> dict[str, list[Region]]:
    """For each unit, the regions from which some rival's comes to the home in one move.

    The board is otherwise empty, but for one stone that artillery and nukes may bring.
    """
    crosses = surveying_of(layout.edition).crosses_doomed_stone
    hasty = crosses(rules, ARTILLERY) << ARTILLERY | crosses(rules, INFANTRY) << NUKE
    found = np.zeros((NUKE + 1, OFF), dtype=np.bool_)
    for attacker in set(range(layout.seats)) - {defender}:
        states = states_of(Game.new(layout, rules))
        states[0].to_move = attacker
        list_threats(states, NUMBER[layout.homes[defender]], hasty, found)
    return {unit: [REGIONS[n] for n in np.flatnonzero(found[kind])] for unit, kind in UNITS.items()}
