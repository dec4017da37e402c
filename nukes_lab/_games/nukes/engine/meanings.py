"""What each option of the rules means, in a sentence."""

from collections.abc import Mapping
from typing import Any

from nukes_lab._games.nukes.editions import part_of
from nukes_lab._games.nukes.engine.rules import Rules


def rulings_of(rules: Rules) -> Mapping[str, Mapping[Any, str]]:
    """Give the rulebook's doubtful points: their values, the default first, each with a phrase."""
    return rules._rulings


def weapon_of(rules: Rules) -> str:
    """Name what a nuke is paid for with."""
    return rules._weapon


def meaning_of(rules: Rules, name: str) -> str:
    """Return the sentence for an option; for a ruling, that of the value which it has."""
    meaning = part_of(rules.edition, "rules")._meanings[name]
    return str(meaning if isinstance(meaning, str) else meaning[getattr(rules, name)])
