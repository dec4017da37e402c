"""Playing the candidates of a search, and keeping their games."""

import contextlib
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.batch import ROTATE
from nukes_lab._core.effort import Tier
from nukes_lab._core.files import PathLike
from nukes_lab._core.game import UNFINISHED
from nukes_lab._core.policy import Player
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._players.nets import nets_of
from nukes_lab._players.policies import policy
from nukes_lab._simulation.folders import claimed
from nukes_lab._simulation.results import Results, study_of
from nukes_lab._simulation.running import run_job
from nukes_lab._simulation.simulate import unplayed, with_rows
from nukes_lab._simulation.stretches import Stretches
from nukes_lab._simulation.study import Study

# With more seats than this, a search cannot treat every seat and starter apart.
FEW_SEATS = 3
# A few seconds of work, in games between players who judge without searching.
_STRETCH = 1_440
# One net in so many is kept out of a search.
_HELD_OUT = 3


def search_player(setup: ResolvedSetup, tier: Tier) -> Player:
    return split_nets(setup, setup.usual_player(tier))[0]


def holdout_player(setup: ResolvedSetup, tier: Tier) -> Player:
    return split_nets(setup, setup.usual_player(tier))[1]


def split_nets(setup: ResolvedSetup, player: Player) -> tuple[Player, Player]:
    """Give the player on the nets that a search may use, and on the rest, if it has several."""
    nets = nets_of(player)
    if len(nets) < 2:
        return player, player
    held = max(1, len(nets) // _HELD_OUT)
    searching, holdout = (
        setup.player(policy(player, nets=some, name=player.name))
        for some in (nets[:-held], nets[-held:])
    )
    return searching, holdout


def cost_of(setup: ResolvedSetup, player: Player) -> int:
    """Say roughly how many games without search cost as much as one of this player's."""
    return tier_cost(setup.tier(player))


def tier_cost(tier: Tier) -> int:
    return 60 if tier is Tier.SEARCHING else 1


class Wins(NamedTuple):
    """`counts` go by net, table and seat. Each table should be even, and the first is seat 0's.

    There is a table for each starter, or with many seats, one by order of play and one by home.
    Under the pie rule the sides' tables come first, and then the players'.
    """

    counts: NDArray[np.int64]
    unfinished: float

    @property
    def shares(self) -> NDArray[np.float64]:
        wins = self.counts.sum(axis=0)
        return np.asarray(wins / wins.sum(axis=1, keepdims=True).clip(1))


def wins_in(study: Study, rows: NDArray[Any]) -> Wins:
    """Count the wins in a batch's first rows."""
    setup, won = study.setup, rows["winner"] >= 0
    nets, sides = study.batch.net_index(np.flatnonzero(won)), rows["winner"][won]
    firsts = rows["first"][won] * (study.first == ROTATE)
    starters = setup.seats if study.first == ROTATE else 1
    tables = []
    # A second player who picks the better side badly makes any board look even by players alone.
    for winners in [sides, sides ^ rows["taken"][won]] if setup.has_pie else [sides]:
        wins = np.zeros((study.batch.nets, starters, setup.seats), np.int64)
        np.add.at(wins, (nets, firsts, winners), 1)
        if starters > FEW_SEATS:
            by_order = sum(np.roll(wins[:, first], -first, axis=1) for first in range(starters))
            wins = np.stack([by_order, wins.sum(axis=1)], axis=1)
        tables.append(wins)
    endings = rows["ending"]
    if endings.dtype.kind == "i":
        endings = np.array(setup.endings)[endings]
    return Wins(np.concatenate(tables, axis=1), float(np.mean(endings == UNFINISHED)))


def gap(results: Results) -> float:
    """Say how far from even the most lopsided share is. Unfinished games count against it."""
    study, games = study_of(results), results.games
    rows = (
        games.fillna({"winner": -1, "first": 0}).astype({"winner": int, "first": int}).to_records()
    )
    wins = wins_in(study, rows)
    return float(np.abs(wins.shares - 1 / study.setup.seats).max() + wins.unfinished / 2)


class Track:
    """Plays runs, and keeps their games for later rounds."""

    def __init__(
        self, run: RunOptions, played: Callable[[float], None], folder: Path | None = None
    ) -> None:
        """The games go into `folder`. A search depends on them alone, so it can be rerun."""
        self.run, self._stored = run.showing(False), folder and Stretches(folder)
        self._played = played
        self._rows: dict[Study, NDArray[Any]] = {}

    def rows(self, study: Study, games: int) -> NDArray[Any]:
        """Play until there are at least so many games, and give them all, or raise Stopped."""
        cost = max(cost_of(study.setup, player) for player in study.players)
        held = self._rows.get(study, study.batch.rows([]))
        while (before := len(held)) < games:
            span = range(before, min(games, before + _STRETCH // cost))
            held = self._rows[study] = np.concatenate([held, self._stretch(study, span)])
            self._played(len(span) * cost)
        return held

    def results(self, study: Study, games: int) -> Results:
        return with_rows(unplayed(study), self.rows(study, games)[:games], games)

    def _stretch(self, study: Study, span: range) -> NDArray[Any]:
        if self._stored and (rows := self._stored.read(study, span)) is not None:
            return rows
        parts: list[NDArray[Any]] = []
        parallel = study.batch.parallel
        run_job(study, parallel, span.stop, self.run, parts, study.as_frame, done=span.start)
        self.run.insist_on_finishing()
        rows = np.concatenate(parts)
        if self._stored:
            self._stored.write(study, span, rows)
        return rows

    def forget(self, setups: Collection[ResolvedSetup]) -> None:
        self._rows = {one: rows for one, rows in self._rows.items() if one.setup not in setups}


def search_folder(
    out: PathLike | None, setup: ResolvedSetup, work: Mapping[str, Any]
) -> contextlib.AbstractContextManager[Path | None]:
    """Claim a folder. Its games are filed by all that decides them, so any search may share it."""
    about = {"rules_version": setup.behaviour_version, **setup.to_document(), **work}
    return claimed(out, "search", about, setup.deciding)
