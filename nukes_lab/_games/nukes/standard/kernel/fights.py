"""Attack, defence, and what a nuke costs."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.kernel.actions import NUKE
from nukes_lab._games.nukes.kernel.geometry import around
from nukes_lab._games.nukes.kernel.regions import each, has, only, size, where
from nukes_lab._games.nukes.kernel.tokens import (
    BASE,
    State,
    at_least,
    enemies,
    held,
    own,
    tokens_in,
)
from nukes_lab._games.nukes.standard.kernel.movement import bonus


@inlined
def defence(state: State, target: int) -> int:
    bases = held(state, state.owner[target]) & at_least(state, BASE)
    return tokens_in(state, target) + size(around(target) & bases)


@inlined
def support(state: State, kind: int, origin: int, target: int) -> int:
    if kind == NUKE and not state.nuke_support:
        return 0
    # A nuke's base is never next to its target, so only moves leave tokens behind here.
    beside = around(target) & own(state)
    if not state.support_per_unit:
        return size(beside & ~where(tokens_in(state, origin) == kind, only(origin)))
    tokens = -kind if has(beside, origin) else 0
    for region in each(beside):
        tokens += tokens_in(state, region)
    return tokens


@rule
def margin(state: State, kind: int, origin: int, target: int, enough: int) -> int:
    """Return attack less defence, a nuke's isotopes aside. It is exact below `enough`."""
    lead = (1 if kind == NUKE else kind) + support(state, kind, origin, target)
    lead -= defence(state, target)
    return lead + bonus(state, kind, origin, target, enough - lead)


@rule
def isotopes_needed(state: State, origin: int, target: int) -> int:
    if not has(enemies(state), target):
        return 1
    least = int(state.winning_margin)
    return max(1, least - margin(state, NUKE, origin, target, least - 1))
