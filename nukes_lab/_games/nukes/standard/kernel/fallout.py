"""Fallout's spread: which sources can still spread, where to, and who chooses."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.kernel.geometry import around
from nukes_lab._games.nukes.kernel.regions import Regions, each, load, only, store, where
from nukes_lab._games.nukes.kernel.tokens import (
    BIOHAZARD,
    BOARD,
    CITY,
    State,
    at_least,
    held,
    terrain,
)


@inlined
def spread_targets(state: State, source: int) -> Regions:
    spared = terrain(state, CITY) | terrain(state, BIOHAZARD)
    return around(source) & terrain(state, BOARD) & ~spared


@inlined
def chooser(state: State) -> int:
    """Return the first seat, or else the next after it that is still in the game."""
    seat = int(state.first)
    while not state.in_game[seat]:
        seat = seat + 1 if seat + 1 < state.seats else 0
    return seat


@rule
def spread_goes_on(state: State) -> bool:
    """Drop the sources that have nowhere to go. If any is left, the chooser is to move."""
    sources = load(state.sources, 0)
    for source in each(sources):
        sources &= ~where(not spread_targets(state, source), only(source))
    store(state.sources, 0, sources)
    if sources:
        state.to_move = chooser(state)
    return bool(sources)


@rule
def endangered(state: State) -> Regions:
    """Return the groups of the chooser's rivals that stand in biohazard, or where it can spread."""
    reach = terrain(state, BIOHAZARD)
    for source in each(terrain(state, BIOHAZARD)):
        reach |= spread_targets(state, source)
    return reach & at_least(state, 1) & ~held(state, chooser(state))
