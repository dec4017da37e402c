"""Which edition and which rules hold, between a layout's own and those that are asked for."""

import contextlib

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import listed
from nukes_lab._games.nukes.board.layout import Layout, for_edition
from nukes_lab._games.nukes.board.provenance import derived
from nukes_lab._games.nukes.editions import edition_name
from nukes_lab._games.nukes.engine.rules import (
    Rules,
    RulesLike,
    as_rules,
    changed,
    edition_in,
    foreign,
    laid_over,
)


def in_edition(layout: Layout, edition: str | None, rules: RulesLike = None) -> Layout:
    """The layout for the edition that is asked for, or that the rules are of, or else its own.

    Its own rules hold for its own edition only.
    """
    ruled = edition_in(rules)
    chosen = edition_name(edition) if edition is not None else ruled
    if ruled not in (None, chosen):
        raise InputError(f"These rules are for the {ruled} edition, not for the {chosen}.")
    return for_edition(layout, chosen)


def own_rules(layout: Layout) -> Rules:
    """Give the rules that a layout carries, with every default filled in."""
    return as_rules(layout.rules, layout.edition)


def rules_for(layout: Layout, rules: RulesLike) -> Rules:
    """`Rules` stand as they are. Names and values are laid over the layout's own."""
    layout = in_edition(layout, None, rules)
    if isinstance(rules, Rules):
        return as_rules(rules, layout.edition)
    return laid_over(own_rules(layout), rules or {})


def with_rules(layout: Layout, rules: RulesLike, edition: str | None = None) -> Layout:
    """The layout with this edition and these rules as its own."""
    layout = in_edition(layout, edition, rules)
    return layout.replace(rules=changed(rules_for(layout, rules)))


def restated(original: Layout, new: Layout) -> tuple[Layout, list[str]]:
    """Keep the notes only if they hold for `new`, and give a sentence if they do not.

    `new` has the same tiles. Rules count by what they mean, however they are written.
    """
    with contextlib.suppress(InputError):
        if own_rules(original) == own_rules(new):
            original = original.replace(rules=new.rules)
    true = derived(original, new)
    if true.notes == original.notes:
        return true, []
    other = [part for part in ("homes", "rules") if getattr(original, part) != getattr(new, part)]
    said = "another edition" if original.edition != new.edition else f"other {listed(other)}"
    return true, [f"The board's notes are left out, since they were written for {said}."]


def with_known_rules(layout: Layout) -> Layout:
    """The layout, refused if the rules that it carries make no sense."""
    try:
        own_rules(layout)
    except InputError as error:
        raise InputError(f"The layout's own rules cannot be used. {error}") from None
    return layout


def with_readable_rules(layout: Layout) -> Layout:
    """The layout, refused unless each rule that it carries makes sense in some edition."""
    others = foreign(layout.edition, layout.rules)
    for edition in dict.fromkeys([layout.edition, *others.values()]):
        held = {n: v for n, v in layout.rules.items() if others.get(n, layout.edition) == edition}
        with_known_rules(layout.replace(edition=edition, rules=held))
    return layout
