"""The heat map of starts, measured in the background."""

import ipywidgets as w

from nukes_lab._core.running import RunOptions
from nukes_lab._games.risk_legacy.analyses.continents import (
    BONUS_PLAYER,
    Continents,
    continents_of,
    other_levels,
)
from nukes_lab._games.risk_legacy.analyses.opening import risk_setup
from nukes_lab._games.risk_legacy.analyses.sample import Trial
from nukes_lab._games.risk_legacy.analyses.starts import Starts, dealt_starts
from nukes_lab._games.risk_legacy.drawing.answers import starts_map
from nukes_lab._plots.scenes import as_svg
from nukes_lab._widgets import parts
from nukes_lab._widgets.hooks import widget_hooks
from nukes_lab._widgets.parts import button, dropdown, note, row
from nukes_lab._widgets.source import Source


class StartsPanel:
    def __init__(self, source: Source, seed: int) -> None:
        self._source, self._seed = source, seed
        self._starts: Starts | None = None
        self._continents: Continents | None = None
        self._job, self._stale = parts.Job(self._describe), w.HTML()
        self._view = parts.styled(w.HTML(), "nl-starts")
        self._games = dropdown("Games", [(f"{n:,}", n) for n in (2_000, 6_000, 20_000)])
        self._buttons = [
            button("Measure the starts", lambda: self.run(False), main=True),
            button("Find even bonuses", lambda: self.run(True), "It plays five times as many"),
        ]
        self._adopt = button("Use these bonuses", self._use)
        self.widget = parts.stack(
            w.HTML(parts.title("Starts and continents")),
            row(self._games, *self._buttons, self._adopt, self._job.controls),
            self._job.message,
            self._stale,
            self._view,
        )
        source.follow(self._describe)
        self._describe()

    def run(self, evens: bool) -> None:
        setup, games, job = risk_setup(self._source.setup), self._games.value, self._job

        def measure() -> None:
            with RunOptions(None, job.report, job.stop) as run:
                trial = Trial.checked(
                    setup, BONUS_PLAYER if evens else None, games, self._seed, run
                )
                found = continents_of(setup, trial, other_levels(setup)) if evens else None
                starts = found.before if found else dealt_starts(setup, trial)
            lines = [*(found or starts).findings.values()]
            lines += found.remedy.splitlines() if found else []
            picture = as_svg(starts_map(starts), "Share of the wins, by start")
            self._starts, self._continents = starts, found
            self._view.value = parts.bullets([*lines, *starts.cautions]) + picture

        job.start(measure)

    @property
    def _is_stale(self) -> bool:
        now = widget_hooks(self._source.setup).subject
        return self._starts is not None and widget_hooks(self._starts.setup).subject != now

    def _use(self) -> None:
        if self._continents and not self._is_stale:
            setup, evened = risk_setup(self._source.setup), self._continents.evened.board
            self._source.change(setup.with_board(setup.board.replace(continents=evened.continents)))

    def _describe(self) -> None:
        is_stale = self._is_stale
        for one in self._buttons:
            one.disabled = self._job.running
        self._stale.value = note("The map or its rules have changed since." * is_stale, "doubt")
        (self._view.add_class if is_stale else self._view.remove_class)("nl-stale")
        parts.reveal(self._adopt, self._continents and self._continents.after and not is_stale)
