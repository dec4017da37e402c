"""What each seat starts with under some rules."""

from typing import Any

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import counted
from nukes_lab._games.nukes.board.hexes import Region, as_region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.rules import Rules


def starting_numbers(rules: Rules, layout: Layout) -> dict[str, tuple[int, ...]]:
    """Give by seat the tokens at home, the weapons and the hostages held, under their names."""
    return rules._set_up(layout)


def starting_hostages(rules: Rules, layout: Layout) -> list[list[int]]:
    """Give at [a][b] how many of b's tokens a holds."""
    return rules._hostages(layout)


def stock_of(rules: Rules, layout: Layout) -> tuple[int, ...]:
    """Count by seat how many tokens of its colour there are."""
    return rules._stock(layout)


def weapon_of(rules: Rules) -> str:
    """Name what a nuke is paid for with."""
    return rules._weapon


def is_uneven(rules: Rules) -> bool:
    """Tell whether the seats start with different things, as under a handicap."""
    idle = rules._idle()
    return any(len(set(v)) > 1 for name, v in values_by_seat(rules).items() if name not in idle)


def values_by_seat(rules: Rules) -> dict[str, tuple[Any, ...]]:
    """Give the options that were given one value for each seat."""
    values = {
        name: getattr(rules, name) for name in (*rules._numbers, *rules._seat_choices, "forbid")
    }
    return {name: value for name, value in values.items() if isinstance(value, tuple)}


def starting_biohazard(rules: Rules) -> list[Region]:
    """List the regions that the rules turn into biohazard at set-up."""
    return [as_region(place) for name in rules._regions for place in getattr(rules, name)]


def by_seat(rules: Rules, name: str, seats: int) -> tuple[Any, ...]:
    """Give an option's value for each seat."""
    values = getattr(rules, name)
    if not isinstance(values, tuple):
        return (values,) * seats
    if len(values) != seats:
        given = counted(len(values), {"forbid": "tool", "powers": "power"}.get(name, "number"))
        raise InputError(f"{name} gives {given} for {seats} seats.")
    return values


def dealt_clockwise(held: tuple[int, ...]) -> list[list[int]]:
    """Split each seat's hostages among its rivals, so that an odd one is the next seat's."""
    seats = len(held)
    hostages = [[0] * seats for _ in held]
    for seat, number in enumerate(held):
        for dealt in range(number):
            hostages[seat][(seat + 1 + dealt % (seats - 1)) % seats] += 1
    return hostages
