"""Single rules as Python asks about them, to put them into words."""

from nukes_lab._compiled.jit import kernel
from nukes_lab._games.nukes.classic.kernel.movement import reach_of
from nukes_lab._games.nukes.classic.kernel.taking import supporters
from nukes_lab._games.nukes.classic.kernel.turn import may_harvest
from nukes_lab._games.nukes.kernel.regions import has, size
from nukes_lab._games.nukes.kernel.tokens import States


@kernel
def comes_to(states: States, kind: int, origin: int, target: int) -> bool:
    return has(reach_of(states[0], kind, origin), target)


@kernel
def support_on_hand(states: States, kind: int, origin: int, target: int) -> int:
    return size(supporters(states[0], kind, origin, target))


@kernel
def harvest_is_open(states: States) -> bool:
    return may_harvest(states[0])
