"""What follows the win in a campaign game."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.risk_legacy.board.components import CAMPAIGN_GAMES, FORT_CHARGES, MOST_COINS
from nukes_lab._games.risk_legacy.kernel import actions as a
from nukes_lab._games.risk_legacy.kernel import phases as p
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.actions import Listing, add
from nukes_lab._games.risk_legacy.kernel.pieces import go
from nukes_lab._games.risk_legacy.kernel.queries import clockwise, due_powers
from nukes_lab._games.risk_legacy.kernel.records import State, World

# In `naming`, a player that has yet to roll.
TO_ROLL = -1


@rule
def record_game(s: State, w: World) -> None:
    s.games += 1
    s.wins[s.winner] += 1
    if s.ground_zero != k.NONE:
        s.packs |= k.FALLOUT
    for seat in range(w.seats):
        fate = k.WON if seat == s.winner else k.HELD_ON if s.held[seat] > 0 else k.FELL
        s.record[s.faction[seat], fate] += 1
        s.fallen[seat], s.starred[seat] = fate == k.FELL, False
        if fate == k.FELL:
            s.packs |= k.COMEBACK
    go(s, p.LAST_POWER)


@rule
def ask_for_power(s: State, w: World, first: int) -> bool:
    """Ask the first seat that is due a power, clockwise from this one, if there is any."""
    for steps in range(w.seats):
        seat = clockwise(w, first, steps)
        if (s.fallen[seat] or s.starred[seat]) and due_powers(s, w, seat):
            s.asked = seat
            return True
        s.fallen[seat], s.starred[seat] = False, False
    return False


@inlined
def _offer(s: State, out: Listing, verb: int, where: int, supply: int) -> None:
    if s.supply[supply] > 0:
        add(out, verb, where)


@rule
def list_rewards(s: State, w: World, seat: int, out: Listing) -> None:
    if seat == s.winner:
        for continent in range(w.continents):
            if s.namer[continent] == k.NONE:
                add(out, a.NAME, continent)
            if s.change[continent] == 0:
                _offer(s, out, a.RAISE, continent, k.RAISES)
                _offer(s, out, a.LOWER, continent, k.LOWERS)
        for t in range(w.territories):
            if s.city[t] == 0:
                _offer(s, out, a.MAJOR, t, k.MAJORS)
            else:
                _offer(s, out, a.FORTIFY, t, k.FORTS)
            if s.scar[t] != k.NONE:
                _offer(s, out, a.CANCEL, t, k.CANCELS)
            if s.worth[t] > 0:
                add(out, a.DESTROY, t)
    elif s.held[seat] > 0:
        for t in range(w.territories):
            if s.city[t] == 0 and (s.owner[t] == seat or w.minor_anywhere):
                _offer(s, out, a.MINOR, t, k.MINORS)
            if s.owner[t] == seat and 0 < s.worth[t] < MOST_COINS:
                _offer(s, out, a.UPGRADE, t, k.UPGRADES)


@rule
def reward(s: State, verb: int, where: int) -> None:
    if verb == a.NAME:
        s.namer[where] = s.asked
    elif verb in (a.RAISE, a.LOWER):
        s.change[where] = 1 if verb == a.RAISE else -1
        s.supply[k.RAISES if verb == a.RAISE else k.LOWERS] -= 1
    elif verb in (a.MAJOR, a.MINOR):
        s.city[where] = k.MAJOR_CITY if verb == a.MAJOR else k.MINOR_CITY
        s.founder[where] = s.asked
        s.supply[k.MAJORS if verb == a.MAJOR else k.MINORS] -= 1
    elif verb == a.FORTIFY:
        s.fort[where] = FORT_CHARGES
        s.supply[k.FORTS] -= 1
    elif verb == a.CANCEL:
        s.scar[where] = k.NONE
        s.supply[k.CANCELS] -= 1
    elif verb == a.DESTROY:
        s.worth[where] = 0
    else:
        s.worth[where] += 1
        s.supply[k.UPGRADES] -= 1
    s.step += 1


@rule
def next_reward(s: State, w: World, out: Listing) -> None:
    while s.games <= CAMPAIGN_GAMES and s.step < w.seats:
        seat = clockwise(w, s.winner, s.step)
        list_rewards(s, w, seat, out)
        if out.count > 0:
            s.asked = seat
            return
        s.step += 1
    if s.supply[k.MINORS] == 0:
        s.packs |= k.DRAFT
    for player in range(w.players):
        s.naming[player] = s.wins[player]
        if s.wins[player] >= 2:
            s.packs |= k.HOMELAND
    go(s, p.NAMING_DICE if s.games == CAMPAIGN_GAMES else p.OVER)


@rule
def next_namer(s: State, w: World) -> None:
    """Go on with the roll for naming the world. `step` holds the player who is to roll."""
    best = 0
    for place in range(w.players):
        player = w.players_by_name[place]
        if s.naming[player] == TO_ROLL:
            s.step, s.asked = player, k.CHANCE
            return
        best = max(best, s.naming[player])
    tied, last = 0, k.NONE
    for player in range(w.players):
        s.naming[player] = TO_ROLL if s.naming[player] == best else 0
        if s.naming[player] == TO_ROLL:
            tied, last = tied + 1, player
    if tied <= 1:
        s.world_namer = last
        go(s, p.OVER)


@rule
def roll_to_name(s: State, w: World, face: int) -> None:
    s.naming[s.step] = face
    for continent in range(w.continents):
        s.naming[s.step] += s.namer[continent] == s.step
