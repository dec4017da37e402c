"""A board's rules as the fields of a form, and the board after one of them is changed."""

from collections.abc import Iterator
from typing import Any

from nukes_lab._core.errors import InputError
from nukes_lab._core.options import typed
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.meanings import (
    choices_of,
    groups_of,
    idle_options,
    limits_of,
    seat_choices_of,
)
from nukes_lab._games.nukes.engine.misfits import misfits
from nukes_lab._games.nukes.engine.rules import Rules, as_rules, changed
from nukes_lab._games.nukes.engine.sentences import moved_defaults, seat_sentence, sentence_for
from nukes_lab._games.nukes.engine.setting import restated
from nukes_lab._widgets.hooks import Field

_OF_SEAT = ", seat "
_HOW_TO_TYPE = {
    "forbid": "Type nothing, nukes, captures or airborne, or several as in nukes+captures. "
    "A comma parts the seats.",
    "start_biohazard": "Type regions as in 0,0+1,-1 or R0 R1D2, or none.",
}


def fields_of(rules: Rules, layout: Layout) -> dict[str, Field]:
    """Give a field for each option, and one a seat for a choice that goes by seat."""
    options, moved, idle = changed(rules), moved_defaults(rules), idle_options(rules)
    faults, choices = _misfits(rules, layout), choices_of(rules)
    fields: dict[str, Field] = {}
    for group, names in groups_of(rules).items():
        for name in names:
            if name in seat_choices_of(rules):
                fields |= dict(_seat_fields(rules, name, layout, group))
                continue
            fields[name] = Field(
                typed(getattr(rules, name)) or "none",
                tuple(map(typed, choices.get(name, ()))),
                f"{sentence_for(rules, name)} {_how_to_type(rules, name)}".strip(),
                faults.get(name, ""),
                group,
                is_changed=name in options,
                set_by=moved.get(name, ""),
                needs=idle.get(name, ""),
            )
    return fields


def with_field(rules: Rules, layout: Layout, field: str, text: str) -> Layout:
    """Give the board with this choice and the earlier ones as its rules, and no other option."""
    name, _, seat = field.partition(_OF_SEAT)
    value: Any = text
    if seat:
        value = _of_seats(rules, name, layout)
        value[int(seat)] = text
        value = value[0] if len(set(value)) == 1 else value
    # A choice that Siege or a rulebook has since made the default must outlast them.
    plain = as_rules({}, rules.edition)
    earlier = {
        option: getattr(rules, option)
        for names in groups_of(rules).values()
        for option in names
        if option in layout.rules and getattr(rules, option) != getattr(plain, option)
    }
    new = as_rules(earlier | changed(rules) | {name: value}, rules.edition)
    if misfit := _misfits(new, layout).get(name):
        raise InputError(misfit)
    earlier.pop(name, None)
    return restated(layout, layout.replace(rules=earlier | changed(new)))[0]


def _seat_fields(
    rules: Rules, name: str, layout: Layout, group: str
) -> Iterator[tuple[str, Field]]:
    choices, fault = tuple(seat_choices_of(rules)[name]), _misfits(rules, layout).get(name, "")
    for seat, value in enumerate(_of_seats(rules, name, layout)):
        meaning = seat_sentence(rules, name, value, seat)
        # Values for other seats than these are no seat's, so that any choice mends them.
        text = typed(getattr(rules, name)) if fault and not seat else value
        field = Field(text, choices, meaning, fault * (not seat), group, text != choices[0])
        yield f"{name}{_OF_SEAT}{seat}", field


def _of_seats(rules: Rules, name: str, layout: Layout) -> list[str]:
    value, default = getattr(rules, name), next(iter(seat_choices_of(rules)[name]))
    # A board without its homes will have two seats at least.
    seats = max(layout.seats, 2)
    return [*value, *[default] * seats][:seats] if isinstance(value, tuple) else [value] * seats


def _misfits(rules: Rules, layout: Layout) -> dict[str, str]:
    # A board without its homes has no seats to count yet.
    return misfits(rules, layout) if layout.seats > 1 else {}


def _how_to_type(rules: Rules, name: str) -> str:
    if name in limits_of(rules):
        return "Type a number from {:,} to {:,}.".format(*limits_of(rules)[name])
    return _HOW_TO_TYPE.get(name, "")
