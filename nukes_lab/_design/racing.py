"""Finding the fairest of many candidates with few games, by dropping the worst in rounds."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nukes_lab._analysis.advantage import in_order_of_play, unfinished_in, wins_of
from nukes_lab._core.arrays import read_arrays, write_arrays
from nukes_lab._core.files import PathLike
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.formats.layout_json import from_document, to_document
from nukes_lab._games.nukes.players.base import Policy
from nukes_lab._games.nukes.players.players import policy
from nukes_lab._players.nets import shipped_nets
from nukes_lab._simulation.folders import claimed, read_manifest
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import extended, unplayed
from nukes_lab._simulation.storage import digest_of
from nukes_lab._simulation.study import ROTATE, Study
from nukes_lab._simulation.workers import Crew

# With more seats than this, a search cannot treat every seat and starter apart.
FEW_SEATS = 3
# A few seconds of work, in games between `learned` players.
_STRETCH, _MOST_BYTES = 1_440, 10**8
_WORDS = ("name", "notes", "credit")


def scout(name: str, edition: str) -> Policy:
    """The player that searches. It leaves the last shipped net to the `referee`."""
    return policy(name, nets=shipped_nets(edition)[:-1], name=name, edition=edition)


def referee(name: str, edition: str) -> Policy:
    return policy(name, nets=shipped_nets(edition)[-1], name=name, edition=edition)


def start_shares(results: Results) -> NDArray[np.float64]:
    """Each seat's share of the games, under each starter that was played.

    Many starters would leave each too few games, so they give the shares by home and by order.
    """
    by_net = wins_of(results)
    wins = by_net.sum(axis=0)
    if results.first != ROTATE:
        wins = wins[[int(results.first)]]
    elif len(wins) > FEW_SEATS:
        wins = np.array([wins.sum(axis=0), in_order_of_play(by_net).sum(axis=0)])
    return wins / np.maximum(wins.sum(axis=1, keepdims=True), 1)


def gap(results: Results, bias: ArrayLike = 0.0) -> float:
    """How far from even the most lopsided share is, after taking off the players' known bias.

    Unfinished games count against a candidate, which could otherwise look even by stalling.
    """
    lopsided = np.abs(np.subtract(start_shares(results), bias) - 1 / results.layout.seats).max()
    return float(lopsided + unfinished_in(results) / len(results) / 2)


class Track:
    """Plays candidates, each a layout with its rules, and keeps their games for later rounds."""

    def __init__(
        self, seed: int, crew: Crew, played: Callable[[float], None], folder: Path | None = None
    ) -> None:
        """The games go into `folder`. A search depends on them alone, so it can be rerun."""
        self._seed, self._crew, self._played, self._folder = seed, crew, played, folder
        self._runs: dict[tuple[Any, ...], Results] = {}
        self._started = 0
        # A board's words go into the names of its games, so those that the search began with stay.
        begun = folder and from_document(read_manifest(folder, "search")["layout"])
        self._words = {key: getattr(begun, key) for key in _WORDS} if begun else {}

    def results(self, layout: Layout, player: Policy, first: int | str, games: int) -> Results:
        """Raises KeyboardInterrupt if it is stopped. Every run has a seed that no other has had."""
        key = (layout, player, first)
        if key not in self._runs:
            self._started += 1
            seed = child_seed(self._seed, self._started)
            self._runs[key] = unplayed(Study.checked(layout, None, player, seed, first))
        while (before := len(self._runs[key])) < games:
            after = min(games, before + _STRETCH // cost_of(player))
            self._runs[key] = self._stretch(self._runs[key], after)
            self._played((after - before) * cost_of(player))
        return self._runs[key]

    def _stretch(self, run: Results, games: int) -> Results:
        table, path = run._study.table, None
        if self._folder:
            study = replace(run._study, layout=run.layout.replace(**self._words))
            path = self._folder / "games" / f"{digest_of(study)[:16]}-{len(run)}-{games}.npz"
            if path.exists():
                rows, codes = read_arrays(path, ("rows", "codes"), "a search's games", _MOST_BYTES)
                table.keep(len(run), rows, codes)
        longer = extended(run, games, self._crew)
        if longer.interrupted:
            raise KeyboardInterrupt
        if path and not path.exists():
            played, lines = zip(*map(table.play_one, range(len(run), games)), strict=True)
            write_arrays(
                path, {"rows": np.array(list(played), table.row), "codes": np.concatenate(lines)}
            )
        return longer

    def keep(self, layouts: Sequence[Layout]) -> None:
        self._runs = {key: run for key, run in self._runs.items() if key[0] in layouts}

    def race(
        self,
        layouts: Sequence[Layout],
        player: Policy,
        first: int | str,
        games: int,
        finalists: int,
        penalty: Callable[[Results], float],
    ) -> list[Layout]:
        """The best few, best first. Each round halves the field and doubles the games."""
        field = list(layouts)
        while True:
            field.sort(key=lambda layout: penalty(self.results(layout, player, first, games)))
            if len(field) <= 2 * finalists:
                return field[:finalists]
            field, games = field[: -(-len(field) // 2)], 2 * games


def search_folder(
    out: PathLike | None, layout: Layout, work: Mapping[str, Any]
) -> contextlib.AbstractContextManager[Path | None]:
    about = {"layout": to_document(layout), "rules": dict(layout.rules), **work}
    return claimed(out, "search", about)


def cost_of(player: Policy) -> int:
    """Roughly, in games between `learned` players: for progress bars."""
    return 40 if getattr(player, "nodes", 0) else 1


def race_cost(field: int, games: int, finalists: int) -> int:
    total = field * games
    while field > 2 * finalists:
        field = -(-field // 2)
        total, games = total + field * games, 2 * games
    return total
