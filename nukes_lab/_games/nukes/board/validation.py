"""Checking a layout against the rules for building a board."""

from collections.abc import Iterable

from nukes_lab._core.validation import Problem, Validation
from nukes_lab._games.nukes.board import placement
from nukes_lab._games.nukes.board.board_rules import board_rules_of, other_edition
from nukes_lab._games.nukes.board.layout import Layout


def validate_layout(layout: Layout, functions: Iterable[placement.Function] = ()) -> Validation:
    """List every fault and every warning of a layout, and the symmetries that it has."""
    warnings = tuple(board_rules_of(layout.edition).warnings(layout))
    faults = (*_faults(layout), *placement.faults(layout, functions))
    return Validation(faults, warnings, layout.symmetries)


def notice_for(layout: Layout) -> str | None:
    """Give a layout's notice without looking for warnings, which can take a search.

    Placement rules are left out, since they have no bearing on play.
    """
    return Validation(_faults(layout), (), ()).notice


def _faults(layout: Layout) -> tuple[Problem, ...]:
    advice = other_edition(layout)
    first = [Problem("other-edition", advice)] if advice else []
    return (*first, *board_rules_of(layout.edition).faults(layout))
