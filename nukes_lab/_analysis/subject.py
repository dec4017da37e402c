"""An analysis takes a layout, or the results of games on one."""

from collections.abc import Mapping
from typing import Any

from nukes_lab._board.layout import Layout
from nukes_lab._board.validation import checked_layout
from nukes_lab._errors import InputError
from nukes_lab._games.standard.rules import Rules, rules_for
from nukes_lab._simulation.results import Results, checked_results


def subject_of(
    source: object, rules: Rules | Mapping[str, Any] | None
) -> tuple[Layout, Rules, Results | None]:
    if not isinstance(source, Results):
        return checked_layout(source), rules_for(checked_layout(source), rules), None
    if rules is not None and rules_for(source.layout, rules) != source.rules:
        raise InputError("These games were played under other rules: leave `rules` out.")
    return source.layout, source.rules, checked_results(source)
