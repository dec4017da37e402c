"""What a game may add to its report, in its `hooks/report.py`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from nukes_lab._analysis.balance import Balance
from nukes_lab._core.documents import parse_json, to_json
from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions


@dataclass(frozen=True)
class Run:
    """What a report is about, and how far it went."""

    subject: dict[str, Any]
    effort: str
    until_known: bool
    finished: bool = True

    @property
    def depth(self) -> tuple[int, bool]:
        return list(EFFORTS).index(self.effort), self.until_known


@dataclass(frozen=True)
class Extras:
    """The outcome of a game's own analyses."""

    # By file name.
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    # By level: shares, each with its `measure`, for the table of all levels.
    shares: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    # What the game's template may use. `Report` takes those that it has a field for.
    context: Mapping[str, Any] = field(default_factory=dict)


class ReportHooks:
    # A Jinja template that extends "report.html".
    template: Path | None = None
    # The files of `Extras.tables`, which must be known before the work.
    tables: Collection[str] = ()

    def __init__(self, setup: ResolvedSetup) -> None:
        self.setup = setup

    @property
    def subject(self) -> dict[str, Any]:
        """All that decides the games."""
        return parse_json(to_json(self.setup.deciding(self.setup.to_document())))

    @property
    def copies(self) -> Mapping[str, str]:
        """The files, by name, from which the set-up can be opened again."""
        return {}

    def is_copy(self, path: Path) -> bool:
        """Say whether a file that bears a name in `copies` holds this very set-up."""
        return False

    def unlisted(self, folder: Path, names: Collection[str]) -> tuple[Run | None, Collection[str]]:
        """Recognise a report that has no manifest, and say which of these files it wrote."""
        return None, ()

    def extras(self, found: Balance, replayed: int, run: RunOptions) -> Extras:
        return Extras()

    def sections(self, found: Balance) -> Mapping[str, object]:
        """Give further sections by title, each as text, a DataFrame or a matplotlib figure."""
        return {}
