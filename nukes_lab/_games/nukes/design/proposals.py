"""What the remedies offer the editor, in words that can be stored."""

from typing import Any, NamedTuple

from nukes_lab._core.errors import one_of
from nukes_lab._core.wording import ordinal
from nukes_lab._design import handicap, improvement
from nukes_lab._design.confirming import Confirmation
from nukes_lab._design.formats import Formats
from nukes_lab._design.handicap import Handicap
from nukes_lab._design.improvement import Improvement
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.rules import changed, described
from nukes_lab._games.nukes.engine.set_up import shortages
from nukes_lab._games.nukes.engine.setting import own_rules, with_known_rules
from nukes_lab._games.nukes.formats.layout_json import from_document, to_document

BOARDS, HANDICAP, FORMATS = "Improved boards", "A handicap", "Formats of play"


class Proposal(NamedTuple):
    layout: Layout
    title: str
    findings: tuple[str, ...]
    basis: str


class Search(NamedTuple):
    """The `proposals` of one run, which began from the board `start`."""

    aim: str
    start: Layout
    proposals: tuple[Proposal, ...]

    def is_about(self, layout: Layout) -> bool:
        """Say whether that is the board which it began from, or one of those which it found."""
        return any(
            same_game(layout, one) for one in (self.start, *(p.layout for p in self.proposals))
        )

    def offer(self, proposal: Proposal) -> Layout:
        """Give the proposal's board with only those rules that the search changed."""
        before, after = (own_rules(one) for one in (self.start, proposal.layout))
        values = {name: getattr(after, name) for name in changed(before) | changed(after)}
        return proposal.layout.replace(
            rules={name: value for name, value in values.items() if getattr(before, name) != value}
        )

    def to_document(self) -> dict[str, Any]:
        proposals = [p._asdict() | {"layout": to_document(p.layout)} for p in self.proposals]
        return {"aim": self.aim, "start": to_document(self.start), "proposals": proposals}

    @classmethod
    def from_document(cls, document: dict[str, Any]) -> "Search":
        proposals = (
            Proposal(
                with_known_rules(from_document(one["layout"])),
                str(one["title"]),
                tuple(map(str, one["findings"])),
                str(one["basis"]),
            )
            for one in document["proposals"]
        )
        aim = one_of("aim", document["aim"], (BOARDS, HANDICAP, FORMATS))
        return cls(aim, with_known_rules(from_document(document["start"])), tuple(proposals))


def same_game(one: Layout, other: Layout) -> bool:
    """Say whether two layouts agree in all that decides a game."""
    return all(getattr(one, p) == getattr(other, p) for p in ("tiles", "homes", "edition")) and (
        own_rules(one) == own_rules(other)
    )


def of_improvement(start: Layout, found: Improvement) -> Search:
    curves = improvement.confirmations_of(found)
    cards = [
        (board, one, [improvement.qualities_of(found, name)])
        for board, (name, one) in zip((*found.layouts, start), curves.items(), strict=True)
    ]
    return Search(BOARDS, start, _ranked(cards))


def of_handicap(start: Layout, found: Handicap) -> Search:
    before, after = handicap.confirmations_of(found)
    return Search(HANDICAP, start, _ranked([(found.layout, after, []), (start, before, [])]))


def of_formats(start: Layout, found: Formats) -> Search:
    title = f"Recommended: {found.recommended}" if found.recommended else "None is recommended"
    sheet = "To print its rules, choose it under Export." * bool(found.recommended)
    findings = [found.notice, found.headline, sheet, *found.findings, *found.cautions]
    card = Proposal(start, title, tuple(line.strip() for line in findings if line), found.basis)
    return Search(FORMATS, start, (card,))


def _ranked(cards: list[tuple[Layout, Confirmation, list[str]]]) -> tuple[Proposal, ...]:
    """Put the fairest first. The last of the cards is the board as it was."""
    proposals, start = [], cards[-1][1]
    for place, (layout, found, more) in enumerate(sorted(cards, key=lambda card: card[1].rank)):
        rank = f"{ordinal(place).capitalize() + ' fairest' if place else 'Fairest'}"
        what = ", the board as it was" * (found is start)
        rules = f"Set-up: {described(own_rules(layout)) or 'the usual one'}."
        findings = [
            found.worst.notice,
            found.headline,
            rules,
            *found.findings,
            *more,
            *found.cautions,
        ]
        findings += map(str, shortages(layout))
        title = f"{rank}{what}: {found.verdict}"
        proposals.append(Proposal(layout, title, tuple(filter(None, findings)), found.basis))
    return tuple(proposals)
