"""All three-seat boards with third-turn symmetry, screened and then raced."""

import functools
import math
import threading
import time
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nukes_lab._analysis.advantage import advantage
from nukes_lab._analysis.intervals import percent
from nukes_lab._core.batch import Parallel
from nukes_lab._core.effort import Tier
from nukes_lab._core.errors import checked_seed, one_of, whole_number
from nukes_lab._core.files import PathLike
from nukes_lab._core.policy import Player
from nukes_lab._core.progress import Progress
from nukes_lab._core.running import RunOptions
from nukes_lab._design.racing import holdout_player, search_player
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.constraints import board_constraints
from nukes_lab._games.nukes.board.groups import tile_groups
from nukes_lab._games.nukes.board.hexes import CENTRE
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.editions import DEFAULT_EDITION
from nukes_lab._games.nukes.engine.rules import Rules, RulesLike
from nukes_lab._games.nukes.engine.setting import with_rules
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._players.nets import shipped_nets
from nukes_lab._simulation.folders import claimed
from nukes_lab._simulation.parts import Parts
from nukes_lab._simulation.running import run_job
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import run_study
from nukes_lab._simulation.study import Study

# The same boards serve every edition, as only the default one has few enough to count.
_TILES, _HOMES, _FIXED = board_constraints(DEFAULT_EDITION, 3, None, {CENTRE: "field"}, None)
_GROUPS = [
    g for g in tile_groups("third-turn", _HOMES, hexes.disc(_TILES.rings)) if g[0] not in _HOMES
]
_HAND = _TILES.hand - Counter(["city"])
# Each heat: the player, its games on a board, and the most boards that go on from it.
_HEATS = {
    "quick": [(Tier.JUDGING, 12, 2_000), (Tier.JUDGING, 60, 3)],
    "normal": [(Tier.JUDGING, 18, 10_000), (Tier.JUDGING, 120, 40), (Tier.SEARCHING, 60, 3)],
}
_CONFIRMING = {"quick": (Tier.JUDGING, 360), "normal": (Tier.SEARCHING, 180)}
_ROW = np.dtype([("board", np.int64), ("wins", np.int64, (3,)), ("seconds", np.float64)])
_WINS = [f"wins_{seat}" for seat in range(3)]


def _arrangements(hand: Counter[str]) -> int:
    return math.factorial(hand.total()) // math.prod(map(math.factorial, hand.values()))


BOARDS = _arrangements(_HAND)


def census_board(number: int) -> Layout:
    """Board `number` of the census, from 0 to 207,899."""
    rank, hand = whole_number("The board's number", number, 0, BOARDS - 1), _HAND
    tiles = _FIXED
    for group in _GROUPS:
        for biome in hand:
            if rank < (ways := _arrangements(hand - Counter([biome]))):
                break
            rank -= ways
        tiles, hand = tiles | dict.fromkeys(group, biome), hand - Counter([biome])
    return Layout(tiles, _HOMES, name=f"census-{number}", symmetry="third-turn")


@dataclass(frozen=True)
class _Heat:
    boards: NDArray[np.int64]
    player: Player
    games: int
    rules: Rules
    seed: int

    def play(self, start: int, count: int) -> NDArray[Any]:
        rows = np.zeros(count, _ROW)
        for row, number in zip(rows, self.boards[start : start + count].tolist(), strict=True):
            began, setup = time.thread_time(), NukesSetup(census_board(number), self.rules)
            batch = setup.batch([self.player] * 3, child_seed(self.seed, number), 0)
            winners = batch.play(0, self.games)["winner"]
            row["board"], row["wins"] = number, np.bincount(winners[winners >= 0], minlength=3)
            row["seconds"] = time.thread_time() - began
        return rows


def _as_frame(rows: NDArray[Any], start: int) -> pd.DataFrame:
    wins = dict(zip(_WINS, rows["wins"].T, strict=True))
    places = np.arange(start, start + len(rows))
    return pd.DataFrame(
        {"place": places, "board": rows["board"], **wins, "seconds": rows["seconds"]}
    )


