"""The work that follows a verdict: its causes, the openings, and changes to try."""

import enum
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from nukes_lab._analysis import causes
from nukes_lab._analysis.advantage import advantage
from nukes_lab._analysis.balance import Balance, curve_of
from nukes_lab._analysis.causes import Outcome, Row, Typical
from nukes_lab._analysis.counting import starters_in
from nukes_lab._analysis.curve import Role, home_role, order_role, rotates
from nukes_lab._analysis.hooks import analysis_hooks
from nukes_lab._analysis.intervals import Confidence, across_nets
from nukes_lab._analysis.levels import planned_games
from nukes_lab._analysis.links import Links, Start, links_in, starts_of
from nukes_lab._analysis.verdicts import FAIR
from nukes_lab._core.effort import STUDIED, Effort
from nukes_lab._core.game import notation
from nukes_lab._core.running import RunOptions
from nukes_lab._design.racing import FEW_SEATS
from nukes_lab._design.suggestions import Suggestion, suggestions
from nukes_lab._report.hooks import ReportHooks
from nukes_lab._review.first_turns import first_turns
from nukes_lab._review.openings import Openings, openings_of
from nukes_lab._simulation.results import Results, study_of
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.study import Study

# As parts of the judge's games in the verdict: those of an experiment on the clock and on a place,
# of a first turn and of a heat among changes, and those that are read for their early turns.
_CLOCK, _PLACE, _OPENING, _HEAT, _READ = 1 / 15, 1 / 20, 1 / 40, 1 / 10, 1 / 4
# A finalist plays within these parts, and more the smaller the edge: this over its square.
_FINAL, _SHOWS_AN_EDGE = (1 / 16, 1 / 6), 3.5
# At the strongest level a finalist plays this part of the verdict's games.
_CHECK = 1 / 24
_FEWEST, _FEWEST_FOR_A_CHANGE, _FEWEST_TO_CHECK, _FEWEST_READ = 24, 96, 48, 450
# With fewer games each, playing out the first turns would not tell them apart.
_OPENINGS, _FEWEST_FOR_AN_OPENING = 6, 120
# The clock is left alone if it ends fewer of the games than this.
_RARELY = 0.05
# The verdict's own seeds have short paths, which this keeps clear of.
_PATH = 1_000


class Search(enum.Enum):
    """How the search for changes went, or why there was none."""

    NOT_NEEDED, NO_LEAN, SMALL, NO_CANDIDATES, TOO_QUICK, OTHER_PLAYERS, DONE, STOPPED = range(8)


