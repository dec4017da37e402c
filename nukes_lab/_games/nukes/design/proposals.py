"""What the optimiser and the handicap finder offer the editor, in words that can be stored."""

from typing import Any, NamedTuple

from nukes_lab._analysis.advantage import Advantage
from nukes_lab._analysis.qualities import quality_text
from nukes_lab._core.errors import one_of
from nukes_lab._design.handicap import Handicap
from nukes_lab._design.improvement import Improvement
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.rules import changed
from nukes_lab._games.nukes.engine.setting import own_rules, with_known_rules
from nukes_lab._games.nukes.formats.layout_json import from_document, to_document

BOARDS, HANDICAP = "Improved boards", "A handicap"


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
        aim = one_of("aim", document["aim"], (BOARDS, HANDICAP))
        return cls(aim, with_known_rules(from_document(document["start"])), tuple(proposals))


def same_game(one: Layout, other: Layout) -> bool:
    """Say whether two layouts agree in all that decides a game."""
    return all(getattr(one, p) == getattr(other, p) for p in ("tiles", "homes", "edition")) and (
        own_rules(one) == own_rules(other)
    )


def of_improvement(start: Layout, found: Improvement) -> Search:
    measures = [
        "; ".join(
            f"{r['measure']} {quality_text(r)}" for r in rows.to_dict("records") if r["meaning"]
        )
        for _, rows in found.table.groupby("board", sort=False)
    ]
    boards = zip((*found.layouts, start), (*found.advantages, found.start), measures, strict=True)
    proposals = (
        _proposal(board, one, more, "The board as it was: " * (one is found.start))
        for board, one, more in boards
    )
    return Search(BOARDS, start, tuple(proposals))


def of_handicap(start: Layout, found: Handicap) -> Search:
    return Search(HANDICAP, start, (_proposal(found.layout, found.confirmed, found.headline),))


def _proposal(layout: Layout, found: Advantage, more: str, lead: str = "") -> Proposal:
    findings = tuple(filter(None, [found.notice, *found.findings, more]))
    return Proposal(layout, lead + found.verdict, findings, found.basis)
