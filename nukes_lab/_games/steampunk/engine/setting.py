"""A scenario as the kernel reads it, and the states that go with it."""

import functools
import json
import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.blocks import Block, header_of, packed, rows_in
from nukes_lab._games.steampunk.engine.profiles import name_number, profile_of
from nukes_lab._games.steampunk.kernel import records as r
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.lists import LASTING, LISTS
from nukes_lab._games.steampunk.scenario.board import Board
from nukes_lab._games.steampunk.scenario.building import Force
from nukes_lab._games.steampunk.scenario.hexes import hex_text, neighbours
from nukes_lab._games.steampunk.scenario.scenario import Scenario

# The searching players write so many turns beyond the order that they try.
_AHEAD = 1
_MOST_SIGHT_BITS = 18
# Acid leaves a cloud of this die.
_SMALLEST_DIE = 4


class _Ground:
    """What a board gives to every battle on it."""

    def __init__(self, board: Board) -> None:
        numbers = {at: number for number, at in enumerate(board.terrain)}
        self.names = [hex_text(at) for at in numbers]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.homes = [[numbers[at] for at in home] for home in board.homes]
        ends = np.cumsum([3, *map(len, self.homes)])
        around = [numbers.get(near, k.NONE) for at in numbers for near in neighbours(at)]
        self.tables = {
            "hexes": np.array([(2 * q + row, row) for q, row in numbers], r.HEX),
            "neighbours": np.array(around, np.int32),
            "homes": np.array([*ends, *self.homes[0], *self.homes[1]], np.int32),
        }
        cells = [(k.TERRAINS.index(kind), 0, 0, k.NONE) for kind in board.terrain.values()]
        self.cells = np.array(cells, r.CELL)
        self.sides = np.array([(0, 0, k.NONE)] * 4 * len(numbers), r.SIDE)


_ground_of = functools.lru_cache(maxsize=64)(_Ground)


class Setting:
    """A position may hold `other_speeds`, and a `largest_die`, that its scenario does not name.

    `forces` take the place of its armies, in battles whose positions nobody will look at.
    """

    def __init__(
        self,
        scenario: Scenario,
        other_speeds: Iterable[str] = (),
        largest_die: int = 0,
        forces: Sequence[Force] = (),
        at_nearest: bool = False,
    ) -> None:
        self.scenario, self._made_of = scenario, (tuple(sorted(other_speeds)), largest_die)
        self._ground = ground = _ground_of(scenario.board)
        self.hexes, self.hex_numbers, self.homes = ground.names, ground.numbers, ground.homes
        forces = forces or scenario.forces
        listed = ((n, seat, one) for seat in (0, 1) for n, one in forces[seat].units.items())
        roll = sorted(listed, key=lambda entry: entry[0])
        self.ids, self.seats = [name for name, _, _ in roll], [seat for _, seat, _ in roll]
        self._built = [unit for _, _, unit in roll]
        self.ranks = {name: rank for rank, name in enumerate(self.ids)}
        self.profiles = [profile_of(unit, self._made_of[0]) for unit in self._built]
        self.faces = 1 + max(_SMALLEST_DIE, largest_die, *(p.largest_die for p in self.profiles))
        self.depth = scenario.delay + 1 + _AHEAD
        self.worlds = header_of(self._world(forces, at_nearest), r.WORLD)
        self._blank = self._blank_state()

    def __reduce__(self) -> tuple[Any, ...]:
        return Setting, (self.scenario, *self._made_of)

    @functools.cached_property
    def scenario_text(self) -> str:
        """Its JSON, which is the quickest source of fresh copies."""
        return json.dumps(self.scenario.to_dict())

    def _world(self, forces: Sequence[Force], at_nearest: bool) -> Block:
        scenario, (mine, theirs) = self.scenario, (force.seniority for force in forces)
        sights = 1 << min(_MOST_SIGHT_BITS, ((2 * len(self.hexes)) ** 2).bit_length())
        values = {
            **{"hex_count": len(self.hexes), "unit_count": len(self.ids)},
            **{"turns": scenario.turns, "delay": scenario.delay, "design": scenario.design},
            **{"depth": self.depth, "faces": self.faces, "sight_mask": sights - 1},
            **{f"{name}_name": name_number(name) for name in ("psychic", "light")},
            "marks_wait": scenario.apply_damage == "turn",
            "at_nearest": at_nearest,
            "senior": k.NONE if mine == theirs else int(theirs < mine),
        }
        profiles = np.concatenate([np.zeros(0, np.uint8), *(p.block for p in self.profiles)])
        tables = self._ground.tables | {"profiles": profiles, "sights": sights * r.WORD.itemsize}
        return packed(r.WORLD, values, tables)

    def _blank_state(self) -> Block:
        count, built = len(self.ids), self._built
        units = np.zeros(count, r.UNIT)
        for name in ("place", "aim", "entering", "blame"):
            units[name] = k.NONE
        units["rank"], units["seat"] = range(count), self.seats
        units["profile"] = np.cumsum([0, *(len(p.block) for p in self.profiles)])[:-1]
        units["bulk"] = [k.BULKS[unit.type.size] for unit in built]
        units["models"] = [len(unit.models) for unit in built]
        units["ammo"] = [unit.type.magazine for unit in built]
        dice = 2 * max((p.most_dice for p in self.profiles), default=0)
        room = 1 + max(count, len(self.hexes), dice, sum(len(p.barrels) for p in self.profiles))
        tables = {
            **{"units": units, "cells": self._ground.cells, "sides": self._ground.sides},
            "markers": len(self.hexes) * k.MARKER_KINDS * r.MARKER.itemsize,
            "doses": count * self.faces * r.DOSE.itemsize,
            "orders": count * self.depth * r.WORD.itemsize,
            "lists": LISTS * room * r.WORD.itemsize,
        }
        state = packed(r.STATE, {"turn": 1, "list_room": room}, tables)
        header = header_of(state, r.STATE)
        header["extent"] = header["lists"] + LASTING * room * r.WORD.itemsize
        return state

    def blank(self) -> Block:
        """Give a state with the scenario's terrain and no unit placed, which is yet to settle."""
        return self._blank.copy()


class Parts:
    """A state's tables as arrays, which write through to it."""

    def __init__(self, state: Block, setting: Setting) -> None:
        self.header, self._state, self._setting = header_of(state, r.STATE)[0], state, setting

    def _rows(self, name: str, dtype: np.dtype[Any], *shape: int) -> NDArray[Any]:
        return rows_in(self._state, self.header[name], dtype, math.prod(shape)).reshape(shape)

    @functools.cached_property
    def units(self) -> NDArray[Any]:
        return self._rows("units", r.UNIT, len(self._setting.ids))

    @functools.cached_property
    def cells(self) -> NDArray[Any]:
        return self._rows("cells", r.CELL, len(self._setting.hexes))

    @functools.cached_property
    def markers(self) -> NDArray[Any]:
        return self._rows("markers", r.MARKER, len(self._setting.hexes), k.MARKER_KINDS)

    @functools.cached_property
    def sides(self) -> NDArray[Any]:
        """By hex, layer and seat."""
        return self._rows("sides", r.SIDE, len(self._setting.hexes), 2, 2)

    @functools.cached_property
    def doses(self) -> NDArray[Any]:
        return self._rows("doses", r.DOSE, len(self._setting.ids), self._setting.faces)

    @functools.cached_property
    def orders(self) -> NDArray[Any]:
        return self._rows("orders", np.dtype(np.int64), len(self._setting.ids), self._setting.depth)
