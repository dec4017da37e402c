"""A short race among single changes, whose winners are measured again on fresh games."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from nukes_lab._analysis.advantage import Advantage, advantage, advantage_at
from nukes_lab._analysis.causes import Row, is_clear
from nukes_lab._analysis.counting import is_mostly_drawn, is_stalled
from nukes_lab._analysis.curve import Role
from nukes_lab._analysis.intervals import ALPHA, difference
from nukes_lab._analysis.levels import Level, level_of
from nukes_lab._analysis.verdicts import MARGIN
from nukes_lab._core.progress import tallied
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._design.racing import Track, cost_of, gap, wins_in
from nukes_lab._simulation.results import Results, study_of
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.study import Study

MOST = 3
# Each heat keeps this part of its field. A candidate never plays fewer games than these.
_KEPT, _HEATS, _FEWEST = 0.4, 3, 12
# At a stronger level, a change may leave no more than this part of the worst gap.
_LEFT = 0.75


class Candidate(NamedTuple):
    """`what` names it, and `steps` spell it out. Candidates of a `kind` are much alike."""

    kind: str
    what: str
    setup: ResolvedSetup
    # Its name among the changes of what-if, if it is one of those.
    key: str = ""
    steps: Sequence[str] = ()


class Effect(NamedTuple):
    """At one level: the role's share `before` and `after`, and all that was `found` after."""

    level: Level
    before: Row
    after: Row
    change: Row
    found: Advantage
    results: Results


class Suggestion(NamedTuple):
    """It has an effect for each level at which it was measured, the weakest first."""

    candidate: Candidate
    effects: Sequence[Effect]

    @property
    def gap(self) -> float:
        return max(gap(effect.results) for effect in self.effects)


def suggestions(
    candidates: Sequence[Candidate],
    is_sound: Callable[[ResolvedSetup], bool],
    levels: Sequence[tuple[Results, int]],
    role: Role,
    heat: int,
    margin: float,
    seed: int,
    run: RunOptions,
) -> list[Suggestion]:
    """Give up to three changes that bring a role's share nearer to even, the fairest first.

    Each of the `levels` is the games on the set-up as it is, and how many a finalist plays there.
    The first level runs the race, with `heat` games a heat, and a change must clearly help there.
    The others are dear, so their few games can only rule a change out.
    """
    (before, final), *stronger = levels
    setup = study_of(before).setup
    costs = [cost_of(setup, study_of(results).players[0]) for results, _ in levels]
    work = (heat * _HEATS + final) * costs[0]
    work += MOST * sum(cost * games for cost, (_, games) in zip(costs, levels, strict=True))

    def study(stage: int, number: int, like: Results = before) -> Study:
        changed, players = candidates[number].setup, study_of(like).players
        return Study.checked(changed, players, child_seed(seed, stage, number), changed.usual_first)

    def effect(stage: int, number: int, old: Results, games: int) -> Effect:
        fresh = study(stage, number, old)
        new = track.results(fresh, _in_rounds(fresh, games))
        # Only one end of a range can call a change helpful, so the finalists share twice ALPHA.
        was, now = (_share(one, role, 2 * ALPHA / max(len(finalists), 2)) for one in (old, new))
        measured = advantage(new, margin=margin)
        return Effect(level_of(old), was, now, difference(was, now), measured, new)

    with tallied(run.progress, work, "Trying changes") as played:
        track = Track(run, played)
        ranked = _raced([study(0, n) for n in range(len(candidates))], heat, track)
        sound = (n for n in ranked if is_sound(candidates[n].setup))
        finalists = list(itertools.islice(sound, MOST))
        kinds = {candidates[n].kind for n in finalists}
        other = (n for n in ranked if candidates[n].kind not in kinds)
        finalists += [n for n in itertools.islice(other, 1) if is_sound(candidates[n].setup)]
        finals = {n: effect(1, n, before, final) for n in finalists}
        found: list[Suggestion] = []
        for number in sorted(finals, key=lambda n: gap(finals[n].results)):
            if len(found) < MOST and _helps(finals[number], before, role):
                checks = [effect(2 + n, number, *level) for n, level in enumerate(stronger)]
                one = Suggestion(candidates[number], [finals[number], *checks])
                found += [one] * _holds(one, [results for results, _ in levels])
    return sorted(found, key=lambda one: one.gap)


def _share(results: Results, role: Role, alpha: float) -> Row:
    return role.row(advantage_at(results, MARGIN, alpha, False, together=False))


def _helps(effect: Effect, before: Results, role: Role) -> bool:
    """It must move the share by more than luck, and not as far to the other side of even."""
    new, even = _share(effect.results, role, 2 * ALPHA), 1 / study_of(before).setup.seats
    if _is_spoilt(effect.results, before) or not new["games"] or gap(effect.results) >= gap(before):
        return False
    farthest = max(new["high"] - even, even - new["low"])
    return is_clear(effect.change) and farthest < abs(effect.before["share"] - even)


def _holds(one: Suggestion, levels: Sequence[Results]) -> bool:
    """At each stronger level, both the role's gap and the widest gap must shrink."""
    even = 1 / study_of(levels[0]).setup.seats
    own = max(abs(effect.before["share"] - even) for effect in one.effects)
    return all(
        not _is_spoilt(effect.results, old)
        and gap(effect.results) < _LEFT * max(map(gap, levels))
        and abs(effect.after["share"] - even) < _LEFT * own
        for effect, old in zip(one.effects[1:], levels[1:], strict=True)
    )


def _is_spoilt(after: Results, before: Results) -> bool:
    """A game that nobody wins any more is even, and no remedy."""
    return is_stalled(after) or is_mostly_drawn(after) > is_mostly_drawn(before)


def _raced(studies: Sequence[Study], games: int, track: Track) -> list[int]:
    """Rank the studies by how even they are. The best play on, heat by heat."""
    field, out, each = list(range(len(studies))), list[int](), 0

    def unevenness(number: int) -> float:
        study = studies[number]
        wins = wins_in(study, track.rows(study, _in_rounds(study, each)))
        return float(np.abs(wins.shares - 1 / study.setup.seats).max() + wins.unfinished / 2)

    for _ in range(_HEATS):
        if len(field) <= MOST:
            break
        each += max(_FEWEST, games // len(field))
        field.sort(key=unevenness)
        kept = max(MOST, round(_KEPT * len(field)))
        field, out = field[:kept], field[kept:] + out
    return field + out


def _in_rounds(study: Study, games: int) -> int:
    """Round to a whole number of games for each starter and net, unless that costs far more."""
    a_round = study.batch.starters * study.batch.nets
    return a_round * round(games / a_round) or games
