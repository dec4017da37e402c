"""The handicaps that are tried: hostages or reserves by seat, and then tokens or weapons."""

import itertools
from collections.abc import Collection, Iterator

import numpy as np
from numpy.typing import NDArray

from nukes_lab._design.racing import FEW_SEATS
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.meanings import numbers_of
from nukes_lab._games.nukes.engine.setting import own_rules, with_rules
from nukes_lab._games.nukes.engine.stocks import by_seat, starting_numbers, weapon_of
from nukes_lab._games.nukes.engine.values import tools_in

_TOKEN_STEPS, _WEAPON_STEPS = (-2, -1, 1, 2, 3), (-1, 1, 2)


def stocks(layout: Layout) -> Iterator[Layout]:
    """Give the layout with each stock of hostages, or Siege's reserve, that is worth trying."""
    is_siege = "reserve" in starting_numbers(own_rules(layout), layout)
    seats = range(layout.seats)
    if layout.seats <= FEW_SEATS:
        choices = list(itertools.product(range(5 if layout.seats == 2 else 4), repeat=layout.seats))
    else:
        slopes = [tuple(int(slope * seat) for seat in seats) for slope in (0, 0.5, 1)]
        singles = [tuple(2 * (seat == one) for seat in seats) for one in seats]
        choices = list(dict.fromkeys([*slopes, *(steps[::-1] for steps in slopes), *singles]))
    for steps in choices:
        if min(steps) == 0:
            yield from _shifted(layout, "reserve" if is_siege else "hostages", steps)


def adjusted(layout: Layout, shares: NDArray[np.float64]) -> Iterator[Layout]:
    """Give changes for each of few seats. Of many: for the best off, the worst off, and all."""
    seats = range(layout.seats)
    whose: list[Collection[int]] = [[seat] for seat in seats]
    if len(seats) > FEW_SEATS:
        whose = [[int(shares.argmax())], [int(shares.argmin())], seats]
    rules = own_rules(layout)
    weapons, forbidden = f"{weapon_of(rules)}s", by_seat(rules, "forbid", layout.seats)
    # Weapons are nothing to a seat that may not fire, unless collecting them wins.
    collects = getattr(rules, "exploration", False)
    armed = {seat for seat in seats if collects or "nukes" not in tools_in(forbidden[seat])}
    for option, steps in (("home_tokens", _TOKEN_STEPS), (weapons, _WEAPON_STEPS)):
        for chosen, step in itertools.product(whose, steps):
            if moved := armed.intersection(chosen) if option == weapons else chosen:
                yield from _shifted(layout, option, tuple(step * (seat in moved) for seat in seats))


def tokens_apart(one: Layout, other: Layout) -> int:
    """Count the tokens by which two set-ups of a board differ."""
    first, second = (starting_numbers(own_rules(layout), layout) for layout in (one, other))
    return sum(abs(a - b) for key in first for a, b in zip(first[key], second[key], strict=True))


def _shifted(layout: Layout, option: str, steps: tuple[int, ...]) -> Iterator[Layout]:
    rules = own_rules(layout)
    least, most = numbers_of(rules)[option]
    numbers = [
        n + step for n, step in zip(starting_numbers(rules, layout)[option], steps, strict=True)
    ]
    if least <= min(numbers) and max(numbers) <= most:
        value = numbers if len(set(numbers)) > 1 else numbers[0]
        yield with_rules(layout, {option: value}) if any(steps) else layout
