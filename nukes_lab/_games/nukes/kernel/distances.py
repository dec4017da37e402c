"""How many moves each region lies from the homes, over the bare terrain."""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.kernel.geometry import DISTANCE, OFF, SLOTS, STEP, around, two_away
from nukes_lab._games.nukes.kernel.regions import NOWHERE, Regions, each, has, only, where
from nukes_lab._games.nukes.kernel.tokens import (
    BIOHAZARD,
    BOARD,
    CITY,
    DESERT,
    FIELD,
    FOREST,
    MOST_SEATS,
    MOUNTAIN,
    WATER,
    State,
    terrain,
)

Distances: TypeAlias = Any

# Legs of airborne, moves of infantry, and steps from hex to hex.
LEGS, WALKS, STEPS = range(3)
FAR = 7

DISTANCES = np.dtype(
    [
        # By seat, measure and region: to the seat's own home, and to the nearest of a rival's.
        ("to_home", np.uint8, (MOST_SEATS, 3, SLOTS)),
        ("to_rival", np.uint8, (MOST_SEATS, 3, SLOTS)),
        ("biome", np.uint8, (SLOTS,)),
    ]
)


@inlined
def _beside(regions: Regions) -> Regions:
    near = NOWHERE
    for region in each(regions):
        near |= around(region)
    return near


@rule
def _fly_from(state: State, targets: Regions) -> Regions:
    """Return the regions from which one leg ends on a target."""
    sky, origins = terrain(state, BOARD) & ~terrain(state, MOUNTAIN), NOWHERE
    for target in each(targets & sky & ~terrain(state, BIOHAZARD)):
        for direction in range(6):
            over = STEP[target, direction]
            origins |= where(has(sky, over), around(over) & two_away(target))
    return origins


@rule
def _walk_from(state: State, targets: Regions) -> Regions:
    """Return the regions from which one move of infantry ends on a target that it survives."""
    fatal = terrain(state, WATER) | terrain(state, DESERT) | terrain(state, BIOHAZARD)
    origins = near = _beside(targets & ~fatal)
    for biome in (FIELD, FOREST, MOUNTAIN):
        ground = terrain(state, biome) | terrain(state, CITY)
        patch = edge = near & ground
        while edge:
            edge = _beside(edge) & ground & ~patch
            patch |= edge
        origins |= patch & terrain(state, biome)
    return origins


@rule
def _measure(state: State, home: int, way: int, moves: Any) -> None:
    reached = edge = only(home)
    for region in range(SLOTS):
        moves[region] = FAR
    for number in range(FAR):
        for region in each(edge):
            moves[region] = number
        edge = _fly_from(state, edge) if way == LEGS else _walk_from(state, edge)
        edge &= terrain(state, BOARD) & ~reached
        reached |= edge


@rule
def measure_distances(state: State, distances: Distances) -> None:
    for biome in range(BOARD):
        for region in each(terrain(state, biome) if biome else terrain(state, BOARD)):
            distances.biome[region] = biome
    for seat in range(state.seats):
        home, to_home = int(state.home[seat]), distances.to_home[seat]
        _measure(state, home, LEGS, to_home[LEGS])
        _measure(state, home, WALKS, to_home[WALKS])
        for region in range(SLOTS):
            to_home[STEPS, region] = FAR if home == OFF else min(DISTANCE[home, region], FAR)
    for seat in range(state.seats):
        for way in range(3):
            nearest = distances.to_rival[seat, way]
            for region in range(SLOTS):
                nearest[region] = FAR
            for rival in range(state.seats):
                for region in range(SLOTS if rival != seat and state.in_game[rival] else 0):
                    nearest[region] = min(nearest[region], distances.to_home[rival, way, region])
