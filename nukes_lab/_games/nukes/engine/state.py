"""Reading the kernel's record of a position from Python."""

import threading

import numpy as np

from nukes_lab._games.nukes.board.biomes import BIOHAZARD, BIOMES
from nukes_lab._games.nukes.board.hexes import REGIONS, Region
from nukes_lab._games.nukes.kernel.entry import list_actions
from nukes_lab._games.nukes.kernel.geometry import OFF
from nukes_lab._games.nukes.kernel.options import MOST_ACTIONS
from nukes_lab._games.nukes.kernel.regions import Regions, each, load
from nukes_lab._games.nukes.kernel.tokens import State, States

# In the order of the rows of `terrain`.
TERRAINS = (*BIOMES, BIOHAZARD)


class _Room(threading.local):
    def __init__(self) -> None:
        self.actions = np.empty(MOST_ACTIONS, dtype=np.int32)


_room = _Room()


def legal_codes(states: States) -> list[int]:
    return _room.actions[: list_actions(states, _room.actions)].tolist()


def biomes_in(state: State) -> dict[Region, str]:
    """Return the tiles, but for rivers, in the order of their numbers."""
    biomes = {n: name for row, name in enumerate(TERRAINS) for n in each(load(state.terrain, row))}
    return {REGIONS[number]: biomes[number] for number in sorted(biomes)}


def regions_in(regions: Regions) -> list[Region]:
    """Return a kernel's set of regions, in the order of their numbers."""
    return [REGIONS[number] for number in each(regions)]


def denies(state: State, kind: int) -> bool:
    """Tell whether `forbid` denies that kind of action to the seat to move."""
    return bool(int(state.forbidden[state.to_move]) >> kind & 1)


def homes_in(state: State) -> tuple[Region | None, ...]:
    return tuple(None if home == OFF else REGIONS[home] for home in state.home[: state.seats])


def units_in(state: State) -> dict[Region, tuple[int, int]]:
    owners, counts = state.owner.tolist(), state.count.tolist()
    return {REGIONS[n]: (owners[n], count) for n, count in enumerate(counts) if count}
