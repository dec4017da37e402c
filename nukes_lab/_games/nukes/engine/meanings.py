"""What each option of the rules means, in a sentence."""

from nukes_lab._games.nukes.editions import part_of
from nukes_lab._games.nukes.engine.rules import Rules


def meaning_of(rules: Rules, name: str) -> str:
    """Return the sentence for an option; for a ruling, that of the value which it has."""
    meaning = part_of(rules.edition, "rules")._meanings[name]
    return str(meaning if isinstance(meaning, str) else meaning[getattr(rules, name)])
