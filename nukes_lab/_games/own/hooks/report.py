"""A user's set-up in a report: the sections that it adds, and how a command names it."""

import contextlib
import sys
from collections.abc import Mapping, Sequence

from nukes_lab._analysis.balance import Balance
from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import InputError
from nukes_lab._core.options import typed
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._design.suggestions import Candidate
from nukes_lab._games.own.setup import OwnSetup
from nukes_lab._report.commands import Commands, near
from nukes_lab._report.hooks import Recipe, ReportHooks, rule_words


class _OwnReport(ReportHooks):
    setup: OwnSetup

    def sections(self, found: Balance) -> Mapping[str, object]:
        sections = self.setup.supplied("sections")
        return dict(sections(found)) if callable(sections) else {}

    def source(self, setup: ResolvedSetup, commands: Commands) -> Sequence[str] | None:
        kind = type(setup.given)
        module = sys.modules.get(kind.__module__)
        file = getattr(module, "__file__", None) or ""
        # A script would run again, and a module of a package cannot be run as a file.
        is_alone = kind.__module__ != "__main__" and not getattr(module, "__package__", None)
        if is_alone and file.endswith(".py") and getattr(module, kind.__name__, None) is kind:
            with contextlib.suppress(InputError):
                if resolve(kind, {n: typed(v) for n, v in setup.changed.items()}) == setup:
                    return [f"{near(file)}:{kind.__name__}", *rule_words(setup.changed)]
        return None

    def recipe(self, candidate: Candidate, name: str, commands: Commands) -> Recipe:
        own = self.setup.supplied("changes")
        if self.source(candidate.setup, commands) is None and callable(own):
            key = next(key for key in dict(own()) if str(key) == candidate.key)
            changed = f"dict(setup.changes())[{key!r}]"
            return Recipe(commands.call("report", changed, repr(commands.path(name))), {})
        return super().recipe(candidate, name, commands)


HOOKS = _OwnReport
