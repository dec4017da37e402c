"""A search of legal set-ups for fair ones that are also good to play."""

import functools
import threading
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from nukes_lab._analysis.advantage import insist_on_rivals
from nukes_lab._analysis.qualities import as_qualities, measure_qualities
from nukes_lab._analysis.verdicts import MARGIN, checked_margin
from nukes_lab._core.effort import effort_named
from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import InputError, checked_seed, whole_number
from nukes_lab._core.files import PathLike
from nukes_lab._core.lists import as_list
from nukes_lab._core.policy import PolicyLike
from nukes_lab._core.progress import Progress, tallied
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import quoted
from nukes_lab._design.confirming import (
    SPARE,
    Confirmation,
    Confirming,
    checked_study,
    passed_over_finding,
)
from nukes_lab._design.evolution import Evolution
from nukes_lab._design.hooks import Bounds, design_hooks
from nukes_lab._design.improvement import START, Improvement
from nukes_lab._design.plans import Plan
from nukes_lab._design.racing import Track, search_folder
from nukes_lab._design.worth import checked_weights, worth

_MOST_BOARDS, _REPLAYED = 12, 2_000


def optimise(
    layout: Any,
    *,
    locked: Iterable[Any] = (),
    effort: str = "normal",
    boards: int = 3,
    weights: Mapping[str, float] | None = None,
    rules: Any = None,
    seed: int = 0,
    margin: float = MARGIN,
    out: PathLike | None = None,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
    placement: Any = None,
    vary: str | Iterable[str] | None = None,
    name: str | None = None,
    one_box: bool = True,
    levels: PolicyLike | Iterable[PolicyLike] | None = None,
    study: bool | None = None,
    budget: float = 1.0,
) -> Improvement:
    """Search the legal boards for those whose worst level of play is nearest to even.

    It may `vary` the "tiles", the "homes", the starting "tokens" and the "starter", by default all
    four. It keeps the layout's symmetry claim, its placement rules and those in `placement`, and
    the `locked` tiles. In your own game it searches the declared options, but for the `locked`
    ones. `weights` says how many points of share a unit of each quality is worth. The boards are
    called after `name`. The other arguments, and stopping it, are as for `find_handicap`.
    """
    chosen, margin = effort_named(effort), checked_margin(margin)
    boards = whole_number("The number of boards", boards, 1, _MOST_BOARDS)
    weights, seed = checked_weights(weights), checked_seed(seed)
    if name is not None and (not isinstance(name, str) or name.strip() in ("", START)):
        raise InputError(f"The boards cannot be called {quoted(name)}: give another name.")
    hooks = design_hooks(resolve(layout, rules, edition))
    given, (racing, confirming_games) = hooks.setup, chosen.optimiser_games
    insist_on_rivals(given.seats)
    parts = None if vary is None else as_list(vary)
    space = hooks.space(Bounds(as_list(locked), placement, parts, one_box))
    space.insist_on_choice()
    plan = Plan.checked(hooks, chosen, levels, budget)
    search = Evolution(space, plan, racing, boards + SPARE, seed, functools.partial(worth, weights))
    confirming = Confirming(space, plan, confirming_games, seed, margin, checked_study(study, plan))
    work = {"aim": "boards", "effort": effort, "seed": seed, "locked": space.locked}
    with (
        RunOptions(workers, progress, stop) as run,
        search_folder(out, given, work | {"weights": weights}) as folder,
        tallied(progress, search.work + confirming.work(boards), "Improving") as played,
    ):
        track = Track(run, played, folder)
        best, passed_over = confirming.best(track, search.finalists(track), boards, run)
        stem = name or f"{given.name or 'board'}-improved"
        offers = [
            hooks.offered(one.setup, one.note, stem if name and boards == 1 else f"{stem}-{number}")
            for number, one in enumerate(best, start=1)
        ]
        curves = {offer.name: one for offer, one in zip(offers, best, strict=True)}
        curves[START] = confirming.before(track, given)
        cheapest = min(plan.levels, key=plan.cost).name
        tables = [_table(key, one, cheapest, track.run) for key, one in curves.items()]
        run.insist_on_finishing()
    short = [
        f"{offer.name}: {line}"
        for offer in offers
        for line in (*hooks.differences(offer), *hooks.shortages(offer))
    ]
    return Improvement(
        tuple(offer.layout for offer in offers),
        tuple(one.worst for one in best),
        curves[START].worst,
        pd.concat(tables, ignore_index=True),
        _curves=curves,
        _remarks=(passed_over_finding(passed_over), *short),
    )


def _table(name: str, found: Confirmation, level: str, run: RunOptions) -> pd.DataFrame:
    """Give a board's shares at its worst level, and its qualities at this one."""
    results = found.results[level]
    shares = as_qualities(found.worst.table.rename(columns={"who": "measure"}))
    rows = pd.concat([shares, measure_qualities(results, _REPLAYED, len(results) // 4, run)])
    return rows.assign(board=name)[["board", *rows]]
