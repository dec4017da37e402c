"""A search of legal set-ups for fair ones that are also good to play."""

import threading
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from nukes_lab._analysis.advantage import advantage, insist_on_rivals
from nukes_lab._analysis.qualities import as_qualities, measure_qualities
from nukes_lab._analysis.verdicts import MARGIN, checked_margin
from nukes_lab._core.effort import Tier, effort_named
from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import checked_seed, whole_number
from nukes_lab._core.files import PathLike
from nukes_lab._core.lists import as_list
from nukes_lab._core.progress import Progress, tallied
from nukes_lab._core.running import RunOptions
from nukes_lab._design.evolution import Penalty, checked_weights, evolution_cost, evolved, unlike
from nukes_lab._design.hooks import design_hooks
from nukes_lab._design.improvement import Improvement
from nukes_lab._design.racing import (
    Track,
    cost_of,
    gap,
    holdout_player,
    race_cost,
    search_folder,
    search_player,
    start_shares,
)
from nukes_lab._simulation.results import study_of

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
) -> Improvement:
    """Search the legal boards that keep the layout's homes, its symmetry claim and `locked` tiles.

    In your own game it searches the declared options, but for the `locked` ones. `weights` says
    how many points of share a unit of each quality is worth. Stopping it raises KeyboardInterrupt,
    since an unconfirmed pick would flatter itself. With a folder `out`, the same call then goes on
    from where it was. The boards meet the layout's placement rules, and those in `placement`.
    """
    chosen, margin = effort_named(effort), checked_margin(margin)
    boards = whole_number("The number of boards", boards, 1, _MOST_BOARDS)
    weights, seed = checked_weights(weights), checked_seed(seed)
    hooks = design_hooks(resolve(layout, rules, edition))
    given, (games, confirming) = hooks.setup, chosen.optimiser_games
    insist_on_rivals(given.seats)
    kept, first = as_list(locked), given.usual_first
    space = hooks.space(kept) if placement is None else hooks.placed_space(kept, placement)
    space.insist_on_choice()
    screen, picker = (search_player(given, tier) for tier in (Tier.JUDGING, chosen.top))
    finalists = max(hooks.finalists, boards)
    final = race_cost(finalists, games, boards) + 4 * games + (boards + 1) * confirming
    total = evolution_cost(chosen.generations) + cost_of(given, picker) * final
    work = {"aim": "boards", "effort": effort, "seed": seed, "locked": space.locked}
    with (
        RunOptions(workers, False, stop) as run,
        search_folder(out, given, work | {"weights": weights}) as folder,
        tallied(progress, total, "Improving") as played,
    ):
        track = Track(given, seed, run, played, folder)
        # Where the two players disagree about the start, the cheap one's aim allows for it.
        starts = (track.results(space.start, p, first, 4 * games) for p in (screen, picker))
        penalty = Penalty(weights, screen, np.subtract(*map(start_shares, starts)))
        ranked = evolved(space, track, screen, first, penalty, chosen.generations, seed)
        field = unlike(space, [*unlike(space, ranked, finalists - 1), space.start], finalists)
        best = track.race(field, picker, first, games, boards, penalty)
        holdout = holdout_player(given, chosen.top)
        *runs, start = [track.results(one, holdout, first, confirming) for one in (*best, given)]
        runs = [*sorted(runs, key=gap), start]
        good = [measure_qualities(one, _REPLAYED, confirming // 4, run) for one in runs]
        run.insist_on_finishing()
    found = [advantage(one, margin=margin) for one in runs]
    offers = [
        hooks.offered(study_of(one).setup, f"{given.name or 'board'}-improved-{number}")
        for number, one in enumerate(runs[:-1], start=1)
    ]
    names, tables = [*(offer.name for offer in offers), "start"], []
    for name, one, more in zip(names, found, good, strict=True):
        rows = pd.concat([as_qualities(one.table.rename(columns={"who": "measure"})), more])
        tables.append(rows.assign(board=name)[["board", *rows]])
    layouts, table = tuple(offer.layout for offer in offers), pd.concat(tables, ignore_index=True)
    return Improvement(layouts, tuple(found[:-1]), found[-1], table)
