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


class Candidate(NamedTuple):
    """`what` names it, and `steps` spell it out. Candidates of a `kind` are much alike."""

    kind: str
    what: str
    setup: ResolvedSetup
    # Its name among the changes of what-if, if it is one of those.
    key: str = ""
    steps: Sequence[str] = ()


class Suggestion(NamedTuple):
    """The role's share `before` and `after`, and all the shares that were `found` after."""

    candidate: Candidate
    before: Row
    after: Row
    change: Row
    found: Advantage


def suggestions(
    candidates: Sequence[Candidate],
    is_sound: Callable[[ResolvedSetup], bool],
    before: Results,
    role: Role,
    games: tuple[int, int],
    margin: float,
    seed: int,
    run: RunOptions,
) -> list[Suggestion]:
    """Give up to three changes that surely bring a role's share nearer to even, the fairest first.

    The players are those of `before`. The `games` are for a whole heat, and for one finalist.
    """
    players, even = study_of(before).players, 1 / study_of(before).setup.seats
    heat, final = games
    work = (heat * _HEATS + final * (MOST + 1)) * cost_of(study_of(before).setup, players[0])

    def study(stage: int, number: int) -> Study:
        setup = candidates[number].setup
        return Study.checked(setup, players, child_seed(seed, stage, number), setup.usual_first)

    with tallied(run.progress, work, "Trying changes") as played:
        track = Track(run, played)
        ranked = _raced([study(0, n) for n in range(len(candidates))], heat, track)
        sound = (n for n in ranked if is_sound(candidates[n].setup))
        finalists = list(itertools.islice(sound, MOST))
        kinds = {candidates[n].kind for n in finalists}
        other = (n for n in ranked if candidates[n].kind not in kinds)
        finalists += [n for n in itertools.islice(other, 1) if is_sound(candidates[n].setup)]
        finals = {n: study(1, n) for n in finalists}
        runs = {n: track.results(one, _in_rounds(one, final)) for n, one in finals.items()}

    def share(results: Results) -> Row:
        return role.row(advantage_at(results, margin, ALPHA / len(runs), False, together=False))

    found = []
    for number, results in sorted(runs.items(), key=lambda pair: gap(pair[1])):
        old, new = share(before), share(results)
        # A game that nobody wins any more is even, and no remedy.
        is_spoilt = is_stalled(results) or is_mostly_drawn(results) > is_mostly_drawn(before)
        if is_spoilt or not new["games"] or gap(results) >= gap(before):
            continue
        change, farthest = difference(old, new), max(new["high"] - even, even - new["low"])
        if is_clear(change) and farthest < abs(old["share"] - even):
            measured = advantage(results, margin=margin)
            found.append(Suggestion(candidates[number], old, new, change, measured))
    return found[:MOST]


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
