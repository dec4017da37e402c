"""What an option's chosen value means, in a sentence for a form or a sheet."""

import re
from typing import Any

from nukes_lab._core.options import typed
from nukes_lab._core.wording import counted, listed
from nukes_lab._games.nukes.board.hexes import label
from nukes_lab._games.nukes.engine.meanings import (
    choices_of,
    groups_of,
    meaning_of,
    seat_choices_of,
)
from nukes_lab._games.nukes.engine.rules import Rules, as_rules, changed
from nukes_lab._games.nukes.engine.stocks import starting_biohazard
from nukes_lab._games.nukes.engine.values import tools_in

_AMOUNT = re.compile(r"this (?:many (\w+)s|much)", re.IGNORECASE)
_DEEDS = {"nukes": "fire nukes", "captures": "capture", "airborne": "move airborne"}


def sentence_for(rules: Rules, name: str) -> str:
    """Say what an option means at the value that it has."""
    value = getattr(rules, name)
    if name == "forbid":
        return _forbidden(value)
    if name == "start_biohazard":
        regions = listed(map(label, starting_biohazard(rules)))
        return f"The game starts with {f'biohazard on {regions}' if regions else 'no biohazard'}."
    if name in seat_choices_of(rules):
        return " ".join(
            seat_sentence(rules, name, one, seat) for seat, one in _by_seat_or_all(value)
        )
    meaning = meaning_of(rules, name)
    if isinstance(value, str):
        return meaning
    return _AMOUNT.sub(lambda found: _amount(value, found[1]), meaning)


def seat_sentence(rules: Rules, name: str, value: str, seat: int | None) -> str:
    """Say what a choice means for one seat, or with None for every seat."""
    who, phrases = _who(seat), seat_choices_of(rules)[name]
    title = "" if value == next(iter(phrases)) else f", with {phrases[value]},"
    meaning = meaning_of(rules.replace(**{name: value}), name)
    return meaning.replace(f"A seat with {value}", who + title)


def moved_defaults(rules: Rules) -> dict[str, str]:
    """Give the options whose value comes from another choice, each with that choice as typed."""
    options, moved = changed(rules), {}
    names = [name for group in groups_of(rules).values() for name in group if name not in options]
    for choice in options.keys() & choices_of(rules).keys():
        alone, plain = (as_rules(o, rules.edition) for o in ({choice: options[choice]}, {}))
        for name in names:
            if getattr(alone, name) != getattr(plain, name):
                moved[name] = f"{choice}={typed(options[choice])}"
    return moved


def _by_seat_or_all(value: Any) -> list[tuple[int | None, Any]]:
    values = value if isinstance(value, tuple) else (value,)
    return [(None, values[0])] if len(set(values)) == 1 else list(enumerate(values))


def _who(seat: int | None) -> str:
    return "Each seat" if seat is None else f"Seat {seat}"


def _amount(value: Any, noun: str | None) -> str:
    amounts = (
        (counted(number, noun) if noun else str(number)) + f" (seat {seat})" * (seat is not None)
        for seat, number in _by_seat_or_all(value)
    )
    return listed(amounts, "or")


def _forbidden(value: Any) -> str:
    said = [
        f"{'No seat may' if seat is None else f'Seat {seat} may not'} "
        f"{listed((_DEEDS[tool] for tool in tools_in(tools)), 'or')}."
        for seat, tools in _by_seat_or_all(value)
        if tools_in(tools)
    ]
    return " ".join(said) or "Nothing is forbidden to any seat."
