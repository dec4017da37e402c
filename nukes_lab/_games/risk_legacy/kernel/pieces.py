"""Moving troops, HQs, cards and tokens, so that each seat's counts stay true."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.risk_legacy.kernel import phases as p
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.actions import COIN_CARD
from nukes_lab._games.risk_legacy.kernel.records import State, World


@rule
def put(s: State, seat: int, territory: int, troops: int) -> None:
    """Add troops to a territory that is the seat's own or empty."""
    if s.troops[territory] == 0:
        s.owner[territory] = seat
        s.held[seat] += 1
        s.hqs[seat] += s.hq[territory] != k.NONE
    s.troops[territory] += troops


@rule
def lose(s: State, territory: int, troops: int) -> None:
    seat = s.owner[territory]
    s.troops[territory] = max(0, s.troops[territory] - troops)
    if seat != k.NONE and s.troops[territory] == 0:
        s.owner[territory] = k.NONE
        s.held[seat] -= 1
        s.hqs[seat] -= s.hq[territory] != k.NONE
        s.fallen[seat] |= s.held[seat] == 0


@inlined
def give_tokens(s: State, seat: int, tokens: int) -> None:
    s.tokens[seat] += tokens
    s.starred[seat] |= tokens > 0


@rule
def pay(s: State, card: int) -> int:
    """Take a resource card from the mover, and give its worth."""
    if card == COIN_CARD:
        s.coins[s.mover] -= 1
        return 1
    s.card[card] = k.DISCARDS
    s.cards[s.mover] -= 1
    return s.worth[card]


@rule
def give_up_cards(s: State, w: World, seat: int, to: int) -> None:
    """Hand a seat's resource cards to another seat, or to DISCARDS."""
    for t in range(w.territories):
        if s.card[t] == seat:
            s.card[t] = to
    if to != k.DISCARDS:
        s.cards[to] += s.cards[seat]
        s.coins[to] += s.coins[seat]
    s.cards[seat], s.coins[seat] = 0, 0


@inlined
def go(s: State, phase: int) -> None:
    s.phase, s.step = phase, 0


@inlined
def settle(s: State, resume: int) -> None:
    s.phase, s.resume, s.step = p.SETTLE, resume, 0
