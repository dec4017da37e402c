"""Every combination of layouts, players, rulings and set-ups, as one flat table."""

import dataclasses
import itertools
import os
import threading
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import pandas as pd

from nukes_lab._analysis.advantage import MARGIN, advantage, checked_margin
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import PathLike
from nukes_lab._core.progress import Progress, watched
from nukes_lab._core.wording import one_line, quoted
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.rules import Rules, RulesLike, as_rules, changed, typed
from nukes_lab._games.nukes.engine.setting import in_edition
from nukes_lab._games.nukes.formats.layouts import load_layout
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.simulate import played
from nukes_lab._simulation.storage import Shelf
from nukes_lab._simulation.study import Study, as_list, checked_games, usual_first
from nukes_lab._simulation.workers import Crew

Choices: TypeAlias = Mapping[str, Sequence[Any]] | Iterable[Rules | Mapping[str, Any]] | None


def sweep(
    layouts: Iterable[Layout | PathLike] | Layout | PathLike,
    policies: Iterable[Any] = ("learned",),
    *,
    rules: Choices = None,
    set_ups: Choices = None,
    games: int = 1_800,
    seed: int = 0,
    first: int | str | None = None,
    margin: float = MARGIN,
    out: PathLike | None = None,
    workers: int | None = None,
    client: Any = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> pd.DataFrame:
    """A row for each combination and each share of wins, carrying all of its parameters.

    An entry of `policies` is one player for all seats, or a list by seat. `rules` and `set_ups`
    are each a list of options, or map names to lists of values. The starter rotates unless the
    set-up is uneven. With `out`, each combination gets a results folder in it, and resumes.
    If it is stopped, the rows of the last combination that it reached are marked `interrupted`.
    """
    games, margin = checked_games(games), checked_margin(margin)
    sources = as_list(layouts)
    boards = told_apart([load_layout(source) for source in sources], sources)
    # All are checked before any is played.
    studies = [
        Study.checked(
            board, chosen, table, seed, usual_first(board, chosen) if first is None else first
        )
        for given, table, *entries in itertools.product(
            boards, as_list(policies), _options(rules), _options(set_ups)
        )
        for board, chosen in [_combined(given, edition, entries)]
    ]
    if not studies:
        raise InputError("A sweep needs at least one entry in each of its lists.")
    crew, shelf = Crew(workers, client, stop), None if out is None else Shelf(out)
    tables: list[pd.DataFrame] = []
    try:
        with watched(progress, games * len(studies), "games") as report:
            for number in range(len(studies)):
                # Taken out, so that its players' tables are freed with its results.
                study, before = studies.pop(0), number * games
                folder = shelf.folder_for(study) if shelf else None
                results = played(study, games, crew, lambda done, _: report(before + done), folder)  # noqa: B023
                if len(results):
                    tables.append(_rows(results, margin))
                if results.interrupted:
                    raise KeyboardInterrupt
    except KeyboardInterrupt:
        if not tables:
            raise
        tables[-1]["interrupted"] = True
    return pd.concat(tables, ignore_index=True)


def told_apart(boards: Sequence[Layout], sources: Sequence[object]) -> list[Layout]:
    """Add to a name that different boards share each one's path, or its place in the list."""

    def named(number: int, board: Layout, source: object) -> Layout:
        if all(other == board for other in boards if other.name == board.name):
            return board
        is_file = isinstance(source, str | os.PathLike) and os.path.isfile(source)  # noqa: PTH113
        return board.replace(name=one_line(f"{board.name} ({source if is_file else number})"))

    return [named(n, *pair) for n, pair in enumerate(zip(boards, sources, strict=True), start=1)]


def _rows(results: Results, margin: float) -> pd.DataFrame:
    found = advantage(results, margin=margin)
    options = {name: _plain(value) for name, value in dataclasses.asdict(results.rules).items()}
    about = {"layout": results.layout.name, **options, "seed": results.seed, "first": results.first}
    more = {"distinct_games": found.distinct_games, "interrupted": False, "notice": found.notice}
    return pd.DataFrame(about | dict(found.table.items()) | more)


def _plain(value: object) -> object:
    return typed(value) if isinstance(value, tuple) else value


def _options(choices: Choices) -> list[Any]:
    if isinstance(choices, Mapping):
        grid = itertools.product(*map(as_list, choices.values()))
        return [dict(zip(choices, values, strict=True)) for values in grid]
    entries = [{}] if choices is None else as_list(choices)
    for entry in entries:
        if not isinstance(entry, Rules | Mapping):
            raise InputError(f"{quoted(entry)} is neither Rules nor a mapping of their options.")
    return entries


def _combined(board: Layout, edition: str | None, entries: list[Any]) -> tuple[Layout, RulesLike]:
    """Names and values are laid over the board's own rules, which `Rules` replace."""
    options: dict[str, Any] = {}
    for entry in entries:
        board = in_edition(board, edition, entry)
    for entry in entries:
        options |= changed(as_rules(entry, board.edition)) if isinstance(entry, Rules) else entry
    replacing = any(isinstance(entry, Rules) for entry in entries)
    return board, as_rules(options, board.edition) if replacing else options
