"""What a position says of a seat or a territory."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.records import TALLY, State, World

new_tally = on_stack(TALLY)


@inlined
def has(s: State, seat: int, power: int) -> bool:
    return s.powers[s.faction[seat]] & ~s.banned[seat] & power != 0


@inlined
def stars(s: State, seat: int) -> int:
    return s.tokens[seat] + s.hqs[seat]


@inlined
def clockwise(w: World, seat: int, steps: int) -> int:
    return (seat + steps) % w.seats


@inlined
def is_open(s: State, pack: int) -> bool:
    """Say whether a pack is open. A card that names none has the pack 0."""
    return s.packs & pack == pack


@inlined
def toll(s: State, territory: int) -> int:
    return s.city[territory] + 2 * (s.fort[territory] > 0)


@inlined
def is_bare(s: State, territory: int) -> bool:
    """Say whether it is both unoccupied and unmarked."""
    is_empty = s.troops[territory] == 0 and s.hq[territory] == k.NONE
    return is_empty and s.scar[territory] == k.NONE and s.city[territory] == 0


@rule
def is_start(s: State, w: World, seat: int, territory: int) -> bool:
    if s.troops[territory] > 0 or s.hq[territory] != k.NONE:
        return False
    city = s.city[territory]
    if city == 0:
        return s.scar[territory] == k.NONE
    is_home = city == k.MAJOR_CITY or (city == k.MINOR_CITY and w.minor_starts)
    return is_home and s.founder[territory] == seat


@rule
def is_hq_start(s: State, w: World, seat: int, territory: int) -> bool:
    for place in range(w.first_lead[territory], w.first_lead[territory + 1]):
        if s.hq[w.leads[place]] != k.NONE:
            return False
    for place in range(w.first_source[territory], w.first_source[territory + 1]):
        if s.hq[w.sources[place]] != k.NONE:
            return False
    return is_start(s, w, seat, territory)


@rule
def continent_bonus(s: State, w: World, seat: int, continent: int) -> int:
    namer = s.namer[continent]
    is_named = namer == seat or (w.named_for_anyone and namer != k.NONE)
    return max(0, w.bonus[continent] + s.change[continent] + is_named)


@rule
def measure(s: State, w: World, seat: int, what: int) -> int:
    if what >= k.FIRST_DEED:
        return s.deeds[what - k.FIRST_DEED] if seat == s.mover else 0
    if what == k.TERRITORIES:
        return s.held[seat]
    if what == k.HQS:
        return s.hqs[seat]
    total = 0
    if what in (k.CITIES, k.PEOPLE):
        for t in range(w.territories):
            if s.owner[t] == seat and s.city[t] > 0:
                total += 1 if what == k.CITIES else int(s.city[t])
        return total
    held = new_tally()
    for continent in range(w.continents):
        held.of[continent] = 0
    for t in range(w.territories):
        held.of[w.continent[t]] += s.owner[t] == seat
    for continent in range(w.continents):
        if held.of[continent] == w.extent[continent]:
            total += 1 if what == k.CONTINENTS else int(continent_bonus(s, w, seat, continent))
    return total


@rule
def leader(s: State, w: World, what: int) -> int:
    """Find the one seat with troops that has the most of a measure, or NONE on a tie."""
    best, most = k.NONE, -1
    for seat in range(w.seats):
        amount = measure(s, w, seat, what)
        if s.held[seat] > 0 and amount >= most:
            best, most = seat if amount > most else k.NONE, amount
    return best


@rule
def recruits(s: State, w: World, seat: int, traded: int) -> int:
    land, people = s.held[seat], measure(s, w, seat, k.PEOPLE)
    up = 2 if has(s, seat, k.ROUND_UP) else 0
    apart = (land + up) // 3 + (people + up) // 3
    base = apart if w.population_separate else (land + people + up) // 3
    extra = measure(s, w, seat, k.BONUS) + traded
    return max(3, base + extra) if w.minimum_total else max(3, base) + extra


@rule
def hand_worth(s: State, w: World, seat: int) -> int:
    worth = s.coins[seat]
    if s.cards[seat] > 0:
        for t in range(w.territories):
            if s.card[t] == seat:
                worth += s.worth[t]
    return worth


@rule
def pile(s: State, w: World) -> int:
    left = w.coin_cards
    for seat in range(w.seats):
        left -= s.coins[seat]
    return left


@rule
def homeland(s: State, w: World, seat: int) -> int:
    best, most = k.NONE, 0
    if is_open(s, k.HOMELAND):
        for continent in range(w.continents):
            starts = s.starts[s.faction[seat], continent]
            if starts >= most:
                best, most = continent if starts > most else k.NONE, starts
    return best


@rule
def undealt(s: State, w: World, kind: int) -> int:
    """Count the scar cards of a kind that are in play, and in the supply but in no hand."""
    if kind == k.MERCENARY:
        in_play = is_open(s, k.COMEBACK)
    else:
        is_drafted = is_open(s, k.DRAFT) and (kind == k.BIOHAZARD or w.tactic_cards)
        in_play = kind <= k.AMMO or is_drafted
    left = s.supply[kind] if in_play else 0
    for seat in range(w.seats):
        left -= s.scar_card[seat] == kind
    return max(0, left)


@rule
def free_powers(s: State, w: World, seat: int, kinds: int) -> int:
    """Give the powers of these kinds that a seat could pick: none if its faction has one."""
    if s.powers[s.faction[seat]] & kinds:
        return 0
    for faction in range(w.factions):
        kinds &= ~s.powers[faction]
    return kinds


@rule
def due_powers(s: State, w: World, seat: int) -> int:
    """Give the powers among which a seat must pick now."""
    if s.fallen[seat] and is_open(s, k.COMEBACK):
        comebacks = free_powers(s, w, seat, k.ANY_COMEBACK)
        if comebacks:
            return comebacks
    is_due = s.starred[seat] and is_open(s, k.FALLOUT)
    return free_powers(s, w, seat, k.ANY_MISSILE) if is_due else 0
