"""The work that follows a verdict: its causes, the openings, and changes to try."""

import enum
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from nukes_lab._analysis import causes
from nukes_lab._analysis.advantage import advantage
from nukes_lab._analysis.balance import Balance, curve_of
from nukes_lab._analysis.causes import Outcome, Row, Typical
from nukes_lab._analysis.counting import starters_in
from nukes_lab._analysis.curve import Role, home_role, order_role, rotates
from nukes_lab._analysis.hooks import analysis_hooks
from nukes_lab._analysis.intervals import shares
from nukes_lab._analysis.links import Links, Start, links_in, starts_of
from nukes_lab._analysis.verdicts import FAIR
from nukes_lab._core.effort import Effort, Tier
from nukes_lab._core.game import notation
from nukes_lab._core.policy import Player
from nukes_lab._core.running import RunOptions
from nukes_lab._design.hooks import design_hooks
from nukes_lab._design.racing import FEW_SEATS
from nukes_lab._design.suggestions import Suggestion, suggestions
from nukes_lab._report.hooks import ReportHooks
from nukes_lab._review.first_turns import first_turns
from nukes_lab._review.openings import Openings, openings_of
from nukes_lab._simulation.python_setup import PythonSetup
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import run_each
from nukes_lab._simulation.study import Study

# Games for one experiment, first turn and change, as parts of those of a level that judges.
_EXPERIMENT, _OPENING, _CHANGE, _READ = 1 / 8, 1 / 30, 1 / 7, 1 / 3
_FEWEST, _FEWEST_FOR_A_CHANGE, _FEWEST_READ = 24, 96, 720
_OPENINGS = 6
# The clock is left alone if it ends fewer of the games than this.
_RARELY = 0.05
# So many calls of `play` in Python cost as much as a compiled game.
_CALLS = 600
# The verdict's own seeds have short paths, which this keeps clear of.
_PATH = 1_000


class Search(enum.Enum):
    """How the search for changes went, or why there was none."""

    NOT_NEEDED, NO_LEAN, NO_CANDIDATES, TOO_QUICK, OTHER_PLAYERS, DONE, STOPPED = range(7)