@dataclass(frozen=True, repr=False, eq=False)
class Census:
    """`table` has the winners' shares on fresh seeds and a net that the heats did not use.

    `heats` has the raw wins of every board in every heat. Those of a survivor flatter it.
    """

    layouts: tuple[Layout, ...]
    table: pd.DataFrame
    heats: pd.DataFrame
    effort: str

    @property
    def whole_cost(self) -> float:
        """The core-hours that the heats of all 207,900 boards would take at this run's pace."""
        paces, boards, seconds = self.heats.groupby("heat")["seconds"].median(), BOARDS, 0.0
        for pace, (_, _, most) in zip(paces, _HEATS[self.effort], strict=True):
            seconds, boards = seconds + boards * pace, _survivors(boards, most)
        return seconds / 3600

    def __repr__(self) -> str:
        lines = [
            f"Heat {heat}: {len(rows):,} boards, {rows['games'].iloc[0]} games each of "
            f"{rows['player'].iloc[0]}, {rows['seconds'].median():.2f} s a board."
            for heat, rows in self.heats.groupby("heat")
        ]
        for name, rows in self.table.groupby("board", sort=False):
            seats = "; ".join(f"seat {r['seat']} {percent(r)}" for r in rows.to_dict("records"))
            lines.append(
                f"{name}: {seats}; {rows['games'].iloc[0]:,} games, {rows['players'].iloc[0]}."
            )
        return "\n".join(
            [*lines, f"All {BOARDS:,} boards would take {self.whole_cost:.1f} core-hours."]
        )


def _survivors(boards: int, most: int) -> int:
    return min(boards, most, max(4, boards // 10))


def census(
    *,
    sample: int | None = None,
    effort: str = "normal",
    rules: RulesLike = None,
    seed: int = 0,
    out: PathLike | None = None,
    workers: int | None = None,
    client: Any = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> Census:
    """Race all the boards, or a random `sample`, for the fairest when seat 0 starts.

    `effort` is "quick" or "normal". Stopping raises KeyboardInterrupt; with `out` it resumes.
    """
    effort, rng = one_of("effort", effort, _HEATS), np.random.default_rng(checked_seed(seed))
    setup = NukesSetup(census_board(0)).with_rules(rules, edition=edition)
    setup.insist_on_playable()
    size = BOARDS if sample is None else whole_number("The sample", sample, 1, BOARDS)
    boards, heats, chosen = rng.permutation(BOARDS)[:size], [], setup.rules
    nets = [net.digest for net in shipped_nets(chosen.edition)]
    work = {"rules_version": setup.behaviour_version, "sample": size, "effort": effort}
    work |= {"rules": chosen.to_dict(), "seed": seed, "nets": nets}
    with RunOptions(workers, progress, stop, client) as run, claimed(out, "census", work) as folder:
        for number, (tier, games, most) in enumerate(_HEATS[effort], start=1):
            heat = _Heat(
                boards, search_player(setup, tier), games, chosen, child_seed(seed, number)
            )
            rows = _heat_rows(heat, run, folder and folder / f"heat-{number}").drop(columns="place")
            heats.append(rows.assign(heat=number, player=heat.player.name, games=games))
            gaps = (rows[_WINS] / games - 1 / 3).pow(2).sum(axis=1).to_numpy()
            boards = boards[np.argsort(gaps, kind="stable")][: _survivors(len(boards), most)]
        layouts = [with_rules(census_board(board), chosen) for board in boards.tolist()]
        (tier, games), tables = _CONFIRMING[effort], []
        for number, layout in enumerate(layouts):
            holdout, own_seed = holdout_player(setup, tier), child_seed(seed, 0, number)
            study = Study.checked(NukesSetup(layout), holdout, own_seed, 0)
            results = run_study(study, games, run, folder and folder / layout.name)
            run.insist_on_finishing()
            tables.append(advantage(results).by_home.assign(board=layout.name))
    return Census(
        tuple(layouts),
        pd.concat(tables, ignore_index=True),
        pd.concat(heats, ignore_index=True),
        effort,
    )


def _heat_rows(heat: _Heat, run: RunOptions, folder: Any) -> pd.DataFrame:
    empty, total = np.zeros(0, _ROW), len(heat.boards)
    go = functools.partial(
        run_job, heat, Parallel.ON_THREADS, total, run, as_frame=_as_frame, unit="boards"
    )
    if folder is None:
        go(held := [empty])
        rows = _as_frame(np.concatenate(held), 0)
    else:
        parts = Parts(folder, list(_as_frame(empty, 0)))
        parts.check()
        go(parts)
        rows = pd.concat([_as_frame(empty, 0), *parts.frames(range(total))], ignore_index=True)
    run.insist_on_finishing()
    return rows
