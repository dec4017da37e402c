"""The options that some rules have: which values each takes, and what it means."""

from collections.abc import Mapping
from typing import Any

from nukes_lab._games.nukes.engine.rules import Rules


def rulings_of(rules: Rules) -> Mapping[str, Mapping[Any, str]]:
    """Give the rulebook's doubtful points: their values, the default first, each with a phrase."""
    return rules._rulings


def limits_of(rules: Rules) -> Mapping[str, tuple[int, int]]:
    """Give the least and the most of each number that is one for the whole game."""
    return rules._limits


def numbers_of(rules: Rules) -> Mapping[str, tuple[int, int]]:
    """Give the least and the most of each number that a seat starts with."""
    return rules._numbers


def meaning_of(rules: Rules, name: str) -> str:
    """Return the sentence for an option; for a ruling, that of the value which it has."""
    meaning = rules._meanings[name]
    return str(meaning if isinstance(meaning, str) else meaning[getattr(rules, name)])
