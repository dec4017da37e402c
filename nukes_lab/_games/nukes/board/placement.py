"""The user's own placement rules: sentences, which a layout carries, and Python functions."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from nukes_lab._core.errors import InputError
from nukes_lab._core.lists import as_list
from nukes_lab._core.validation import Problem
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.board.checks import problem
from nukes_lab._games.nukes.board.hexes import labels
from nukes_lab._games.nukes.board.layout import Layout, placement_lines
from nukes_lab._games.nukes.board.placement_reading import LONGEST, read_rules
from nukes_lab._games.nukes.board.placement_rule import PlacementRule

Function: TypeAlias = Callable[[Layout], object]
PlacementLike: TypeAlias = str | Function | Iterable[str | Function] | None

BROKEN, UNREADABLE = "placement", "placement-unreadable"


class Placement(NamedTuple):
    """What a `placement` argument holds."""

    lines: tuple[str, ...] = ()
    functions: tuple[Function, ...] = ()

    @classmethod
    def given(cls, placement: PlacementLike) -> "Placement":
        """Read the argument, and refuse a sentence that is not understood."""
        rules = [] if placement is None else as_list(placement)
        for rule in rules:
            if not isinstance(rule, str) and not callable(rule):
                raise InputError(
                    f"A placement rule is a sentence or a function of a layout, not {quoted(rule)}."
                )
        lines = placement_lines([rule for rule in rules if isinstance(rule, str)])
        for line in lines:
            read_rules(line)
        return cls(lines, tuple(filter(callable, rules)))

    def added_to(self, layout: Layout) -> Layout:
        """Give the layout with these sentences after its own."""
        return layout.replace(placement=(*layout.placement, *self.lines)) if self.lines else layout


def rules_of(layout: Layout) -> list[PlacementRule]:
    return [rule for line in layout.placement for rule in read_rules(line)]


def is_met(layout: Layout, functions: Iterable[Function] = ()) -> bool:
    """Say whether the layout meets its own sentences, and these functions."""
    return not any(rule.breaches(layout) for rule in rules_of(layout)) and all(
        accepts(function, layout) for function in functions
    )


def accepts(function: Function, layout: Layout) -> bool:
    try:
        answer = function(layout)
    except Exception as error:
        cause = quoted(error, LONGEST)
        raise InputError(f"The placement function {name_of(function)} raised {cause}.") from error
    if not isinstance(answer, bool | np.bool_):
        raise InputError(
            f"The placement function {name_of(function)} must return True or False, "
            f"not {quoted(answer)}."
        )
    return bool(answer)


def name_of(function: Function) -> str:
    return quoted(getattr(function, "__name__", type(function).__name__).strip("<>"))


def faults(layout: Layout, functions: Iterable[Function] = ()) -> Iterator[Problem]:
    """Name each rule that is broken, and each that cannot be checked."""
    for line in layout.placement:
        try:
            yield from _broken(layout, read_rules(line))
        except InputError as error:
            yield Problem(UNREADABLE, str(error))
    for function in functions:
        try:
            if not accepts(function, layout):
                yield Problem(BROKEN, f"Your placement function {name_of(function)} refuses it.")
        except InputError as error:
            yield Problem(BROKEN, str(error))


def _broken(layout: Layout, rules: Iterable[PlacementRule]) -> Iterator[Problem]:
    for rule in rules:
        if breaches := rule.breaches(layout):
            regions = {region for breach in breaches for region in breach}
            where = f" at {labels(regions)}" * bool(regions)
            message = f"Your placement rule {quoted(rule.text, LONGEST)} is broken{where}."
            yield problem(BROKEN, message, regions)
