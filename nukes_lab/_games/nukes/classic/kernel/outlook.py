"""What a player looks at besides the tokens: how a move will end, and what each seat threatens.

A seat's origins are searched all at once, which is quick and now and then sees a route too many.
"""

from typing import NamedTuple

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record, wrapping_product, wrapping_sum
from nukes_lab._compiled.rng import scrambled
from nukes_lab._games.nukes.classic.kernel.legal import ground_zero, uncalled
from nukes_lab._games.nukes.classic.kernel.movement import flights, shots, spread
from nukes_lab._games.nukes.classic.kernel.state import (
    GIVEN,
    HARVESTED,
    HARVESTING,
    MOVING,
    RETURNING,
    SMOTHERING,
    SUPPORTING,
    VICTIMS,
    exactly,
    homes_to_take,
    lethal_ground,
    marked,
    tokens_over,
)
from nukes_lab._games.nukes.classic.kernel.taking import (
    ring_around,
    sacrificeable,
    smotherable,
    taken_by,
)
from nukes_lab._games.nukes.classic.kernel.turn import apply
from nukes_lab._games.nukes.kernel.actions import (
    ACCEPT,
    HARVEST,
    NUKE,
    PASS,
    SACRIFICE,
    SMOTHER,
    SUPPORT,
    decode,
    encode,
)
from nukes_lab._games.nukes.kernel.geometry import DISTANCE, OFF, STEP, around, heading
from nukes_lab._games.nukes.kernel.regions import (
    NOWHERE,
    Regions,
    each,
    has,
    only,
    rest,
    size,
    where,
)
from nukes_lab._games.nukes.kernel.scores import stacks_key
from nukes_lab._games.nukes.kernel.seats import hostages_held
from nukes_lab._games.nukes.kernel.tokens import (
    AIRBORNE,
    ARTILLERY,
    BASE,
    FOREST,
    INFANTRY,
    PLAYING,
    State,
    at_least,
    enemies,
    held,
    is_forbidden,
    own,
    terrain,
    tokens_in,
)


class Outlook(NamedTuple):
    """Where each kind of move by one seat could end."""

    infantry: Regions
    artillery: Regions
    airborne: Regions
    generals: Regions


# Beyond this, a general is no nearer to a home than with no general at all.
FAR = 5


@inlined
def general_range(state: State, seat: int) -> Regions:
    bases = where(not is_forbidden(state, seat, NUKE), held(state, seat) & at_least(state, BASE))
    if not bases or state.isotopes[seat] == 0:
        return NOWHERE
    return shots(state, bases, where(not rest(bases), bases)) & ground_zero(state, seat)


@rule
def outlook_of(state: State, seat: int) -> Outlook:
    # Tokens on a rival's home would seem able to reinforce themselves.
    origins, joined = held(state, seat) & ~homes_to_take(state, seat), held(state, seat)
    guns = origins & at_least(state, ARTILLERY)
    fliers = where(not is_forbidden(state, seat, AIRBORNE), origins & at_least(state, AIRBORNE))
    infantry = spread(state, seat, origins) & (joined | ~lethal_ground(state, INFANTRY))
    artillery = shots(state, guns, where(not rest(guns), guns)) if guns else NOWHERE
    artillery &= joined | ~lethal_ground(state, ARTILLERY)
    return Outlook(infantry, artillery, flights(state, seat, fliers), general_range(state, seat))


@inlined
def landings(outlook: Outlook) -> Regions:
    return outlook.infantry | outlook.artillery | outlook.airborne


@inlined
def easy_prey(state: State, outlook: Outlook) -> Regions:
    """Return the platoons of any seat that these moves would capture without support."""
    shelled = outlook.artillery & exactly(state, INFANTRY) & ~terrain(state, FOREST)
    return shelled | outlook.airborne & at_least(state, 1) & ~at_least(state, AIRBORNE)


@inlined
def aim(state: State, seat: int, generals: Regions) -> int:
    """Return the steps by which the best of these targets misses a rival's home: 0 wins."""
    least = FAR
    for goal in each(homes_to_take(state, seat)):
        for target in each(generals):
            least = min(least, int(DISTANCE[goal, target]) - int(state.blast_takes_home))
    return max(least, 0)


@inlined
def occupies(state: State, seat: int, outlook: Outlook) -> bool:
    """Tell whether one move makes a base on a rival's home."""
    filled = outlook.infantry & at_least(state, AIRBORNE)
    filled |= outlook.artillery & at_least(state, ARTILLERY) | outlook.airborne
    return bool(filled & held(state, seat) & homes_to_take(state, seat))


