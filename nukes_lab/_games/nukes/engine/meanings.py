"""The options that some rules have: which values each takes, and what it means."""

from collections.abc import Mapping
from typing import Any

from nukes_lab._games.nukes.engine.rules import Rules


def rulings_of(rules: Rules) -> Mapping[str, Mapping[Any, str]]:
    """Give the rulebook's doubtful points: their values, the default first, each with a phrase."""
    return rules._rulings


def choices_of(rules: Rules) -> Mapping[str, Mapping[Any, str]]:
    """Give the same for every option that takes one of a few values for the whole game."""
    return {**rules._rulings, **rules._switches}


def seat_choices_of(rules: Rules) -> Mapping[str, Mapping[str, str]]:
    """Give the same for the options that take one value for all seats, or one for each."""
    return rules._seat_choices


def groups_of(rules: Rules) -> Mapping[str, tuple[str, ...]]:
    """Give every option under its heading, in the order in which a form shows them."""
    return rules._groups


def idle_options(rules: Rules) -> Mapping[str, str]:
    """Give the options that have no effect under these rules, each with the choice it needs."""
    return rules._idle()


def limits_of(rules: Rules) -> Mapping[str, tuple[int, int]]:
    """Give the least and the most of each number that is one for the whole game."""
    return rules._limits


def numbers_of(rules: Rules) -> Mapping[str, tuple[int, int]]:
    """Give the least and the most of each number that a seat starts with."""
    return {name: rules._span(name) for name in rules._numbers}


def meaning_of(rules: Rules, name: str) -> str:
    """Give the sentence for an option; for a choice, that of each value which it has."""
    meaning, value = rules._meanings[name], getattr(rules, name)
    if isinstance(meaning, str):
        return meaning
    values = value if isinstance(value, tuple) else [value]
    return " ".join(meaning[one] for one in dict.fromkeys(values))
