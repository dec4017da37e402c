"""What is wrong with a set-up, or doubtful."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from nukes_lab._core.wording import counted, listed


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong or doubtful, where it is, and what to do about it."""

    code: str
    message: str
    regions: tuple[Any, ...] = ()

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, repr=False)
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
            return [
                {**vars(p), "regions": [",".join(map(str, region)) for region in p.regions]}
                for p in problems
            ]

        return {
            "ok": self.ok,
            "problems": entries(self.problems),
            "warnings": entries(self.warnings),
            "symmetries": list(self.symmetries),
        }

    def _listing(self) -> list[str]:
        faults = [f"  fault [{p.code}] {p}" for p in self.problems]
        return faults + [f"  warning [{p.code}] {p}" for p in self.warnings]

    def __repr__(self) -> str:
        head = "Legal." if self.ok else f"Not legal: {counted(len(self.problems), 'fault')}."
        symmetries = f"Symmetries: {listed(self.symmetries) or 'none'}."
        return "\n".join([head, *self._listing(), symmetries])


@dataclass(frozen=True, repr=False)
class GameCheck(Validation):
    """What trying a game's code has shown."""

    games: int = 0

    @property
    def notice(self) -> str | None:
        return None if self.ok else "This game is faulty. " + " ".join(map(str, self.problems))

    def __repr__(self) -> str:
        sound = f"No fault found in {counted(self.games, 'random game')}."
        head = sound if self.ok else f"Not playable: {counted(len(self.problems), 'fault')}."
        return "\n".join([head, *self._listing()])