@rule
def could_win(state: State, seat: int) -> bool:
    if held(state, seat) & homes_to_take(state, seat) and occupies(
        state, seat, outlook_of(state, seat)
    ):
        return True
    return aim(state, seat, general_range(state, seat)) == 0


@inlined
def best_blast(state: State, seat: int, generals: Regions) -> int:
    """Return the most that one nuke destroys of the others' tokens, less its own."""
    best = 0
    for target in each(generals):
        blast = around(target) | only(target)
        best = max(
            best, tokens_over(state, blast) - 2 * tokens_over(state, blast & held(state, seat))
        )
    return best


@inlined
def weak_spots(state: State, victim: int) -> Regions:
    """Return where a move would blind-side this platoon, rivers aside."""
    spots, rivals = NOWHERE, at_least(state, 1) & ~held(state, state.owner[victim])
    for flank in each(around(victim) & rivals):
        spots |= only(STEP[victim, heading(flank, victim)])
    return spots & ~held(state, state.owner[victim])


@inlined
def waits(state: State, seat: int) -> int:
    """Return how many turns are taken before the seat's next return is due."""
    if seat == state.mover:
        return 0 if state.stage == RETURNING else int(state.seats)
    return int(seat - state.mover if seat > state.mover else seat - state.mover + state.seats)


@inlined
def clock(state: State, seat: int) -> int:
    """Return the turns of all seats until this one runs out, if every return can be made."""
    return hostages_held(state, seat) * int(state.seats) + waits(state, seat)


@inlined
def _cheapest(state: State, regions: Regions) -> int:
    best, least = OFF, OFF
    for region in each(regions):
        # Another seat's tokens cost nothing, but it will probably refuse.
        cost = tokens_in(state, region) + (0 if has(own(state), region) else BASE)
        if cost < least:
            best, least = region, cost
    return best


@inlined
def _likely_action(state: State) -> int:
    """Pick consent, the cheapest support, or what takes as many of the mover's own as it costs."""
    if state.asking:
        return encode(ACCEPT, 0, 0)
    if state.stage == SUPPORTING:
        return encode(SUPPORT, 0, _cheapest(state, uncalled(state)))
    if state.stage == HARVESTING:
        return encode(HARVEST, 0, 0)
    smothering = state.stage == SMOTHERING
    for region in each(smotherable(state) if smothering else sacrificeable(state)):
        given = ring_around(state, region) if smothering else only(region)
        taken = only(region) if smothering else taken_by(state, region)
        if not given & ~own(state) and tokens_over(state, given) <= tokens_over(state, taken) + 1:
            return encode(SMOTHER if smothering else SACRIFICE, 0, region)
    return encode(PASS, 0, 0)


@rule
def foresee(state: State, after: State) -> bool:
    if state.stage <= MOVING or state.ending != PLAYING:
        return False
    copy_record(after, state)
    while after.stage > MOVING and after.ending == PLAYING:
        apply(after, _likely_action(after))
    return True


@inlined
def settle(state: State) -> None:
    """Do nothing, since a classic turn ends by itself."""


@inlined
def quiet_targets(state: State, stem: int) -> Regions:
    loud = at_least(state, 1) | homes_to_take(state, state.mover)
    return where(INFANTRY <= decode(stem)[0] <= AIRBORNE, ~loud)


@inlined
def pointless_targets(state: State, stem: int) -> Regions:
    return NOWHERE


@inlined
def may_be_decisive(state: State) -> bool:
    return size(enemies(state)) <= 2 or could_win(state, state.mover)


@rule
def position_key(state: State) -> int:
    key = (
        int(state.to_move) | int(state.mover) << 3 | int(state.stage) << 6 | int(state.refused) << 9
    )
    key |= (int(state.ending) + 1) << 17 | int(state.begun) << 20 | int(state.turns) << 21
    if state.stage > MOVING:
        key = scrambled(key) ^ encode(state.tokens, state.origin, state.target)
        key ^= int(state.asking) << 24 | (int(state.subject) << 32 if state.asking else 0)
    for seat in range(state.seats):
        key = scrambled(key) ^ int(state.isotopes[seat])
        for other in range(state.seats):
            key = wrapping_sum(wrapping_product(key, 1021), int(state.hostages[seat, other]))
    for region in each(marked(state, GIVEN) | marked(state, VICTIMS)):
        key = scrambled(key ^ region)
    for region in each(terrain(state, HARVESTED)):
        key = scrambled(key ^ region << 8)
    return stacks_key(state, scrambled(key))
