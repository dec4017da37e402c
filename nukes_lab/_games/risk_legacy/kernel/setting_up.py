"""From a board to the first turn."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.risk_legacy.kernel import actions as a
from nukes_lab._games.risk_legacy.kernel import phases as p
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.actions import Listing, add, pair
from nukes_lab._games.risk_legacy.kernel.pieces import go, put
from nukes_lab._games.risk_legacy.kernel.queries import (
    clockwise,
    is_hq_start,
    is_open,
    is_start,
    undealt,
)
from nukes_lab._games.risk_legacy.kernel.records import State, World

_ROUNDS = 5


@rule
def choosing_faction(s: State, w: World) -> int:
    """Find the first faction that still has a choice of powers."""
    for faction in range(w.factions):
        if s.choice[faction]:
            return faction
    return k.NONE


@rule
def list_first_coins(s: State, w: World, out: Listing) -> None:
    if s.supply[k.FIRST_COINS] > 0:
        for t in range(w.territories):
            if 0 < s.worth[t] < w.first_coin_cap:
                add(out, a.COIN, t)


@rule
def hand_out(s: State, w: World) -> None:
    for seat in range(w.seats):
        s.tokens[seat], s.missiles[seat] = s.wins[seat] == 0, s.wins[seat]
    cards = 0
    for kind in range(k.SCAR_KINDS):
        cards += int(undealt(s, w, kind))
    go(s, p.DEALING if cards >= w.seats else p.PICKING_FIRST)


@rule
def pick_first(s: State, w: World, first: int) -> None:
    s.first = first
    for place in range(w.seats):
        s.order[place] = clockwise(w, first, place)
    go(s, p.DRAFTING if is_open(s, k.DRAFT) else p.PICKING_FACTION)


@rule
def list_factions(s: State, w: World, out: Listing) -> None:
    for faction in range(w.factions):
        is_free = is_open(s, w.faction_pack[faction])
        for seat in range(w.seats):
            is_free &= s.faction[seat] != faction
        if is_free:
            add(out, a.FACTION, faction)


@rule
def list_picks(s: State, w: World, out: Listing) -> None:
    if s.faction[s.asked] == k.NONE:
        list_factions(s, w, out)
    for kind in range(k.TURN_CARD + 1):
        if s.drafted[kind, s.asked] == k.NONE:
            for card in range(w.seats):
                # Equal cards lie side by side, and the last of them stands for all.
                value, left = w.draft_cards[kind, card], 0
                for other in range(w.seats):
                    left += int(w.draft_cards[kind, other] == value)
                    left -= int(s.drafted[kind, other] == value)
                if left > 0 and (card == w.seats - 1 or w.draft_cards[kind, card + 1] != value):
                    add(out, a.TAKE, pair(kind, value))


@rule
def take(s: State, kind: int, value: int) -> None:
    s.drafted[kind, s.asked] = value
    if kind == k.START_TROOPS:
        s.start_troops[s.asked] = value
    elif kind == k.START_COINS:
        s.coins[s.asked] = value
    s.step += 1


@rule
def next_pick(s: State, w: World) -> None:
    if s.step < _ROUNDS * w.seats:
        place = s.step % w.seats
        s.asked = clockwise(w, s.first, w.seats - 1 - place if s.step // w.seats % 2 else place)
        return
    for seat in range(w.seats):
        s.order[s.drafted[k.TURN_CARD, seat] - 1] = seat
    go(s, p.STARTING)


@inlined
def starting_seat(s: State, w: World) -> int:
    for seat in range(w.seats):
        if s.drafted[k.PLACE_CARD, seat] == s.step + 1:
            return seat
    return s.order[s.step]


@rule
def list_starts(s: State, w: World, seat: int, out: Listing) -> None:
    for t in range(w.territories):
        if is_start(s, w, seat, t) if s.phase == p.REJOINING else is_hq_start(s, w, seat, t):
            add(out, a.START, t)


@rule
def start(s: State, w: World, territory: int) -> None:
    seat = s.asked
    s.hq[territory] = seat
    put(s, seat, territory, s.start_troops[seat])
    s.starts[s.faction[seat], w.continent[territory]] += 1
    next_starter(s, w)


@rule
def next_starter(s: State, w: World) -> None:
    s.step += 1
    if s.step == w.seats:
        s.mover = s.order[w.seats - 1]
        go(s, p.NEXT_TURN)
    elif not is_open(s, k.DRAFT):
        s.phase = p.PICKING_FACTION
