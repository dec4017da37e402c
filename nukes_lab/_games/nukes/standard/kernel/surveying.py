"""The standard rules as surveys of a board ask for them."""

from typing import Any

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import copy_record, like
from nukes_lab._games.nukes.kernel.actions import DEPLOY, NUKE, RETURN, encode
from nukes_lab._games.nukes.kernel.regions import NOWHERE, Regions, each, has, only, where
from nukes_lab._games.nukes.kernel.threats import MELTDOWN, OCCUPATION, mark_strikes, mark_turn
from nukes_lab._games.nukes.kernel.tokens import (
    BASE,
    BIOHAZARD,
    INFANTRY,
    PLAYING,
    State,
    at_least,
    held,
    own,
    rival_homes,
    terrain,
    tokens_in,
)
from nukes_lab._games.nukes.standard.kernel.ending import clear_turn
from nukes_lab._games.nukes.standard.kernel.legal import (
    deploy_targets,
    may_leave,
    return_targets,
    targets_of,
)
from nukes_lab._games.nukes.standard.kernel.state import turn_begins
from nukes_lab._games.nukes.standard.kernel.turn import apply


@inlined
def lethal_ground(state: State, tokens: int) -> Regions:
    return where(not state.fallout or tokens >= BASE, terrain(state, BIOHAZARD))


@inlined
def receivers(state: State, seat: int) -> Regions:
    return held(state, seat)


@inlined
def ready_to_move(state: State, tokens_moved: int) -> None:
    clear_turn(state)
    state.tokens_moved = tokens_moved


@inlined
def free_targets(state: State, kind: int, origin: int) -> Regions:
    return targets_of(state, kind, origin) if may_leave(state, kind, origin) else NOWHERE


@inlined
def striking(state: State, home: int) -> Regions:
    return only(home)


@rule
def mark_threats(state: State, turn: int, survey: Any) -> None:
    """As a turn starts, mark what the mover can do with one return or deployment and one move."""
    if not turn_begins(state):
        return
    trial, goals = like(state), rival_homes(state, state.to_move)
    mark_turn(state, turn, survey)
    for seat in range(state.seats):
        home = state.home[seat]
        tokens = tokens_in(state, home)
        if has(goals & return_targets(state), home) and tokens == state.meltdown_stack:
            survey.threats[seat, turn] |= 1 << MELTDOWN
        if has(goals & deploy_targets(state), home) and tokens == BASE - 1:
            survey.threats[seat, turn] |= 1 << OCCUPATION
    for place in each(return_targets(state) | deploy_targets(state)):
        copy_record(trial, state)
        apply(trial, encode(DEPLOY if has(own(state), place) else RETURN, 0, place))
        if trial.ending != PLAYING or trial.to_move != state.to_move:
            continue
        for kind in range(INFANTRY, NUKE + 1):
            for origin in each(own(trial) & at_least(trial, kind)):
                mark_strikes(trial, kind, origin, free_targets(trial, kind, origin), turn, survey)
