"""Whole campaigns: whether an early winner runs away, what helps, and how fairness drifts."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from nukes_lab._analysis.intervals import ALPHA, points, shares
from nukes_lab._analysis.phrases import likely, whole_percent
from nukes_lab._core.errors import whole_number
from nukes_lab._core.wording import counted, listed
from nukes_lab._games.risk_legacy.analyses.sample import Trial, by_power, seat_rows, win_shares
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.components import CAMPAIGN_GAMES
from nukes_lab._games.risk_legacy.board.fields import shown
from nukes_lab._games.risk_legacy.players.campaigns import play_campaigns
from nukes_lab._games.risk_legacy.players.roster import dealt
from nukes_lab._games.risk_legacy.setup import RiskSetup

_MOST_WINS, _FEWEST_TAKEN = 5, 30
_REWARD_COLUMNS = ["role", "reward", "change", "low", "high", "taken", "players", "clear"]


@dataclass(frozen=True, repr=False, eq=False)
class Campaigns:
    """`games` has a row for each game of each campaign, in which the players chose everything.

    From those, `runaway` is how often the first game's winner ended with more wins than anyone,
    beside what `luck` alone would give. `by_wins` is a player's share of the next game by their
    wins so far, and `drift` has the shares of the first mover and of a sole leader in each game.

    `rewards` is from as many campaigns with the rewards and their places dealt by lot: the `change`
    in the taker's share of the later games, against the average reward. `powers` is from as many
    again, with factions and starts dealt. Intervals allow for a campaign's games hanging together.
    """

    setup: RiskSetup
    players: str
    campaigns: int
    games: pd.DataFrame
    runaway: pd.DataFrame
    by_wins: pd.DataFrame
    drift: pd.DataFrame
    rewards: pd.DataFrame
    powers: pd.DataFrame
    _played: Any = field(kw_only=True)

    def board(self, campaign: int, after: int) -> Board:
        """Give a campaign's board after so many of its games."""
        campaign = whole_number("The campaign", campaign, 0, self.campaigns - 1)
        length = int(self.games["game"].max()) + 1
        return self._played.board(campaign, whole_number("The number of games", after, 0, length))

    @property
    def findings(self) -> list[str]:
        return [*self._runaway(), *self._drift(), *self._rewards(), *self._powers()]

    def _runaway(self) -> list[str]:
        row = self.runaway.iloc[0]
        if not row["games"]:
            return ["No first game had a winner."]
        verdict = (
            "An early winner tends to stay ahead"
            if row["low"] > row["luck"]
            else "An early winner is held back"
            if row["high"] < row["luck"]
            else "There is no sure sign that one early win runs away"
        )
        lines = [
            f"{verdict}: the first game's winner ends with the most wins in "
            f"{whole_percent(row['share'])} "
            f"of campaigns ({likely(row)}), where luck alone would give {row['luck']:.0%}."
        ]
        late = self.drift[self.drift["who"] == "leader"].tail(1)
        if (late["low"] > 1 / self.setup.seats).any():
            lines.append("By the last game, whoever leads has a sure advantage.")
        rows = self.by_wins[self.by_wins["games"] > 0].to_dict("records")
        told = (f"{whole_percent(r['share'])} ({likely(r)}) with {r['wins']}" for r in rows)
        return [*lines, f"A player's share of the next game, by wins so far: {listed(told)}."]

    def _drift(self) -> list[str]:
        lines = []
        for who, rows in self.drift[self.drift["games"] > 0].groupby("who", sort=False):
            first, last = (
                f"{whole_percent(r['share'])} of game {r['game']} ({likely(r)})"
                for r in (rows.iloc[0], rows.iloc[-1])
            )
            lines += [f"The {who} wins {first}, and {last}."] * (len(rows) > 1)
        return lines

    def _rewards(self) -> list[str]:
        clear = self.rewards[self.rewards["clear"]].sort_values("change", ascending=False)
        return [
            f"For {'the winner' if row['role'] == 'winner' else 'a seat that held on'}, the reward "
            f"'{row['reward']}' changes their share of the later games by {points(row)}, against "
            "the average one."
            for row in clear.to_dict("records")
        ] or ["No kind of reward, put in a random place, is surely better than the others."]

    def _powers(self) -> list[str]:
        even, clear = 1 / self.setup.seats, self.powers[self.powers["clear"]].sort_values("share")
        lines = []
        for word, rows in (
            ("help", clear[clear["share"] > even][::-1]),
            ("lag", clear[clear["share"] < even]),
        ):
            told = [
                f"{shown(r['power'])} {whole_percent(r['share'])} ({likely(r)})"
                for r in rows.head(3).to_dict("records")
            ]
            lines += [
                f"Powers that surely {word}, by their share of the wins: {listed(told)}."
            ] * bool(told)
        return lines or ["No power is surely better or worse than an even share."]

    @property
    def basis(self) -> str:
        unfinished = int(self.games["winner"].isna().sum())
        return (
            f"Three runs of {counted(self.campaigns, 'campaign')} between {self.players} players, "
            f"who do not gang up as people may. An even share is {1 / self.setup.seats:.0%}."
        ) + f" The shares leave out {counted(unfinished, 'unfinished game')}." * bool(unfinished)

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.setup.notice, *self.findings, self.basis]))


