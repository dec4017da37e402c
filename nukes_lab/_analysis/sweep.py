"""Every combination of layouts, players, rulings and set-ups, as one flat table."""

import itertools
import os
import threading
from collections import deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias

import pandas as pd

from nukes_lab._analysis.advantage import advantage
from nukes_lab._analysis.pie import TAKEN
from nukes_lab._analysis.verdicts import MARGIN, checked_margin
from nukes_lab._core.batch import First
from nukes_lab._core.effort import Tier
from nukes_lab._core.entry import load_setup, resolve
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import PathLike
from nukes_lab._core.lists import as_list
from nukes_lab._core.options import typed
from nukes_lab._core.progress import Progress
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import one_line
from nukes_lab._simulation.results import Results, study_of
from nukes_lab._simulation.simulate import run_each
from nukes_lab._simulation.storage import Shelf
from nukes_lab._simulation.study import Study, checked_games

Choices: TypeAlias = Mapping[str, Sequence[Any]] | Iterable[Any] | None


def sweep(
    layouts: Any,
    policies: Iterable[Any] | None = None,
    *,
    rules: Choices = None,
    set_ups: Choices = None,
    games: int = 1_800,
    seed: int = 0,
    first: First = None,
    margin: float = MARGIN,
    out: PathLike | None = None,
    workers: int | None = None,
    client: Any = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> pd.DataFrame:
    """Give a row for each combination and each share of wins, carrying all of its parameters.

    An option that has no effect in any combination, and was left alone, gets no column.
    An entry of `policies` is one player for all seats, or a list by seat: by default "learned",
    or "mcts" in a game without it. `rules` and `set_ups`
    are each a list of options, or map names to lists of values. The starter rotates unless the
    set-up is uneven. With `out`, each combination gets a results folder in it, and resumes.
    If it is stopped, the rows of the last combination that it reached are marked `interrupted`.
    """
    games, margin = checked_games(games), checked_margin(margin)
    sources = as_list(layouts)
    setups = told_apart([resolve(load_setup(source)) for source in sources], sources)
    tables = [None] if policies is None else as_list(policies)
    # All are checked before any is played.
    studies = deque[Study]()
    for given, table, *entries in itertools.product(
        setups, tables, _options(rules), _options(set_ups)
    ):
        setup = given.with_rules(*entries, edition=edition)
        table = (
            given.with_rules(edition=edition).usual_player(Tier.JUDGING) if table is None else table
        )
        studies.append(
            Study.checked(setup, table, seed, setup.usual_first if first is None else first)
        )
    if not studies:
        raise InputError("A sweep needs at least one entry in each of its lists.")
    found, total = [], games * len(studies)
    shown = {name for study in studies for name in _in_effect(study.setup)}
    # Each is taken out, so that its players' tables are freed with its results.
    queue = ((studies.popleft(), games) for _ in range(len(studies)))
    with RunOptions(workers, progress, stop, client) as run:
        with run.interruptible():
            for results in run_each(queue, total, run, None if out is None else Shelf(out)):
                found.append(_rows(results, margin, shown))
        if not found:
            run.insist_on_finishing()
    found[-1]["interrupted"] = run.interrupted
    return pd.concat(found, ignore_index=True)


def told_apart(setups: Sequence[ResolvedSetup], sources: Sequence[object]) -> list[ResolvedSetup]:
    """Add to a name that different set-ups share each one's path, or its place in the list."""

    def named(number: int, setup: ResolvedSetup, source: object) -> ResolvedSetup:
        if all(other == setup for other in setups if other.name == setup.name):
            return setup
        is_file = isinstance(source, str | os.PathLike) and os.path.isfile(source)  # noqa: PTH113
        return setup.renamed(one_line(f"{setup.name} ({source if is_file else number})"))

    return [named(n, *pair) for n, pair in enumerate(zip(setups, sources, strict=True), start=1)]


def _in_effect(setup: ResolvedSetup) -> set[str]:
    """Name the options that bear on its games, and any other that was changed all the same."""
    return set(setup.options).difference(setup.idle).union(setup.changed)


def _rows(results: Results, margin: float, shown: Collection[str]) -> pd.DataFrame:
    found, setup = advantage(results, margin=margin), study_of(results).setup
    columns = {"seed": results.seed, "first": results.first, **dict(found.table.items())}
    columns |= {
        "distinct_games": found.distinct_games,
        "interrupted": False,
        "notice": found.notice,
        "cautions": " ".join(found.cautions),
    }
    if found.pie is not None:
        taken = found.pie.set_index("measure").loc[TAKEN]
        columns |= {"taken": taken["share"], "taken_low": taken["low"], "taken_high": taken["high"]}
    # An option of a user's game may be called as one of our columns is.
    options = {
        f"option_{name}" if name in (*columns, "layout") else name: _plain(value)
        for name, value in setup.options.items()
        if name in shown
    }
    return pd.DataFrame({"layout": setup.name, **options, **columns})


def _plain(value: object) -> object:
    return value if value is None or isinstance(value, str | Real) else typed(value)


def _options(choices: Choices) -> list[Any]:
    if isinstance(choices, Mapping):
        grid = itertools.product(*map(as_list, choices.values()))
        return [dict(zip(choices, values, strict=True)) for values in grid]
    return [{}] if choices is None else as_list(choices)
