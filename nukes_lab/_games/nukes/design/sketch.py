"""One step of a board's editing, and what it hands on to the next."""

from typing import Any, NamedTuple

from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.provenance import derived, is_shipped, resembles
from nukes_lab._games.nukes.design.repair import suits
from nukes_lab._games.nukes.engine.rules import foreign

WORDS = ("name", "notes", "credit")
_NEW_NAME = "new-board"


class Rule(NamedTuple):
    edition: str
    name: str
    value: Any


class Sketch(NamedTuple):
    layout: Layout
    # The board as it was opened, with only those words that are not the user's own.
    source: Layout
    locked: frozenset[Region] = frozenset()
    # Oldest first, so that making the board legal can spare what was painted last.
    painted: tuple[Region, ...] = ()
    # Rules that wait for their edition or their number of seats to come back.
    set_aside: tuple[Rule, ...] = ()
    # The steps of one board share a number. Opening or dealing a board starts another.
    number: int = 0
    # Whether a choice of edition, seats or rings led here, and nothing else.
    by_choice: bool = False

    @classmethod
    def opened(cls, layout: Layout, *, own_credit: bool = False) -> "Sketch":
        """Start from a board. A name or notes that no shipped board has are somebody's work."""
        own = [field for field in ("name", "notes") if not is_shipped(layout, field)]
        others, rules = foreign(layout.edition, layout.rules), layout.rules
        layout = layout.replace(rules={name: rules[name] for name in rules if name not in others})
        return cls(
            layout,
            layout.replace(**dict.fromkeys(own + ["credit"] * own_credit, "")),
            set_aside=tuple(Rule(edition, name, rules[name]) for name, edition in others.items()),
        )

    def revised(self, layout: Layout) -> "Sketch":
        """Go on to that layout, with the words, rules and locks that still hold for it."""
        typed = {f: "" for f in WORDS if getattr(layout, f) != getattr(self.layout, f)}
        source = self.source.replace(**typed) if typed else self.source
        layout, set_aside = self._ruled(layout)
        true = derived(source, layout)
        name = source.name if resembles(source, layout) else _NEW_NAME
        words = {"name": name, "notes": true.notes, "credit": true.credit}
        return self._replace(
            layout=layout.replace(**{f: text for f, text in words.items() if getattr(source, f)}),
            source=source,
            locked=self.locked & set(layout.tiles),
            set_aside=set_aside,
            by_choice=False,
        )

    def _ruled(self, layout: Layout) -> tuple[Layout, tuple[Rule, ...]]:
        was = self.layout
        if (was.edition, was.seats) == (layout.edition, layout.seats):
            return layout, self.set_aside
        rules = [*(Rule(was.edition, *rule) for rule in was.rules.items()), *self.set_aside]
        held = [
            r for r in rules if r.edition == layout.edition and suits(r.name, r.value, layout.seats)
        ]
        return (
            layout.replace(rules={rule.name: rule.value for rule in held}),
            tuple(rule for rule in rules if rule not in held),
        )
