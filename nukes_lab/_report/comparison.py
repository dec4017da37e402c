"""One page that compares several set-ups."""

import contextlib
import math
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from nukes_lab._analysis.advantage import insist_on_rivals
from nukes_lab._analysis.balance import Balance, curve_of, measure_balance
from nukes_lab._analysis.differences import GAP, Entrant, differences, gap_of
from nukes_lab._analysis.levels import planned_levels
from nukes_lab._analysis.phrases import whole_percent
from nukes_lab._analysis.qualities import AMOUNTS, measure_qualities
from nukes_lab._analysis.verdicts import SEVERITY
from nukes_lab._core.documents import to_json
from nukes_lab._core.effort import Effort, Tier
from nukes_lab._core.entry import load_setup, resolve
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import PathLike, as_path
from nukes_lab._core.resolved import hooks_for
from nukes_lab._core.running import RunOptions
from nukes_lab._core.tables import frame_text
from nukes_lab._core.wording import counted, folded, listed, one_line, quoted
from nukes_lab._report.cautions import cautions
from nukes_lab._report.folder import PAGE, Filing
from nukes_lab._report.hooks import ReportHooks, Run
from nukes_lab._report.page import PARTIAL, environment

MOST_COMPARED = 100
NOT_PLAYED = "not played"
_TABLE, _DIFFERENCES = "comparison.csv", "differences.csv"
_COLUMNS = ["name", "verdict", "measure", "value", "low", "high", "games", "players"]
# What it means that one has more of a measure than another.
_MORE = {
    GAP: "is less fair than",
    "length": "has longer games than",
    "decisiveness": "has more outright wins than",
    "variety of endings": "has more varied endings than",
    "lead changes": "has more lead changes than",
    "comebacks": "has more comebacks than",
    "board used": "uses more of its board than",
    "skill pays": "rewards skill more than",
}
_GAP_MEANING = (
    "gap between an even share of the wins and the seat that is farthest from it, taking the "
    "starter and the level of play that are worst. Lower is fairer"
)


@dataclass(frozen=True, repr=False, eq=False)
class Comparison:
    """Several set-ups on the page at `path`. `balances` go by name, for those that were played.

    `table` has a row for each set-up and measure. `differences` has one for each pair and measure,
    and calls it `real` if luck does not explain it, allowing for the number of rows.
    """

    path: Path
    balances: Mapping[str, Balance]
    table: pd.DataFrame
    differences: pd.DataFrame
    interrupted: bool
    _names: Sequence[str] = field(kw_only=True)

    @property
    def findings(self) -> list[str]:
        """Say which differences are real."""
        return _findings(self.differences)

    def __repr__(self) -> str:
        lines = []
        for name in self._names:
            found = self.balances.get(name)
            said = filter(None, [found.headline, found.notice]) if found else ["Not played."]
            lines.append(f"{name}: {' '.join(said)}")
        lines += [*self.findings, *[PARTIAL] * self.interrupted]
        return "\n".join([*lines, f"Report: {one_line(str(self.path))}"])


@contextlib.contextmanager
def naming(source: object, place: int) -> Iterator[None]:
    """Say which of several set-ups a mistake is in."""
    try:
        yield
    except InputError as error:
        name = os.fspath(source) if isinstance(source, str | os.PathLike) else None
        name = name or getattr(source, "name", None)
        which = f" ({quoted(name)})" if name and isinstance(name, str) else ""
        raise InputError(f"Number {place + 1}{which} cannot be compared: {error}") from None


def checked_hooks(
    sources: Sequence[Any], rules: Any, edition: str | None, effort: Effort
) -> list[ReportHooks]:
    """Open them all, so that one bad file is refused before any game."""
    if not 0 < len(sources) <= MOST_COMPARED:
        raise InputError(f"A report compares 1 to {MOST_COMPARED} set-ups, not {len(sources):,}.")
    found = []
    for place, source in enumerate(sources):
        with naming(source, place):
            given = load_setup(source) if isinstance(source, str | os.PathLike) else source
            found.append(hooks_for(resolve(given, rules, edition), "report", ReportHooks))
            planned_levels(found[-1].setup, None, 0, effort)
            insist_on_rivals(found[-1].setup.seats)
    return found


