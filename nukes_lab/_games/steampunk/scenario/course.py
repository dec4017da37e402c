"""Where a unit's orders would take it on open ground, as an aid to writing the next."""

from collections.abc import Iterable
from typing import NamedTuple

from nukes_lab._games.steampunk.scenario.building import BuiltUnit
from nukes_lab._games.steampunk.scenario.fields import shown
from nukes_lab._games.steampunk.scenario.hexes import DIRECTIONS, Hex, neighbours
from nukes_lab._games.steampunk.scenario.orders import STAND, actions_of, speed_after

_WORDS = {"F": "forward", "Rev": "back", "L": "left", "R": "right", "360": "turn freely"}
_WORDS |= {"A": "speed up", "B": "slow down", "Chase": "chase", "Flee": "flee", "-": "wait"}


class Course(NamedTuple):
    """`facing` is None, and the `path` ends, once the way hangs on where the enemy is."""

    path: tuple[Hex, ...]
    facing: int | None
    speed: str
    shaken: int = 0
    is_lost: bool = False


def in_words(movement: str) -> str:
    slots = (
        " and ".join(_WORDS.get(action) or f"go {shown(action[2:-1])}" for action in slot)
        for slot in actions_of(movement)
    )
    return ", ".join(slots)


def followed(unit: BuiltUnit, course: Course, orders: Iterable[str]) -> Course:
    """Each order is a movement, a gunnery order and perhaps a heading."""
    for order in orders:
        movement, _, *heading = order.split()
        default = next(iter(unit.type.movement.get(course.speed, ())), STAND)
        if course.shaken:
            movement, heading = unit.type.shaken or default, []
        elif movement not in unit.movement.get(course.speed, ()):
            movement, heading = default, []
        actions = [action for slot in actions_of(movement) for action in slot]
        for place, action in enumerate(actions):
            has_heading = heading and "F" in actions[place:]
            course = _after(course, action, DIRECTIONS.index(heading[0]) if has_heading else None)
        course = course._replace(shaken=max(0, course.shaken - 1))
    return course


def _after(course: Course, action: str, heading: int | None) -> Course:
    facing = course.facing
    if action == "360":
        return course._replace(facing=heading)
    if action in ("L", "R") and facing is not None:
        return course._replace(facing=(facing + (1 if action == "R" else -1)) % 6)
    if action in ("Chase", "Flee") or (action in ("F", "Rev") and facing is None):
        return course._replace(facing=None, is_lost=True)
    if action in ("F", "Rev") and facing is not None and not course.is_lost:
        step = neighbours(course.path[-1])[(facing + 3 * (action == "Rev")) % 6]
        return course._replace(path=(*course.path, step))
    return course._replace(speed=speed_after(course.speed, action))
