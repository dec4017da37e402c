"""The position in which a game starts."""

from typing import Any

from nukes_lab._core.errors import whole_number
from nukes_lab._games.nukes.board.board_rules import playable
from nukes_lab._games.nukes.board.layout import Layout, for_edition
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.stocks import starting_hostages, starting_numbers, weapon_of


def opening_of(layout: Layout, rules: Rules, first: int) -> dict[str, Any]:
    """Return the opening on this layout, in the form that `Game.from_dict` reads."""
    seats = playable(for_edition(layout, rules.edition)).seats
    numbers = starting_numbers(rules, layout)
    return {
        "tiles": layout.tiles,
        "homes": layout.homes,
        "units": {home: (s, numbers["home_tokens"][s]) for s, home in enumerate(layout.homes)},
        "isotopes": numbers[f"{weapon_of(rules)}s"],
        "hostages": starting_hostages(rules, layout),
        "to_move": whole_number("The seat that moves first", first, 0, seats - 1),
        "rules": rules,
    }
