"""Campaigns: games in a row, each on the board that the last one left."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nukes_lab._core.batch import Parallel
from nukes_lab._core.errors import InputError, checked_seed, whole_number
from nukes_lab._core.policy import Player, PolicyLike
from nukes_lab._core.record import GameRecord
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import counted, quoted
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.components import CAMPAIGN_GAMES
from nukes_lab._games.risk_legacy.engine.marks import before_setup, board_in
from nukes_lab._games.risk_legacy.engine.memory import as_bytes, copied, joined
from nukes_lab._games.risk_legacy.engine.notation import text_of
from nukes_lab._games.risk_legacy.kernel.records import MARK_BYTES
from nukes_lab._games.risk_legacy.kernel.words import ENDINGS, NONE
from nukes_lab._games.risk_legacy.players.batch import as_rows, played_once, record_of
from nukes_lab._games.risk_legacy.players.kernel.playout import SCORE
from nukes_lab._games.risk_legacy.players.seating import Table, is_compiled
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._simulation.running import run_job
from nukes_lab._simulation.study import seated

MOST_GAMES, MOST_CAMPAIGNS = 100, 100_000


@dataclass(frozen=True)
class _Series:
    """Campaign n depends on the seed and n alone. Its row has the scores of its games."""

    setup: RiskSetup
    players: tuple[Player, ...]
    seed: int
    games: int

    @property
    def table(self) -> Table:
        return Table.seating(self.setup.setting, self.players, self.seed)

    def play(self, start: int, count: int) -> NDArray[Any]:
        return self.played(start, count, self.games)[0]

    def played(self, start: int, count: int, games: int) -> tuple[NDArray[Any], NDArray[Any]]:
        """Give the scores of some campaigns' first games, and the states before their next."""
        table, new = self.table, before_setup(self.setup.setting)
        states = joined([new] * count)
        scores, numbers = np.zeros((count, games), SCORE), np.arange(start, start + count)
        for game in range(games):
            scores[:, game] = table.play(states, numbers * MOST_GAMES + game)
            as_bytes(states)[:, MARK_BYTES:] = as_bytes(new)[:, MARK_BYTES:]
        return scores, states


class Campaigns:
    """`games` has a row a game, with each seat's reward, and its wins before that game."""

    def __init__(self, _series: _Series, _scores: NDArray[Any], interrupted: bool) -> None:
        self._series, self._scores, self.interrupted = _series, _scores, interrupted
        self.setup, self.policies, self.seed = _series.setup, _series.players, _series.seed

    @functools.cached_property
    def games(self) -> pd.DataFrame:
        setting, scores = self.setup.setting, self._scores
        campaign, game = np.indices(scores.shape).reshape(2, -1)
        rows = as_rows(scores.ravel(), setting)
        columns: dict[str, Any] = {"campaign": campaign, "game": game}
        for name in rows.dtype.names or ():
            is_text = rows[name].dtype == object
            columns[name] = pd.array(rows[name], "str") if is_text else rows[name].astype(np.int64)
        columns["winner"] = pd.arrays.IntegerArray(columns["winner"], columns["winner"] < 0)
        columns["ending"] = pd.Categorical.from_codes(columns["ending"], ENDINGS)
        for seat, player in enumerate(setting.players):
            codes, places = np.unique(scores["reward"][..., seat].ravel(), return_inverse=True)
            texts = ["" if code == NONE else text_of(code, setting) for code in codes.tolist()]
            columns[f"reward_{seat}"] = pd.array(np.array(texts, object)[places], "str")
            won = scores["winner"] == seat
            earlier = won.cumsum(axis=1) - won + setting.board.wins.get(player, 0)
            columns[f"wins_{seat}"] = earlier.ravel()
        return pd.DataFrame(columns)

    def _before(self, campaign: int, game: int, last: int) -> NDArray[Any]:
        campaign = whole_number("The campaign's number", campaign, 0, len(self) - 1)
        return self._series.played(campaign, 1, whole_number("The game", game, 0, last))[1]

    def board(self, campaign: int, after: int | None = None) -> Board:
        """Give a campaign's board after so many of its games, or after all."""
        games = self._series.games
        states = self._before(campaign, games if after is None else after, games)
        return board_in(states[0], self.setup.setting)

    def record(self, campaign: int, game: int) -> GameRecord:
        """Give one game again, action by action. Both numbers count from 0."""
        series, states = self._series, self._before(campaign, game, self._series.games - 1)
        line = played_once(
            series.table, series.players, copied(states), campaign * MOST_GAMES + game
        )[1]
        return record_of(
            self.setup.with_board(board_in(states[0], self.setup.setting)).start(), line
        )

    def __len__(self) -> int:
        return len(self._scores)

    def __repr__(self) -> str:
        games, stopped = counted(self._series.games, "game"), " (interrupted)" * self.interrupted
        names = " vs ".join(player.name for player in self.policies)
        return f"<Campaigns: {len(self):,} of {games}{stopped}, {names}>"


def play_campaigns(
    setup: RiskSetup,
    policies: PolicyLike | Iterable[PolicyLike],
    campaigns: int,
    seed: int,
    games: int = CAMPAIGN_GAMES,
    run: RunOptions | None = None,
) -> Campaigns:
    """Each player keeps its seat. An unfinished game leaves its scars, and brings no reward."""
    if run is None:
        with RunOptions(None, False, None, None) as own:
            return play_campaigns(setup, policies, campaigns, seed, games, own)
    setup = replace(setup, campaign=True)
    setup.insist_on_playable()
    campaigns = whole_number("The number of campaigns", campaigns, 1, MOST_CAMPAIGNS)
    games = whole_number("The games of a campaign", games, 1, MOST_GAMES)
    series = _Series(setup, seated(policies, setup), checked_seed(seed), games)
    for player in series.players:
        if not is_compiled(player):
            raise InputError(
                f"The policy {quoted(player.name)} plays in Python, which campaigns do not take: "
                "choose random, a script or a search."
            )
    held = [np.zeros((0, games), SCORE)]
    run_job(series, Parallel.ON_THREADS, campaigns, run, held, pd.DataFrame, unit="campaigns")
    scores = np.concatenate(held)
    return Campaigns(series, scores, len(scores) < campaigns)
