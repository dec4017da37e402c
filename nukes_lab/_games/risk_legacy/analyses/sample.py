"""Games played for an answer, as a row a seat, and the shares of wins among such rows."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nukes_lab._analysis.counting import is_stalled, unfinished_in
from nukes_lab._analysis.intervals import ALPHA, shares
from nukes_lab._core.errors import checked_seed
from nukes_lab._core.policy import Player, PolicyLike
from nukes_lab._core.progress import watched
from nukes_lab._core.running import RunOptions
from nukes_lab._games.risk_legacy.players.history import History, histories
from nukes_lab._games.risk_legacy.players.roster import dealt
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import run_each
from nukes_lab._simulation.study import Study, checked_games

# The cheapest of the levels that a verdict counts.
USUAL_PLAYER = "search"
_BY_SEAT = ("turn", "faction", "power", "start", "wins", "reward")


class Trial(NamedTuple):
    """Who plays the games behind an answer, how many, and how."""

    player: Player
    games: int
    seed: int
    run: RunOptions

    @classmethod
    def checked(
        cls, setup: RiskSetup, policy: PolicyLike | None, games: int, seed: int, run: RunOptions
    ) -> "Trial":
        setup.insist_on_playable()
        player = setup.player(USUAL_PLAYER if policy is None else policy)
        return cls(player, checked_games(games), checked_seed(seed), run)

    def part(self, number: int, games: int | None = None) -> "Trial":
        """Give one with fresh games."""
        return self._replace(
            seed=child_seed(self.seed, number), games=max(1, self.games if games is None else games)
        )

    def play(self, setups: Sequence[RiskSetup], *, deal: bool) -> list[Results]:
        """Play on each. With `deal`, factions and starts go by lot and not by choice."""
        player = dealt(self.player) if deal else self.player
        studies = (
            (Study.checked(setup, player, child_seed(self.seed, number), None), self.games)
            for number, setup in enumerate(setups)
        )
        played = list(run_each(studies, self.games * len(setups), self.run))
        self.run.insist_on_finishing()
        return played


def looked_into(results: Results, games: int, run: RunOptions) -> Iterator[History]:
    games = min(games, len(results))
    with watched(run.progress, games, "games", "Looking into") as report:
        for done, history in enumerate(histories(results, games), start=1):
            if run.stopping:
                run.mark_interrupted()
                run.insist_on_finishing()
            yield history
            report(done)


def rounds_of(history: History) -> np.ndarray:
    """Number each turn by how many its mover has had."""
    movers = history.mover[:-1]
    taken = np.cumsum(movers[:, None] == np.arange(movers.max(initial=0) + 1), axis=0)
    return taken[np.arange(len(movers)), movers]


def seat_rows(games: pd.DataFrame, seats: int) -> pd.DataFrame:
    """Give a row for each seat of each game that has a winner, saying whether it `won`."""
    decided = games[games["winner"].notna()]
    common = decided[[name for name in ("campaign", "board", "game") if name in decided]]
    return pd.concat(
        [
            common.assign(
                seat=seat,
                won=(decided["winner"] == seat).astype(bool),
                **{n: decided[f"{n}_{seat}"] for n in _BY_SEAT if f"{n}_{seat}" in decided},
            )
            for seat in range(seats)
        ],
        ignore_index=True,
    )


def by_power(rows: pd.DataFrame) -> pd.DataFrame:
    """Give a row for each power of a seat."""
    each = rows.assign(power=rows["power"].astype(str).str.split("+")).explode("power")
    return each[each["power"] != ""]


def win_shares(
    rows: pd.DataFrame, by: str, even: float, players: str, among: Sequence[Any] | None = None
) -> pd.DataFrame:
    """Give each value's share of wins. The intervals hold together; `clear` ones leave out even."""
    counts = rows.groupby(by, observed=True)["won"].agg(["sum", "size"])
    counts = counts if among is None else counts.reindex(among, fill_value=0)
    variety: Any = (
        _variety(rows, by).reindex(counts.index).fillna(1).to_numpy() if "campaign" in rows else 1.0
    )
    columns = shares(counts["sum"], counts["size"], players, ALPHA / max(1, len(counts)), variety)
    table = pd.DataFrame({by: list(counts.index), **columns})
    return table.assign(clear=(table["low"] > even) | (table["high"] < even))


def _variety(rows: pd.DataFrame, by: str) -> pd.Series:
    """Say how much of a row counts as evidence, given that a campaign's games hang together."""
    won = rows["won"].astype(float).reset_index(drop=True)
    keys = [rows[name].reset_index(drop=True) for name in (by, "campaign")]
    misses = won - won.groupby(keys[0]).transform("mean")
    apart = (misses**2).groupby(keys[0]).sum()
    together = (misses.groupby(keys).sum() ** 2).groupby(level=0).sum()
    return (apart / together).clip(upper=1)


def stalling(results: Results) -> tuple[str, ...]:
    if not is_stalled(results):
        return ()
    part = unfinished_in(results) / len(results)
    return (f"{part:.0%} of the games reached the turn limit, so these figures say little.",)
