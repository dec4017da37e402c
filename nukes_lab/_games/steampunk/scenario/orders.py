"""Movement and gunnery orders as they are typed."""

import re

from nukes_lab._core.errors import InputError, unknown
from nukes_lab._core.wording import quoted
from nukes_lab._games.steampunk.scenario.limits import MOST_ACTIONS, MOST_FIGURE
from nukes_lab._games.steampunk.scenario.words import plain

STEPS = ("F", "Rev", "Chase", "Flee")
MOVEMENT_ACTIONS = (*STEPS, "L", "R", "360", "A", "B", "-")
GUNNERY_ACTIONS = ("Fire", "Load", "Aim", "Spot", "-")
STAND, HOLD_FIRE = "-+-+-", "-+-"

_SCALE = ("still", "slow", "fast")
_MOVEMENT = {action.lower(): action for action in MOVEMENT_ACTIONS}
_GUNNERY = {action.lower(): action for action in GUNNERY_ACTIONS}


def as_speed(given: object) -> str:
    speed = plain("A speed", given).replace(" ", "_")
    if not re.fullmatch(r"[\w-]+", speed):
        raise InputError(f"A speed is one word, such as 'slow_fly', not {quoted(given)}.")
    return speed


def as_movement(given: object) -> str:
    """Give a movement order's usual spelling."""
    slots = [
        [_movement_action(action.strip()) for action in slot.split(",")]
        for slot in _slots("A movement order", given, "L,A+F+-")
    ]
    for actions in slots:
        if sum(action in STEPS for action in actions) > 1:
            raise InputError(f"{quoted(given)} has two steps in one slot, which takes one at most.")
        if len(actions) > MOST_ACTIONS:
            raise InputError(f"{quoted(given)} has over {MOST_ACTIONS} actions in one slot.")
    return "+".join(map(",".join, slots))


def as_gunnery(given: object) -> str:
    """Give a gunnery order's usual spelling."""
    return "+".join(map(_gunnery_action, _slots("A gunnery order", given, "Load+Fire")))


def _slots(what: str, given: object, example: str) -> list[str]:
    slots, wanted = plain(what, given).split("+"), example.count("+") + 1
    if len(slots) != wanted:
        raise InputError(f"{what} has {wanted} slots, such as {example!r}, not {quoted(given)}.")
    return [slot.strip() for slot in slots]


def _movement_action(text: str) -> str:
    if found := re.fullmatch(r"([ab]) ?\[(.+)\]", text):
        return f"{found[1].upper()}[{as_speed(found[2])}]"
    if text.removesuffix("°") not in _MOVEMENT:
        raise unknown("movement action", text, MOVEMENT_ACTIONS)
    return _MOVEMENT[text.removesuffix("°")]


def _gunnery_action(text: str) -> str:
    if found := re.fullmatch(r"load ?\[ ?([0-9]{1,9}) ?\]", text):
        if int(found[1]) > MOST_FIGURE:
            raise InputError(f"{quoted(text)} loads too much: {MOST_FIGURE} is the limit.")
        return f"Load[{int(found[1])}]"
    if text not in _GUNNERY:
        raise unknown("gunnery action", text, GUNNERY_ACTIONS)
    return _GUNNERY[text]


def actions_of(order: str) -> list[list[str]]:
    """Split an order, in its usual spelling, into slots of actions."""
    return [slot.split(",") for slot in order.split("+")]


def takes_heading(movement: str) -> bool:
    actions = [action for slot in actions_of(movement) for action in slot]
    return "360" in actions and "F" in actions[actions.index("360") :]


def speed_after(speed: str, action: str) -> str:
    if action[:2] in ("A[", "B["):
        return action[2:-1]
    pace = speed.removesuffix("_fly")
    if action not in ("A", "B") or pace not in _SCALE:
        return speed
    place = min(max(_SCALE.index(pace) + (1 if action == "A" else -1), 0), len(_SCALE) - 1)
    return _SCALE[place] + speed.removeprefix(pace)
