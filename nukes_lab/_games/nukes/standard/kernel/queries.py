"""A fight as Python asks about it, to put it into words."""

from nukes_lab._compiled.jit import kernel
from nukes_lab._games.nukes.kernel.regions import EVERYWHERE, has
from nukes_lab._games.nukes.kernel.tokens import States, enemies
from nukes_lab._games.nukes.standard.kernel.fights import defence, support
from nukes_lab._games.nukes.standard.kernel.movement import bonus, reach_of

# No fight can tell a larger bonus from this: 9 defenders, 6 bases, and all 9 captured.
TELLING_BONUS = 25


@kernel
def fight_at(states: States, kind: int, origin: int, target: int) -> tuple[bool, int, int, int]:
    """Return whether the platoon comes to the target, and the bonus, support and defence there."""
    state = states[0]
    if not has(reach_of(state, kind, origin, EVERYWHERE), target):
        return False, 0, 0, 0
    if not has(enemies(state), target):
        return True, 0, 0, 0
    gained = bonus(state, kind, origin, target, TELLING_BONUS)
    return True, gained, support(state, kind, origin, target), defence(state, target)