def campaigns_of(setup: RiskSetup, trial: Trial) -> Campaigns:
    """The trial's `games` count campaigns. One that is under way is played to its end."""
    name, seats = trial.player.name, setup.seats
    length = (
        CAMPAIGN_GAMES - setup.board.games
        if setup.board.games < CAMPAIGN_GAMES - 1
        else CAMPAIGN_GAMES
    )
    runs = []
    for number, player in enumerate(
        [trial.player, dealt(trial.player, starts=False, rewards=True), dealt(trial.player)]
    ):
        runs.append(
            play_campaigns(
                setup, player, trial.games, trial.part(number).seed, length, run=trial.run
            )
        )
        trial.run.insist_on_finishing()
    chosen, rewarded, seated = (seat_rows(run.games, seats) for run in runs)
    wins = chosen["wins"].clip(upper=_MOST_WINS)
    labels = [*map(str, range(_MOST_WINS)), f"{_MOST_WINS} or more"]
    by_wins = win_shares(
        chosen.assign(wins=wins.map(labels.__getitem__)), "wins", 1 / seats, name, labels
    )
    return Campaigns(
        setup,
        name,
        trial.games,
        runs[0].games,
        runaway(chosen, seats, name),
        by_wins,
        drift(chosen, seats, name, setup.board.games),
        reward_effects(rewarded, name),
        win_shares(by_power(seated), "power", 1 / seats, name),
        _played=runs[0],
    )


def runaway(rows: pd.DataFrame, seats: int, players: str) -> pd.DataFrame:
    """Count only the wins from here on. A tie for the most is no lead."""
    wins = rows.groupby(["campaign", "seat"])["won"].sum().unstack()
    opener = rows[(rows["game"] == 0) & rows["won"]].set_index("campaign")["seat"]
    counts = wins.loc[opener.index].to_numpy()
    own = counts[np.arange(len(counts)), opener.to_numpy()]
    leads = (counts >= own[:, None]).sum(axis=1) == 1
    lengths = pd.Series(counts.sum(axis=1)).value_counts(normalize=True)
    luck = sum(part * lead_by_luck(int(games), seats) for games, part in lengths.items())
    return pd.DataFrame(shares([leads.sum()], len(leads), players) | {"luck": luck})


def lead_by_luck(games: int, seats: int) -> float:
    """Give the chance that the first game's winner ends with the most, if every game is a toss."""
    chance = 0.0
    for more in range(games):
        # The multinomial's terms in which no rival has as many, as a power of one series.
        series = np.polynomial.polynomial.polypow(
            1 / special.factorial(np.arange(more + 1)), seats - 1
        )
        if (rest := games - 1 - more) < len(series):
            chance += series[rest] / special.factorial(more)
    return float(chance * special.factorial(games - 1) / seats ** (games - 1))


def drift(rows: pd.DataFrame, seats: int, players: str, played: int) -> pd.DataFrame:
    table = rows.groupby(["campaign", "game"])["wins"]
    is_top = rows["wins"] == table.transform("max")
    is_alone = is_top.groupby([rows["campaign"], rows["game"]]).transform("sum") == 1
    numbered = rows.assign(game=rows["game"] + played + 1).drop(columns="campaign")
    roles = {"first mover": rows["turn"] == 0, "leader": is_top & is_alone}
    tables = (
        win_shares(numbered[is_], "game", 1 / seats, players).assign(who=who)
        for who, is_ in roles.items()
    )
    return pd.concat(tables, ignore_index=True)


def reward_effects(rows: pd.DataFrame, players: str) -> pd.DataFrame:
    """Compare the takers of each kind with all takers in that game who had as many wins."""
    rows = rows.sort_values("game", ascending=False)
    own = rows.groupby(["campaign", "seat"])
    rows = rows.assign(later=(own["won"].cumsum() - rows["won"]) / own.cumcount())
    rows = rows[rows["later"].notna() & (rows["reward"].astype(str) != "")]
    rows = rows.assign(
        kind=rows["reward"].astype(str).str.split().str[0],
        role=np.where(rows["won"], "winner", "held on"),
    )
    rows["gain"] = rows["later"] - rows.groupby(["role", "game", "wins"])["later"].transform("mean")
    kinds = [
        (key, own)
        for key, own in rows.groupby(["role", "kind"])
        if own["campaign"].nunique() >= _FEWEST_TAKEN
    ]
    found = []
    for (role, kind), taken in kinds:
        change = taken["gain"].mean()
        sums = (taken["gain"] - change).groupby(taken["campaign"]).sum()
        error = np.sqrt((sums**2).sum() * len(sums) / (len(sums) - 1)) / len(taken)
        slack = error * special.stdtrit(len(sums) - 1, 1 - ALPHA / len(kinds) / 2)
        found.append(
            (
                role,
                kind,
                change,
                change - slack,
                change + slack,
                len(taken),
                players,
                abs(change) > slack,
            )
        )
    return pd.DataFrame(found, columns=_REWARD_COLUMNS).astype({"clear": bool})