def compared(
    every: Sequence[ReportHooks],
    out: PathLike | None,
    effort: Effort,
    seed: int,
    margin: float,
    until_known: bool,
    run: RunOptions,
) -> Comparison:
    names = _names_of(every)
    subject = {"compared": sorted((hooks.subject for hooks in every), key=to_json)}
    plain = ReportHooks(every[0].setup)
    filing = Filing(Run(subject, effort.name, until_known), plain, [_TABLE, _DIFFERENCES])
    wanted = Path("reports", "comparison") if out is None else as_path(out)
    with filing.claimed(wanted, or_next=out is None) as folder:
        balances: dict[str, Balance] = {}
        entrants: dict[str, Entrant] = {}
        with run.interruptible():
            for name, hooks in zip(names, every, strict=True):
                found = measure_balance(
                    hooks.setup, effort, run, seed, margin, until_known, seeks_worth=False
                )
                balances[name] = found
                run.insist_on_finishing()
                entrants[name] = _entrant(name, hooks, found, effort, run)
        if not balances:
            run.insist_on_finishing()
        measures = {name: _measures(one) for name, one in entrants.items()}
        verdicts = {n: balances[n].verdict if n in balances else NOT_PLAYED for n in names}
        table = pd.DataFrame(
            [
                {**row, "name": name, "verdict": verdicts[name], "measure": measure}
                for name in names
                for measure, row in (measures.get(name) or {"": {}}).items()
            ],
            columns=_COLUMNS,
        )
        apart = differences(list(entrants.values()))
        texts = {_TABLE: frame_text(table), _DIFFERENCES: frame_text(apart)}
        template = environment().get_template("comparison.html")
        texts[PAGE] = template.render(
            entries=[
                _entry(name, hooks, balances.get(name), measures.get(name, {}))
                for name, hooks in zip(names, every, strict=True)
            ],
            meanings=_meanings(measures.values()),
            findings=_findings(apart),
            comparisons=len(apart),
            is_mixed=len({one.family for one in entrants.values()}) > 1,
            interrupted=run.interrupted,
            effort=effort.name,
            seed=seed,
            margin=margin,
            files=list(texts),
        )
        path = filing.write(folder, lambda _: texts, finished=not run.interrupted)
    return Comparison(path, balances, table, apart, run.interrupted, _names=names)


def _names_of(every: Sequence[ReportHooks]) -> list[str]:
    """Give each its own name, and if any two share one, put each one's place before it."""
    names = [one_line(hooks.setup.name) or f"Unnamed {hooks.setup.noun}" for hooks in every]
    if max(Counter(map(folded, names)).values()) == 1:
        return names
    return [f"#{place} {name}" for place, name in enumerate(names, start=1)]


def _entrant(
    name: str, hooks: ReportHooks, found: Balance, effort: Effort, run: RunOptions
) -> Entrant:
    setup, results = hooks.setup, found.results[found.leading]
    replayed = max(1, int(effort.replayed / setup.cost(setup.usual_player(Tier.JUDGING))))
    qualities = measure_qualities(results, replayed, len(results) // 6, run)
    run.insist_on_finishing()
    family = hooks.family, setup.seats, curve_of(found).levels[found.leading].name
    return Entrant(name, family, found, {r["measure"]: r for r in qualities.to_dict("records")})


def _measures(one: Entrant) -> dict[str, Mapping[str, Any]]:
    gap = gap_of(one.balance)
    return {**({GAP: gap | {"meaning": _GAP_MEANING}} if gap else {}), **one.qualities}


def _meanings(measures: Iterable[Mapping[str, Any]]) -> dict[str, str]:
    """Say what each column means, which may differ by game."""
    found: dict[str, dict[str, None]] = {}
    for measure, row in (pair for one in measures for pair in one.items()):
        found.setdefault(measure, {})[row["meaning"]] = None
    order = sorted(found, key=lambda measure: measure != GAP)
    return {measure: ", or in another game the ".join(found[measure]) for measure in order}


def _entry(
    name: str, hooks: ReportHooks, found: Balance | None, measures: Mapping[str, Any]
) -> dict[str, Any]:
    return {
        "name": name,
        "setup": hooks.setup,
        "thumbnail": hooks.thumbnail(),
        "balance": found,
        "severity": SEVERITY[found.verdict] if found else "",
        "players": found.results[found.leading].players if found else "",
        "between": curve_of(found).levels[found.leading].between if found else "",
        "cautions": cautions(found) if found else [],
        "cells": {m: _cell(m, row) for m, row in measures.items() if row["games"]},
    }


def _cell(measure: str, row: Mapping[str, Any]) -> dict[str, Any]:
    if measure in AMOUNTS:
        text, span = f"{row['value']:.1f}", f"{row['low']:.1f} to {row['high']:.1f}"
        text += " turns" * (measure == "length")
    else:
        low, high = math.floor(100 * max(row["low"], 0)), math.ceil(100 * min(row["high"], 1))
        points = counted(round(100 * row["value"]), "point")
        text = points if measure == GAP else whole_percent(row["value"])
        span = f"{low} to {high}{'%' * (measure != GAP)}"
    return {**row, "text": text, "span": span}


def _findings(apart: pd.DataFrame) -> list[str]:
    if apart.empty:
        return ["No two of these were measured in one game with as many seats, so none is ranked."]
    real, lines = apart[apart["real"]], []
    for (measure, name), rows in real.groupby(["measure", "higher"], sort=False):
        more = _MORE.get(measure, f"has more {measure} than")
        lines.append((measure, f"{quoted(name, 200)} {more} {_all_of(rows['lower'])}."))
    measures = list(dict.fromkeys(apart["measure"]))
    said = [line for _, line in sorted(lines, key=lambda pair: measures.index(pair[0]))]
    if alike := ["fairness" if m == GAP else m for m in measures if m not in set(real["measure"])]:
        said.append(f"These games cannot tell them apart in {listed(alike, 'or')}.")
    return said


def _all_of(names: pd.Series) -> str:
    return listed(quoted(name, 200) for name in names)
