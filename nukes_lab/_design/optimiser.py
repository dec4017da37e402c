"""A search of legal boards for fair ones that are also good to play."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nukes_lab._analysis.advantage import MARGIN, Advantage, advantage, checked_margin
from nukes_lab._analysis.intervals import percent
from nukes_lab._analysis.qualities import qualities, quality_text, was_stopped
from nukes_lab._core.errors import InputError, checked_seed, one_of, whole_number
from nukes_lab._core.files import PathLike
from nukes_lab._core.progress import Progress, tallied
from nukes_lab._core.wording import one_line, quoted
from nukes_lab._design.racing import (
    Track,
    cost_of,
    gap,
    race_cost,
    referee,
    scout,
    search_folder,
    start_shares,
)
from nukes_lab._games.nukes.board.board_rules import board_rules_of, playable
from nukes_lab._games.nukes.board.generation import dealt_anew
from nukes_lab._games.nukes.board.groups import movable_groups
from nukes_lab._games.nukes.board.hexes import CENTRE, Region, RegionLike, as_region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.provenance import derived
from nukes_lab._games.nukes.design.repair import changes, make_legal
from nukes_lab._games.nukes.engine.rules import RulesLike
from nukes_lab._games.nukes.engine.setting import with_rules
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.study import usual_first
from nukes_lab._simulation.workers import Crew

# Generations, the player that decides, its games in the first round of the final, and to confirm.
_EFFORTS = {
    "quick": (6, "learned", 72, 720),
    "normal": (24, "expert", 36, 360),
    "deep": (80, "expert", 96, 1_800),
}
_PARENTS, _CHILDREN, _GAMES, _FINALISTS = 8, 16, 72, 12
# Boards count as unlike when at least this many tiles differ.
_UNLIKE = 8
# How many points of share a measure is worth, for each unit of it.
WEIGHTS = {
    "decisiveness": 5.0,
    "length": 0.0,
    "variety of endings": 5.0,
    "lead changes": 1.0,
    "comebacks": 5.0,
    "board used": 5.0,
}


@dataclass(frozen=True, repr=False, eq=False)
class Improvement:
    """Unlike boards, the fairest first. All figures come from the confirming games alone.

    `table` has a row for each board and measure. The board that was given is its "start".
    """

    layouts: tuple[Layout, ...]
    advantages: tuple[Advantage, ...]
    start: Advantage
    table: pd.DataFrame

    def __repr__(self) -> str:
        lines = []
        for (name, rows), found in zip(
            self.table.groupby("board", sort=False), (*self.advantages, self.start), strict=True
        ):
            lines.append(f"{one_line(name)}: {found.verdict}; {at_worst(found)}")
            good = rows[rows["meaning"] != ""].to_dict("records")
            lines.append("  " + "; ".join(f"{row['measure']} {quality_text(row)}" for row in good))
        basis = (
            f"For each, on fresh seeds and a net that the search did not use: {self.start.basis}"
        )
        return "\n".join([*lines, basis])


def at_worst(found: Advantage) -> str:
    cells = found.by_start
    worst = cells.loc[(cells["share"].fillna(0) - 1 / found.layout.seats).abs().round(9).idxmax()]
    return (
        f"at worst, seat {worst['seat']} wins {percent(worst)} when seat {worst['first']} starts."
    )


def optimise(
    layout: Layout,
    *,
    locked: Iterable[RegionLike] = (),
    effort: str = "normal",
    boards: int = 3,
    weights: Mapping[str, float] | None = None,
    rules: RulesLike = None,
    seed: int = 0,
    margin: float = MARGIN,
    out: PathLike | None = None,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> Improvement:
    """Search the legal boards that keep the layout's homes, its symmetry claim and `locked` tiles.

    `weights` says how many points of share a unit of each quality is worth. Stopping it raises
    KeyboardInterrupt, since an unconfirmed pick would flatter itself.
    With a folder `out`, the same call then goes on from where it was.
    """
    generations, name, games, confirming = _EFFORTS[one_of("effort", effort, _EFFORTS)]
    boards, margin = (
        whole_number("The number of boards", boards, 1, _FINALISTS),
        checked_margin(margin),
    )
    worth, rng = _worth(weights), np.random.default_rng(checked_seed(seed))
    given = playable(with_rules(layout, rules, edition))
    fixed = [as_region(region) for region in locked]
    legal, first = make_legal(given, locked=fixed), usual_first(given, None)
    deciding = scout(name, given.edition)
    scores: dict[tuple[Layout, str, int], float] = {}

    def penalty(results: Results) -> float:
        key = (results.layout, results.players, len(results))
        if key not in scores:
            values = qualities(results, replayed=_GAMES, skill_games=0).set_index("measure")[
                "value"
            ]
            bias = lean if results.policies[0] == learned else 0.0
            scores[key] = gap(results, bias) - sum(w * values[m] for m, w in worth.items()) / 100
        return scores[key]

    total = generations * (_PARENTS + _CHILDREN) * _GAMES
    total += cost_of(deciding) * (
        race_cost(_FINALISTS, games, boards) + 4 * games + (boards + 1) * confirming
    )
    work = {
        "aim": "boards",
        "effort": effort,
        "seed": seed,
        "locked": sorted(fixed),
        "weights": worth,
    }
    with search_folder(out, given, work) as folder, tallied(progress, total, "Improving") as played:
        track, learned = (
            Track(seed, Crew(workers, stop=stop), played, folder),
            scout("learned", given.edition),
        )
        # Where the two players disagree about the start, the cheap one's aim allows for it.
        starts = (track.results(legal, p, first, 4 * games) for p in (learned, deciding))
        lean = np.subtract(*map(start_shares, starts))
        seeds = [int(rng.integers(2**32)) for _ in range(_PARENTS + _CHILDREN - 1)]
        field = [legal, *(dealt_anew(legal, fixed, seed) for seed in seeds)]
        rounds: dict[Layout, int] = {}
        for _ in range(generations):
            # A survivor plays on, so that one lucky sample cannot keep it in.
            rounds = {board: rounds.get(board, 0) + 1 for board in field}
            ranked = sorted(
                rounds, key=lambda b: penalty(track.results(b, learned, first, _GAMES * rounds[b]))
            )
            parents = _unlike(ranked, _PARENTS)
            track.keep([legal, *parents])
            field = parents + [
                _swapped(parents[n % len(parents)], fixed, rng) for n in range(_CHILDREN)
            ]
        finalists = _unlike([*_unlike(ranked, _FINALISTS - 1), legal], _FINALISTS)
        best = track.race(finalists, deciding, first, games, boards, penalty)
        runs = [
            track.results(board, referee(name, given.edition), first, confirming)
            for board in (*best, given)
        ]
        runs[:-1] = sorted(runs[:-1], key=gap)
        good, skill = [], confirming // 4
        for run in runs:
            good.append(
                qualities(run, skill_games=skill, workers=workers, progress=False, stop=stop)
            )
            if was_stopped(good[-1], skill):
                raise KeyboardInterrupt
    found = [advantage(run, margin=margin) for run in runs]
    names = [f"{layout.name or 'board'}-improved-{number + 1}" for number in range(len(best))]
    table = pd.concat(
        [
            _rows(one, more).assign(board=n)
            for n, one, more in zip([*names, "start"], found, good, strict=True)
        ],
        ignore_index=True,
    )
    layouts = tuple(
        derived(with_rules(layout, None), run.layout).replace(name=n)
        for run, n in zip(runs, names, strict=False)
    )
    return Improvement(layouts, tuple(found[:-1]), found[-1], table[["board", *table.columns[:-1]]])


def _worth(weights: Mapping[str, float] | None) -> dict[str, float]:
    for name, weight in (weights or {}).items():
        if not isinstance(weight, int | float) or not np.isfinite(weight):
            raise InputError(f"The weight of {name} must be a number, not {quoted(weight)}.")
    return WEIGHTS | {one_of("quality", name, WEIGHTS): w for name, w in (weights or {}).items()}


def _rows(found: Advantage, good: pd.DataFrame) -> pd.DataFrame:
    wins = found.table.rename(columns={"who": "measure", "share": "value"}).assign(meaning="")
    return pd.concat([wins[list(good)], good])


def _swapped(layout: Layout, locked: Sequence[Region], rng: np.random.Generator) -> Layout:
    """A neighbour: a few pairs of tiles change places, with their images."""
    kept, tiles = {*locked, *layout.homes, *layout.rivers}, dict(layout.tiles)
    groups = movable_groups(layout, locked)
    for _ in range(rng.integers(1, 4) if len(groups) > 1 else 0):
        one, other = (groups[n] for n in rng.choice(len(groups), 2, replace=False))
        if len(one) == len(other):
            tiles |= dict.fromkeys(one, tiles[other[0]]) | dict.fromkeys(other, tiles[one[0]])
    if CENTRE in tiles and CENTRE not in kept and rng.random() < 0.2:
        centres = board_rules_of(layout.edition).allotment(layout.seats, layout.rings).centres
        tiles[CENTRE] = str(rng.choice(centres))
    return layout.replace(tiles=tiles)


def _unlike(ranked: Sequence[Layout], most: int) -> list[Layout]:
    chosen: list[Layout] = []
    for board in ranked:
        if len(chosen) < most and all(len(changes(board, other)) >= _UNLIKE for other in chosen):
            chosen.append(board)
    return chosen
