"""The position in which a game starts."""

from typing import Any

from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._games.nukes.board.biomes import BIOHAZARD
from nukes_lab._games.nukes.board.board_rules import playable
from nukes_lab._games.nukes.board.layout import Layout, for_edition
from nukes_lab._games.nukes.engine.edition import edition_named
from nukes_lab._games.nukes.engine.misfits import misplaced, refuse_misfits
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.stocks import (
    starting_biohazard,
    starting_hostages,
    starting_numbers,
    weapon_of,
)


def opening_of(layout: Layout, rules: Rules, first: int) -> dict[str, Any]:
    """Return the opening on this layout, in the form that `Game.from_dict` reads."""
    seats = playable(for_edition(layout, rules.edition)).seats
    refuse_misfits(rules, seats)
    for why in misplaced(rules, layout).values():
        raise InputError(why)
    first = whole_number("The seat that moves first", first, 0, seats - 1)
    numbers = starting_numbers(rules, layout)
    return {
        "tiles": {**layout.tiles, **dict.fromkeys(starting_biohazard(rules), BIOHAZARD)},
        "homes": layout.homes,
        "units": {home: (s, numbers["home_tokens"][s]) for s, home in enumerate(layout.homes)},
        "isotopes": numbers[f"{weapon_of(rules)}s"],
        "hostages": starting_hostages(rules, layout),
        "to_move": first,
        "rules": rules,
        **edition_named(rules.edition).opening_entries(rules, seats, first),
    }
