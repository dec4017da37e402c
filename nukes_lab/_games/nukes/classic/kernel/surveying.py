"""The classic rules as surveys of a board ask for them."""

from typing import Any

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.classic.kernel.legal import origins_for, targets_of
from nukes_lab._games.nukes.classic.kernel.state import MOVING
from nukes_lab._games.nukes.kernel.actions import NUKE
from nukes_lab._games.nukes.kernel.regions import Regions, each, where
from nukes_lab._games.nukes.kernel.threats import mark_strikes, mark_turn
from nukes_lab._games.nukes.kernel.tokens import BASE, INFANTRY, State, at_least, enemies


@inlined
def ready_to_move(state: State, tokens_moved: int) -> None:
    state.mover, state.stage, state.asking, state.refused = state.to_move, MOVING, 0, 0


@rule
def free_targets(state: State, kind: int, origin: int) -> Regions:
    stronger = where(kind != NUKE, enemies(state) & at_least(state, min(kind, BASE)))
    return targets_of(state, kind, origin) & ~stronger


@rule
def mark_threats(state: State, turn: int, survey: Any) -> None:
    """After the return, mark what the mover's move could do if the others gave support."""
    if state.stage == MOVING:
        mark_turn(state, turn, survey)
        for kind in range(INFANTRY, NUKE + 1):
            for origin in each(origins_for(state, kind)):
                mark_strikes(state, kind, origin, targets_of(state, kind, origin), turn, survey)
