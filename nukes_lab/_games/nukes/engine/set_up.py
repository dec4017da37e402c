"""Checking a layout's own rules: whether a game can start under them, and with the real tokens."""

from collections.abc import Iterator

from nukes_lab._core.errors import InputError
from nukes_lab._core.validation import Problem
from nukes_lab._core.wording import counted, listed
from nukes_lab._games.nukes.board.board_rules import board_rules_of
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.misfits import misfits
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.setting import own_rules, with_known_rules
from nukes_lab._games.nukes.engine.stocks import (
    starting_hostages,
    starting_numbers,
    stock_of,
    weapon_of,
)


def faults(layout: Layout) -> Iterator[Problem]:
    """Name the rules that cannot be read, or that do not fit the board or its seats."""
    try:
        rules = own_rules(with_known_rules(layout))
    except InputError as error:
        yield Problem("rules", str(error))
        return
    if layout.seats not in board_rules_of(layout.edition).seats:
        return
    yield from (Problem("rules", why) for why in misfits(rules, layout).values())


def starting_rules(layout: Layout) -> Rules | None:
    """Give the layout's own rules, or None if no game can start on it."""
    if board_rules_of(layout.edition).obstacle(layout) or any(faults(layout)):
        return None
    return own_rules(layout)


def shortages(layout: Layout) -> Iterator[Problem]:
    """Warn if the set-up takes more tokens of a colour than there are."""
    if (rules := starting_rules(layout)) is None:
        return
    numbers, hostages, stocks = (
        starting_numbers(rules, layout),
        starting_hostages(rules, layout),
        stock_of(rules, layout),
    )
    # Seats that are short in the same way share a warning.
    alike: dict[tuple[int, ...], list[int]] = {}
    for seat, stock in enumerate(stocks):
        held = sum(row[seat] for row in hostages)
        parts = numbers["home_tokens"][seat], numbers[f"{weapon_of(rules)}s"][seat], held
        reserve = numbers["reserve"][seat] if "reserve" in numbers else 0
        if sum(parts) + reserve > stock:
            alike.setdefault((stock, reserve, *parts), []).append(seat)
    for (stock, reserve, at_home, weapons, held), seats in alike.items():
        needed = at_home + reserve + weapons + held
        who = f"Seat {seats[0]} needs" if len(seats) == 1 else f"Seats {listed(seats)} each need"
        yield Problem(
            "too-few-tokens",
            f"{who} {needed:,} tokens of one colour ({at_home} at home, "
            f"{f'{reserve:,} in reserve, ' if reserve else ''}"
            f"{counted(weapons, weapon_of(rules))} and {held:,} held hostage), and "
            f"{rules._stock_words} {stock}: add {counted(needed - stock, 'stand-in')}"
            f"{' each' * (len(seats) > 1)}, such as coins, or lower the set-up.",
        )