@dataclass
class Inquiry:
    """What is seen in games is seen at the level that decides the verdict.

    Experiments take many games, and so are played by `judge`, who does not search.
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

    @cached_property
    def judge(self) -> Player:
        return self.hooks.setup.usual_player(min(Tier.JUDGING, self.effort.top))

    @cached_property
    def endings(self) -> list[tuple[str, Row, Row]]:
        return causes.by_ending(self.results, self.order)

    def carry_out(self) -> None:
        """Do each part in turn. A stop leaves those that were finished."""
        with self.run.interruptible():
            self.typical = causes.typical_game(self.results, curve_of(self.found).role)
            self.run.insist_on_finishing()
            has_openings = self.hooks.has_openings
            read = max(_FEWEST_READ, round(_READ * self.effort.games[Tier.JUDGING]))
            read = read // max(1, self.hooks.setup.seats // 2)
            starts = starts_of(self.results, read, self.run.progress) if has_openings else []
            self.links = links_in(starts, self.hooks.choices)
            self.usual_openings = _usual_openings(starts, self.results)
            self._try_clock()
            if has_openings:
                self._try_openings()
            if self.effort.name != "quick":
                self.places = self._outcomes(self.hooks.place_experiments(self.links, self._firsts))
            self.search = self._try_changes()

    @cached_property
    def _budget(self) -> float:
        """How many of the judge's games cost as much as a level of the usual kind."""
        setup = self.hooks.setup
        expense = design_hooks(setup).expense(self.judge)
        if isinstance(setup, PythonSetup):
            trial = setup.trial
            searched = getattr(self.judge, "nodes", 0) * trial.decisions / trial.games
            expense = max(expense, (1 + searched) * trial.actions / trial.games / _CALLS)
        return self.effort.games[Tier.JUDGING] / expense

    def _games(self, part: float, fewest: int = _FEWEST) -> int:
        return max(fewest, round(part * self._budget))

    def _seed(self, *path: int) -> int:
        return child_seed(self.results.seed, _PATH, *path)

    @property
    def _firsts(self) -> list[int]:
        starters = starters_in(self.results)
        return starters if len(starters) <= FEW_SEATS else starters[:1]

    @cached_property
    def baseline(self) -> Results:
        """The judge's games on the set-up as it is."""
        if self.judge.name in self.found.results:
            return self.found.results[self.judge.name]
        setup, games = self.hooks.setup, self._games(2 * _CHANGE, _FEWEST_FOR_A_CHANGE)
        study = Study.checked(setup, self.judge, self._seed(0), setup.usual_first)
        played = list(run_each([(study, games)], games, self.run))
        self.run.insist_on_finishing()
        return played[0]

    def _outcomes(self, experiments: Sequence[causes.Experiment], part: int = 1) -> list[Outcome]:
        if not experiments:
            return []
        games = self._games(_EXPERIMENT)
        return causes.outcomes(experiments, self.baseline, games, self._seed(1, part), self.run)

    def _try_clock(self) -> None:
        clock = analysis_hooks(self.hooks.setup).clock
        if any(name == clock and share["share"] >= _RARELY for name, share, _ in self.endings):
            self.clock = self._outcomes(self.hooks.clock_experiments(self.order, self._firsts), 0)

    def _try_openings(self) -> None:
        """Play on from every first turn, if the effort can pay for that."""
        setup, games = self.hooks.setup, self._games(_OPENING)
        first = None if setup.usual_first is None else 0
        turns, _ = first_turns(setup.start(first), 1, 0)
        # Heats give each turn six games or more, and then half as many turns as much again.
        if turns and games * min(len(turns), _OPENINGS) + 12 * len(turns) <= self._budget / 2:
            study = Study.checked(setup, self.judge, self._seed(2), first)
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
        if not (candidates := self.hooks.candidates(self._seed(3))):
            return Search.NO_CANDIDATES
        if self.effort.name == "quick":
            return Search.TOO_QUICK
        before = advantage(self.baseline, margin=deciding.margin)
        if _lean(role.row(before), curve.even) != lean:
            return Search.OTHER_PLAYERS
        if role.first is not None and rotates(before):
            # A change may fix who starts, and then has no games of another starter.
            roles = order_role(before), home_role(before)
            role = max(roles, key=lambda one: abs(one.row(before)["share"] - curve.even))
        games = self._games(2 * _CHANGE), self._games(_CHANGE, _FEWEST_FOR_A_CHANGE)
        self.aim, self.candidates = role, len(candidates)
        is_sound, seed = self.hooks.is_sound, self._seed(4)
        self.changes = suggestions(
            candidates, is_sound, self.baseline, role, games, deciding.margin, seed, self.run
        )
        return Search.DONE


def _lean(row: Row, even: float) -> int:
    return int(row["low"] > even) - int(row["high"] < even)


def _usual_openings(starts: Sequence[Start], results: Results) -> list[Row]:
    """Give the first turns that the players of one seat chose most, as rows of `Openings`."""
    starts = [start for start in starts if start.turns and start.winner >= 0]
    seat = min((start.turns[0][0] for start in starts), default=0)
    by_turn: dict[tuple[str, ...], list[Start]] = {}
    for start in (one for one in starts if one.turns[0][0] == seat):
        by_turn.setdefault(tuple(map(notation, start.turns[0][1])), []).append(start)
    rows: list[dict[str, Any]] = []
    for turn, games in sorted(by_turn.items(), key=lambda pair: -len(pair[1]))[:_OPENINGS]:
        replies = Counter(tuple(map(notation, t[1])) for one in games for t in one.turns[1:2])
        won = shares(sum(one.player == seat for one in games), len(games), results.players)
        reply = list(max(replies, key=replies.__getitem__, default=()))
        rows.append({"actions": list(turn), "reply": reply, "seat": seat, **won})
    return rows
