"""Checking a layout against the rules for building a board."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from nukes_lab._core.wording import counted, listed
from nukes_lab._games.nukes.board.board_rules import Problem, board_rules_of, other_edition
from nukes_lab._games.nukes.board.hexes import coordinates
from nukes_lab._games.nukes.board.layout import Layout, for_edition


@dataclass(frozen=True)
class Validation:
    """`problems` break the rules. `warnings` are legal, but probably not meant."""

    problems: tuple[Problem, ...]
    warnings: tuple[Problem, ...]
    symmetries: tuple[str, ...]

    @property
    def ok(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        return self.ok

    @property
    def notice(self) -> str | None:
        """What every result for an illegal board must say; None for a legal one."""
        if self.ok:
            return None
        return "This board breaks the rules for building one. " + " ".join(map(str, self.problems))

    def to_dict(self) -> dict[str, Any]:
        def entries(problems: Iterable[Problem]) -> list[dict[str, Any]]:
            return [{**vars(p), "regions": list(map(coordinates, p.regions))} for p in problems]

        return {
            "ok": self.ok,
            "problems": entries(self.problems),
            "warnings": entries(self.warnings),
            "symmetries": list(self.symmetries),
        }

    def __str__(self) -> str:
        lines = ["Legal." if self.ok else f"Not legal: {counted(len(self.problems), 'fault')}."]
        lines += [f"  fault [{p.code}] {p}" for p in self.problems]
        lines += [f"  warning [{p.code}] {p}" for p in self.warnings]
        return "\n".join([*lines, f"Symmetries: {listed(self.symmetries) or 'none'}."])

    __repr__ = __str__


def validate(layout: Layout, *, edition: str | None = None) -> Validation:
    """Every fault and every warning of a layout at once, and the symmetries that it has."""
    layout = for_edition(layout, edition)
    warnings = tuple(board_rules_of(layout.edition).warnings(layout))
    return Validation(_faults(layout), warnings, layout.symmetries)


def notice_for(layout: Layout) -> str | None:
    """Give `validate(layout).notice` without looking for warnings, which can take a search."""
    return Validation(_faults(layout), (), ()).notice


def _faults(layout: Layout) -> tuple[Problem, ...]:
    advice = other_edition(layout)
    first = [Problem("other-edition", advice)] if advice else []
    return (*first, *board_rules_of(layout.edition).faults(layout))
