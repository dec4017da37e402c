"""Which reward a player should take on a given board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from nukes_lab._analysis.intervals import ALPHA, difference, points, shares
from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import counted
from nukes_lab._games.risk_legacy.analyses.sample import Trial
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.components import FORT_CHARGES, MOST_COINS
from nukes_lab._games.risk_legacy.board.fields import shown
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._simulation.results import Results

_FINALISTS, _CUT = 4, 3


@dataclass(frozen=True, repr=False, eq=False)
class Rewards:
    """`table` has the best of a race among all the rewards, measured again in fresh games.

    `change` is what each adds to the player's share of the next game, against taking none. The
    intervals hold together, and `clear` marks one that leaves out 0.
    """

    setup: RiskSetup
    player: str
    candidates: int
    table: pd.DataFrame

    @property
    def findings(self) -> list[str]:
        rows = self.table.to_dict("records")
        lines = [f"{shown(row['reward'])}: {points(row)}, to {row['after']:.0%}." for row in rows]
        if rows[0]["low"] > 0:
            lead = (
                f"Of {counted(self.candidates, 'reward')}, '{shown(rows[0]['reward'])}' did most "
                f"for {shown(self.player)} in the next game."
            )
        else:
            lead = (
                f"None of {counted(self.candidates, 'reward')} surely helps {shown(self.player)} "
                "in the next game. These did best:"
            )
        return [lead, *lines]

    def __repr__(self) -> str:
        row = self.table.iloc[0]
        basis = (
            f"With no reward the share is {row['before']:.0%}. About "
            f"{counted(int(row['games']), 'game')} each, "
            f"between {row['players']} players. A reward lasts, and later games may value it "
            "otherwise."
        )
        return "\n".join(filter(None, [self.setup.notice, *self.findings, basis]))


def offered(
    board: Board, player: str, holding: Sequence[str] | None
) -> Iterator[tuple[str, Board]]:
    """Give each reward with the board after it: a winner's, or those for `holding` places."""

    def reward(verb: str, key: str, name: str, value: object) -> Iterator[tuple[str, Board]]:
        if board.supply.get(verb, 1):
            entries = {
                n: v for n, v in {**getattr(board, key), name: value}.items() if v is not None
            }
            supply = {kind: left - (kind == verb) for kind, left in board.supply.items()}
            yield f"{verb} {name}", board.replace(**{key: entries, "supply": supply})

    for name in holding or ():
        if name not in board.cities:
            yield from reward("minor", "cities", name, ["minor", player])
        if 0 < board.worth(name) < MOST_COINS:
            yield from reward("upgrade", "coins", name, board.worth(name) + 1)
    if holding is not None:
        return
    for name in board.continents:
        if name not in board.named:
            yield from reward("name", "named", name, player)
        if name not in board.changed:
            yield from reward("raise", "changed", name, 1)
            yield from reward("lower", "changed", name, -1)
    for name in board.territories:
        if name in board.cities:
            yield from reward("fortify", "forts", name, FORT_CHARGES)
        else:
            yield from reward("major", "cities", name, ["major", player])
        if name in board.scars:
            yield from reward("cancel", "scars", name, None)
        if board.worth(name):
            yield from reward("destroy", "coins", name, 0)


def rewards_for(
    setup: RiskSetup, seat: int, holding: Sequence[str] | None, trial: Trial
) -> Rewards:
    """Each heat plays as many games as the final, and keeps the best third."""
    player = setup.players[seat]
    setups = {
        text: setup.with_board(board) for text, board in offered(setup.board, player, holding)
    }
    if not setups:
        raise InputError(f"This board has no reward left for {shown(player)}.")
    left, wins, heat = list(setups), pd.Series(0, index=list(setups)), 0
    while len(left) > _FINALISTS:
        heat += 1
        played = trial.part(heat, trial.games * _FINALISTS // len(left)).play(
            [setups[n] for n in left], deal=False
        )
        wins[left] += [_won(results, seat) for results in played]
        left = list(wins[left].nlargest(max(_FINALISTS, len(left) // _CUT)).index)
    final = trial.part(0).play([setup, *(setups[name] for name in left)], deal=False)
    before, *after = (
        shares(_won(one, seat), one.games["winner"].count(), trial.player.name, ALPHA / len(left))
        for one in final
    )
    table = pd.DataFrame(
        {"reward": name}
        | {
            key: value if key == "players" else value.item()
            for key, value in difference(before, one).items()
        }
        for name, one in zip(left, after, strict=True)
    )
    table["clear"] = (table["low"] > 0) | (table["high"] < 0)
    return Rewards(
        setup, player, len(setups), table.sort_values("change", ascending=False, ignore_index=True)
    )


def _won(results: Results, seat: int) -> int:
    return int((results.games["winner"] == seat).sum())
