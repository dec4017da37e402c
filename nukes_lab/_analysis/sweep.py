"""Every combination of layouts, players, rulings and set-ups, as one flat table."""

import dataclasses
import itertools
import threading
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from nukes_lab._analysis.advantage import MARGIN, advantage, checked_margin
from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.files import PathLike, file_name
from nukes_lab._core.progress import Progress, watched
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.rules import Rules, RulesLike, as_rules, changed, typed
from nukes_lab._games.nukes.engine.setting import in_edition
from nukes_lab._games.nukes.formats.layouts import load_layout
from nukes_lab._simulation.simulate import played
from nukes_lab._simulation.storage import digest_of
from nukes_lab._simulation.study import Study, as_list, usual_first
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
    """
    games, margin = whole_number("The number of games", games, 1), checked_margin(margin)
    boards = [load_layout(source) for source in as_list(layouts)]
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
    crew, tables = Crew(workers, client, stop), []
    with watched(progress, games * len(studies), "games") as report:
        for number in range(len(studies)):
            # Taken out, so that its players' tables are freed with its results.
            study, before = studies.pop(0), number * games
            folder = None if out is None else Path(out).expanduser() / _folder_name(study)
            results = played(study, games, crew, lambda done, _: report(before + done), folder)  # noqa: B023
            if len(results):
                found = advantage(results, margin=margin)
                options = {name: _plain(v) for name, v in dataclasses.asdict(study.rules).items()}
                about = {"layout": study.layout.name, **options, "seed": seed, "first": study.first}
                more = {
                    "distinct_games": found.distinct_games,
                    "interrupted": results.interrupted,
                    "notice": found.notice,
                }
                tables.append(pd.DataFrame(about | dict(found.table.items()) | more))
            if results.interrupted:
                break
    if not tables:
        raise KeyboardInterrupt
    return pd.concat(tables, ignore_index=True)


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


def _folder_name(study: Study) -> str:
    return f"{file_name(study.layout.name)[:40]}-{digest_of(study)[:12]}"
