"""What one change does to the shares of wins."""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

import pandas as pd

from nukes_lab._analysis.advantage import MARGIN, measured
from nukes_lab._analysis.intervals import ALPHA, difference, percent, points
from nukes_lab._core.errors import InputError, checked_seed, one_of
from nukes_lab._core.progress import Progress, watched
from nukes_lab._core.wording import counted
from nukes_lab._games.nukes.analyses.tables import region_columns
from nukes_lab._games.nukes.board.biomes import BIOMES, as_biome
from nukes_lab._games.nukes.board.board_rules import playable
from nukes_lab._games.nukes.board.hexes import label
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.validation import notice_for
from nukes_lab._games.nukes.engine.rules import TOOLS, RulesLike, by_seat, typed
from nukes_lab._games.nukes.engine.setting import rules_for, with_rules
from nukes_lab._games.nukes.players.players import PolicyLike
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import simulate
from nukes_lab._simulation.study import checked_games, seated

Change: TypeAlias = tuple[dict[str, Any], Layout]

_GAMES = {"tiles": 360, "rulings": 1_800, "tools": 1_800}
# Every comparison shares the unchanged board, so it gets more games.
_BASELINE = 4


@dataclass(frozen=True, repr=False, eq=False)
class WhatIf:
    """`table` has a row for each change and seat. `clear` marks an interval that leaves out 0.

    The intervals hold all together 95 times in 100. `before` is the unchanged board.
    """

    layout: Layout
    kind: str
    before: pd.DataFrame
    table: pd.DataFrame
    interrupted: bool
    cautions: tuple[str, ...]
    notice: str | None

    @property
    def basis(self) -> str:
        row = self.table.iloc[0]
        return (
            f"Unchanged, seat 0 starts and wins {percent(self.before.iloc[0])} of "
            f"{row['games_before']:,} games. {counted(self.table['what'].nunique(), 'change')} of "
            f"{row['games']:,} games each, {row['players']}; the intervals hold together 95 times "
            "in 100."
        )

    def __repr__(self) -> str:
        clear = self.table[self.table["clear"]].sort_values("change", key=abs, ascending=False)
        lines = [
            f"{r['what']}: seat {r['seat']} {points(r)}" for r in clear.head(12).to_dict("records")
        ]
        lines += [f"And {len(clear) - 12} more."] * (len(clear) > 12)
        found = lines or ["No change has a clear effect at this number of games."]
        stopped = "It was stopped before the last change." * self.interrupted
        return "\n".join(filter(None, [self.notice, *found, self.basis, *self.cautions, stopped]))


def what_if(
    layout: Layout,
    kind: str,
    *,
    biome: str | None = None,
    policies: PolicyLike | Iterable[PolicyLike] = "learned",
    games: int | None = None,
    rules: RulesLike = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> WhatIf:
    """The effect of changing each of the "tiles" or "rulings", or forbidding a seat its "tools".

    `biome` tries tiles as that biome alone. `games` is for each change. Seat 0 moves first.
    """
    kind, seed = one_of("kind of change", kind, _GAMES), checked_seed(seed)
    layout = playable(with_rules(layout, rules, edition))
    if biome is not None and kind != "tiles":
        raise InputError("A biome can be named only for changing tiles.")
    biomes = BIOMES[:-1] if biome is None else [as_biome(biome)]
    changes = list(
        {"tiles": _tiles(layout, biomes), "rulings": _rulings(layout), "tools": _tools(layout)}[
            kind
        ]
    )
    if not changes:
        raise InputError(f"Every region but the homes is {biome} already.")
    games = _GAMES[kind] if games is None else checked_games(games)
    # With two seats, one's share only mirrors the other's.
    shown, measures = layout.seats if layout.seats > 2 else 1, []
    players = seated(policies, layout)
    with watched(progress, games * (_BASELINE + len(changes)), "games") as report:
        for number, board in enumerate([layout, *(board for _, board in changes)]):
            done = games * (_BASELINE + number - 1) if number else 0
            results = simulate(
                board,
                players,
                games if number else games * _BASELINE,
                child_seed(seed, number),
                workers,
                stop=stop,
                progress=lambda more, _: report(done + more),  # noqa: B023
            )
            if results.interrupted:
                break
            measures.append(measured(results, MARGIN, ALPHA / len(changes), False))
    if len(measures) < 2:
        raise KeyboardInterrupt
    before = measures[0].by_home.head(shown)
    table = pd.concat(
        [
            pd.DataFrame(
                about | {"seat": range(shown)} | difference(before, after.by_home.head(shown))
            )
            for (about, _), after in zip(changes, measures[1:], strict=False)
        ],
        ignore_index=True,
    )
    table["clear"] = (table["low"] > 0) | (table["high"] < 0)
    cautions = tuple(c for c in measures[0].cautions if "always moved first" not in c)
    return WhatIf(
        layout,
        kind,
        before,
        table,
        len(measures) <= len(changes),
        cautions,
        notice_for(layout),
    )


def _tiles(layout: Layout, biomes: Iterable[str]) -> Iterator[Change]:
    for biome in biomes:
        for region, was in layout.tiles.items():
            if was != biome and region not in layout.homes:
                about = {
                    "what": f"{label(region)} as {biome}",
                    **region_columns(region),
                    "biome": biome,
                }
                yield about, layout.with_tiles({region: biome})


def _rulings(layout: Layout) -> Iterator[Change]:
    for name, values in rules_for(layout, None)._rulings.items():
        for value in values:
            if value != getattr(rules_for(layout, None), name):
                yield {"what": f"{name}={typed(value)}"}, with_rules(layout, {name: value})


def _tools(layout: Layout) -> Iterator[Change]:
    forbidden = by_seat(rules_for(layout, None), "forbid", layout.seats)
    for seat in range(layout.seats):
        for tool in TOOLS[1:]:
            tools = [tool if s == seat else was for s, was in enumerate(forbidden)]
            yield {"what": f"seat {seat} without {tool}"}, with_rules(layout, {"forbid": tools})
