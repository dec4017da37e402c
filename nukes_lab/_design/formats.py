"""Which format of play evens a game without a guess about the players' skill."""

import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from nukes_lab._analysis.advantage import insist_on_rivals
from nukes_lab._analysis.hooks import analysis_hooks
from nukes_lab._analysis.levels import Level, level_of
from nukes_lab._analysis.phrases import likely, sentence, whole_percent
from nukes_lab._analysis.verdicts import FAIR, MARGIN, SEVERITY, UNFAIR, UNKNOWN, checked_margin
from nukes_lab._core.effort import effort_named
from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import checked_seed
from nukes_lab._core.policy import PolicyLike
from nukes_lab._core.progress import Progress, tallied
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import counted
from nukes_lab._design.format_rules import LETTERS, LIST, Format, all_formats, obstacles
from nukes_lab._design.format_trials import DECIDED, FAIRNESS, STRONGER, WORK, FormatTrials
from nukes_lab._design.hooks import design_hooks
from nukes_lab._design.plans import Plan
from nukes_lab._design.racing import Track
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import unplayed
from nukes_lab._simulation.study import Study

_COLUMNS = ["format", "level", "measure", "who", "share", "low", "high", "out_of", "games"]
_COLUMNS += ["players", "verdict"]
# A format must decide at least this share of its games or matches, at every level.
_DECIDES = 0.8
# A simpler tie-break is preferred unless another gives the stronger player this much more.
_WORTH_A_RULE = 0.03


@dataclass(frozen=True, repr=False, eq=False)
class Formats:
    """`table` has a row for each format, level and measure. A share is `out_of` games or matches.

    "fairness" is the share that `who` wins between equals, "decided" the share that has a winner,
    and "stronger wins" the stronger player's share of those. `handicaps` is the printed list,
    whose set-ups go by letter from A.
    """

    layout: Any
    table: pd.DataFrame
    handicaps: tuple[Any, ...]
    cautions: tuple[str, ...]
    notice: str | None
    _formats: Mapping[str, Format] = field(kw_only=True)
    _levels: Mapping[str, Level] = field(kw_only=True)
    _even: float = field(kw_only=True)
    _margin: float = field(kw_only=True)

    @property
    def recommended(self) -> str | None:
        """The name of the simplest format that works, as `export` takes it, or None."""
        working = [name for name in self._formats if not self._flaw(name)]
        if single := [name for name in working if not self._formats[name].is_match]:
            return single[0]
        best = max(map(self._reward, working), default=0.0)
        return next((name for name in working if self._reward(name) >= best - _WORTH_A_RULE), None)

    @property
    def headline(self) -> str:
        best = self.recommended
        open_ones = [name for name in self._formats if self._flaw(name) == _IN_DOUBT]
        hope = ""
        if open_ones and (best is None or self._formats[best].is_match):
            name = min(open_ones, key=self._gap)
            hope = (
                f" For a single game, {self._formats[name].title} came closest, and is not yet "
                f"known to be fair: {self._fairness(self._worst(name))}."
            )
        if best is None:
            lead = "No format is yet known to work." if hope else "None of these formats works."
            return lead + (hope or " Change the set-up itself, with a handicap or the optimiser.")
        one, decided = self._formats[best], self._rows(best, DECIDED)
        least = decided.loc[decided["share"].idxmin()]
        why = "Everyone has every seat once" if one.is_match else "It is fair at every level tried"
        if not self._pays(best):
            which = "It was not" if any(map(self._pays, self._formats)) else "No format was"
            hope = f" {which} shown to favour the stronger player.{hope}"
        return (
            f"{'Play' if one.is_match else 'Use'} {one.title}. {why}, and at worst it gives a "
            f"winner in {self._amount(least)}, {self._levels[least['level']].between}.{hope}"
        )

    @property
    def findings(self) -> list[str]:
        """A line for each format, and under it one for each level."""
        lines = []
        for name, one in self._formats.items():
            lines.append(sentence(f"{one.title} ({name}): {self._flaw(name) or 'it works'}"))
            for _, rows in self.table[self.table["format"] == name].groupby("level", sort=False):
                fairness, decided, *skill = (row for _, row in rows.iterrows())
                parts = [self._fairness(fairness), f"{self._amount(decided)} have a winner"]
                parts += [f"in {r['players']}, the stronger wins {self._amount(r)}" for r in skill]
                lines.append("  " + sentence("; ".join(parts)))
        return lines

    @property
    def basis(self) -> str:
        return (
            f"A format works if it is fair (within {100 * self._margin:g} points of "
            f"{self._even:.0%}) and gives a winner {_DECIDES:.0%} of the time at every level, and "
            "if the stronger player surely does better in it, provided that they do in any such "
            "format. Shares of wins leave out games and matches without a winner."
        )

    def __repr__(self) -> str:
        lines = [self.notice, self.headline, *self.findings, self.basis, *self.cautions]
        return "\n".join(filter(None, lines))

    def _rows(self, name: str, measure: str) -> pd.DataFrame:
        return self.table[(self.table["format"] == name) & (self.table["measure"] == measure)]

    def _worst(self, name: str) -> pd.Series:
        rows = self._rows(name, FAIRNESS)
        gaps = (rows["share"].fillna(self._even) - self._even).abs()
        return rows.loc[(rows["verdict"].map(SEVERITY) + gaps).idxmax()]

    def _gap(self, name: str) -> float:
        return float((self._rows(name, FAIRNESS)["share"] - self._even).abs().max())

    def _pays(self, name: str) -> bool:
        """Say whether the stronger player surely does better, at the strongest level."""
        return bool((self._rows(name, STRONGER)["low"].tail(1) > self._even).any())

    def _reward(self, name: str) -> float:
        """Rate a format by how often it decides, and by how much of that is skill."""
        skill = self._rows(name, STRONGER)["share"].tail(1).sum() if self._pays(name) else 1.0
        return float(self._rows(name, DECIDED)["share"].min() * (skill - self._even))

    def _flaw(self, name: str) -> str:
        flaw = self._flaw_between_equals(name)
        # Too few games, or a game of pure luck, are no fault of a format's, unless another works.
        if flaw in ("", _IN_DOUBT) and not self._pays(name):
            paying = filter(self._pays, self._formats)
            if not all(map(self._flaw_between_equals, paying)):
                return "the stronger player is not shown to do better in it"
        return flaw

    def _flaw_between_equals(self, name: str) -> str:
        verdict = self._worst(name)["verdict"]
        if verdict == UNFAIR:
            return "it is unfair"
        if self._rows(name, DECIDED)["share"].min() < _DECIDES:
            return "it too often has no winner"
        return "" if verdict == FAIR else _IN_DOUBT

    def _fairness(self, row: pd.Series) -> str:
        between = self._levels[row["level"]].between
        players = "" if row["players"] in between else f" ({row['players']})"
        return f"{between}{players}, {row['who']} wins {self._amount(row)}"

    def _amount(self, row: pd.Series) -> str:
        is_match = self._formats[row["format"]].is_match
        whole = counted(row["out_of"], *(("match", "matches") if is_match else ("game", "games")))
        return (
            f"{whole_percent(row['share'])} of {whole} ({likely(row)})" if row["out_of"] else whole
        )


