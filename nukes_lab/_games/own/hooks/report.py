"""The sections that a user's set-up may add to its report."""

from collections.abc import Mapping

from nukes_lab._analysis.balance import Balance
from nukes_lab._games.own.setup import OwnSetup
from nukes_lab._report.hooks import ReportHooks


class _OwnReport(ReportHooks):
    setup: OwnSetup

    def sections(self, found: Balance) -> Mapping[str, object]:
        sections = self.setup.supplied("sections")
        return dict(sections(found)) if callable(sections) else {}


HOOKS = _OwnReport
