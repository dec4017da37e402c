"""What can be seen, hit and reached in a position, straight from the compiled rules."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.blocks import header_of, records
from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._games.steampunk.engine.game import Game, setting_of, state_of
from nukes_lab._games.steampunk.engine.notation import code_of, read_rank
from nukes_lab._games.steampunk.engine.setting import Parts
from nukes_lab._games.steampunk.kernel import actions as a
from nukes_lab._games.steampunk.kernel import survey
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.records import STATE, UNIT
from nukes_lab._games.steampunk.scenario.hexes import DIRECTIONS, hex_text
from nukes_lab._games.steampunk.scenario.limits import MOST_TURNS
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.scenario.terrain import is_closed, is_flying

# All of a unit that decides where it can go next.
_GOING = ["place", "facing", "speed", "entering", "tokens", "shaken"]
# So many orders are walked at a time, which bounds the memory.
_MOST_WALKS = 50_000


class Shots(NamedTuple):
    """One bearer's shots at a target. For an area weapon, `need` is its `area`."""

    shots: int
    need: int
    armour_dice: int
    save_on: int


def hexes(game: Game) -> list[str]:
    return list(setting_of(game).hexes)


def sight(game: Game, flying: tuple[bool, bool] = (False, False)) -> NDArray[np.bool_]:
    """Say whether each of the `hexes` has sight of each, from and to the ground or the air."""
    setting = setting_of(game)
    seen = np.zeros((len(setting.hexes),) * 2, np.bool_)
    air, other_air = (int(bool(flies)) for flies in flying)
    survey.fill_sight(header_of(state_of(game), STATE), setting.worlds, air, other_air, seen)
    return seen


def _on_board(game: Game, name: str) -> int:
    rank = read_rank(name, setting_of(game))
    if Parts(state_of(game), setting_of(game)).units["place"][rank] == k.NONE:
        raise InputError(f"The unit {name} is not on the board.")
    return rank


def roll_needed(game: Game, shooter: str, target: str) -> dict[str, Shots]:
    """Give the shots of each weapon that bears on the target, in the hands of its first bearer."""
    setting, ranks = setting_of(game), (_on_board(game, shooter), _on_board(game, target))
    barrels, found = setting.profiles[ranks[0]].barrels, dict[str, Shots]()
    rows = np.zeros((len(barrels), len(Shots._fields)), np.int64)
    survey.fill_shots(header_of(state_of(game), STATE), setting.worlds, *ranks, rows)
    skills = setting.profiles[ranks[0]].skills
    for barrel, (name, row) in enumerate(zip(barrels, rows.tolist(), strict=True)):
        # On a boundary, two barrels of a fixed weapon bear.
        if row[0] and skills[barrel] == skills[barrels.index(name)]:
            found[name] = Shots(row[0] + (found[name].shots if name in found else 0), *row[1:])
    return found


def reach(game: Game, unit: str, turns: int) -> dict[str, int]:
    """Give the fewest turns in which the unit can enter each hex, if nobody is in its way."""
    rank = _on_board(game, unit)
    starts = Parts(state_of(game), setting_of(game)).units[rank : rank + 1]
    return _reach(game, rank, starts, whole_number("The turns", turns, 0, MOST_TURNS))


def reach_from_home(scenario: Scenario, unit: str, turns: int) -> dict[str, int]:
    """Do as `reach` does, from every way in which the unit could be deployed."""
    built, terrain = scenario.units[unit], scenario.board.terrain
    stances = [
        (at, speed)
        for at in scenario.board.homes[scenario.seat_of(unit)]
        for speed, orders in built.movement.items()
        if orders and not is_closed(terrain[at], "infantry" in built.traits, is_flying(speed))
    ]
    if not stances:
        return {}
    placed = {"at": hex_text(stances[0][0]), "facing": DIRECTIONS[0], "speed": stances[0][1]}
    game = Game.from_dict({"units": {unit: placed}}, scenario)
    setting, rank = setting_of(game), _on_board(game, unit)
    starts = Parts(state_of(game), setting).units[rank : rank + 1].repeat(6 * len(stances))
    speeds = setting.profiles[rank].speeds
    starts[["place", "x", "y", "speed", "facing"]] = [
        (
            2 * setting.hex_numbers[hex_text((q, r))] + is_flying(s),
            2 * q + r,
            r,
            speeds.index(s),
            way,
        )
        for (q, r), s in stances
        for way in range(6)
    ]
    return _reach(game, rank, starts, turns)


def _reach(game: Game, rank: int, starts: NDArray[Any], turns: int) -> dict[str, int]:
    setting, state = setting_of(game), state_of(game)
    moves = {parts[:2] for parts in setting.profiles[rank].orders.values()}
    codes = np.array([code_of(a.ORDER, rank, *move) for move in sorted(moves)], np.int64)
    found = {setting.hexes[place >> 1]: 0 for place in starts["place"].tolist()}
    seen = set(starts[_GOING].tolist())
    for turn in range(1, turns + 1):
        following = []
        for some in np.array_split(starts, 1 + len(starts) * len(codes) // _MOST_WALKS):
            ends = records(UNIT, len(some) * len(codes))
            paths = np.zeros((len(ends), 3), np.int64)
            survey.walk_alone(header_of(state, STATE), setting.worlds, some, codes, ends, paths)
            for at in np.unique(paths).tolist():
                found.setdefault(setting.hexes[at], turn)
            ends["shaken"] = np.maximum(0, ends["shaken"] - 1)
            ends["tokens"] *= ends["entering"] != k.NONE
            new = {key: n for n, key in enumerate(ends[_GOING].tolist()) if key not in seen}
            seen |= new.keys()
            following.append(ends[list(new.values())])
        starts = np.concatenate(following, dtype=UNIT)
        if len(found) == len(setting.hexes):
            break
    return found