_IN_DOUBT = f"whether it is fair is {UNKNOWN}"


def compare_formats(
    layout: Any,
    *,
    effort: str = "normal",
    rules: Any = None,
    seed: int = 0,
    margin: float = MARGIN,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
    levels: PolicyLike | Iterable[PolicyLike] | None = None,
    budget: float = 1.0,
) -> Formats:
    """Measure the pie rule, choosing from a list of handicaps, and matches with several tie-breaks.

    Each is measured for fairness, for how often it has a winner, and for how often that is the
    stronger player. `levels` and `budget` are as for `find_handicap`. Stopping it raises
    KeyboardInterrupt.
    """
    chosen, margin, seed = effort_named(effort), checked_margin(margin), checked_seed(seed)
    hooks = design_hooks(resolve(layout, rules, edition))
    insist_on_rivals(hooks.setup.seats)
    hooks = design_hooks(hooks.with_pie(False) or hooks.setup)
    setup, plan, unfit = hooks.setup, Plan.checked(hooks, chosen, levels, budget), obstacles(hooks)
    formats = {name: one for name, one in all_formats(hooks).items() if name not in unfit}
    games, rows, named = chosen.optimiser_games[1], [], {}
    cautions = list(dict.fromkeys(unfit.values()))
    work = plan.work(games) * sum(WORK.get(name, 0) for name in formats)
    with (
        RunOptions(workers, False, stop) as run,
        tallied(progress, work, "Comparing formats") as played,
    ):
        for number, player in enumerate(plan.levels):
            level = level_of(unplayed(Study.checked(setup, player, seed, None)))
            named[level.name], each = level, plan.games(player, games)
            trials = FormatTrials(
                hooks, Track(run, played), player, each, child_seed(seed, number), margin
            )
            for name, one in formats.items():
                rows += [{"format": name, "level": level.name} | row for row in trials.rows(one)]
            cautions += _of_the_list(trials, level)
    cautions += analysis_hooks(setup).cautions(plan.levels)
    cautions += analysis_hooks(setup).limits([plan.levels[-1]] * setup.seats, True)
    listed = hooks.handicap_list() if LIST in formats else []
    return Formats(
        setup.layout,
        pd.DataFrame(rows)[_COLUMNS],
        tuple(hooks.offered(one, "").layout for one in listed),
        tuple(cautions),
        setup.notice,
        _formats=formats,
        _levels=named,
        _even=1 / setup.seats,
        _margin=margin,
    )


def _of_the_list(trials: FormatTrials, level: Level) -> list[str]:
    if trials.choice is None:
        return []
    chose = (
        f"{level.between}, the list's figures are for set-up {LETTERS[trials.choice]}, which other "
        "games showed as the most even; a worse choice gives more to the person who takes a seat"
    )
    unseen = [f"no set-up of the list was seen to favour seat {s}" for s in trials.unfavoured]
    return list(map(sentence, [chose, *unseen]))
