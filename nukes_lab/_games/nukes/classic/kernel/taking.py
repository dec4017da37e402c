"""Support, blind-sides and smothering: who can be taken, and with whose tokens."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.classic.kernel.rivers import across, beside, opposite
from nukes_lab._games.nukes.classic.kernel.state import (
    BANKS,
    GIVEN,
    LAND,
    VICTIMS,
    destroy,
    lethal_ground,
    marked,
    platoons,
)
from nukes_lab._games.nukes.kernel.actions import CAPTURE
from nukes_lab._games.nukes.kernel.geometry import STEP, around, heading
from nukes_lab._games.nukes.kernel.regions import (
    NOWHERE,
    Regions,
    each,
    has,
    only,
    size,
    store,
    where,
)
from nukes_lab._games.nukes.kernel.tokens import (
    State,
    at_least,
    enemies,
    held,
    is_forbidden,
    terrain,
    tokens_in,
)


@inlined
def unwilling(state: State) -> Regions:
    """Return the regions of the seats that have refused this turn, which are not asked again."""
    regions = NOWHERE
    for seat in range(state.seats if state.refused else 0):
        regions |= where(int(state.refused) >> seat & 1 != 0, held(state, seat))
    return regions


@inlined
def support_needed(state: State, kind: int, target: int) -> int:
    foe = has(at_least(state, 1) & ~held(state, state.mover), target)
    return max(0, tokens_in(state, target) + 1 - kind) if foe else 0


@inlined
def supporters(state: State, kind: int, origin: int, target: int) -> Regions:
    others = at_least(state, 1) & ~held(state, state.owner[target]) & ~unwilling(state)
    return beside(state, target) & others & ~where(tokens_in(state, origin) == kind, only(origin))


@rule
def far_flanks(state: State, victim: int, near: int) -> Regions:
    """Return the victim's opponents that lie opposite the near flank."""
    if has(terrain(state, BANKS), victim):
        far = NOWHERE
        for direction in range(6):
            if has(across(state, victim, direction), near):
                far |= across(state, victim, opposite(direction))
    else:
        far = only(STEP[victim, heading(near, victim)])
    return far & at_least(state, 1) & ~held(state, state.owner[victim]) & ~only(near)


@inlined
def blind_sided(state: State, near: int, gone: Regions) -> Regions:
    """Return the platoons that a move to `near` blind-sides, once the tokens on `gone` are."""
    victims = NOWHERE
    for victim in each(beside(state, near) & platoons(state) & ~held(state, state.mover)):
        victims |= where(bool(far_flanks(state, victim, near) & ~gone), only(victim))
    return victims


@rule
def would_be_flanked(state: State, kind: int, origin: int, target: int) -> bool:
    """Tell whether opponents would stand on opposite sides, after the move's own blind-sides."""
    foes, left = enemies(state) & beside(state, target), tokens_in(state, origin) - kind
    if size(foes) < 2:
        return False
    emptied = left == 0 or has(lethal_ground(state, left), origin)
    foes &= ~blind_sided(state, target, where(emptied, only(origin)))
    for direction in range(3):
        one = across(state, target, direction) & foes
        other = across(state, target, direction + 3) & foes
        if one and other and size(one | other) > 1:
            return True
    return False


@inlined
def ring_around(state: State, victim: int) -> Regions:
    """Return what must be given up to smother it."""
    return around(victim) & terrain(state, LAND) & ~only(state.target)


@inlined
def smotherable(state: State) -> Regions:
    victims, foes = NOWHERE, at_least(state, 1) & ~held(state, state.mover)
    for victim in each(around(state.target) & foes):
        unusable = ~at_least(state, 1) | held(state, state.owner[victim]) | unwilling(state)
        victims |= where(not ring_around(state, victim) & unusable, only(victim))
    return where(not is_forbidden(state, state.mover, CAPTURE), victims)


@inlined
def sacrificeable(state: State) -> Regions:
    flanks, victims = NOWHERE, marked(state, VICTIMS)
    for victim in each(victims):
        flanks |= far_flanks(state, victim, state.target)
    return where(
        not is_forbidden(state, state.mover, CAPTURE), flanks & ~victims & ~unwilling(state)
    )


@inlined
def taken_by(state: State, flank: int) -> Regions:
    """Return the victims that the sacrifice of this flank makes hostages."""
    victims = NOWHERE
    for victim in each(marked(state, VICTIMS)):
        victims |= where(has(far_flanks(state, victim, state.target), flank), only(victim))
    return victims


@inlined
def helpers(state: State) -> int:
    """Return a bit for each seat but the mover whose tokens are to be given up."""
    seats = 0
    for region in each(marked(state, GIVEN)):
        seats |= 1 << int(state.owner[region])
    return seats & ~(1 << int(state.mover))


@rule
def take_hostages(state: State, victims: Regions) -> None:
    """Give up the marked tokens, and share each victim's among the seats that took part."""
    seats, parties = helpers(state), 1
    for seat in range(state.seats):
        parties += seats >> seat & 1
    for victim in each(victims):
        tokens, owner = tokens_in(state, victim), state.owner[victim]
        share = tokens // parties
        for seat in range(state.seats):
            state.hostages[seat, owner] += share * (seats >> seat & 1)
        state.hostages[state.mover, owner] += tokens - share * (parties - 1)
        state.taken += tokens
    destroy(state, victims | marked(state, GIVEN))
    store(state.marks, GIVEN, NOWHERE)
