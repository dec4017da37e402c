"""The close of a turn: scars, claims, the row and events."""

from nukes_lab._compiled.jit import rule
from nukes_lab._games.risk_legacy.kernel import actions as a
from nukes_lab._games.risk_legacy.kernel import phases as p
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.actions import Listing, add
from nukes_lab._games.risk_legacy.kernel.pieces import give_tokens, go, lose, settle
from nukes_lab._games.risk_legacy.kernel.queries import has, is_open, leader, pile
from nukes_lab._games.risk_legacy.kernel.records import ROW_CARDS, State, World


@rule
def work_scars(s: State, w: World, resume: int) -> None:
    for t in range(w.territories):
        if s.scar[t] >= k.BIOHAZARD and s.owner[t] == s.mover:
            if s.scar[t] == k.BIOHAZARD:
                lose(s, t, 1)
            else:
                s.troops[t] += 2 if has(s, s.mover, k.CONVINCING) else 1
    settle(s, resume)


@rule
def take_card(s: State) -> None:
    card, kept = s.target, 0
    for place in range(s.row_cards):
        if s.row[place] != card:
            s.row[kept] = s.row[place]
            kept += 1
    s.row_cards, s.card[card] = kept, s.mover
    s.cards[s.mover] += 1
    s.troops[card] += s.owner[card] == s.mover and has(s, s.mover, k.CARD_TROOP)
    go(s, p.REVEALING)


@rule
def take_coin(s: State, w: World) -> None:
    s.coins[s.mover] += 1
    if w.coin_discards and s.row_cards > 0:
        s.row_cards -= 1
        s.card[s.row[s.row_cards]] = k.DISCARDS
    if not s.pile_emptied and pile(s, w) == 0:
        s.pile_emptied = True
        widest = leader(s, w, k.TERRITORIES)
        if widest != k.NONE:
            give_tokens(s, widest, 1)
    settle(s, p.REVEALING)


@rule
def list_deck(s: State, w: World, out: Listing) -> None:
    for t in range(w.territories):
        if s.card[t] == k.DECK and s.worth[t] > 0:
            add(out, a.REVEAL, t)


@rule
def fill_row(s: State, w: World, out: Listing) -> None:
    """Ask chance for a card if the row needs one, and otherwise go on."""
    if s.row_cards < ROW_CARDS:
        list_deck(s, w, out)
        if out.count == 0:
            for t in range(w.territories):
                if s.card[t] == k.DISCARDS:
                    s.card[t] = k.DECK
            list_deck(s, w, out)
    if out.count > 0:
        s.asked = k.CHANCE
    elif s.mover == k.NONE:
        go(s, p.OFFERING)
    else:
        # `step` counts the cards that have been turned up, and the last is at the front.
        is_even = s.step > 0 and s.worth[s.row[0]] % 2 == 0
        go(s, p.DRAWING_EVENT if is_even else p.AFTER_CLAIM)


@rule
def reveal(s: State, card: int) -> None:
    for place in range(s.row_cards, 0, -1):
        s.row[place] = s.row[place - 1]
    s.row[0], s.card[card] = card, k.ROW
    s.row_cards += 1
    s.step += 1


@rule
def list_missions(s: State, w: World, out: Listing) -> None:
    for card in range(w.missions):
        if not s.mission_done[card] and is_open(s, w.mission_pack[card]):
            add(out, a.OFFER, card)


@rule
def list_events(s: State, w: World, out: Listing) -> None:
    for card in range(w.events):
        if not s.event_done[card] and is_open(s, w.event_pack[card]):
            add(out, a.EVENT, card)


@rule
def next_event(s: State, w: World, out: Listing) -> None:
    list_events(s, w, out)
    if out.count == 0 and w.event_reshuffle:
        for card in range(w.events):
            s.event_done[card] = False
        list_events(s, w, out)
    if out.count > 0:
        s.asked = k.CHANCE
    else:
        go(s, p.AFTER_CLAIM)


@rule
def _is_where(s: State, territory: int, where: int) -> bool:
    city = s.city[territory]
    if where >= k.ON_SCAR:
        return s.scar[territory] == where - k.ON_SCAR
    if where >= k.ON_MINOR:
        return city == (k.MINOR_CITY, k.MAJOR_CITY, k.CAPITAL)[where - k.ON_MINOR]
    if where == k.ON_HQ:
        return s.hq[territory] != k.NONE
    return where == k.ON_ALL or city > 0


@rule
def happen(s: State, w: World, event: int) -> None:
    most, faction, troops = w.event_most[event], w.event_faction[event], w.event_troops[event]
    chosen = k.NONE if most == k.NONE else leader(s, w, most)
    for seat in range(w.seats):
        is_kept = s.held[seat] > 0 and (most == k.NONE or seat == chosen)
        if is_kept and (faction < 0 or faction == s.faction[seat]):
            for t in range(w.territories):
                if s.owner[t] == seat and _is_where(s, t, w.event_where[event]):
                    lose(s, t, -troops)
            give_tokens(s, seat, w.event_stars[event])
            s.missiles[seat] += w.event_missiles[event]
            s.powers[s.faction[seat]] |= w.event_power[event]
            s.banned[seat] |= w.event_ban[event]
    s.event_done[event] = True
    settle(s, p.AFTER_CLAIM)
