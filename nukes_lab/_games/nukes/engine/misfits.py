"""Options that make sense by themselves, but not for a board or its seats."""

from nukes_lab._core.errors import InputError
from nukes_lab._core.options import typed
from nukes_lab._core.wording import counted
from nukes_lab._games.nukes.board.hexes import as_region, label
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.stocks import values_by_seat


def misfits(rules: Rules, layout: Layout) -> dict[str, str]:
    """Say by option why no game can start under it on this board."""
    miscounted = {
        name: f"The rule {name}={typed(values)} is for {counted(len(values), 'seat')}, and the "
        f"board has {layout.seats}: give one value for all, or one for each seat."
        for name, values in values_by_seat(rules).items()
        if len(values) != layout.seats
    }
    return miscounted | rules._misfits(layout.seats) | misplaced(rules, layout)


def misplaced(rules: Rules, layout: Layout) -> dict[str, str]:
    """Say by option why a region that it lists cannot be used on this board."""
    found = {}
    for name in rules._regions:
        for region in map(as_region, reversed(getattr(rules, name))):
            if region in layout.homes or region not in layout.tiles:
                what = "a home" if region in layout.homes else "not on the board"
                found[name] = f"The rule {name} lists {label(region)}, which is {what}."
    return found


def refuse_misfits(rules: Rules, seats: int) -> None:
    for why in rules._misfits(seats).values():
        raise InputError(why)
