"""Games that people played, beside simulated ones."""

import os
import threading
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from nukes_lab._analysis import playtest_findings
from nukes_lab._analysis.balance import Balance, measure_balance
from nukes_lab._analysis.playtest_model import Board, SeatModel
from nukes_lab._analysis.playtest_shares import BoardShares, Level, levels_in
from nukes_lab._analysis.playtest_sheet import read_games
from nukes_lab._analysis.verdicts import MARGIN
from nukes_lab._core.effort import effort_named
from nukes_lab._core.entry import load_setup, resolve
from nukes_lab._core.errors import InputError, InputWarning, checked_seed, unknown
from nukes_lab._core.files import PathLike, as_path, read_bytes
from nukes_lab._core.named_setups import stored_setup
from nukes_lab._core.progress import Progress
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import counted, folded, one_line, quoted


@dataclass(frozen=True, repr=False, eq=False)
class Playtests:
    """A club's games. `games` has a row each, with `first` and `winner` as seats from 0.

    A draw has no winner. `title` is what stood above the header, and `notices` say what was assumed
    in reading. `compare` adds the simulated levels.
    """

    games: pd.DataFrame
    title: str = ""
    notices: tuple[str, ...] = ()
    interrupted: bool = False
    _folder: Path = field(default=Path(), kw_only=True)
    _seed: int = field(default=0, kw_only=True)
    # A board's levels, or why it has none.
    _levels: Mapping[Board, list[Level] | str] = field(default_factory=dict, kw_only=True)

    @cached_property
    def _boards(self) -> list[BoardShares]:
        model = SeatModel(self.games, self._seed) if self.games["winner"].notna().any() else None
        found = []
        for (name, seats), games in self.games.groupby(["board", "seats"], sort=False):
            levels = self._levels.get(board := (name, int(seats)), [])
            more = ([], levels) if isinstance(levels, str) else (levels, "")
            found.append(BoardShares(board, games, model, *more))
        return sorted(found, key=lambda one: -len(one.games))

    @property
    def table(self) -> pd.DataFrame:
        """A row for each board, `who` and level, among the games with a winner.

        The club's `share` is between equally strong people, and `counted` is its plain count.
        """
        tables = [one.table for one in self._boards]
        return pd.concat([t for t in tables if len(t)] or tables, ignore_index=True)

    @property
    def findings(self) -> list[str]:
        """For each board, the most played first, a line that names it and what its games show."""
        return [
            line
            for one in self._boards
            for line in [f"{playtest_findings.heading(one)}.", *playtest_findings.findings(one)]
        ]

    def compare(
        self,
        boards: Mapping[str, Any] | None = None,
        *,
        effort: str = "quick",
        seed: int = 0,
        workers: int | None = None,
        progress: Progress = True,
        stop: threading.Event | None = None,
    ) -> "Playtests":
        """Give the same games with each board's simulated levels, as `balance` plays them.

        A board is a shipped one, or a file beside the spreadsheet. `boards` maps any other name to
        its set-up, or to a `Balance` that you have already. An interrupt gives the boards so far.
        """
        with RunOptions(workers, progress, stop) as run:
            return compared(self, self._named(boards or {}), effort, seed, run)

    def _named(self, boards: object) -> dict[Board, Any]:
        if not isinstance(boards, Mapping):
            raise InputError(f"`boards` maps names to set-ups, which {quoted(boards)} does not.")
        given = {folded(str(name)): board for name, board in boards.items()}
        for name in given.keys() - {folded(one.board[0]) for one in self._boards}:
            raise unknown("board", name, [*dict.fromkeys(self.games["board"])])
        given |= {
            name: load_setup(one)
            for name, one in given.items()
            if isinstance(one, str | os.PathLike)
        }
        return {one.board: given.get(folded(one.board[0])) for one in self._boards}

    def __repr__(self) -> str:
        blocks = [
            "\n  ".join([playtest_findings.heading(one), *playtest_findings.findings(one)])
            for one in self._boards
        ]
        return "\n\n".join(filter(None, [self.title, *blocks]))


def boards_of(club: Playtests) -> list[BoardShares]:
    return club._boards


def levels_of(club: Playtests) -> Mapping[Board, list[Level] | str]:
    return club._levels


def with_levels(club: Playtests, levels: Mapping[Board, list[Level] | str]) -> Playtests:
    return replace(club, _levels={**club._levels, **levels})


def compared(
    club: Playtests, boards: Mapping[Board, Any], effort: str, seed: int, run: RunOptions
) -> Playtests:
    """Add these boards' levels. A board is given as a set-up, a `Balance`, or None for its name."""
    levels: dict[Board, list[Level] | str] = {}
    plan, seed = effort_named(effort), checked_seed(seed)
    for (name, seats), found in boards.items():
        # It stays so unless the levels play to their end.
        levels[name, seats] = "The simulation was stopped, so there are no levels to compare."
        with run.interruptible():
            try:
                if not isinstance(found, Balance):
                    found = stored_setup(name, club._folder) if found is None else resolve(found)
                    _insist_on_seats(found.seats, seats)
                    if run.stopping:
                        run.mark_interrupted()
                        continue
                    found = measure_balance(found, plan, run, seed, MARGIN, False)
                    run.insist_on_finishing()
                _insist_on_seats(len(found.advantages[found.leading].by_home), seats)
                levels[name, seats] = levels_in(found)
            except InputError as error:
                levels[name, seats] = f"It was not simulated. {error}"
    return replace(with_levels(club, levels), interrupted=run.interrupted, _seed=seed)


def _insist_on_seats(own: int, played: int) -> None:
    if own != played:
        raise InputError(f"That board has {counted(own, 'seat')}, and these games had {played}.")


def playtests_in(content: bytes, path: PathLike) -> Playtests:
    """Read the bytes of a file that has this name."""
    path, where = as_path(path), one_line(str(path))
    try:
        games, title, notices = read_games(content, one_line(path.stem))
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return Playtests(games, title, notices, _folder=path.absolute().parent)


def load_playtests(path: PathLike) -> Playtests:
    """Read a club's games from an .xlsx, .xls, .ods, .csv or .tsv file, with a row a game.

    Its columns are "board", "player 1", "player 2" and so on by seat, and "first" and "winner" by
    name. Others are kept. An InputWarning tells of anything that was assumed or left out.
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Playtests come from the path of a spreadsheet, not {quoted(path)}.")
    club = playtests_in(read_bytes(path), path)
    for notice in club.notices:
        warnings.warn(f"{one_line(str(path))}: {notice}", InputWarning, stacklevel=2)
    return club
