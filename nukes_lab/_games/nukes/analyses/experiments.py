"""What a report changes in Nukes to find a cause: the clock, and single tiles."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from nukes_lab._analysis.causes import Case, Experiment
from nukes_lab._analysis.curve import Role
from nukes_lab._analysis.links import Links
from nukes_lab._core.errors import InputError
from nukes_lab._games.nukes.board.hexes import Region, label
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._games.nukes.engine.setting import own_rules, with_rules
from nukes_lab._games.nukes.engine.stocks import starting_numbers
from nukes_lab._games.nukes.setup import NukesSetup

_MOST_TILES = 3


def clock_of(layout: Layout) -> tuple[str, tuple[int, ...]]:
    """Name the option that a seat's turns are paid from, and give it by seat."""
    numbers = starting_numbers(own_rules(layout), layout)
    name = "reserve" if "reserve" in numbers else "hostages"
    return name, numbers[name]


def clock_experiments(layout: Layout, role: Role, firsts: Sequence[int]) -> list[Experiment]:
    """Even the clock, by letting each seat be the first to run out as often, and lengthen it."""
    (name, held), seats = clock_of(layout), layout.seats
    one = "hostage" if name == "hostages" else "token in reserve"
    least, found = min(held), []

    def case(first: int, numbers: list[int]) -> Case:
        setup = NukesSetup(with_rules(layout, {name: numbers}))
        setup.insist_on_playable()
        return setup, first

    # The rules set a limit to these numbers, which the board may have reached.
    with contextlib.suppress(InputError):
        cases = [
            case(first, [least + ((seat - first) % seats < ahead) for seat in range(seats)])
            for first in firsts
            for ahead in range(seats)
        ]
        how = "in half of the games the starter" if seats == 2 else "in turn the earlier seats"
        what = (
            f"Every seat had {least}, and {how} had one {one} more, so that each seat was as "
            "often the first to run out. This measures the clock, and is no rule to play by."
        )
        found.append(Experiment("With the clock evened", what, role, cases))
    with contextlib.suppress(InputError):
        cases = [case(first, [number + least for number in held]) for first in firsts]
        what = f"Every seat had {least} more."
        found.append(Experiment("With a clock twice as long", what, role, cases))
    return found


def moves_in(action: Any) -> Iterator[tuple[Region, ...]]:
    """Give the tile that an action moves onto, and its route as two tiles."""
    action = action if isinstance(action, Action) else Action(action)
    if action.kind == "move" and action.origin and action.target:
        yield (action.target,)
        yield action.origin, action.target


def tile_experiments(layout: Layout, links: Links, firsts: Sequence[int]) -> list[Experiment]:
    """Spoil the tiles that go most surely with a seat's wins or losses, or else its busiest."""
    seats: dict[Region, int] = {}
    for seat, choice in [one[:2] for one in links.clear] + [one[:2] for one in links.usual]:
        if (region := choice[-1]) not in (*layout.homes, *layout.rivers):
            seats.setdefault(region, seat)
    found = []
    for region, seat in list(seats.items())[:_MOST_TILES]:
        biome = "field" if layout.tiles[region] == "water" else "water"
        setup = NukesSetup(layout.with_tiles({region: biome}))
        title = f"With {label(region)} as {biome} in place of {layout.tiles[region]}"
        found.append(Experiment(title, "", Role(seat=seat), [(setup, first) for first in firsts]))
    return found