@dataclass
class Inquiry:
    """What is seen in games is seen at the level that decides the verdict.

    Experiments take many games, and so are played by the weakest level that counts, the judge.
    """

    hooks: ReportHooks
    found: Balance
    effort: Effort
    run: RunOptions
    typical: Typical | None = None
    links: Links | None = None
    clock: Sequence[Outcome] = ()
    places: Sequence[Outcome] = ()
    openings: Openings | None = None
    usual_openings: list[Row] = field(default_factory=list)
    search: Search = Search.STOPPED
    candidates: int = 0
    changes: Sequence[Suggestion] = ()
    # Whose share the changes were to even.
    aim: Role = field(default_factory=Role)

    @property
    def results(self) -> Results:
        return self.found.results[curve_of(self.found).deciding]

    @property
    def order(self) -> Role:
        """The place in the order of play that is least even."""
        return order_role(self.found.advantages[curve_of(self.found).deciding])

    @property
    def baseline(self) -> Results:
        """The judge's games on the set-up as it is."""
        return self._levels[0]

    @property
    def _levels(self) -> list[Results]:
        """Those that count and can play a changed set-up, which studied players cannot."""
        return [self.found.results[key] for key in curve_of(self.found).verdicts if key != STUDIED]

    @cached_property
    def endings(self) -> list[tuple[str, Row, Row]]:
        return causes.by_ending(self.results, self.order)

    def carry_out(self) -> None:
        """Do each part in turn. A stop leaves those that were finished."""
        with self.run.interruptible():
            self.typical = causes.typical_game(self.results, curve_of(self.found).role)
            self.run.insist_on_finishing()
            has_openings = self.hooks.has_openings
            read = self._games(_READ, _FEWEST_READ) // max(1, self.hooks.setup.seats // 2)
            starts = starts_of(self.results, read, self.run.progress) if has_openings else []
            self.links = links_in(starts, self.hooks.choices)
            self.usual_openings = _usual_openings(starts, self.results)
            self._try_clock()
            if has_openings:
                self._try_openings()
            if self.effort.name != "quick":
                experiments = self.hooks.place_experiments(self.links, self._firsts)
                self.places = self._outcomes(experiments, _PLACE, 1)
            self.search = self._try_changes()

    def _games(self, part: float, fewest: int = _FEWEST) -> int:
        return max(fewest, round(part * planned_games(study_of(self.baseline), self.effort)))

    def _seed(self, *path: int) -> int:
        return child_seed(self.results.seed, _PATH, *path)

    @property
    def _firsts(self) -> list[int]:
        starters = starters_in(self.results)
        return starters if len(starters) <= FEW_SEATS else starters[:1]

    def _outcomes(
        self, experiments: Sequence[causes.Experiment], part: float, path: int
    ) -> list[Outcome]:
        fewest = min(_FEWEST_FOR_A_CHANGE, self._games(1 / 8))
        games, seed = self._games(part, fewest), self._seed(1, path)
        return causes.outcomes(experiments, self.baseline, games, seed, self.run)

    def _try_clock(self) -> None:
        clock = analysis_hooks(self.hooks.setup).clock
        if any(name == clock and share["share"] >= _RARELY for name, share, _ in self.endings):
            experiments = self.hooks.clock_experiments(self.order, self._firsts)
            most = 1 if self.effort.name == "quick" else None
            self.clock = self._outcomes(experiments[:most], _CLOCK, 0)

    def _try_openings(self) -> None:
        """Play on from every first turn, if the effort can pay for that."""
        if (games := self._games(_OPENING)) < _FEWEST_FOR_AN_OPENING:
            return
        setup = self.hooks.setup
        first = None if setup.usual_first is None else 0
        turns, _ = first_turns(setup.start(first), 1, 0)
        # Heats give each turn six games or more, and then half as many turns as much again.
        if turns and games * min(len(turns), _OPENINGS) + 12 * len(turns) <= self._games(1 / 2):
            study = Study.checked(setup, study_of(self.baseline).players, self._seed(2), first)
            openings = openings_of(study, games, _OPENINGS, self.run)
            self.run.insist_on_finishing()
            self.openings = openings

    def _try_changes(self) -> Search:
        curve = curve_of(self.found)
        deciding, role = self.found.advantages[curve.deciding], curve.role
        if self.found.verdict == FAIR:
            return Search.NOT_NEEDED
        if not (lean := _lean(role.row(deciding), curve.even)):
            return Search.NO_LEAN
        if abs(role.row(deciding)["share"] - curve.even) <= deciding.margin:
            return Search.SMALL
        seats, candidates = self.hooks.setup.seats, self.hooks.candidates(self._seed(3))
        candidates = [one for one in candidates if one.setup.seats == seats]
        if self.effort.name == "quick" and (candidates or self.hooks.plays_for_candidates):
            return Search.TOO_QUICK
        if not candidates:
            return Search.NO_CANDIDATES
        before = advantage(self.baseline, margin=deciding.margin)
        if _lean(role.row(before), curve.even) != lean:
            return Search.OTHER_PLAYERS
        if role.first is not None and rotates(before):
            # A change may fix who starts, and then has no games of another starter.
            roles = order_role(before), home_role(before)
            role = max(roles, key=lambda one: abs(one.row(before)["share"] - curve.even))
        edge = max(abs(role.row(before)["share"] - curve.even), 0.01)
        least, most = (self._games(part, _FEWEST_FOR_A_CHANGE) for part in _FINAL)
        levels = [(self.baseline, min(max(round(_SHOWS_AN_EDGE / edge**2), least), most))]
        for top in self._levels[1:][-1:]:
            games = planned_games(study_of(top), self.effort)
            levels.append((top, max(round(_CHECK * games), min(_FEWEST_TO_CHECK, games // 3))))
        self.aim, self.candidates = role, len(candidates)
        is_sound, heat, seed = self.hooks.is_sound, self._games(_HEAT), self._seed(4)
        self.changes = suggestions(
            candidates, is_sound, levels, role, heat, deciding.margin, seed, self.run
        )
        return Search.DONE


def _lean(row: Row, even: float) -> int:
    return int(row["low"] > even) - int(row["high"] < even)


def _usual_openings(starts: Sequence[Start], results: Results) -> list[Row]:
    """Give the first turns that the players of one seat chose most, as rows of `Openings`.

    A turn is cut at its first dice, or the lucky ones would pass for good choices.
    """
    starts = [start for start in starts if start.turns]
    seat = min((start.turns[0][0] for start in starts), default=0)
    by_turn: dict[tuple[str, ...], list[Start]] = {}
    for start in (one for one in starts if one.turns[0][0] == seat):
        by_turn.setdefault(tuple(map(notation, start.unbroken[0])), []).append(start)
    rows: list[dict[str, Any]] = []
    for turn, games in sorted(by_turn.items(), key=lambda pair: -len(pair[1]))[:_OPENINGS]:
        replies = Counter(tuple(map(notation, t)) for one in games for t in one.unbroken[1:2])
        reply = list(max(replies, key=replies.__getitem__, default=()))
        nets = [one.net for one in games]
        won = np.bincount(nets, [one.player == seat for one in games]).astype(int)
        share = across_nets(np.c_[won], np.c_[np.bincount(nets)], results.players, Confidence())
        rows.append({"actions": list(turn), "reply": reply, "seat": seat, **causes.as_row(share)})
    return rows
